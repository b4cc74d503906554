"""Specifications of the shot models. The macro `select_shot_features` defines their features."""

from dataclasses import replace

from cleansheet.modelling.logistic import Spec
from cleansheet.modelling.terms import get_term_columns, make_indicators, make_interactions, make_spline

_HEADER_TERMS = make_indicators("body_part", "head")
_CONTEXT_COLUMNS = frozenset({"body_part", "play_type"})
_PSXG_OPTIONAL_COLUMNS = frozenset({"assist_height", "play_type"})
_SOCCERMETRICS_CONTEXT_TERMS = [
    *make_indicators("play_type", "through_ball", "cross", "corner", "free_kick", "penalty"),
    *make_indicators("body_part", "head", "left_foot", "other"),
]

_NO_PLACEMENT_TERMS = [
    *make_spline("capped_distance_m", 20),
    "log_distance",
    "off_centre_rad",
    *make_spline("goal_opening_rad", 0.4, 0.8),
    *make_indicators("body_part", "head", "other"),
    *make_indicators("play_type", "through_ball", "cross", "corner", "free_kick"),
    *make_interactions(_HEADER_TERMS, ["log_distance", "off_centre_rad"]),
]

# There is no knot near the post: it would learn that crossings projected too wide are saves, which leaks the outcome.
_NO_HEIGHT_TERMS = [
    *_NO_PLACEMENT_TERMS,
    "is_coarse",
    *make_spline("crossing_offset_m", 1, 2),
    *make_spline("textbook_dive_m", 0.6, 1.2),
    "crossing_far_post_m",
    *make_spline("crossing_foot_side_m", 0),
    *make_interactions(["crossing_offset_m"], ["log_distance"]),
    *make_interactions(["textbook_dive_m"], ["capped_distance_m"]),
]

_BASIC_TERMS = [
    *_NO_HEIGHT_TERMS,
    *make_spline("crossing_height_m", 1, 1.7),
    *make_spline("elevation_rad", 0.08),
    *make_interactions(["crossing_height_m"], ["log_distance", *_HEADER_TERMS, *make_indicators("play_type", "cross")]),
]

_ZONE_HEIGHT_TERMS = make_indicators("zone_height", "middle", "high")
_ZONE_TERMS = [
    *_NO_PLACEMENT_TERMS,
    *("is_zone_wide", "zone_far_post", "zone_foot_side", *_ZONE_HEIGHT_TERMS),
    *make_interactions(["is_zone_wide"], ["log_distance", "off_centre_rad", *_ZONE_HEIGHT_TERMS]),
    *make_interactions(_ZONE_HEIGHT_TERMS, ["log_distance", *_HEADER_TERMS]),
]

# Shot maps seldom give the play type, and the provider's xG already reflects it. No term has a knot near 1.22 m,
# FotMob's placeholder height for a shot that was stopped short of the goal.
_PLACEMENT_TERMS = ["crossing_offset_m", "textbook_dive_m"]
_PROVIDER_XG_TERMS = [
    *(term for term in _BASIC_TERMS if "play_type" not in get_term_columns(term)),
    "max(0, crossing_height_m - 0.3)",
    *make_interactions(_PLACEMENT_TERMS, make_spline("crossing_height_m", 1)),
    *make_interactions(["crossing_far_post_m"], ["log_distance", "off_centre_rad"]),
    *make_interactions(["crossing_offset_m"], ["off_centre_rad", *_HEADER_TERMS]),
    # More knots on xG add under 0.001 of AUC, and let the score fall as xG rises.
    *make_spline("provider_xg_log_odds", -1),
    *make_interactions(
        ["provider_xg_log_odds"],
        ["log_distance", "off_centre_rad", "crossing_height_m", *_PLACEMENT_TERMS, *_HEADER_TERMS],
    ),
]

_PSXG_TERMS = [
    *_BASIC_TERMS,
    *make_indicators("technique", "volley", "lob"),
    *make_indicators("assist_height", "high"),
    *("is_first_time", "is_deflected", "slowness_s"),
    *("nearest_defender_m", "defenders_within_3m", "defenders_goal_side", "defenders_on_line"),
    *make_interactions(["defenders_on_line"], ["capped_distance_m"]),
    *make_interactions(["defenders_within_3m"], ["elevation_rad"]),
    *make_interactions(["defenders_goal_side"], ["crossing_far_post_m", "crossing_offset_m"]),
    # A lob-height interaction would leak the outcome: a saved lob is measured at the keeper, a goal after it drops.
    *make_interactions(make_indicators("technique", "lob"), ["nearest_defender_m", *_HEADER_TERMS]),
    *make_interactions(["is_deflected"], ["textbook_dive_m", "log_distance"]),
    *make_interactions(["is_first_time"], make_indicators("play_type", "through_ball")),
]

_KEEPER_POSITION_TERMS = [
    *make_spline("keeper_gap_m", 0.5, 1),
    *make_spline("keeper_dive_mps", 2),
    *make_spline("keeper_path_share", 0.4),
    *("keeper_off_line_m", "log_keeper_distance", "keeper_gap_rad", "keeper_reach_m"),
    *make_interactions(["crossing_height_m"], ["keeper_dive_mps"]),
    *make_interactions(["keeper_reach_m", "crossing_offset_m"], ["log_keeper_distance"]),
    *make_interactions(_HEADER_TERMS, ["keeper_off_line_m"]),
    *make_interactions(["is_coarse"], ["keeper_gap_m"]),
]


