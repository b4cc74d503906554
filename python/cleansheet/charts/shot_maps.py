"""Maps of shot origins and placements, in the shooter's view."""

from dataclasses import replace
from itertools import product

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from cleansheet.charts import pitch, tables
from cleansheet.charts.panel import Panel
from cleansheet.charts.pitch import GOAL_HEIGHT_M, HALF_GOAL_M, ZONE_HEIGHT_M, ZONE_HEIGHTS, ZONE_WIDTH_M
from cleansheet.charts.tables import Table
from cleansheet.charts.theme import BORDER, GOAL, GREY, LIGHT_BLUE, MUTED, SAVE, SMALL_PT, SeriesStyle
from cleansheet.charts.typography import draw_text
from cleansheet.common.football_labels import format_shots_on_target
from cleansheet.common.formatting import format_count

_START_COLUMNS = ["start_depth_m", "start_shooter_right_m"]
_ZONE_COLUMN = "goal_zone_shooter_view"
# Including a longer shot would make the rest of the map too small to read.
_MAX_DEPTH_M = 40
_NO_HEIGHT_BAND_M = 0.85
# The goal mouth shows zones if fewer than this fraction of the shots with a zone also have coordinates.
_MIN_LOCATED_FRACTION = 0.8
_MEASURE_LABELS = {"psxg": "PSxG", "xg": "xG"}


def goal_mouth(shots: Table, ax: Axes | None = None, *, subject: str | None = None) -> Axes:
    """Plot where shots were heading in the goal, with marker area by PSxG.

    Shots with no height are drawn in a band under the goal. If the data has zones instead of coordinates, each zone
    shows its totals.

    Parameters
    ----------
    shots : Table
        Rows of fct_shots. Only shots on target outside shoot-outs are used.
    ax : Axes, optional
        The axes to draw in. Default: a new figure.
    subject : str, optional
        The line above the title. Default: the keeper's name, if every row has the same one.

    Returns
    -------
    Axes
        The axes that contain the data.
    """
    frame = tables.read_shots_on_target(shots, "crossing_shooter_right_m", "crossing_height_m")
    panel = Panel(ax, frame, f"Where the shot{'s' * (len(frame) != 1)} went", subject, (4.8, 2.9))
    located = frame.dropna(subset="crossing_shooter_right_m")
    zoned = frame.dropna(subset=_ZONE_COLUMN) if _ZONE_COLUMN in frame else located
    if len(located) < _MIN_LOCATED_FRACTION * len(zoned):
        panel.add_paragraph(
            f"{_describe_sample(frame, zoned)} The data gives only a zone, as the shooter sees the goal."
        )
        return _draw_zones(panel, zoned)
    if located.empty:
        return panel.show_empty_state(
            "The data does not say where the shots went." if len(frame) else "No shot on target."
        )
    no_height_count = located["crossing_height_m"].isna().sum()
    panel.add_paragraph(f"{_describe_sample(frame, located)} As the shooter sees the goal.")
    max_size_pt = _add_legend(panel, len(located), "psxg", SAVE)
    plot = panel.add_axes()
    pitch.draw_goal(plot, bottom_margin_m=_NO_HEIGHT_BAND_M if no_height_count else 0)
    x = located["crossing_shooter_right_m"].to_numpy(float).clip(-HALF_GOAL_M, HALF_GOAL_M)
    y = located["crossing_height_m"].clip(0, GOAL_HEIGHT_M).fillna(-0.4).to_numpy(float)
    if no_height_count:
        plot.hlines(-0.4, -HALF_GOAL_M, HALF_GOAL_M, color=BORDER, linewidth=0.5)
        label = f"Height not recorded: {format_count(no_height_count, 'shot')}"
        draw_text(plot, 0, -_NO_HEIGHT_BAND_M - 0.08, label, SMALL_PT, ha="center", color=MUTED)
    _draw_shots(plot, x, y, located["is_goal"], _compute_areas(located["psxg"], max_size_pt), SAVE)
    return plot


def shot_map(shots: Table, ax: Axes | None = None, *, subject: str | None = None) -> Axes:
    """Plot where shots were struck, with marker area by PSxG. Shots from beyond 40 m are counted but not drawn.

    Parameters
    ----------
    shots : Table
        Rows of fct_shots. Only shots on target outside shoot-outs are used.
    ax : Axes, optional
        The axes to draw in. Default: a new figure.
    subject : str, optional
        The line above the title. Default: the keeper's name, if every row has the same one.

    Returns
    -------
    Axes
        The axes that contain the data.
    """
    frame = tables.read_shots_on_target(shots, *_START_COLUMNS)
    panel = Panel(ax, frame, "Where the shots came from", subject)
    located = frame[frame["start_depth_m"] <= _MAX_DEPTH_M]
    if located.empty:
        return panel.show_empty_state(
            "No shot has a known place near the goal." if len(frame) else "No shot on target."
        )
    panel.add_paragraph(
        f"{_describe_sample(frame, located, f'from beyond {_MAX_DEPTH_M} m or unplaced')} Shooter’s view."
    )
    return _draw_origins(panel, located, "psxg", SAVE)


