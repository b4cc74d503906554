"""Check the metrics for passing, crosses, sweeping, handling, position and the composite score."""

from collections import Counter

import pytest

import cleansheet
from support.harness import fetch_row, fetch_rows, fetch_scalar, read_json, run_program


def count_keeper_totals(events, keeper_id):
    """Return the totals of `keeper_id`, counted from raw `events` with StatsBomb's names and pass lengths."""
    keeper_events = [event for event in events if event.get("player", {}).get("id") == keeper_id]
    team, counts = keeper_events[0]["team"], Counter()
    substitutions = [event for event in events if event["team"] == team and "substitution" in event]
    first_index = next(
        (
            substitution["index"]
            for substitution in substitutions
            if substitution["substitution"]["replacement"]["id"] == keeper_id
        ),
        0,
    )
    last_index = next(
        (substitution["index"] for substitution in substitutions if substitution["player"]["id"] == keeper_id),
        len(events),
    )
    crosses = {
        event["id"]
        for event in events[first_index:last_index]
        if event["team"] != team
        and (pass_details := event.get("pass"))
        and (pass_details.get("cross") or pass_details.get("type", {}).get("name") == "Corner")
        and pass_details["end_location"][0] >= 102
        and 18 <= pass_details["end_location"][1] <= 62
    }
    for event in keeper_events:
        pass_details, response = event.get("pass", {}), event.get("goalkeeper", {})
        kind = pass_details.get("type", {}).get("name") or response.get("type", {}).get("name") or event["type"]["name"]
        outcome = response.get("outcome", {}).get("name")
        if pass_details:
            name = "goal_kicks" if kind == "Goal Kick" else "passes"
            counts.update(
                {
                    name: 1,
                    f"{name}_launched": pass_details["length"] > 40,
                    f"{name}_completed": "outcome" not in pass_details,
                }
            )
            counts["throws"] += pass_details.get("body_part", {}).get("name") == "Keeper Arm"
        if kind in ("Collected", "Punch") and outcome != "Fail":
            counts["crosses_stopped"] += bool(crosses.intersection(event.get("related_events", [])))
        if kind in ("Keeper Sweeper", "Ball Recovery", "Recovery", "Clearance", "Interception", "Smother", "Block"):
            counts["actions_outside_box"] += event["location"][0] > 18 or abs(event["location"][1] - 40) > 22
        counts["saves_parried_into_danger"] += "Saved" in kind and outcome == "In Play Danger"
    return {**counts, "crosses_faced": len(crosses)}


@pytest.mark.parametrize("match_id", ["3754157", "7537", "7581"])
def test_keeper_matches_agree_with_a_recount(full_lake, sample, match_id):
    """In two of these matches, a keeper was substituted."""
    events = read_json(sample("statsbomb-whole") / f"events/{match_id}.json")
    keepers = fetch_rows(full_lake, "select goalkeeper_id from fct_goalkeeper_stats where match_id = ?", match_id)
    assert len(keepers) >= 2
    for (keeper_id,) in keepers:
        counts = count_keeper_totals(events, int(keeper_id))
        query = f"select {', '.join(counts)} from fct_goalkeeper_stats where match_id = ? and goalkeeper_id = ?"
        assert dict(zip(counts, fetch_row(full_lake, query, match_id, keeper_id), strict=True)) == counts


def test_league_rates_are_in_realistic_ranges(full_lake):
    stopped, sweeps, own_goals, penalties = fetch_row(
        full_lake,
        """select 100 * sum("Crosses Stp") / sum("Crosses Opp"), sum("#OPA") / sum("90s"), 100 * sum("OG") / sum("GA"),
        100 * sum("PKsv") / sum("PKA" + "PKsv") from fct_fbref_goalkeeping""",
    )
    assert 5 < stopped < 10
    assert 0.6 < sweeps < 1.5
    assert 2 < own_goals < 5
    assert 12 < penalties < 26


