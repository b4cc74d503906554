"""The content and printed layout of keeper and match reports."""

from dataclasses import replace

import pytest

import cleansheet
from cleansheet.common import sql
from cleansheet.errors import CleansheetError
from cleansheet.queries.keeper import fetch_keeper_record
from cleansheet.queries.lookup import find_keeper, find_match
from cleansheet.queries.match import fetch_match_record
from cleansheet.queries.ranking import rank_keepers
from cleansheet.queries.selection import Selection
from cleansheet.reports import sentences
from cleansheet.reports.keeper import build_keeper_report
from cleansheet.reports.match import build_match_report
from support.figure_checks import render_and_check
from support.harness import LONG_NAME, ODD_NAMES, fetch_rows, fetch_scalar
from support.report_lakes import get_world_cup_lake


@pytest.fixture(scope="module")
def world_cup_lake(create_once, sample):
    return get_world_cup_lake(create_once, sample)


@pytest.fixture(scope="module")
def simulated_keeper_key(simulated_lake):
    return fetch_scalar(simulated_lake, "select arg_max(goalkeeper_key, matches) from dim_goalkeepers")


def fetch_record(home, query, **filters):
    with cleansheet.connect(home) as marts:
        key = find_keeper(marts, query, Selection(**filters))
        return fetch_keeper_record(marts, Selection(**filters, goalkeeper_keys=(key,)))


def render_keeper_report(home, query, **filters):
    return render_and_check(build_keeper_report(fetch_record(home, query, **filters)))


def test_statsbomb_report_includes_crosses(world_cup_lake):
    assert "Coming for crosses" in render_keeper_report(world_cup_lake, "courtois", provider="statsbomb")


def test_wyscout_report_shows_zones_and_omits_charts_without_data(world_cup_lake):
    text = render_keeper_report(world_cup_lake, "Thibaut Courtois", provider="Wyscout")
    assert "only a zone" in text and "no exact placement or height" in text and "Data: Wyscout" in text
    assert "says nothing of handling, crosses or sweeping" in text
    assert "Rebounds" not in text and "Sweeping" not in text and "Coming for crosses" not in text


def test_unreconciled_match_gives_a_warning_in_report_and_comparison(world_cup_lake):
    reconciled = fetch_record(world_cup_lake, "Unai Simon")
    with cleansheet.connect(world_cup_lake) as marts:
        marts.execute("create temp table dim_matches as select * replace (false as is_reconciled) from dim_matches")
        unreconciled = fetch_keeper_record(marts, Selection(goalkeeper_keys=(reconciled.totals["goalkeeper_key"],)))
    expected_warning = "Beware: the events of 1 match stop early or disagree with the score"
    assert expected_warning in build_keeper_report(unreconciled).summary[2]
    assert "For Unai Simón, beware" in " ".join(sentences.describe_comparison(unreconciled, reconciled))
    assert "Beware" not in " ".join(build_keeper_report(reconciled).summary)


def test_unknown_shots_are_not_reported_as_zero_shots(world_cup_lake):
    assert "does not cover the shots that Nicolai Larsen faced" in render_keeper_report(world_cup_lake, "larsen")


def test_undated_matches_are_always_mentioned(world_cup_lake):
    unfiltered, filtered = (
        build_keeper_report(fetch_record(world_cup_lake, "wyscout:7849", last=last)) for last in (None, 5)
    )
    assert unfiltered.subtitle.endswith("3 matches, 20 Sep 2020, and 2 undated")
    assert filtered.summary[2].endswith("Choosing by date leaves out 2 undated matches.")
    with pytest.raises(CleansheetError, match="leaves out 7 undated matches"):
        fetch_record(world_cup_lake, "courtois", provider="wyscout", last=3)


def test_match_without_a_keeper_is_found_by_provider_and_team(world_cup_lake):
    with cleansheet.connect(world_cup_lake) as marts:
        assert find_match(marts, "4549633", Selection(provider="fotmob", team="4081")) == "fotmob:4549633"


