"""Parse Opta's feeds, in XML or JSON. F24 has the events, and F7 or F9 has the names, the line-ups and the result."""

import re
from typing import Annotated, Any
from xml.etree.ElementTree import Element

from msgspec import Meta, Struct, field

from cleansheet.errors import UnreadableFileError
from cleansheet.ingest.providers.feeds import DateString, GoalCount, Percent, join_name_parts
from cleansheet.ingest.providers.opta.rows import Code, Event, Feed, Match, Minute, Player, Second, build_fixture_id
from cleansheet.ingest.providers.opta.xml_records import build_element, decode_element, parse_xml
from cleansheet.ingest.providers.typed_json import decode_json, to_utf8


class _Qualifier(Struct, gc=False):
    qualifier_id: Code
    value: str = ""


class _Event(Struct, gc=False):
    id: str
    type_id: Code
    period_id: Code
    min: Minute
    sec: Second
    team_id: str
    event_id: Code | None = None
    player_id: str | None = None
    outcome: Code | None = None
    x: Percent | None = None
    y: Percent | None = None
    timestamp: str | None = None
    qualifiers: list[_Qualifier] = field(default_factory=list, name="Q")


class _Game(Struct):
    id: str | None = None
    game_date: DateString | None = None
    competition_id: str | None = None
    competition_name: str | None = None
    season_id: str | None = None
    season_name: str | None = None
    home_team_id: str | None = None
    home_team_name: str | None = None
    home_score: GoalCount | None = None
    away_team_id: str | None = None
    away_team_name: str | None = None
    away_score: GoalCount | None = None
    events: list[_Event] = field(default_factory=list, name="Event")


class _F24(Struct):
    games: list[_Game] = field(name="Game")


class _TextElement(Struct, frozen=True):
    name: str | None = None
    type: str | None = field(default=None, name="Type")


class _PascalCaseStruct(Struct, rename=lambda name: "uID" if name == "uid" else name.title().replace("_", "")):
    """Base class for an F7 element, whose keys are in PascalCase."""


class _PersonName(_PascalCaseStruct):
    first: _TextElement = _TextElement()
    last: _TextElement = _TextElement()
    known: _TextElement = _TextElement()


class _Person(_PascalCaseStruct):
    uid: str
    person_name: _PersonName


class _Team(_PascalCaseStruct):
    uid: str
    name: _TextElement = _TextElement()
    player: list[_Person] = []


class _MatchPlayer(_PascalCaseStruct):
    player_ref: str
    position: str | None = None
    status: str | None = None


class _TeamData(_PascalCaseStruct):
    team_ref: str
    side: str
    score: GoalCount | None = None
    match_player: list[_MatchPlayer] = []


class _Competition(_PascalCaseStruct):
    uid: str | None = None
    name: _TextElement = _TextElement()
    country: _TextElement = _TextElement()
    stat: list[_TextElement] = []


class _Document(_PascalCaseStruct):
    team_data: Annotated[list[_TeamData], Meta(min_length=2, max_length=2)]
    uid: str | None = None
    date: _TextElement = _TextElement()
    competition: _Competition = field(default_factory=_Competition)
    team: list[_Team] = []


class _F7(_PascalCaseStruct):
    # A second leg's file also contains the first leg.
    soccer_document: list[_Document]


def parse_f24(file_name: str, content: bytes) -> list[Feed]:
    """Return the events and metadata of each match in an F24 file."""
    return _convert_f24(parse_xml(content))


def parse_f7(file_name: str, content: bytes) -> list[Feed]:
    """Return the players and metadata of each match in an F7 file."""
    return _convert_f7(parse_xml(content))


