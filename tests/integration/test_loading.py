"""A load mirrors the input directory, and an invalid file affects no other file."""

import logging
import os
import shutil
import sys

import duckdb
import msgspec
import pytest

from cleansheet.errors import InputDirectoryError, UnreadableFileError
from cleansheet.ingest import discovery, parsing
from cleansheet.ingest.load_state import write_load_state
from cleansheet.ingest.loading import load_files
from cleansheet.ingest.locking import lock_lake
from cleansheet.ingest.providers import statsbomb
from cleansheet.ingest.raw_tables import create_raw_tables
from cleansheet.lake.paths import LakePaths
from cleansheet.simulation import write_league
from support.harness import read_json, skip_unless_ci, write_json

EVENTS_PATH = "events/9000001.json"


@pytest.fixture
def lake(tmp_path, monkeypatch):
    monkeypatch.delenv("CLEANSHEET_DATA", raising=False)
    monkeypatch.chdir(tmp_path)
    with lock_lake(lake := LakePaths.resolve(tmp_path / "lake")):
        yield lake


@pytest.fixture(scope="module")
def league_template(tmp_path_factory):
    directory = tmp_path_factory.mktemp("league")
    write_league(directory, clubs=4, rounds=2)
    return directory


@pytest.fixture
def input_directory(league_template, tmp_path):
    """A copy of 15 simulated matches, which the test may modify."""
    return shutil.copytree(league_template, tmp_path / "data")


def count_shots_by_match(lake, summary):
    with duckdb.connect() as connection:
        create_raw_tables(connection, "raw", lake, summary.state, score_weights={})
        query = "select match_id, count(*) from raw.statsbomb_events where shot is not null group by 1"
        return dict(connection.sql(query).fetchall())


def update_first_shot(file, edit):
    events = read_json(file)
    edit(next(event for event in events if "shot" in event))
    write_json(file, events)


def append_deeply_nested_event(file):
    """Nest arrays deeply enough to exhaust the C stack, after the prefix that identifies the format."""
    file.write_bytes(file.read_bytes().rstrip().removesuffix(b"]") + b',{"x":' + b"[" * 1_000_000)


def delete_matches(input_directory, *numbers):
    for number in numbers:
        (input_directory / f"events/900000{number}.json").unlink()


def patch_parser_to_raise(monkeypatch, error):
    """Make the StatsBomb parser raise `error` for EVENTS_PATH, and parse all other files."""

    def parse_or_raise(name, content, parse_file=statsbomb.parse_file):
        if name == "9000001.json" and b"possession" in content:
            raise error
        return parse_file(name, content)

    monkeypatch.setattr(statsbomb, "parse_file", parse_or_raise)


def test_only_changed_files_are_read_again(lake, input_directory):
    shot_counts = count_shots_by_match(lake, load_files(lake, input_directory))
    assert load_files(lake).files_read == 0
    events = read_json(input_directory / EVENTS_PATH)
    events.remove(next(event for event in events if "shot" in event))
    write_json(input_directory / EVENTS_PATH, events)
    delete_matches(input_directory, 2)
    summary = load_files(lake)
    assert summary.format_status() == f"Loaded 14 matches from {input_directory}: 0 added, 1 removed (1 file read)."
    del shot_counts["9000002"]
    assert count_shots_by_match(lake, summary) == shot_counts | {"9000001": shot_counts["9000001"] - 1}


@pytest.mark.parametrize("has_change_time", [discovery._HAS_CHANGE_TIME, False])
def test_edit_that_preserves_size_and_mtime_is_detected(lake, input_directory, monkeypatch, has_change_time):
    monkeypatch.setattr(discovery, "_HAS_CHANGE_TIME", has_change_time)
    previous_record = load_files(lake, input_directory).state.files[EVENTS_PATH]
    file, stat = input_directory / EVENTS_PATH, (input_directory / EVENTS_PATH).stat()
    file.write_bytes(file.read_bytes().replace(b"Right Foot", b"Right Boot"))
    os.utime(file, ns=(stat.st_atime_ns, stat.st_mtime_ns))
    assert load_files(lake).state.files[EVENTS_PATH].digest != previous_record.digest


def test_moved_directory_is_not_parsed_again(lake, input_directory):
    expected_results = list(load_files(lake, input_directory).state.iter_load_results())
    moved_directory = shutil.copytree(input_directory, input_directory.with_name("l'équipe [1]"))
    assert list(load_files(lake, moved_directory).state.iter_load_results()) == expected_results


