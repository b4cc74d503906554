"""The League page: a filterable ranking of keepers."""

from dataclasses import replace
from functools import partial
from typing import Any
from urllib.parse import urlencode

import pandas as pd
import streamlit as st
from duckdb import DuckDBPyConnection
from streamlit.column_config import LinkColumn, NumberColumn, TextColumn

from cleansheet import charts
from cleansheet.app import controls, pickers, views
from cleansheet.charts.intervals import PANEL_OVERHEAD_IN, ROW_HEIGHT_IN, Measure
from cleansheet.common import formatting
from cleansheet.common.football_labels import (
    NO_PSXG_NOTE,
    UNNAMED_KEEPERS_NOTE,
    format_league,
    format_provider,
    format_season_span,
)
from cleansheet.modelling.skill import MIN_SHOTS_TO_RANK
from cleansheet.queries import lake, ranking
from cleansheet.queries.selection import Selection, describe_undated_matches
from cleansheet.reports import sentences
from cleansheet.reports.document import Chart

_MAX_CHART_ROWS = 30
_MEASURES: dict[str, Measure] = {"Goals prevented": "goals_prevented", "Skill": "skill_per_shot"}
_COLUMN_CONFIG = {
    "skill_rank": NumberColumn("Rank", help="By skill."),
    "rank_range": TextColumn("Range"),
    "goalkeeper_known_as": TextColumn("Keeper"),
    "team_name": TextColumn("Team", width=130),
    "minutes_played": NumberColumn("Minutes", format="%.0f"),
    "shots_on_target": NumberColumn("Shots", help="On target."),
    "goals_conceded": NumberColumn("Goals"),
    "psxg_faced": NumberColumn("PSxG", format="%.1f"),
    "goals_prevented": NumberColumn("Prevented", format="%+.1f"),
    "prevented_range": TextColumn("Range"),
    "skill_per_100": NumberColumn("Skill", format="%+.1f"),
    "skill_range": TextColumn("Range"),
    "link": LinkColumn("", display_text="Open"),
}
_TEAM_COLUMN_CONFIG = {
    "team_name": TextColumn("Team"),
    "season_name": TextColumn("Season"),
    "matches_with_shots": NumberColumn("Matches"),
} | {
    column: _COLUMN_CONFIG[column]
    for column in ("shots_on_target", "goals_conceded", "psxg_faced", "goals_prevented", "prevented_range")
}


def render_page(marts: DuckDBPyConnection) -> None:
    """Render the filters, the ranking table and its charts, and the teams' totals if keepers are unnamed."""
    title, selection = _read_filters(marts)
    key_columns = ["goalkeeper_key"] if selection.needs_rollup else ["goalkeeper_key", "goalkeeper_season_key"]
    keepers = ranking.rank_keepers(marts, selection, (*ranking.RANKING_COLUMNS, *key_columns))
    teams = ranking.fetch_unattributed_teams(marts, selection)
    if not keepers and not teams:
        raise ranking.build_empty_ranking_error(marts, selection)
    subtitle = (
        f"{formatting.format_count(len(keepers), 'keeper')}, with 95% ranges. "
        f"Those with {MIN_SHOTS_TO_RANK} shots on target are ranked by skill, and the rest follow by shots."
    ) + " Ranks count the keepers that the filters hide too." * bool(selection.min_minutes or selection.team)
    page = views.show_page_header(title, subtitle if keepers else "By team, with 95% ranges.", keepers or teams)
    if undated_note := describe_undated_matches(marts, selection):
        views.show_message(undated_note)
    for index, group in enumerate(ranking.split_peer_groups(keepers)):
        _show_keepers(group, _describe_filters(title, selection), key_suffix=str(index or ""))
    if teams:
        views.show_message(UNNAMED_KEEPERS_NOTE)
        views.show_table("teams", pd.DataFrame([team | _format_range(team) for team in teams]), _TEAM_COLUMN_CONFIG)
    views.show_footer(replace(page, notes=[sentences.PSXG_NOTE, sentences.SKILL_NOTE]))


