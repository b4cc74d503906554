"""Verdicts on luck in a league where the model expects too many goals, and the same league with no keeper named."""

import csv
import json
import re
import shutil

import pytest
from click.testing import CliRunner

import cleansheet
from cleansheet import charts
from cleansheet.cli import main
from cleansheet.common import sql
from cleansheet.queries.keeper import fetch_keeper_record
from cleansheet.queries.selection import MATCH_TEAMS, Selection
from cleansheet.reports import sentences
from support.figure_checks import create_test_axes, get_figure_texts
from support.harness import ROOT, build_lake, fetch_rows

# Eight keepers of equal skill.
SURPLUS_FILE = ROOT / "tests/cases/ranking/league_surplus.csv"


@pytest.fixture(scope="module")
def lake(create_once):
    def build_two_leagues(directory):
        data = shutil.copytree(SURPLUS_FILE.parent, directory / "data")
        rows = list(csv.DictReader(SURPLUS_FILE.read_text(encoding="utf-8").splitlines()))
        with (data / "unnamed.csv").open("w", encoding="utf-8", newline="") as file:
            writer = csv.DictWriter(file, list(rows[0]))
            writer.writeheader()
            for row in rows:
                teams = {column: f"{row[column]} B" for column in ("shooting_team", "defending_team")}
                writer.writerow(row | teams | {"competition": "Unnamed", "goalkeeper": ""})
        build_lake(data, directory / "lake", "--model-source", "shipped")

    return create_once("league-level", build_two_leagues) / "lake"


def run_keepers(lake, *options):
    return CliRunner().invoke(main, ["keepers", "--home", str(lake), *options], catch_exceptions=False)


def test_equal_keepers_are_not_exceptional_in_the_ranking(lake):
    rows = json.loads(run_keepers(lake, "--competition", "surplus", "--format", "json").stdout)
    assert len(rows) == 8 and all(row["chance_average_does_as_well"] < 0.05 for row in rows)
    assert all(0.1 < row["chance_league_does_as_well"] < 0.97 for row in rows)
    output = run_keepers(lake, "--competition", "surplus").stdout
    assert re.findall(r"Equal K.* (\d+%)", output) == [f"{row['chance_league_does_as_well']:.0%}" for row in rows]
    assert "Luck" not in output and "by team" not in output


def test_report_sentence_and_charts_use_the_league_level(lake):
    with cleansheet.connect(lake) as marts:
        ((key,),) = marts.sql(
            "select min(goalkeeper_key) from dim_goalkeepers where provider = 'spreadsheet'"
        ).fetchall()
        record = fetch_keeper_record(marts, Selection(goalkeeper_keys=(key,)))
    expected = f" {record.totals['chance_league_does_as_well']:.0%} of the time"
    assert expected in sentences.describe_skill(record.totals)
    assert expected in get_figure_texts(charts.luck_histogram(record.shots, create_test_axes()).figure)
    significant_points, other_points = charts.ranking(record.league, create_test_axes()).collections[-2:]
    assert (len(significant_points.get_offsets()), len(other_points.get_offsets())) == (0, 8)
    split_totals = record.splits.groupby("split_type")["goals_prevented_vs_league"].sum()
    assert list(split_totals) == pytest.approx([record.totals["goals_prevented_vs_league"]] * 5, abs=1e-6)


def test_team_totals_are_the_same_whether_or_not_keepers_are_named(lake):
    query = """
        select left(team_name, 3), shots_on_target, goals_conceded, round(goals_prevented, 6), provider_psxg_faced
        from {} where competition_name = ? order by 1"""
    expected = fetch_rows(lake, query.format("fct_goalkeeper_seasons"), "Surplus")
    assert len(expected) == 8 and {row[-1] for row in expected} == {None}
    for competition in ("Surplus", "Unnamed"):
        assert fetch_rows(lake, query.format("fct_team_goalkeeping"), competition) == expected


def test_team_whose_opponents_shots_are_missing_has_null_totals_by_either_route(lake):
    query = "select team_id, shots_on_target > 0 from ({}) where provider = 'fotmob' order by 2"
    mart_rows, rollup_rows = (
        fetch_rows(lake, query.format(source))
        for source in ("from fct_team_goalkeeping", sql.render_macro("select_team_totals", MATCH_TEAMS, "fct_shots"))
    )
    assert mart_rows == rollup_rows and [has_shots for _, has_shots in mart_rows] == [True, None]


def test_ranking_falls_back_to_teams_and_says_so(lake):
    output = run_keepers(lake).stdout
    assert "Equal K0" in output and re.search(r"Unnamed, .*, by team", output) and "Lg0 FC B" in output
    assert "does not say who was in goal" in output
    season, date_range = (
        run_keepers(lake, "--competition", "unnamed", "--format", "json", *options)
        for options in ((), ("--since", "2000-01-01"))
    )
    rows = json.loads(season.stdout)
    assert len(rows) == 8 and {row["goalkeeper_id"] for row in rows} == {None} and "by team" in season.stderr
    assert json.loads(date_range.stdout) == [pytest.approx(row) for row in rows]
