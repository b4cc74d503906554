"""Fetch the data of a penalty report: a team's current squad, and the takers' and keepers' records."""

import datetime
from collections.abc import Sequence
from dataclasses import dataclass

from duckdb import DuckDBPyConnection

from cleansheet.common import formatting, sql
from cleansheet.errors import CleansheetError
from cleansheet.queries.lake import Rows
from cleansheet.queries.penalty_subjects import fetch_takers_and_teams

_MAX_ABSENCE_DAYS = 730
_MAX_ABSENCE_MATCHES = 20
# For each role: its key and its team's key in fct_penalties, and its id and its team's key in fct_shots.
_ROLE_COLUMNS = {
    "taker": ("taker_key", "team_key", "coalesce(shooter_id, shooter_name)", "shooting_team_key"),
    "goalkeeper": ("goalkeeper_key", "opponent_key", "goalkeeper_id", "defending_team_key"),
}
# Everyone with a kick for the team $1, in order of recent kicks. Any shot that a person took or faced shows which team
# they were in. `has_left` is null if no record of the person has a date or a season.
_SQUAD_QUERY = """
    with kicks as (
        select {key} as person_key, {team} as squad_key, shot_key, competition_name, earliest_day, latest_day,
            {role}_name is not null as is_named
        from {kicks} where {key} is not null
    ),
    shots as (
        select shot_key, match_key, match_date, competition_name, provider, {shot_person} as person_id,
            {shot_team} as shot_team_key
        from fct_shots where match_date <= $2 or match_date is null
    ),
    people as (select distinct provider, person_id, person_key from kicks inner join shots using (shot_key)),
    teams as (select shot_team_key, min(squad_key) as squad_key from kicks join shots using (shot_key) group by all),
    appearances as (
        select person_key, coalesce(squad_key, shot_team_key) as squad_key, competition_name, match_date,
            match_date as earliest_day, match_date as latest_day
        from shots left join people using (provider, person_id) left join teams using (shot_team_key)
        union all by name
        select person_key, squad_key, competition_name, earliest_day, latest_day from kicks
    ),
    own as (from appearances where squad_key = $1),
    last_seen as (select person_key, max(latest_day) as last_day from own group by all),
    -- A club and a national team share no competition, so this is a transfer.
    transfers as (
        select person_key, max(earliest_day) as transfer_day from appearances
        where squad_key != $1
            and competition_name in (select competition_name from own where competition_name != 'Unknown competition')
        group by all
    ),
    cutoff as (
        select max(earliest_day) as team_day, list(distinct match_date order by match_date desc)[{max_matches}] as day
        from own
    )
    select person_key,
        last_day < greatest(team_day - {max_days}, if(person_key in (select person_key from people), cutoff.day, null))
        or coalesce(transfer_day > last_day, false) as has_left
    from kicks inner join last_seen using (person_key) left join transfers using (person_key) cross join cutoff
    where squad_key = $1
    group by all
    order by
        bool_or(is_named) desc, count(*) filter (where latest_day > team_day - {max_days}) desc,
        max(latest_day) desc, count(*) desc, person_key"""


@dataclass(frozen=True)
class PenaltyRecord:
    """The data of a penalty report.

    Attributes
    ----------
    team : str or None
        The selected teams' names, or None if only takers are selected.
    takers, kicks, zones : Rows
        The selected takers and the selected teams' current ones, with their kicks and zone probabilities.
    generic_takers : Rows
        The estimates for an unknown left-footed and right-footed taker.
    keepers : Rows
        The selected teams' own keepers.
    metrics : Rows
        The lake's backtest.
    former_takers : Rows
        The selected teams' takers who are not in the current squad.
    undated_taker_count : int
        The number of the teams' takers who may have left, because no record of them has a date or a season.
    undated_kick_count : int
        The number of the subjects' kicks that a date range excluded because their dates are not known.
    """

    team: str | None
    takers: Rows
    generic_takers: Rows
    kicks: Rows
    zones: Rows
    keepers: Rows
    metrics: Rows
    former_takers: Rows
    undated_taker_count: int
    undated_kick_count: int