def test_single_match_gives_no_verdict_rank_or_skill(world_cup_lake):
    report = build_keeper_report(fetch_record(world_cup_lake, "fabianski", provider="statsbomb"))
    assert "Łukasz Fabiański faced 3 shots on target and conceded none" in render_and_check(report)
    assert report.summary[1] == "That is too few shots to say anything about skill."
    assert not [metric for metric in report.key_metrics if "Skill" in metric.label]


def test_match_report_excludes_shootout_and_own_goals(world_cup_lake):
    with cleansheet.connect(world_cup_lake) as marts:
        shootout_report, own_goal_report = (
            build_match_report(fetch_match_record(marts, find_match(marts, query, Selection(provider="statsbomb"))))
            for query in ("denmark v croatia", "8650")
        )
        with pytest.raises(CleansheetError, match=r"(?s)28 Jun 2018.*14 Jul 2018"):
            find_match(marts, "Belgium England", Selection(provider="statsbomb"))
    text = render_and_check(shootout_report, max_pages=3)
    assert "Danijel Subašić faced 3 shots on target and conceded 1" in text
    assert "The shoot-out (Croatia 3, Denmark 2) is not counted" in text
    assert "An own goal against Brazil" in " ".join(own_goal_report.summary)


def test_simulated_data_is_labelled_on_every_chart(simulated_lake, simulated_keeper_key):
    text = render_keeper_report(simulated_lake, simulated_keeper_key, competition="league")
    assert text.count("SIMULATED DATA") >= 14 and "StatsBomb" not in text


def test_totals_over_all_seasons_equal_the_career_marts(simulated_lake, simulated_keeper_key):
    record = fetch_record(simulated_lake, simulated_keeper_key)
    with cleansheet.connect(simulated_lake) as marts:
        (career,) = sql.fetch_records(
            marts, "from fct_goalkeeper_careers where goalkeeper_key = ?", simulated_keeper_key
        )
    assert len(record.seasons) == 2 and record.totals["skill_rank"] is None
    for column in ("shots_on_target", "goals_prevented_low", "chance_average_does_as_well", "skill_per_shot", "passes"):
        assert record.totals[column] == pytest.approx(career[column], abs=1e-7)
    query = "select split, round(goals_prevented_high, 6) from fct_goalkeeper_career_splits where goalkeeper_key = ?"
    splits = zip(record.splits["split"], record.splits["goals_prevented_high"].round(6), strict=True)
    assert sorted(splits) == sorted(fetch_rows(simulated_lake, query, simulated_keeper_key))


def test_partial_season_uses_no_full_season_metrics(simulated_lake, simulated_keeper_key):
    record = fetch_record(simulated_lake, simulated_keeper_key, competition="league", last=3)
    assert record.totals["matches"] == record.shots["match_key"].nunique() == 3
    assert record.totals["shots_on_target"] == len(record.shots)
    assert record.league.empty and record.pillars.empty


def test_minutes_filter_removes_keepers_without_changing_ranks(simulated_lake):
    with cleansheet.connect(simulated_lake) as marts:
        unfiltered, filtered = (rank_keepers(marts, Selection("league", min_minutes=minutes)) for minutes in (0, 900))
    assert filtered == [row for row in unfiltered if row["minutes_played"] >= 900] != unfiltered


@pytest.mark.parametrize("name", ODD_NAMES)
def test_name_with_markup_is_printed_literally(odd_names_lake, name):
    assert name in render_keeper_report(odd_names_lake, name)


def test_match_report_fits_a_long_name_and_a_long_table(odd_names_lake):
    key = fetch_scalar(odd_names_lake, "select min(match_key) from fct_shots where goalkeeper_name = ?", LONG_NAME)
    with cleansheet.connect(odd_names_lake) as marts:
        report = build_match_report(fetch_match_record(marts, key))
    (table,) = report.sections["Shots"][0]
    report.sections["Shots"] = [[replace(table, rows=table.rows * 12)]]
    assert "Every shot on target, continued" in render_and_check(report, max_pages=6)
