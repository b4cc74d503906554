"""Filtered exports and shot maps are never treated as complete."""

import pandas as pd
import pytest

from cleansheet.errors import UnreadableFileError
from cleansheet.ingest.providers import statsbomb
from cleansheet.ingest.providers.shot_tables import fotmob
from support.shot_files import flatten_events


@pytest.fixture(scope="module")
def match(sample):
    """Croatia and Denmark, with extra time and a shoot-out."""
    return flatten_events(sample("statsbomb-whole") / "events" / "7581.json")


@pytest.fixture(scope="module")
def six_matches(sample):
    return pd.read_csv(sample("providers") / "statsbombpy-export" / "euro_2024_six_matches.csv")


def parse_frame(provider, frame):
    return provider.parse_file("x", frame.to_csv().encode())


def classify_coverage(frame):
    (file,) = parse_frame(statsbomb, frame).tables["event_files"].to_pylist()
    return "no totals" if file["has_lost_rows"] else "shots" if file["is_extract"] else "complete"


@pytest.mark.parametrize(
    ("row_filter", "expected_coverage"),
    [
        ("period > 0", "complete"),
        ("period < 5", "complete"),
        ("type not in ('Carry', 'Pressure')", "complete"),
        ("type == 'Shot'", "shots"),
        ("type in ('Shot', 'Goal Keeper', 'Starting XI', 'Pass', 'Half End')", "shots"),
        ("type != 'Substitution'", "shots"),
        ("location.notna()", "shots"),
        ("team == 'Croatia' or type != 'Pass'", "shots"),
        ("team == 'Croatia' or type != 'Shot'", "no totals"),
        ("shot_type != 'Penalty'", "no totals"),
        ("shot_outcome == 'Goal'", "no totals"),
    ],
)
def test_export_coverage_reflects_its_filter(match, row_filter, expected_coverage):
    assert classify_coverage(match.query(row_filter)) == expected_coverage


def test_export_without_index_is_classified_by_event_types(match):
    assert classify_coverage(match.drop(columns="index")) == "complete"
    assert (
        classify_coverage(match.drop(columns="index").query("type in ('Shot', 'Goal Keeper', 'Starting XI')"))
        == "shots"
    )


def test_single_team_export_yields_no_match(match):
    result = parse_frame(statsbomb, match.query("team == 'Croatia'"))
    assert not result.matches
    assert result.rejected_rows == ("match 7581: expected events of 2 teams, found 1",)


def test_export_without_shot_type_is_rejected(six_matches):
    with pytest.raises(UnreadableFileError, match="no column shot_type"):
        parse_frame(statsbomb, six_matches.drop(columns="shot_type"))


@pytest.mark.parametrize(
    ("row_filter", "expected_evidence"),
    [
        ("period > 0", None),
        ("shot_outcome in ('Goal', 'Saved')", None),
        ("shot_outcome != 'Goal'", "is a goal"),
        ("shot_outcome != 'Saved' and shot_outcome != 'Saved to Post'", "is a save"),
        ("period == 1", "is in the second half"),
        ("position == 'Left Back'", "most of its matches lack a team"),
    ],
)
def test_export_with_filtered_shots_has_no_totals(six_matches, row_filter, expected_evidence):
    result = parse_frame(statsbomb, six_matches.query(row_filter))
    assert set(result.tables["event_files"]["has_lost_rows"].to_pylist()) == {bool(expected_evidence)}
    assert expected_evidence is None or expected_evidence in result.rejected_rows[-1]


@pytest.mark.parametrize(
    ("row_filter", "expected_evidence"),
    [
        ("isOnTarget", None),
        ("eventType == 'Goal'", "all its shots are goals"),
        ("situation != 'Penalty'", "is a penalty"),
        ("shotType != 'Header'", "is a header"),
        ("isFromInsideBox", "is from outside the area"),
    ],
)
def test_shot_map_with_filtered_shots_has_no_totals(sample, row_filter, expected_evidence):
    result = parse_frame(
        fotmob, pd.read_csv(sample("providers") / "fotmob" / "turkey_stsl_final.csv").query(row_filter)
    )
    assert any(result.tables["shots"]["is_complete"].to_pylist()) == (expected_evidence is None)
    assert expected_evidence is None or expected_evidence in result.rejected_rows[-1]
