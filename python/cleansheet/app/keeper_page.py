"""The Keeper page: the scouting report, with one tab per section."""

from functools import partial

import pandas as pd
from duckdb import DuckDBPyConnection

from cleansheet import charts
from cleansheet.app import controls, pickers, views
from cleansheet.charts.tables import is_true
from cleansheet.queries.keeper import KeeperRecord
from cleansheet.reports.document import Chart
from cleansheet.reports.keeper import build_keeper_report, describe_seasons

_SITUATION_TAB, _TABLES_TAB = "By situation", "Tables"
_SITUATION_LABELS = {
    "is_one_on_one": "One-on-ones",
    "is_long_range": "Outside the box",
    "is_header": "Headers",
    "is_from_cross": "After a cross",
    "is_set_piece": "Set pieces",
    "is_penalty": "Penalties",
}
_MATCH_COLUMNS = (
    *("match_date", "opponent_name", "match_result", "minutes_played", "shots_on_target", "goals_conceded"),
    *("psxg_faced", "goals_prevented"),
)
SHOT_COLUMNS = ("match_date", "clock", "shooter_name", "shooting_team_name", "outcome", "distance_m", "xg", "psxg")


def render_page(marts: DuckDBPyConnection) -> None:
    """Render the selected tab of the selected keeper's report."""
    record = pickers.select_keeper(marts)
    report = build_keeper_report(record)
    views.show_header(report)
    tab = controls.select_tab("view", [*report.sections, *([_SITUATION_TAB] if len(record.shots) else []), _TABLES_TAB])
    if tab == _SITUATION_TAB:
        _show_situation_maps(record)
    elif tab == _TABLES_TAB:
        views.show_table("matches", record.matches, views.build_column_config(_MATCH_COLUMNS))
        views.show_table("shots_on_target", record.shots, views.build_column_config(SHOT_COLUMNS))
    else:
        views.show_blocks("keeper", report.sections[tab], f"{report.title}, {describe_seasons(record)}")
    views.show_report_downloads(report)
    views.show_footer(report)


def _show_situation_maps(record: KeeperRecord) -> None:
    """Show a situation selector, and the goal-mouth and shot maps of the shots in that situation."""
    shots: pd.DataFrame = record.shots.assign(
        is_header=record.shots["body_part"] == "head", is_from_cross=record.shots["play_type"] == "cross"
    )
    options = {column: label for column, label in _SITUATION_LABELS.items() if is_true(shots[column]).any()}
    if not options:
        views.show_message("The data marks none of these shots as a header, a set piece or the like.")
        return
    column = controls.select_option("Situation", "situation", options)
    shots = shots[is_true(shots[column])]
    subject = f"{record.totals['goalkeeper_known_as']}, {options[column].lower()}"
    maps = [Chart(partial(chart, shots, subject=subject), 2.9) for chart in (charts.goal_mouth, charts.shot_map)]
    views.show_blocks("situation", [maps])
