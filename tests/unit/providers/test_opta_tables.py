"""Opta's events as a table, and its match feed as JSON."""

import csv
import io
import json
from contextlib import suppress

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cleansheet.errors import UnreadableFileError
from cleansheet.ingest.providers import opta
from cleansheet.ingest.providers.opta.table_cells import parse_qualifiers
from support.feed_files import AWAY, HOME, OptaEvent, render_f24
from support.harness import ROOT
from support.opta_staging import parse_content

CASES = ROOT / "tests" / "cases" / "opta"
ROWS = list(csv.DictReader((CASES / "whoscored_events.csv").read_text(encoding="utf-8").splitlines()))


def parse_rows(rows, omitted_names=(), delimiter=","):
    names = [name for name in rows[0] if name not in omitted_names]
    writer = csv.DictWriter(text := io.StringIO(), names, extrasaction="ignore", delimiter=delimiter)
    writer.writeheader()
    writer.writerows(rows)
    return parse_content("events.csv", text.getvalue())


def list_partial_flags(result):
    return [bool(flag) for flag in result.tables["matches"]["is_partial"].to_pylist()]


def scale_rows(x_scale, y_scale, digits=6):
    scales = {"x": x_scale, "y": y_scale, "goal_mouth_y": y_scale}
    return [row | {name: round(float(row[name]) * scale, digits) for name, scale in scales.items()} for row in ROWS]


@given(st.dictionaries(st.integers(1, 500), st.from_regex(r"([0-9]{1,2}(\.[0-9]|, 1)?)?", fullmatch=True)))
def test_every_shape_of_qualifiers_gives_the_same_values(qualifiers):
    records = [
        {"type": {"displayName": "Name", "value": code}} | ({"value": value} if value else {})
        for code, value in qualifiers.items()
    ]
    mapping = {code: value or True for code, value in qualifiers.items()}
    numpy_repr = "[" + "\n ".join(map(repr, records)) + "]"
    for cell in (records, repr(records), repr(records)[1:-1], numpy_repr, json.dumps(records), repr(mapping)):
        assert parse_qualifiers(cell) == qualifiers


@pytest.mark.parametrize(
    "cell",
    [
        "[{'GoalMouthY': '52.5'}, {'Zone': 'Back'}, {'Head': True}]",
        "[{'type': 'GoalMouthY', 'value': '52.5'}, {'type': 'Head', 'value': None}]",
    ],
)
def test_qualifiers_are_read_by_name(cell):
    assert parse_qualifiers(cell) == {102: "52.5", 15: ""}


@pytest.mark.parametrize(
    ("rows", "delimiter"),
    [(ROWS, ";"), (ROWS * 2, ","), (scale_rows(1.05, 0.68), ",")],
    ids=["semicolons", "pasted twice", "metres"],
)
def test_table_variant_gives_the_same_events(rows, delimiter):
    assert parse_rows(rows, delimiter=delimiter) == parse_rows(ROWS)


@pytest.mark.parametrize(
    ("rows", "expected_message"),
    [(scale_rows(1.2, 0.8), "120 by 80"), (scale_rows(1.05, 0.68, digits=1), "expected coordinates from 0 to 100")],
)
def test_table_on_an_unknown_scale_is_rejected(rows, expected_message):
    with pytest.raises(UnreadableFileError, match=expected_message):
        parse_rows(rows)


@pytest.mark.parametrize("writer_name", ["to_parquet", "to_excel"])
def test_binary_table_gives_the_same_events(writer_name):
    frame = pd.read_csv(CASES / "whoscored_events.csv")
    if writer_name == "to_parquet":
        frame["qualifiers"] = [[{"type": {"displayName": "RightFoot", "value": 20}}]] * len(frame)
    getattr(frame, writer_name)(buffer := io.BytesIO())
    assert opta.parse_file("events", buffer.getvalue()) == parse_rows(ROWS)


@pytest.mark.parametrize("text", ["", "x", "-1", "1e30", "nan", "{}", "[1]", "[{'type': None}]", "{146: 'x'}", "٣"])
def test_any_cell_is_parsed_or_rejected(text):
    for name in ROWS[0]:
        for rows in ([ROWS[0] | {name: text}, *ROWS[1:]], [row | {name: text} for row in ROWS]):
            with suppress(UnreadableFileError):
                parse_rows(rows)


def test_missing_column_is_named():
    with pytest.raises(UnreadableFileError, match="minute"):
        parse_rows(ROWS, ["minute"])


@pytest.mark.parametrize(
    ("rows", "omitted_names", "expected_message"),
    [
        ([*ROWS, ROWS[0] | {"type": "ShotOfSomeKind"}], [], "row 8: type is 'ShotOfSomeKind'"),
        ([*ROWS, ROWS[0] | {"qualifiers": "[{'type': {"}], [], "row 8: qualifiers is not a list"),
        ([row for row in ROWS if row["team_id"] == "1"], [], "rows of only one team"),
        ([row for row in ROWS if row["type"] == "Goal"], [], "all its shots are goals"),
        (ROWS, ["qualifiers"], "no qualifiers column"),
    ],
    ids=["unknown shot type", "truncated cell", "one team", "only goals", "no qualifiers"],
)
def test_incomplete_table_is_partial_with_a_cause(rows, omitted_names, expected_message):
    result = parse_rows(rows, omitted_names)
    assert list_partial_flags(result) == [True]
    assert expected_message in " ".join(result.rejected_rows)


def test_invalid_row_affects_only_its_match():
    other_rows = [row | {"game_id": 7} for row in ROWS]
    assert list_partial_flags(parse_rows([*ROWS, *other_rows, other_rows[0] | {"minute": "x"}])) == [False, True]


def test_matches_with_no_id_or_date_are_separated_at_each_kickoff():
    return_rows = [row | {"minute": int(row["minute"]) + 1} for row in ROWS]
    assert [match.event_count for match in parse_rows([*ROWS, *return_rows], ["game_id"]).matches] == [6, 6]
    rows_by_team = sorted(ROWS, key=lambda row: row["team_id"])
    assert list_partial_flags(parse_rows(rows_by_team, ["game_id"])) == [False]


def test_json_feed_equals_the_xml_feed():
    events = [OptaEvent(15, 10, HOME, 11, {102: 52.5, 20: None}), OptaEvent(16, 50, AWAY, 21, {28: None})]
    records = [
        {
            "@attributes": {"id": number, "event_id": number, "type_id": event.type_id, "period_id": event.period_id}
            | {"min": event.minute, "sec": 0, "team_id": event.team_id, "player_id": event.player_id}
            | {"x": event.x, "y": event.y},
            "Q": [{"@attributes": {"qualifier_id": code, "value": value}} for code, value in event.qualifier_items],
        }
        for number, event in enumerate(events, 1)
    ]
    # A single child is not in a list.
    (records[1]["Q"],) = records[1]["Q"]
    feed = {"Games": {"Game": {"@attributes": {"id": 1, "game_date": {"locale": "2024-03-02T15"}}, "Event": records}}}
    expected = parse_content("a.xml", render_f24(events, id=1, game_date="2024-03-02T15"))
    assert parse_content("a.json", feed) == parse_content("a.json", [{"data": feed}]) == expected
