"""The layout that every chart shares: subject, title, caption, plot, legend and credit, inside the given axes."""

import pandas as pd
from matplotlib.axes import Axes

from cleansheet.charts import fonts, tables, theme
from cleansheet.charts.theme import MUTED, SMALL_PT, TEXT_PT, SeriesStyle
from cleansheet.charts.typography import LINE_HEIGHT, draw_text, measure_text, truncate_text, wrap_text

POINTS_PER_INCH = 72
_MARGIN_IN = 0.15
_GAP_PT = 5.0
_LEGEND_HANDLE_PT = 14.0


class Canvas:
    """Blank axes with coordinates in points from the top left.

    The free space lies between `top` and `bottom`, which move inward as text is added.
    """

    def __init__(self, ax: Axes) -> None:
        extent = ax.get_window_extent()
        self.ax = ax
        self.width: float = extent.width * POINTS_PER_INCH / ax.figure.dpi
        self.height: float = extent.height * POINTS_PER_INCH / ax.figure.dpi
        self.top, self.bottom = 0.0, self.height
        ax.set_axis_off()
        ax.set(xlim=(0, self.width), ylim=(self.height, 0))

    def add_paragraph(self, text: str, size: float = TEXT_PT, bold: bool = False, color: str = MUTED) -> None:
        """Add wrapped text at the top of the free space."""
        for line in wrap_text(text, self.width, size, bold):
            draw_text(self.ax, 0, self.top + size / 2, line, size, bold, color=color)
            self.top += size * LINE_HEIGHT

    def add_subject(self, subject: str) -> None:
        """Add up to two lines that name the keeper, team or league of the chart."""
        self.add_paragraph(truncate_text(subject, 1.7 * self.width, bold=True), bold=True, color=theme.BLUE)

    def add_footnote(self, text: str, bold: bool = False, color: str = MUTED) -> None:
        """Add wrapped text at the bottom of the free space."""
        for line in reversed(wrap_text(text, self.width, SMALL_PT, bold)):
            self.bottom -= SMALL_PT * LINE_HEIGHT
            draw_text(self.ax, 0, self.bottom + SMALL_PT * 0.7, line, SMALL_PT, bold, color=color)

    def add_inset(self, left: float, top: float, width: float, height: float) -> Axes:
        """Add child axes at the given rectangle."""
        bottom = self.height - top - height
        return self.ax.inset_axes(
            (left / self.width, bottom / self.height, max(width, 1) / self.width, max(height, 1) / self.height)
        )


class Panel(Canvas):
    """A canvas with a subject, a title and a data credit.

    Parameters
    ----------
    ax : Axes or None
        The axes to draw in. If None, a new figure is created.
    frame : DataFrame
        The chart's rows, which give the credit and the default subject.
    title : str
        The chart's title.
    subject : str, optional
        The line above the title. Default: the keeper's name, if every row has the same one.
    size_in : tuple of float
        The width and height of the new figure, in inches.
    """

    def __init__(
        self,
        ax: Axes | None,
        frame: pd.DataFrame,
        title: str,
        subject: str | None = None,
        size_in: tuple[float, float] = (4.8, 3.6),
    ) -> None:
        super().__init__(ax or create_axes(size_in))
        self.add_subject(
            tables.get_constant_value(frame, tables.get_name_column(frame)) if subject is None else subject
        )
        self.add_paragraph(title, theme.TITLE_PT, bold=True, color=theme.FOREGROUND)
        is_simulated = tables.is_simulated(frame)
        self.add_footnote(tables.get_credit(frame), bold=is_simulated, color=theme.RED if is_simulated else MUTED)

    def add_legend(self, *styles: SeriesStyle) -> None:
        """Add a legend, on as many lines as it needs, at the bottom of the free space."""
        lines: list[list[tuple[float, SeriesStyle]]] = []
        left = self.width
        for style in styles:
            entry_width = _LEGEND_HANDLE_PT + measure_text(style.label, SMALL_PT)
            if left + entry_width > self.width:
                lines.append([])
                left = 0
            lines[-1].append((left, style))
            left += entry_width + _GAP_PT
        for line in reversed(lines):
            height = max(SMALL_PT * LINE_HEIGHT, *(style.size_pt for _, style in line)) + 2
            self.bottom -= height
            for left, style in line:
                y, has_line = self.bottom + height / 2, style.linestyle != "none"
                x = [left, left + 5.5, left + 11] if has_line else [left + 6]
                style.draw_line(self.ax, x, [y] * len(x), markevery=[int(has_line)], clip_on=False)
                label = truncate_text(style.label, self.width - _LEGEND_HANDLE_PT, SMALL_PT)
                draw_text(self.ax, left + _LEGEND_HANDLE_PT, y, label, SMALL_PT)

    def show_empty_state(self, message: str) -> Axes:
        """Fill the free space with `message`, which says why there is no plot, and return the panel's axes."""
        top, bottom = self.top + _GAP_PT, self.bottom - _GAP_PT
        self.ax.fill_between([0, self.width], top, bottom, color=theme.LIGHT_GREY, linewidth=0)
        lines = wrap_text(message, self.width * 0.8)
        for index, line in enumerate(lines):
            y = (top + bottom) / 2 + (index - (len(lines) - 1) / 2) * TEXT_PT * LINE_HEIGHT
            draw_text(self.ax, self.width / 2, y, line, ha="center", color=MUTED)
        return self.ax

    def add_axes(self, left: float = 0, right: float = 0, bottom: float = 0) -> Axes:
        """Add unstyled axes that fill the free space, less the given margins."""
        height = self.bottom - self.top - bottom - 2 * _GAP_PT
        return self.add_inset(left, self.top + _GAP_PT, self.width - left - right, height)

    def add_labelled_axes(self, x_label: str, y_label: str = "", left: float = 24, right: float = 8) -> Axes:
        """Add axes with ticks and a grid. `y_label` is set horizontally, above the plot."""
        if y_label:
            self.top += 3
            self.add_paragraph(y_label, SMALL_PT)
        ax = self.add_axes(left, right, bottom=18 if x_label else 9)
        if x_label:
            half_width = min(measure_text(x_label, SMALL_PT), self.width) / 2
            x = min(max((left + self.width - right) / 2, half_width), self.width - half_width)
            label = truncate_text(x_label, self.width, SMALL_PT)
            draw_text(self.ax, x, self.bottom - _GAP_PT - 1, label, SMALL_PT, ha="center", color=MUTED)
        ax.set(facecolor="none", axisbelow=True)
        ax.spines[["top", "right", "left"]].set_visible(False)
        ax.spines["bottom"].set(color=theme.BORDER, linewidth=0.6)
        ax.tick_params(length=0, pad=3, labelsize=SMALL_PT, labelcolor=MUTED, labelfontfamily=fonts.DEFAULT_FAMILY)
        ax.grid(axis="y" if y_label else "x", color=theme.LIGHT_GREY, linewidth=0.7)
        ax.locator_params(nbins=5, steps=[1, 2, 5, 10])
        return ax


def create_axes(size_in: tuple[float, float]) -> Axes:
    """Create a figure and return its axes. The figure is registered with pyplot, so that a notebook displays it."""
    import matplotlib.pyplot as plt

    x_margin, y_margin = (_MARGIN_IN / length for length in size_in)
    figure = plt.figure(figsize=size_in, dpi=theme.DPI, facecolor=theme.BACKGROUND)
    return figure.add_axes((x_margin, y_margin, 1 - 2 * x_margin, 1 - 2 * y_margin))
