"""Diagnostic charts for the models and the metrics derived from them."""

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import NullLocator, PercentFormatter
from numpy.typing import ArrayLike

from cleansheet.charts import tables
from cleansheet.charts.panel import Panel
from cleansheet.charts.tables import Table
from cleansheet.charts.theme import BACKGROUND, BLUE, GREY, LIGHT_BLUE, MUTED, RED, SeriesStyle
from cleansheet.common.formatting import format_count

_PROBABILITY_TICKS = (0, 0.25, 0.5, 0.75, 1)
_CURVE_STYLES = {
    "test_brier": SeriesStyle("Own model, new matches", "o", BLUE, size_pt=3.5, linestyle="-"),
    "training_brier": SeriesStyle("Own model, its training matches", "s", GREY, BACKGROUND, size_pt=3.5, linestyle="-"),
    "shipped_brier": SeriesStyle("Shipped model", "none", linestyle="--"),
    "elsewhere_brier": SeriesStyle("Fitted on other competitions", "none", RED, linestyle=":"),
}


def calibration(bins: Table, ax: Axes | None = None, *, model: str = "psxg", subject: str | None = None) -> Axes:
    """Plot a model's observed rate against its predicted probability, with 95% intervals.

    Parameters
    ----------
    bins : Table
        One provider's rows of fct_model_calibration.
    ax : Axes, optional
        The axes to draw in. Default: a new figure.
    model : str, default "psxg"
        The value of the `model` column to plot.
    subject : str, optional
        The line above the title. Default: `model`.

    Returns
    -------
    Axes
        The axes that contain the data.
    """
    frame = tables.read_mart(bins, "fct_model_calibration", "model", "shots", "predicted_rate", "observed_rate")
    panel = Panel(ax, frame, "Do the chances come true?", model if subject is None else subject, (4.4, 4.2))
    frame = frame[frame["model"] == model]
    if frame.empty:
        return panel.show_empty_state(f"No shot has a value of {model}.")
    panel.add_paragraph(
        f"{format_count(frame['shots'].sum(), 'shot')}, grouped by tenths of probability, with 95% ranges. "
        "A true model follows the dashed line."
    )
    plot = panel.add_labelled_axes(
        "Predicted chance", f"Share that were {'saved' if model == 'xs' else 'goals'}", right=12
    )
    plot.plot([0, 1], [0, 1], color=MUTED, linewidth=0.7, linestyle="--")
    _draw_estimates(plot, frame["predicted_rate"], frame, "observed_rate")
    plot.set(xlim=(-0.03, 1), ylim=(-0.03, 1), xticks=_PROBABILITY_TICKS, yticks=_PROBABILITY_TICKS)
    for axis in (plot.xaxis, plot.yaxis):
        axis.set_major_formatter(PercentFormatter(1, decimals=0))
    return plot


def learning_curve(
    curves: Table, ax: Axes | None = None, *, model: str = "psxg", competition: str = "all", subject: str | None = None
) -> Axes:
    """Plot a model's Brier score against the number of training matches.

    Parameters
    ----------
    curves : Table
        Rows of fct_study_learning_curves. That mart has no `provider` column, so add one to get a data credit.
    ax : Axes, optional
        The axes to draw in. Default: a new figure.
    model : str, default "psxg"
        The value of the `model` column to plot.
    competition : str, default "all"
        The value of the `competition` column to plot.
    subject : str, optional
        The line above the title. Default: `model`.

    Returns
    -------
    Axes
        The axes that contain the data.
    """
    frame = tables.to_frame(curves)
    panel = Panel(ax, frame, "How many matches does a model need?", model if subject is None else subject)
    if len(frame):
        frame = frame[(frame["model"] == model) & (frame["competition"] == competition)].sort_values("training_matches")
    if frame.empty:
        return panel.show_empty_state("There are too few matches for a learning curve.")
    match_counts = frame["training_matches"]
    scope = "all competitions" if competition == "all" else competition
    panel.add_paragraph(
        f"Fits on {match_counts.min():,} to {match_counts.max():,} matches of {scope}. Lower is better."
    )
    styles = {column: style for column, style in _CURVE_STYLES.items() if frame[column].notna().any()}
    panel.add_legend(*styles.values())
    plot = panel.add_labelled_axes("Matches fitted on", "Brier score", left=28)
    for column, style in styles.items():
        style.draw_line(plot, match_counts, frame[column])
    plot.set(xscale="log", xlim=(match_counts.min() / 1.4, match_counts.max() * 1.4))
    plot.set_xticks(match_counts, [str(count) for count in match_counts])
    plot.xaxis.set_minor_locator(NullLocator())
    return plot


def reliability(samples: Table, ax: Axes | None = None, *, subject: str | None = None) -> Axes:
    """Plot the split-half correlation of goals prevented at each sample size, with 95% intervals.

    Parameters
    ----------
    samples : Table
        One provider's rows of fct_shot_reliability.
    ax : Axes, optional
        The axes to draw in. Default: a new figure.
    subject : str, optional
        The line above the title. Default: none.

    Returns
    -------
    Axes
        The axes that contain the data.
    """
    frame = tables.read_mart(samples, "fct_shot_reliability", "shots", "keepers", "split_half_correlation")
    panel = Panel(ax, frame, "Does shot stopping repeat?", subject, (4.4, 4.2))
    if frame.empty:
        return panel.show_empty_state("This needs eight keepers with ten shots on target each.")
    frame = frame.sort_values("shots")
    panel.add_paragraph(
        "Goals prevented on each keeper’s odd shots against the even ones, with 95% ranges. At zero, it is all luck."
    )
    plot = panel.add_labelled_axes("Shots on target (keepers)", "Correlation")
    plot.axhline(0, color=MUTED, linewidth=0.6)
    _draw_estimates(plot, range(len(frame)), frame, "split_half_correlation")
    plot.set(xlim=(-0.5, len(frame) - 0.5), ylim=(-1, 1))
    plot.set_xticks(range(len(frame)), [f"{row.shots} ({row.keepers})" for row in frame.itertuples()])
    return plot


def _draw_estimates(ax: Axes, x: ArrayLike, frame: pd.DataFrame, column: str) -> None:
    """Draw `column` as points, with vertical intervals from its `_low` and `_high` columns."""
    ax.vlines(x, frame[f"{column}_low"], frame[f"{column}_high"], color=LIGHT_BLUE, linewidth=2.2)
    SeriesStyle("", "o", BLUE, size_pt=4).draw_points(ax, x, frame[column], clip_on=False)
