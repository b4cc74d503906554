"""Show report blocks, tables and download buttons in Streamlit.

Text from the data is written as escaped HTML, because Streamlit interprets other text as Markdown.
"""

import html
import io
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

import pandas as pd
import streamlit as st

from cleansheet.charts import fonts, theme
from cleansheet.common import formatting
from cleansheet.common.csv_output import write_csv
from cleansheet.common.football_labels import format_credit
from cleansheet.lake.paths import LakePaths
from cleansheet.reports import files, pages, web
from cleansheet.reports.document import Block, Chart, Report, get_height_in, get_widths_in
from cleansheet.reports.images import render_chart

_STYLE = f"""
    [data-testid="stMainBlockContainer"] {{ max-width: 76rem; padding: 4.5rem 2rem 3rem; }}
    .message {{ padding: .8rem 1rem; background: {theme.LIGHT_GREY}; border-left: 4px solid {theme.AMBER}; }}"""
_NUMBER_COLUMNS = {
    "minutes_played": ("Minutes", "%.0f"),
    "distance_m": ("Distance, m", "%.0f"),
    "xg": ("xG", "%.2f"),
    "psxg": ("PSxG", "%.2f"),
    "psxg_faced": ("PSxG faced", "%.1f"),
    "goals_prevented": ("Goals prevented", "%+.1f"),
}
# Streamlit wraps text only in rows over 4 rem high.
_WRAPPED_ROW_HEIGHT_PX = 70
_RENDERERS: dict[str, Callable[[Report], bytes]] = {
    "pdf": pages.render_pdf,
    "html": web.render_html,
    "png": pages.render_png,
}


def initialize_page() -> None:
    """Record the database's modification time, and add the stylesheet.

    Call this before connecting, so that a chart of the previous build is never cached under the new build's key.
    """
    database = LakePaths.resolve().database
    st.session_state["database_mtime_ns"] = database.stat().st_mtime_ns if database.is_file() else None
    st.html(f"<style>{web.render_stylesheet()}{_STYLE}</style>")


def show_message(text: str) -> None:
    """Show `text` as a highlighted notice."""
    st.html(f'<p class="message" role="status">{html.escape(text)}</p>')


def show_page_header(
    title: str, subtitle: str, sources: Sequence[Mapping[str, Any]], summary: Sequence[str] = ()
) -> Report:
    """Show the header of a page that is not a report, and return the Report to pass to `show_footer`.

    `sources` are rows with `provider` and `is_simulated` columns, which determine the data credit.
    """
    is_simulated = any(row["is_simulated"] for row in sources)
    credit = format_credit((row["provider"] for row in sources), is_simulated=is_simulated)
    page = Report(title, subtitle, credit, is_simulated, summary, [], {})
    show_header(page)
    return page


def show_header(report: Report) -> None:
    """Show the report's title, summary and key metrics."""
    st.html(web.render_html_block("header", report))


def show_footer(report: Report) -> None:
    """Show the report's notes and data credit."""
    st.html(web.render_html_block("footer", report))


def show_blocks(name: str, rows: Sequence[Sequence[Block]], subject: str = "") -> None:
    """Show `rows` of charts and tables.

    Charts are cached by build, query string, `name` and position, so they must depend on nothing else.
    `subject` is printed above each chart, because users copy a chart without its page.
    """
    view_key = (st.session_state["database_mtime_ns"], name, tuple(sorted(st.query_params.to_dict().items())))
    for row_index, row in enumerate(filter(None, rows)):
        columns = st.columns([block.width_ratio for block in row], gap="medium")
        for column_index, (block, column, width_in) in enumerate(zip(row, columns, get_widths_in(row), strict=True)):
            if isinstance(block, Chart):
                size_in = (width_in, get_height_in(row) + 0.15 * bool(subject))
                image, alt_text = _render_cached(
                    (*view_key, row_index, column_index), partial(render_chart, block, size_in, "png", subject)
                )
                column.image(image, width="stretch", output_format="PNG", alt=alt_text)
                if fonts.MISSING_FONT_MESSAGE in alt_text:
                    with column:
                        show_message(fonts.MISSING_FONT_MESSAGE)
            else:
                column.html(web.render_html_block("table", block))


def show_table(
    name: str, frame: pd.DataFrame, columns: Mapping[str, Any] | None = None, *, wrap_text: bool = False
) -> None:
    """Show a sortable table, and a CSV download of all columns of `frame`.

    `columns` maps the visible columns to their titles or Streamlit column configurations.
    """
    st.dataframe(
        frame,
        hide_index=True,
        column_order=list(columns) if columns else None,
        column_config=columns,
        placeholder=formatting.UNKNOWN,
        row_height=_WRAPPED_ROW_HEIGHT_PX if wrap_text else None,
    )
    show_csv_download(name, frame)


def build_column_config(columns: Sequence[str]) -> dict[str, Any]:
    """Return a readable title and, for numbers and dates, a display format for each of the mart `columns`."""
    titles = {column: formatting.format_code(column.removeprefix("is_").removesuffix("_name")) for column in columns}
    return {
        column: st.column_config.NumberColumn(_NUMBER_COLUMNS[column][0], format=_NUMBER_COLUMNS[column][1])
        if column in _NUMBER_COLUMNS
        else st.column_config.DateColumn(title)
        if column.endswith("_date")
        else title
        for column, title in titles.items()
    }


def show_csv_download(name: str, frame: pd.DataFrame) -> None:
    """Show a button that downloads `frame` as `name`.csv. The file is generated on click."""

    def encode_csv() -> bytes:
        stream = io.StringIO()
        write_csv(stream, frame.columns, frame.astype(object).where(frame.notna(), None).itertuples(index=False))
        # Excel needs a byte order mark to detect UTF-8.
        return stream.getvalue().encode("utf-8-sig")

    st.download_button(
        f"Download {name.replace('_', ' ')} (CSV)", encode_csv, f"{name}.csv", "text/csv", on_click="ignore"
    )


def show_report_downloads(report: Report) -> None:
    """Show a download button for each file format of `report`."""
    with st.container(horizontal=True):
        for extension, render in _RENDERERS.items():
            file_name = files.build_file_name(report.title, extension)
            st.download_button(f"Report as {extension.upper()}", partial(render, report), file_name, on_click="ignore")


@st.cache_data(max_entries=300, show_spinner=False)
def _render_cached(cache_key: tuple[object, ...], _render: Callable[[], tuple[bytes, str]]) -> tuple[bytes, str]:
    """Return the image and alt text from `_render`. Streamlit omits parameters that start with `_` from the key."""
    return _render()
