"""Draw the goal and the pitch, and convert the marts' coordinates in metres to theirs."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike, NDArray

from cleansheet.charts.theme import BORDER, FOREGROUND, GREY, MUTED, SMALL_PT
from cleansheet.charts.typography import draw_text

type Coordinates = tuple[NDArray[np.float64], NDArray[np.float64]]

YARD_M = 0.9144
HALF_GOAL_M = 4 * YARD_M
GOAL_HEIGHT_M = 8 / 3 * YARD_M
# The size of one of the goal's nine zones.
ZONE_WIDTH_M, ZONE_HEIGHT_M = 2 * HALF_GOAL_M / 3, GOAL_HEIGHT_M / 3
ZONE_HEIGHTS = ("low", "middle", "high")
# mplsoccer's default pitch is 120 by 80 yards, like that of the marts.
_LENGTH_YD, _HALF_WIDTH_YD = 120, 40
_PITCH_STYLE: dict[str, Any] = {"line_color": BORDER, "linewidth": 0.8, "pitch_color": "none", "spot_scale": 0.01}
_GOAL_STYLE: dict[str, Any] = {"color": FOREGROUND, "solid_capstyle": "butt"}


def draw_goal(ax: Axes, viewer: str = "shooter", bottom_margin_m: float = 0.0) -> None:
    """Draw the goal and its nine zones from the front. x is metres to the right of `viewer`, and y is height."""
    for sign in (-1, 1):
        ax.plot([sign * HALF_GOAL_M / 3] * 2, [0, GOAL_HEIGHT_M], color=BORDER, linewidth=0.5, linestyle=":")
        ax.plot([-HALF_GOAL_M, HALF_GOAL_M], [GOAL_HEIGHT_M * (3 + sign) / 6] * 2, color=BORDER, linewidth=0.5, ls=":")
    post_x, bar_y = HALF_GOAL_M + 0.06, GOAL_HEIGHT_M + 0.06
    xlim = (-post_x - 0.25, post_x + 0.25)
    ax.plot(xlim, [0, 0], color=GREY, linewidth=0.8)
    ax.plot([-post_x, -post_x, post_x, post_x], [0, bar_y, bar_y, 0], lw=2.2, solid_joinstyle="miter", **_GOAL_STYLE)
    for x, side in ((-post_x, "left"), (post_x, "right")):
        draw_text(ax, x, bar_y + 0.14, f"{viewer.capitalize()}’s {side}", SMALL_PT, ha=side, va="bottom", color=MUTED)
    ax.set(xlim=xlim, ylim=(-0.2 - bottom_margin_m, bar_y + 0.5), aspect="equal")
    ax.set_axis_off()


def draw_goal_end(ax: Axes, depth_m: float, left_m: float, right_m: float) -> None:
    """Draw part of the pitch in the shooter's view, with the goal at the top. See `to_goal_end`."""
    from mplsoccer import VerticalPitch

    VerticalPitch(goal_type="box", **_PITCH_STYLE).draw(ax=ax)
    ax.plot(*to_goal_end([0, 0], [-HALF_GOAL_M, HALF_GOAL_M]), linewidth=1.8, **_GOAL_STYLE)
    xlim, ylim = to_goal_end([depth_m, -2.2], [left_m, right_m])
    ax.set(xlim=tuple(xlim), ylim=tuple(ylim))
    ax.set_axis_off()


def draw_goal_end_around(ax: Axes, depth_m: ArrayLike, shooter_right_m: ArrayLike, min_depth_m: float = 22) -> None:
    """Draw the smallest part of the pitch that contains the penalty area and the given points."""
    depth = np.nanmax(np.append(np.asarray(depth_m, float) + 2, min_depth_m))
    half_width = np.nanmax(np.append(np.abs(np.asarray(shooter_right_m, float)) + 2, 23))
    draw_goal_end(ax, float(depth), -float(half_width), float(half_width))


def draw_full_pitch(ax: Axes) -> None:
    """Draw the full pitch, with the keeper's goal on the left. See `to_full_pitch`."""
    from mplsoccer import Pitch

    Pitch(pad_left=2, pad_right=2, pad_top=2, pad_bottom=2, **_PITCH_STYLE).draw(ax=ax)
    ax.plot(*to_full_pitch([0, 0], [-HALF_GOAL_M, HALF_GOAL_M]), linewidth=1.8, **_GOAL_STYLE)
    ax.set_axis_off()


def to_goal_end(depth_m: ArrayLike, shooter_right_m: ArrayLike) -> Coordinates:
    """Convert mart coordinates to the x and y of `draw_goal_end`."""
    return _HALF_WIDTH_YD + _to_yards(shooter_right_m), _LENGTH_YD - _to_yards(depth_m)


def to_full_pitch(depth_m: ArrayLike, shooter_right_m: ArrayLike) -> Coordinates:
    """Convert mart coordinates to the x and y of `draw_full_pitch`.

    y increases downward, so the shooter's right, which is the keeper's left, is at the top.
    """
    return _to_yards(depth_m), _HALF_WIDTH_YD - _to_yards(shooter_right_m)


def _to_yards(metres: ArrayLike) -> NDArray[np.float64]:
    return np.asarray(np.asarray(metres, float) / YARD_M)
