"""Fuzz every parser of events and tables. A corrupt file gives valid rows or an UnreadableFileError."""

import csv
import io
import json
import math
import random
import re
from contextlib import suppress

import pandas as pd
import pytest

from cleansheet.errors import UnreadableFileError
from cleansheet.ingest.providers import corrections, keeper_mapping, opta, statsbomb, wyscout
from cleansheet.ingest.providers.shot_tables import fotmob, spreadsheet
from cleansheet.simulation import write_league
from support.feed_files import (
    AWAY,
    HOME,
    OptaEvent,
    make_lineup,
    make_statsperform_match,
    make_whoscored_match,
    make_wyscout_v2_event,
    make_wyscout_v3_event,
    render_f7,
    render_f24,
)
from support.harness import read_json, write_json
from support.shot_files import SHEET, SHOT_MAP, flatten_events

TRIAL_COUNT = 40
OPTA_EVENTS = [
    make_lineup(HOME, 10),
    make_lineup(AWAY, 20),
    OptaEvent(16, 9, HOME, 11, {102: 50, 103: 2}),
    OptaEvent(13, 50, AWAY, 21),
]
V3_EVENTS = [
    make_wyscout_v3_event(7, "1H", "00:01:00", team, 5, "shot", goalZone="gc", xg=0.1) for team in (HOME, AWAY)
]
WRITER_METHODS = {"csv": "to_csv", "xlsx": "to_excel", "parquet": "to_parquet"}
EVENT_FILES = ("statsbomb", "f24", "f7", "ma3", "whoscored", "wyscout_v2", "wyscout_v3")
CSV_FILES = ("statsbombpy.csv", "fotmob.csv", "sheet.csv", "corrections.csv", "mapping.csv")
BINARY_FILES = ("statsbombpy.parquet", "sheet.xlsx", "sheet.parquet")
NON_NUMERIC_VALUES = (
    "NaN",
    "inf",
    "-Infinity",
    "1e999",
    "abc",
    "",
    None,
    True,
    [],
    {},
    [None],
    "\0",
    '"\\',
    "[1, nan, 2]",
)
EXTREME_NUMBERS = (0, -1, 999, 0.5, 10**30, -1e300)
# Matches an event's coordinate in XML or JSON. The second group is the number.
COORDINATE_PATTERN = r"""(\b[xy]"?[=:] ?"?)([\d.]+)"""


def serialize_table(frame, file_format):
    getattr(frame, WRITER_METHODS[file_format])(file := io.BytesIO(), index=False)
    return file.getvalue()


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    directory = tmp_path_factory.mktemp("fuzz")
    match = directory / "events" / f"{write_league(directory, clubs=2, rounds=1).match_ids[0]}.json"
    all_events = read_json(match)
    goal_index = next(
        index for index, event in enumerate(all_events) if event.get("shot", {}).get("outcome", {}).get("id") == 97
    )
    write_json(
        match,
        events := all_events[:2]
        + all_events[goal_index - 1 : goal_index + 2]
        + [event for event in all_events if "shot" in event][:3],
    )
    sheet = pd.read_csv(io.StringIO(SHEET.replace("gaol", "goal")))
    texts = {
        "statsbomb": (statsbomb, json.dumps(events)),
        "f24": (opta, render_f24(OPTA_EVENTS, id=1, game_date="2024-03-02", home_score=1)),
        "f7": (opta, render_f7(1, (10, 20), (1, 0))),
        "ma3": (opta, json.dumps(make_statsperform_match(OPTA_EVENTS))),
        "whoscored": (opta, json.dumps(make_whoscored_match(OPTA_EVENTS, (1, 0), "2024-03-02"))),
        "wyscout_v2": (
            wyscout,
            json.dumps([make_wyscout_v2_event(7, "1H", 1, team, 5, 100, 1203) for team in (HOME, AWAY)]),
        ),
        "wyscout_v3": (wyscout, json.dumps({"events": V3_EVENTS})),
        "fotmob.csv": (fotmob, "".join(dict.fromkeys(SHOT_MAP.splitlines(keepends=True)))),
        "corrections.csv": (corrections, "shot_id,corrected_outcome\n1,goal\n2,own_goal\n"),
        "mapping.csv": (keeper_mapping, "person,provider,goalkeeper_id\nA,opta,1\nA,wyscout,2\n"),
    }
    contents = {file_format: (provider, text.encode()) for file_format, (provider, text) in texts.items()}
    contents |= {
        f"sheet.{file_format}": (spreadsheet, serialize_table(sheet, file_format)) for file_format in WRITER_METHODS
    }
    return contents | {
        f"statsbombpy.{file_format}": (statsbomb, serialize_table(flatten_events(match), file_format))
        for file_format in ("csv", "parquet")
    }


def try_parse(provider, content):
    """Return the result, after checking its schemas and that its floats are finite, or None if the file is rejected."""
    provider.can_read(content[:65536])
    with suppress(UnreadableFileError):
        result = provider.parse_file("1234.json", content)
        assert all(table.schema == provider.SCHEMAS[name] for name, table in result.tables.items())
        assert all(map(math.isfinite, collect_floats(result)))
        return result
    return None


def iter_leaves(node):
    """Yield the container and key of each scalar value."""
    for key, child in node.items() if isinstance(node, dict) else enumerate(node):
        yield from iter_leaves(child) if isinstance(child, dict | list) else [(node, key)]


def collect_floats(result):
    rows = [table.to_pylist() for table in result.tables.values()]
    return {node[key] for node, key in iter_leaves(rows) if isinstance(node[key], float)}


