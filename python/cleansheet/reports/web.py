"""Render a report as one self-contained HTML file, or block by block for the app. All text is escaped."""

import base64

import jinja2

from cleansheet.charts import fonts, theme
from cleansheet.common.formatting import isolate_rtl_text
from cleansheet.reports.document import Chart, Report, get_height_in, get_widths_in
from cleansheet.reports.images import render_chart

_ENVIRONMENT = jinja2.Environment(loader=jinja2.PackageLoader("cleansheet.reports"), autoescape=True)
_ENVIRONMENT.globals |= {"theme": theme, "fonts": fonts}
_ENVIRONMENT.filters |= {
    "isolate_rtl_text": isolate_rtl_text,
    "encode_base64": lambda content: base64.b64encode(content).decode("ascii"),
}


def render_html(report: Report) -> bytes:
    """Return `report` as an HTML document with its images embedded."""
    rows = [
        [
            (block, render_chart(block, (width_in, get_height_in(row)), "svg") if isinstance(block, Chart) else None)
            for block, width_in in zip(row, get_widths_in(row), strict=True)
        ]
        for row in report.rows
    ]
    return _ENVIRONMENT.get_template("report.html").render(report=report, rows=rows).encode()


def render_html_block(macro_name: str, content: object) -> str:
    """Render `content` with a macro of templates/blocks.html. The page must include `render_stylesheet()`."""
    return f'<div class="report">{getattr(_ENVIRONMENT.get_template("blocks.html").module, macro_name)(content)}</div>'


def render_stylesheet() -> str:
    """Return the CSS for the output of `render_html_block`."""
    return _ENVIRONMENT.get_template("report.css").render()
