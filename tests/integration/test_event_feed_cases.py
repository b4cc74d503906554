"""StatsBomb and Wyscout files that identify keepers badly, omit columns or were filtered, in one lake."""

import shutil

import pytest

from cleansheet.simulation import write_league
from support.feed_files import make_wyscout_v2_event
from support.harness import ROOT, build_lake, fetch_row, fetch_rows, fetch_scalar, read_json, write_json
from support.shot_files import flatten_events

CASES = ROOT / "tests/cases/feeds"
SHOTS_WITHOUT_PERIOD = """\
shot_outcome,match_id,team.name,location.x,location.y,shot.type.name
Saved,77,Alder Town,101.5,44,Open Play
Goal,77,Alder Town,110,38,Open Play
"""
GOAL_KICK, HAND_PASS, PASS, TOUCH, SAVE, SHOT, FOUL = 34, 81, 85, 72, 90, 100, 20
ON_TARGET, GOAL, RED_CARD = (1205, 1801), 101, 1701


def make_wyscout_match(match_id, *events):
    """Return a match with no roster, in which keeper 10 * `match_id` of team 2 has two early actions."""
    keeper_id = 10 * match_id
    common_events = [
        *(("1H", 1, 2, keeper_id, GOAL_KICK), ("1H", 2, 2, keeper_id, HAND_PASS), ("1H", 3, 2, keeper_id + 1, PASS)),
        *(("1H", 4, 1, 900, HAND_PASS), ("2H", 45, 1, 901, SHOT)),
    ]
    return [make_wyscout_v2_event(match_id, *arguments) for arguments in (*common_events, *events)]


def write_wyscout_matches(directory):
    shot = ("2H", 30, 1, 901, SHOT, *ON_TARGET)
    stoppage = [("2H", minute, 1, 901, PASS) for minute in (*range(16), *range(20, 30))]
    events = [
        *make_wyscout_match(21, shot, ("2H", 30.01, 2, 211, SAVE), ("2H", 40, 2, 210, GOAL_KICK)),
        # The keeper has no event after the stray one.
        *make_wyscout_match(22, ("1H", 9, 2, 220, GOAL_KICK), shot, ("2H", 30.01, 2, 221, SAVE)),
        *make_wyscout_match(23, ("2H", 15, 2, 230, FOUL, RED_CARD), shot, ("2H", 30.01, 2, 231, SAVE)),
        *make_wyscout_match(24, shot, ("2H", 30.01, 2, 241, TOUCH), ("2H", 30.02, 2, 240, SAVE)),
        *make_wyscout_match(25, ("2H", 0.5, 2, 250, GOAL_KICK), *stoppage, shot, ("2H", 30.01, 2, 259, SAVE)),
        *make_wyscout_match(26, ("2H", 30, 2, 260, SAVE, GOAL)),
    ]
    write_json(directory / "wyscout.json", events)


def write_statsbomb_matches(directory, league_directory):
    write_league(league_directory, clubs=4, rounds=1)
    files = sorted((league_directory / "events").iterdir())
    paid_events = read_json(files[0])
    for index, shot in enumerate(event["shot"] for event in paid_events if "shot" in event):
        shot |= {"statsbomb_xg2": 0.25, "shot_execution_xg": 0.75} | ({"gk_save_difficulty_xg": 0.5} if index else {})
    write_json(directory / "9000001.json", paid_events)
    dropped_columns = ["shot_first_time", "shot_deflected", "under_pressure", "play_pattern", "foul_committed_card"]
    flatten_events(files[1]).drop(columns=dropped_columns, errors="ignore").to_csv(directory / "few-columns.csv")
    unsaved = [event for event in read_json(files[2]) if event.get("shot", {}).get("outcome", {}).get("id") != 100]
    write_json(directory / "9000003.json", unsaved)


@pytest.fixture(scope="module")
def lake(tmp_path_factory):
    directory = tmp_path_factory.mktemp("feed-cases")
    shutil.copytree(CASES, directory, dirs_exist_ok=True)
    (directory / "no-period.csv").write_text(SHOTS_WITHOUT_PERIOD, encoding="utf-8")
    write_wyscout_matches(directory)
    write_statsbomb_matches(directory, tmp_path_factory.mktemp("league"))
    return build_lake(directory, tmp_path_factory.mktemp("feed-cases-lake"), "--model-source", "shipped")


