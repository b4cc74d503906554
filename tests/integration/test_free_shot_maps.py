"""FotMob, Sofascore and Understat in one build, and their real files against independent counts."""

import datetime
import shutil

import pandas as pd
import pytest

from cleansheet.ingest.providers.shot_tables import fotmob, fotmob_details, understat
from support.fotmob_files import encode_json, make_content, make_goal, make_red_card, make_shot, make_substitution
from support.harness import ROOT, build_lake, fetch_row, fetch_rows, fetch_scalar, read_json, write_json

CASES = ROOT / "tests" / "cases" / "fotmob"
# League id, date, round, and the expected season.
SEASONS = [
    *[(20, "2019-08-10", "1", "2019/2020"), (20, "2020-07-26", "38", "2019/2020")],
    *[(20, "2020-09-12", "1", "2020/2021"), (21, "2024-04-13", "1", "2024"), (21, "2024-12-08", "38", "2024")],
    *[(22, "2024-06-14", "1", "2024"), (22, "2024-06-25", "3", "2024"), (22, "2024-07-14", "final", "2024")],
]


@pytest.fixture(scope="module")
def lake(sample, tmp_path_factory):
    directory = tmp_path_factory.mktemp("shot_maps")
    shutil.copytree(CASES, directory, dirs_exist_ok=True)
    for source in ("fotmob-json/other", "sofascore"):
        shutil.copytree(sample("free-sources") / source, directory / source, copy_function=shutil.copyfile)
    shots = [make_shot(1, 10), make_shot(1, 31, "Goal"), make_shot(1, 70), make_shot(2, 80, "Goal", isOwnGoal=True)]
    events = [make_red_card(31, 200), make_goal(31, 1, 0), make_substitution(33, 201, 205), make_goal(80, 2, 0)]
    write_json(directory / "red_card.json", make_content(shots, events))
    write_json(directory / "half_time.json", make_content([make_shot(1, 10)], match_id=2, last_whistle=45))
    for index, (league_id, date, round_name, _) in enumerate(SEASONS, 10):
        details = {"match_id": index, "date": date, "league_id": league_id, "round_name": round_name}
        write_json(directory / f"{index}.json", make_content([make_shot(1, 10)], **details))
    team_map = pd.read_csv(CASES / "understat_shots.csv").query("h_a == 'h'")
    team_map.assign(match_id=5, player=["A", "B", "C"]).to_csv(directory / "team_map.csv")
    return build_lake(directory, tmp_path_factory.mktemp("lake"), "--model-source", "shipped")


def fetch_keeper_rows(lake, match_id, columns):
    query = f"select goalkeeper_id, {columns} from fct_goalkeeper_stats where match_key = ? order by 1"
    return fetch_rows(lake, query, f"fotmob:{match_id}")


def test_line_ups_give_minutes_and_the_keeper_of_every_shot(lake):
    assert fetch_keeper_rows(lake, 1, "goalkeeper_name, minutes_played, shots_on_target, own_goals_conceded") == [
        ("100", "Player 100", 90, 0, 0),
        ("200", "Player 200", 30, 1, 0),
        ("201", "Player 201", 60, 2, 1),
    ]
    assert fetch_keeper_rows(lake, 2, "minutes_played") == [("100", 45), ("200", 45)]


def test_keeper_has_age_and_market_value(lake):
    query = "select age, age_date, market_value, nationality from dim_goalkeepers where goalkeeper_key = 'fotmob:100'"
    assert fetch_row(lake, query) == (27, datetime.date(2024, 12, 8), 1_500_000, "Wales")


def test_seasons_are_inferred_from_dates_and_rounds(lake):
    query = "select season_name from dim_matches where competition_name like 'League 2%' order by match_id"
    assert fetch_rows(lake, query) == [season[3:] for season in SEASONS]


def test_both_forms_of_line_up_reconcile_with_the_score(lake):
    query = "select home_team_name, home_score, away_score, is_reconciled from dim_matches where match_id like '4%'"
    assert sorted(fetch_rows(lake, query)) == [("Bologna", 0, 2, True), ("Mallorca", 1, 1, True)]
    assert fetch_keeper_rows(lake, 4230530, "goalkeeper_name, goals_conceded")[0] == ("178732", "Lukasz Skorupski", 2)


