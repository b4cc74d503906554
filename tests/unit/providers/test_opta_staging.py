"""The Opta parsers together with their staging models."""

import pytest

from support.feed_files import (
    AWAY,
    HOME,
    OptaEvent,
    make_lineup,
    make_period_end,
    make_statsperform_match,
    make_whoscored_match,
    render_f7,
    render_f24,
)
from support.harness import ROOT, read_json
from support.opta_staging import stage_files

CASES = ROOT / "tests" / "cases" / "opta"
LINEUPS = [make_lineup(HOME, 10), make_lineup(AWAY, 20)]
SAVED_SHOT = OptaEvent(15, 5, HOME, 11, {20: None})
# Every event of a minute has the same timestamp.
KEEPER_EVENTS = [
    *LINEUPS,
    *(OptaEvent(59, 1, AWAY, 20, x=0, y=0), OptaEvent(49, 1, AWAY, 20, x=30)),
    *(OptaEvent(59, 2, AWAY, 20, x=10), OptaEvent(54, 2, AWAY, 20, x=10), OptaEvent(52, 2, AWAY, 20, x=10)),
    *(OptaEvent(59, 3, AWAY, 20, x=20), OptaEvent(4, 3, AWAY, 20, x=20, outcome=0)),
    OptaEvent(12, 4, AWAY, 20, x=20),
    *(SAVED_SHOT, OptaEvent(10, 5, AWAY, 20), OptaEvent(52, 5, AWAY, 20, x=5)),
    *(OptaEvent(1, 6, AWAY, 20, x=12), OptaEvent(1, 7, AWAY, 20, x=12)),
    *(SAVED_SHOT._replace(minute=8), OptaEvent(10, 8, AWAY, 20), OptaEvent(6, 8, HOME, 11)),
    *(OptaEvent(15, 9, HOME, 11, {20: None, 29: None, 55: 999}), OptaEvent(10, 9, AWAY, 20)),
    *make_period_end(),
]


def make_headerless_match(team_ids, scoring_indexes, score, date):
    """Return the `liveData` of a match in which the teams at `scoring_indexes` of `team_ids` score."""
    events = [make_lineup(team_id, 10 * team_id) for team_id in team_ids]
    events += [OptaEvent(16, 50 + count, team_ids[index]) for count, index in enumerate(scoring_indexes)]
    events += [OptaEvent(15, 5, team_ids[0]), OptaEvent(30, 93, team_ids[0])]
    records = [
        record | {"timeStamp": f"{date}T15:00:00Z"} for record in make_statsperform_match(events)["liveData"]["event"]
    ]
    return {"matchDetails": {"scores": {"ft": dict(zip(("home", "away"), score, strict=True))}}, "event": records}


@pytest.fixture(scope="module")
def staging():
    contents = {file.name: file.read_bytes() for file in CASES.rglob("*") if file.is_file()}
    contents |= {
        "full.xml": render_f24(KEEPER_EVENTS, id="full"),
        "7000001.json": make_whoscored_match(KEEPER_EVENTS, (0, 0), "2024-03-02"),
        "bare.xml": render_f24([OptaEvent(15, 5, HOME), OptaEvent(13, 6, AWAY)], id="bare"),
        "Holt - Isle.json": make_headerless_match((8, 9), [0], (2, 0), "2023-09-15"),
        "Liga F 2024-25/2024-09-01_Dale - Cove.json": make_headerless_match((3, 4), [1], (1, 0), "2024-09-01"),
        "Liga F 2024-25/2024-09-08_Elm v Cove (1).json": make_headerless_match((3, 5), [], (0, 0), "2024-09-08"),
        "orphan.xml": render_f7(599, (10, 20), (1, 0)),
        "Fen - Glen.json": make_headerless_match((6, 7), [0, 1], (1, 1), "2024-09-15"),
    }
    return stage_files(contents)


def fetch_all(staging, query):
    return staging.sql(query).fetchall()


