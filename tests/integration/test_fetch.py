"""`cleansheet fetch` lists and downloads open data from a local mock server, and survives its failures."""

import os
import shlex
import shutil
import signal
import socket
import subprocess
import sys
import time
from itertools import repeat
from pathlib import Path

import pytest
from click.testing import CliRunner

from cleansheet.cli.fetch import fetch
from cleansheet.errors import CleansheetError
from cleansheet.ingest.open_data import client, download
from support.harness import read_json, write_json
from support.open_data_server import DISCONNECT, STALL, TRUNCATE, serve_open_data

SEASONS = [
    (1, "Liga Ártica", "Northland", 10, "2015/2016", [101, 102, 103]),
    (1, "Liga Ártica", "Northland", 11, "2016/2017", [111]),
    (2, "Island Cup", "Islands", 20, "2018", [201]),
    (3, "Women's Island Cup", "Islands", 20, "2018", [301]),
    (4, "First Division", "Eastland", 10, "2015/2016", [401]),
    (5, "First Division", "Westland", 10, "2015/2016", list(range(500, 530))),
]
LIGA_OPTIONS = ("--competition", "artica", "--season", "2015/16")
LIGA_FILES = {"matches/1/10.json"} | {
    f"{kind}/{match_id}.json" for kind in ("events", "lineups") for match_id in (101, 102, 103)
}
DEFAULT_DIRECTORY = Path("data")


def read_files(directory):
    return {
        path.relative_to(directory).as_posix(): path.read_bytes() for path in directory.rglob("*") if path.is_file()
    }


def run_fetch(url, *arguments):
    return CliRunner().invoke(fetch, ["--url", url, *arguments])


def get_error_message(result):
    assert isinstance(result.exception, CleansheetError), result.output
    return str(result.exception)


