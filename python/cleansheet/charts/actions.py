"""Maps of crosses, sweeping and passes."""

from dataclasses import replace

import pandas as pd
from matplotlib.axes import Axes

from cleansheet.charts import pitch, tables
from cleansheet.charts.panel import Panel
from cleansheet.charts.tables import Table
from cleansheet.charts.theme import AMBER, BLUE, GREY, MUTED, RED, SMALL_PT, SeriesStyle
from cleansheet.charts.typography import draw_text, truncate_text
from cleansheet.common.formatting import format_count

_END_COLUMNS = ("end_depth_m", "end_shooter_right_m")
_RESPONSE_STYLES = {
    "left": SeriesStyle("Stayed", "o", GREY, size_pt=1.5),
    "claimed": SeriesStyle("Claimed", "o", BLUE, size_pt=4),
    "punched": SeriesStyle("Punched", "^", fill=AMBER),
    "missed": SeriesStyle("Missed", "X", fill=RED, size_pt=5.5),
}
_COMPLETED = SeriesStyle("Completed", "o", BLUE, size_pt=2.6)
_NOT_COMPLETED = SeriesStyle("Not completed", "X", RED, size_pt=3.6)
_INSIDE_BOX = SeriesStyle("Inside the box", "o", GREY, size_pt=1.8)
_OUTSIDE_BOX = SeriesStyle("Outside the box", "o", BLUE, size_pt=4)


def cross_map(crosses: Table, ax: Axes | None = None, *, subject: str | None = None) -> Axes:
    """Plot where crosses ended, by the keeper's response.

    Parameters
    ----------
    crosses : Table
        Rows of fct_crosses.
    ax : Axes, optional
        The axes to draw in. Default: a new figure.
    subject : str, optional
        The line above the title. Default: the keeper's name, if every row has the same one.

    Returns
    -------
    Axes
        The axes that contain the data.
    """
    frame = tables.read_mart(
        crosses, "fct_crosses", "keeper_response", "is_attempted", "expected_attempt", *_END_COLUMNS
    )
    panel = Panel(ax, frame, "Coming for crosses", subject, (4.8, 3.2))
    if frame.empty:
        return panel.show_empty_state("The data has no crosses.")
    expected_attempts = frame["expected_attempt"].sum(skipna=False)
    comparison = "" if pd.isna(expected_attempts) else f"; an average keeper comes for {expected_attempts:.1f}"
    panel.add_paragraph(
        f"Came for {frame['is_attempted'].sum():,} of {format_count(len(frame), 'ball')} crossed into the box"
        f"{comparison}. Marks show where each ended. Attacker’s view."
    )
    groups = {style: frame[frame["keeper_response"] == response] for response, style in _RESPONSE_STYLES.items()}
    return _draw_groups(panel, groups, *_END_COLUMNS, min_depth_m=21)


def sweeping_map(actions: Table, ax: Axes | None = None, *, subject: str | None = None) -> Axes:
    """Plot where the keeper made defensive actions, inside and outside the box.

    Parameters
    ----------
    actions : Table
        Rows of fct_goalkeeper_actions. Only those with `is_defensive_action` and a location are used.
    ax : Axes, optional
        The axes to draw in. Default: a new figure.
    subject : str, optional
        The line above the title. Default: the keeper's name, if every row has the same one.

    Returns
    -------
    Axes
        The axes that contain the data.
    """
    frame = tables.read_mart(actions, "fct_goalkeeper_actions", "is_defensive_action", "is_outside_box", "depth_m")
    panel = Panel(ax, frame, "Sweeping", subject, (4.8, 3.2))
    frame = frame[tables.is_true(frame["is_defensive_action"]) & frame["depth_m"].notna()]
    if frame.empty:
        return panel.show_empty_state("The data places no defensive action.")
    panel.add_paragraph(f"{format_count(len(frame), 'defensive action')}, saves apart. Attacker’s view.")
    is_outside = tables.is_true(frame["is_outside_box"])
    groups = {_INSIDE_BOX: frame[~is_outside], _OUTSIDE_BOX: frame[is_outside]}
    return _draw_groups(panel, groups, "depth_m", "shooter_right_m", min_depth_m=30)


