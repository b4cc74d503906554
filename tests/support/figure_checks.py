"""Extract the text of figures and rendered reports, and detect text that overlaps or is clipped."""

import io
from itertools import combinations
from unittest.mock import patch

from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from pypdf import PdfReader

from cleansheet.reports import images
from cleansheet.reports.pages import render_pdf


def create_test_axes(size_in=(4, 3)):
    return Figure(size_in).add_axes((0, 0, 1, 1))


def get_figure_texts(figure):
    return " ".join(text.get_text() for _, text in _iter_texts(figure.axes))


def find_text_overlaps(figure):
    """Return the texts that extend outside their chart, and the pairs of texts that overlap."""
    with images.use_report_style():
        FigureCanvasAgg(figure).draw()
        extents = [
            (text.get_text(), text.get_window_extent().padded(-1), container.get_window_extent().padded(4))
            for container, text in _iter_texts(figure.axes)
        ]
    clipped = [text for text, box, bounds in extents if not (bounds.contains(*box.p0) and bounds.contains(*box.p1))]
    return clipped + [
        (first[0], second[0]) for first, second in combinations(extents, 2) if first[1].overlaps(second[1])
    ]


def extract_page_texts(pdf):
    """Return the selectable text of each page of the bytes `pdf`, with line breaks removed."""
    return [" ".join(page.extract_text().replace("-\n", "-").split()) for page in PdfReader(io.BytesIO(pdf)).pages]


def render_and_check(report, max_pages=2):
    """Render `report` as a PDF and return its text, after checking its page count, credits and chart text."""
    figures, draw_chart = [], images.draw_chart

    def record_figure(*arguments):
        figures.append(draw_chart(*arguments))
        return figures[-1]

    with patch.object(images, "draw_chart", record_figure):
        page_texts = extract_page_texts(render_pdf(report))
    assert len(page_texts) <= max_pages
    assert [overlap for figure in figures for overlap in find_text_overlaps(figure)] == []
    assert all(report.credit in text for text in page_texts)
    return " ".join(page_texts)


def _iter_texts(axes, parent=None):
    """Yield each visible text with the axes of its chart, which must contain it."""
    for ax in axes:
        container = ax if parent is None or ax.child_axes else parent
        texts = list(ax.texts)
        for axis in (ax.xaxis, ax.yaxis) if ax.axison else ():
            low, high = sorted(axis.get_view_interval())
            ticks = zip(axis.get_ticklocs(), axis.get_ticklabels(), strict=True)
            texts += [label for position, label in ticks if low <= position <= high]
        yield from ((container, text) for text in texts if text.get_text())
        yield from _iter_texts(ax.child_axes, container)