def parse_json(file_name: str, content: bytes) -> list[Feed]:
    """Return the rows of an F24, F7 or F9 feed in JSON, or of a list of such feeds, each possibly under `data`."""
    content = to_utf8(content).strip()
    feeds = []
    for item in decode_json(content if content.startswith(b"[") else b"[%b]" % content, list[dict[str, Any]]):
        roots = item["data"] if isinstance(item.get("data"), dict) else item
        if "Games" in roots:
            feeds += _convert_f24(build_element("Games", roots["Games"]))
        for tag in roots.keys() & {"SoccerFeed", "OptaFeed"}:
            root = build_element(tag, roots[tag])
            for child in root.findall("OptaDocument"):
                child.tag = "SoccerDocument"
            # A season's list of fixtures has the same root, and no line-ups.
            if root.find(".//PlayerLineUp") is not None:
                feeds += _convert_f7(root)
    if not feeds:
        raise UnreadableFileError("it looks like Opta's, but has neither events (Games) nor line-ups (PlayerLineUp)")
    return feeds


def _convert_f24(root: Element) -> list[Feed]:
    return [_convert_game(game) for game in decode_element(root, _F24, list_tags={"Game", "Event", "Q"}).games]


def _convert_f7(root: Element) -> list[Feed]:
    list_tags = {"SoccerDocument", "TeamData", "MatchPlayer", "Team", "Player", "Stat"}
    feed = decode_element(root, _F7, list_tags, wrapper_tags={"MatchData", "MatchInfo", "PlayerLineUp"})
    return [_convert_document(document) for document in feed.soccer_document]


def _convert_game(game: _Game) -> Feed:
    date = _parse_date(game.game_date or next((event.timestamp for event in game.events if event.period_id == 1), None))
    fixture_id = build_fixture_id(date, {event.team_id for event in game.events})
    match_id = game.id or fixture_id
    header = {name: getattr(game, name) for name in Match.__struct_fields__ if hasattr(game, name)}
    events = [
        Event(
            *(match_id, event.id, index, event.event_id, event.type_id, event.period_id, event.min, event.sec),
            *(event.team_id, None if event.player_id == "0" else event.player_id, event.outcome, event.x, event.y),
            [qualifier.qualifier_id for qualifier in event.qualifiers],
            [qualifier.value for qualifier in event.qualifiers],
        )
        for index, event in enumerate(game.events)
    ]
    match = Match(match_id, date, has_events=bool(events), **header)
    return Feed(match, events, fingerprint=f"opta:{fixture_id}", has_guessed_id=game.id is None)


def _convert_document(document: _Document) -> Feed:
    home, away = sorted(document.team_data, key=lambda side: side.side.lower() != "home")
    date, competition = _parse_date(document.date.name), document.competition
    match_id = (
        _strip_id_prefix(document.uid)
        if document.uid
        else build_fixture_id(date, [_strip_id_prefix(home.team_ref), _strip_id_prefix(away.team_ref)])
    )
    team_names = {team.uid: team.name.name for team in document.team}
    stats = {stat.type: stat.name for stat in competition.stat}
    match = Match(
        match_id,
        date,
        competition_id=competition.uid and _strip_id_prefix(competition.uid),
        competition_name=competition.name.name,
        competition_region=competition.country.name,
        season_id=stats.get("season_id"),
        season_name=stats.get("season_name"),
        home_team_id=_strip_id_prefix(home.team_ref),
        home_team_name=team_names.get(home.team_ref),
        home_score=home.score,
        away_team_id=_strip_id_prefix(away.team_ref),
        away_team_name=team_names.get(away.team_ref),
        away_score=away.score,
    )
    starting_goalkeeper_teams = {
        player.player_ref: _strip_id_prefix(side.team_ref)
        for side in (home, away)
        for player in side.match_player
        if (player.position, player.status) == ("Goalkeeper", "Start")
    }
    players = [
        Player(
            match_id,
            _strip_id_prefix(person.uid),
            join_name_parts(person.person_name.first.name, person.person_name.last.name),
            person.person_name.known.name,
            starts_in_goal_for=starting_goalkeeper_teams.get(person.uid),
        )
        for team in document.team
        for person in team.player
    ]
    return Feed(match, players=players)


def _strip_id_prefix(uid: str) -> str:
    """Remove the letter that F7 puts before each id and F24 does not."""
    return uid.lstrip("cfgpt")


def _parse_date(timestamp: str | None) -> str | None:
    match = re.match(r"(\d{4})-?(\d\d)-?(\d\d)", timestamp or "")
    return "-".join(match.groups()) if match else None