@pytest.mark.parametrize(
    ("corrupt_file", "expected_reason"),
    [
        (lambda file: file.write_bytes(file.read_bytes()[:90_000]), "truncated"),
        (lambda file: file.write_bytes(b""), "empty"),
        (lambda file: file.write_bytes(b"[]"), "empty"),
        (lambda file: file.write_bytes(b"<html>502</html>"), "not in a format"),
        (lambda file: update_first_shot(file, lambda shot: shot.update(location=[float("nan"), 4])), "not valid JSON"),
        (lambda file: update_first_shot(file, lambda shot: shot.update(location=[1050, 340])), "off StatsBomb's pitch"),
        (lambda file: update_first_shot(file, lambda shot: shot.update(period="first")), "period"),
        (lambda file: update_first_shot(file, lambda shot: shot["shot"].update(outcome={"id": 999})), "999"),
        (lambda file: update_first_shot(file, lambda shot: shot.pop("shot")), "no outcome"),
        (append_deeply_nested_event, "nested"),
    ],
)
def test_invalid_file_is_rejected_and_keeps_its_previous_rows(lake, input_directory, corrupt_file, expected_reason):
    shot_counts = count_shots_by_match(lake, load_files(lake, input_directory))
    corrupt_file(input_directory / EVENTS_PATH)
    shutil.copy(input_directory / EVENTS_PATH, input_directory / "events/77.json")
    summary = load_files(lake)
    rejections = summary.state.list_rejections()
    assert [(path, is_stale) for path, _, is_stale in rejections] == [("events/77.json", False), (EVENTS_PATH, True)]
    for _, reason, _ in rejections:
        assert expected_reason in reason
    assert count_shots_by_match(lake, summary) == shot_counts


@pytest.mark.parametrize("copy_path", ["backup/9000001.json", "events/9000001 (1).json", "the final.txt"])
def test_duplicate_match_counts_once(lake, input_directory, copy_path):
    shot_counts = count_shots_by_match(lake, load_files(lake, input_directory))
    write_json(input_directory / copy_path, read_json(input_directory / EVENTS_PATH))
    summary = load_files(lake)
    assert count_shots_by_match(lake, summary) == shot_counts
    ((_, reason, _),) = summary.state.list_rejections()
    assert "used instead" in reason


def test_clone_of_open_data_has_no_rejections(lake, input_directory):
    for path, content in {"three-sixty/9000001.json": "[{", "README.md": "# Open data", ".git/x.json": "{"}.items():
        (input_directory / path).parent.mkdir(exist_ok=True)
        (input_directory / path).write_text(content)
    assert load_files(lake, input_directory).state.list_rejections() == []


@pytest.mark.parametrize(
    ("delete_input", "message"),
    [
        (shutil.rmtree, "does not exist.*StatsBomb event files"),
        (lambda directory: shutil.rmtree(directory / "events"), "no usable match.*StatsBomb event files"),
        (lambda directory: delete_matches(directory, 1, 2), "--allow-removals"),
    ],
)
def test_missing_input_leaves_the_lake_unchanged(lake, input_directory, delete_input, message):
    summary = load_files(lake, input_directory)
    expected = lake.load_state_file.read_bytes(), count_shots_by_match(lake, summary)
    delete_input(input_directory)
    with pytest.raises(InputDirectoryError, match=message):
        load_files(lake)
    assert (lake.load_state_file.read_bytes(), count_shots_by_match(lake, summary)) == expected


def test_allow_removals_permits_a_large_removal(lake, input_directory):
    load_files(lake, input_directory)
    delete_matches(input_directory, 1, 2, 3)
    assert load_files(lake, allow_removals=True).matches_removed == 3


def test_penalty_table_may_be_shortened_or_renamed_but_not_deleted(lake, input_directory):
    header, kicks = "taker,side_keeper_view,outcome\n", [f"Taker {name},left,goal\n" for name in "ABCD"]
    file = input_directory / "penalties.csv"
    for rows in (kicks, kicks[:2]):
        file.write_text(header + "".join(rows))
        assert load_files(lake, input_directory).state.count_penalties() == len(rows)
    file = file.rename(file.with_name("kicks.csv"))
    load_files(lake)
    file.unlink()
    with pytest.raises(InputDirectoryError, match="2 of the lake's 2 penalty table rows"):
        load_files(lake)
    assert load_files(lake, allow_removals=True).state.count_penalties() == 0


