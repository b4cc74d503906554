"""Controls that select a league or a keeper."""

import streamlit as st
from duckdb import DuckDBPyConnection

from cleansheet.app import controls
from cleansheet.common import formatting
from cleansheet.common.football_labels import format_league, format_provider
from cleansheet.errors import CleansheetError
from cleansheet.queries import lake
from cleansheet.queries.keeper import KeeperRecord, fetch_keeper_record
from cleansheet.queries.lookup import describe_keeper
from cleansheet.queries.selection import Selection

ALL = "all"


def require_leagues(marts: DuckDBPyConnection) -> lake.Rows:
    """Return the lake's leagues, or raise CleansheetError if it has none."""
    if not (leagues := lake.fetch_leagues(marts)):
        raise CleansheetError("The lake contains no matches. The Data page says which files were rejected, and why.")
    return leagues


def build_league_labels(leagues: lake.Rows) -> dict[str, str]:
    """Return the option label of each league by `season_key`."""
    return {
        league["season_key"]: f"{format_league(league)} "
        f"({format_provider(league['provider'])}, {formatting.format_count(league['matches'], 'match', 'matches')})"
        for league in leagues
    }


def select_keeper(
    marts: DuckDBPyConnection, name: str = "keeper", provider: str | None = None, default: str | None = None
) -> KeeperRecord:
    """Show a keeper selector and a season selector, and return the selected keeper's record.

    Their query parameters are `name` and `name`_season. If `provider` is set, only its keepers are listed.
    """
    keepers = [row for row in lake.fetch_keepers(marts) if provider in (None, row["provider"])]
    if not keepers:
        raise CleansheetError("The data does not say who was in goal. The League page has each team's totals.")
    left, right = st.columns(2)
    with left:
        labels = {row["goalkeeper_key"]: describe_keeper(row) for row in keepers}
        key = controls.select_option(formatting.format_code(name), name, labels, default, resets=[f"{name}_season"])
    seasons = {row["goalkeeper_season_key"]: row for row in lake.fetch_keeper_seasons(marts, key)}
    with right:
        labels = {season: f"{format_league(row)}, {row['team_name']}" for season, row in seasons.items()}
        all_seasons = {ALL: "All seasons"} if len(seasons) != 1 else {}
        season = seasons.get(
            controls.select_option(f"{formatting.format_code(name)}’s season", f"{name}_season", all_seasons | labels),
            {},
        )
    season_keys = (season["season_key"],) if season else ()
    selection = Selection(goalkeeper_keys=(key,), season_keys=season_keys, team=season.get("team_id"))
    return fetch_keeper_record(marts, selection)
