"""Rank keepers by skill within each competition, and total the teams whose keepers the data does not name."""

from collections.abc import Sequence
from itertools import groupby
from operator import itemgetter
from typing import Any

from duckdb import DuckDBPyConnection

from cleansheet.common import sql
from cleansheet.errors import CleansheetError
from cleansheet.queries.rollup import roll_up_rankings
from cleansheet.queries.selection import (
    KEEPER_SEASONS,
    MATCH_TEAMS,
    Selection,
    build_selection_query,
    describe_undated_matches,
)

type Row = dict[str, Any]

RANKING_COLUMNS = (
    *("provider", "is_simulated", "competition_name", "season_name", "skill_rank", "skill_rank_best"),
    *("skill_rank_worst", "goalkeeper_id", "goalkeeper_name", "goalkeeper_known_as", "team_name", "matches"),
    *("minutes_played", "shots_on_target", "saves", "goals_conceded", "save_percentage", "psxg_faced"),
    *("goals_prevented", "goals_prevented_low", "goals_prevented_high", "goals_prevented_per_90"),
    *("goals_prevented_vs_league", "chance_average_does_as_well"),
    *("skill_per_shot", "skill_per_shot_low", "skill_per_shot_high", "matches_with_shots", "team_matches_unattributed"),
    *("gender", "ranked_keepers", "chance_league_does_as_well", "provider_psxg_faced", "is_fair_sample", "peer_group"),
)
# A season with a larger share of unattributed matches is not a fair sample of its keepers.
_MAX_UNATTRIBUTED_SHARE = 0.2
_GROUP_ORDER = "sum(matches) over (partition by peer_group) desc, peer_group"


def rank_keepers(
    marts: DuckDBPyConnection, selection: Selection, columns: Sequence[str] = RANKING_COLUMNS
) -> list[Row]:
    """Return the selected keepers by `peer_group`, largest first, and within each in descending order of skill.

    Parameters
    ----------
    marts : DuckDBPyConnection
        The published database.
    selection : Selection
        The matches to include.
    columns : sequence of str
        SQL expressions for the columns to return. They must not contain user input.

    Returns
    -------
    list of dict
        One row per keeper, team and season. If `selection.needs_rollup`, a row aggregates the seasons of a
        competition that have the same `is_fair_sample`. Keepers without a rank come last in their group.

    Raises
    ------
    CleansheetError
        If a name in `selection` is unknown or ambiguous.
    """
    if selection.needs_rollup:
        source, peer_key = roll_up_rankings(marts, selection), "peer_key"
    else:
        source, peer_key = f"({build_selection_query(marts, selection, KEEPER_SEASONS)})", "season_key"
    # Recompute peer_group, because it is null for a keeper who faced no shot on target.
    return sql.fetch_records(
        marts,
        f"""select {", ".join(columns)}
        from (select columns(lambda name: name != 'peer_group'), concat_ws(':', {peer_key}, gender) as peer_group
            from {source})
        where coalesce(round(minutes_played, 6), 0) >= {selection.min_minutes:d}
        order by {_GROUP_ORDER}, skill_rank nulls last, shots_on_target desc nulls last,
            round(skill_per_shot, 8) desc, goalkeeper_id, team_name""",
    )


def fetch_unattributed_teams(marts: DuckDBPyConnection, selection: Selection) -> list[Row]:
    """Return the selected teams' totals in the seasons where the data often or always omits who was in goal.

    The rows have the columns of fct_team_goalkeeping, `peer_group` and `has_keeper_totals`, and are in descending
    order of goals prevented within each season.
    Teams have no minutes, so there are no rows if `selection.min_minutes` is set.
    """
    if selection.min_minutes:
        return []
    is_published = sql.fetch_records(marts, "from duckdb_tables() where table_name = 'fct_team_goalkeeping'")
    if selection.has_date_filter or not is_published:
        sides = build_selection_query(marts, selection, MATCH_TEAMS, entity_key="team_key")
        teams = sql.render_macro("select_team_totals", f"({sides})", "fct_shots")
    else:
        teams = build_selection_query(marts, selection, "fct_team_goalkeeping")
    return sql.fetch_records(
        marts,
        f"""select *, concat_ws(':', season_key, gender) as peer_group,
            (season_key, team_key) in (
                select (season_key, team_key) from fct_goalkeeper_seasons where shots_on_target > 0
            ) as has_keeper_totals
        from ({teams})
        window season as (partition by season_key)
        qualify sum(team_matches_unattributed) over season > ? * sum(matches_with_shots) over season
        order by sum(matches) over (partition by season_key) desc, season_key,
            goals_prevented desc nulls last, team_key""",
        _MAX_UNATTRIBUTED_SHARE,
    )


def split_peer_groups(rows: Sequence[Row]) -> list[list[Row]]:
    """Split the result of `rank_keepers` or `fetch_unattributed_teams` into its separate rankings."""
    return [list(group) for _, group in groupby(rows, itemgetter("peer_group"))]


def build_empty_ranking_error(marts: DuckDBPyConnection, selection: Selection) -> CleansheetError:
    """Return the error for a `selection` that has no keeper and no team."""
    criterion = f"is known to have played {selection.min_minutes:,} minutes" if selection.min_minutes else "played"
    return CleansheetError(
        f"No keeper {criterion} in the selected matches. {describe_undated_matches(marts, selection)}".strip()
    )


def has_partial_coverage(keeper: Row) -> bool:
    """Return whether the ranking row `keeper` may omit shots, because a match lacks shot data or a named keeper."""
    return bool(keeper["matches_with_shots"] != keeper["matches"] or keeper["team_matches_unattributed"])
