"""The chart of player positions at the moment of one shot."""

import json

import numpy as np
from matplotlib.axes import Axes

from cleansheet.charts import pitch, tables
from cleansheet.charts.panel import Panel
from cleansheet.charts.tables import Row, Table
from cleansheet.charts.theme import AMBER, BACKGROUND, BLUE, GREY, MUTED, RED, SeriesStyle
from cleansheet.common.formatting import format_code, format_probability
from cleansheet.errors import CleansheetError

_SHOOTER = SeriesStyle("Shooter", "*", fill=RED, size_pt=9)
_KEEPER = SeriesStyle("Keeper", "o", BLUE, size_pt=6.5)
_SUGGESTED = SeriesStyle("Suggested place", "P", fill=BACKGROUND)
_DEFENDER = SeriesStyle("Defender", "s", MUTED, fill=GREY, size_pt=4.5)
_ATTACKER = SeriesStyle("Attacker", "^", RED, fill=BACKGROUND)
_BALL = SeriesStyle("Ball’s path", "none", linestyle="--")
_POSTS = [(0, -pitch.HALF_GOAL_M), (0, pitch.HALF_GOAL_M)]


def freeze_frame(shot: Table, ax: Axes | None = None, *, subject: str | None = None) -> Axes:
    """Plot the players' positions, the shooting cone and the ball's path for one shot, and state its PSxG values.

    Parameters
    ----------
    shot : Table
        One row of fct_shots.
    ax : Axes, optional
        The axes to draw in. Default: a new figure.
    subject : str, optional
        The line above the title. Default: the shooter's name and the match clock.

    Returns
    -------
    Axes
        The axes that contain the data.

    Raises
    ------
    CleansheetError
        If `shot` does not have exactly one row.
    """
    frame = tables.read_mart(shot, "fct_shots", "outcome", "start_depth_m", "start_shooter_right_m", "psxg")
    if len(frame) != 1:
        raise CleansheetError(f"Expected one shot for a freeze frame, but `shot` has {len(frame):,} rows.")
    (row,) = tables.to_records(frame)
    subject = ", ".join(filter(None, [row.get("shooter_name"), row.get("clock")])) if subject is None else subject
    panel = Panel(ax, frame, format_code(row["outcome"]), subject, (4.8, 4.2))
    panel.add_paragraph(f"{_describe_psxg(row)} One shot, shooter’s view.")
    shooter, keeper = _get_points(row, "start"), _get_points(row, "keeper")
    if not shooter:
        return panel.show_empty_state("The data does not say where this shot was struck.")
    players = {
        _ATTACKER: json.loads(row.get("attackers_json") or "[]"),
        _DEFENDER: json.loads(row.get("defenders_json") or "[]"),
        _KEEPER: keeper,
        _SUGGESTED: _get_points(row, "best"),
        _SHOOTER: shooter,
    }
    players = {style: points for style, points in players.items() if points}
    crossing_m = row.get("crossing_shooter_right_m")
    ball_end = _get_points(row, "end") or ([] if crossing_m is None else [(0, crossing_m)])
    if row.get("defenders_json") is None:
        panel.add_footnote("The data does not say where the other players stood.")
    elif not keeper:
        panel.add_footnote("The data does not say where the keeper stood.")
    panel.add_legend(*reversed(players), *([_BALL] if ball_end else []))
    plot = panel.add_axes()
    _draw_pitch(plot, np.array([*shooter, *keeper, *_POSTS]), panel.width / max(panel.bottom - panel.top - 10, 1))
    plot.fill(*pitch.to_goal_end(*np.transpose([*shooter, *_POSTS])), color=AMBER, alpha=0.22, linewidth=0)
    if ball_end:
        _BALL.draw_line(plot, *pitch.to_goal_end(*np.transpose([*shooter, *ball_end])), linewidth=0.9, zorder=2)
    (x_min, x_max), y_min = plot.get_xlim(), plot.get_ylim()[0]
    for style, points in players.items():
        x, y = pitch.to_goal_end(*np.transpose(points))
        is_visible = (x_min < x) & (x < x_max) & (y > y_min)
        style.draw_points(plot, x[is_visible], y[is_visible], clip_on=False)
    return plot


def _get_points(row: Row, prefix: str) -> list[tuple[float, float]]:
    """Return the position in the columns that start with `prefix` as a list of one point, or [] if it is null."""
    depth_m, right_m = row.get(f"{prefix}_depth_m"), row.get(f"{prefix}_shooter_right_m")
    return [] if depth_m is None or right_m is None else [(depth_m, right_m)]


def _describe_psxg(row: Row) -> str:
    if row["psxg"] is None:
        return "Not on target, so it has no PSxG."
    sentence = f"An average keeper concedes this {format_probability(row['psxg'])} of the time (PSxG)"
    if row.get("psxg_positioned") is not None:
        sentence += f"; from where this keeper stood, {format_probability(row['psxg_positioned'])}"
    if (best := row.get("psxg_best_position")) is not None:
        sentence += f"; from the suggested place, chosen before the aim is known, {format_probability(best)}"
    return sentence + "."


def _draw_pitch(ax: Axes, points: np.ndarray, aspect_ratio: float) -> None:
    """Draw the smallest part of the pitch that contains `points` and has `aspect_ratio` (width over height)."""
    left, right = points[:, 1].min() - 3, points[:, 1].max() + 3
    height = max(points[:, 0].max() + 6, 15, (right - left) / aspect_ratio)
    centre, half_width = (left + right) / 2, height * aspect_ratio / 2
    pitch.draw_goal_end(ax, height - 2.2, centre - half_width, centre + half_width)