def _add_keeper_terms(terms: list[str], optional_columns: frozenset[str]) -> list[str]:
    """Return `terms` and the keeper's terms, weighted by `keeper_cover`.

    A shot on target at an empty net goes in wherever it is aimed, so its log-odds must not depend on its placement.
    Terms of `optional_columns` are left unweighted, because imputation reads their means.
    """
    unweighted = [term for term in terms if get_term_columns(term) <= optional_columns]
    weighted = [term for term in (*terms, *_KEEPER_POSITION_TERMS) if term not in unweighted or term in _HEADER_TERMS]
    return ["keeper_cover", *unweighted, *make_interactions(["keeper_cover"], weighted)]


def _make_psxg_spec(name: str, question: str, terms: list[str], population: str = "is_judged") -> Spec:
    """Return the specification of a fallback or penalty model for the `psxg` column."""
    return Spec(
        name, question, "shots", population, "is_goal", terms, l2_strength=1 / 0.3, optional_columns=_CONTEXT_COLUMNS
    )


SHOT_SPECS = (
    Spec(
        "psxg",
        "Would an average keeper concede this shot? Blind to where this keeper stood.",
        *("shots", "is_judged", "is_goal", _PSXG_TERMS),
        l2_strength=1 / 0.3,
        optional_columns=_PSXG_OPTIONAL_COLUMNS,
    ),
    Spec(
        "psxg_positioned",
        "Would an average keeper concede this shot, from where this keeper stood?",
        *("shots", "is_judged", "is_goal", _add_keeper_terms(_PSXG_TERMS, _PSXG_OPTIONAL_COLUMNS)),
        optional_columns=_PSXG_OPTIONAL_COLUMNS,
        # The positioning metric is the difference between the two models, so they must share their training data.
        same_source_as="psxg",
    ),
    replace(
        _make_psxg_spec(
            "psxg_with_provider_xg",
            "psxg, for a shot map whose pre-shot xG stands in for the context that it lacks. Not blind to the keeper.",
            _PROVIDER_XG_TERMS,
        ),
        scoring_flag="may_use_provider_xg",
    ),
    _make_psxg_spec("psxg_basic", "psxg, for a shot with no speed, technique or defenders.", _BASIC_TERMS),
    Spec(
        "psxg_positioned_basic",
        "psxg_positioned, for a shot with no speed, technique or defenders.",
        *("shots", "is_judged", "is_goal", _add_keeper_terms(_BASIC_TERMS, _CONTEXT_COLUMNS)),
        optional_columns=_CONTEXT_COLUMNS,
        same_source_as="psxg_basic",
        exclusion_flag="has_selective_positions",
    ),
    _make_psxg_spec("psxg_2d", "psxg, for a shot with no height.", _NO_HEIGHT_TERMS),
    _make_psxg_spec("psxg_zone", "psxg, for a shot placed only in one of nine zones.", _ZONE_TERMS),
    _make_psxg_spec("psxg_unplaced", "psxg, for a shot with no placement.", _NO_PLACEMENT_TERMS),
    _make_psxg_spec("psxg_rate", "psxg, for a shot with no location.", []),
    _make_psxg_spec(
        "psxg_penalty",
        "Would an average keeper concede this penalty?",
        [*make_spline("crossing_offset_m", 2), *make_spline("crossing_height_m", 1)],
        "is_penalty_on_target",
    ),
    _make_psxg_spec(
        "psxg_penalty_zone",
        "psxg, for a penalty placed only in one of nine zones.",
        ["is_zone_wide", *_ZONE_HEIGHT_TERMS],
        "is_penalty_on_target",
    ),
    _make_psxg_spec("psxg_penalty_rate", "psxg, for a penalty with no placement.", [], "is_penalty_on_target"),
    Spec(
        "psxg_reference",
        "The published four-feature model, exactly.",
        *("shots", "is_reference_shot", "is_goal"),
        ["goalmouth_dist_from_centre", "goalmouth_z", "distance_to_goal_m", "shot_angle"],
        solver="lbfgs",
    ),
    Spec(
        "xs",
        "Soccermetrics' expected saves: would an average keeper save this shot?",
        *("shots", "is_on_target", "is_save"),
        [
            "relative_distance",
            "field_angle_shooter_left",
            "azimuth_shooter_right",
            "elevation",
            *_SOCCERMETRICS_CONTEXT_TERMS,
        ],
        optional_columns=_CONTEXT_COLUMNS,
    ),
    Spec(
        "xg",
        "Before it is struck, would this shot be a goal?",
        *("shots", "is_shot", "is_goal"),
        [
            *make_spline("relative_distance", 0.06, 0.12, 0.2),
            *make_spline("field_angle_shooter_left", -0.5, 0, 0.5),
            *_SOCCERMETRICS_CONTEXT_TERMS,
            *("match_minute", "score_lead"),
        ],
        optional_columns=_CONTEXT_COLUMNS | {"match_minute", "score_lead"},
    ),
)

SHOT_SCORE_COLUMNS = {
    "psxg": (
        *("psxg", "psxg_with_provider_xg", "psxg_basic", "psxg_2d", "psxg_zone", "psxg_unplaced", "psxg_rate"),
        *("psxg_penalty", "psxg_penalty_zone", "psxg_penalty_rate"),
    ),
    "psxg_positioned": ("psxg_positioned", "psxg_positioned_basic"),
    "psxg_reference": ("psxg_reference",),
    "xs": ("xs",),
    "xg": ("xg",),
}