def rebound_map(rebounds: Table, ax: Axes | None = None, *, subject: str | None = None) -> Axes:
    """Plot where rebounds were struck, with marker area by xG.

    Parameters
    ----------
    rebounds : Table
        Rows of fct_shots whose `shot_key` is another row's `rebound_shot_key`.
    ax : Axes, optional
        The axes to draw in. Default: a new figure.
    subject : str, optional
        The line above the title. Default: the keeper's name, if every row has the same one.

    Returns
    -------
    Axes
        The axes that contain the data.
    """
    frame = tables.read_mart(rebounds, "fct_shots", "is_goal", "xg", *_START_COLUMNS)
    panel = Panel(ax, frame, "Rebounds", subject)
    located = frame.dropna(subset=_START_COLUMNS)
    if located.empty:
        return panel.show_empty_state("No save was followed by a shot within five seconds.")
    panel.add_paragraph(
        f"{format_count(len(frame), 'shot')} within five seconds of a save, and {_format_goals(frame)}. Shooter’s view."
    )
    return _draw_origins(panel, located, "xg", replace(SAVE, label="No goal"))


def _format_goals(shots: pd.DataFrame) -> str:
    return format_count(shots["is_goal"].sum(), "goal") if shots["is_goal"].any() else "no goal"


def _describe_sample(shots: pd.DataFrame, drawn: pd.DataFrame, omission_reason: str = "unplaced") -> str:
    omitted = f" ({len(shots) - len(drawn):,} {omission_reason}, and not drawn)" if len(drawn) < len(shots) else ""
    return f"{format_shots_on_target(len(shots))} and {_format_goals(shots)}{omitted}."


def _draw_origins(panel: Panel, shots: pd.DataFrame, size_column: str, no_goal_style: SeriesStyle) -> Axes:
    areas = _compute_areas(shots[size_column], _add_legend(panel, len(shots), size_column, no_goal_style))
    plot = panel.add_axes()
    depth_m, right_m = (shots[column] for column in _START_COLUMNS)
    pitch.draw_goal_end_around(plot, depth_m, right_m)
    _draw_shots(plot, *pitch.to_goal_end(depth_m, right_m), shots["is_goal"], areas, no_goal_style)
    return plot


def _add_legend(panel: Panel, shot_count: int, size_column: str, no_goal_style: SeriesStyle) -> float:
    """Add the legend, and return the marker size for a probability of 1, which decreases with `shot_count`."""
    max_size_pt = float(np.clip(panel.width * 0.33 / np.sqrt(shot_count), 4.5, 11))
    size_examples = [
        SeriesStyle(f"{_MEASURE_LABELS[size_column]} {probability}", "o", GREY, "none", float(np.sqrt(area)))
        for probability, area in zip((0.1, 0.9), _compute_areas((0.1, 0.9), max_size_pt), strict=True)
    ]
    panel.add_legend(no_goal_style, GOAL, *size_examples)
    return max_size_pt


def _compute_areas(probabilities: ArrayLike, max_size_pt: float) -> np.ndarray:
    return np.asarray(max_size_pt**2 * (0.1 + 0.9 * np.nan_to_num(np.asarray(probabilities, float))))


def _draw_shots(
    ax: Axes, x: np.ndarray, y: np.ndarray, is_goal: pd.Series, areas: np.ndarray, no_goal_style: SeriesStyle
) -> None:
    mask = tables.is_true(is_goal).to_numpy()
    # A diamond covers 4/π times the area of a circle of the same nominal size.
    GOAL.draw_points(ax, x[mask], y[mask], s=areas[mask] * np.pi / 4, alpha=0.8, linewidths=0.4, clip_on=False)
    no_goal_style.draw_points(ax, x[~mask], y[~mask], s=areas[~mask], alpha=0.9, clip_on=False)


def _draw_zones(panel: Panel, shots: pd.DataFrame) -> Axes:
    panel.add_footnote("A darker zone had more shots. Zones are not to scale.")
    plot = panel.add_axes()
    pitch.draw_goal(plot)
    max_count = shots[_ZONE_COLUMN].value_counts().max()
    for (row, height), (column, side) in product(enumerate(ZONE_HEIGHTS), enumerate(("left", "centre", "right"))):
        zone_shots = shots[shots[_ZONE_COLUMN] == f"{height}_{side}"]
        x, y, alpha = (column - 1) * ZONE_WIDTH_M, (row + 0.5) * ZONE_HEIGHT_M, len(zone_shots) / max_count
        plot.bar(x, ZONE_HEIGHT_M, ZONE_WIDTH_M, bottom=row * ZONE_HEIGHT_M, color=LIGHT_BLUE, alpha=alpha, zorder=1)
        if len(zone_shots):
            counts = f"{format_count(zone_shots['is_goal'].sum(), 'goal')} of {len(zone_shots):,}"
            draw_text(plot, x, y + ZONE_HEIGHT_M * 0.18, counts, SMALL_PT, bold=True, ha="center")
            draw_text(plot, x, y - ZONE_HEIGHT_M * 0.2, f"PSxG {zone_shots['psxg'].sum():.1f}", SMALL_PT, ha="center")
    return plot
