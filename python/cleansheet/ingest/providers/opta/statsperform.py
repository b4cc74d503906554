"""Parse Stats Perform's feeds, in JSON or XML. MA3 has the events, MA1 the line-ups, and MA12 the expected goals."""

import re
from collections.abc import Sequence
from pathlib import PurePath
from typing import Annotated

from msgspec import Meta, field

from cleansheet.errors import UnreadableFileError
from cleansheet.ingest.providers.feeds import (
    CamelCaseStruct,
    DateString,
    GoalCount,
    Percent,
    join_name_parts,
    validate_team_count,
)
from cleansheet.ingest.providers.opta import xml_records
from cleansheet.ingest.providers.opta.rows import (
    DATE_PATTERN,
    Code,
    Event,
    Feed,
    Match,
    Minute,
    Player,
    Second,
    build_fixture_id,
    build_unique_fixture_id,
)
from cleansheet.ingest.providers.typed_json import decode_json, to_utf8

_MATCH_ID_PATTERN = re.compile(r"(?<![a-z0-9])(?=[a-z]*[0-9])[a-z0-9]{24,25}(?![a-z0-9])")
_TEAM_SEPARATOR_PATTERN = re.compile(r"[ _](?:-|–|vs?\.?)[ _]", re.IGNORECASE)


class _NamedEntity(CamelCaseStruct):
    id: str | None = None
    name: str | None = None


class _Competition(_NamedEntity):
    country: _NamedEntity = field(default_factory=_NamedEntity)


class _Contestant(_NamedEntity):
    position: str | None = None


class _MatchInfo(CamelCaseStruct):
    id: str
    # This is empty for a fixture whose teams are not yet known.
    contestant: Annotated[list[_Contestant], Meta(max_length=2)] = []
    date: DateString | None = None
    local_date: DateString | None = None
    ruleset: _NamedEntity = field(default_factory=_NamedEntity)
    competition: _Competition = field(default_factory=_Competition)
    tournament_calendar: _NamedEntity = field(default_factory=_NamedEntity)
    stage: _NamedEntity = field(default_factory=_NamedEntity)


class _Qualifier(CamelCaseStruct):
    qualifier_id: Code
    value: str | int | float | None = None


class _Event(CamelCaseStruct):
    id: int | str
    type_id: Code
    period_id: Code
    time_min: Minute
    time_sec: Second
    contestant_id: str
    event_id: Code | None = None
    player_id: str | None = None
    player_name: str | None = None
    outcome: Code | None = None
    x: Percent | None = None
    y: Percent | None = None
    time_stamp: str | None = None
    qualifier: list[_Qualifier] = []


class _Player(CamelCaseStruct):
    player_id: str
    first_name: str | None = None
    last_name: str | None = None
    short_first_name: str | None = None
    short_last_name: str | None = None
    known_name: str | None = None
    match_name: str | None = None
    position: str | None = None


class _LineUp(CamelCaseStruct):
    contestant_id: str
    player: list[_Player] = []


class _Score(CamelCaseStruct):
    home: GoalCount | None = None
    away: GoalCount | None = None


class _Scores(CamelCaseStruct):
    ht: _Score | None = None
    ft: _Score | None = None
    et: _Score | None = None
    pen: _Score | None = None

    @property
    def final(self) -> _Score:
        """`et` includes the goals of normal time. `total` is not used, because it may include a shoot-out."""
        return self.et or self.ft or _Score()


class _Details(CamelCaseStruct):
    scores: _Scores = field(default_factory=_Scores)


class _LiveData(CamelCaseStruct):
    match_details: _Details = field(default_factory=_Details)
    event: list[_Event] = []
    line_up: list[_LineUp] = []


class _Document(_LiveData):
    """A single match, a list of matches in `match`, or the content of `liveData` alone."""

    match_info: _MatchInfo | None = None
    live_data: _LiveData | None = None
    match: list[_Document] = []


def parse_json(file_name: str, content: bytes) -> list[Feed]:
    """Return the rows of each match in an MA1, MA3 or MA12 JSON file."""
    return _convert_document(file_name, decode_json(to_utf8(content), _Document))


def parse_xml(file_name: str, content: bytes) -> list[Feed]:
    """Return the rows of each match in an MA1, MA3 or MA12 XML file."""
    list_tags = {"match", "contestant", "event", "qualifier", "lineUp", "player"}
    return _convert_document(
        file_name,
        xml_records.decode_element(
            xml_records.parse_xml(content), _Document, list_tags, wrapper_tags={"contestants", "events", "qualifiers"}
        ),
    )


def _convert_document(file_name: str, document: _Document) -> list[Feed]:
    feeds = []
    for item in (document, *document.match):
        live_data = item.live_data or item
        if item.match_info:
            feeds.append(_convert_match(item.match_info, live_data))
        elif live_data.event:
            # A file's name describes a match only if the file has no other.
            feeds.append(_convert_headerless_match("" if document.match else PurePath(file_name).stem, live_data))
    if not feeds:
        raise UnreadableFileError("it has neither matchInfo nor events")
    return feeds


