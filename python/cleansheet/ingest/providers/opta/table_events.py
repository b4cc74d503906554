"""Convert one match's table rows to events, and restore what scrapers drop: links, blocks and starting keepers."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from cleansheet.ingest.providers.opta.rows import SHOT_TYPES, Event

_PASS_TYPE, _SAVED_SHOT_TYPE, _SUBSTITUTION_ON_TYPE = 1, 15, 19
# A claim, a punch, a pick-up, a penalty faced and a sweep.
_KEEPER_ONLY_TYPES = frozenset({11, 41, 52, 58, 59})
_ASSIST_LINK, _BLOCKED, _GOAL_MOUTH_Z, _BLOCKED_X = 55, 82, 103, 146
_ASSIST_QUALIFIERS = frozenset({210, 11111, 11113})
# Opta gives a blocked shot this height, and keepers seldom make a save farther out than this x.
_BLOCKED_SHOT_HEIGHT, _MIN_SAVE_X = 19, 94
_MIN_PASSES_IN_FULL_FEED = 100


def build_events(match_id: str, rows: Iterable[Mapping[str, Any]], *, has_qualifiers: bool) -> list[Event]:
    """Return an event for each distinct row. A row with no id, or with the id of another event, is named by index."""
    events: list[Event] = []
    seen_rows, seen_ids = set(), set()
    for row in rows:
        qualifiers = row["qualifiers"]
        if not has_qualifiers and row["type_id"] == _SAVED_SHOT_TYPE and _is_probably_blocked(qualifiers):
            qualifiers = qualifiers | {_BLOCKED: ""}
        fields = (
            *(row["event_id"], row["type_id"], row["period_id"], int(row["minute"]), int(row["second"] or 0)),
            *(row["team_id"], row["player_id"], row["outcome"], row["x"], row["y"]),
        )
        if (row_key := (row["id"], fields, *qualifiers.items())) in seen_rows:
            continue
        seen_rows.add(row_key)
        event_id = row["id"] or str(len(events))
        if row["event_id"] is None and event_id in seen_ids:
            event_id += f"-{len(events)}"
        seen_ids.add(event_id)
        events.append(Event(match_id, event_id, len(events), *fields, list(qualifiers), list(qualifiers.values())))
    if all(event.event_id is None for event in events):
        _link_assists(events)
    return events


def find_starting_goalkeepers(events: Sequence[Event]) -> dict[str, str]:
    """Return the team id of each starting keeper by player id, for a table of all events that may have no line-ups.

    A starter is a team's first player with a keeper-only event, unless that player was a substitute.
    """
    passes = [event for event in events if event.type_id == _PASS_TYPE]
    if len(passes) < _MIN_PASSES_IN_FULL_FEED or min(event.minute for event in passes) > 0:
        return {}
    substitute_ids = {event.player_id for event in events if event.type_id == _SUBSTITUTION_ON_TYPE}
    first_keeper_ids: dict[str, str] = {}
    for event in sorted(events, key=_get_clock):
        if event.type_id in _KEEPER_ONLY_TYPES and event.player_id:
            first_keeper_ids.setdefault(event.team_id, event.player_id)
    return {player_id: team_id for team_id, player_id in first_keeper_ids.items() if player_id not in substitute_ids}


def _get_clock(event: Event) -> tuple[int, int, int]:
    return event.period_id, event.minute, event.second


def _is_probably_blocked(qualifiers: Mapping[int, str]) -> bool:
    if _BLOCKED_X not in qualifiers:
        return False
    height = float(qualifiers.get(_GOAL_MOUTH_Z, _BLOCKED_SHOT_HEIGHT))
    return height == _BLOCKED_SHOT_HEIGHT or float(qualifiers[_BLOCKED_X]) < _MIN_SAVE_X


def _link_assists(events: Iterable[Event]) -> None:
    """Give each shot's assist the `event_id` that the shot refers to. The assist is its team's last key pass."""
    last_key_passes: dict[str, Event] = {}
    for event in sorted(events, key=_get_clock):
        if not _ASSIST_QUALIFIERS.isdisjoint(event.qualifier_ids) and event.type_id not in SHOT_TYPES:
            last_key_passes[event.team_id] = event
        elif event.type_id in SHOT_TYPES and _ASSIST_LINK in event.qualifier_ids:
            linked_id = event.qualifier_values[event.qualifier_ids.index(_ASSIST_LINK)]
            if (assist := last_key_passes.pop(event.team_id, None)) and linked_id.isdecimal():
                assist.event_id = int(linked_id)
