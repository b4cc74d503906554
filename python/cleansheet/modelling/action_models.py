"""Specifications of the pass and cross models. models/intermediate/actions defines their features."""

from cleansheet.modelling.logistic import Spec
from cleansheet.modelling.terms import make_indicators, make_interactions, make_spline

_HIGH_BALL_TERMS = make_indicators("height", "high")

_PASS_TERMS = [
    *make_spline("length_m", 10, 25, 40, 55, 70),
    *make_spline("end_width_m", 15),
    "start_depth_m",
]

ACTION_SPECS = (
    Spec(
        "expected_completion",
        "Would an average keeper complete this pass?",
        *("passes", "is_contested_pass", "is_completed"),
        [
            *_PASS_TERMS,
            "is_under_pressure",
            *make_indicators("height", "low", "high"),
            *make_indicators("pass_type", "goal_kick", "free_kick", "throw", "drop_kick"),
            *make_interactions(_HIGH_BALL_TERMS, ["length_m", "end_width_m"]),
        ],
        l2_strength=1 / 0.3,
        optional_columns=frozenset({"is_under_pressure"}),
    ),
    Spec(
        "expected_completion_basic",
        "expected_completion, for a pass with no height or pressure.",
        *("passes", "is_contested_pass", "is_completed"),
        [*_PASS_TERMS, *make_indicators("pass_type", "goal_kick", "free_kick", "throw")],
        l2_strength=1 / 0.3,
    ),
    Spec(
        "expected_attempt",
        "Would an average keeper come for this cross?",
        *("crosses", "is_cross", "is_attempted"),
        [
            *make_spline("end_depth_m", 2, 5.5, 9),
            *make_spline("end_width_m", 3, 7),
            *make_spline("length_m", 20, 35),
            "end_far_post_m",
            *make_indicators("height", "low", "high"),
            *make_indicators("delivery_type", "corner"),
            *make_indicators("swing", "inswinging", "outswinging"),
            *make_interactions([*_HIGH_BALL_TERMS, *make_indicators("delivery_type", "corner")], ["end_distance_m"]),
        ],
        l2_strength=1 / 0.3,
        optional_columns=frozenset({"height", "swing"}),
    ),
)

ACTION_SCORE_COLUMNS: dict[str, dict[str, tuple[str, ...]]] = {
    "passes": {"expected_completion": ("expected_completion", "expected_completion_basic")},
    "crosses": {"expected_attempt": ("expected_attempt",)},
}