@pytest.mark.parametrize(
    "corrupt_content", [lambda content: content[:1000], lambda content: content[:900] + b"?!" + content[902:]]
)
def test_corrupt_parquet_file_is_regenerated(lake, input_directory, corrupt_content):
    shot_counts = count_shots_by_match(lake, load_files(lake, input_directory))
    for file in lake.parquet_directory.glob("statsbomb_events/*"):
        file.write_bytes(corrupt_content(file.read_bytes()))
    summary = load_files(lake)
    assert "had 1 corrupt or missing Parquet file" in summary.format_status()
    assert count_shots_by_match(lake, summary) == shot_counts
    assert summary.state.parquet_digests.keys() == summary.state.get_parquet_names()


@pytest.mark.parametrize("error", [ZeroDivisionError(), MemoryError()])
def test_parser_exception_rejects_only_that_file_until_the_next_load(lake, input_directory, monkeypatch, caplog, error):
    with monkeypatch.context() as patch, caplog.at_level(logging.DEBUG, "cleansheet"):
        patch_parser_to_raise(patch, error)
        summary = load_files(lake, input_directory)
    ((path, reason, _),) = summary.state.list_rejections()
    assert (path, summary.matches_added) == (EVENTS_PATH, 14)
    assert "ZeroDivisionError" in reason or "not enough memory" in reason
    assert {f"Read {path}", f"Rejected {path}: {reason}"} <= set(caplog.messages)
    assert "in parse_or_raise" in caplog.text
    assert load_files(lake).matches_added == 1


def test_content_that_newer_parsers_reject_loses_its_rows(lake, input_directory, monkeypatch):
    """A file that was corrupted at the time of the upgrade keeps its previous rows."""
    write_load_state(lake, msgspec.structs.replace(load_files(lake, input_directory).state, reader_digest="earlier"))
    (input_directory / "events/9000002.json").write_bytes(b"")
    patch_parser_to_raise(monkeypatch, UnreadableFileError("it is in another unit"))
    summary = load_files(lake)
    assert summary.state.list_rejections() == [
        (EVENTS_PATH, "it is in another unit", False),
        ("events/9000002.json", "it is empty", True),
    ]
    assert {"9000001", "9000002"} & set(count_shots_by_match(lake, summary)) == {"9000002"}


def test_failed_loads_do_not_accumulate_parquet_files(lake, input_directory):
    load_files(lake, input_directory)
    delete_matches(input_directory, 2, 3)
    update_first_shot(input_directory / EVENTS_PATH, lambda shot: shot.update(period=2))
    for _ in range(3):
        with pytest.raises(InputDirectoryError):
            load_files(lake)
    assert len(list(lake.parquet_directory.glob("statsbomb_events/*"))) == 2


def test_file_being_copied_is_loaded_once_it_is_complete(lake, input_directory, monkeypatch):
    file, content = input_directory / EVENTS_PATH, (input_directory / EVENTS_PATH).read_bytes()
    file.rename(file.with_suffix(".json.crdownload"))
    assert load_files(lake, input_directory).matches_added == 14
    # Windows allocates the full length first, then fills it.
    file.write_bytes(content[:90_000].ljust(len(content), b"\0"))
    assert "truncated" in load_files(lake).state.files[EVENTS_PATH].rejection_reason
    file.write_bytes(content[:90_000])
    with monkeypatch.context() as patch:
        patch.setattr(parsing, "read_file_prefix", lambda _: file.write_bytes(content) and content[:65536])
        assert "still being written" in load_files(lake).state.files[EVENTS_PATH].rejection_reason
    summary = load_files(lake)
    assert (summary.matches_added, summary.state.list_rejections()) == (1, [])


def test_non_utf8_paths_are_loaded_and_remembered(lake, input_directory):
    if sys.platform != "linux":
        skip_unless_ci("other systems allow only Unicode names")
    name = os.fsdecode(b"\xe9quipe")
    (input_directory / "events").rename(input_directory / name)
    assert load_files(lake, input_directory.rename(input_directory.with_name(name))).matches_added == 15
    assert load_files(lake).files_read == 0
