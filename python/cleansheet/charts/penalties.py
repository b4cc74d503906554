"""Penalty charts. All are in the keeper's view: the keeper's left is on the left."""

import math
from collections import Counter
from dataclasses import replace

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle

from cleansheet.charts import pitch, tables, theme
from cleansheet.charts.panel import Canvas, Panel, create_axes
from cleansheet.charts.pitch import ZONE_HEIGHT_M, ZONE_HEIGHTS, ZONE_WIDTH_M
from cleansheet.charts.tables import Row, Table
from cleansheet.charts.theme import BACKGROUND, FOREGROUND, MUTED, SMALL_PT, SeriesStyle
from cleansheet.charts.typography import draw_text, measure_text, truncate_text
from cleansheet.common.formatting import format_count
from cleansheet.errors import CleansheetError

DIVE_LABELS = {"left": "◀ LEFT", "centre": "STAY", "right": "RIGHT ▶"}
STRIP_COLUMN_COUNT = 6
MAX_NUMBERED_KICKS = 9
# Each side from left to right, with its suffix in the marts' column names.
_SIDE_SUFFIXES = {"left": "keeper_left", "centre": "centre", "right": "keeper_right"}
_SIDE_X_M = {"left": -ZONE_WIDTH_M, "centre": 0.0, "right": ZONE_WIDTH_M}
_MIN_SLOTS_PER_ZONE = 6
_MAX_DRAWN_KICKS = 200
_OUTCOME_STYLES = {
    "goal": replace(theme.GOAL, marker="o", size_pt=5),
    "saved": replace(theme.SAVE, marker="s", fill=BACKGROUND),
    "other": SeriesStyle("Not scored", "^", fill=BACKGROUND, size_pt=5.5),
    None: SeriesStyle("Not known", "o", theme.GREY, fill=BACKGROUND),
}


def penalty_map(taker: Table, ax: Axes | None = None, *, kicks: Table = (), zones: Table = ()) -> Axes:
    """Plot one taker's kicks and forecast on the goal, and state the recommended dive.

    Parameters
    ----------
    taker : Table
        One row of fct_penalty_takers.
    ax : Axes, optional
        The axes to draw in. Default: a new figure.
    kicks : Table, optional
        The taker's rows of fct_penalties. At most 200 are drawn, in the order of `sort_latest_first`.
    zones : Table, optional
        The taker's rows of fct_penalty_zones. Without them, the goal is shaded by side only.

    Returns
    -------
    Axes
        The axes that contain the data.

    Raises
    ------
    CleansheetError
        If `taker` has more than one row.
    """
    rows = tables.to_records(tables.to_frame(taker))
    if not rows:
        return _show_empty_state(ax)
    if len(rows) > 1:
        raise CleansheetError(f"Expected one taker for a penalty map, but `taker` has {len(rows):,} rows.")
    (row,) = rows
    latest_first = sort_latest_first(tables.to_records(tables.to_frame(kicks)))
    sources = pd.DataFrame({"provider": (row["providers"] or "").split(", "), "is_simulated": row["is_simulated"]})
    foot = f", {row['foot']} foot" if row["foot"] and row["kind"] == "named" else ""
    panel = Panel(ax, sources, get_taker_label(row) + foot, "", (4.8, 3.2))
    panel.add_paragraph(_describe_dive(row), bold=True, color=theme.BLUE)
    truncation_note = f" {_MAX_DRAWN_KICKS} are drawn." * (len(latest_first) > _MAX_DRAWN_KICKS)
    panel.add_paragraph(_describe_record(row) + truncation_note)
    drawn = {number: kick for number, kick in enumerate(latest_first[:_MAX_DRAWN_KICKS], 1) if kick["side_keeper_view"]}
    outcomes = set(map(_classify_outcome, drawn.values()))
    panel.add_legend(*(style for outcome, style in _OUTCOME_STYLES.items() if outcome in outcomes))
    no_height_band_m = 0.5 * any(kick["height"] is None for kick in drawn.values())
    plot = panel.add_axes()
    pitch.draw_goal(plot, "keeper", bottom_margin_m=0.75 + no_height_band_m)
    _fill_zones(plot, row, tables.to_records(tables.to_frame(zones)) if row["kicks_with_height"] else [])
    _draw_kicks(plot, drawn)
    for side, suffix in _SIDE_SUFFIXES.items():
        x, y = _SIDE_X_M[side], -0.3 - no_height_band_m
        percent, low, high = (f"{100 * row[f'p_{suffix}{bound}']:.0f}" for bound in ("", "_low", "_high"))
        draw_text(plot, x, y, f"{percent}% ({low}–{high})", bold=True, ha="center")
        counts = f"{row[f'kicks_{suffix}'] or 0:.0f} of {row['kicks_with_side'] or 0:.0f} so far"
        draw_text(plot, x, y - 0.42, counts, SMALL_PT, ha="center", color=MUTED)
    return plot


