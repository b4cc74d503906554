"""Resolve user input to one keeper or one match."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from duckdb import DuckDBPyConnection

from cleansheet.common import formatting, sql
from cleansheet.common.football_labels import format_league, format_provider, format_scoreline
from cleansheet.common.names import choose_name, find_people, normalize_name
from cleansheet.errors import CleansheetError
from cleansheet.queries.lake import fetch_keepers
from cleansheet.queries.selection import (
    MATCH_TEAMS,
    REPORTED_TOTALS_MESSAGE,
    Selection,
    build_selection_query,
    count_reported_totals,
    describe_undated_matches,
)

_MAX_CANDIDATES = 15
_FILTER_HINT = "the key in brackets, or --provider, --competition, --season or --team"
_IGNORED_WORDS = {"", "v", "vs", "versus"}
_SEARCH_COLUMNS = ("home_team_name", "away_team_name", "match_date", "competition_name", "season_name", "stage")
_MATCH_KEEPERS = f"""(
    from {MATCH_TEAMS}
    left join (select match_key, team_key, goalkeeper_key from fct_goalkeeper_stats) using (match_key, team_key)
)"""


def find_keeper(marts: DuckDBPyConnection, query: str, selection: Selection) -> str:
    """Return the key of the single keeper who matches `query` and played in `selection`.

    Parameters
    ----------
    marts : DuckDBPyConnection
        The published database.
    query : str
        A keeper's key, id, name or partial name.
    selection : Selection
        The matches to search.

    Returns
    -------
    str
        A `goalkeeper_key`.

    Raises
    ------
    CleansheetError
        If no keeper matches, or more than one does.
    """
    keepers = {row["goalkeeper_key"]: row for row in fetch_keepers(marts)}
    if selection.provider is not None:
        provider = choose_name(selection.provider, (row["provider"] for row in keepers.values()), "provider")
        keepers = {key: row for key, row in keepers.items() if row["provider"] == provider}
    aliases_by_key = {key: (row["goalkeeper_known_as"], row["goalkeeper_name"]) for key, row in keepers.items()}
    exact_keys = [key for key, row in keepers.items() if query in (key, row["goalkeeper_id"])]
    selection = replace(selection, goalkeeper_keys=tuple(exact_keys or find_people(query, aliases_by_key, "keeper")))
    played_query = f"select goalkeeper_key from ({build_selection_query(marts, selection)})"
    played_keys = {key for (key,) in marts.execute(played_query).fetchall()}
    if not played_keys and count_reported_totals(marts, selection):
        raise CleansheetError(REPORTED_TOTALS_MESSAGE)
    if not played_keys:
        undated_note = describe_undated_matches(marts, selection)
        raise CleansheetError(f"No keeper called '{query}' played in the selected matches. {undated_note}".strip())
    if len(played_keys) > 1:
        raise build_ambiguity_error(
            f"More than one keeper matches '{query}'. Give more of the name, {_FILTER_HINT}:",
            {key: describe_keeper(keepers[key]) for key in selection.goalkeeper_keys if key in played_keys},
        )
    return str(played_keys.pop())


def find_match(marts: DuckDBPyConnection, query: str, selection: Selection) -> str:
    """Return the key of the single match in `selection` that matches `query`.

    Parameters
    ----------
    marts : DuckDBPyConnection
        The published database.
    query : str
        A match's key or id, or words that each start a word of its teams, date, competition, season or stage.
    selection : Selection
        The matches to search.

    Returns
    -------
    str
        A `match_key`.

    Raises
    ------
    CleansheetError
        If no match is found, or more than one is.
    """
    selection_query = build_selection_query(marts, selection, _MATCH_KEEPERS)
    matches = sql.fetch_records(
        marts, f"from dim_matches semi join ({selection_query}) using (match_key) order by match_date, match_key"
    )
    terms = [term for term in map(normalize_name, query.split()) if term not in _IGNORED_WORDS]
    candidates = [match for match in matches if query in (match["match_key"], match["match_id"])]
    candidates = candidates or [match for match in matches if terms and _contains_terms(match, terms)]
    if not candidates:
        raise CleansheetError(f"No match fits '{query}'. Give its id, or its teams and date: 'Brazil v Belgium 2018'.")
    if len(candidates) > 1:
        raise build_ambiguity_error(
            f"More than one match fits '{query}'. Give its date as YYYY-MM-DD, {_FILTER_HINT}:",
            {match["match_key"]: f"{describe_match(match)}, {format_league(match)}" for match in candidates},
        )
    return str(candidates[0]["match_key"])


def describe_keeper(keeper: dict[str, Any]) -> str:
    """Return a label for a row of dim_goalkeepers: the name, latest team, match count and provider."""
    match_count = keeper["matches"] and formatting.format_count(keeper["matches"], "match", "matches")
    details = ", ".join(filter(None, (keeper["latest_team_name"], match_count, format_provider(keeper["provider"]))))
    return f"{keeper['goalkeeper_known_as']} ({details})"


def describe_match(match: dict[str, Any]) -> str:
    """Return a label for a row of dim_matches: the date and scoreline."""
    return f"{formatting.format_date(match['match_date'])}: {format_scoreline(match)}"


def build_ambiguity_error(message: str, labels_by_key: dict[str, str]) -> CleansheetError:
    """Return an error with `message`, then a line for each of the first `_MAX_CANDIDATES` of `labels_by_key`."""
    lines = [formatting.replace_unprintable(f"{label}  [{key}]") for key, label in labels_by_key.items()]
    if len(lines) > _MAX_CANDIDATES:
        lines[_MAX_CANDIDATES:] = [f"and {len(lines) - _MAX_CANDIDATES:,} more"]
    return CleansheetError("\n  ".join([message, *lines]))


def _contains_terms(match: dict[str, Any], terms: Sequence[str]) -> bool:
    """Return whether each of the normalized `terms` starts a word in the `_SEARCH_COLUMNS` of `match`."""
    search_text = " " + normalize_name(" ".join(str(match[column] or "") for column in _SEARCH_COLUMNS))
    return all(f" {term}" in search_text for term in terms)