def test_joined_players_maps_have_null_totals_and_a_warning(lake):
    assert fetch_keeper_rows(lake, 660011, "goals_conceded") == [("900", None), ("901", None)]
    assert fetch_rows(lake, "select path from rpt_rejected_inputs order by path") == [
        ("fotmob_header_only.csv",),
        ("fotmob_players_maps_joined.csv",),
    ]


def test_one_sided_match_has_totals_for_the_keeper_who_faced_the_shots(lake):
    assert fetch_keeper_rows(lake, 660022, "saves, goals_conceded") == [("911", 3, 2)]
    assert fetch_keeper_rows(lake, 777, "saves, goals_conceded") == [("22", 4, 2)]


def test_team_map_adds_no_match_without_shots_to_its_own_team(lake):
    query = """select team_name, shots_on_target, matches_with_shots from fct_team_goalkeeping
        where provider = 'understat' order by 1"""
    assert fetch_rows(lake, query) == [("Alder Town", 2, 1), ("Birch Rovers", 6, 2)]


def test_worldfootballr_table_keeps_its_match_details(lake):
    query = """select count(distinct match_date), count(distinct season_name), list(distinct competition_name),
        max(home_team_name), max(away_team_name) from dim_matches where match_id like '66000%'"""
    assert fetch_row(lake, query) == (3, 2, ["Coastal Cup"], "Alder Town", "Birch Rovers")
    assert fetch_scalar(lake, "select end_height_m from fct_shots where shot_id = '5001'") == pytest.approx(1.7, 1e-3)


@pytest.mark.parametrize(
    "condition", ["match_id = '660031'", "match_id = '660061'", "provider = 'sofascore' and shooter_name like 'Shoo%'"]
)
def test_each_new_format_gives_its_shots_and_goals(lake, condition):
    query = f"select count(*), sum(is_goal::int), count(psxg) from fct_shots where {condition}"
    assert fetch_row(lake, query) == (6, 2, 5)


def test_sofascore_sides_agree_with_its_zone_names(lake, sample):
    shots = read_json(sample("free-sources") / "sofascore" / "libertadores_shotmap.json")["shotmap"]
    positions = dict(
        fetch_rows(lake, "select shot_id, end_shooter_right_m from fct_shots where provider = 'sofascore'")
    )
    for shot in shots:
        if shot["shotType"] != "block" and shot["goalMouthLocation"].endswith(("left", "right")):
            assert (positions[str(shot["id"])] > 0) == shot["goalMouthLocation"].endswith("right")
    # Saka plays on the right wing.
    assert fetch_scalar(lake, "select avg(start_shooter_right_m) from fct_shots where shooter_name like '%Saka'") > 0


def test_line_ups_alone_give_the_keeper_that_keeper_id_names(sample):
    checked_count, mismatched_files = 0, []
    for file in (sample("free-sources") / "fotmob-json" / "Premier_League" / "2024-2025").iterdir():
        content = {key: value for key, value in read_json(file).items() if key in ("matchFacts", "shotmap", "lineup")}
        keeper_ids = {str(shot["id"]): shot.pop("keeperId", None) for shot in content["shotmap"]["shots"]}
        result = fotmob_details.parse_file(file.name, encode_json(content))
        assert not result.rejected_rows
        changes = result.tables["goalkeepers"].sort_by("event_order").to_pylist()
        for shot in result.tables["shots"].to_pylist():
            if keeper_id := keeper_ids.get(shot["shot_id"]):
                team_id = shot["team_id" if shot["is_own_goal"] else "opponent_id"]
                earlier = [
                    row for row in changes if row["team_id"] == team_id and row["event_order"] < shot["event_order"]
                ]
                mismatched_files += [file.stem] * (earlier[-1]["goalkeeper_id"] != str(keeper_id))
                checked_count += 1
    assert checked_count > 2500
    # In this match, keeperId names Fabianski on two saves after he was substituted.
    assert mismatched_files == ["4506491"] * 2


@pytest.mark.parametrize(
    ("provider", "path"),
    [(fotmob, "worldfootballr/champions_league.csv"), (understat, "understat/shots_premier_league_1415.csv")],
)
def test_real_table_keeps_every_row_and_match(sample, provider, path):
    file = sample("free-sources") / path
    result, rows = provider.parse_file(file.name, file.read_bytes()), pd.read_csv(file, usecols=["match_id"])
    assert (len(result.tables["shots"]), len(result.matches)) == (len(rows), rows.match_id.nunique())
    assert all(result.tables["shots"]["is_complete"].to_pylist())
