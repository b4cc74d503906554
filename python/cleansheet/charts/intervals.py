"""Interval plots: one row for each keeper, season or situation, with its estimate, 95% interval and shot count."""

from dataclasses import dataclass
from typing import Literal

import pandas as pd
from matplotlib.axes import Axes

from cleansheet.charts import tables
from cleansheet.charts.keepers import check_single_baseline, get_keeper_labels, get_league_label, is_highlighted
from cleansheet.charts.panel import Panel
from cleansheet.charts.tables import Row, Table
from cleansheet.charts.theme import BACKGROUND, BLUE, FOREGROUND, GREY, LIGHT_BLUE, MUTED, RED, SMALL_PT, SeriesStyle
from cleansheet.charts.typography import draw_text, measure_text, truncate_text
from cleansheet.common.football_labels import format_shots_on_target
from cleansheet.common.formatting import format_count, format_number, format_signed
from cleansheet.modelling.skill import MIN_SHOTS_TO_RANK

Measure = Literal["goals_prevented", "skill_per_shot"]
ROW_HEIGHT_IN = 0.15
# The height of the title, axis, legend and credit.
PANEL_OVERHEAD_IN = 1.4
_MIN_ROW_HEIGHT_PT = 9.0
_MAX_ROW_HEIGHT_PT = 20.0
# With fewer shots, the normal approximation of the interval is too inaccurate to call a difference significant.
_MIN_SHOTS_FOR_SIGNIFICANCE = 10
_SIGNIFICANT = SeriesStyle("Clear of average", size_pt=4)
_INSIGNIFICANT = SeriesStyle(
    f"Could be chance, or under {_MIN_SHOTS_FOR_SIGNIFICANCE} shots", fill=BACKGROUND, size_pt=4
)
_LEAGUE_AVERAGE = SeriesStyle("League average", "d", RED, size_pt=2.5)
_AXIS_LABELS = {
    "goals_prevented": "Goals prevented",
    "skill_per_shot": "Goals prevented per 100 shots, allowing for luck",
}
_SITUATION_LABELS = {
    "in_the_box": "In the box",
    "long_range": "Outside the box",
    "one_on_one": "One-on-ones",
    "foot": "Kicked",
    "header": "Headed",
    "open_play": "Open play",
    "set_piece": "Set pieces",
    "penalty": "Penalties",
}


@dataclass(frozen=True)
class _Entry:
    """One row of the plot. An entry with no `row` marks omitted entries."""

    label: str
    row: Row | None = None
    is_highlighted: bool = False


def ranking(
    keepers: Table,
    ax: Axes | None = None,
    *,
    measure: Measure = "goals_prevented",
    highlight: str | None = None,
    subject: str | None = None,
) -> Axes:
    """Plot keepers in descending order of `measure`, with 95% intervals.

    If they do not all fit, the best, the worst and the highlighted keeper are kept, and each gap shows how many
    keepers it omits.

    Parameters
    ----------
    keepers : Table
        Rows of fct_goalkeeper_seasons or fct_goalkeeper_careers.
    ax : Axes, optional
        The axes to draw in. Default: a new figure.
    measure : {"goals_prevented", "skill_per_shot"}
        The column to rank by. Skill is shown per 100 shots, for keepers who faced enough shots to be ranked.
    highlight : str, optional
        The key or name of a keeper to emphasize.
    subject : str, optional
        The line above the title. Default: the competition and season, if every row has the same ones.

    Returns
    -------
    Axes
        The axes that contain the data.

    Raises
    ------
    CleansheetError
        If `measure` is skill, and the rows have different competitions or baselines.
    """
    frame = tables.read_mart(keepers, "fct_goalkeeper_seasons", *_get_columns(measure))
    is_skill = measure == "skill_per_shot"
    min_shots = MIN_SHOTS_TO_RANK if is_skill else 1
    frame = frame[tables.is_true(frame["shots_on_target"] >= min_shots)].dropna(subset=measure)
    if is_skill:
        check_single_baseline(frame)
    frame = frame.sort_values(measure, ascending=False, kind="stable")
    title = "Who is the best shot-stopper?" if is_skill else "Who prevented the most goals?"
    subject = get_league_label(frame) if subject is None else subject
    panel = Panel(ax, frame, title, subject, _get_figure_size(min(len(frame), 60)))
    if frame.empty:
        return panel.show_empty_state(f"No keeper here has faced {format_shots_on_target(min_shots)}.")
    sample = format_count(len(frame), "keeper") + f" of {min_shots}+ shots" * is_skill
    caveat = " About one in 20 is clear of average by luck alone." * (len(frame) > 10 and not is_skill)
    panel.add_paragraph(f"{sample}, with 95% ranges.{caveat}")
    entries = [
        _Entry(label, row, is_highlighted(row, highlight))
        for label, row in zip(get_keeper_labels(frame), tables.to_records(frame), strict=True)
    ]
    return _draw_intervals(panel, entries, measure)


