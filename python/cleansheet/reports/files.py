"""Write reports to files, and read their logo."""

import io
from pathlib import Path

from PIL import Image

from cleansheet.charts import theme
from cleansheet.common.names import normalize_name
from cleansheet.common.outputs import write_output
from cleansheet.errors import CleansheetError
from cleansheet.reports.document import Report
from cleansheet.reports.pages import render_pdf, render_png
from cleansheet.reports.web import render_html

_MAX_LOGO_SIZE_PX = (1200, 300)


def write_report(report: Report, path: Path, dpi: int = theme.DPI) -> None:
    """Write a report atomically, in the format of the file's extension.

    Parameters
    ----------
    report : Report
        The content.
    path : Path
        A .pdf, .png or .html file.
    dpi : int, optional
        The resolution of a PNG.

    Raises
    ------
    CleansheetError
        If `path` has another extension.
    """
    match path.suffix.lower():
        case ".pdf":
            content = render_pdf(report)
        case ".png":
            content = render_png(report, dpi)
        case ".html":
            content = render_html(report)
        case _:
            raise CleansheetError(f"Output file {path} must end in .pdf, .png or .html.")
    with write_output(path) as temp_path:
        temp_path.write_bytes(content)


def build_file_name(title: str, extension: str) -> str:
    """Return the default file name for a report with `title`."""
    return f"{'-'.join(normalize_name(title).split())[:60] or 'keeper'}-report.{extension}"


def read_logo(path: Path) -> bytes:
    """Read an image in any common format, and return it as a PNG of at most 1200 by 300 pixels."""
    output = io.BytesIO()
    try:
        with Image.open(path) as logo:
            logo.thumbnail(_MAX_LOGO_SIZE_PX)
            logo.convert("RGBA").save(output, "png")
    except (OSError, Image.DecompressionBombError) as error:
        raise CleansheetError(f"The logo {path} cannot be read. Save it as a small PNG or JPEG.") from error
    return output.getvalue()