def test_export_without_player_ids_has_one_row_for_each_keeper(lake):
    query = "select goalkeeper_id, minutes_played, is_clean_sheet from fct_goalkeeper_stats where match_id = '880001'"
    assert sorted(fetch_rows(lake, query)) == [("101", 90, True), ("201", 90, False)]


def test_outfield_save_attempt_is_a_block_and_does_not_change_the_keeper(lake):
    query = "select goalkeeper_id, minutes_played, is_clean_sheet from fct_goalkeeper_stats where match_id = '7700001'"
    keepers = sorted(fetch_rows(lake, query))
    assert [keeper_id for keeper_id, *_ in keepers] == ["7101", "7201"]
    assert keepers[1] == ("7201", 90, True)
    assert fetch_scalar(lake, "select count(*) from fct_shots where match_id = '7700001' and outcome = 'blocked'") == 1


@pytest.mark.parametrize(
    ("match_id", "expected_keepers"),
    [
        pytest.param("21", [("210", 90, 0)], id="stray event between the keeper's"),
        pytest.param("22", [("220", 90, 0)], id="stray event after the keeper's last"),
        pytest.param("23", [("230", 60, 0), ("231", 30, 1)], id="outfield player after a red card"),
        pytest.param("24", [("240", 90, 1)], id="deflection before the save"),
        pytest.param("25", [("250", 65, 0), ("259", 25, 1)], id="unlisted substitute at the longest stoppage"),
        pytest.param("26", [("260", 90, None)], id="goal conceded without its shot"),
    ],
)
def test_wyscout_keepers_without_a_roster(lake, match_id, expected_keepers):
    query = "select goalkeeper_id, minutes_played, saves from fct_goalkeeper_stats where match_id = ? and team_id = '2'"
    assert sorted(fetch_rows(lake, query, match_id)) == expected_keepers


def test_wyscout_numeric_names_and_envelope_are_read(lake):
    assert fetch_row(lake, "select count(*), count_if(is_save) from fct_shots where match_id = '7700005'") == (4, 4)
    assert fetch_scalar(lake, "select home_team_name from dim_matches where match_key = 'wyscout:9000007'")


def test_statsbombr_shots_are_scored_with_their_placement(lake):
    totals = "select count(*), count_if(is_goal), count(crossing_height_m) filter (is_on_target) from fct_shots"
    assert fetch_row(lake, f"{totals} where match_id = '660051'") == (6, 2, 5)


def test_shots_with_no_period_are_scored_but_belong_to_no_match(lake):
    query = "select psxg_model, period, goalkeeper_id, shooter_lead from fct_shots where match_key is null"
    assert fetch_rows(lake, query) == [("psxg_unplaced", None, None, None)] * 2


def test_paid_post_shot_xg_prefers_save_difficulty(lake):
    query = "select provider_psxg from fct_shots where match_id = '9000001' order by event_order limit 2"
    assert fetch_rows(lake, query) == [(0.25,), (0.5,)]


def test_only_corners_have_a_swing(lake):
    query = "select distinct delivery_type, swing is null, expected_attempt is null from fct_crosses order by 1"
    assert fetch_rows(lake, query) == [("corner", False, False), ("cross", True, False)]


def test_column_that_an_export_lacks_is_null(lake):
    shots = "select distinct is_first_time, is_deflected, phase, psxg_model is null and is_on_target from fct_shots"
    assert fetch_rows(lake, f"{shots} where match_id = '9000002'") == [(None, None, None, False)]
    totals = (
        "select distinct passes > 0, passes_under_pressure, passes_into_danger, red_cards from fct_goalkeeper_stats"
    )
    assert fetch_rows(lake, f"{totals} where match_id = '9000002'") == [(True, None, None, None)]


def test_event_file_without_its_saves_has_no_totals(lake):
    assert fetch_scalar(lake, "select count(goals_prevented) from fct_goalkeeper_stats where match_id = '9000003'") == 0
    assert "so it was filtered" in fetch_scalar(
        lake, "select reason from rpt_rejected_inputs where path = '9000003.json'"
    )
