"""List the contents of the lake: its leagues, teams, keepers, matches and model metrics."""

from typing import Any

from duckdb import DuckDBPyConnection

from cleansheet.common import sql
from cleansheet.queries.selection import NAMES

type Rows = list[dict[str, Any]]
_ACCURACY_QUERY = """
    select * exclude (subgroup_type, subgroup) from fct_model_metrics
    where subgroup_type = case when model like 'psxg_penalty%' then 'all' else 'population' end
        and (model like 'psxg%' or model like 'provider%' or model in ('xs', 'xg')) and model not like '%rate'
    qualify row_number() over (partition by model order by split = 'out_of_fold' desc) = 1
    order by model like 'psxg_penalty%', auc desc, model
"""


def fetch_leagues(marts: DuckDBPyConnection) -> Rows:
    """Return the competition seasons, largest first, with their counts of matches that cover shots and passes.

    Those counts are null for a season that the data has only as totals.
    """
    return sql.fetch_records(
        marts,
        f"""
        select *, {sql.render_macro("make_baseline_key", "is_fair_sample")} as baseline_key
        from dim_competitions left join (
            select season_key, count_if(covers_shots) as with_shots, count_if(covers_passes) as with_passes
            from dim_matches group by all
        ) using (season_key)
        order by matches desc, season_key""",
    )


def fetch_team_names(marts: DuckDBPyConnection, season_keys: list[str]) -> list[str]:
    """Return the sorted names of the teams in any of `season_keys`."""
    query = f"select distinct team_name from {NAMES} where season_key in (select unnest(?)) order by 1"
    return [row["team_name"] for row in sql.fetch_records(marts, query, season_keys)]


def fetch_keepers(marts: DuckDBPyConnection) -> Rows:
    """Return all keepers, in descending order of matches played. Those with only season totals come last."""
    query = """
        from dim_goalkeepers
        order by goalkeeper_key in (select goalkeeper_key from fct_goalkeeper_stats) desc,
            matches desc, goalkeeper_known_as, goalkeeper_key"""
    return sql.fetch_records(marts, query)


def fetch_matches(marts: DuckDBPyConnection) -> Rows:
    """Return all matches, latest first."""
    return sql.fetch_records(marts, "from dim_matches order by match_date desc, match_key")


def fetch_keeper_seasons(marts: DuckDBPyConnection, goalkeeper_key: str) -> Rows:
    """Return the seasons of one keeper, latest first."""
    query = "from fct_goalkeeper_seasons where goalkeeper_key = ? order by last_match_date desc, 1"
    return sql.fetch_records(marts, query, goalkeeper_key)


def fetch_model_accuracy(marts: DuckDBPyConnection) -> Rows:
    """Return each shot model's metrics on shots on target: out of fold, or as shipped if too few shots exist to fit."""
    return sql.fetch_records(marts, _ACCURACY_QUERY)


def fetch_mart(marts: DuckDBPyConnection, mart: str) -> Rows:
    """Return all rows of `mart`, or an empty list if it is an optional mart that this build did not create."""
    is_built = sql.fetch_records(marts, "select 1 from duckdb_tables() where table_name = ?", mart)
    return sql.fetch_records(marts, f"from {sql.quote_identifier(mart)}") if is_built else []
