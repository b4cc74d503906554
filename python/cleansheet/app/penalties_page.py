"""The Penalties page: the penalty report of a taker or team, and all keepers' penalty records."""

import pandas as pd
import streamlit as st
from duckdb import DuckDBPyConnection

from cleansheet.app import controls, views
from cleansheet.queries.penalties import fetch_penalty_keepers, fetch_penalty_record
from cleansheet.queries.penalty_subjects import fetch_takers_and_teams
from cleansheet.reports.penalties import build_keeper_table, build_penalty_report

_KEEPERS_TAB, _TABLES_TAB = "All keepers", "Tables"
_MAX_KEEPERS = 40
_KICK_COLUMNS = (
    *("match_date", "taker_name", "foot", "goalkeeper_name", "is_shootout", "side_keeper_view", "height"),
    *("dive_keeper_view", "outcome", "sources"),
)


def render_page(marts: DuckDBPyConnection) -> None:
    """Render the selected tab of the penalty report."""
    labels = {key: subject.label for key, subject in fetch_takers_and_teams(marts).items()}
    columns = st.columns([2, 1, 1])
    with columns[0]:
        key = controls.select_option("Team or taker", "takers", labels, resets=["view"])
    with columns[1]:
        since = controls.select_date("From", "since")
    with columns[2]:
        until = controls.select_date("To", "until")
    record = fetch_penalty_record(marts, [key], since, until)
    report = build_penalty_report(record)
    views.show_header(report)
    tab = controls.select_tab("view", [*report.sections, _KEEPERS_TAB, _TABLES_TAB])
    if tab == _KEEPERS_TAB:
        keepers = fetch_penalty_keepers(marts)
        views.show_blocks("keepers", [[build_keeper_table("The keepers who faced most", keepers[:_MAX_KEEPERS])]])
        views.show_csv_download("penalty_keepers", pd.DataFrame(keepers))
    elif tab == _TABLES_TAB:
        views.show_table("penalties", pd.DataFrame(record.kicks), views.build_column_config(_KICK_COLUMNS))
        views.show_csv_download("penalty_takers", pd.DataFrame(record.takers))
        views.show_table("forward_test", pd.DataFrame(record.metrics))
    else:
        views.show_blocks("penalties", report.sections[tab])
    views.show_report_downloads(report)
    views.show_footer(report)
