"""Types and validation that the event feed parsers share."""

from collections.abc import Collection, Mapping, Sequence
from typing import Annotated, Protocol

import pyarrow as pa
from msgspec import Meta, Struct

from cleansheet.errors import UnreadableFileError
from cleansheet.ingest.providers.typed_json import to_table

# Opta's and Wyscout's coordinates run from 0 to 100 on each axis. A ball that is out of play is slightly outside that.
Percent = Annotated[float, Meta(ge=-10, le=110)]
GoalCount = Annotated[int, Meta(ge=0, le=200)]
# A string that starts with an ISO 8601 date, as in all these feeds, or is empty.
DateString = Annotated[str, Meta(pattern=r"^([0-9]{4}-[0-9]{2}-[0-9]{2}|$)")]

_MAX_EVENT_COUNT = 20_000
# This many events always reach both touchlines.
_MIN_EVENTS_TO_SPAN_PITCH = 300


class OutputRow(Struct, omit_defaults=True, gc=False):
    """Base class for a row of a parsed table."""


class CamelCaseStruct(Struct, rename="camel", gc=False):
    """Base class for an input object whose keys are in camelCase."""


class FeedEvent(Protocol):
    """The fields that an Opta event and a Wyscout event have in common."""

    team_id: str
    x: float | None
    y: float | None


def validate_team_count(team_count: int) -> None:
    """Raise `UnreadableFileError` unless a match's events have exactly two teams."""
    if team_count != 2:
        raise UnreadableFileError(f"expected events of 2 teams, found {team_count}")


def validate_match_events(events: Collection[FeedEvent]) -> None:
    """Raise `UnreadableFileError` unless `events` can be one match, with coordinates from 0 to 100."""
    validate_team_count(len({event.team_id for event in events}))
    if len(events) > _MAX_EVENT_COUNT:
        raise UnreadableFileError(
            f"one match has {len(events):,} events, over the limit of {_MAX_EVENT_COUNT:,} (about 2,000 is typical)"
        )
    y_values = [event.y for event in events if event.x and event.y]
    # In metres or yards, a pitch is at most 80 wide.
    if y_values and max(y_values) <= (82 if len(y_values) >= _MIN_EVENTS_TO_SPAN_PITCH else 1):
        raise UnreadableFileError(f"expected coordinates from 0 to 100, but the maximum y is {max(y_values):g}")


def to_tables(schemas: Mapping[str, pa.Schema], **rows_by_table: Sequence[OutputRow]) -> dict[str, pa.Table]:
    """Convert each non-empty list of rows to a table with the schema of the same name."""
    return {name: to_table(rows, schemas[name]) for name, rows in rows_by_table.items() if rows}


def join_name_parts(*parts: str | None) -> str | None:
    """Join `parts` with single spaces, or return None if all are empty."""
    return " ".join(word for part in parts for word in (part or "").split()) or None
