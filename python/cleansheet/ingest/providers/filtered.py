"""Detect a table of shots that was filtered, for example to goals or to open play, and so cannot give totals."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

# This is outside the penalty area, however a provider rounds its edge.
_LONG_RANGE_DEPTH_M = 18
# The probability, for each category of shot, of reporting a complete table as filtered.
_MAX_FALSE_POSITIVE_RATE = 1e-4


def detect_filtering(
    *,
    is_goal: pa.Array,
    is_save: pa.Array,
    is_penalty: pa.Array,
    is_header: pa.Array,
    period: pa.Array,
    depth_m: pa.Array,
) -> str | None:
    """Test whether a category of shot is missing from a table that is large enough to contain it.

    A table of only the shots on target passes, because totals need no other shots.

    Parameters
    ----------
    is_goal, is_save, is_penalty, is_header : pyarrow.BooleanArray
        One value for each shot, or null if unknown.
    period : pyarrow.Array
        Each shot's period of play.
    depth_m : pyarrow.Array
        Each shot's distance from the goal line.

    Returns
    -------
    str or None
        A warning that gives the evidence of filtering, or None if there is none.
    """
    if len(is_goal) and pc.all(is_goal).as_py():
        return format_warning("all its shots are goals")
    is_on_target = pc.or_(is_goal, is_save)
    # The last value is the category's share of the shots on target in professional football.
    categories = (
        ("a save", is_save, 0.69),
        ("a goal", is_goal, 0.31),
        ("a penalty", is_penalty, 0.03),
        ("other than a penalty", pc.invert(is_penalty), 0.8),
        ("a header", is_header, 0.16),
        ("other than a header", pc.invert(is_header), 0.8),
        ("in the first half", pc.equal(period, 1), 0.45),
        ("in the second half", pc.equal(period, 2), 0.55),
        ("from outside the area", pc.greater(depth_m, _LONG_RANGE_DEPTH_M), 0.2),
    )
    for description, is_in_category, expected_share in categories:
        flags = np.array(is_in_category.filter(is_on_target).drop_null())
        if not flags.any() and (1 - expected_share) ** len(flags) < _MAX_FALSE_POSITIVE_RATE:
            return format_warning(f"none of its {len(flags):,} shots on target is {description}")
    return None


def format_warning(evidence: str) -> str:
    """Return the warning for a filtered table, starting with `evidence`."""
    return f"{evidence}, so it was filtered: its shots are scored, but keepers' totals are null until it has every shot"