def fetch_penalty_record(
    marts: DuckDBPyConnection,
    keys: Sequence[str],
    since: datetime.date | None = None,
    until: datetime.date | None = None,
) -> PenaltyRecord:
    """Fetch all data for a penalty report.

    Parameters
    ----------
    marts : DuckDBPyConnection
        The published database.
    keys : sequence of str
        Keys of takers or teams, from `find_takers_or_teams`.
    since, until : datetime.date, optional
        The first and last day that count. Every count and probability is then from the kicks of those days alone.
        Without `since`, a team's takers and keepers are those of its squad at `until`, or at its latest record.

    Returns
    -------
    PenaltyRecord
        The takers in `keys` come first, followed by those of the teams in `keys`.

    Raises
    ------
    CleansheetError
        If the subjects have no kick between `since` and `until`.
    """
    subjects = fetch_takers_and_teams(marts)
    teams = {subjects[key].team_key: subjects[key].aliases[0] for key in keys if subjects[key].team_key}
    named_keys = [key for key in keys if not subjects[key].team_key]
    first_day, last_day = since or datetime.date.min, until or datetime.date.max
    condition = f"earliest_day >= '{first_day}' and latest_day <= '{last_day}'" if since or until else "true"
    kicks = f"(from fct_penalties where {condition})"
    squads = {role: _fetch_squad(marts, kicks, role, list(teams), last_day) for role in _ROLE_COLUMNS}
    former_keys = {
        role: [key for key, has_left in squad.items() if has_left and not since] for role, squad in squads.items()
    }
    taker_keys = [*named_keys, *(key for key in squads["taker"] if key not in former_keys["taker"])]
    keeper_keys = [key for key in squads["goalkeeper"] if key not in former_keys["goalkeeper"]]
    (undated_kick_count,) = marts.execute(
        f"""select count(*) from fct_penalties
        where (list_contains($1, taker_key) or list_contains($2, team_key)) and ({condition}) is not true
            and coalesce(latest_day >= $3 and earliest_day <= $4, true)""",
        [named_keys, list(teams), first_day, last_day],
    ).fetchall()[0]

    def fetch_rows(relation: str, column: str, values: Sequence[str]) -> Rows:
        query = f"from {relation} where list_contains($1, {column}) order by list_position($1, {column})"
        return sql.fetch_records(marts, query, list(dict.fromkeys(values))) if values else []

    if not fetch_rows(kicks, "taker_key", [*named_keys, *squads["taker"]]):
        undated_note = f" {formatting.format_count(undated_kick_count, 'kick')} without a date cannot be selected."
        raise CleansheetError("No kick is between the selected dates." + undated_note * bool(undated_kick_count))
    relations = ("fct_penalty_takers", "fct_penalty_zones", "fct_penalty_keepers")
    if since or until:
        relations = _recompute_aggregates(marts, kicks, {*named_keys, *squads["taker"]})
    takers, zones, keepers = relations
    return PenaltyRecord(
        team=formatting.join_words(teams.values()) if teams else None,
        takers=fetch_rows(takers, "taker_key", taker_keys),
        generic_takers=sql.fetch_records(marts, f"from {takers} where kind = 'any' order by foot desc"),
        kicks=fetch_rows(kicks, "taker_key", taker_keys),
        zones=fetch_rows(zones, "taker_key", taker_keys),
        keepers=fetch_rows(keepers, "goalkeeper_key", keeper_keys),
        metrics=sql.fetch_records(marts, "from fct_penalty_forecast_metrics"),
        former_takers=fetch_rows(takers, "taker_key", [key for key in former_keys["taker"] if key not in taker_keys]),
        undated_taker_count=sum(has_left is None for has_left in squads["taker"].values()),
        undated_kick_count=undated_kick_count,
    )


def fetch_penalty_keepers(marts: DuckDBPyConnection) -> Rows:
    """Return all keepers' penalty records, in descending order of kicks faced."""
    return sql.fetch_records(marts, "from fct_penalty_keepers order by kicks_faced desc, goalkeeper_key")


def _fetch_squad(
    marts: DuckDBPyConnection, kicks: str, role: str, team_keys: Sequence[str | None], last_day: datetime.date
) -> dict[str, bool | None]:
    """Return whether each person in `role` has left, for those with one of `kicks` for one of `team_keys`."""
    columns = dict(zip(("key", "team", "shot_person", "shot_team"), _ROLE_COLUMNS[role], strict=True))
    query = _SQUAD_QUERY.format(
        kicks=kicks, role=role, max_days=_MAX_ABSENCE_DAYS, max_matches=_MAX_ABSENCE_MATCHES, **columns
    )
    squad: dict[str, bool | None] = {}
    for team_key in team_keys:
        for person_key, has_left in marts.execute(query, [team_key, last_day]).fetchall():
            squad[person_key] = squad.get(person_key, True) and has_left
    return squad


def _recompute_aggregates(marts: DuckDBPyConnection, kicks: str, taker_keys: set[str]) -> tuple[str, str, str]:
    """Return relations like fct_penalty_takers, fct_penalty_zones and fct_penalty_keepers, from `kicks` alone."""
    from cleansheet.modelling.penalties.takers import build_taker_profiles

    marts.register("penalty_profiles", build_taker_profiles(marts.sql(f"from {kicks}").to_arrow_table(), taker_keys))
    is_simulated = "(select bool_or(is_simulated) from fct_penalty_takers) as is_simulated"
    takers = sql.render_macro("select_penalty_takers", kicks, "penalty_profiles")
    return (
        f"(select * exclude (zones), {is_simulated} from ({takers}))",
        f"(select taker_key, {is_simulated}, unnest(zones, recursive := true) from penalty_profiles)",
        f"({sql.render_macro('select_penalty_keepers', kicks)})",
    )