def test_fbref_identities_hold(full_lake):
    query = """select count(*) from fct_fbref_goalkeeping
        join fct_goalkeeper_seasons as seasons using (goalkeeper_season_key)
        where abs("PSxG+/-" - ("PSxG" - ("GA" - "OG"))) > 1e-6
            or abs("Save%" - 100 * ("SoTA" - "GA" + "PKA") / nullif("SoTA", 0)) > 1e-6
            or "PKatt" != "PKA" + "PKsv" + "PKm" or "MP" != "W" + "D" + "L"
            or "Launched Att" != seasons.passes_launched + seasons.goal_kicks_launched"""
    assert fetch_scalar(full_lake, query) == 0


def test_incomplete_pass_has_negative_value(full_lake):
    assert fetch_scalar(full_lake, "select max(value_added) from fct_goalkeeper_passes where not is_completed") < 0


def test_the_best_position_is_within_reach_and_saves_goals(full_lake):
    step = "sqrt(pow(best_depth_m - keeper_depth_m, 2) + pow(best_shooter_right_m - keeper_shooter_right_m, 2))"
    max_step_m, psxg_lost = fetch_row(full_lake, f"select max({step}), sum(psxg_lost_to_position) from fct_shots")
    assert max_step_m <= 2**0.5 + 1e-6
    assert psxg_lost > 0


def test_matches_filtered_to_shots_have_null_passing_totals(shots_lake):
    columns = "passes, goal_kicks, crosses_faced, crosses_stopped, actions_outside_box, pass_value_added, fouls"
    assert fetch_rows(shots_lake, f"select distinct {columns} from fct_goalkeeper_seasons") == [(None,) * 7]
    assert (
        fetch_scalar(shots_lake, "select (select count(*) from fct_crosses) + count(*) from fct_goalkeeper_passes") == 0
    )
    query = "select distinct score_pillars, score_weight_covered from fct_goalkeeper_seasons where goalkeeper_score > 0"
    assert fetch_rows(shots_lake, query) == [("shot_stopping, errors, penalties, availability", 0.61)]


def test_the_score_is_the_sum_of_its_pillars(full_lake):
    with cleansheet.connect(full_lake) as marts:
        scored = marts.sql(
            """from fct_goalkeeper_seasons join (
                select goalkeeper_season_key, sum(points) as points from fct_goalkeeper_score_pillars group by 1
            ) using (goalkeeper_season_key)"""
        ).df()
    assert scored.goalkeeper_score.to_numpy() == pytest.approx(scored.points.to_numpy())
    assert scored.groupby("season_key").goalkeeper_score.mean().to_numpy() == pytest.approx(50)
    assert scored.score_rank.between(scored.score_rank_best, scored.score_rank_worst).all()
    assert scored[scored.competition_id == "2"].minutes_played.min() >= 450


def test_style_is_reliable_and_shot_stopping_is_not(full_lake):
    reliability = dict(fetch_rows(full_lake, "select metric, reliability from fct_metric_reliability"))
    assert reliability["launch_percentage"] > 0.8
    assert reliability["goals_prevented_per_shot"] < 0.4


def test_a_keeper_is_never_similar_to_the_same_person(full_lake):
    query = (
        "select count(*) > 0, count(*) filter (goalkeeper_key = similar_goalkeeper_key) from fct_similar_goalkeepers"
    )
    assert fetch_row(full_lake, query) == (True, 0)


def test_user_weights_replace_the_defaults(tmp_path):
    (tmp_path / "weights.csv").write_text("Our weights\n\nPillar;Weight\nClaiming;2,5\n")
    run_program("cleansheet", "build", "--score-weights", "weights.csv", cwd=tmp_path)
    query = """select max(abs(goalkeeper_score - percentile)) from fct_goalkeeper_seasons
        join fct_goalkeeper_score_pillars using (goalkeeper_season_key) where pillar = 'claiming'"""
    assert fetch_scalar(tmp_path / "lake", query) < 1e-8
