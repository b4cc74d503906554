"""Tables from FotMob, Sofascore and Understat: their forms, their completeness, and their scores."""

import io
import json

import pandas as pd
import pytest

import cleansheet
from cleansheet.errors import UnreadableFileError
from cleansheet.ingest.providers.shot_tables import fotmob, sofascore, understat
from support.fotmob_files import encode_json, make_shot
from support.harness import ROOT

CASES = ROOT / "tests" / "cases" / "fotmob"
SOFASCORE_SHOTS = json.loads((CASES / "sofascore_shotmap.json").read_bytes())["shotmap"]


def parse_frame(provider, frame):
    content = frame.to_csv(index=False).encode()
    assert provider.can_read(content)
    return provider.parse_file("x.csv", content)


def make_match(match_id, *, team_ids=(1, 2), **columns):
    """Return a 1-1 match in which each team has four shots, by different players."""
    shots = [
        make_shot(team_id, minute, event_type, playerId=100 * team_id + (match_id + minute) % 11, **fields)
        for team_id in team_ids
        for minute, event_type, fields in (
            (10, "Goal", {"shotType": "Header"}),
            (20, "AttemptSaved", {"x": 80.0}),
            (60, "AttemptSaved", {}),
            (70, "Miss", {}),
        )
    ]
    return pd.DataFrame(shots).assign(matchId=match_id, homeTeamId=1, awayTeamId=2, **columns)


def summarize_coverage(*frames):
    shots = parse_frame(fotmob, pd.concat(frames)).tables["shots"].to_pylist()
    return list({shot["match_id"]: (shot["is_complete"], shot["uncovered_team_id"]) for shot in shots}.values())


def test_header_only_file_is_rejected():
    with pytest.raises(UnreadableFileError, match="holds no shots"):
        fotmob.parse_file("x.csv", (CASES / "fotmob_header_only.csv").read_bytes())


@pytest.mark.parametrize("score_column", ["scoreStr", "score"])
def test_only_the_match_that_contradicts_its_score_is_incomplete(score_column):
    frames = make_match(1, **{score_column: "1 - 1"}), make_match(2, **{score_column: "2 - 1"})
    assert summarize_coverage(*frames) == [(True, None), (False, None)]


def test_many_contradicted_scores_make_the_whole_file_incomplete():
    frames = [make_match(index, homeScore=1 + bool(index), awayScore=1) for index in range(4)]
    assert summarize_coverage(*frames) == [(False, None)] * 4


def test_repeated_goal_counts_once_against_the_score():
    match = make_match(1, homeScore=1, awayScore=1)
    assert summarize_coverage(match, match[:1]) == [(True, None)]


def test_players_maps_are_incomplete_without_a_score():
    frames = [make_match(index).assign(playerId=lambda shots: shots.teamId) for index in range(6)]
    assert summarize_coverage(*frames) == [(False, None)] * 6
    assert summarize_coverage(make_match(1, team_ids=[1], playerId=5)) == [(False, "1")]


def test_missing_side_is_zero_only_if_the_file_has_its_shots_elsewhere():
    assert summarize_coverage(make_match(1), make_match(2, team_ids=[1])) == [(True, None)] * 2
    assert summarize_coverage(make_match(1, team_ids=[1]), make_match(2, team_ids=[1])) == [(True, "1")] * 2


def test_missing_opponent_is_the_team_of_its_keeper():
    shots = pd.read_csv(CASES / "fotmob_one_side_had_no_shot.csv").drop(columns=["homeTeamId", "awayTeamId"])
    assert set(parse_frame(fotmob, shots).tables["shots"]["opponent_id"].to_pylist()) == {"3", "4"}


def test_save_without_xgot_is_a_clearance_off_the_line():
    shots = pd.concat(make_match(index, expectedGoalsOnTarget=0.2) for index in range(3)).reset_index(drop=True)
    shots.loc[1, "expectedGoalsOnTarget"] = 0
    flags = parse_frame(fotmob, shots).tables["shots"]["is_saved_off_line"].to_pylist()
    assert flags == [None, True, *[None] * 22]


def test_kickoff_in_hour_24_keeps_its_date():
    assert str(fotmob.parse_kickoff_date("Sun, Oct 4, 2020, 24:30 UTC")) == "2020-10-04"


def test_json_list_of_fotmob_shots_is_read_as_a_table():
    match = make_match(1)
    content = match.to_json(orient="records").encode()
    assert fotmob.can_read(content)
    assert fotmob.parse_file("x.json", content).tables == parse_frame(fotmob, match).tables


@pytest.mark.parametrize("make_frame", [pd.json_normalize, pd.DataFrame])
def test_sofascore_table_equals_its_json(make_frame):
    expected = sofascore.parse_file("x.json", encode_json({"shotmap": SOFASCORE_SHOTS}))
    assert parse_frame(sofascore, make_frame(SOFASCORE_SHOTS)).tables == expected.tables


def test_sofascore_row_that_contradicts_its_zone_is_rejected():
    shots = pd.json_normalize(SOFASCORE_SHOTS[:2]).assign(goalMouthLocation="low-left")
    (reason,) = parse_frame(sofascore, shots).rejected_rows
    assert reason.startswith("row 3: its goal-mouth y is on the other side")


def test_sofascore_own_goal_counts_for_the_listed_team():
    shots = pd.json_normalize(SOFASCORE_SHOTS).assign(match_id=1, home_team="A", away_team="B", score="1-1")
    shots.loc[2, "goalType"] = "own"
    result = parse_frame(sofascore, shots)
    assert not result.rejected_rows
    assert result.tables["shots"].to_pandas().query("outcome == 'own_goal'").team_id.tolist() == ["b"]


def test_understat_json_equals_its_table():
    shots = pd.read_csv(CASES / "understat_shots.csv", dtype=str).sort_values("h_a", ascending=False, kind="stable")
    content = encode_json({side: rows.to_dict("records") for side, rows in shots.groupby("h_a")})
    assert understat.can_read(content)
    assert understat.parse_file("x.json", content).tables == parse_frame(understat, shots).tables


@pytest.mark.parametrize(
    "text",
    [
        pd.json_normalize(SOFASCORE_SHOTS).to_csv(),
        (CASES / "understat_shots.csv").read_text(),
        (CASES / "worldfootballr_match_details.csv").read_text(),
    ],
    ids=["sofascore", "understat", "worldfootballr"],
)
def test_score_gives_psxg_to_each_shot_on_target(text):
    scored = cleansheet.score(pd.read_csv(io.StringIO(text)))[:6]
    assert scored.psxg.notna().tolist() == [True, True, True, False, True, True]
