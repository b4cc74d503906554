"""Parse Wyscout's records of matches, teams, players and competitions, which are the same in v2 and v3."""

import re
from collections.abc import Iterator

from msgspec import Raw, field

from cleansheet.ingest.providers.feeds import CamelCaseStruct, DateString, GoalCount, join_name_parts
from cleansheet.ingest.providers.typed_json import decode_json
from cleansheet.ingest.providers.wyscout.rows import (
    PERIOD_START_MINUTES,
    PERIODS,
    Match,
    Name,
    Side,
    Substitution,
    normalize_id,
)

_IS_HOME_BY_SIDE: dict[str | None, bool] = {"home": True, "away": False}


class _Label(CamelCaseStruct):
    name: str | None = None
    code2: str | None = None


class _PlayerReference(CamelCaseStruct):
    player_id: int


class _MinuteSubstitution(CamelCaseStruct):
    minute: int
    player_in: int
    player_out: int


class _Formation(CamelCaseStruct):
    lineup: list[_PlayerReference | None] = []
    # The public data set has the string "null" if there are none.
    substitutions: list[_MinuteSubstitution] | str | None = None


class _TeamData(CamelCaseStruct):
    team_id: int
    side: str | None = None
    score: GoalCount | None = None
    score_et: GoalCount | None = field(default=None, name="scoreET")
    formation: _Formation | None = None


class _Record(CamelCaseStruct):
    """A match, team, player or competition. The fields that are present determine which."""

    wy_id: int | None = None
    name: str | None = None
    official_name: str | None = None
    first_name: str | None = None
    last_name: str | None = None
    short_name: str | None = None
    birth_date: str | None = None
    gender: str | None = None
    format: str | None = None
    role: _Label | None = None
    area: _Label | None = None
    passport_area: _Label | None = None
    label: str | None = None
    dateutc: DateString | None = None
    status: str | None = None
    competition_id: int | None = None
    season_id: int | None = None
    teams_data: dict[str, _TeamData] | None = None


class _RecordWrapper(CamelCaseStruct):
    team: _Record | None = None
    player: _Record | None = None


class _TimedSubstitution(CamelCaseStruct):
    players_in: list[_PlayerReference] = field(default_factory=list, name="in")
    players_out: list[_PlayerReference] = field(default_factory=list, name="out")


# Wyscout encodes an empty mapping as an empty list.
_SubstitutionsByPeriod = dict[str, dict[float, _TimedSubstitution] | list[None]] | list[None]


class Bundle(_Record):
    """The API's response for one match's events, an envelope whose `elements` are such responses, or one record."""

    events: Raw = field(default_factory=Raw)
    elements: list[Raw] = []
    match: _Record | None = None
    teams: dict[str, _RecordWrapper | None] | list[_Record | None] | None = None
    players: dict[str, list[_RecordWrapper | None] | None] | list[_Record | None] | None = None
    competitions: list[_Record | None] = []
    substitutions: dict[str, _SubstitutionsByPeriod] | list[None] | None = None


def convert_bundle(bundle: Bundle) -> tuple[list[Match], list[Name]]:
    """Return the match rows and name rows of every record in `bundle`."""
    candidates: list[_Record | None] = [bundle, bundle.match, *bundle.competitions]
    if isinstance(bundle.teams, dict):
        candidates += [entry.team for entry in bundle.teams.values() if entry]
    if isinstance(bundle.players, dict):
        candidates += [entry.player for roster in bundle.players.values() for entry in roster or () if entry]
    candidates += [
        record for collection in (bundle.teams, bundle.players) if isinstance(collection, list) for record in collection
    ]
    return _convert_records(candidates, bundle.substitutions if isinstance(bundle.substitutions, dict) else {})


def parse_record_list(content: bytes) -> tuple[list[Match], list[Name]]:
    """Return the match rows and name rows of a JSON array of records."""
    return _convert_records(decode_json(content, list[_Record | None]), {})


def _convert_records(
    candidates: list[_Record | None], substitutions_by_team: dict[str, _SubstitutionsByPeriod]
) -> tuple[list[Match], list[Name]]:
    records = [record for record in candidates if record and record.wy_id]
    matches = [_convert_match(record, substitutions_by_team) for record in records if len(record.teams_data or ()) == 2]
    return matches, [name for record in records if (name := _convert_name(record))]


def _convert_name(record: _Record) -> Name | None:
    kind = "player" if record.role else "team" if record.official_name else "competition" if record.format else None
    if kind is None:
        return None
    area = record.passport_area or record.area or _Label()
    return Name(
        kind,
        str(record.wy_id),
        _decode_unicode_escapes(record.name or join_name_parts(record.first_name, record.last_name)),
        _decode_unicode_escapes(record.short_name),
        record.role.code2 if record.role else None,
        *(_decode_unicode_escapes(area.name), record.gender, record.birth_date),
    )


def _convert_match(record: _Record, substitutions_by_team: dict[str, _SubstitutionsByPeriod]) -> Match:
    # The label has the form "Juventus - Sampdoria, 3 - 0".
    names = (_decode_unicode_escapes(record.label) or "").rpartition(",")[0].split(" - ")
    sides = [
        Side(
            str(team.team_id),
            names[team.side != "home"] if len(names) == 2 and team.side in _IS_HOME_BY_SIDE else None,
            _IS_HOME_BY_SIDE.get(team.side),
            # The score after extra time includes the goals of normal time, and is 0 if there was no extra time.
            max(team.score, team.score_et or 0) if team.score is not None and record.status == "Played" else None,
            [str(player.player_id) for player in (team.formation or _Formation()).lineup if player],
            list(
                _convert_timed_substitutions(substitutions_by_team.get(str(team.team_id), []))
                or _convert_minute_substitutions(team.formation or _Formation())
            ),
        )
        for team in (record.teams_data or {}).values()
    ]
    date = record.dateutc and record.dateutc[:10]
    return Match(str(record.wy_id), date, normalize_id(record.competition_id), normalize_id(record.season_id), sides)


def _convert_timed_substitutions(periods: _SubstitutionsByPeriod) -> list[Substitution]:
    return [
        Substitution(PERIODS[period], second, str(player_in.player_id), str(player_out.player_id))
        for period, substitutions in (periods.items() if isinstance(periods, dict) else ())
        if period in PERIODS and isinstance(substitutions, dict)
        for second, substitution in substitutions.items()
        for player_in, player_out in zip(substitution.players_in, substitution.players_out, strict=False)
    ]


def _convert_minute_substitutions(formation: _Formation) -> Iterator[Substitution]:
    """Yield the substitutions that have only a minute, where 46 is the first minute of the second half.

    The staging model moves a late substitution into extra time, if that was played.
    """
    for substitution in formation.substitutions if isinstance(formation.substitutions, list) else ():
        period = 1 if substitution.minute <= PERIOD_START_MINUTES[2] else 2
        seconds = max(substitution.minute - 1 - PERIOD_START_MINUTES[period], 0) * 60
        yield Substitution(
            period, seconds, str(substitution.player_in), str(substitution.player_out), is_minute_only=True
        )


def _decode_unicode_escapes(text: str | None) -> str | None:
    """Decode the Unicode escapes that remain in `text` because the public data set escapes accents twice."""
    return text and re.sub(r"\\u(?!d[89a-f])([0-9a-f]{4})", lambda code: chr(int(code[1], 16)), text)
