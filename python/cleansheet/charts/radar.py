"""The chart of a keeper's percentiles on the pillars of the goalkeeper score."""

from dataclasses import replace

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from cleansheet.charts import tables
from cleansheet.charts.panel import Panel
from cleansheet.charts.tables import Table
from cleansheet.charts.theme import BACKGROUND, BLUE, BORDER, GREY, MUTED, RED, SMALL_PT, SeriesStyle
from cleansheet.charts.typography import draw_text
from cleansheet.common.formatting import format_number
from cleansheet.errors import CleansheetError

_PILLAR_LABELS = {
    "shot_stopping": "Shot stopping",
    "penalties": "Penalties",
    "errors": "Few errors",
    "claiming": "Claiming",
    "sweeping": "Sweeping",
    "distribution": "Distribution",
    "discipline": "Discipline",
    "availability": "Minutes",
}
_KEEPER_STYLES = (
    SeriesStyle("", "o", BLUE, size_pt=3.5, linestyle="-"),
    SeriesStyle("", "s", RED, fill=BACKGROUND, size_pt=3.5, linestyle="--"),
)
_KEY_COLUMN = "goalkeeper_season_key"


def radar(pillars: Table, ax: Axes | None = None, *, peers: str = "", subject: str | None = None) -> Axes:
    """Plot the percentiles of one or two keeper-seasons on the pillars of the goalkeeper score.

    A pillar with no percentile has no spoke, because a spoke at zero would look like the worst in the league. With
    fewer than three pillars, the chart is a dot plot.

    Parameters
    ----------
    pillars : Table
        The rows of fct_goalkeeper_score_pillars for one or two keeper-seasons.
    ax : Axes, optional
        The axes to draw in. Default: a new figure.
    peers : str, optional
        A description of the comparison group. Default: the `score_peers` column, if there is one.
    subject : str, optional
        The line above the title. Default: the keeper's name, if every row has the same one.

    Returns
    -------
    Axes
        The axes that contain the data.

    Raises
    ------
    CleansheetError
        If `pillars` has more than two keeper-seasons.
    """
    frame = tables.read_mart(pillars, "fct_goalkeeper_score_pillars", _KEY_COLUMN, "pillar", "percentile")
    keepers = frame.drop_duplicates(_KEY_COLUMN)
    if len(keepers) > len(_KEEPER_STYLES):
        raise CleansheetError(f"Expected one or two keeper-seasons for a radar, but `pillars` has {len(keepers):,}.")
    panel = Panel(ax, frame, "Against the peers", subject, (4.4, 4.2))
    percentiles = frame.pivot(index="pillar", columns=_KEY_COLUMN, values="percentile").reindex(list(_PILLAR_LABELS))
    percentiles = percentiles[list(keepers[_KEY_COLUMN])].dropna() if len(keepers) else percentiles.iloc[:0]
    if percentiles.empty:
        return panel.show_empty_state("Too few minutes or too few peers for percentiles.")
    peer_groups = frame["score_peers"].unique() if "score_peers" in frame else ["the keepers of the same season"]
    panel.add_paragraph(
        f"Percentiles among {peers or ', and '.join(peer_groups)}. Higher is better; small gaps are chance."
    )
    if missing := [label.lower() for pillar, label in _PILLAR_LABELS.items() if pillar not in percentiles.index]:
        panel.add_footnote(f"Not in the data: {', '.join(missing).replace('few ', '')}.")
    if "opportunities" in frame and len(untested := frame.loc[frame["opportunities"] == 0, "pillar"].unique()):
        panel.add_footnote(f"Taken as average where never tested: {', '.join(untested).replace('_', ' ')}.")
    if len(keepers) == 1 and (score := tables.get_constant_value(frame, "goalkeeper_score")):
        panel.add_paragraph(f"Their weighted mean, the goalkeeper score, is {float(score):.0f}.")
    names = keepers[tables.get_name_column(keepers)]
    panel.add_legend(
        *(
            replace(style, label=str(name))
            for style, name in zip(_KEEPER_STYLES, names, strict=False)
            if len(names) > 1
        ),
        SeriesStyle("Median", "none", GREY, linestyle=":"),
    )
    return _draw_spokes(panel, percentiles) if len(percentiles) > 2 else _draw_dot_plot(panel, percentiles)


def _format_percentiles(values: pd.Series) -> str:
    return " v ".join(map(format_number, values))


def _draw_spokes(panel: Panel, percentiles: pd.DataFrame) -> Axes:
    """Draw the radar. Coordinates are in points from its centre, so label offsets do not depend on its size."""
    plot, half_width, half_height = panel.add_axes(), panel.width / 2, (panel.bottom - panel.top - 10) / 2
    plot.set(xlim=(-half_width, half_width), ylim=(-half_height, half_height))
    plot.set_axis_off()
    radius = max(min(half_width - 54, half_height - 22), 10)
    angles = np.linspace(0, 2 * np.pi, len(percentiles) + 1)
    unit_x, unit_y = np.sin(angles), np.cos(angles)
    for fraction in (0.25, 0.5, 0.75, 1):
        color, linestyle, linewidth = (MUTED, ":", 0.9) if fraction == 0.5 else (BORDER, "-", 0.5)
        plot.plot(unit_x * radius * fraction, unit_y * radius * fraction, color=color, ls=linestyle, lw=linewidth)
    for x, y, (pillar, values) in zip(unit_x, unit_y, percentiles.iterrows(), strict=False):
        plot.plot([0, x * radius], [0, y * radius], color=BORDER, linewidth=0.5)
        alignment = "center" if abs(x) < 0.1 else "left" if x > 0 else "right"
        label_x, label_y = x * (radius + 6), y * (radius + 13)
        draw_text(plot, label_x, label_y + 4.5, _PILLAR_LABELS[pillar], ha=alignment)
        draw_text(plot, label_x, label_y - 4.5, _format_percentiles(values), bold=True, ha=alignment)
    for style, key in zip(_KEEPER_STYLES, percentiles, strict=False):
        radii = np.resize(percentiles[key].to_numpy(float), len(angles)) / 100 * radius
        plot.fill(unit_x * radii, unit_y * radii, color=style.color, alpha=0.13, linewidth=0)
        style.draw_line(plot, unit_x * radii, unit_y * radii)
    return plot


def _draw_dot_plot(panel: Panel, percentiles: pd.DataFrame) -> Axes:
    plot = panel.add_labelled_axes("Percentile", left=8)
    plot.set(xlim=(0, 100), ylim=(len(percentiles) - 0.5, -0.7), yticks=[])
    plot.axvline(50, color=MUTED, linestyle=":", linewidth=0.9)
    for y, (pillar, values) in enumerate(percentiles.iterrows()):
        draw_text(plot, 0, y - 0.25, f"{_PILLAR_LABELS[pillar]}: {_format_percentiles(values)}", SMALL_PT, bold=True)
        for index, (style, value) in enumerate(zip(_KEEPER_STYLES, values, strict=False)):
            style.draw_line(plot, [0, value], [y + index * 0.15] * 2, markevery=[1])
    return plot