def pass_map(passes: Table, ax: Axes | None = None, *, subject: str | None = None) -> Axes:
    """Plot where passes ended, with one pitch each for goal kicks, unpressed passes and passes under pressure.

    If the data does not record pressure, the last two share a pitch.

    Parameters
    ----------
    passes : Table
        Rows of fct_goalkeeper_passes.
    ax : Axes, optional
        The axes to draw in. Default: a new figure.
    subject : str, optional
        The line above the title. Default: the keeper's name, if every row has the same one.

    Returns
    -------
    Axes
        The outer axes, whose `child_axes` are the pitches.
    """
    frame = tables.read_mart(
        passes, "fct_goalkeeper_passes", "pass_type", "is_completed", "is_under_pressure", *_END_COLUMNS
    )
    panel = Panel(ax, frame, "Where the ball goes", subject, (7.6, 2.9))
    if frame.empty:
        return panel.show_empty_state("The data has no passes.")
    unlocated_count = int(frame["end_depth_m"].isna().sum())
    panel.add_paragraph(
        f"Where {format_count(len(frame), 'pass', 'passes')} ended"
        + (f" ({unlocated_count:,} unplaced, and not drawn)" if unlocated_count else "")
        + ". The keeper plays from left to right, so the keeper’s left is at the top. Long is over 40 yards."
    )
    panel.add_legend(_COMPLETED, _NOT_COMPLETED)
    groups = _group_passes(frame)
    width = panel.width / len(groups)
    for index, (title, group) in enumerate(groups.items()):
        is_completed, centre_x = tables.is_true(group["is_completed"]), (index + 0.5) * width
        counts = f"{is_completed.sum():,} of {len(group):,} completed, {group['is_launched'].sum():,} long"
        counts = truncate_text(counts if len(group) else "None", width, SMALL_PT)
        draw_text(panel.ax, centre_x, panel.top + 8, truncate_text(title, width, bold=True), bold=True, ha="center")
        draw_text(panel.ax, centre_x, panel.top + 17, counts, SMALL_PT, ha="center", color=MUTED)
        plot = panel.add_inset(index * width + 2, panel.top + 23, width - 4, panel.bottom - panel.top - 25)
        pitch.draw_full_pitch(plot)
        plot.set_anchor("N")
        for style, rows in ((_NOT_COMPLETED, group[~is_completed]), (_COMPLETED, group[is_completed])):
            x, y = pitch.to_full_pitch(*(rows[column] for column in _END_COLUMNS))
            style.draw_points(plot, x, y, linewidths=0, alpha=0.75 if len(frame) > 300 else 1)
    return panel.ax


def _group_passes(passes: pd.DataFrame) -> dict[str, pd.DataFrame]:
    is_goal_kick = passes["pass_type"] == "goal_kick"
    goal_kicks, other_passes = passes[is_goal_kick], passes[~is_goal_kick]
    if other_passes["is_under_pressure"].isna().any():
        return {"Goal kicks": goal_kicks, "Other passes": other_passes}
    is_pressed = tables.is_true(other_passes["is_under_pressure"])
    return {
        "Goal kicks": goal_kicks,
        "Not pressed": other_passes[~is_pressed],
        "Under pressure": other_passes[is_pressed],
    }


def _draw_groups(
    panel: Panel, groups: dict[SeriesStyle, pd.DataFrame], depth_column: str, right_column: str, min_depth_m: float
) -> Axes:
    panel.add_legend(*(replace(style, label=f"{style.label} {len(rows):,}") for style, rows in groups.items()))
    plot, all_rows = panel.add_axes(), pd.concat(groups.values())
    pitch.draw_goal_end_around(plot, all_rows[depth_column], all_rows[right_column], min_depth_m)
    for style, rows in groups.items():
        style.draw_points(plot, *pitch.to_goal_end(rows[depth_column], rows[right_column]), linewidths=0.4, alpha=0.85)
    return plot
