"""Test the SQL of a Selection on a small in-memory table."""

from datetime import date

import duckdb
import pytest

from cleansheet.queries.selection import Selection, build_selection_query, describe_undated_matches


@pytest.fixture(scope="module")
def marts():
    """Yield a database with four matches. Two teams and two competitions share a name. Match 4 is undated."""
    with duckdb.connect() as connection:
        connection.execute("""
            create table fct_goalkeeper_stats as
            select *, team_id as team_key, 'opta' as provider, 'male' as gender, competition_id as season_key,
                'Serie A' as competition_name, '1' as season_id, '2020' as season_name
            from (values
                (1, 'ann', date '2020-01-01', 'United', '10', '12'),
                (2, 'ann', date '2020-02-01', 'United', '10', '12'),
                (3, 'bob', date '2020-03-01', 'United', '20', '71'),
                (4, 'bob', null, 'Newell''s', '30', '71')
            ) as matches(match_key, goalkeeper_key, match_date, team_name, team_id, competition_id);
            create view fct_goalkeeper_seasons as from fct_goalkeeper_stats;
            create view dim_teams as select distinct team_key, team_id from fct_goalkeeper_stats;
            create view dim_competitions as
            select distinct season_key, gender, false as is_fair_sample from fct_goalkeeper_stats;
            create view dim_matches as
            select * exclude (goalkeeper_key, gender, team_id, team_key, team_name), team_key as home_team_key,
                team_name as home_team_name, null as away_team_key, null as away_team_name, true as covers_shots
            from fct_goalkeeper_stats""")
        yield connection


@pytest.mark.parametrize(
    ("selection", "expected_match_keys"),
    [
        (Selection(), {1, 2, 3, 4}),
        (Selection(team="united"), {1, 2, 3}),
        (Selection(team="20"), {3}),
        (Selection(team="Newell's"), {4}),
        (Selection(competition="71"), {3, 4}),
        (Selection(goalkeeper_keys=("ann",), team="e"), {1, 2}),
        (Selection(since=date(2020, 2, 1)), {2, 3}),
        (Selection(last=1), {2, 3}),
        (Selection(last=1, until=date(2020, 1, 1)), {1}),
    ],
)
def test_selection_filters_matches(marts, selection, expected_match_keys):
    rows = marts.execute(f"select match_key from ({build_selection_query(marts, selection)})").fetchall()
    assert {match_key for (match_key,) in rows} == expected_match_keys


def test_undated_matches_are_reported_only_if_a_date_filter_excludes_them(marts):
    assert "1 undated match." in describe_undated_matches(marts, Selection(last=5))
    assert describe_undated_matches(marts, Selection(last=5, team="United")) == ""
    assert describe_undated_matches(marts, Selection()) == ""
