"""Select matches by keeper, provider, competition, season, team and date."""

import datetime
from dataclasses import dataclass, replace

from duckdb import DuckDBPyConnection

from cleansheet.common import formatting, sql
from cleansheet.common.names import choose_name, is_same_season

# Each `union all by name` adds the columns that a lake from an earlier release lacks until it is rebuilt.
# MATCH_TEAMS has each team in each match, whether or not the data identifies its keeper.
MATCH_TEAMS = """(
    select * replace (covers_shots and team_key is distinct from uncovered_team_key as covers_shots)
    from (
        select *, unnest([home_team_key, away_team_key]) as team_key,
            unnest([home_team_name, away_team_name]) as team_name
        from (from dim_matches union all by name select null::varchar as uncovered_team_key where false)
    )
    left join (select team_key, team_id from dim_teams) using (team_key)
    left join (select season_key, gender from dim_competitions) using (season_key)
)"""
KEEPER_MATCHES = """(
    from fct_goalkeeper_stats inner join (select season_key, is_fair_sample from dim_competitions) using (season_key)
    union all by name select null::double as provider_psxg_faced where false
)"""
KEEPER_SEASONS = """(
    from fct_goalkeeper_seasons union all by name
    select null::double as provider_psxg_faced, null::double as chance_league_does_as_well,
        false as is_reported_total where false
)"""
_NAME_COLUMNS = "provider, gender, season_key, columns('^(competition|season|team)_(id|name)$')"
# Resolve names against one relation, so that a name has the same meaning for seasons, matches and teams.
NAMES = f"""(
    select {_NAME_COLUMNS}, goalkeeper_key from fct_goalkeeper_seasons
    union all by name select {_NAME_COLUMNS} from {MATCH_TEAMS}
)"""
REPORTED_TOTALS_MESSAGE = (
    "The data has only season totals for this keeper, and a report needs matches and shots. The totals, intervals and "
    "ranks are in `cleansheet keepers`, the app's League page, and the season and career marts."
)


@dataclass(frozen=True)
class Selection:
    """Filters on matches. The default selects all of them.

    Attributes
    ----------
    competition, season, team, provider : str, optional
        User input: a name, a substring of a name, or an id.
    since, until : datetime.date, optional
        Inclusive bounds on the match date.
    last : int, optional
        The number of most recent matches to select for each keeper.
    season_keys : tuple of str
        Keys of dim_competitions. If empty, all seasons are selected.
    goalkeeper_keys : tuple of str
        Keys of dim_goalkeepers. If empty, all keepers are selected.
    min_minutes : int
        Omit keepers with fewer minutes from a ranking. The other keepers' ranks do not change.
    pool_seasons : bool
        Aggregate the seasons of each competition in a ranking, as a date filter does.
    """

    competition: str | None = None
    season: str | None = None
    team: str | None = None
    since: datetime.date | None = None
    until: datetime.date | None = None
    last: int | None = None
    provider: str | None = None
    season_keys: tuple[str, ...] = ()
    goalkeeper_keys: tuple[str, ...] = ()
    min_minutes: int = 0
    pool_seasons: bool = False

    @property
    def has_date_filter(self) -> bool:
        """Whether `since`, `until` or `last` is set."""
        return bool(self.since or self.until or self.last)

    @property
    def needs_rollup(self) -> bool:
        """Whether totals must be aggregated from matches, because they are not rows of the season mart."""
        return self.has_date_filter or self.pool_seasons