def _show_keepers(keepers: list[ranking.Row], subject: str, key_suffix: str) -> None:
    """Show the caveats, table and charts of one peer group. `key_suffix` makes the widgets' keys unique."""
    has_psxg = any(keeper["psxg_faced"] is not None for keeper in keepers)
    if not has_psxg:
        views.show_message(NO_PSXG_NOTE)
    elif not any(keeper["skill_rank"] for keeper in keepers):
        views.show_message(
            "Too few keepers here have faced enough shots for a ranking. Widen the filters, or add matches."
        )
    elif not keepers[0]["is_fair_sample"]:
        views.show_message(
            "These matches may not be a complete league, so ranks compare only the keepers in them, and skill is "
            "against the model."
        )
    if partial_count := sum(map(ranking.has_partial_coverage, keepers)):
        views.show_message(
            f"For {formatting.format_count(partial_count, 'keeper')} these figures may not be of every match: "
            "in some the data lacks the shots, or does not say who was in goal."
        )
    frame = pd.DataFrame([keeper | _build_display_columns(keeper) for keeper in keepers])
    views.show_table(f"keepers{key_suffix}", frame, _COLUMN_CONFIG)
    if not has_psxg:
        return
    measure = _MEASURES[controls.select_tab(f"measure{key_suffix}", list(_MEASURES))]
    height_in = max(PANEL_OVERHEAD_IN + 0.3 + ROW_HEIGHT_IN * 0.9 * min(len(frame), _MAX_CHART_ROWS), 3.4)
    intervals = Chart(partial(charts.ranking, frame, measure=measure, subject=subject), height_in)
    scatter = Chart(partial(charts.psxg_against_goals, frame, subject=subject))
    views.show_blocks(f"league{key_suffix}", [[intervals, scatter]])


def _build_season_pools(leagues: lake.Rows) -> dict[str, lake.Rows]:
    """Return each set of two or more seasons that can be ranked together, by option key."""
    pools: dict[str, lake.Rows] = {}
    # A pool is aggregated from matches, which a season of reported totals lacks.
    for league in (league for league in leagues if league["with_shots"] is not None):
        pools.setdefault(f"{pickers.ALL}:{league['baseline_key']}", []).append(league)
    return {key: pool for key, pool in pools.items() if len(pool) > 1}


def _read_filters(marts: DuckDBPyConnection) -> tuple[str, Selection]:
    """Show the filter controls, and return the page title and the match selection."""
    leagues = pickers.require_leagues(marts)
    pools = _build_season_pools(leagues)
    titles = {league["season_key"]: format_league(league) for league in leagues}
    titles |= {key: f"{pool[0]['competition_name']} {format_season_span(pool)}" for key, pool in pools.items()}
    pool_labels = {
        key: f"{titles[key]} ({format_provider(pool[0]['provider'])}, {len(pool)} seasons)"
        for key, pool in pools.items()
    }
    columns = st.columns([3.2, 1.8, 1.55, 1.55, 1.3])
    with columns[0]:
        key = controls.select_option(
            "League", "league", pickers.build_league_labels(leagues) | pool_labels, resets=["team"]
        )
    season_keys = [league["season_key"] for league in pools[key]] if key in pools else [key]
    with columns[1]:
        teams = lake.fetch_team_names(marts, season_keys)
        team = controls.select_option("Team", "team", {"": "All teams"} | {name: name for name in teams})
    with columns[2]:
        since = controls.select_date("From", "since")
    with columns[3]:
        until = controls.select_date("To", "until")
    with columns[4]:
        minutes = controls.select_integer("Minimum minutes", "minutes", max_value=1_000_000, step=90)
    selection = Selection(team=team or None, since=since, until=until, min_minutes=minutes)
    return titles[key], replace(selection, season_keys=tuple(season_keys), pool_seasons=key in pools)


def _describe_filters(title: str, selection: Selection) -> str:
    """Return `title` followed by the active filters, because users copy a chart without its page."""
    filters = [
        selection.team,
        selection.since and f"from {formatting.format_date(selection.since)}",
        selection.until and f"to {formatting.format_date(selection.until)}",
        selection.min_minutes and f"{selection.min_minutes:,}+ minutes",
    ]
    return ", ".join([title, *map(str, filter(None, filters))])


def _format_range(row: ranking.Row) -> dict[str, str]:
    return {"prevented_range": formatting.format_interval(row["goals_prevented_low"], row["goals_prevented_high"])}


def _build_display_columns(keeper: dict[str, Any]) -> dict[str, Any]:
    """Return the display-only columns of a ranking row: formatted intervals and a link to the keeper's page."""
    skill, low, high = sentences.format_skill_per_100(keeper)
    link_parameters = {"keeper": keeper["goalkeeper_key"], "keeper_season": keeper.get("goalkeeper_season_key")}
    return {
        "rank_range": sentences.format_rank_range(keeper) if keeper["skill_rank"] else None,
        **_format_range(keeper),
        # Adding 0.0 converts -0.0 to 0.0.
        "skill_per_100": None if skill is None else round(skill, 1) + 0.0,
        "skill_range": formatting.format_interval(low, high),
        "link": f"keeper?{urlencode({name: key for name, key in link_parameters.items() if key})}",
    }
