"""Parse WhoScored's match centre JSON, which has Opta's events and the line-ups in a single file."""

import re
from pathlib import PurePath

from msgspec import Raw, field

from cleansheet.ingest.providers.feeds import CamelCaseStruct, DateString, GoalCount, Percent
from cleansheet.ingest.providers.opta.rows import Code, Event, Feed, Match, Minute, Player, Second, build_fixture_id
from cleansheet.ingest.providers.typed_json import decode_json, to_utf8

_URL_PATTERN = re.compile(r"/matches/(?P<id>\d+)/\w+/(?P<league>.+?)-(?P<season>\d{4}(-\d{4})?)-", re.IGNORECASE)


class _Code(CamelCaseStruct):
    value: Code


class _Qualifier(CamelCaseStruct):
    type: _Code
    value: str | int | float | None = None


class _Event(CamelCaseStruct):
    type: _Code
    period: _Code
    minute: Minute
    team_id: int
    # An event that WhoScored derives from another has the original's id plus 0.1.
    id: float | None = None
    event_id: Code | None = None
    second: Second | None = None
    player_id: int | None = None
    outcome_type: _Code | None = None
    x: Percent | None = None
    y: Percent | None = None
    qualifiers: list[_Qualifier] = []


class _Player(CamelCaseStruct):
    player_id: int
    name: str | None = None
    position: str | None = None
    is_first_eleven: bool | None = None


class _Scores(CamelCaseStruct):
    fulltime: GoalCount | None = None
    extratime: GoalCount | None = None


class _Side(CamelCaseStruct):
    team_id: int
    name: str | None = None
    players: list[_Player] = []
    scores: _Scores = field(default_factory=_Scores)

    @property
    def score(self) -> int | None:
        return max(
            (goals for goals in (self.scores.fulltime, self.scores.extratime) if goals is not None), default=None
        )


class _Page(CamelCaseStruct):
    """The page's wrapper object, with the fields that scrapers add. The match centre has no match id or league."""

    match_id: int | None = None
    game_id: int | None = field(default=None, name="game_id")
    competition_id: int | str | None = field(default=None, name="competition_id")
    season_id: int | str | None = field(default=None, name="season_id")
    league: str | None = None
    season: int | str | None = None
    url: str | None = None
    match_centre_data: Raw = field(default_factory=Raw)


class _MatchCentre(CamelCaseStruct):
    home: _Side
    away: _Side
    events: list[_Event]
    start_date: DateString | None = None


def parse_match_centre(file_name: str, content: bytes) -> list[Feed]:
    """Return the rows of the single match in a WhoScored file."""
    content = to_utf8(content)
    page = decode_json(content, _Page)
    centre = decode_json(page.match_centre_data or content, _MatchCentre)
    home, away, date = centre.home, centre.away, centre.start_date and centre.start_date[:10]
    url_parts = url_match.groupdict() if (url_match := _URL_PATTERN.search((page.url or "")[:300])) else {}
    fixture_id = build_fixture_id(date, [str(home.team_id), str(away.team_id)])
    stated_id, stem = page.match_id or page.game_id or url_parts.get("id"), PurePath(file_name).stem
    match_id = str(stated_id or (stem if re.fullmatch(r"[0-9]{6,7}", stem) else fixture_id))
    league = page.league or url_parts.get("league", "").replace("-", " ") or None
    season = str(page.season or url_parts.get("season", "")).replace("-", "/") or None
    match = Match(
        match_id,
        date,
        competition_id=str(page.competition_id) if page.competition_id else league,
        competition_name=league,
        season_id=str(page.season_id) if page.season_id else season,
        season_name=season,
        home_team_id=str(home.team_id),
        home_team_name=home.name,
        home_score=home.score,
        away_team_id=str(away.team_id),
        away_team_name=away.name,
        away_score=away.score,
        has_events=bool(centre.events),
    )
    events = [_convert_event(match_id, index, event) for index, event in enumerate(centre.events)]
    players = [
        Player(
            match_id,
            str(player.player_id),
            player.name,
            starts_in_goal_for=str(side.team_id) if player.position == "GK" and player.is_first_eleven else None,
        )
        for side in (home, away)
        for player in side.players
    ]
    return [Feed(match, events, players, f"whoscored:{fixture_id}", has_guessed_id=not stated_id)]


def _convert_event(match_id: str, index: int, event: _Event) -> Event:
    return Event(
        *(match_id, f"{event.id or index:.15g}", index, event.event_id, event.type.value, event.period.value),
        *(event.minute, event.second or 0, str(event.team_id), str(event.player_id) if event.player_id else None),
        *(event.outcome_type.value if event.outcome_type else None, event.x, event.y),
        [qualifier.type.value for qualifier in event.qualifiers],
        ["" if qualifier.value is None else str(qualifier.value) for qualifier in event.qualifiers],
    )
