"""The meaning of a plain shot table within one file: repeats, ids, completeness and accepted values."""

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import cleansheet
from cleansheet.errors import UnreadableFileError
from cleansheet.ingest.providers.shot_tables import spreadsheet
from support.harness import ROOT

CASES = ROOT / "tests" / "cases" / "sheets"
MATCH = "2025-09-06,Rovers,Town,Ann"
REVERSE = "2025-09-06,Town,Rovers,Bob"


def parse_content(content):
    result = spreadsheet.parse_file("", content)
    return result.tables["shots"].to_pandas(), result.rejected_rows


def parse_case(name):
    return parse_content((CASES / name).read_bytes())


def parse_rows(extra_columns, *rows):
    return parse_content("\n".join([f"date,shooting_team,defending_team,goalkeeper,{extra_columns}", *rows]).encode())


def test_rows_pasted_twice_count_once():
    shots, messages = parse_case("pasted_twice.csv")
    assert (shots.outcome.isin(["goal", "saved"]).sum(), (shots.outcome == "goal").sum()) == (9, 4)
    assert shots.is_complete.all()
    assert messages[0] == "row 22: it repeats row 2, and the shot counts once"


@pytest.mark.parametrize(
    ("columns", "cells", "expected_count", "is_complete"),
    [
        ("outcome", ["saved", "saved", "goal", "saved"], 4, True),
        ("outcome", ["saved", "saved"], 2, True),
        ("outcome", ["saved", "goal", "saved", "wide"] * 2, 8, False),
        ("outcome,minute", ["saved,10", "saved,10", "goal,50"], 3, False),
        ("outcome,minute", ["wide,5", *["saved,10", "saved,20", "goal,50"] * 2], 4, True),
        ("outcome,minute,shot_id", ["saved,10,1", "saved,10,2", "goal,50,3"], 3, True),
        ("outcome,minute,period", ["saved,10,1", "goal,120,5", "goal,120,5", "saved,120,5"], 4, True),
    ],
)
def test_equal_rows_are_dropped_only_if_certainly_copies(columns, cells, expected_count, is_complete):
    shots, messages = parse_rows(columns, *(f"{MATCH},{cell}" for cell in cells))
    assert (shots.shot_id.nunique(), set(shots.is_complete)) == (expected_count, {is_complete})
    assert is_complete or "may be a copy or another shot" in messages[0]


def test_pasted_rows_count_once_whatever_the_case_of_their_names():
    rows = [f"{MATCH},{cells}" for cells in ("saved,10,12,1", "goal,30,8,2", "saved,70,15,3")]
    shots, _ = parse_rows("outcome,minute,start_depth_m,start_shooter_right_m", *rows, *map(str.upper, rows))
    assert list(shots.is_complete) == [True] * 3


@pytest.mark.parametrize(
    ("later_cells", "is_complete"),
    [
        (["saved,10,12,1,", "saved,30,8,2,", "saved,70,15,3,"], False),
        (["saved,10,12,1,head", "goal,30,8,2,head", "saved,70,15,3,head"], False),
        (["goal,70,15,3,"], True),
    ],
    ids=["edited_outcome", "filled_column", "rebound"],
)
def test_edited_copy_gives_null_totals(later_cells, is_complete):
    cells = ["saved,10,12,1,", "goal,30,8,2,", "saved,70,15,3,", *later_cells]
    columns = "outcome,minute,start_depth_m,start_shooter_right_m,body_part"
    shots, messages = parse_rows(columns, *(f"{MATCH},{cell}" for cell in cells))
    assert set(shots.is_complete) == {is_complete}
    assert is_complete or "may be a copy or another shot" in messages[-1]


def test_outcome_phrases_are_read():
    expected = {"Went wide": "off_target", "Hit the crossbar": "post", "Punch": "saved", "Goal!": "goal"}
    shots, messages = parse_rows("outcome", *(f"{MATCH},{phrase}" for phrase in expected))
    assert (list(shots.outcome), messages) == (list(expected.values()), ())


@settings(max_examples=20)
@given(st.data())
def test_ids_and_totals_survive_reordering_and_pasting(data):
    header, *rows = (CASES / "order_v2.csv").read_text().splitlines()
    edited_rows = data.draw(st.permutations(rows + data.draw(st.lists(st.sampled_from(rows), max_size=12))))
    shots, _ = parse_content("\n".join([header, *edited_rows]).encode())
    expected, _ = parse_case("order_v2.csv")
    assert sorted(zip(shots.shot_id, shots.start_depth_m, strict=True)) == sorted(
        zip(expected.shot_id, expected.start_depth_m, strict=True)
    )
    assert shots.is_complete.all()


def test_inserting_a_row_changes_no_shot_id():
    before, after = parse_case("order.csv")[0], parse_case("order_v2.csv")[0]
    assert list(before.shot_id) == list(after.shot_id[1:])


def test_table_of_goals_is_incomplete():
    shots, messages = parse_case("goals_only.csv")
    assert not shots.is_complete.any()
    assert "all its shots are goals, so it was filtered" in messages[-1]


