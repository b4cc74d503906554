"""Detect that events were filtered out of an event file or an export."""

from collections.abc import Collection, Sequence, Set

import pyarrow as pa

from cleansheet.ingest.providers import filtered
from cleansheet.ingest.providers.statsbomb.code_ids import get_code_ids
from cleansheet.ingest.providers.statsbomb.events import GOAL, PENALTY, SHOT, MatchEvents
from cleansheet.ingest.providers.statsbomb.structs import Event

ORPHAN_EVENT_WARNING = filtered.format_warning("it has a keeper's event without its shot")

_HEAD = 37
_OWN_GOAL_AGAINST = 20
_MISS_OUTCOMES = get_code_ids("shot_outcome", "Off T", "Wayward")
_SAVE_OUTCOMES = get_code_ids("shot_outcome", "Saved", "Saved to Post")
_ON_TARGET_GOALKEEPER_TYPES = get_code_ids(
    "goalkeeper_type",
    *("Goal Conceded", "Shot Saved", "Shot Saved to Post"),
    *("Penalty Conceded", "Penalty Saved", "Penalty Saved to Post"),
)
# Users drop these types to save space. An export that was filtered to chosen types will not have all the required ones.
_HIGH_VOLUME_TYPES = get_code_ids("type", "Ball Receipt", "Carry", "Pressure")
_REQUIRED_TYPES = get_code_ids(
    "type",
    *("Starting XI", "Half Start", "Half End", "Substitution", "Shot", "Goal Keeper", "Pass", "Duel"),
    *("Ball Recovery", "Clearance", "Block", "Miscontrol", "Dispossessed", "Foul Committed", "Foul Won"),
)


def has_all_relevant_types(type_ids: Set[int], *, has_index: bool) -> bool:
    """Return whether a match with gaps in `index`, or with no `index`, lacks only event types that no metric needs."""
    return type_ids >= _REQUIRED_TYPES and not (has_index and type_ids >= _HIGH_VOLUME_TYPES)


def check_event_file(match: MatchEvents) -> str | None:
    """Record in `match.summary` what was filtered out of an event file. Return a warning if it has no shot totals."""
    shots = {event.id: event.shot for event in match.events if event.shot}
    warning = None
    if not match.is_contiguous and not has_all_relevant_types(match.type_ids, has_index=True):
        match.summary.ordinary_pass_count = 0
    if not match.is_contiguous or match.type_ids == {SHOT}:
        warning = detect_filtering([match.events])
    if shots and has_orphan_goalkeeper_event(match.events):
        warning = warning or ORPHAN_EVENT_WARNING
    elif shots and not match.is_contiguous and not match.assisted_shot_ids <= shots.keys():
        if any(shot.outcome.id in _MISS_OUTCOMES for shot in shots.values()):
            warning = warning or filtered.format_warning("it has a key pass without its shot")
        else:
            # Totals need only the shots on target.
            match.summary.is_extract = True
    match.summary.has_lost_rows = warning is not None
    return warning


def has_orphan_goalkeeper_event(events: Sequence[Event]) -> bool:
    """Return whether a save or a goal conceded refers to a shot that is not in `events`."""
    shot_ids = {event.id for event in events if event.shot or event.type.id == _OWN_GOAL_AGAINST}
    return any(
        event.goalkeeper.type.id in _ON_TARGET_GOALKEEPER_TYPES and shot_ids.isdisjoint(event.related_events)
        for event in events
        if event.goalkeeper and event.goalkeeper.type and event.related_events
    )


def detect_filtering(extracts: Collection[Sequence[Event]]) -> str | None:
    """Return a warning if the shots in `extracts`, a list of events for each match, appear to be filtered."""
    shots = [(event, event.shot) for events in extracts for event in events if event.shot and event.period < 5]
    return filtered.detect_filtering(
        is_goal=pa.array([shot.outcome.id == GOAL for _, shot in shots], pa.bool_()),
        is_save=pa.array([shot.outcome.id in _SAVE_OUTCOMES for _, shot in shots], pa.bool_()),
        is_penalty=pa.array([shot.type and shot.type.id == PENALTY for _, shot in shots], pa.bool_()),
        is_header=pa.array([shot.body_part and shot.body_part.id == _HEAD for _, shot in shots], pa.bool_()),
        period=pa.array([event.period for event, _ in shots], pa.int64()),
        depth_m=pa.array([event.location and 0.9144 * (120 - event.location[0]) for event, _ in shots], pa.float64()),
    )
