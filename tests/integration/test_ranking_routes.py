"""The same matches give the same figures by any route, and no ranking mixes baselines. The lake has 40 seasons."""

from collections import defaultdict
from dataclasses import replace
from datetime import date, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import cleansheet
from cleansheet.common import sql
from cleansheet.modelling.skill import MIN_SHOTS_TO_RANK
from cleansheet.queries.keeper import fetch_keeper_record
from cleansheet.queries.ranking import RANKING_COLUMNS, rank_keepers, split_peer_groups
from cleansheet.queries.selection import Selection

EARLIEST_DATE = date(1900, 1, 1)
SKILL_COLUMNS = ("shots_on_target", "skill_per_shot", "skill_per_shot_low", "chance_league_does_as_well")
RANK_COLUMNS = ("skill_rank", "skill_rank_best", "skill_rank_worst", "ranked_keepers")


@pytest.fixture(scope="module")
def marts(shots_lake):
    with cleansheet.connect(shots_lake) as connection:
        yield connection


@pytest.fixture(scope="module")
def keeper_seasons(marts):
    """The dated keeper-seasons that could be ranked."""
    query = "from fct_goalkeeper_seasons where last_match_date is not null and shots_on_target >= ? order by 1"
    return sql.fetch_records(marts, query, MIN_SHOTS_TO_RANK)


def approximate(rows, columns=RANKING_COLUMNS):
    return [pytest.approx(row, abs=1e-7) for row in select_columns(rows, columns)]


def select_columns(rows, columns=RANKING_COLUMNS):
    return [{column: row[column] for column in columns} for row in rows]


@settings(max_examples=8)
@given(data=st.data(), date_filter=st.sampled_from([{"since": EARLIEST_DATE}, {"last": 1000}]))
def test_date_filter_that_keeps_every_match_equals_the_season_mart(marts, keeper_seasons, data, date_filter):
    season = Selection(season_keys=(data.draw(st.sampled_from(keeper_seasons))["season_key"],))
    assert rank_keepers(marts, replace(season, **date_filter)) == approximate(rank_keepers(marts, season))


def test_premier_league_is_unchanged_by_a_date_range_that_keeps_every_match(marts):
    season = Selection("Premier League", "2015/16")
    expected = rank_keepers(marts, season)
    assert sum(row["skill_rank"] is not None for row in expected) == 32
    assert rank_keepers(marts, replace(season, since=EARLIEST_DATE)) == approximate(expected)


@settings(max_examples=8)
@given(data=st.data(), days=st.none() | st.integers(0, 600))
def test_team_and_keeper_filters_only_hide_rows(marts, keeper_seasons, data, days):
    keeper = data.draw(st.sampled_from(keeper_seasons))
    since = None if days is None else keeper["last_match_date"] - timedelta(days)
    league = Selection(competition=keeper["competition_id"], since=since)
    expected = [row for row in rank_keepers(marts, league) if row["team_name"] == keeper["team_name"]]
    actual = rank_keepers(marts, replace(league, team=keeper["team_name"]))
    assert len(actual) == len(expected) > 0
    assert all(row in approximate(expected) for row in actual)
    expected = [row for row in expected if row["goalkeeper_id"] == keeper["goalkeeper_id"]]
    if since and len(expected) == 1:
        selection = replace(league, team=keeper["team_name"], goalkeeper_keys=(keeper["goalkeeper_key"],))
        totals = fetch_keeper_record(marts, selection).totals
        # A report on exactly one full season ranks the keeper in that season, and not in the date range.
        columns = SKILL_COLUMNS if "goalkeeper_season_key" in totals else SKILL_COLUMNS + RANK_COLUMNS
        assert select_columns([totals], columns) == approximate(expected, columns)


@pytest.mark.parametrize("filters", [{}, {"since": date(2018, 1, 1)}, {"last": 30}])
def test_each_ranking_has_one_baseline_and_one_rule_for_who_is_ranked(marts, filters):
    groups = split_peer_groups(rank_keepers(marts, Selection(**filters)))
    assert len(groups) == len({group[0]["peer_group"] for group in groups}) > 1
    for group in groups:
        assert len({(row["competition_name"], row["gender"], row["is_fair_sample"]) for row in group}) == 1
        qualified = [row for row in group if (row["shots_on_target"] or 0) >= MIN_SHOTS_TO_RANK]
        expected_ranks = list(range(1, len(qualified) + 1)) if len(qualified) > 1 else []
        assert [row["skill_rank"] for row in group if row["skill_rank"]] == expected_ranks
        assert qualified == sorted(qualified, key=lambda row: -row["skill_per_shot"]) == group[: len(qualified)]


def test_career_of_one_season_has_the_skill_of_that_season(marts):
    query = f"""
        select {", ".join(f"careers.{column} - seasons.{column}" for column in SKILL_COLUMNS)}
        from fct_goalkeeper_careers as careers
        inner join fct_goalkeeper_seasons as seasons using (goalkeeper_key, matches)
        where seasons.shots_on_target > 0"""
    differences = marts.sql(query).fetchall()
    assert len(differences) > 100 and max(abs(value) for row in differences for value in row) < 1e-7


def test_careers_are_ranked_within_a_competition_on_its_matches_alone(marts):
    careers_by_group = defaultdict(list)
    for career in sql.fetch_records(marts, "from fct_goalkeeper_careers where skill_rank > 0 order by skill_rank"):
        careers_by_group[career["peer_group"]].append(career)
    for careers in careers_by_group.values():
        assert len({(career["competition_name"], career["gender"]) for career in careers}) == 1
        assert careers == sorted(careers, key=lambda career: -career["ranked_skill_per_shot"])
    (career,) = sql.fetch_records(marts, "from fct_goalkeeper_careers where goalkeeper_name = 'Kasper Schmeichel'")
    (season,) = rank_keepers(marts, Selection("Premier League", "2015/16", "Leicester City", min_minutes=900))
    assert career["competition_name"] == "Premier League" != career["competition_names"]
    assert career["ranked_skill_per_shot"] == pytest.approx(season["skill_per_shot"])
    assert select_columns([career], RANK_COLUMNS) == select_columns([season], RANK_COLUMNS)


def test_team_totals_equal_the_sum_of_their_keepers(marts):
    totals = "sum(shots_on_target), sum(goals_conceded), round(sum(goals_prevented), 5)"
    teams, keepers = (
        marts.sql(f"select season_key, team_key, {totals} from {mart} group by all order by all").fetchall()
        for mart in ("fct_team_goalkeeping", "fct_goalkeeper_seasons")
    )
    assert teams == keepers
