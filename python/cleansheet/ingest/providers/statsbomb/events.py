"""Select the events that are relevant to a goalkeeper, about one in ten, and fully decode only those."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec import Raw, field

from cleansheet.errors import UnreadableFileError
from cleansheet.ingest.providers.feeds import validate_team_count
from cleansheet.ingest.providers.statsbomb.structs import BaseStruct, Code, Event, EventFileSummary
from cleansheet.ingest.providers.typed_json import decode_json, decode_selected_items

# StatsBomb's ids of an event type, a shot outcome, a shot type and a position.
SHOT, GOAL, PENALTY, GOALKEEPER = 16, 97, 88, 1
# Shot, Half Start, Substitution, Own Goal Against, Goal Keeper, Half End, Starting XI and Tactical Shift.
_ALWAYS_SELECTED_TYPES = frozenset({SHOT, 18, 19, 20, 23, 34, 35, 36})
_RECEIPT_AND_CARRY_TYPES = frozenset({42, 43})
_CORNER_AND_FREE_KICK_TYPES = frozenset({61, 62})
_THROUGH_BALL = 108
# Pressure on the receipt of a goalkeeper's pass, or on the receiver's next action, occurs within this many events.
_LOOKAHEAD_EVENT_COUNT = 3
# These select slightly more than the staging model's definition of a ball in behind, which is the authoritative one.
_MIN_LENGTH_YD, _MIN_END_X_YD = 27, 87
_PITCH_MARGIN_YD = 5
_MAX_SHOT_COUNT = 500
_DEFAULT_LOCATION = (0.0,)


class MatchEvents(NamedTuple):
    """The selected events of one match, and properties of all of its events.

    `assisted_shot_ids` are the shots that passes refer to. `is_contiguous` means that `index` has no gap.
    """

    events: list[Event]
    summary: EventFileSummary
    type_ids: frozenset[int]
    assisted_shot_ids: frozenset[str]
    is_contiguous: bool


class _PassHeader(BaseStruct):
    length: float | None = None
    end_location: list[float] | None = None
    type: Code | None = None
    outcome: Code | None = None
    technique: Code | None = None
    cross: bool | None = None
    through_ball: bool | None = None
    assisted_shot_id: str | None = None


class _EventHeader(BaseStruct):
    """The fields that determine whether an event is selected."""

    id: Raw
    index: int
    type: Code
    position: Code | None = None
    under_pressure: bool | None = None
    pass_: _PassHeader | None = field(default=None, name="pass")


def parse_events(content: bytes) -> MatchEvents:
    """Parse a JSON array of one match's events, or raise `UnreadableFileError`.

    The selected events are sorted by `index`. Of events that share an id, the last is used.
    """
    headers = decode_json(content, list[_EventHeader])
    raw_ids, event_numbers = [header.id for header in headers], [header.index for header in headers]
    sort_order: Sequence[int] = range(len(headers))
    if event_numbers != sorted(event_numbers):
        sort_order = sorted(sort_order, key=event_numbers.__getitem__)
        headers = [headers[index] for index in sort_order]
    selected_indexes, ordinary_pass_count = _select_events(headers)
    events = decode_selected_items(content, raw_ids, [sort_order[index] for index in selected_indexes], Event)
    for event in events:
        validate_event(event)
    events = list({event.id: event for event in events}.values())
    validate_team_count(len({event.team.id for event in events}))
    if (shot_count := sum(event.type.id == SHOT for event in events)) > _MAX_SHOT_COUNT:
        raise UnreadableFileError(f"one match has {shot_count:,} shots, over the limit of {_MAX_SHOT_COUNT}")
    passes = filter(None, (headers[index].pass_ for index in selected_indexes))
    return MatchEvents(
        events,
        EventFileSummary(len(headers), ordinary_pass_count),
        type_ids=frozenset({header.type.id for header in headers}),
        assisted_shot_ids=frozenset(pass_.assisted_shot_id for pass_ in passes if pass_.assisted_shot_id),
        is_contiguous=headers[-1].index - headers[0].index < len(headers),
    )


def _select_events(headers: list[_EventHeader]) -> tuple[list[int], int]:
    """Return the indexes of the events to load, and the count of passes that are not a goalkeeper's or an assist."""
    indexes, ordinary_pass_count = set(), 0
    for index, header in enumerate(headers):
        pass_, position = header.pass_, header.position
        if position is not None and position.id == GOALKEEPER:
            if header.type.id not in _RECEIPT_AND_CARRY_TYPES:
                indexes.add(index)
            if pass_ is not None and pass_.outcome is None:
                following = enumerate(headers[index + 1 : index + 1 + _LOOKAHEAD_EVENT_COUNT], index + 1)
                indexes.update(next_index for next_index, next_header in following if next_header.under_pressure)
        elif header.type.id in _ALWAYS_SELECTED_TYPES:
            indexes.add(index)
        elif pass_ is not None:
            ordinary_pass_count += not pass_.assisted_shot_id
            if (
                pass_.assisted_shot_id
                or pass_.cross
                or pass_.through_ball
                or (pass_.technique and pass_.technique.id == _THROUGH_BALL)
                or (pass_.type and pass_.type.id in _CORNER_AND_FREE_KICK_TYPES)
                or (
                    (pass_.length or _MIN_LENGTH_YD) >= _MIN_LENGTH_YD
                    and (pass_.end_location or _DEFAULT_LOCATION)[0] >= _MIN_END_X_YD
                )
            ):
                indexes.add(index)
    return sorted(indexes), ordinary_pass_count


def validate_event(event: Event) -> None:
    """Raise `UnreadableFileError` for an event that would produce a plausible but wrong metric."""
    if event.type.id == SHOT and event.shot is None:
        raise UnreadableFileError(f"event {event.index} is a shot with no outcome")
    action = event.shot or event.pass_
    end = action.end_location if action else None
    for point in (event.location, end):
        if point and not (
            -_PITCH_MARGIN_YD <= point[0] <= 120 + _PITCH_MARGIN_YD
            and -_PITCH_MARGIN_YD <= point[1] <= 80 + _PITCH_MARGIN_YD
        ):
            raise UnreadableFileError(
                f"event {event.index} has the location {point}, off StatsBomb's pitch of 120 by 80 yards"
            )
    if event.shot and end:
        if len(end) == 3 and not -1 <= end[2] <= 50:
            raise UnreadableFileError(f"event {event.index} is a shot that ends {end[2]} yards high, outside -1 to 50")
        if event.shot.outcome.id == GOAL and end[0] < 110:
            raise UnreadableFileError(
                f"event {event.index} is a goal with end_location {end}, far from the goal line at x = 120"
            )
