"""Parse the formats of Opta's event model: F24 with F7, Stats Perform's MA3 with MA1, WhoScored, and tables.

They share the parsed tables. Opta, Stats Perform and WhoScored each issue ids, so each is a provider in the marts.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import NamedTuple

from cleansheet.errors import UnreadableFileError
from cleansheet.ingest.providers.base import MatchSummary, ParseResult
from cleansheet.ingest.providers.feeds import OutputRow, to_tables, validate_match_events
from cleansheet.ingest.providers.opta import event_tables, f_feeds, statsperform, whoscored
from cleansheet.ingest.providers.opta.rows import SHOT_TYPES, Event, Feed, Match, Player
from cleansheet.ingest.providers.typed_json import derive_schema, to_utf8

NAME = "opta"
FORMAT_DESCRIPTION = "Opta F24 (with F7), Stats Perform MA3 (with MA1, MA12) and WhoScored files or event tables"
SCHEMAS = {
    "events": derive_schema(Event),
    "expected_goals": derive_schema(Event),
    "matches": derive_schema(Match),
    "players": derive_schema(Player),
}

# Type 60 is a chance that was missed without a shot.
_CHANCE_TYPES = SHOT_TYPES | {60}
_XG_QUALIFIER = 321


class _Format(NamedTuple):
    """A file has this format if it starts with one of `first_bytes` and has every substring of one signature."""

    provider: str
    parse: Callable[[str, bytes], list[Feed]]
    first_bytes: bytes | tuple[bytes, ...]
    signatures: list[tuple[bytes, ...]]


_FORMATS = (
    _Format("opta", f_feeds.parse_f24, b"<", [(b"<Game", b"<Event", b"type_id")]),
    _Format("opta", f_feeds.parse_f7, b"<", [(b"<SoccerDocument", b"<PlayerLineUp")]),
    _Format(
        "opta",
        f_feeds.parse_json,
        (b"[", b"{"),
        [(b'"@attributes"', marker) for marker in (b'"type_id"', b'"PlayerLineUp"', b"feed_type=f9", b"feed_type=f24")],
    ),
    _Format(
        "statsperform", statsperform.parse_xml, b"<", [(b"<matchInfo", b"<contestant"), (b"<liveData", b"contestantId")]
    ),
    _Format(
        "statsperform",
        statsperform.parse_json,
        b"{",
        [
            (b'"matchInfo"', b'"contestant"'),
            (b'"liveData"', b'"contestantId"'),
            (b'"contestantId"', b'"typeId"', b'"timeMin"'),
        ],
    ),
    _Format(
        "whoscored",
        whoscored.parse_match_centre,
        b"{",
        [(b'"playerIdNameDictionary"',), (b'"satisfiedEventsTypes"',), (b'"formationSlots"',)],
    ),
)


def can_read(prefix: bytes) -> bool:
    """Return whether `prefix` starts an Opta, Stats Perform or WhoScored file."""
    return _detect_format(prefix) is not None or event_tables.can_read(prefix)


def parse_file(file_name: str, content: bytes) -> ParseResult:
    """Parse an Opta, Stats Perform or WhoScored file. See `Provider.parse_file`."""
    file_format = _detect_format(content[:65536])
    if file_format is None:
        return _build_result(*event_tables.parse_table(content))
    return _build_result(file_format.provider, file_format.parse(file_name, content))


def _build_result(provider: str, all_feeds: Iterable[Feed]) -> ParseResult:
    """Validate each match. An invalid one is dropped with a message, and is an error if the file has no valid one."""
    feeds = {(feed.match.match_id, feed.match.has_events): feed for feed in all_feeds}.values()
    rows: defaultdict[str, list[OutputRow]] = defaultdict(list)
    summaries, errors = [], {}
    for feed in feeds:
        match_id = feed.match.match_id
        # A corrected event is sent again with the same id, so the last version wins.
        latest_events = {(event.id, event.team_id, event.event_id): event for event in feed.events}
        if events := [event for event in latest_events.values() if event.is_relevant]:
            try:
                _validate_events(feed.match, events)
            except UnreadableFileError as error:
                errors[match_id] = error
                continue
            if _is_expected_goals_feed(events):
                rows["expected_goals"] += events
                summaries.append(MatchSummary(match_id, len(events), is_supplement=True))
            else:
                rows["events"] += events
                summaries.append(MatchSummary(match_id, len(events), feed.fingerprint, feed.has_guessed_id))
        rows["matches"].append(feed.match)
        rows["players"] += feed.players
    if errors and not summaries:
        raise next(iter(errors.values()))
    messages = dict.fromkeys(warning for feed in feeds for warning in feed.warnings)
    rejected_rows = (*messages, *(f"match {match_id}: {error}" for match_id, error in errors.items()))
    return ParseResult(to_tables(SCHEMAS, **rows), tuple(summaries), rejected_rows, provider)


def _is_expected_goals_feed(events: list[Event]) -> bool:
    """Return whether `events` are only chances, some with xG, as in the feed that supplements a match's events."""
    return all(event.type_id in _CHANCE_TYPES for event in events) and any(
        _XG_QUALIFIER in event.qualifier_ids for event in events
    )


def _detect_format(prefix: bytes) -> _Format | None:
    prefix = to_utf8(prefix).lstrip()
    for file_format in _FORMATS:
        if prefix.startswith(file_format.first_bytes) and any(
            all(substring in prefix for substring in signature) for signature in file_format.signatures
        ):
            return file_format
    return None


def _validate_events(match: Match, events: list[Event]) -> None:
    team_ids, header_ids = sorted({event.team_id for event in events}), {match.home_team_id, match.away_team_id}
    may_omit_a_team = match.is_partial or all(event.type_id in _CHANCE_TYPES for event in events)
    if may_omit_a_team and None not in header_ids and set(team_ids) < header_ids:
        return
    validate_match_events(events)
    for team_id in (match.home_team_id, match.away_team_id):
        if team_id not in (None, *team_ids):
            raise UnreadableFileError(f"the header names team {team_id}, but the events' teams are {team_ids}")