def test_own_goal_marked_only_by_qualifier_280_is_not_a_shot(staging):
    assert fetch_all(staging, "select team_id, own_goal_id from own_goals where match_id = '990001'") == [("2", "9015")]
    assert fetch_all(staging, "from shots where match_id = '990001' and shot_id = '9015'") == []


def test_sweep_and_its_ending_are_one_action(staging):
    assert fetch_all(staging, "select action from keeper_actions where match_id = '9000001'") == [("sweep",)]
    query = "select action, depth_m > 16.5 from keeper_actions where match_id = 'full' order by event_order"
    assert fetch_all(staging, query) == [
        ("sweep", True),
        ("sweep", False),
        ("sweep", True),
        ("foul", True),
        ("clearance", True),
        ("recovery", False),
    ]


def test_punch_to_an_opponent_stops_the_cross(staging):
    assert fetch_all(staging, "select keeper_response from deliveries where match_id = '9000003'") == [("punched",)]


@pytest.mark.parametrize(
    ("match_id", "expected_context"),
    [
        ("full", (False, False, None, "open_play", "open_play")),
        ("7000001", (None, None, None, "open_play", "open_play")),
        ("bare", (None,) * 5),
    ],
)
def test_missing_qualifier_is_false_only_if_the_source_records_it(staging, match_id, expected_context):
    columns = "is_deflected, is_one_on_one, technique, play_type, phase"
    query = f"select {columns} from shots where match_id = '{match_id}' order by event_order"
    assert fetch_all(staging, query)[0] == expected_context


def test_play_type_is_null_if_the_assist_is_missing(staging):
    assert fetch_all(staging, "select play_type from shots where match_id = 'full' and period_seconds = 540") == [
        (None,)
    ]


def test_whoscored_pass_that_may_be_a_drop_kick_has_no_type(staging):
    query = "select list(pass_type order by event_order) from keeper_passes where match_id = '{}'"
    assert fetch_all(staging, query.format("7000001")) == [([None, "open_play"],)]
    assert fetch_all(staging, query.format("full")) == [(["open_play", "open_play"],)]


def test_whoscored_save_with_no_qualifier_is_classified_by_the_next_event(staging):
    query = "select save_handling from shots where match_id = '7000001' order by event_order"
    assert fetch_all(staging, query) == [("held",), ("parried_safe",), (None,)]


def test_match_whose_score_fits_neither_team_does_not_cover_shots(staging):
    assert fetch_all(staging, "select covers_shots from matches where home_team_id = '8'") == [(False,)]


@pytest.mark.parametrize("event_file", ["with matchInfo", "without matchInfo", "absent"])
def test_expected_goals_feed_gives_one_match_with_provider_values(event_file):
    events, supplement = (read_json(CASES / "expected_goals_feed" / name) for name in ("ma3.json", "ma12.json"))
    contents = {"with matchInfo": {"a.json": events}, "without matchInfo": {"a.json": events["liveData"]}, "absent": {}}
    staging = stage_files(contents[event_file] | {"xg.json": supplement})
    assert fetch_all(staging, "select provider_xg, provider_psxg from shots") == [(0.21, 0.33)] * 2
    assert fetch_all(staging, "select covers_passes from matches") == [(event_file != "absent",)]
    assert fetch_all(staging, "from rejections") == []


def test_only_a_lineup_file_without_events_is_rejected(staging):
    assert fetch_all(staging, "select path from rejections") == [("orphan.xml",)]


def test_teams_without_match_info_are_identified_by_score_or_by_other_matches(staging):
    columns = "competition_name, season_name, home_team_id, home_team_name, away_team_name, home_score, is_home_known"
    query = f"select {columns} from matches where provider = 'statsperform' and year(match_date) = 2024"
    assert fetch_all(staging, f"{query} order by match_date") == [
        ("Liga F", "2024/25", "4", "Dale", "Cove", 1, True),
        ("Liga F", "2024/25", "5", "Elm", "Cove", 0, True),
        (None, None, "6", "Team 6", "Team 7", 1, False),
    ]
