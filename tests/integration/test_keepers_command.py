"""Test `cleansheet keepers` on real data."""

import json
import re

import pytest
from click.testing import CliRunner

from cleansheet.cli import main
from support.harness import fetch_scalar, run_program


def fetch_ranking(home, *options):
    """Run `cleansheet keepers` in this process, and return its JSON rows."""
    arguments = ["keepers", "--home", home, "--format", "json", *options]
    return json.loads(CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False).stdout)


def test_keepers_are_ordered_by_skill_and_need_20_shots_for_a_rank(full_lake):
    rows = fetch_ranking(full_lake, "--competition", "world cup", "--season", "2018")
    ranked_rows = [row for row in rows if row["skill_rank"]]
    assert rows[: len(ranked_rows)] == sorted(ranked_rows, key=lambda row: -row["skill_per_shot"])
    assert min(row["shots_on_target"] for row in ranked_rows) >= 20


def test_accented_names_are_printed_in_the_c_locale(full_lake):
    assert "Subašić" in run_program("cleansheet", "keepers", "--home", full_lake, LC_ALL="C", PYTHONUTF8=0).stdout


def test_last_ten_matches_equal_the_rolling_form(full_lake):
    (cech,) = [row for row in fetch_ranking(full_lake, "--team", "ARSENAL", "--last", 10) if row["matches"] == 10]
    query = """
        select arg_max(rolling_goals_prevented, career_match_number) from fct_goalkeeper_form where goalkeeper_id = ?"""
    assert cech["goals_prevented"] == pytest.approx(fetch_scalar(full_lake, query, cech["goalkeeper_id"]))


def test_date_bounds_are_inclusive(full_lake):
    rows = fetch_ranking(full_lake, "--since", "2018-07-15", "--until", "2018-07-15")
    assert {row["team_name"] for row in rows} == {"France", "Croatia"}


def test_each_competition_has_its_own_table(shots_lake):
    output = run_program("cleansheet", "keepers", "--home", shots_lake, "--last", 60).stdout
    tables = output.split("\n\n")
    (earps_table,) = [table for table in tables if re.search("Earps +Manchester United", table)]
    assert "FA Women's Super League, 2018/2019 to 2020/2021 (statsbomb)\n" in earps_table
    assert "Claudio Bravo" in output and "Claudio Bravo" not in earps_table
    assert not re.search(r"-0\.0 | (0|100)% ", output)
    assert "undated matches" in output


def test_team_filter_with_dates_keeps_the_rank_in_the_competition(full_lake):
    (expected,) = fetch_ranking(full_lake, "--team", "belgium")
    assert expected["ranked_keepers"] > 1
    assert fetch_ranking(full_lake, "--team", "belgium", "--since", "2018-01-01") == [pytest.approx(expected)]


@pytest.mark.parametrize(
    ("options", "expected_message"),
    [
        (("--team", "manchester"), "Manchester City; Manchester City WFC; Manchester United"),
        (("--team", "Arsnal'; --"), "The nearest: Arsenal"),
        (("--since", "2030-01-01"), "No keeper played"),
    ],
)
def test_ambiguous_unknown_or_empty_selection_is_an_error(full_lake, options, expected_message):
    assert expected_message in run_program("cleansheet", "keepers", "--home", full_lake, *options, ok=False).stdout
