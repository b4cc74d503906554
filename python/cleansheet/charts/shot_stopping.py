"""Charts of goals conceded against expectation (for one keeper, across a league and over time), and of handling."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator, PercentFormatter

from cleansheet.charts import tables
from cleansheet.charts.keepers import get_keeper_labels, get_league_label, is_highlighted
from cleansheet.charts.labels import label_points
from cleansheet.charts.panel import Panel
from cleansheet.charts.tables import Table
from cleansheet.charts.theme import BLUE, BORDER, FOREGROUND, GREY, LIGHT_BLUE, LIGHT_GREY, MUTED, RED, SeriesStyle
from cleansheet.charts.typography import draw_text, truncate_text
from cleansheet.common.football_labels import format_shots_on_target
from cleansheet.common.formatting import UNKNOWN, format_code, format_count, format_date, format_probability
from cleansheet.modelling.skill import compute_goals_distribution

_MAX_POINT_LABELS = 14
_MIN_SAVES_FOR_PERCENTAGES = 10
_MAX_OPPONENT_LABELS = 7
_OPPONENT_LABEL_PT = 5.6
_HANDLING_COLORS = {"held": BLUE, "parried_safe": LIGHT_BLUE, "parried_into_danger": RED}


def luck_histogram(shots: Table, ax: Axes | None = None, *, subject: str | None = None) -> Axes:
    """Plot the distribution of goals that an average keeper concedes from `shots`, and mark the observed total.

    Parameters
    ----------
    shots : Table
        Rows of fct_shots. Only shots on target outside shoot-outs are used. A column `league_psxg`, as in a report's
        shots, replaces `psxg` where it is not null.
    ax : Axes, optional
        The axes to draw in. Default: a new figure.
    subject : str, optional
        The line above the title. Default: the keeper's name, if every row has the same one.

    Returns
    -------
    Axes
        The axes that contain the data.
    """
    frame = tables.read_shots_on_target(shots)
    panel = Panel(ax, frame, "Skill or luck?", subject)
    if frame.empty:
        return panel.show_empty_state("No shot on target.")
    league_psxg = frame.reindex(columns=["league_psxg"])["league_psxg"].astype(float)
    probabilities = compute_goals_distribution(league_psxg.fillna(frame["psxg"]).to_numpy(float))
    conceded, baseline = int(frame["is_goal"].sum()), "league" if league_psxg.notna().any() else "model"
    panel.add_paragraph(
        f"The {baseline}’s average keeper concedes {conceded}{' or fewer' if conceded else ''} from the same "
        f"{format_shots_on_target(len(frame))} {format_probability(probabilities[: conceded + 1].sum())} of the time."
    )
    panel.add_legend(SeriesStyle("As good or better", "s", BLUE), SeriesStyle("Worse", "s", BORDER))
    plot = panel.add_labelled_axes("Goals conceded by an average keeper", "Chance")
    peak = probabilities.max()
    likely_totals = np.append(np.flatnonzero(probabilities > peak / 300), conceded)
    first, last = likely_totals.min(), likely_totals.max()
    totals = np.arange(first, last + 1)
    colors = [BLUE if total <= conceded else BORDER for total in totals]
    plot.bar(totals, probabilities[totals], 0.85, color=colors, linewidth=0)
    plot.vlines(conceded, probabilities[conceded], peak * 1.1, color=FOREGROUND, linewidth=0.9)
    x_fraction = (conceded - first + 0.5) / len(totals)
    alignment = "left" if x_fraction < 0.2 else "right" if x_fraction > 0.8 else "center"
    draw_text(plot, conceded, peak * 1.11, f"Conceded {conceded}", bold=True, ha=alignment, va="bottom")
    plot.set(xlim=(first - 0.7, last + 0.7), ylim=(0, peak * 1.24))
    plot.set_yticks([tick for tick in MaxNLocator(4, steps=[1, 2, 5]).tick_values(0, peak) if tick <= peak * 1.1])
    plot.xaxis.set_major_locator(MaxNLocator(10, integer=True, steps=[1, 2, 5, 10]))
    plot.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    return plot


def psxg_against_goals(
    keepers: Table, ax: Axes | None = None, *, highlight: str | None = None, subject: str | None = None
) -> Axes:
    """Plot goals conceded against PSxG faced, and label the keepers furthest from the diagonal where space allows.

    Parameters
    ----------
    keepers : Table
        Rows of fct_goalkeeper_seasons or fct_goalkeeper_careers.
    ax : Axes, optional
        The axes to draw in. Default: a new figure.
    highlight : str, optional
        The key or name of a keeper to emphasize.
    subject : str, optional
        The line above the title. Default: the competition and season, if every row has the same ones.

    Returns
    -------
    Axes
        The axes that contain the data.
    """
    frame = tables.read_mart(keepers, "fct_goalkeeper_seasons", "psxg_faced", "goals_conceded", "shots_on_target")
    frame = frame[tables.is_true(frame["shots_on_target"] > 0)]
    subject = get_league_label(frame) if subject is None else subject
    panel = Panel(ax, frame, "The keeper or the defence?", subject, (5, 4.6))
    if frame.empty:
        return panel.show_empty_state("No keeper here has faced a shot on target.")
    panel.add_paragraph(
        f"{format_count(len(frame), 'keeper')}, {format_shots_on_target(frame['shots_on_target'].sum())}. "
        "Further right, the keeper played more or the defence allowed more. Below the line beats the model."
    )
    highlighted = np.array([is_highlighted(row, highlight) for row in tables.to_records(frame)])
    labels = get_keeper_labels(frame)
    highlight_style = SeriesStyle(labels[highlighted.argmax()], "D", fill=RED)
    panel.add_legend(*([highlight_style] if highlighted.any() else []))
    plot = panel.add_labelled_axes("Goals an average keeper concedes from the same shots (PSxG)", "Goals conceded")
    points = frame[["psxg_faced", "goals_conceded"]].to_numpy(float)
    limit = max(points.max(), 1) * 1.08
    # The best keepers are furthest right, and their labels need a margin there.
    plot.set(xlim=(0, limit * 1.3), ylim=(0, limit))
    plot.locator_params(integer=True)
    plot.plot([0, limit], [0, limit], color=MUTED, linewidth=0.7, linestyle="--")
    SeriesStyle("", "o", BLUE, fill=LIGHT_BLUE, size_pt=4.5).draw_points(plot, *points[~highlighted].T, clip_on=False)
    highlight_style.draw_points(plot, *points[highlighted].T, clip_on=False, zorder=4)
    indices = np.lexsort((-abs(points[:, 0] - points[:, 1]), ~highlighted))[:_MAX_POINT_LABELS]
    label_points(plot, points, {int(index): labels[index] for index in indices}, highlighted)
    return plot


def form(matches: Table, ax: Axes | None = None, *, subject: str | None = None) -> Axes:
    """Plot one keeper's goals prevented in each match, and their rolling sum over up to ten matches.

    Parameters
    ----------
    matches : Table
        One keeper's rows of fct_goalkeeper_form.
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
        If a `career_match_number` occurs more than once.
    """
    frame = tables.read_mart(matches, "fct_goalkeeper_form", "career_match_number", "rolling_goals_prevented")
    tables.check_unique_key(frame, ["career_match_number"], "one keeper")
    frame = frame.sort_values("career_match_number")
    panel = Panel(ax, frame, "Form", subject)
    if len(frame) < 2:
        return panel.show_empty_state("Form needs two dated matches or more.")
    match_numbers, x = frame["career_match_number"].to_numpy(int), np.arange(len(frame))
    window_sizes = frame["rolling_matches"].to_numpy(int)
    # The mart's window runs over the full career. Hide the windows that include a match missing from `matches`.
    is_complete = x + 1 - np.searchsorted(match_numbers, match_numbers - window_sizes + 1) == window_sizes
    has_line = is_complete.sum() > 1 and len(frame) > _MAX_OPPONENT_LABELS
    panel.add_paragraph(
        f"{format_count(len(frame), 'match', 'matches')} in order. "
        + ("The line sums up to ten at a time." if has_line else "One match is mostly luck.")
    )
    line_style = SeriesStyle("Last ten", "none", BLUE, linestyle="-")
    if has_line:
        panel.add_legend(line_style, SeriesStyle("95% range", "s", LIGHT_BLUE), SeriesStyle("One match", "s", GREY))
    plot = panel.add_labelled_axes("", "Goals prevented")
    if has_line:
        total, low, high = (
            frame[f"rolling_goals_prevented{suffix}"].where(is_complete) for suffix in ("", "_low", "_high")
        )
        plot.fill_between(x, low, high, color=LIGHT_BLUE, alpha=0.55, linewidth=0)
        line_style.draw_line(plot, x, total)
    match_width = (panel.width - 32) / len(frame)
    plot.vlines(x, 0, frame["goals_prevented"], color=GREY, linewidth=min(16, match_width * 0.6))
    plot.axhline(0, color=MUTED, linewidth=0.6)
    plot.update_datalim([(0, -1), (0, 1)])
    plot.set_xlim(-0.5, len(frame) - 0.5)
    _label_matches(plot, frame, match_width)
    return plot


def _label_matches(ax: Axes, matches: pd.DataFrame, match_width: float) -> None:
    """Label the x axis with opponents if there are few matches, and otherwise with three dates."""
    if len(matches) <= _MAX_OPPONENT_LABELS:
        ax.set_xticks([])
        style: dict[str, Any] = {"transform": ax.get_xaxis_transform(), "ha": "center", "va": "top", "color": MUTED}
        for x, name in enumerate(matches["opponent_name"].fillna(UNKNOWN)):
            label = truncate_text(name, match_width - 1, _OPPONENT_LABEL_PT)
            draw_text(ax, x, -0.025, label, _OPPONENT_LABEL_PT, **style)
        return
    ticks = [0, len(matches) // 2, len(matches) - 1]
    ax.set_xticks(ticks, [format_date(matches["match_date"].iloc[tick]) for tick in ticks])
    ax.get_xticklabels()[0].set_horizontalalignment("left")
    ax.get_xticklabels()[-1].set_horizontalalignment("right")


def handling(keepers: Table, ax: Axes | None = None, *, subject: str | None = None) -> Axes:
    """Plot the shares of each keeper's saves that were held, parried to safety and parried into danger.

    Parameters
    ----------
    keepers : Table
        A few rows of fct_goalkeeper_seasons, fct_goalkeeper_careers or fct_goalkeeper_stats.
    ax : Axes, optional
        The axes to draw in. Default: a new figure.
    subject : str, optional
        The line above the title. Default: the keeper's name, if every row has the same one.

    Returns
    -------
    Axes
        The axes that contain the data.
    """
    columns = [f"saves_{category}" for category in _HANDLING_COLORS]
    frame = tables.read_mart(keepers, "fct_goalkeeper_seasons", *columns)
    panel = Panel(ax, frame, "Held or parried?", subject, (4.8, 1 + 1.3 * min(max(len(frame), 1), 8)))
    frame = frame[frame[columns].sum(axis=1) > 0]
    if frame.empty:
        return panel.show_empty_state("The data has no save whose handling is known.")
    saves = frame[columns].to_numpy(float)
    panel.add_paragraph(f"{format_count(saves.sum(), 'save')} whose handling is known.")
    plot = panel.add_axes()
    plot.set_axis_off()
    lines_per_keeper = len(columns) + (len(frame) > 1)
    for index, (label, counts) in enumerate(zip(get_keeper_labels(frame), saves, strict=True)):
        tops, shares = (index + 1) * lines_per_keeper - np.arange(len(columns), 0, -1), counts / counts.sum()
        if len(frame) > 1:
            draw_text(plot, 0, tops[0] - 0.4, truncate_text(label, panel.width, bold=True), bold=True)
        plot.barh(tops + 0.62, 1, 0.34, color=LIGHT_GREY)
        plot.barh(tops + 0.62, shares, 0.34, color=list(_HANDLING_COLORS.values()))
        for top, category, count, share in zip(tops, _HANDLING_COLORS, counts, shares, strict=True):
            draw_text(plot, 0, top + 0.22, format_code(category))
            percentage = f" ({share:.0%})" * bool(counts.sum() >= _MIN_SAVES_FOR_PERCENTAGES)
            draw_text(plot, 1, top + 0.22, f"{count:,.0f}{percentage}", ha="right")
    plot.set(xlim=(0, 1), ylim=(max(lines_per_keeper * len(frame), (panel.bottom - panel.top) / 36), 0))
    return plot
