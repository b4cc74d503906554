"""Read lengths and positions from a shot table. Each column name ends with its unit, so no unit is guessed."""

import math
from itertools import product

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from cleansheet.errors import UnreadableFileError
from cleansheet.tabular import Table

METRES_PER_UNIT = {"m": 1.0, "cm": 0.01, "yd": 0.9144, "ft": 0.3048}
STEM_ALIASES = {
    "start_depth": ("shot_depth", "depth", "distance_from_goal_line"),
    "start_shooter_right": ("start_right", "shot_right"),
    "goal_mouth_shooter_right": ("goal_mouth_right", "goal_shooter_right", "goal_right"),
    "goal_mouth_height": ("goal_height", "shot_height"),
    "keeper_depth": ("goalkeeper_depth", "gk_depth"),
    "keeper_shooter_right": ("goalkeeper_shooter_right", "gk_shooter_right"),
}
_X_COLUMNS = ("x", "x_pct", *(f"x_{unit}" for unit in METRES_PER_UNIT))
# The goal frame, plus 0.5 m of tolerance for manual estimates.
_MAX_ON_TARGET_OFFSET_M, _MAX_ON_TARGET_HEIGHT_M = 4.2, 2.95
_MIN_SHOTS_TO_CHECK, _LONG_DISTANCE_M = 4, 45
_MISSING_UNIT_MESSAGE = (
    "x and y need their unit and the pitch's size: name them x_m and y_m (or _yd, or _pct for 0 to 100), "
    "and fill the columns pitch_length_m and pitch_width_m"
)


def read_metres(table: Table, stem: str, low: float, high: float) -> pa.Array:
    """Return the column `<stem>_<unit>` in metres. A cell outside `low` to `high` metres is null and listed.

    Raise UnreadableFileError if the column states no unit, or most of its values are out of range.
    """
    for alias, (unit, factor) in product((stem, *STEM_ALIASES.get(stem, ())), METRES_PER_UNIT.items()):
        if table.has_columns([name := f"{alias}_{unit}"]):
            low, high = round(low / factor, 2), round(high / factor, 2)
            lengths = table.optional.read_numbers(name, low=low, high=high)
            value_count = len(table.optional.read_numbers(name, low=-math.inf, high=math.inf).drop_null())
            if value_count - len(lengths.drop_null()) >= max(value_count / 2, 2):
                raise UnreadableFileError(
                    f"most values of {table.get_column_name(name)} are outside {low:g} to {high:g}: check its unit"
                )
            # `goal_height_m` can also be the size of the goal.
            if alias != "goal_height" or value_count < 2 or len(lengths.drop_null().unique()) > 1:
                return lengths if unit == "m" else pc.multiply(lengths, factor)
            table.notes.append(f"the column {name} is not read: it has one value, which is taken for the goal's size")
    if len(stem) > 1 and (unitless_name := table.find_column_by_prefix(stem)):
        names = ", ".join(f"{stem}_{unit}" for unit in METRES_PER_UNIT)
        raise UnreadableFileError(f"the column {unitless_name} does not state a known unit: name it one of {names}")
    return table.get_null_column(pa.float64())


def read_start_position(table: Table) -> tuple[pa.Array, pa.Array]:
    """Return each shot's origin, in metres from the goal line and to the shooter's right of the goal's centre."""
    depth, right = read_metres(table, "start_depth", -5, 125), read_metres(table, "start_shooter_right", -50, 50)
    if table.has_columns([_X_COLUMNS]) and depth.null_count == len(table):
        length, width = (
            _read_pitch_size(table, "pitch_length", 25, 130),
            _read_pitch_size(table, "pitch_width", 15, 100),
        )
        depth = pc.subtract(length, _read_coordinate(table, "x", length))
        right = pc.subtract(_read_coordinate(table, "y", width), pc.divide(width, 2))
    is_partial = pc.xor(depth.is_null(), right.is_null())
    table.optional.reject(is_partial, "only one of the two coordinates of the shot's start is given")
    check_shot_distances(depth)
    return pc.if_else(is_partial, None, depth), pc.if_else(is_partial, None, right)


