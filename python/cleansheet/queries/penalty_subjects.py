"""Resolve user input to penalty takers or teams."""

from collections import Counter
from typing import NamedTuple

from duckdb import DuckDBPyConnection

from cleansheet.common import formatting, sql
from cleansheet.common.football_labels import format_gender_prefix, format_provider
from cleansheet.common.names import find_people, normalize_name
from cleansheet.errors import CleansheetError
from cleansheet.queries.lookup import build_ambiguity_error

_TEAMS_QUERY = """
    select team_key, mode(team_name order by team_name) as name, list(distinct team_name order by team_name) as names,
        max(gender) as gender, max(age_group) as age_group, list(distinct provider order by provider) as providers,
        mode(competition_name order by competition_name) as competition_name
    from fct_penalties where team_key is not null and team_name is not null
    group by team_key order by count(*) desc, name, team_key"""
# A release of format 1 has no team keys in fct_penalties. Until it is rebuilt, a team is a name and a gender.
_FORMAT_1_PENALTIES = """
    create temp view fct_penalties as
    select kicks.*, gender, null::varchar as age_group,
        lower(kicks.team_name) || ':' || coalesce(gender, '') as team_key,
        lower(kicks.opponent_name) || ':' || coalesce(gender, '') as opponent_key
    from cleansheet.main.fct_penalties as kicks
    left join (select match_key, gender from dim_matches join dim_competitions using (season_key)) using (match_key)"""
_GENDER_WORDS = {"male": ("men", "mens"), "female": ("women", "womens")}


class TakerOrTeam(NamedTuple):
    """A possible subject of a penalty report.

    `label` is for a list of choices. The first of `aliases` is the report's title. `team_key` is None for a taker.
    """

    label: str
    aliases: list[str]
    team_key: str | None = None


def fetch_takers_and_teams(marts: DuckDBPyConnection) -> dict[str, TakerOrTeam]:
    """Return all teams and then all named takers by key, each in descending order of kicks.

    Raise CleansheetError if there are none.
    """
    if "team_key" not in marts.sql("from fct_penalties").columns:
        marts.execute(_FORMAT_1_PENALTIES)
    subjects = _fetch_teams(marts)
    for row in sql.fetch_records(marts, "from fct_penalty_takers where kind = 'named' order by kicks desc, taker_key"):
        providers = map(format_provider, row["providers"].split(", "))
        details = filter(None, [row["latest_team_name"], formatting.format_count(row["kicks"], "kick"), *providers])
        label = f"{row['taker_known_as']} ({', '.join(details)})"
        subjects[row["taker_key"]] = TakerOrTeam(label, [row["taker_known_as"], row["taker_name"]])
    if not subjects:
        raise CleansheetError(
            "The lake holds no penalty with a taker or team. `cleansheet template penalties` writes a table to fill in."
        )
    return subjects


def find_takers_or_teams(marts: DuckDBPyConnection, query: str) -> list[str]:
    """Return the keys of the takers or teams that `query` names.

    Parameters
    ----------
    marts : DuckDBPyConnection
        The published database.
    query : str
        Comma-separated keys, names or partial names. An exact key or name is not split at its commas.

    Returns
    -------
    list of str
        One key of `fetch_takers_and_teams` for each term of `query`.

    Raises
    ------
    CleansheetError
        If a term is unknown or ambiguous.
    """
    subjects = fetch_takers_and_teams(marts)
    aliases_by_key = {key: subject.aliases for key, subject in subjects.items()}
    is_exact = query in subjects or any(query in aliases for aliases in aliases_by_key.values())
    keys = []
    for term in [query] if is_exact else [term.strip() for term in query.split(",") if term.strip()] or [query]:
        candidates = [term] if term in subjects else find_people(term, aliases_by_key, "taker or team")
        if len(candidates) > 1:
            raise build_ambiguity_error(
                f"More than one taker or team matches '{term}'. Give more of the name, a team's gender or "
                "competition, or the key:",
                {key: subjects[key].label for key in candidates},
            )
        keys += candidates
    return keys


def _fetch_teams(marts: DuckDBPyConnection) -> dict[str, TakerOrTeam]:
    """Return each team under `team:<name>`, or under `team:<team_key>` if another team has the same name."""
    teams = sql.fetch_records(marts, _TEAMS_QUERY)
    name_counts = Counter(normalize_name(team["name"]) for team in teams)
    subjects = {}
    for team in teams:
        name, normalized_name = team["name"], normalize_name(team["name"])
        words = [*_GENDER_WORDS.get(team["gender"], ()), team["age_group"], team["competition_name"]]
        aliases = [*team["names"], *(f"{name} {word}" for word in words if word)]
        if normalized_name and name_counts[normalized_name] == 1:
            subjects[f"team:{normalized_name}"] = TakerOrTeam(f"{name} (team)", [name, *aliases], team["team_key"])
            continue
        category = (format_gender_prefix(team["gender"]) + (team["age_group"] or "")).strip()
        details = [f"{category} team".strip(), team["competition_name"], *map(format_provider, team["providers"])]
        qualifier = category or team["competition_name"]
        subjects[f"team:{team['team_key']}"] = TakerOrTeam(
            f"{name} ({', '.join(filter(None, details))})",
            [f"{name} ({qualifier})" if qualifier else name, *aliases],
            team["team_key"],
        )
    return subjects
