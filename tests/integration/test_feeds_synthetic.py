"""Edge cases of Opta's and Wyscout's feeds, and duplicates across providers, on matches with known results."""

import pytest
from pytest import approx

from support.harness import build_lake, fetch_row, fetch_rows, fetch_scalar
from support.synthetic_matches import write_matches


@pytest.fixture(scope="module")
def lake(tmp_path_factory):
    write_matches(input_directory := tmp_path_factory.mktemp("feeds"))
    return build_lake(input_directory, tmp_path_factory.mktemp("feeds-lake"))


def fetch_keeper_totals(lake, match_key):
    columns = "goalkeeper_id, minutes_played, saves, goals_conceded, own_goals_conceded"
    return fetch_rows(lake, f"select {columns} from fct_goalkeeper_stats where match_key = ? order by 1", match_key)


@pytest.mark.parametrize("match_key", ["opta:500", "whoscored:500"])
def test_opta_goals_are_attributed_to_the_current_keeper(lake, match_key):
    assert fetch_keeper_totals(lake, match_key) == [
        ("10", 45, 0, 0, 1),
        ("19", 45, 0, 1, 0),
        ("20", 60, 1, 1, 0),
        ("22", 30, 0, 1, 0),
    ]
    assert fetch_scalar(lake, "select is_reconciled from dim_matches where match_key = ?", match_key)


def test_opta_goal_mouth_qualifiers_give_the_crossing(lake):
    columns = "start_depth_m, crossing_shooter_right_m, crossing_height_m"
    assert fetch_row(lake, f"select {columns} from fct_shots where shot_key = 'opta:500:3'") == approx(
        (10.9728, -3.6576, 2.4384)
    )


def test_stop_by_an_outfield_player_is_a_block(lake):
    assert fetch_row(lake, "select outcome, psxg from fct_shots where shot_key = 'opta:500:5'") == ("blocked", None)


def test_opta_keeper_position_is_converted_from_either_end_but_not_evaluated(lake):
    query = (
        "select keeper_depth_m, keeper_shooter_right_m from fct_shots where psxg_positioned > 0 and provider = 'opta'"
    )
    assert fetch_rows(lake, query) == [approx((5.4864, -3.6576))] * 2
    aggregates = "count(goals_prevented_positioning) + count(psxg_lost_to_position)"
    assert fetch_scalar(lake, f"select {aggregates} from fct_goalkeeper_stats") == 0
    assert fetch_scalar(lake, "select count(*) from fct_model_metrics where model like 'psxg_positioned%'") == 0


def test_f7_gives_the_starters_if_the_events_have_no_lineup(lake):
    assert fetch_keeper_totals(lake, "opta:501") == [("30", 90, 0, 0, 0), ("40", 90, 0, 1, 0)]
    assert fetch_scalar(lake, "select away_team_name from dim_matches where match_id = '501'") == "Brückfeld"


def test_feed_with_only_goals_has_null_shot_metrics(lake):
    assert fetch_keeper_totals(lake, "opta:502") == [("50", 90, None, None, None), ("60", 90, None, None, None)]


def test_wyscout_clock_continues_through_extra_time(lake):
    assert fetch_keeper_totals(lake, "wyscout:7") == [
        ("100", 100, 1, 1, 0),
        ("109", 20, 1, 0, 0),
        ("200", 120, 1, 0, 1),
    ]
    assert fetch_row(lake, "select home_team_name, is_reconciled from dim_matches where match_id = '7'") == ("Up", True)
    assert fetch_scalar(lake, "select goalkeeper_name from dim_goalkeepers where goalkeeper_id = '109'") == "René 109"


def test_outfield_player_counts_as_a_keeper_only_after_going_in_goal(lake):
    columns = "goalkeeper_id, minutes_played, saves, passes, actions_outside_box"
    assert fetch_rows(
        lake, f"select {columns} from fct_goalkeeper_stats where match_id = '504' and team_id = '2' order by 1"
    ) == [("80", 60, 0, 0, 0), ("82", 30, 0, 1, 0)]
    assert fetch_keeper_totals(lake, "wyscout:9")[2:] == [("400", 60, 1, 1, 0), ("405", 30, 0, 0, 0)]


def test_substitution_in_a_shootout_adds_no_extra_time(lake):
    assert fetch_keeper_totals(lake, "wyscout:9")[:2] == [("300", 90, 0, 1, 0), ("309", 0, 0, 0, 0)]


def test_first_shot_at_a_wyscout_substitute_is_not_attributed_to_the_starter(lake):
    shots = (
        "select outcome, goalkeeper_id, is_penalty from fct_shots where match_key = 'wyscout:11' order by event_order"
    )
    assert fetch_rows(lake, shots) == [("goal", "509", False), ("saved", "509", False), ("saved", "600", True)]


def test_opta_replacement_keeper_is_detected_without_a_save(lake):
    assert fetch_keeper_totals(lake, "opta:507") == [("96", 90, 0, 0, 0), ("97", 70, 0, 0, 0), ("98", 20, 0, 1, 0)]


