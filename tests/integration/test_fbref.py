"""FBref's season totals, from the files to the marts and the commands."""

import csv
import io
from collections import Counter

import pytest

from support.fbref_tables import ADVANCED, STANDARD, write_table
from support.harness import build_lake, fetch_row, fetch_rows, fetch_scalar, run_program

KEEPERS = [{}, *({"Player": f"Keeper {index}", "Squad": f"Club {index}", "PSxG": 27 + index} for index in range(5))]
FILES = {
    "EPL/2023-24/standard.csv": write_table(STANDARD, KEEPERS),
    "EPL/2023-24/advanced.csv": write_table(ADVANCED, KEEPERS),
    "EPL/2023-24/advanced copy.csv": write_table(ADVANCED, KEEPERS, "data_stat"),
    "EPL/2020-21/statsbomb.csv": write_table(ADVANCED + STANDARD, KEEPERS),
    "EPL/2015-16/standard.csv": write_table(STANDARD, KEEPERS),
    "MLS/2024/advanced.csv": write_table(ADVANCED, [keeper | {"Born": 1990} for keeper in KEEPERS]),
    # This standard table was saved a match earlier than the advanced one.
    "MLS/2024/standard.csv": write_table(STANDARD, [{"Born": 1990, "Min": 2610, "90s": 29}]),
}
ALDER = "from fct_goalkeeper_seasons where goalkeeper_name = 'Ann Alder' and season_name = ?"


@pytest.fixture(scope="module")
def invented_lake(create_once):
    def build_from_files(directory):
        for path, content in FILES.items():
            (directory / "data" / path).parent.mkdir(parents=True, exist_ok=True)
            (directory / "data" / path).write_bytes(content)
        build_lake(directory / "data", directory / "lake")

    return create_once("fbref-invented", build_from_files) / "lake"


@pytest.fixture(scope="module")
def real_lake(create_once, sample):
    data = sample("free-sources") / "fbref"
    return create_once("fbref-real", lambda directory: build_lake(data, directory / "lake")) / "lake"


def test_standard_and_advanced_tables_make_one_row(invented_lake):
    columns = """matches, shots_on_target, saves, goals_conceded, own_goals_conceded, psxg_faced, provider_psxg_faced,
        goals_prevented, passes_launched, skill_rank, ranked_keepers, shots_faced, expected_saves"""
    assert fetch_rows(invented_lake, f"select {columns} {ALDER}", "2023/2024") == [
        (30, 110, 80, 30, 2, 34.5, 34.5, 4.5, 200, 1, 6, None, None)
    ]
    ((reason,),) = fetch_rows(invented_lake, "select reason from rpt_rejected_inputs")
    assert "Premier League 2023/2024 is read from" in reason


def test_what_a_table_lacks_is_null(invented_lake):
    query = f"select matches, shots_on_target, goals_conceded, goals_prevented, skill_rank, clean_sheets {ALDER}"
    assert fetch_row(invented_lake, query, "2015/2016") == (30, 112, None, None, None, 9)
    assert fetch_row(invented_lake, query, "2024") == (None, None, 30, 4.5, 1, None)


def test_career_has_the_shots_of_one_psxg_model(invented_lake):
    query = """select matches, matches_with_shots, shots_on_target, goals_conceded, psxg_faced, skill_rank
        from fct_goalkeeper_careers where goalkeeper_id = 'ann-alder-1998'"""
    assert fetch_row(invented_lake, query) == (90, 30, 110, 30, 34.5, 1)


def test_commands_rank_by_name_or_say_what_is_missing(invented_lake):
    assert "Ann Alder" in run_program("cleansheet", "keepers", "--home", invented_lake).stdout
    for arguments, message in (
        (("report", "Keeper 3", "--season", "2024"), "only season totals"),
        (("keepers", "--since", "2020-01-01"), "24 keeper-seasons that the data has only as totals"),
    ):
        assert message in run_program("cleansheet", *arguments, "--home", invented_lake, ok=False).stdout


def test_real_tables_reconcile_with_their_own_rows(real_lake, sample):
    directory, expected = sample("free-sources") / "fbref", Counter()
    for file in (directory / "opta").glob("*.csv"):
        for row in csv.DictReader(io.StringIO(file.read_text(encoding="utf-8"))):
            expected["rows"] += 1
            # Without own goals, the goals that PSxG is compared with are unknown.
            if row["GA"] and row["PSxG_Expected"] and row["OG_Goals"]:
                expected["goals"] += float(row["GA"])
                expected["psxg"] += float(row["PSxG_Expected"])
    query = """select count(*), sum(goals_conceded + own_goals_conceded) filter (psxg_faced is not null),
        sum(psxg_faced)
        from fct_goalkeeper_seasons where season_name >= '2017' and competition_name not similar to '(Cham|Euro).*'"""
    assert fetch_row(real_lake, query) == pytest.approx(tuple(expected.values()))
    assert fetch_scalar(real_lake, "select count(*) from fct_goalkeeper_seasons") == 2748 + 695
    assert fetch_scalar(real_lake, "select count(*) from dim_competitions where is_fair_sample") == 13 * 5 + 2 * 5
    query = "select distinct reported_psxg_model from fct_goalkeeper_seasons where psxg_faced is not null"
    assert fetch_rows(real_lake, query) == [("opta",)]
