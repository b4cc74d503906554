"""The entry script, which Streamlit runs on each page view.

The database is open only during a run, so the app never blocks a build.
"""

from collections.abc import Callable
from functools import partial

import streamlit as st
from duckdb import DuckDBPyConnection

from cleansheet.app import (
    compare_page,
    data_page,
    keeper_page,
    league_page,
    match_page,
    models_page,
    penalties_page,
    shot_page,
    views,
)
from cleansheet.errors import CleansheetError
from cleansheet.lake.connection import connect

_PAGES = {
    "league": ("League", league_page.render_page),
    "keeper": ("Keeper", keeper_page.render_page),
    "compare": ("Compare", compare_page.render_page),
    "match": ("Match", match_page.render_page),
    "penalties": ("Penalties", penalties_page.render_page),
    "shot": ("How hard was this shot?", shot_page.render_page),
    "models": ("Models", models_page.render_page),
    "data": ("Data", data_page.render_page),
}


def _run_page(render_page: Callable[[DuckDBPyConnection], None]) -> None:
    """Render a page on a new connection, and show any CleansheetError as a message."""
    views.initialize_page()
    try:
        with connect() as marts:
            render_page(marts)
    except CleansheetError as error:
        views.show_message(str(error))


st.set_page_config(page_title="cleansheet", layout="wide")
st.navigation(
    [st.Page(partial(_run_page, render), title=title, url_path=path) for path, (title, render) in _PAGES.items()],
    position="top",
).run()
