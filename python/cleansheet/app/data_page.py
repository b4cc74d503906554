"""The Data page: loaded matches, rejected inputs and warnings."""

import pandas as pd
import streamlit as st
from duckdb import DuckDBPyConnection

from cleansheet.app import views
from cleansheet.common import formatting
from cleansheet.queries import lake

_LEAGUE_COLUMNS = (
    *("provider", "competition_name", "season_name", "matches", "with_shots", "with_passes"),
    *("first_match_date", "last_match_date", "is_fair_sample"),
)


def render_page(marts: DuckDBPyConnection) -> None:
    """Render the tables of loaded leagues, rejected inputs and failed checks."""
    leagues = lake.fetch_leagues(marts)
    rejected, checks = (lake.fetch_mart(marts, mart) for mart in ("rpt_rejected_inputs", "rpt_checks"))
    match_count = sum(league["matches"] for league in leagues if league["with_shots"] is not None)
    counts = [
        f"{formatting.format_count(match_count, 'match', 'matches')} loaded",
        f"{formatting.format_count(len(rejected), 'file or row', 'files or rows')} rejected",
        formatting.format_count(len(checks), "warning"),
    ]
    page = views.show_page_header("What is in the lake", " · ".join(counts), leagues)
    for title, rows, columns, empty_message in (
        ("Loaded", leagues, _LEAGUE_COLUMNS, "No match was loaded."),
        ("Rejected", rejected, ("path", "reason", "is_earlier_version_used"), "No file or row was rejected."),
        ("Warnings", checks, ("source_path", "match_id", "detail"), "Every match passed the checks."),
    ):
        st.subheader(title, anchor=False)
        if rows:
            views.show_table(
                title.lower(),
                pd.DataFrame(rows),
                views.build_column_config(columns),
                wrap_text=rows is not leagues,
            )
        else:
            st.text(empty_message)
    views.show_footer(page)
