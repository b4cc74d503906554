"""Colours, font sizes and marker styles.

The palette is Okabe and Ito's. Shape or fill always repeats a colour, so that charts work in greyscale.
"""

from dataclasses import dataclass
from typing import Any

from matplotlib.axes import Axes
from numpy.typing import ArrayLike

FOREGROUND = "#1b1f24"
BACKGROUND = "#ffffff"
MUTED = "#5b636d"
BORDER = "#c9ced4"
GREY = "#9aa1a9"
LIGHT_GREY = "#eef0f3"
BLUE = "#0072b2"
LIGHT_BLUE = "#a9d3ee"
RED = "#d55e00"
AMBER = "#e69f00"

TITLE_PT = 9.5
TEXT_PT = 7.0
SMALL_PT = 6.2
DPI = 200


@dataclass(frozen=True)
class SeriesStyle:
    """The label and style of one data series, shared by the plot and its legend."""

    label: str
    marker: str = "o"
    color: str = FOREGROUND
    fill: str | None = None
    size_pt: float = 5.0
    linestyle: str = "none"

    def draw_points(self, ax: Axes, x: ArrayLike, y: ArrayLike, **overrides: Any) -> None:
        """Draw a scatter plot in this style. `overrides` go to `Axes.scatter`."""
        style: dict[str, Any] = {"s": self.size_pt**2, "facecolors": self.fill or self.color, "edgecolors": self.color}
        style |= {"linewidths": 0.7, "zorder": 3, **overrides}
        ax.scatter(x, y, marker=self.marker, **style)

    def draw_line(self, ax: Axes, x: ArrayLike, y: ArrayLike, **overrides: Any) -> None:
        """Draw a line plot in this style. `overrides` go to `Axes.plot`."""
        line: dict[str, Any] = {"color": self.color, "linestyle": self.linestyle, "linewidth": 1.3, "zorder": 3}
        marker: dict[str, Any] = {"marker": self.marker, "ms": self.size_pt, "mfc": self.fill or self.color, "mew": 0.7}
        ax.plot(x, y, **(line | marker | overrides))


SAVE = SeriesStyle("Saved", "o", BLUE, fill="none")
GOAL = SeriesStyle("Goal", "D", "#7a3500", fill=RED, size_pt=4.4)