def build_selection_query(
    marts: DuckDBPyConnection,
    selection: Selection,
    source: str = KEEPER_MATCHES,
    *,
    include_peers: bool = False,
    entity_key: str = "goalkeeper_key",
) -> str:
    """Return a SQL query for the rows of `source` that satisfy `selection`.

    Parameters
    ----------
    marts : DuckDBPyConnection
        The published database, used to resolve names.
    selection : Selection
        The filters. `min_minutes` and `pool_seasons` are not applied here.
    source : str
        A table or subquery with the key and name columns of fct_goalkeeper_stats.
    include_peers : bool
        Ignore `team` and `goalkeeper_keys`, which choose the rows of a ranking to show but not who is ranked.
    entity_key : str
        The column for each value of which `last` counts matches.

    Returns
    -------
    str
        A `select` statement. A date filter excludes undated matches.

    Raises
    ------
    CleansheetError
        If a name in `selection` is unknown or ambiguous.
    """
    conditions = _resolve_conditions(marts, selection)
    if include_peers:
        conditions |= {"team": "true", "goalkeeper_key": "true"}
    query = f"select * from {source} where {' and '.join(conditions.values())}"
    if selection.has_date_filter:
        query += " and match_date is not null"
    if selection.since:
        query += f" and match_date >= date '{selection.since:%Y-%m-%d}'"
    if selection.until:
        query += f" and match_date <= date '{selection.until:%Y-%m-%d}'"
    if selection.last:
        window = f"partition by {entity_key} order by match_date desc, match_key desc"
        query += f" qualify dense_rank() over ({window}) <= {selection.last:d}"
    return query


def build_counted_shots_query(matches: str) -> str:
    """Return a subquery for the shots that count in the totals of the table `matches`, with their `league_psxg`."""
    return f"({sql.render_macro('select_counted_shots', 'fct_shots', matches)})"


def describe_undated_matches(marts: DuckDBPyConnection, selection: Selection) -> str:
    """Return a sentence that counts the undated matches excluded by the date filter, or "" if there are none."""
    if not selection.has_date_filter:
        return ""
    source = KEEPER_MATCHES if selection.goalkeeper_keys else MATCH_TEAMS
    all_dates_query = build_selection_query(marts, replace(selection, since=None, until=None, last=None), source)
    count_query = f"select count(distinct match_key) from ({all_dates_query}) where match_date is null"
    ((undated_count,),) = marts.execute(count_query).fetchall()
    count_label = formatting.format_count(undated_count, "undated match", "undated matches")
    labels = [count_label] * bool(undated_count)
    if total_count := count_reported_totals(marts, selection):
        labels.append(f"{formatting.format_count(total_count, 'keeper-season')} that the data has only as totals")
    return f"Choosing by date leaves out {' and '.join(labels)}." if labels else ""


def count_reported_totals(marts: DuckDBPyConnection, selection: Selection) -> int:
    """Return the number of selected keeper-seasons that have totals but no matches, ignoring the date filter."""
    source = f"(from {KEEPER_SEASONS} where is_reported_total)"
    query = build_selection_query(marts, replace(selection, since=None, until=None, last=None), source)
    return int(marts.execute(f"select count(*) from ({query})").fetchall()[0][0])


def _resolve_conditions(marts: DuckDBPyConnection, selection: Selection) -> dict[str, str]:
    """Return the SQL condition of each filter except the dates, by field.

    Each name is resolved among the rows that satisfy the preceding filters.
    """
    conditions = {
        column: f"{column} in ({', '.join(map(sql.quote_literal, keys))})" if keys else "true"
        for column, keys in (("goalkeeper_key", selection.goalkeeper_keys), ("season_key", selection.season_keys))
    }
    for field in ("provider", "competition", "season", "team"):
        if (user_input := getattr(selection, field)) is not None:
            filtered_source = f"{NAMES} where {' and '.join(conditions.values())}"
            conditions[field] = _build_name_condition(marts, field, user_input, filtered_source)
    return conditions


def _build_name_condition(marts: DuckDBPyConnection, field: str, user_input: str, filtered_source: str) -> str:
    """Resolve `user_input` as a name or id of `field` in `filtered_source`, and return the SQL condition.

    An id selects only its own rows, even if another competition or team has the same name.
    """
    name_column, id_column = (field, field) if field == "provider" else (f"{field}_name", f"{field}_id")
    query = f"select distinct {name_column}, {id_column} from {filtered_source} and {name_column} is not null"
    rows = marts.execute(query).fetchall()
    names = [name for name, _ in rows if name == user_input or (field == "season" and is_same_season(user_input, name))]
    if not names and user_input in (entity_id for _, entity_id in rows):
        return f"{id_column} = {sql.quote_literal(user_input)}"
    names = names or [choose_name(user_input, (name for name, _ in rows), field)]
    return f"{name_column} in ({', '.join(map(sql.quote_literal, names))})"