def _convert_match(match_info: _MatchInfo, live_data: _LiveData) -> Feed:
    sides = {side.position: side for side in match_info.contestant}
    home, away = sides.get("home", _Contestant()), sides.get("away", _Contestant())
    score = live_data.match_details.scores.final
    match = Match(
        match_info.id,
        (match_info.local_date or match_info.date or "")[:10] or None,
        competition_id=match_info.competition.id,
        competition_name=match_info.competition.name,
        competition_region=match_info.competition.country.name,
        ruleset=match_info.ruleset.name,
        season_id=match_info.tournament_calendar.id,
        season_name=match_info.tournament_calendar.name,
        stage=match_info.stage.name,
        home_team_id=home.id,
        home_team_name=home.name,
        home_score=score.home,
        away_team_id=away.id,
        away_team_name=away.name,
        away_score=score.away,
        has_events=bool(live_data.event),
    )
    date = _find_kickoff_date(live_data) or match.match_date
    fingerprint = f"statsperform:{build_fixture_id(date, {event.contestant_id for event in live_data.event})}"
    return Feed(match, _convert_events(match_info.id, live_data), _list_players(match_info.id, live_data), fingerprint)


def _convert_headerless_match(file_stem: str, live_data: _LiveData) -> Feed:
    """Convert a match that has no `matchInfo`. `file_stem` may have its id, its date and "Home - Away"."""
    team_ids = sorted({event.contestant_id for event in live_data.event})
    validate_team_count(len(team_ids))
    kickoff_date, named_date = _find_kickoff_date(live_data), _search_text(DATE_PATTERN, file_stem)
    fixture_id = build_unique_fixture_id(kickoff_date or named_date, team_ids, live_data.event[-50:])
    match_id = _search_text(_MATCH_ID_PATTERN, file_stem) or fixture_id
    events, scores = _convert_events(match_id, live_data), live_data.match_details.scores
    home_id, away_id = _find_sides_by_score(team_ids, events, scores)
    home_name, away_name = _parse_team_names(file_stem)
    match = Match(
        match_id,
        named_date or kickoff_date,
        home_team_id=home_id,
        home_team_name=home_name,
        home_score=scores.final.home,
        away_team_id=away_id,
        away_team_name=away_name,
        away_score=scores.final.away,
        has_events=True,
    )
    return Feed(match, events, _list_players(match_id, live_data), f"statsperform:{fixture_id}", has_guessed_id=True)


def _search_text(pattern: re.Pattern[str], text: str) -> str | None:
    return match[0] if (match := pattern.search(text)) else None


def _find_kickoff_date(live_data: _LiveData) -> str | None:
    """Return the UTC date of the first event of the first half."""
    timestamp = next((event.time_stamp for event in live_data.event if event.period_id == 1), None)
    return _search_text(DATE_PATTERN, timestamp or "")


def _parse_team_names(file_stem: str) -> tuple[str | None, str | None]:
    """Return the home and away team of a name such as "2024-09-20_Alder Town - Birch Rovers (1)"."""
    title = re.sub(r" ?\(\d+\)$", "", _MATCH_ID_PATTERN.sub("", DATE_PATTERN.sub("", file_stem))).strip(" _-")
    names = [name.replace("_", " ").strip() for name in _TEAM_SEPARATOR_PATTERN.split(title)]
    is_fixture = len(names) == 2 and not any(name.lower() in ("", "copy") for name in names)
    return (names[0], names[1]) if is_fixture else (None, None)


def _find_sides_by_score(
    team_ids: Sequence[str], events: Sequence[Event], scores: _Scores
) -> tuple[str | None, str | None]:
    """Return the home and away team's ids if the goals agree with `scores` in only one order of `team_ids`.

    The order of the events says nothing: the home team's line-up comes first in only half of all matches.
    """
    goals = {event.id: event for event in events if event.is_goal}.values()

    def count_goals(team_id: str, periods: range) -> int:
        return sum(goal.period_id in periods and (goal.team_id == team_id) != goal.is_own_goal for goal in goals)

    for score, periods in ((scores.final, range(1, 5)), (scores.ht, range(1, 2)), (scores.pen, range(5, 6))):
        if score and score.home != score.away:
            for home_id, away_id in (team_ids, reversed(team_ids)):
                if (count_goals(home_id, periods), count_goals(away_id, periods)) == (score.home, score.away):
                    return home_id, away_id
    return None, None


def _convert_events(match_id: str, live_data: _LiveData) -> list[Event]:
    return [
        Event(
            *(match_id, str(event.id), index, event.event_id, event.type_id, event.period_id, event.time_min),
            *(event.time_sec, event.contestant_id, event.player_id, event.outcome, event.x, event.y),
            [qualifier.qualifier_id for qualifier in event.qualifier],
            ["" if qualifier.value is None else str(qualifier.value) for qualifier in event.qualifier],
        )
        for index, event in enumerate(live_data.event)
    ]


def _list_players(match_id: str, live_data: _LiveData) -> list[Player]:
    names_by_player_id = {event.player_id: event.player_name for event in live_data.event}
    players = [
        Player(match_id, player_id, short_name=name)
        for player_id, name in names_by_player_id.items()
        if player_id and name
    ]
    return players + [
        _convert_player(match_id, side.contestant_id, player) for side in live_data.line_up for player in side.player
    ]


def _convert_player(match_id: str, team_id: str, player: _Player) -> Player:
    return Player(
        match_id,
        player.player_id,
        join_name_parts(player.first_name, player.last_name),
        player.known_name or join_name_parts(player.short_first_name, player.short_last_name),
        player.match_name,
        # A goalkeeper on the bench has the position "Substitute".
        team_id if player.position == "Goalkeeper" else None,
    )