def penalty_strip(takers: Table, ax: Axes | None = None) -> Axes:
    """Draw a strip to cut out for a water bottle, with each taker's name, side probabilities and recommended dive.

    Parameters
    ----------
    takers : Table
        Rows of fct_penalty_takers, which are drawn six to a line.
    ax : Axes, optional
        The axes to draw in. Default: a new figure.

    Returns
    -------
    Axes
        The axes that contain the data.
    """
    frame = tables.to_frame(takers)
    if frame.empty:
        return _show_empty_state(ax)
    canvas = Canvas(ax or create_axes((7.67, get_strip_height_in(len(frame)) + 0.3)))
    cell_width = canvas.width / STRIP_COLUMN_COUNT
    cell_height = (canvas.height - 14) / math.ceil(len(frame) / STRIP_COLUMN_COUNT)
    strip_width = min(len(frame), STRIP_COLUMN_COUNT) * cell_width
    canvas.ax.add_patch(
        Rectangle((0, 0), strip_width, canvas.height, fill=False, ec=MUTED, lw=0.5, ls="--", clip_on=False)
    )
    for index, taker in enumerate(tables.to_records(frame)):
        row, column = divmod(index, STRIP_COLUMN_COUNT)
        _draw_strip_cell(canvas.ax, taker, column * cell_width + 5, 3 + row * cell_height, cell_width - 10)
    is_simulated = tables.is_simulated(frame)
    note = "SIMULATED DATA. " * is_simulated + "YOUR left and right, in goal. In %. ? = toss-up."
    note = truncate_text(note, strip_width - 8, SMALL_PT, True)
    draw_text(canvas.ax, 5, canvas.height - 6.5, note, SMALL_PT, True, color=theme.RED if is_simulated else FOREGROUND)
    return canvas.ax


def get_strip_height_in(taker_count: int) -> float:
    """Return the printed height of a strip with `taker_count` takers."""
    return 0.2 + 0.72 * math.ceil(taker_count / STRIP_COLUMN_COUNT)


def sort_latest_first(kicks: list[Row]) -> list[Row]:
    """Return the dated `kicks` from the latest to the earliest, and then those whose order in time is unknown."""
    return sorted(kicks, key=lambda kick: (kick["match_date"] is None, -kick["time_order"]))


def get_taker_label(taker: Row) -> str:
    """Return the taker's name, or a description by foot for a row that is not one person."""
    noun = f"{taker['foot']}-footer" if taker["foot"] else "taker"
    return taker["taker_known_as"] or (f"Other {noun}" if taker["kind"] == "any" else f"Unnamed {noun}s")


def _show_empty_state(ax: Axes | None) -> Axes:
    return Panel(ax, pd.DataFrame(), "Penalties").show_empty_state("No taker is known.")


def _draw_strip_cell(ax: Axes, taker: Row, left: float, top: float, width: float) -> None:
    dive, name, centre_x = taker["recommended_dive_keeper_view"], get_taker_label(taker), left + width / 2
    first_name, *other_names = name.split()
    if measure_text(name, 7.5, True) > width and other_names and taker["kind"] == "named":
        name = f"{first_name[0]}. {' '.join(other_names)}"
    size = min(7.5, max(5.5, 7.5 * width / measure_text(name, 7.5, True)))
    draw_text(ax, centre_x, top + 6, truncate_text(name, width, size, True), size, True, ha="center")
    for index, (side, suffix) in enumerate(_SIDE_SUFFIXES.items()):
        x = left + index * width / 3
        fill, color = (FOREGROUND, BACKGROUND) if side == dive else (BACKGROUND, FOREGROUND)
        ax.add_patch(Rectangle((x, top + 12), width / 3, 17, fc=fill, ec=FOREGROUND, lw=0.8))
        draw_text(ax, x + width / 6, top + 21, f"{100 * taker[f'p_{suffix}']:.0f}", 9, True, ha="center", color=color)
    draw_text(ax, centre_x, top + 36.5, DIVE_LABELS[dive] + " ?" * _is_toss_up(taker), 9, True, ha="center")
    if taker["kind"] != "any":
        foot = f"{taker['foot']} foot, " if taker["foot"] else ""
        draw_text(
            ax,
            centre_x,
            top + 45.5,
            foot + format_count(taker["kicks_with_side"], "kick"),
            5.5,
            ha="center",
            color=MUTED,
        )


