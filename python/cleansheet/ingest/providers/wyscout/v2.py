"""Parse Wyscout's v2 events, and map their numeric types and tags to the names that v3 uses."""

from typing import Annotated

from msgspec import Meta

from cleansheet.errors import UnreadableFileError
from cleansheet.ingest.providers.feeds import CamelCaseStruct
from cleansheet.ingest.providers.typed_json import decode_json
from cleansheet.ingest.providers.wyscout.rows import PERIODS, Event, Period, Point, normalize_id, normalize_point

_TYPES = {1: "duel", 2: "infraction", 4: "goalkeeper_exit", 6: "offside", 8: "pass", 9: "shot_against", 10: "shot"}
_SUBTYPES = {
    **{30: "corner", 31: "free_kick", 32: "free_kick", 33: "free_kick", 34: "goal_kick", 35: "penalty"},
    **{36: "throw_in", 70: "acceleration", 71: "clearance", 72: "touch"},
}
_SUBTYPE_LABELS = {
    **{20: "foul", 21: "foul", 22: "foul", 27: "foul"},
    **{32: "free_kick_cross", 33: "free_kick_shot", 80: "cross", 81: "hand_pass"},
}
_TAG_LABELS = {
    **{101: "goal", 102: "own_goal", 901: "through_pass"},
    **{1701: "red_card", 1702: "yellow_card", 1703: "red_card", 1901: "counterattack"},
}
_BODY_PARTS = {401: "left_foot", 402: "right_foot", 403: "head_or_other"}
_ZONE_CODES = "gb gbr gc gl glb gr gt gtl gtr obr ol olb or ot otl otr pbr pl plb pr pt ptl ptr"
_ZONES = dict(enumerate(_ZONE_CODES.split(), start=1201))
_ACCURATE, _INACCURATE, _BLOCKED = 1801, 1802, 2101


class _Tag(CamelCaseStruct):
    id: int


class _Event(CamelCaseStruct):
    id: int
    match_id: int
    match_period: Period
    event_sec: Annotated[float, Meta(ge=-60, le=10_800)]
    team_id: int
    # Some versions of the API have the numeric ids in the two name fields. The subtype is "" for an offside.
    event_id: int | None = None
    event_name: int | str | None = None
    sub_event_id: int | str | None = None
    sub_event_name: int | str | None = None
    player_id: int | None = None
    positions: list[Point] = []
    tags: list[_Tag] = []


def parse_events(content: bytes) -> list[Event]:
    """Parse a JSON array of v2 events."""
    return [_convert_event(index, event) for index, event in enumerate(decode_json(content, list[_Event]))]


def _find_numeric_id(code: int | str | None, name: int | str | None) -> int | None:
    for value in (code, name):
        if isinstance(value, int) or (value and value.isdecimal() and len(value) < 10):
            return int(value)
    return None


def _convert_event(index: int, event: _Event) -> Event:
    tags = [tag.id for tag in event.tags]
    type_id = _find_numeric_id(event.event_id, event.event_name)
    if type_id is None:
        raise UnreadableFileError(f"event {event.id} has no eventId, and its eventName is not a number")
    subtype = _find_numeric_id(event.sub_event_id, event.sub_event_name) or 0
    event_type = _SUBTYPES.get(subtype) or _TYPES.get(type_id, "game_interruption")
    labels = [_TAG_LABELS[tag] for tag in tags if tag in _TAG_LABELS]
    if subtype in _SUBTYPE_LABELS:
        labels.append(_SUBTYPE_LABELS[subtype])
    raw_start, raw_end = (*event.positions, None, None)[:2]
    start, end = normalize_point(raw_start, is_corner_kick=event_type == "corner"), normalize_point(raw_end)
    if event_type in ("goal_kick", "shot_against", "goalkeeper_exit"):
        start = Point()
    return Event(
        *(str(event.match_id), str(event.id), index, PERIODS[event.match_period], event.event_sec),
        team_id=str(event.team_id),
        player_id=normalize_id(event.player_id),
        type=event_type,
        labels=labels,
        x=start.x,
        y=start.y,
        end_x=end.x,
        end_y=end.y,
        is_accurate=True if _ACCURATE in tags else False if _INACCURATE in tags else None,
        body_part=next((_BODY_PARTS[tag] for tag in tags if tag in _BODY_PARTS), None),
        goal_zone="bc" if _BLOCKED in tags else next((_ZONES[tag] for tag in tags if tag in _ZONES), None),
    )
