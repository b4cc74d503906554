"""Opta's events as people have saved them, reconciled with independent counts."""

import csv
import io
import shutil
from collections import Counter

import pandas as pd
import pytest

from support import opta_tables
from support.harness import ROOT, build_lake, fetch_row, fetch_rows, read_json
from support.opta_staging import stage_files

SHOT_NAMES = ("Goal", "SavedShot", "MissedShots", "ShotOnPost")
COMPARED_QUERIES = (
    "select * exclude (shot_id, shooter_name) from shots",
    "select * exclude (own_goal_id, scorer_name) from own_goals",
    "select * exclude (pass_id) from keeper_passes",
    "select * exclude (action_id) from keeper_actions",
    "select * exclude (delivery_id, passer_name) from deliveries",
    "select match_id, match_date, is_finished, covers_shots, covers_passes, covers_keeper_events from matches",
)


@pytest.fixture(scope="module")
def sources(sample):
    return sample("free-sources")


@pytest.fixture(scope="module")
def statsperform_files(sources):
    return sorted((sources / "statsperform").rglob("*.json"))[:12]


@pytest.fixture(scope="module")
def lake(sources, statsperform_files, tmp_path_factory):
    input_directory = tmp_path_factory.mktemp("opta")
    shutil.copytree(ROOT / "tests" / "cases" / "opta", input_directory / "cases")
    for name in ("whoscored-json", "whoscored-csv", "opta-json"):
        shutil.copytree(sources / name, input_directory / name)
    (season_directory := input_directory / "WSL 2024-2025").mkdir()
    for file in statsperform_files:
        shutil.copy(file, season_directory)
    return build_lake(input_directory, tmp_path_factory.mktemp("opta-lake"), "--model-source", "shipped")


def count_shots_and_goals(lake, path):
    shots = "fct_shots inner join dim_matches using (match_key) where source_path = ?"
    return fetch_row(lake, f"select count(*), count_if(is_goal) from {shots}", path)


def fetch_keeper(lake, columns, match_id, goalkeeper_id):
    condition = "match_id = ? and goalkeeper_id = ?"
    return fetch_row(lake, f"select {columns} from fct_goalkeeper_stats where {condition}", match_id, goalkeeper_id)


def test_invented_cases_give_their_expected_figures(lake):
    assert fetch_keeper(lake, "actions_outside_box", "9000001", "101") == (1,)
    assert fetch_keeper(lake, "crosses_stopped, crosses_missed", "9000003", "101") == (1, 0)
    assert fetch_keeper(lake, "own_goals_conceded", "990001", "201") == (1,)
    query = "select provider_xg, provider_psxg from fct_shots where match_id = 'madeupmatch1'"
    assert fetch_rows(lake, query) == [(0.21, 0.33)] * 2
    for name in ("whoscored_events.csv", "opta_f24_as_json.json"):
        assert count_shots_and_goals(lake, f"cases/{name}") == (6, 2)


def test_only_the_table_of_one_teams_shots_is_listed(lake):
    assert fetch_rows(lake, "select distinct path from rpt_rejected_inputs") == [("whoscored-csv/woso_shots.csv",)]
    assert fetch_rows(lake, "select distinct covers_shots from dim_matches where source_path like '%woso%'") == [
        (False,)
    ]


def test_every_listed_score_is_reconciled(lake):
    query = "select count(is_reconciled), bool_and(is_reconciled) from dim_matches"
    assert fetch_row(lake, f"{query} where source_path not like 'cases/%'") == (12 + 11 + 1 + 1, True)


def test_statsperform_teams_match_the_file_names(lake, statsperform_files):
    columns = "match_date || '_' || home_team_name || ' - ' || away_team_name"
    titles = fetch_rows(lake, f"select {columns} from dim_matches where competition_name = 'WSL' order by 1")
    assert titles == [(file.stem,) for file in statsperform_files]
    pairs = "select distinct team_key, team_name from fct_goalkeeper_stats where competition_name = 'WSL'"
    assert len(fetch_rows(lake, pairs)) == 12


def test_table_shots_match_an_independent_count(lake, sources):
    for file in (sources / "whoscored-csv").iterdir():
        rows = csv.DictReader(io.StringIO(file.read_text(encoding="utf-8")))
        types = Counter(row.get("typeName") or row.get("event_type") or row["type"] for row in rows)
        expected = (sum(types[name] for name in SHOT_NAMES), types["Goal"])
        assert count_shots_and_goals(lake, f"whoscored-csv/{file.name}") == expected


def test_table_without_lineups_or_whistles_gives_minutes_and_a_clean_sheet(lake):
    columns = "goalkeeper_name, minutes_played, goals_conceded, is_clean_sheet"
    assert fetch_rows(lake, f"select {columns} from fct_goalkeeper_stats where match_id = '1705071' order by 1") == [
        ("Matt Turner", 90, 1, False),
        ("Stefan Ortega", 90, 0, True),
    ]


def test_json_feed_matches_its_own_player_statistics(lake, sources):
    (document,) = read_json(next((sources / "opta-json").iterdir()))[0]["data"]["OptaFeed"]["OptaDocument"]
    for side in document["MatchData"]["TeamData"]:
        keeper = side["PlayerLineUp"]["MatchPlayer"][0]
        stats = {stat["@attributes"]["Type"]: stat["@value"] for stat in keeper["Stat"]}
        actual = fetch_keeper(lake, "saves, goals_conceded", "918893", keeper["@attributes"]["PlayerRef"][1:])
        assert actual == (stats["saves"], stats["goals_conceded"])


def test_keeper_depth_is_null_where_saves_have_no_position(lake):
    query = "select count(positioned_shots) from fct_goalkeeper_stats where competition_name = 'WSL' and saves > 0"
    assert fetch_row(lake, query) == (0,)


def test_null_flags_cost_no_model_and_no_total(lake):
    shots = "fct_shots where match_key like 'whoscored:19%' and is_on_target and not is_penalty"
    assert fetch_rows(lake, f"select distinct psxg_model, is_deflected from {shots}") == [("psxg_basic", None)]
    passes = """count(*) filter (where pass_type is null) > 0, count(*) - count(expected_completion), count(*)
        from fct_goalkeeper_passes where match_key like 'whoscored:19%'"""
    totals = "true, 0, sum(passes + goal_kicks) from fct_goalkeeper_stats where match_key like 'whoscored:19%'"
    assert fetch_row(lake, f"select {passes}") == fetch_row(lake, f"select {totals}")


@pytest.fixture(scope="module")
def match_centres(sources):
    pages = {file.stem: read_json(file) for file in sorted((sources / "whoscored-json").iterdir())[2:5]}
    return {match_id: page.get("matchCentreData", page) for match_id, page in pages.items()}


def fetch_staged_rows(contents):
    staging = stage_files(contents)
    return [staging.sql(f"{query} order by all").fetchall() for query in COMPARED_QUERIES]


@pytest.fixture(scope="module")
def expected_rows(match_centres):
    return fetch_staged_rows({f"{match_id}.json": centre for match_id, centre in match_centres.items()})


@pytest.mark.parametrize(
    "flatten",
    [
        opta_tables.flatten_like_soccerdata,
        opta_tables.flatten_with_qualifier_names,
        opta_tables.flatten_like_socceraction,
    ],
)
def test_table_gives_the_same_rows_as_the_match_centre(match_centres, expected_rows, flatten):
    frame = pd.concat(flatten(match_id, centre) for match_id, centre in match_centres.items())
    assert fetch_staged_rows({"events.csv": frame.to_csv()}) == expected_rows