def _is_toss_up(taker: Row) -> bool:
    return bool(taker["chance_dive_is_best"] < 0.6)


def _describe_dive(taker: Row) -> str:
    dive = taker["recommended_dive_keeper_view"]
    best, second, _ = sorted((taker[f"save_chance_{suffix}"] for suffix in _SIDE_SUFFIXES.values()), reverse=True)
    caveat = "; a toss-up" if _is_toss_up(taker) else ""
    return f"{'' if dive == 'centre' else 'Dive '}{DIVE_LABELS[dive]}  saves {best:.0%}, next best {second:.0%}{caveat}"


def _describe_record(taker: Row) -> str:
    record = f"Scored {taker['goals']:.0f} of {taker['kicks_with_outcome']:.0f}." if taker["kicks_with_outcome"] else ""
    if taker["kind"] != "named":
        return f"{record} The chances go by foot alone."
    if not taker["kicks_with_height"]:
        return f"{record} Heights are not recorded."
    heights = ", ".join(f"{taker[f'p_height_{height}']:.0%} {height}" for height in ZONE_HEIGHTS)
    return f"{record} Next kick: {heights}."


def _fill_zones(ax: Axes, taker: Row, zones: list[Row]) -> None:
    """Shade each zone by its probability. If `zones` is empty, shade each side."""
    cells = [
        (zone["side_keeper_view"], ZONE_HEIGHTS.index(zone["height"]), 1, zone["probability"] * 1.5) for zone in zones
    ] or [(side, 0, 3, taker[f"p_{suffix}"] * 0.7) for side, suffix in _SIDE_SUFFIXES.items()]
    for side, row, row_span, alpha in cells:
        corner, height = (_SIDE_X_M[side] - ZONE_WIDTH_M / 2, row * ZONE_HEIGHT_M), row_span * ZONE_HEIGHT_M
        ax.add_patch(
            Rectangle(corner, ZONE_WIDTH_M, height, fc=theme.BLUE, alpha=min(alpha, 0.7), ec=theme.LIGHT_GREY, zorder=0)
        )


def _draw_kicks(ax: Axes, kicks: dict[int, Row]) -> None:
    """Draw `kicks`, which are keyed by number, with 1 the latest.

    Kicks with no coordinates are spaced evenly across their zone, or under the goal if they have no height.
    """
    zone_totals = Counter(
        (kick["side_keeper_view"], kick["height"]) for kick in kicks.values() if not _has_coordinates(kick)
    )
    drawn_counts = Counter[tuple[str, str | None]]()
    for number, kick in kicks.items():
        side, height = zone = kick["side_keeper_view"], kick["height"]
        if _has_coordinates(kick):
            max_x = pitch.HALF_GOAL_M + 0.25
            x, y = min(max(kick["keeper_right_m"], -max_x), max_x), min(kick["height_m"], pitch.GOAL_HEIGHT_M + 0.2)
        else:
            spacing = ZONE_WIDTH_M / max(zone_totals[zone] + 1, _MIN_SLOTS_PER_ZONE)
            x = _SIDE_X_M[side] + (drawn_counts[zone] - (zone_totals[zone] - 1) / 2) * spacing
            y = (ZONE_HEIGHTS.index(height) + 0.5) * ZONE_HEIGHT_M if height else -0.32
            drawn_counts[zone] += 1
        style, zorder = _OUTCOME_STYLES[_classify_outcome(kick)], 4 + 1 / number
        is_numbered = number <= MAX_NUMBERED_KICKS and kick["match_date"] is not None
        style.draw_points(
            ax, [x], [y], s=(style.size_pt * (1.6 if is_numbered else 1)) ** 2, zorder=zorder, clip_on=False
        )
        if is_numbered:
            color = BACKGROUND if kick["is_goal"] else FOREGROUND
            draw_text(ax, x, y, str(number), 5.5, True, ha="center", color=color, zorder=zorder)


def _has_coordinates(kick: Row) -> bool:
    return kick["keeper_right_m"] is not None and kick["height_m"] is not None


def _classify_outcome(kick: Row) -> str | None:
    return None if kick["is_goal"] is None else "goal" if kick["is_goal"] else "saved" if kick["is_save"] else "other"
