"""Parse Wyscout's v3 events."""

from typing import Annotated

from msgspec import Meta, field

from cleansheet.ingest.providers.feeds import CamelCaseStruct
from cleansheet.ingest.providers.typed_json import decode_json
from cleansheet.ingest.providers.wyscout.rows import (
    PERIOD_START_MINUTES,
    PERIODS,
    Event,
    Name,
    Period,
    Point,
    normalize_id,
    normalize_point,
)

_Probability = Annotated[float, Meta(ge=0, le=1)]
# Map these to the ordinary types, because the period already identifies a shoot-out.
_SHOOTOUT_TYPES = {"postmatch_penalty": "penalty", "postmatch_penalty_faced": "shot_against"}


class _Player(CamelCaseStruct):
    id: int | None = None
    name: str | None = None
    position: str | None = None


class _Team(CamelCaseStruct):
    id: int
    name: str | None = None


class _Type(CamelCaseStruct):
    primary: str
    secondary: list[str] = []


class _Pass(CamelCaseStruct):
    accurate: bool | None = None
    end_location: Point | None = None


class _Shot(CamelCaseStruct):
    body_part: str | None = None
    is_goal: bool | None = None
    on_target: bool | None = None
    goal_zone: str | None = None
    xg: _Probability | None = None
    post_shot_xg: _Probability | None = None
    goalkeeper: _Player | None = None


class _Infraction(CamelCaseStruct):
    red_card: bool | None = None


class _Possession(CamelCaseStruct):
    types: list[str] = []


class _Event(CamelCaseStruct):
    id: int
    match_id: int
    match_period: Period
    match_timestamp: Annotated[str, Meta(pattern=r"^0?[0-3]:[0-5][0-9]:[0-5][0-9](\.[0-9]+)?\Z")]
    type: _Type
    team: _Team | None = None
    player: _Player | None = None
    location: Point | None = None
    pass_: _Pass | None = field(default=None, name="pass")
    shot: _Shot | None = None
    infraction: _Infraction | None = None
    possession: _Possession | None = None


def parse_events(content: bytes) -> tuple[list[Event], list[Name]]:
    """Parse a JSON array of v3 events. Also return the team and player names in them, for a file with no rosters."""
    raw_events = decode_json(content, list[_Event])
    teams = {event.team.id: event.team.name for event in raw_events if event.team}
    players = {event.player.id: event.player.name for event in raw_events if event.player}
    names = [Name("team", str(team_id), name) for team_id, name in teams.items()]
    names += [Name("player", str(player_id), None, name) for player_id, name in players.items() if player_id]
    events = [
        _convert_event(index, event, str(event.team.id))
        for index, event in enumerate(raw_events)
        if event.team and event.team.id
    ]
    return events, names


def _convert_event(index: int, event: _Event, team_id: str) -> Event:
    period = PERIODS[event.match_period]
    hours, minutes, seconds = map(float, event.match_timestamp.split(":"))
    player, pass_, shot = event.player or _Player(), event.pass_ or _Pass(), event.shot or _Shot()
    start, end = (
        normalize_point(event.location, is_corner_kick=event.type.primary == "corner"),
        normalize_point(pass_.end_location),
    )
    label_flags = {
        "shot": event.shot,
        "goal": shot.is_goal,
        "red_card": event.infraction and event.infraction.red_card,
        "counterattack": event.possession and "counterattack" in event.possession.types,
    }
    return Event(
        *(str(event.match_id), str(event.id), index, period),
        (hours * 60 + minutes - PERIOD_START_MINUTES[period]) * 60 + seconds,
        *(team_id, normalize_id(player.id), _SHOOTOUT_TYPES.get(event.type.primary, event.type.primary)),
        event.type.secondary + [label for label, is_true in label_flags.items() if is_true],
        *(start.x, start.y, end.x, end.y),
        is_accurate=shot.on_target if event.shot else pass_.accurate,
        position=player.position,
        body_part=shot.body_part,
        goal_zone=shot.goal_zone,
        goalkeeper_id=normalize_id(shot.goalkeeper.id) if shot.goalkeeper else None,
        xg=shot.xg,
        post_shot_xg=shot.post_shot_xg,
    )