def has_alternative_columns(table: Table) -> bool:
    """Return whether the choice of a position's column in `table` depends on the column's values."""
    depths, heights = (
        tuple(f"{stem}_{unit}" for stem in stems for unit in METRES_PER_UNIT)
        for stems in (("start_depth", *STEM_ALIASES["start_depth"]), ("goal_height",))
    )
    return table.has_columns([_X_COLUMNS, depths]) or table.has_columns([heights])


def are_mostly_distant(depths_m: np.ndarray) -> bool:
    """Return whether most of the known `depths_m` are implausibly far from the goal."""
    known_depths = depths_m[~np.isnan(depths_m)]
    return len(known_depths) >= _MIN_SHOTS_TO_CHECK and bool((known_depths > _LONG_DISTANCE_M).mean() > 0.5)


def check_shot_distances(depths_m: pa.Array) -> None:
    """Raise UnreadableFileError if most of `depths_m` are implausibly far from the goal.

    Values measured from the wrong end, or as fractions of the pitch, pass the per-row range check.
    """
    if are_mostly_distant(depths_m.to_numpy(zero_copy_only=False)):
        raise UnreadableFileError(
            f"most of its shots are over {_LONG_DISTANCE_M} m from the goal line: check the unit and the origin"
        )


def reject_outside_goal(table: Table, is_on_target: pa.Array, right_m: pa.Array, height_m: pa.Array) -> None:
    """Reject the shots on target whose crossing point is outside the goal."""
    is_wide, is_high = (
        pc.greater(pc.abs(right_m), _MAX_ON_TARGET_OFFSET_M),
        pc.greater(height_m, _MAX_ON_TARGET_HEIGHT_M),
    )
    table.reject(
        pc.and_(is_on_target, pc.or_kleene(is_wide, is_high)),
        "it is on target, but placed outside the goal, which is 3.66 m to each side of its centre and 2.44 m high",
    )


def _read_pitch_size(table: Table, stem: str, low: float, high: float) -> pa.Array:
    """Return a pitch dimension in metres. If the column has one distinct value, it applies to every row."""
    sizes = read_metres(table, stem, low, high)
    distinct_sizes = sizes.unique().drop_null()
    if len(table) and not len(distinct_sizes) and not table.is_rejected.all():
        raise UnreadableFileError(_MISSING_UNIT_MESSAGE)
    return sizes.fill_null(distinct_sizes[0]) if len(distinct_sizes) == 1 else sizes


def _read_coordinate(table: Table, axis: str, size: pa.Array) -> pa.Array:
    """Return the coordinate on `axis` in metres, where `size` is the pitch dimension along that axis."""
    if table.has_columns([f"{axis}_pct"]):
        raw_values = table.optional.read_numbers(f"{axis}_pct", low=0, high=100)
        position = pc.multiply(pc.divide(raw_values, 100), size)
    elif table.has_columns([tuple(f"{axis}_{unit}" for unit in METRES_PER_UNIT)]):
        position = raw_values = read_metres(table, axis, 0, 130)
    else:
        raise UnreadableFileError(_MISSING_UNIT_MESSAGE)
    table.optional.reject(
        pc.and_(raw_values.is_valid(), size.is_null()), "the pitch's size is empty, and differs between rows"
    )
    is_off_pitch = pc.greater(pc.subtract(position, size), 0.5)
    table.optional.reject(is_off_pitch, f"{axis} is off the pitch")
    if (off_pitch_count := pc.sum(is_off_pitch).as_py() or 0) >= max(len(position.drop_null()) / 2, 2):
        raise UnreadableFileError(f"{off_pitch_count:,} values of {axis} are off the pitch: check its unit")
    return pc.if_else(is_off_pitch, None, position)