@pytest.fixture(autouse=True)
def isolated_environment(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("CLEANSHEET_DATA", raising=False)
    monkeypatch.delenv("CLEANSHEET_HOME", raising=False)
    monkeypatch.setenv("no_proxy", "*")
    monkeypatch.setattr(client, "BACKOFF_S", 0)
    # No test may fall back to the real server.
    monkeypatch.setattr(next(option for option in fetch.params if option.name == "url"), "default", "no-default")


@pytest.fixture
def server_directory(tmp_path):
    directory = tmp_path / "remote"
    keys = ("competition_id", "competition_name", "country_name", "season_id", "season_name")
    write_json(directory / "competitions.json", [dict(zip(keys, row[:-1], strict=True)) for row in SEASONS])
    for competition_id, _, _, season_id, _, match_ids in SEASONS:
        write_json(
            directory / f"matches/{competition_id}/{season_id}.json", [{"match_id": match_id} for match_id in match_ids]
        )
        for match_id in match_ids:
            write_json(directory / f"events/{match_id}.json", [{"id": f"{match_id}-{index}"} for index in range(20)])
            write_json(directory / f"lineups/{match_id}.json", [{"team_id": match_id}])
    return directory


@pytest.fixture
def url(server_directory):
    with serve_open_data(server_directory) as url:
        yield url


def test_lists_competitions_from_the_url_in_the_environment(url):
    result = CliRunner().invoke(fetch, env={"CLEANSHEET_OPEN_DATA_URL": f"{url}/"})
    assert result.exit_code == 0
    assert "1 Liga Ártica Northland 2015/2016, 2016/2017" in " ".join(result.output.split())
    assert not DEFAULT_DIRECTORY.exists()


def test_lists_the_seasons_of_a_competition(url):
    result = run_fetch(url, "--competition", "liga")
    assert result.exit_code == 0
    assert "2015/2016" in result.output
    assert "Island" not in result.output
    assert not DEFAULT_DIRECTORY.exists()


def test_download_prints_the_terms_first_and_the_build_command_last(server_directory, url):
    result = run_fetch(url, *LIGA_OPTIONS)
    assert result.exit_code == 0
    assert read_files(DEFAULT_DIRECTORY) == {name: (server_directory / name).read_bytes() for name in LIGA_FILES}
    assert result.output.index("No commercial use") < result.output.index("Saving")
    assert result.output.endswith("Next, run: cleansheet build\n")


def test_build_command_includes_a_non_default_directory_and_home(url):
    result = run_fetch(url, *LIGA_OPTIONS, "--data", "my files", "--home", "elsewhere")
    directory = Path("my files").resolve()
    assert set(read_files(directory)) == LIGA_FILES
    assert result.output.endswith(f"cleansheet build {shlex.quote(str(directory))} --home elsewhere\n")


def test_output_directory_defaults_to_the_input_directory(url, monkeypatch):
    monkeypatch.setenv("CLEANSHEET_DATA", "usual")
    assert run_fetch(url, *LIGA_OPTIONS).output.endswith("cleansheet build\n")
    assert set(read_files(Path("usual"))) == LIGA_FILES


@pytest.mark.parametrize(
    ("competition", "season", "match_list"),
    [
        ("LIGA ARTICA", "2016/2017", "1/11"),
        ("ártica", "16-17", "1/11"),
        ("liga", "2017", "1/11"),
        ("1", "10", "1/10"),
        ("island cup", None, "2/20"),
        ("womens", "2018", "3/20"),
        ("4", None, "4/10"),
    ],
)
def test_query_resolves_to_a_season(url, competition, season, match_list):
    assert run_fetch(url, "--competition", competition, *(["--season", season] if season else [])).exit_code == 0
    assert set(read_files(DEFAULT_DIRECTORY / "matches")) == {f"{match_list}.json"}


@pytest.mark.parametrize(
    ("competition", "season", "message"),
    [
        ("cup", "2018", "Island Cup; Women's Island Cup"),
        ("lega artika", "2018", "The nearest: Liga Ártica"),
        ("first division", "2015/16", "4 (Eastland); 5 (Westland)"),
        ("99", "2018", "No competition has the id 99"),
        ("liga", "2016", "More than one season of Liga Ártica matches '2016': 2015/2016; 2016/2017"),
        ("liga", "2019/20", "No season of Liga Ártica matches"),
        ("liga", "5", "has the id 5"),
    ],
)
def test_ambiguous_or_unknown_query_is_an_error(url, competition, season, message):
    assert message in get_error_message(run_fetch(url, "--competition", competition, "--season", season))
    assert not DEFAULT_DIRECTORY.exists()


def test_season_requires_a_competition(url):
    result = run_fetch(url, "--season", "2018")
    assert result.exit_code == 2
    assert "--season requires --competition" in result.output


@pytest.mark.parametrize("name", ["competitions.json", "events/102.json"])
@pytest.mark.parametrize(
    "faults", [[500, 503, 429], [DISCONNECT, DISCONNECT], [TRUNCATE], [STALL], [500, DISCONNECT, 502]]
)
def test_retries_transient_failures(server_directory, monkeypatch, name, faults):
    monkeypatch.setattr(client, "READ_TIMEOUT_S", 0.5)
    with serve_open_data(server_directory, {name: faults}) as url:
        assert run_fetch(url, *LIGA_OPTIONS).exit_code == 0
    assert read_files(DEFAULT_DIRECTORY) == {name: (server_directory / name).read_bytes() for name in LIGA_FILES}


@pytest.mark.parametrize(
    ("fault", "reason"), [(404, "404"), (500, "500"), (DISCONNECT, "truncated"), (TRUNCATE, "not a JSON list")]
)
def test_failed_file_does_not_stop_the_others_and_is_the_only_retry(server_directory, fault, reason):
    with serve_open_data(server_directory, {"events/102.json": repeat(fault)}) as url:
        result = run_fetch(url, *LIGA_OPTIONS)
    assert "again" in get_error_message(result)
    assert "events/102.json" in result.stderr
    assert reason in result.stderr
    assert set(read_files(DEFAULT_DIRECTORY)) == LIGA_FILES - {"events/102.json"}

    request_log = []
    with serve_open_data(server_directory, request_log=request_log) as url:
        assert "downloaded: 1, already present: 5" in run_fetch(url, *LIGA_OPTIONS).output
    assert request_log == ["competitions.json", "matches/1/10.json", "events/102.json"]


def test_stops_after_consecutive_server_failures(server_directory, monkeypatch):
    monkeypatch.setattr(download, "MAX_CONSECUTIVE_FAILURES", 3)
    with serve_open_data(
        server_directory,
        {name: repeat(503) for name in read_files(server_directory) if name.startswith(("events", "lineups"))},
    ) as url:
        assert "3 consecutive downloads failed: the server returned HTTP 503" in get_error_message(
            run_fetch(url, "--competition", "5")
        )


def test_keeps_the_files_of_matches_that_were_not_revised(server_directory, url):
    write_json(DEFAULT_DIRECTORY / "matches/1/10.json", [])
    write_json(DEFAULT_DIRECTORY / "events/101.json", [{"id": "corrected"}])
    (DEFAULT_DIRECTORY / "events/102.json").write_text("my notes")
    result = run_fetch(url, *LIGA_OPTIONS)
    assert "1 file failed" in get_error_message(result)
    assert "events/102.json: the file already exists" in result.stderr
    user_files = {"events/101.json": b'[{"id": "corrected"}]', "events/102.json": b"my notes"}
    assert (
        read_files(DEFAULT_DIRECTORY)
        == {name: (server_directory / name).read_bytes() for name in LIGA_FILES} | user_files
    )


def revise_match(server_directory, last_updated="2021-06-13T16:17:31.694"):
    write_json(server_directory / "events/101.json", [{"id": "revised"}])
    records = [{"match_id": 101, "last_updated": last_updated}, {"match_id": 102}, {"match_id": 103}]
    write_json(server_directory / "matches/1/10.json", records)


def test_revised_match_is_replaced_even_after_a_failed_attempt(server_directory, url):
    run_fetch(url, *LIGA_OPTIONS)
    revise_match(server_directory)
    with serve_open_data(server_directory, {"events/101.json": repeat(404)}) as failing_url:
        assert "1 file failed" in get_error_message(run_fetch(failing_url, *LIGA_OPTIONS))
    assert "downloaded: 2, already present: 4" in run_fetch(url, *LIGA_OPTIONS).output
    assert read_files(DEFAULT_DIRECTORY) == {name: (server_directory / name).read_bytes() for name in LIGA_FILES}
    assert "downloaded: 0" in run_fetch(url, *LIGA_OPTIONS).output


def test_event_file_older_than_its_revision_is_replaced(server_directory, url):
    run_fetch(url, *LIGA_OPTIONS)
    revise_match(server_directory)
    shutil.copy(server_directory / "matches/1/10.json", DEFAULT_DIRECTORY / "matches/1/10.json")
    os.utime(DEFAULT_DIRECTORY / "events/101.json", (1e9, 1e9))
    assert run_fetch(url, *LIGA_OPTIONS).exit_code == 0
    assert read_json(DEFAULT_DIRECTORY / "events/101.json") == [{"id": "revised"}]


def test_edited_file_of_a_revised_match_is_replaced_only_with_overwrite(server_directory, url):
    run_fetch(url, *LIGA_OPTIONS)
    write_json(DEFAULT_DIRECTORY / "events/101.json", [{"id": "edited"}])
    revise_match(server_directory)
    assert "--overwrite" in run_fetch(url, *LIGA_OPTIONS).stderr
    assert read_json(DEFAULT_DIRECTORY / "events/101.json") == [{"id": "edited"}]
    assert run_fetch(url, *LIGA_OPTIONS, "--overwrite").exit_code == 0
    assert read_json(DEFAULT_DIRECTORY / "events/101.json") == [{"id": "revised"}]


def test_unchanged_match_list_keeps_its_mtime(url):
    run_fetch(url, *LIGA_OPTIONS)
    modified_ns = (DEFAULT_DIRECTORY / "matches/1/10.json").stat().st_mtime_ns
    run_fetch(url, *LIGA_OPTIONS)
    assert (DEFAULT_DIRECTORY / "matches/1/10.json").stat().st_mtime_ns == modified_ns


@pytest.mark.parametrize("invalid_id", ["../outside", "101", 1.5, True, None])
@pytest.mark.parametrize(("name", "key"), [("competitions.json", "season_id"), ("matches/1/10.json", "match_id")])
def test_rejects_ids_that_are_not_integers(server_directory, url, name, key, invalid_id):
    write_json(server_directory / name, [row | {key: invalid_id} for row in read_json(server_directory / name)])
    assert "not in StatsBomb's format" in get_error_message(run_fetch(url, *LIGA_OPTIONS))
    assert not DEFAULT_DIRECTORY.exists()


def test_unwritable_output_directory_is_an_error(url):
    Path("file").touch()
    assert "cannot be written" in get_error_message(run_fetch(url, *LIGA_OPTIONS, "--data", "file/data"))


def test_unreachable_server_is_an_error_within_seconds():
    with socket.socket() as not_listening:
        not_listening.bind(("127.0.0.1", 0))
        start_time = time.monotonic()
        assert "cannot be reached" in get_error_message(run_fetch(f"http://127.0.0.1:{not_listening.getsockname()[1]}"))
    assert time.monotonic() - start_time < 10


def test_local_path_is_not_a_valid_url(server_directory):
    assert "not a valid http" in get_error_message(run_fetch(str(server_directory)))


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
def test_ctrl_c_exits_immediately_while_downloads_stall(server_directory):
    faults = {f"events/{match_id}.json": repeat(STALL) for match_id in (101, 102, 103)}
    # A background pytest run ignores SIGINT and its children inherit that, so restore the handler.
    program = (
        "import signal; signal.signal(signal.SIGINT, signal.default_int_handler);"
        "from cleansheet.cli.fetch import fetch; fetch()"
    )
    request_log = []
    with serve_open_data(server_directory, faults, request_log) as url:
        process = subprocess.Popen([sys.executable, "-c", program, "--url", url, *LIGA_OPTIONS], stderr=subprocess.PIPE)
        try:
            # All three stall at the same time, which also shows that downloads are concurrent.
            deadline = time.monotonic() + 20
            while not set(faults) <= set(request_log):
                assert time.monotonic() < deadline
                time.sleep(0.02)
            process.send_signal(signal.SIGINT)
            _, stderr = process.communicate(timeout=5)
        finally:
            process.kill()
    assert process.returncode == 1
    assert stderr.strip() == b"Aborted!"
    assert not read_files(DEFAULT_DIRECTORY / "events")


def test_command_module_does_not_import_requests():
    program = "import sys, cleansheet.cli.fetch; sys.exit('requests' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", program], check=False).returncode == 0
