"""The shipped models do not leak the outcome, and respond plausibly to placement, speed and keeper position."""

import itertools

import duckdb
import numpy as np
import pytest
from sklearn.metrics import roc_auc_score

from cleansheet.common import sql
from cleansheet.lake.paths import LakePaths
from cleansheet.modelling.scoring import score_shots
from support.shot_scoring import load_shipped_models

GRID_STEP_M = "0.09144"
# Truncate each goal at the keeper's depth, with the same line, height and speed, rounded to the provider's grid.
STOPPED_GOALS_SQL = f"""(
    select * replace (
        if(stops, round(keeper_depth_m / {GRID_STEP_M}) * {GRID_STEP_M}, end_depth_m) as end_depth_m,
        if(stops, round((start_shooter_right_m + share * sideways) / {GRID_STEP_M}) * {GRID_STEP_M},
            end_shooter_right_m) as end_shooter_right_m,
        if(stops, duration_s * share, duration_s) as duration_s,
        if(stops and has_coarse_positions and {{as_tagged}}, end_shooter_right_m, goal_mouth_shooter_right_m)
            as goal_mouth_shooter_right_m
    )
    from (
        select
            *,
            coalesce(is_goal and keeper_depth_m between end_depth_m and start_depth_m - 0.01, false) as stops,
            (start_depth_m - keeper_depth_m) / (start_depth_m - end_depth_m) as share,
            end_shooter_right_m - start_shooter_right_m as sideways
        from original_shots
    )
)"""


def score_with_shipped_models(connection, shots_sql):
    features = connection.sql(
        f"select * from ({sql.render_macro('select_shot_features', shots_sql)}) order by shot_key"
    )
    return score_shots(features.to_arrow_table(), list(load_shipped_models().values())).to_pandas()


def load_shots(home, condition):
    """Return a connection whose table `original_shots` has the rows of `int_shots` that satisfy `condition`."""
    connection = duckdb.connect()
    connection.execute(f"attach {sql.quote_literal(str(LakePaths.resolve(home).build_database))} as built (read_only)")
    connection.execute(
        f"create table original_shots as from built.main_cleansheet_intermediate.int_shots where {condition}"
    )
    connection.execute("detach built")
    return connection


# Matches with integer coordinates record a save's position in the goal mouth, so both conventions are tested.
@pytest.fixture(scope="module", params=["true", "false"], ids=["provider_convention", "ball_line"])
def measure_shift(request, shots_lake):
    """Return a function that gives a score column's change in mean over goals and in AUC when goals are truncated."""
    connection = load_shots(shots_lake, "is_on_target and not is_penalty")
    goals = connection.sql("select is_goal from original_shots order by shot_key").df().is_goal
    before, after = (
        score_with_shipped_models(connection, "original_shots"),
        score_with_shipped_models(connection, STOPPED_GOALS_SQL.format(as_tagged=request.param)),
    )

    def measure_column_shift(column):
        is_known = before[column].notna()
        auc_before, auc_after = (roc_auc_score(goals[is_known], scores[column][is_known]) for scores in (before, after))
        return (after[column] - before[column])[goals].mean(), auc_after - auc_before

    return measure_column_shift


@pytest.mark.parametrize("model", ["psxg", "psxg_positioned", "xs"])
def test_recording_a_goal_as_a_save_does_not_change_its_score(measure_shift, model):
    assert measure_shift(model) == pytest.approx((0, 0), abs=0.005)


def test_reference_model_leaks_the_outcome(measure_shift):
    assert max(measure_shift("psxg_reference")) < -0.025


@pytest.fixture(scope="module")
def score_target(simulated_lake):
    """Return a function that scores shots from 20 scenarios at the given target, with both PSxG models."""
    connection = load_shots(simulated_lake, "is_on_target and not is_penalty order by shot_key limit 1")
    scenarios = itertools.product(
        [(6, 0), (8, 6), (11, 0), (16, -9), (24, 4)], ["left_foot", "right_foot"], ["normal", "volley"]
    )
    connection.execute("create table scenarios (depth double, across double, foot text, shot_technique text)")
    connection.executemany(
        "insert into scenarios values (?, ?, ?, ?)", [(*location, *attributes) for location, *attributes in scenarios]
    )

    def score_shots_at(target_right_m, height_m, speed_mps=22, mirror=1, keeper_offset_m=0):
        shots_sql = f"""(select original_shots.* replace (
            scenarios.rowid as shot_key, depth as start_depth_m, {mirror} * across as start_shooter_right_m,
            0.0 as end_depth_m, {mirror * target_right_m} as end_shooter_right_m, {height_m} as end_height_m,
            sqrt(depth * depth + pow({target_right_m} - across, 2)) / {speed_mps} as duration_s,
            1.5 as keeper_depth_m, {mirror} * (across * 1.5 / depth + {keeper_offset_m}) as keeper_shooter_right_m,
            [{{'depth_m': depth - 2, 'shooter_right_m': {mirror} * (across + 1)}}] as defenders,
            if({mirror} = 1, foot, if(foot = 'left_foot', 'right_foot', 'left_foot')) as body_part,
            shot_technique as technique, 'open_play' as play_type, false as is_deflected
        ) from original_shots, scenarios)"""
        return score_with_shipped_models(connection, shots_sql)[["psxg", "psxg_positioned"]].to_numpy()

    return score_shots_at


@pytest.mark.parametrize("side", [-1, 1])
def test_corners_score_higher_than_the_centre(score_target, side):
    for height_m in (0.2, 1, 2.2):
        assert (score_target(side * 3.3, height_m) > score_target(0, height_m)).all()
    assert (score_target(side * 3.3, 2.2) > score_target(0, 1)).all()
    assert score_target(side * 3.3, 2.2).mean() > score_target(side * 3.3, 0.2).mean()


def test_score_increases_with_speed(score_target):
    assert (np.diff([score_target(2, 0.5, speed_mps) for speed_mps in (6, 10, 16, 24, 32)], axis=0) > 0).all()


def test_score_is_invariant_under_mirroring(score_target):
    assert score_target(2.5, 1.2, mirror=-1) == pytest.approx(score_target(2.5, 1.2), abs=1e-9)


def test_only_the_positioned_model_depends_on_keeper_position(score_target):
    psxg_change, positioned_change = (score_target(2.5, 1, keeper_offset_m=-1.5) - score_target(2.5, 1)).T
    assert (psxg_change == 0).all()
    assert (positioned_change > 0).all()
