"""Properties of every shipped shot model over the whole range of distances, angles, heights and keeper positions."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cleansheet.modelling.shot_models import SHOT_SPECS
from support.shot_scoring import compute_features, load_shipped_models

ALL_MODELS = [spec.name for spec in SHOT_SPECS]
POSITIONED_MODELS = ["psxg_positioned", "psxg_positioned_basic"]
PLACED_MODELS = ["psxg", "psxg_with_provider_xg", "psxg_basic", "psxg_2d", "psxg_zone"]
# The published models have a signed field angle and azimuth, and a term for the left foot.
SYMMETRIC_MODELS = [name for name in ALL_MODELS if name not in ("xs", "xg")]

TYPICAL_SHOT = {
    **{"provider": "statsbomb", "outcome": "saved", "period": 1, "period_seconds": 600.0, "shooter_lead": 0},
    **{"play_type": "open_play", "body_part": "right_foot", "technique": "normal", "assist_height": "ground"},
    **{"is_first_time": False, "is_deflected": False, "provider_xg": 0.1, "speed_mps": 22.0, "defender_gap_m": 3.0},
    **{"start_depth_m": 16.0, "start_shooter_right_m": 0.0, "goal_mouth_shooter_right_m": 0.0, "end_height_m": 1.0},
    **{"keeper_depth_m": 1.5, "keeper_shooter_right_m": 0.0},
}
SHOTS = st.lists(
    st.fixed_dictionaries(
        {
            "start_depth_m": st.floats(0, 110),
            "start_shooter_right_m": st.floats(-37, 37),
            "goal_mouth_shooter_right_m": st.floats(-3.66, 3.66),
            "end_height_m": st.floats(0, 2.44),
            "keeper_depth_m": st.floats(-2, 110),
            "keeper_shooter_right_m": st.floats(-37, 37),
            "speed_mps": st.floats(2, 45),
            "defender_gap_m": st.floats(0.1, 30),
            "provider_xg": st.floats(0, 1),
            "body_part": st.sampled_from(["right_foot", "left_foot", "head", "other"]),
            "play_type": st.sampled_from(["open_play", "through_ball", "cross", "corner", "free_kick"]),
            "assist_height": st.sampled_from(["ground", "high"]),
        }
    ),
    min_size=10,
    max_size=20,
).map(lambda rows: pd.DataFrame([TYPICAL_SHOT | row for row in rows]))
# Each example has many shots, because planning the feature query takes far longer than running it.
few_examples = settings(max_examples=15)


def predict_variants(model_names, *variants):
    """Return the probabilities of `variants`, which are frames of equal length, indexed by variant, shot and model."""
    shots = pd.concat(variants, ignore_index=True)
    path_m = np.hypot(shots.start_depth_m, shots.goal_mouth_shooter_right_m - shots.start_shooter_right_m)
    positions = zip(shots.start_depth_m + shots.defender_gap_m, shots.start_shooter_right_m, strict=True)
    features = compute_features(
        shots.assign(
            end_depth_m=0.0,
            end_shooter_right_m=shots.goal_mouth_shooter_right_m,
            duration_s=path_m / shots.speed_mps,
            defenders=[[{"depth_m": depth_m, "shooter_right_m": right_m}] for depth_m, right_m in positions],
        )
    )
    probabilities = np.column_stack([load_shipped_models()[name].predict(features) for name in model_names])
    return probabilities.reshape(len(variants), -1, len(model_names))


def move_keeper(shots, path_share, gap_m):
    """Put the keeper `path_share` of the way from the shooter to the goal line, and `gap_m` beside the ball's path."""
    depth_m, sideways_m = (
        shots.start_depth_m.clip(0.1),
        shots.goal_mouth_shooter_right_m.clip(-3.2, 3.2) - shots.start_shooter_right_m,
    )
    path_rad = np.arctan2(sideways_m, depth_m)
    return shots.assign(
        keeper_depth_m=depth_m * (1 - path_share) + gap_m * np.sin(path_rad),
        keeper_shooter_right_m=shots.start_shooter_right_m + path_share * sideways_m + gap_m * np.cos(path_rad),
    )


@few_examples
@given(SHOTS)
def test_every_model_returns_a_probability_that_ignores_the_outcome(shots):
    saves, goals = predict_variants(ALL_MODELS, shots, shots.assign(outcome="goal"))
    assert ((saves > 0) & (saves < 1)).all()
    assert (saves == goals).all()