def seasons(keeper_seasons: Table, ax: Axes | None = None, *, subject: str | None = None) -> Axes:
    """Plot one keeper's goals prevented in each season, oldest first, with 95% intervals.

    Parameters
    ----------
    keeper_seasons : Table
        One keeper's rows of fct_goalkeeper_seasons.
    ax : Axes, optional
        The axes to draw in. Default: a new figure.
    subject : str, optional
        The line above the title. Default: the keeper's name, if every row has the same one.

    Returns
    -------
    Axes
        The axes that contain the data.
    """
    frame = tables.read_mart(keeper_seasons, "fct_goalkeeper_seasons", "first_match_date", *_get_columns())
    frame = frame.dropna(subset="goals_prevented").sort_values("first_match_date")
    panel = Panel(ax, frame, "Season by season", subject, _get_figure_size(len(frame)))
    if frame.empty:
        return panel.show_empty_state("No season has a shot on target.")
    panel.add_paragraph(f"{format_shots_on_target(frame['shots_on_target'].sum())}, with 95% ranges.")
    rows = tables.to_records(frame)
    labels = [f"{row['season_name']} {row['competition_name']}".removeprefix("Unknown season ") for row in rows]
    entries = [
        _Entry(label if labels.count(label) == 1 else f"{row['season_name']} {row['team_name']}", row)
        for label, row in zip(labels, rows, strict=True)
    ]
    return _draw_intervals(panel, entries)


def situations(splits: Table, ax: Axes | None = None, *, subject: str | None = None) -> Axes:
    """Plot one keeper's goals prevented in each type of situation, with 95% intervals.

    Parameters
    ----------
    splits : Table
        The rows of fct_goalkeeper_splits for one keeper's season, or of fct_goalkeeper_career_splits for one keeper.
    ax : Axes, optional
        The axes to draw in. Default: a new figure.
    subject : str, optional
        The line above the title. Default: the keeper's name, if every row has the same one.

    Returns
    -------
    Axes
        The axes that contain the data.

    Raises
    ------
    CleansheetError
        If a split occurs more than once.
    """
    frame = tables.read_mart(splits, "fct_goalkeeper_splits", "split_type", "split", *_get_columns())
    tables.check_unique_key(frame, ["split_type", "split"], "one keeper's season or career")
    panel = Panel(ax, frame, "Which shots go in?", subject, (4.8, 3.0))
    rows = {row["split"]: row for row in tables.to_records(frame)}
    entries = [_Entry(label, rows[split]) for split, label in _SITUATION_LABELS.items() if split in rows]
    if not entries:
        return panel.show_empty_state("No shot on target has a known situation.")
    shot_count = frame.groupby("split_type")["shots_on_target"].sum().max()
    panel.add_paragraph(f"{format_shots_on_target(shot_count)}, with 95% ranges. A shot counts in several rows.")
    return _draw_intervals(panel, entries)


def _get_columns(measure: Measure = "goals_prevented") -> tuple[str, str, str, str]:
    return "shots_on_target", measure, f"{measure}_low", f"{measure}_high"


def _get_figure_size(row_count: int) -> tuple[float, float]:
    return 5.6, PANEL_OVERHEAD_IN + 0.3 + ROW_HEIGHT_IN * max(row_count, 4)