def test_match_without_shots_or_an_end_is_not_a_clean_sheet(lake):
    """Opta: no shots, saves without shots, and abandoned. Wyscout: no shots, only shots, and no passes."""
    for match_key in ("opta:506", "opta:508", "opta:509", "wyscout:12", "wyscout:13", "wyscout:14"):
        query = "select is_clean_sheet from fct_goalkeeper_stats where match_key = ?"
        assert fetch_rows(lake, query, match_key) == [(None,)] * 2, match_key
    assert fetch_keeper_totals(lake, "opta:508") == [("92", 90, None, None, None), ("94", 90, None, None, None)]
    assert fetch_keeper_totals(lake, "opta:509") == [("92", 60, 0, 0, 0), ("94", 60, 0, 0, 0)]
    assert fetch_keeper_totals(lake, "wyscout:13") == [("500", 90, None, None, None), ("600", 90, None, None, None)]
    assert fetch_keeper_totals(lake, "wyscout:14") == [("500", 90, 0, 0, None), ("600", 90, 0, 0, None)]


def test_colons_in_ids_do_not_cause_key_collisions(lake):
    shots = "select shot_key, match_id, shot_id from fct_shots where match_id like 'a%' order by match_id"
    assert fetch_rows(lake, shots) == [("spreadsheet:a:b%3Ac", "a", "b:c"), ("spreadsheet:a%3Ab:c", "a:b", "c")]


def test_corrections_apply_to_own_goals(lake):
    """One goal becomes an own goal, one own goal a goal, and one own goal another keeper's."""
    assert fetch_keeper_totals(lake, "opta:510") == [("61", 90, 0, 1, 0), ("62", 90, 0, 0, 1), ("63", None, 0, 0, 1)]
    shot = "select shooting_team_key, psxg_model, is_corrected from fct_shots where shot_key = 'opta:510:4'"
    assert fetch_row(lake, shot) == ("opta:2", "psxg_rate", True)


def test_crosses_are_null_without_a_lineup_or_keeper_events(lake):
    condition = "where match_id in ('505', '506')"
    assert fetch_rows(lake, f"select crosses_faced from fct_goalkeeper_stats {condition}") == [(None,)] * 3
    assert fetch_scalar(lake, f"select count(*) from fct_crosses {condition}") == 0


def test_season_count_is_null_if_any_match_lacks_it(lake):
    """Kim's two matches are also one season, though one calls it Unknown and the other leaves it empty."""
    columns = "shots_on_target, shots_faced, penalties_faced, free_kick_goals_conceded, corner_goals_conceded"
    assert fetch_row(lake, f"select {columns} from fct_goalkeeper_seasons where goalkeeper_id = 'kim'") == (
        2,
        *[None] * 4,
    )


def test_table_without_misses_has_null_counts_of_all_shots(lake):
    columns = (
        "shots_on_target, penalties_conceded, shots_faced, penalties_faced, penalties_missed, shootout_kicks_faced"
    )
    assert fetch_row(lake, f"select {columns} from fct_goalkeeper_seasons where goalkeeper_id = 'lee'") == (
        2,
        1,
        *[None] * 4,
    )


def test_partial_score_gives_no_match_result(lake):
    assert fetch_row(lake, "select home_score, away_score from dim_matches where match_id = '511'") == (1, None)
    assert fetch_scalar(lake, "select count(match_result) from fct_goalkeeper_stats where match_id = '511'") == 0


def test_zone_is_scored_by_a_zone_model_and_has_no_coordinates(lake):
    shots = fetch_rows(
        lake,
        """select goal_zone_shooter_view, psxg_model, coalesce(crossing_shooter_right_m, end_depth_m, psxg_reference)
        from fct_shots where match_key = 'wyscout:7' and is_on_target order by event_order""",
    )
    assert shots == [
        ("high_left", "psxg_zone", None),
        ("low_left", "psxg_penalty_zone", None),
        ("high_right", "psxg_zone", None),
        ("middle_centre", "psxg_zone", None),
    ]


def test_only_copies_of_a_match_are_repeats(lake):
    """Opta's and Wyscout's nameless, undated matches between Team 1 and Team 2 are not."""
    assert fetch_rows(lake, "select match_key, fixture_key from dim_matches where is_repeat") == [
        ("spreadsheet:undated", "opta:500"),
        ("whoscored:500", "opta:500"),
    ]


def test_mapped_career_counts_a_duplicate_match_once(lake):
    careers = "select providers, matches, goals_conceded from fct_goalkeeper_careers where goalkeeper_id = ? order by 1"
    assert fetch_rows(lake, careers, "20") == [("opta, whoscored", 2, 3)]
    splits = "from fct_goalkeeper_career_splits where goalkeeper_id = '20' and split_type = 'range'"
    assert fetch_scalar(lake, f"select sum(goals_conceded) {splits}") == 3
    # This keeper is not mapped, so each provider's id is a separate keeper.
    assert fetch_rows(lake, careers, "10") == [("opta", 1, 0), ("whoscored", 2, 2)]


def test_rejected_inputs_are_listed_with_reasons(lake):
    rejections = [
        f"{path}: {reason}" for path, reason in fetch_rows(lake, "select path, reason from rpt_rejected_inputs")
    ]
    expected_prefixes = [
        "cut.xml: not valid XML, possibly truncated",
        "events.json: match 8: expected events of 2 teams",
        "orphan.xml: it has line-ups but no events, and no event file has match 599",
        *(f"sheet.csv: row {line}: match 1 has more than one date" for line in (7, 8)),
        "who is who.csv: row 6: the lake has no keeper 999 from wyscout",
        "who is who.csv: row 7: keeper 19 from opta is given to two people",
        "who is who.csv: row 8: keeper 19 from opta is given to two people",
    ]
    assert [
        line[: len(prefix)] for line, prefix in zip(rejections, expected_prefixes, strict=True)
    ] == expected_prefixes
