"""Fetch one keeper's data over the selected matches."""

from dataclasses import dataclass, replace
from typing import Any

import pandas as pd
from duckdb import DuckDBPyConnection

from cleansheet.common import sql
from cleansheet.errors import CleansheetError
from cleansheet.queries.ranking import build_empty_ranking_error, rank_keepers
from cleansheet.queries.rollup import roll_up_keepers
from cleansheet.queries.selection import (
    KEEPER_SEASONS,
    REPORTED_TOTALS_MESSAGE,
    Selection,
    build_counted_shots_query,
    build_selection_query,
    count_reported_totals,
    describe_undated_matches,
)

_UNRELIABLE_MATCHES_QUERY = """
    select match_key from dim_matches semi join selected_matches using (match_key)
    where not is_finished or not is_reconciled"""


@dataclass(frozen=True)
class KeeperRecord:
    """The data of a keeper report.

    Attributes
    ----------
    totals : dict
        The row of fct_goalkeeper_seasons if the selection is exactly one complete season, or else a roll-up. A
        roll-up is ranked as `rank_keepers` ranks it, unless it has several teams or baselines.
    baseline_keys : frozenset of str
        What skill is measured against in the selected matches. See the macro `make_baseline_key`.
    league : DataFrame
        The keepers of that season, if it is a fair sample. Empty for a roll-up.
    seasons : DataFrame
        The keeper-seasons all of whose matches are selected.
    matches, shots, rebounds, splits, form, passes, crosses, actions : DataFrame
        Rows of the selected matches. `shots` are those on target, excluding shoot-outs.
    pillars, similar_keepers : DataFrame
        Rows of the latest of `seasons` that has any, because these are computed only for complete seasons.
    unreliable_match_count : int
        The number of matches whose events are incomplete or disagree with the score.
    undated_note : str
        The result of `describe_undated_matches`.
    """

    totals: dict[str, Any]
    baseline_keys: frozenset[str]
    league: pd.DataFrame
    seasons: pd.DataFrame
    matches: pd.DataFrame
    shots: pd.DataFrame
    rebounds: pd.DataFrame
    splits: pd.DataFrame
    form: pd.DataFrame
    passes: pd.DataFrame
    crosses: pd.DataFrame
    actions: pd.DataFrame
    pillars: pd.DataFrame
    similar_keepers: pd.DataFrame
    unreliable_match_count: int
    undated_note: str


def fetch_keeper_record(marts: DuckDBPyConnection, selection: Selection) -> KeeperRecord:
    """Fetch all data for a keeper report.

    Parameters
    ----------
    marts : DuckDBPyConnection
        The published database.
    selection : Selection
        The matches to include. `goalkeeper_keys` must contain exactly one key.

    Returns
    -------
    KeeperRecord

    Raises
    ------
    CleansheetError
        If the keeper played in no selected match, or a name in `selection` is unknown or ambiguous.
    """

    def fetch_frame(query: str, *parameters: object) -> pd.DataFrame:
        return marts.execute(query, parameters).fetchdf()

    baseline_key = sql.render_macro("make_baseline_key", "is_fair_sample")
    marts.execute(
        f"""create or replace temp table selected_matches as
        select *, {baseline_key} as baseline_key from ({build_selection_query(marts, selection)})"""
    )
    seasons = fetch_frame(
        """from fct_goalkeeper_seasons
        semi join (select goalkeeper_season_key, count(*) as matches from selected_matches group by all)
        using (goalkeeper_season_key, matches)
        order by last_match_date nulls first, goalkeeper_season_key"""
    )
    matches = fetch_frame("from selected_matches order by match_date, goalkeeper_match_key")
    season_keys = list(seasons["goalkeeper_season_key"])
    if matches.empty and count_reported_totals(marts, selection):
        raise CleansheetError(REPORTED_TOTALS_MESSAGE)
    if matches.empty:
        raise build_empty_ranking_error(marts, selection)
    if len(season_keys) == 1 and seasons["matches"].sum() == len(matches):
        (totals,) = sql.fetch_records(marts, f"from {KEEPER_SEASONS} where goalkeeper_season_key = ?", season_keys[0])
    elif len(matches[["team_key", "baseline_key"]].drop_duplicates()) == 1:
        (totals,) = rank_keepers(marts, replace(selection, pool_seasons=True), ["*"])
    else:
        (totals,) = sql.fetch_records(marts, f"from {roll_up_keepers(marts, 'selected_matches')}")
    shots = build_counted_shots_query("selected_matches")
    return KeeperRecord(
        totals=totals,
        baseline_keys=frozenset(matches["baseline_key"]),
        league=fetch_frame(
            "from fct_goalkeeper_seasons where season_key = ? and is_fair_sample", totals.get("season_key")
        ),
        seasons=seasons,
        matches=matches,
        shots=fetch_frame(f"from {shots} order by match_date, match_key, event_order"),
        rebounds=fetch_frame(
            f"""from fct_shots
            where shot_key in (
                select rebound_shot_key from ({_build_covered_query("fct_shots", "rebounds")}) where is_save
            )
            order by 1"""
        ),
        splits=fetch_frame(sql.render_macro("select_shot_splits", shots, "goalkeeper_key")),
        form=fetch_frame(_build_covered_query("fct_goalkeeper_form", "goals_prevented")),
        passes=fetch_frame(_build_covered_query("fct_goalkeeper_passes", "passes")),
        crosses=fetch_frame(_build_covered_query("fct_crosses", "crosses_faced")),
        actions=fetch_frame(_build_covered_query("fct_goalkeeper_actions", "actions_outside_box")),
        pillars=fetch_frame(_build_latest_season_query("fct_goalkeeper_score_pillars"), season_keys),
        similar_keepers=fetch_frame(
            f"""select neighbours.*, keepers.goalkeeper_known_as as similar_known_as
            from ({_build_latest_season_query("fct_similar_goalkeepers")}) as neighbours
            inner join dim_goalkeepers as keepers on neighbours.similar_goalkeeper_key = keepers.goalkeeper_key
            order by similarity_rank""",
            season_keys,
        ),
        unreliable_match_count=len(fetch_frame(_UNRELIABLE_MATCHES_QUERY)),
        undated_note=describe_undated_matches(marts, selection),
    )


def have_same_baseline(first: KeeperRecord, second: KeeperRecord) -> bool:
    """Return whether all skill in both records is measured against one baseline, so that it can be compared."""
    return len(first.baseline_keys | second.baseline_keys) == 1


def _build_covered_query(mart: str, total_column: str) -> str:
    """Return a query for the rows of `mart` in the selected matches whose `total_column` is not null.

    If the total is null, the match has only some of its events, and a chart would present them as complete.
    """
    covered_matches = f"from selected_matches where {total_column} is not null"
    return f"from {mart} semi join ({covered_matches}) using (goalkeeper_match_key) order by 1"


def _build_latest_season_query(mart: str) -> str:
    """Return a query for the rows of `mart` in the latest keeper-season among a list parameter of keys."""
    return f"""
        select {mart}.*, goalkeeper_known_as, competition_name, season_name, goalkeeper_score, score_peers
        from {mart} inner join fct_goalkeeper_seasons using (goalkeeper_season_key)
        where goalkeeper_season_key in (select unnest(?::varchar[]))
        qualify dense_rank() over (order by last_match_date desc, goalkeeper_season_key) = 1"""
