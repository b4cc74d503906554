"""Render a report as PDF or PNG with Typst. `templates/report.typ` defines the layout.

The template reads the report from JSON, so no text in it is parsed as Typst markup.
"""

import io
import json
import shutil
import tempfile
from dataclasses import asdict
from pathlib import Path
from typing import Any, Literal

import typst
from PIL import Image

from cleansheet.charts import fonts, theme
from cleansheet.reports.document import (
    GUTTER_IN,
    TEXT_WIDTH_IN,
    Chart,
    Report,
    TableBlock,
    get_height_in,
    get_widths_in,
)
from cleansheet.reports.images import PADDING_IN, render_chart

_TEMPLATE_DIRECTORY = Path(__file__).with_name("templates")
_SETTINGS = {
    "theme": {name: value for name, value in vars(theme).items() if name.isupper() and isinstance(value, str | float)},
    "text_width_in": TEXT_WIDTH_IN,
    "gutter_in": GUTTER_IN,
    "padding_in": PADDING_IN,
}


def render_pdf(report: Report) -> bytes:
    """Return `report` as a PDF of A4 pages, with selectable text."""
    return _compile_report(report, "pdf")[0]


def render_png(report: Report, dpi: int = theme.DPI) -> bytes:
    """Return `report` as one PNG, with its pages side by side."""
    pages = [Image.open(io.BytesIO(page)) for page in _compile_report(report, "png", dpi)]
    combined = Image.new("RGB", (pages[0].width * len(pages), pages[0].height))
    for index, page in enumerate(pages):
        combined.paste(page, (index * page.width, 0))
    output = io.BytesIO()
    combined.save(output, "png", dpi=(dpi, dpi))
    return output.getvalue()


def render_chart_pdf(chart: Chart) -> bytes:
    """Return `chart` as a PDF whose one page is the chart's printed size at full text width, plus padding."""
    svg, _ = render_chart(chart, (TEXT_WIDTH_IN, chart.height_in), "svg", outline_text=False)
    return _run_typst("chart.typ", {"svg": svg.decode()}, "pdf")[0]


def compute_chart_heights_in(report: Report) -> list[float]:
    """Return the height at which to draw the charts of each row of `report`.

    The template shrinks charts slightly rather than move a row to the next page. A chart cannot be scaled afterwards
    without changing its font size, so this lays the report out with placeholders before any chart is drawn.
    """
    heights: list[float] = json.loads(_run_typst("report.typ", _serialize_report(report), "query", logo=report.logo)[0])
    return heights


def _compile_report(report: Report, file_format: Literal["pdf", "png"], dpi: int = theme.DPI) -> list[bytes]:
    data = _serialize_report(report)
    for row, row_data, height_in in zip(report.rows, data["rows"], compute_chart_heights_in(report), strict=True):
        for block, block_data in zip(row, row_data["blocks"], strict=True):
            if isinstance(block, Chart):
                size_in = _round_to_pixels(block_data["width_in"], height_in, dpi)
                svg, alt_text = render_chart(block, size_in, "svg", outline_text=False)
                block_data["image"] = {"svg": svg.decode(), "alt_text": alt_text, "size_in": size_in}
    return _run_typst("report.typ", data | {"is_layout_pass": False}, file_format, dpi, report.logo)


def _round_to_pixels(width_in: float, height_in: float, dpi: int) -> tuple[float, float]:
    """Round a chart's size down so that, with its padding, it is just under an integer number of pixels.

    For a PNG, Typst rasterizes an SVG at its size rounded up, and resamples that by nearest neighbour. At any other
    size, this drops a row or column of pixels, which distorts small text.
    """
    width_px, height_px = (int((length + 2 * PADDING_IN) * dpi) for length in (width_in, height_in))
    return (width_px - 0.002) / dpi - 2 * PADDING_IN, (height_px - 0.01) / dpi - 2 * PADDING_IN


def _serialize_report(report: Report) -> dict[str, Any]:
    """Return the template's input for the layout pass, in which charts have no image."""
    data: dict[str, Any] = _prepare_strings(
        {
            **{name: getattr(report, name) for name in ("title", "subtitle", "credit", "is_simulated")},
            "summary": " ".join(report.summary),
            "notes": " ".join(report.notes),
            "key_metrics": [asdict(metric) for metric in report.key_metrics],
            "has_logo": report.logo is not None,
            "is_layout_pass": True,
            "rows": [
                {
                    "chart_height_in": get_height_in(row),
                    "blocks": [
                        {"width_in": width_in} | ({"table": asdict(block)} if isinstance(block, TableBlock) else {})
                        for block, width_in in zip(row, get_widths_in(row), strict=True)
                    ],
                }
                for row in report.rows
            ],
        }
    )
    return data


def _prepare_strings(value: Any) -> Any:
    """Apply `fonts.prepare_text` to every string in a structure of dicts, lists and tuples."""
    if isinstance(value, dict):
        return {key: _prepare_strings(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_prepare_strings(item) for item in value]
    return fonts.prepare_text(value) if isinstance(value, str) else value


def _run_typst(
    template_name: str,
    data: dict[str, Any],
    output: Literal["pdf", "png", "query"],
    dpi: int = theme.DPI,
    logo: bytes | None = None,
) -> list[bytes]:
    """Compile a template, and return the PDF, the PNG of each page, or the chart heights as JSON.

    Typst sees only a temporary directory with its inputs and the fonts that they need. It therefore selects the same
    fonts as the charts were measured with, and does not scan the system's.
    """
    text = json.dumps(data, ensure_ascii=False)
    families = fonts.select_families(text)
    font_warning = fonts.MISSING_FONT_MESSAGE * (fonts.PLACEHOLDER in text)
    inputs = {"data": text, "settings": json.dumps(_SETTINGS | {"fonts": families, "font_warning": font_warning})}
    with tempfile.TemporaryDirectory() as directory:
        for index, path in enumerate(dict.fromkeys(path for name in families for path in fonts.find_font_files(name))):
            shutil.copyfile(path, Path(directory, f"{index}{Path(path).suffix}"))
        Path(directory, "logo.png").write_bytes(logo or b"")
        compiler = typst.Compiler(
            shutil.copyfile(_TEMPLATE_DIRECTORY / template_name, Path(directory, template_name)),
            font_paths=typst.Fonts(include_system_fonts=False, include_embedded_fonts=False, font_paths=[directory]),
            sys_inputs=inputs,
        )
        if output == "query":
            return [compiler.query("<chart-height>", field="value").encode()]
        result = compiler.compile(format=output, ppi=dpi)
    return result if isinstance(result, list) else [result or b""]
