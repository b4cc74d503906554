"""Read every pass, carry and shot of a match. They are not loaded: only the fit of the threat grid seed uses them."""

from collections.abc import Iterator

from msgspec import field

from cleansheet.ingest.providers.statsbomb.events import GOAL, PENALTY
from cleansheet.ingest.providers.statsbomb.structs import BaseStruct, Code, Location
from cleansheet.ingest.providers.typed_json import decode_json, to_utf8

type Point = tuple[float, float]

_NAN_POINT = (float("nan"), float("nan"))


class _BallAction(BaseStruct):
    end_location: Location | None = None
    outcome: Code | None = None
    type: Code | None = None


class _Event(BaseStruct):
    location: Location | None = None
    pass_: _BallAction | None = field(default=None, name="pass")
    carry: _BallAction | None = None
    shot: _BallAction | None = None


def read_ball_actions(content: bytes) -> Iterator[tuple[Point, Point, bool]]:
    """Yield each pass, carry and shot of an event file, except penalties, which a player cannot choose to take.

    Parameters
    ----------
    content : bytes
        A StatsBomb event file.

    Yields
    ------
    start, end : tuple of float
        Fractions of the pitch's length and width. `end` is NaN unless the team kept possession.
    is_goal : bool
    """
    for event in decode_json(to_utf8(content), list[_Event]):
        action = event.pass_ or event.carry or event.shot
        if action and event.location and not (action.type and action.type.id == PENALTY):
            end = _to_fractions(action.end_location) if action.end_location and action.outcome is None else _NAN_POINT
            yield _to_fractions(event.location), end, bool(action.outcome and action.outcome.id == GOAL)


def _to_fractions(location: Location) -> Point:
    return location[0] / 120, location[1] / 80
