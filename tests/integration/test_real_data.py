"""Check known values and edge cases in StatsBomb's open data."""

import pytest

from support.harness import fetch_row, fetch_rows, fetch_scalar, read_json

COUNTS_QUERY = """
    select
        count(*),
        count(*) filter (is_shootout),
        count(*) filter (is_on_target and not is_shootout),
        count(*) filter (is_goal and not is_shootout),
        count(*) filter (outcome = 'post' and not is_shootout),
        (select count(*) from fct_own_goals),
        count(*) filter (is_on_target and not is_penalty)
    from fct_shots
"""


@pytest.mark.parametrize(
    ("lake", "counts"),
    [
        ("full_lake", (9961, 30, 3181, 979, 163, 45, 3084)),
        ("shots_lake", (35493, 93, 12739, 4130, 791, 155, 12353)),
    ],
)
def test_shot_counts_reconcile_with_keeper_totals_and_scores(request, lake, counts):
    lake_directory = request.getfixturevalue(lake)
    assert fetch_row(lake_directory, COUNTS_QUERY) == counts
    totals = "select sum(shots_on_target), sum(goals_conceded), sum(own_goals_conceded), sum(shootout_kicks_faced)"
    for mart in ("fct_goalkeeper_stats", "fct_goalkeeper_seasons", "fct_goalkeeper_careers"):
        assert fetch_row(lake_directory, f"{totals} from {mart}") == (counts[2], counts[3], counts[5], counts[1])
    assert fetch_rows(
        lake_directory, "select distinct is_reconciled from dim_matches where competition_id is not null"
    ) == [(True,)]
    assert fetch_rows(lake_directory, "from rpt_rejected_inputs") == []


@pytest.mark.parametrize(
    ("name", "competition", "on_target", "conceded"),
    [
        ("Courtois", "43", 31, 6),
        ("Ochoa", "43", 30, 5),
        ("Pickford", "43", 24, 8),
        ("Gomes", "2", 151, 39),
        ("Butland", "2", 130, 32),
    ],
)
def test_known_keeper_totals(full_lake, name, competition, on_target, conceded):
    query = """select shots_on_target, goals_conceded from fct_goalkeeper_seasons
        where contains(goalkeeper_name, ?) and competition_id = ?"""
    assert fetch_row(full_lake, query, name, competition) == (on_target, conceded)


def fetch_keeper_minutes(lake_directory, match_id, team):
    query = """select goalkeeper_known_as, round(minutes_played) from fct_goalkeeper_stats
        where match_id = ? and contains(team_name, ?) order by is_starter desc"""
    return fetch_rows(lake_directory, query, match_id, team)


def test_an_outfield_player_goes_in_goal_after_a_red_card(full_lake):
    assert fetch_keeper_minutes(full_lake, "3754203", "West Ham") == [("Adrián", 90), ("Carl Jenkinson", 0)]


def test_unconfirmed_tactical_shift_does_not_change_the_keeper(full_lake):
    assert fetch_keeper_minutes(full_lake, "3754157", "Bournemouth") == [
        ("Adam Federici", 45),
        ("Ryan Allsop", 45),
    ]


def test_extra_time_counts_and_the_shoot_out_does_not(full_lake):
    assert fetch_keeper_minutes(full_lake, "7581", "Denmark") == [("Kasper Schmeichel", 120)]
    query = "select sum(goals_conceded), sum(shootout_kicks_faced) from fct_goalkeeper_stats where match_id = '7581'"
    assert fetch_row(full_lake, query) == (2, 10)


def test_an_own_goal_counts_once_against_the_scorers_keeper(full_lake):
    query = "select team_name, own_goals_conceded, goals_conceded, is_clean_sheet from fct_goalkeeper_stats"
    assert fetch_rows(full_lake, f"{query} where match_id = '7577' order by 1") == [
        ("Iran", 0, 0, True),
        ("Morocco", 1, 0, False),
    ]


def test_a_match_with_no_record_is_kept_and_reported(full_lake):
    assert fetch_scalar(full_lake, "select count(*) from fct_goalkeeper_stats where match_id = '7298'") == 2
    assert fetch_rows(full_lake, "select match_id, check_name from rpt_checks") == [("7298", "match_is_listed")]


def test_each_shot_on_target_goes_to_the_keeper_that_its_own_event_names(shots_lake, sample):
    expected_keepers = {}
    for file in (sample("statsbomb-shots") / "events").iterdir():
        for event in read_json(file):
            if event["type"]["name"] == "Goal Keeper":
                expected_keepers |= dict.fromkeys(event.get("related_events", []), str(event["player"]["id"]))
    published = dict(fetch_rows(shots_lake, "select shot_id, goalkeeper_id from fct_shots where is_on_target"))
    assert published == {shot: expected_keepers[shot] for shot in published}


def test_shots_with_degenerate_geometry_are_scored(shots_lake):
    condition = "is_on_target and not is_penalty and (end_depth_m >= start_depth_m or match_id in ('3754283', '68331'))"
    assert fetch_rows(shots_lake, f"select distinct psxg_model from fct_shots where {condition}") == [("psxg",)]
    assert fetch_scalar(shots_lake, "select xg from fct_shots where match_id = '3754162' and start_depth_m < 0") > 0


def test_missing_keeper_position_nulls_only_psxg_positioned(shots_lake):
    query = (
        "select count(*), count(psxg) from fct_shots where is_on_target and not is_penalty and psxg_positioned is null"
    )
    assert fetch_row(shots_lake, query) == (40, 40)


def test_doubled_apostrophes_are_removed_from_names(shots_lake):
    assert fetch_scalar(shots_lake, "select count(*) from fct_shots where contains(shooter_name, ?)", "''") == 0
    assert fetch_scalar(shots_lake, "select count(*) from fct_shots where contains(shooter_name, ?)", "'") > 0


def test_only_fair_samples_are_centred(shots_lake):
    query = """select competition_name, season_name, sum(goals_prevented_vs_league), count(skill_per_shot) > 0
        from fct_goalkeeper_seasons group by all"""
    leagues = {(name, season): (total, has_skill) for name, season, total, has_skill in fetch_rows(shots_lake, query)}
    assert leagues["Premier League", "2015/2016"] == (pytest.approx(0, abs=1e-6), True)
    assert leagues["FIFA World Cup", "2018"] == (pytest.approx(0, abs=1e-6), True)
    assert leagues["Premier League", "2003/2004"] == (None, True)
    assert {leagues[league] for league in leagues if league[0] == "La Liga"} == {(None, True)}


def test_components_of_goals_prevented_sum_to_the_total(shots_lake):
    components = "goals_prevented_positioning + goals_prevented_reaction"
    assert (
        fetch_scalar(shots_lake, f"select max(abs({components} - goals_prevented)) from fct_goalkeeper_seasons") < 1e-8
    )
    splits = """select max(abs(total - goals_prevented)) from fct_goalkeeper_seasons join (
        select goalkeeper_season_key, sum(goals_prevented) as total from fct_goalkeeper_splits
        group by goalkeeper_season_key, split_type) using (goalkeeper_season_key)"""
    assert fetch_scalar(shots_lake, splits) < 1e-7
