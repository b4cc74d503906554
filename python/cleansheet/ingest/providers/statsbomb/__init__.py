"""Parse StatsBomb's JSON files (events, line-ups and match lists) and flattened tables of its events."""

import re
from collections.abc import Sequence
from pathlib import PurePath

import pyarrow as pa
import xxhash

from cleansheet.ingest.providers.base import MatchSummary, ParseResult
from cleansheet.ingest.providers.statsbomb import dialects
from cleansheet.ingest.providers.statsbomb.completeness import check_event_file
from cleansheet.ingest.providers.statsbomb.events import parse_events
from cleansheet.ingest.providers.statsbomb.export import parse_export
from cleansheet.ingest.providers.statsbomb.structs import Event, EventFileSummary, Lineup, Match, Player
from cleansheet.ingest.providers.typed_json import decode_json, derive_schema, to_table, to_utf8
from cleansheet.tabular import has_columns, read_table

NAME = "statsbomb"
FORMAT_DESCRIPTION = (
    "StatsBomb event files (events/<match id>.json, with their match lists in matches/) or tables of their events"
)

_EVENT_SCHEMA, _SUMMARY_SCHEMA = derive_schema(Event), derive_schema(EventFileSummary)
_PLAYER_SCHEMA, _MATCH_SCHEMA = derive_schema(Player), derive_schema(Match)
_MATCH_ID_FIELD = pa.field("match_id", pa.string())
SCHEMAS = {
    "events": _EVENT_SCHEMA.append(_MATCH_ID_FIELD),
    "event_files": _SUMMARY_SCHEMA.append(_MATCH_ID_FIELD),
    "players": _PLAYER_SCHEMA.append(_MATCH_ID_FIELD),
    "matches": _MATCH_SCHEMA.set(0, _MATCH_ID_FIELD),
}

# The JSON keys that identify each file type. Competition lists and 360 frames are recognised, but not loaded.
_KEYS_BY_FILE_TYPE = {
    "events": (b'"index"', b'"period"', b'"timestamp"'),
    "lineups": (b'"team_id"', b'"lineup"'),
    "matches": (b'"match_id"', b'"home_team_id"'),
    "competitions": (b'"competition_id"', b'"season_id"'),
    "frames": (b'"event_uuid"',),
}


def can_read(prefix: bytes) -> bool:
    """Return whether `prefix` starts a StatsBomb JSON file or a statsbombpy export."""
    return _detect_file_type(to_utf8(prefix)) is not None or has_columns(prefix, dialects.COLUMNS)


def parse_file(file_name: str, content: bytes) -> ParseResult:
    """Parse a StatsBomb JSON file or a statsbombpy export. See `Provider.parse_file`."""
    if _detect_file_type(to_utf8(content[:65536])) is None:
        return _parse_export_file(content)
    content, stem = to_utf8(content), PurePath(file_name).stem
    match _detect_file_type(content[:65536]):
        case "events":
            return _parse_event_file(stem, content)
        case "lineups":
            players = [player for team in decode_json(content, list[Lineup]) for player in team.lineup]
            return ParseResult({"players": _append_match_id(to_table(players, _PLAYER_SCHEMA), stem)})
        case "matches":
            matches = to_table(decode_json(content, list[Match]), _MATCH_SCHEMA)
            return ParseResult({"matches": matches.cast(SCHEMAS["matches"])})
        case _:
            return ParseResult()


def build_events_table(events: Sequence[Event], match_ids: Sequence[str]) -> pa.Table:
    """Build a table with the schema `SCHEMAS["events"]` from `events` and the match id of each."""
    return to_table(events, _EVENT_SCHEMA).append_column(_MATCH_ID_FIELD, pa.array(match_ids, pa.string()))


def _detect_file_type(prefix: bytes) -> str | None:
    if not prefix.lstrip().startswith(b"["):
        return None
    return next((name for name, keys in _KEYS_BY_FILE_TYPE.items() if all(key in prefix for key in keys)), None)


def _parse_event_file(stem: str, content: bytes) -> ParseResult:
    """Parse one match's events. The match id comes from the file name's `stem`, because the content has none."""
    match = parse_events(content)
    events, summary, warning = match.events, match.summary, check_event_file(match)
    digits = max(re.findall("[0-9]+", stem), key=len, default="")
    match_id = digits if digits == stem or len(digits) >= 4 else events[0].id
    tables = {"events": to_table(events, _EVENT_SCHEMA), "event_files": to_table([summary], _SUMMARY_SCHEMA)}
    return ParseResult(
        {name: _append_match_id(table, match_id) for name, table in tables.items()},
        (MatchSummary(match_id, summary.event_count, fingerprint=events[0].id, has_guessed_id=match_id != stem),),
        (warning,) if warning else (),
    )


def _parse_export_file(content: bytes) -> ParseResult:
    matches, matchless_shots, rejections = parse_export(read_table(content, dialects.COLUMNS))
    matchless_shots = {
        match_id or f"file-{xxhash.xxh3_64_hexdigest(content)}": shots for match_id, shots in matchless_shots.items()
    }
    events_by_match = {match_id: match.events for match_id, match in matches.items()} | matchless_shots
    summaries = to_table([match.summary for match in matches.values()], _SUMMARY_SCHEMA)
    tables = {
        "events": build_events_table(
            [event for events in events_by_match.values() for event in events],
            [match_id for match_id, events in events_by_match.items() for _ in events],
        ),
        "event_files": summaries.append_column(_MATCH_ID_FIELD, pa.array(list(matches), pa.string())),
    }
    # Subtract 1 from the count, so that the JSON file takes precedence if both have every event.
    match_summaries = tuple(
        MatchSummary(match_id, match.summary.event_count - 1, match.events[0].id) for match_id, match in matches.items()
    )
    placeholders = tuple(
        MatchSummary(match_id, len(shots) - 1, is_placeholder=True) for match_id, shots in matchless_shots.items()
    )
    return ParseResult(tables, match_summaries + placeholders, tuple(rejections))


def _append_match_id(table: pa.Table, match_id: str) -> pa.Table:
    return table.append_column(_MATCH_ID_FIELD, pa.repeat(pa.scalar(match_id, pa.string()), len(table)))