def replace_random_value(content, rng, value):
    text = content.decode()
    if text.startswith("<"):
        regex_match = rng.choice(list(re.finditer(r'(?<==")[^"]*|(?<=>)[^<]+', text)))
        return (text[: regex_match.start()] + str(value) + text[regex_match.end() :]).encode()
    is_json = text.startswith(("[", "{"))
    document = json.loads(text) if is_json else list(csv.reader(io.StringIO(text)))
    node, key = rng.choice(
        [(node, key) for node, key in iter_leaves(document if is_json else document[1:]) if node[key] != ""]
    )
    node[key] = value
    if is_json:
        return json.dumps(document).encode()
    csv.writer(output := io.StringIO()).writerows(document)
    return output.getvalue().encode()


@pytest.mark.parametrize("file_format", EVENT_FILES + CSV_FILES + BINARY_FILES)
def test_truncated_file_is_rejected_unless_it_is_csv(files, file_format):
    provider, content = files[file_format]
    baseline, rng = try_parse(provider, content), random.Random(file_format)
    assert baseline.tables
    for length in (0, 1, 4, *(rng.randrange(len(content) - 1) for _ in range(TRIAL_COUNT // 2))):
        result = try_parse(provider, content[:length])
        assert result is None or file_format in CSV_FILES
        # Truncation inside a CSV's last cell, such as 0.45 to 0.4, is undetectable.
        assert result is None or len(collect_floats(result) - collect_floats(baseline)) <= 1


@pytest.mark.parametrize("file_format", [*EVENT_FILES, *CSV_FILES])
def test_non_numeric_value_never_becomes_a_number(files, file_format):
    provider, content = files[file_format]
    baseline, rng = collect_floats(try_parse(provider, content)), random.Random(file_format)
    for _ in range(TRIAL_COUNT):
        result = try_parse(provider, corrupted := replace_random_value(content, rng, rng.choice(NON_NUMERIC_VALUES)))
        assert result is None or collect_floats(result) <= baseline, corrupted


@pytest.mark.parametrize("file_format", EVENT_FILES + CSV_FILES)
def test_unknown_codes_and_extreme_numbers_are_parsed_or_rejected(files, file_format):
    provider, content = files[file_format]
    rng = random.Random(file_format)
    for _ in range(TRIAL_COUNT):
        try_parse(provider, replace_random_value(content, rng, rng.choice(EXTREME_NUMBERS)))


@pytest.mark.parametrize("file_format", EVENT_FILES + CSV_FILES + BINARY_FILES)
def test_corrupt_bytes_are_parsed_or_rejected(files, file_format):
    provider, content = files[file_format]
    rng = random.Random(file_format)
    for _ in range(TRIAL_COUNT):
        start, patch = rng.randrange(len(content)), rng.choice([b"", b"\xff", b'"', b"\n", b"[" * 2000, b"<a>", b"0"])
        try_parse(provider, content[:start] + patch + content[start + rng.choice([0, len(patch), 8]) :])


@pytest.mark.parametrize(
    ("file_format", "code"),
    [
        ("statsbomb", '"id": 97'),
        ("wyscout_v2", "1H"),
        ("wyscout_v3", "1H"),
        ("statsbombpy.csv", ",Goal,"),
        ("statsbombpy.csv", ",Shot,"),
        ("fotmob.csv", ",Goal,"),
        ("sheet.csv", ",goal,"),
        ("corrections.csv", ",goal"),
    ],
)
def test_unknown_code_that_affects_a_count_is_reported(files, file_format, code):
    provider, content = files[file_format]
    result = try_parse(provider, content.replace(code.encode(), re.sub(r"\w+(?=\W*$)", "77", code).encode()))
    assert result is None or "77" in str(result.rejected_rows) or "not Shot" in str(result.rejected_rows)


@pytest.mark.parametrize("factor", [0.01, 100])
@pytest.mark.parametrize("file_format", [file_format for file_format in EVENT_FILES if file_format != "f7"])
def test_events_in_the_wrong_unit_are_rejected(files, file_format, factor):
    provider, content = files[file_format]
    pattern = r'(location": \[)([\d.]+)' if file_format == "statsbomb" else COORDINATE_PATTERN
    scaled = re.sub(pattern, lambda regex_match: f"{regex_match[1]}{float(regex_match[2]) * factor}", content.decode())
    assert try_parse(provider, scaled.encode()) is None


@pytest.mark.parametrize(
    ("file_format", "column", "convert"),
    [
        ("fotmob.csv", "x", lambda metres: metres / 105),
        ("fotmob.csv", "x", lambda metres: 105 - metres),
        ("fotmob.csv", "goalCrossedY", lambda metres: metres / 0.68),
        ("sheet.csv", "start_depth_m", lambda metres: 105 - metres),
        ("sheet.csv", "start_depth_m", lambda metres: metres * 100),
        ("sheet.csv", "goal_mouth_height_m", lambda metres: metres * 100),
    ],
)
def test_table_in_the_wrong_unit_gives_no_totals(files, file_format, column, convert):
    provider, content = files[file_format]
    frame = pd.read_csv(io.BytesIO(content))
    result = try_parse(provider, serialize_table(frame.assign(**{column: convert(frame[column])}), "csv"))
    if result:
        shots = result.tables["shots"].to_pandas()
        assert result.rejected_rows
        assert not shots[shots.match_id != "2025-03-08_academy_city"].is_complete.any()
