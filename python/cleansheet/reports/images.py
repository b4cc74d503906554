"""Render one chart as an image."""

import io
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from cleansheet.charts import fonts
from cleansheet.charts.panel import Canvas
from cleansheet.charts.theme import BACKGROUND, DPI
from cleansheet.reports.document import Chart

# The margin around a chart, so that markers and text on its edge are not clipped.
PADDING_IN = 0.05
_rc_lock = threading.Lock()


@contextmanager
def use_report_style() -> Iterator[None]:
    """Apply matplotlib's default settings under a lock. They are global, and each app session has its own thread."""
    with _rc_lock, matplotlib.rc_context():
        matplotlib.rcdefaults()
        # Without hinting, rendered text is exactly as wide as its measured outline.
        matplotlib.rcParams["text.hinting"] = "no_hinting"
        yield


def draw_chart(chart: Chart, size_in: tuple[float, float], subject: str = "") -> Figure:
    """Draw `chart` on a new figure of `size_in` plus padding. Call it inside `use_report_style`."""
    width, height = (length + 2 * PADDING_IN for length in size_in)
    figure = Figure((width, height), DPI, facecolor=BACKGROUND)
    canvas = Canvas(figure.add_axes((PADDING_IN / width, PADDING_IN / height, size_in[0] / width, size_in[1] / height)))
    canvas.add_subject(subject)
    chart.draw(canvas.add_inset(0, canvas.top, canvas.width, canvas.height - canvas.top))
    return figure


def render_chart(
    chart: Chart,
    size_in: tuple[float, float],
    file_format: Literal["png", "svg"],
    subject: str = "",
    *,
    outline_text: bool = True,
) -> tuple[bytes, str]:
    """Render a chart as an image with alternative text.

    Parameters
    ----------
    chart : Chart
        The chart to draw.
    size_in : tuple of float
        Its width and height in inches. The image is larger by `PADDING_IN` on each side.
    file_format : {"png", "svg"}
        The image format.
    subject : str, optional
        A line to draw above the chart.
    outline_text : bool, default True
        Whether an SVG has its text as paths. If False, it has text elements, and its viewer needs the fonts.

    Returns
    -------
    image : bytes
        The content of the image file.
    alt_text : str
        The chart's text in reading order. It ends with `fonts.MISSING_FONT_MESSAGE` if a glyph is missing.
    """
    image = io.BytesIO()
    with use_report_style():
        matplotlib.rcParams["svg.fonttype"] = "path" if outline_text else "none"
        figure = draw_chart(chart, size_in, subject)
        figure.savefig(image, format=file_format, dpi=DPI)
    texts = sorted(figure.axes[0].child_axes[0].texts, key=lambda text: text.get_position()[::-1])
    lines = [text.get_text() for text in texts] + [fonts.MISSING_FONT_MESSAGE] * _has_placeholder(figure.axes[0])
    return image.getvalue(), " ".join(lines)


def _has_placeholder(ax: Axes) -> bool:
    has_own = any(fonts.PLACEHOLDER in text.get_text() for text in ax.texts)
    return has_own or any(map(_has_placeholder, ax.child_axes))  # type: ignore[arg-type]