@few_examples
@given(SHOTS)
def test_mirroring_the_pitch_changes_nothing(shots):
    mirrored = shots.assign(**-shots.filter(like="shooter_right_m")).replace(
        {"left_foot": "right_foot", "right_foot": "left_foot"}
    )
    np.testing.assert_allclose(*predict_variants(SYMMETRIC_MODELS, shots, mirrored), atol=1e-5)


@few_examples
@given(SHOTS)
def test_only_positioned_models_depend_on_the_keeper(shots):
    blind_models = [name for name in ALL_MODELS if name not in POSITIONED_MODELS]
    np.testing.assert_array_equal(*predict_variants(blind_models, shots, move_keeper(shots, 0.9, 0)))


@few_examples
@given(SHOTS, st.floats(-2, 0), st.floats(-20, 20))
def test_keeper_behind_the_shooter_leaves_an_empty_net(shots, path_share, gap_m):
    assert predict_variants(POSITIONED_MODELS, move_keeper(shots, path_share, gap_m)).min() > 0.92


@few_examples
@given(SHOTS, st.floats(0, 1), st.sampled_from([-1, 1]))
def test_moving_the_keeper_off_the_path_does_not_help(shots, path_share, side):
    # The terms for headers are fitted within about 20 m of the goal.
    shots = shots.assign(
        body_part=shots.body_part.mask(np.hypot(shots.start_depth_m, shots.start_shooter_right_m) > 20, "other")
    )
    gaps_m = (0, 0.5, 1, 2, 3, 4, 6, 8, 12, 30)
    scores = predict_variants(POSITIONED_MODELS, *(move_keeper(shots, path_share, side * gap_m) for gap_m in gaps_m))
    assert (np.maximum.accumulate(scores) - scores).max() < 0.08
    assert scores[-1].min() > 0.92


@few_examples
@given(SHOTS, st.sampled_from([-3.4, 3.4]))
def test_corner_scores_higher_than_the_centre_from_in_front_of_goal(shots, corner_m):
    central = shots.assign(start_depth_m=shots.start_depth_m.clip(5), start_shooter_right_m=0.0)
    centre, corner = predict_variants(
        PLACED_MODELS, *(central.assign(goal_mouth_shooter_right_m=right_m) for right_m in (0.0, corner_m))
    )
    assert (corner > centre - 0.01).all()


@few_examples
@given(SHOTS)
def test_long_shot_is_less_dangerous_than_the_same_shot_from_close_range(shots):
    kicks = shots.assign(body_part="right_foot", speed_mps=22.0)
    near, far = predict_variants(
        [*PLACED_MODELS, "psxg_unplaced", "xg"],
        kicks.assign(start_depth_m=6.0, start_shooter_right_m=0.0, provider_xg=0.3),
        kicks.assign(start_depth_m=kicks.start_depth_m.clip(25), provider_xg=0.03),
    )
    assert (far < near).all()


@few_examples
@given(SHOTS)
def test_faster_shot_is_not_easier(shots):
    slow, fast = predict_variants(["psxg", "psxg_positioned"], shots, shots.assign(speed_mps=shots.speed_mps + 5))
    assert (fast >= slow).all()


@few_examples
@given(SHOTS)
def test_higher_provider_xg_does_not_lower_the_score(shots):
    values = (0, 0.02, 0.05, 0.1, 0.2, 0.4, 0.7, 1)
    scores = predict_variants(["psxg_with_provider_xg"], *(shots.assign(provider_xg=value) for value in values))
    assert (np.maximum.accumulate(scores) - scores).max() < 0.001


@few_examples
@given(SHOTS)
def test_placeholder_height_does_not_stand_out(shots):
    """FotMob gives 1.22 m for a shot that was stopped short of the goal, so a dip there would leak the outcome."""
    below, placeholder, above = predict_variants(
        ALL_MODELS, *(shots.assign(end_height_m=height_m) for height_m in (1.18, 1.22, 1.26))
    )
    np.testing.assert_allclose(placeholder, (below + above) / 2, atol=0.002)


@pytest.mark.parametrize(
    ("depth_m", "keeper_depth_m", "keeper_right_m"),
    [(10, 12, 0), (10, 10.5, 0.5), (10, 30, 0), (16, 1, 8), (16, 0, -8)],
)
def test_empty_net_is_near_the_observed_98_percent(depth_m, keeper_depth_m, keeper_right_m):
    positions = {"start_depth_m": depth_m, "keeper_depth_m": keeper_depth_m, "keeper_shooter_right_m": keeper_right_m}
    shot = pd.DataFrame([TYPICAL_SHOT | positions]).astype(dict.fromkeys(positions, float))
    np.testing.assert_allclose(predict_variants(POSITIONED_MODELS, shot), 0.98, atol=0.015)
