"""Fetch one match, with its keepers and shots."""

from dataclasses import dataclass
from typing import Any

import pandas as pd
from duckdb import DuckDBPyConnection

from cleansheet.common import sql


@dataclass(frozen=True)
class MatchRecord:
    """The data of a match report. `warnings` are the details of the match's rows in rpt_checks."""

    match: dict[str, Any]
    keepers: list[dict[str, Any]]
    own_goals: list[dict[str, Any]]
    warnings: list[str]
    shots: pd.DataFrame


def fetch_match_record(marts: DuckDBPyConnection, match_key: str) -> MatchRecord:
    """Fetch all data for a match report. `match_key` must be a key of dim_matches."""

    def fetch_rows(mart: str, order_by: str) -> list[dict[str, Any]]:
        return sql.fetch_records(marts, f"from {mart} where match_key = ? order by {order_by}", match_key)

    shots_query = """
        select fct_shots.*, goalkeeper_known_as from fct_shots left join dim_goalkeepers using (goalkeeper_key)
        where match_key = ? order by period, event_order, shot_key"""
    return MatchRecord(
        match=fetch_rows("dim_matches", "match_key")[0],
        keepers=fetch_rows("fct_goalkeeper_stats", "is_home desc, team_key, is_starter desc, goalkeeper_key"),
        own_goals=fetch_rows("fct_own_goals", "period, clock"),
        warnings=[row["detail"] for row in fetch_rows("rpt_checks", "detail")],
        shots=marts.execute(shots_query, [match_key]).fetchdf(),
    )