@pytest.mark.parametrize(
    ("columns", "scores", "is_complete"),
    [
        ("score", ["2-1"] * 4, True),
        ("score", ["1-2", "", "", ""], True),
        ("score", ["3-1"] * 4, False),
        ("score", ["1-0", "1-0", "1-1", "2-1"], True),
        ("score", ["1-0", "1-0", "1-1", "3-1"], False),
        ("home_team,home_score,away_score", ["Rovers,2,1"] * 4, True),
        ("home_team,home_score,away_score", ["Town,2,1"] * 4, False),
        ("shooting_team_score,defending_team_score", ["2,1", "2,1", "1,2", "2,1"], True),
        ("shooting_team_score,defending_team_score", ["1,1"] * 4, False),
    ],
)
def test_goals_are_reconciled_with_a_stated_score(columns, scores, is_complete):
    rows = [f"{MATCH},goal", f"{MATCH},saved", f"{REVERSE},goal", f"{MATCH},own_goal"]
    shots, messages = parse_rows(f"outcome,{columns}", *map(",".join, zip(rows, scores, strict=True)))
    assert set(shots.is_complete) == {is_complete}
    assert messages == () if is_complete else "are 2 for rovers and 1 for town" in messages[0]


@pytest.mark.parametrize(
    ("row", "expected_reason"),
    [
        ("2025-09-06,Town,Rovers,ann,saved,,", "ann is in goal for both teams"),
        (f"{MATCH},saved,Ann,", "the shooter is also the keeper"),
        (f"{MATCH},own_goal,,5", "a shoot-out has no own goals"),
    ],
)
def test_impossible_row_is_rejected_with_the_cause(row, expected_reason):
    shots, messages = parse_rows("outcome,shooter,period", f"{MATCH},goal,,", f"{MATCH},saved,,", row)
    assert messages[0].startswith(f"row 4: {expected_reason}")
    assert list(shots.is_complete) == [False, False]


def test_everyday_words_are_read():
    shots, messages = parse_case("everyday_words.csv")
    assert (len(shots), messages) == (8, ())
    assert list(shots.outcome[[0, 4, 5]]) == ["off_target", "saved", "saved"]
    assert (shots.period[3], shots.play_type[7], shots.phase[7]) == (1, "open_play", "counter_attack")
    assert pd.isna([shots.body_part[1], shots.play_type[2]]).all()


def test_on_target_is_not_a_save_if_the_table_has_no_word_for_a_goal():
    _, messages = parse_rows("outcome", f"{MATCH},on target", f"{MATCH},off target")
    assert messages[0].startswith("row 2: outcome is 'on target', not one of")


def test_other_column_names_give_the_same_scores():
    renamed, reference = (
        cleansheet.score(pd.read_csv(CASES / name)).psxg
        for name in ("renamed_columns.csv", "renamed_columns_reference.csv")
    )
    pd.testing.assert_series_equal(renamed, reference)


def test_unread_column_is_named():
    _, messages = parse_rows("outcome,bodyprat,notes", f"{MATCH},saved,head,windy")
    assert messages == ("the column bodyprat is not read; the nearest known column is body_part",)


def test_constant_goal_height_is_not_the_height_of_the_shots():
    shots, messages = parse_rows("outcome,goal_height_m", f"{MATCH},saved,2.44", f"{MATCH},goal,2.44")
    assert shots.goal_mouth_height_m.isna().all()
    assert messages[0].startswith("the column goal_height_m is not read")


def test_invalid_optional_cells_keep_the_totals():
    assert parse_case("optional_typo.csv")[0].is_complete.all()
    shots, messages = parse_rows(
        "outcome,competition,minute,body_part,start_depth_m,start_shooter_right_m",
        f"{MATCH},saved,League,late,haed,far,2",
        f"{MATCH},goal,Leage,20,head,10,2",
        f"{MATCH},saved,League,30,head,10,2",
    )
    assert list(shots.is_complete) == [True] * 3
    assert set(shots.competition_id) == {"league"}
    assert shots.loc[0, ["minute", "body_part", "start_depth_m", "start_shooter_right_m"]].isna().all()
    assert all(message.endswith("the row is used without that cell") for message in messages)


def test_column_in_the_wrong_unit_rejects_the_file():
    with pytest.raises(UnreadableFileError, match="most values of goal_mouth_height_m are outside 0 to 50"):
        parse_rows("outcome,goal_mouth_height_m", f"{MATCH},saved,120", f"{MATCH},goal,210")


def test_date_is_filled_down_only_within_a_match():
    shots, messages = parse_case("date_on_first_row.xlsx")
    assert (len(shots), shots.match_id.nunique(), messages) == (6, 1, ())
    _, messages = parse_rows("outcome", f"{MATCH},saved", ",Town,Rovers,Bob,saved", ",City,Town,Ann,saved")
    assert messages == ("row 4: it has no date or match_id",)


def test_half_length_decides_the_inferred_period():
    rows = (f"{MATCH},saved,{cells}" for cells in ("30,35", "35+2,", "40,"))
    assert list(parse_rows("outcome,minute,half_minutes", *rows)[0].period) == [1, 1, 2]
