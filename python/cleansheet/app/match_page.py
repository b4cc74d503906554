"""The Match page: the match report, and a view of each shot."""

from functools import partial

import pandas as pd
import streamlit as st
from duckdb import DuckDBPyConnection

from cleansheet import charts
from cleansheet.app import controls, pickers, views
from cleansheet.app.keeper_page import SHOT_COLUMNS
from cleansheet.charts import tables
from cleansheet.common import formatting
from cleansheet.errors import CleansheetError
from cleansheet.queries import lake
from cleansheet.queries.lookup import describe_match
from cleansheet.queries.match import fetch_match_record
from cleansheet.reports.document import Chart
from cleansheet.reports.match import build_match_report

_SHOT_TAB, _TABLE_TAB = "Shot by shot", "Table"


def render_page(marts: DuckDBPyConnection) -> None:
    """Render the selected tab of the selected match's report."""
    matches = lake.fetch_matches(marts)
    if not (leagues := [league for league in pickers.require_leagues(marts) if league["with_shots"] is not None]):
        raise CleansheetError("The lake has only season totals, and no matches. The League page ranks the keepers.")
    default_season_key = next(
        (match["season_key"] for match in matches if match["match_key"] == st.query_params.get("match")), None
    )
    left, right = st.columns(2)
    with left:
        season_key = controls.select_option(
            "League",
            "league",
            pickers.build_league_labels(leagues),
            default_season_key,
            ["match", "shot"],
        )
    with right:
        labels = {match["match_key"]: describe_match(match) for match in matches if match["season_key"] == season_key}
        record = fetch_match_record(marts, controls.select_option("Match", "match", labels, resets=["shot"]))
    report = build_match_report(record)
    views.show_header(report)
    tab = controls.select_tab("view", [_SHOT_TAB, *report.sections, _TABLE_TAB])
    if tab == _SHOT_TAB:
        _show_selected_shot(record.shots)
    elif tab == _TABLE_TAB:
        views.show_table("shots", record.shots, views.build_column_config(SHOT_COLUMNS[1:]))
    else:
        views.show_blocks("match", report.sections[tab])
    views.show_report_downloads(report)
    views.show_footer(report)


def _show_selected_shot(shots: pd.DataFrame) -> None:
    """Show a shot selector, and that shot's freeze frame and goal-mouth map."""
    if shots.empty:
        views.show_message("The data has no shot from this match.")
        return
    labels = {
        shot["shot_key"]: f"{'Shoot-out' if shot['is_shootout'] else shot['clock'] or formatting.UNKNOWN} · "
        f"{shot['shooter_name'] or 'Unnamed'} ({shot['shooting_team_name']}) · "
        f"{formatting.format_code(shot['outcome'])}"
        for shot in tables.to_records(shots)
    }
    first_on_target = next(iter(shots.loc[shots["is_on_target"], "shot_key"]), None)
    shot = shots[shots["shot_key"] == controls.select_option("Shot", "shot", labels, first_on_target)]
    # The goal-mouth map excludes shoot-out kicks, as totals do. Clear the flag, because the user selected this shot.
    goal_mouth = Chart(partial(charts.goal_mouth, shot.assign(is_shootout=False)), width_ratio=0.8)
    views.show_blocks("shot", [[Chart(partial(charts.freeze_frame, shot), 3.6), goal_mouth]])