def _draw_intervals(panel: Panel, entries: list[_Entry], measure: Measure = "goals_prevented") -> Axes:
    has_average_marks = any(entry.row and _get_league_average(entry.row, measure) is not None for entry in entries)
    panel.add_legend(_SIGNIFICANT, _INSIGNIFICANT, *[_LEAGUE_AVERAGE] * has_average_marks)
    available_height = panel.bottom - panel.top - 36
    entries = _truncate_entries(entries, max(int(available_height / _MIN_ROW_HEIGHT_PT), 5))
    panel.bottom -= max(available_height - len(entries) * _MAX_ROW_HEIGHT_PT, 0)
    label_width = min(
        max(measure_text(entry.label, bold=entry.is_highlighted) for entry in entries), panel.width * 0.46
    )
    panel.top += 8
    for x, heading in ((panel.width - 28, "Value"), (panel.width, "Shots")):
        draw_text(panel.ax, x, panel.top, heading, SMALL_PT, ha="right", color=MUTED)
    ax = panel.add_labelled_axes(_AXIS_LABELS[measure], left=label_width + 6, right=58)
    ax.set(ylim=(len(entries) - 0.5, -0.5), yticks=[])
    ax.axvline(0, color=MUTED, linewidth=0.6)
    top, row_height = panel.top + 5, (panel.bottom - panel.top - 28) / len(entries)
    scale = 100 if measure == "skill_per_shot" else 1
    records, league_averages = [], []
    for index, entry in enumerate(entries):
        y, bold = top + (index + 0.5) * row_height, entry.is_highlighted
        color = BLUE if bold else FOREGROUND if entry.row else MUTED
        draw_text(panel.ax, 0, y, truncate_text(entry.label, label_width, bold=bold), bold=bold, color=color)
        if entry.row:
            shot_count, *estimates = (entry.row[column] for column in _get_columns(measure))
            value, low, high = (scale * estimate for estimate in estimates)
            draw_text(panel.ax, panel.width - 28, y, format_signed(value), bold=bold, ha="right", color=color)
            draw_text(panel.ax, panel.width, y, format_number(shot_count), ha="right", color=MUTED)
            records.append((index, value, low, high, bold, _is_significant(entry.row, measure)))
            league_averages.append(_get_league_average(entry.row, measure))
    intervals = pd.DataFrame(records, columns=["y", "value", "low", "high", "bold", "is_significant"])
    colors = [BLUE if bold else GREY if intervals["bold"].any() else LIGHT_BLUE for bold in intervals["bold"]]
    ax.hlines(intervals["y"], intervals["low"], intervals["high"], colors=colors, linewidth=2.2)
    if has_average_marks:
        _LEAGUE_AVERAGE.draw_points(ax, pd.Series(league_averages, dtype=float), intervals["y"])
    for style, mask in ((_SIGNIFICANT, intervals["is_significant"]), (_INSIGNIFICANT, ~intervals["is_significant"])):
        style.draw_points(ax, intervals["value"][mask], intervals["y"][mask])
    return ax


def _get_league_average(row: Row, measure: Measure) -> float | None:
    """Return `measure` for the league's average keeper on the shots of `row`, or None if it is unknown or always 0."""
    league_value = row.get("goals_prevented_vs_league") if measure == "goals_prevented" else None
    return None if league_value is None else float(row[measure] - league_value)


def _is_significant(row: Row, measure: Measure) -> bool:
    """Return whether the interval of `measure` excludes the league's average, or else 0."""
    shot_count, _, low, high = (row[column] for column in _get_columns(measure))
    average = _get_league_average(row, measure) or 0
    return bool(shot_count >= _MIN_SHOTS_FOR_SIGNIFICANCE and not low <= average <= high)


def _truncate_entries(entries: list[_Entry], max_count: int) -> list[_Entry]:
    """Reduce `entries` to `max_count`, replacing each omitted run with an entry that gives its length.

    Highlighted entries have priority. The rest are taken from the top and the bottom in a ratio of two to one.
    """
    count = len(entries)
    if count <= max_count:
        return entries
    by_priority = sorted(
        range(count), key=lambda index: (not entries[index].is_highlighted, min(index, 2 * (count - index) - 1.5))
    )
    for kept_count in range(max_count - 1, 0, -1):
        kept_indices = sorted(by_priority[:kept_count])
        visible: list[_Entry] = []
        for previous_index, index in zip([-1, *kept_indices], [*kept_indices, count], strict=True):
            omitted = entries[previous_index + 1 : index]
            visible += [_Entry(f"… {len(omitted)} more")] if len(omitted) > 1 else omitted
            visible += entries[index : index + 1]
        if len(visible) <= max_count:
            break
    return visible
