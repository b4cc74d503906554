"""Parse Wyscout's v2 and v3 JSON: a match with its teams and players, or the public data set's separate lists."""

from collections import defaultdict

from cleansheet.errors import UnreadableFileError
from cleansheet.ingest.providers.base import MatchSummary, ParseResult
from cleansheet.ingest.providers.feeds import to_tables, validate_match_events
from cleansheet.ingest.providers.typed_json import decode_json, derive_schema, to_utf8
from cleansheet.ingest.providers.wyscout import records, v2, v3
from cleansheet.ingest.providers.wyscout.rows import Event, Match, Name

NAME = "wyscout"
FORMAT_DESCRIPTION = "Wyscout v2 and v3 event files"
SCHEMAS = {"events": derive_schema(Event), "matches": derive_schema(Match), "names": derive_schema(Name)}


def can_read(prefix: bytes) -> bool:
    """Return whether `prefix` starts a Wyscout file of events or records."""
    prefix = to_utf8(prefix).lstrip()
    has_events = b'"matchPeriod"' in prefix and (b'"eventSec"' in prefix or b'"matchTimestamp"' in prefix)
    return prefix.startswith((b"{", b"[")) and (has_events or b'"wyId"' in prefix or b'"teamsData"' in prefix)


def parse_file(file_name: str, content: bytes) -> ParseResult:
    """Parse a Wyscout file. See `Provider.parse_file`. In a file of several matches, each is validated separately."""
    events, matches, names = _parse_document(to_utf8(content).lstrip())
    if not (events or matches or names):
        raise UnreadableFileError("it has Wyscout's keys, but no events, matches, teams or players")
    events_by_match: defaultdict[str, dict[str, Event]] = defaultdict(dict)
    for event in events:
        events_by_match[event.match_id][event.id] = event
    summaries, valid_events, rejections = [], list[Event](), []
    for match_id, match_events in events_by_match.items():
        try:
            validate_match_events(match_events.values())
        except UnreadableFileError as error:
            if len(events_by_match) == 1:
                raise
            rejections.append(f"match {match_id}: {error}")
        else:
            valid_events += match_events.values()
            summaries.append(MatchSummary(match_id, len(match_events)))
    tables = to_tables(SCHEMAS, events=valid_events, matches=matches, names=names)
    return ParseResult(tables, tuple(summaries), tuple(rejections))


def _parse_document(content: bytes, *, is_element: bool = False) -> tuple[list[Event], list[Match], list[Name]]:
    """Return the rows of a JSON object or array, and those of its `elements` unless it is itself an element."""
    elements = []
    if content.startswith(b"{"):
        bundle = decode_json(content, records.Bundle)
        events_json, (matches, names) = bytes(bundle.events) or b"[]", records.convert_bundle(bundle)
        elements = [] if is_element else bundle.elements
    elif b'"matchPeriod"' in content[:65536]:
        events_json, matches, names = content, [], []
    else:
        events_json, (matches, names) = b"[]", records.parse_record_list(content)
    is_v3 = b'"matchTimestamp"' in events_json[:65536]
    events, names_in_events = v3.parse_events(events_json) if is_v3 else (v2.parse_events(events_json), [])
    names += names_in_events
    for element in elements:
        element_events, element_matches, element_names = _parse_document(bytes(element), is_element=True)
        events += element_events
        matches += element_matches
        names += element_names
    return events, matches, names
