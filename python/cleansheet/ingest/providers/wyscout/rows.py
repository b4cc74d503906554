"""The rows of the parsed tables, in the terms of Wyscout's v3 format. Events in v2 are converted to those terms."""

from typing import Literal

from msgspec import field

from cleansheet.ingest.providers.feeds import CamelCaseStruct, OutputRow, Percent

Period = Literal["1H", "2H", "E1", "E2", "1E", "2E", "P"]
PERIODS = {"1H": 1, "2H": 2, "E1": 3, "1E": 3, "E2": 4, "2E": 4, "P": 5}
PERIOD_START_MINUTES = {1: 0, 2: 45, 3: 90, 4: 105, 5: 120}


class Point(CamelCaseStruct):
    x: Percent | None = None
    y: Percent | None = None


# Wyscout uses these two corners of the pitch as sentinels for an unknown point.
_UNKNOWN_POINTS = (Point(0, 0), Point(100, 100))


def normalize_point(point: Point | None, *, is_corner_kick: bool = False) -> Point:
    """Return `point`, or a null point if it is incomplete or a sentinel. A corner kick can start at a sentinel."""
    if point is None or point.x is None or point.y is None or (point in _UNKNOWN_POINTS and not is_corner_kick):
        return Point()
    return point


class Event(OutputRow):
    """One event. `source_index` is its index in the file, and `seconds` is the time since the start of the period."""

    match_id: str
    id: str
    source_index: int = field(name="place")
    period: int
    seconds: float
    team_id: str
    player_id: str | None
    type: str
    labels: list[str]
    x: float | None = None
    y: float | None = None
    end_x: float | None = None
    end_y: float | None = None
    is_accurate: bool | None = None
    position: str | None = None
    body_part: str | None = None
    goal_zone: str | None = None
    goalkeeper_id: str | None = None
    xg: float | None = None
    post_shot_xg: float | None = None


class Substitution(OutputRow):
    period: int
    seconds: float
    player_in: str
    player_out: str
    is_minute_only: bool = False


class Side(OutputRow):
    team_id: str
    name: str | None
    is_home: bool | None
    score: int | None
    lineup: list[str]
    substitutions: list[Substitution]


class Match(OutputRow):
    match_id: str
    match_date: str | None
    competition_id: str | None
    season_id: str | None
    sides: list[Side]


class Name(OutputRow):
    """The name of a player, team, competition or season. It is not specific to a match, so `match_id` is null."""

    kind: str
    id: str
    name: str | None
    short_name: str | None = None
    role: str | None = None
    area: str | None = None
    gender: str | None = None
    birth_date: str | None = None
    match_id: str | None = None


def normalize_id(wyscout_id: int | None) -> str | None:
    """Convert an id to a string, or to None if it is 0, which is Wyscout's sentinel for an unknown player."""
    return str(wyscout_id) if wyscout_id else None
