"""Parse a statsbombpy export, and determine for each match whether its rows are complete enough to give totals."""

from collections.abc import Iterator, Sequence
from typing import Any

import msgspec
import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from cleansheet.common.formatting import format_count
from cleansheet.errors import UnreadableFileError
from cleansheet.ingest.providers import filtered
from cleansheet.ingest.providers.statsbomb import completeness
from cleansheet.ingest.providers.statsbomb.dialects import standardize_columns
from cleansheet.ingest.providers.statsbomb.events import GOALKEEPER, SHOT, MatchEvents, parse_events, validate_event
from cleansheet.ingest.providers.statsbomb.flattened import encode_events, list_missing_context
from cleansheet.ingest.providers.statsbomb.structs import Event
from cleansheet.ingest.providers.typed_json import decode_json
from cleansheet.tabular import Table

type JsonObject = dict[str, Any]

_GOALKEEPER_EVENT, _STARTING_XI = 23, 35


def validate_events(table: Table) -> list[tuple[int, Event]]:
    """Decode and validate each row of a statsbombpy export.

    Parameters
    ----------
    table : Table
        The export. Invalid rows are recorded in it as rejected.

    Returns
    -------
    list of (int, Event)
        The index and event of each valid row.
    """
    return _decode_valid_rows(
        table, encode_events(standardize_columns(table))["json"], np.flatnonzero(~table.is_rejected)
    )


def parse_export(table: Table) -> tuple[dict[str, MatchEvents], dict[str, list[Event]], list[str]]:
    """Parse a table of events in any supported flattening.

    Returns
    -------
    matches : dict of str to MatchEvents
        The events by match id.
    matchless_shots : dict of str to list of Event
        The shots that lack a match id, a time or an opponent, by match id or "". They are scored but in no total.
    messages : list of str
        A message for each row or match that was rejected or has no totals.
    """
    table = standardize_columns(table)
    if not table.has_columns(["shot_type"]):
        raise UnreadableFileError("it has no column shot_type, which a build needs; `cleansheet score` does not")
    missing_context = list_missing_context(table)
    match_ids = table.read_ids("match_id", required="match_id" not in missing_context)
    rows = encode_events(table).append_column("match_id", match_ids.fill_null(""))
    teams, is_shot = table.read_text("team"), pc.equal(rows["type"], SHOT).fill_null(False).to_numpy()
    matches, matchless_shots, messages = {}, {}, []
    for match_id, row_indexes in _group_rows_by_match(rows, ~table.is_rejected):
        if missing_context or (is_shot[row_indexes].all() and len(teams.take(row_indexes).unique()) == 1):
            if shots := _decode_valid_rows(table, rows["json"], row_indexes[is_shot[row_indexes]]):
                matchless_shots[match_id] = [msgspec.structs.replace(shot, is_matchless=True) for _, shot in shots]
            continue
        try:
            matches[match_id] = _parse_match(table, rows, row_indexes)
        except UnreadableFileError as error:
            messages.append(f"match {match_id}: {error}")
    extracts = {match_id: match.events for match_id, match in matches.items() if match.summary.is_extract}
    # After a filter on teams or players, only the matches in which they met each other still have two teams.
    lacks_teams = extracts and len(messages) + len(matchless_shots) >= max(len(extracts), 2)
    if warning := (
        filtered.format_warning("most of its matches lack a team")
        if lacks_teams
        else completeness.detect_filtering(extracts.values())
    ):
        filtered_ids = list(extracts)
        messages.append(warning)
    else:
        filtered_ids = [
            match_id for match_id, events in extracts.items() if completeness.has_orphan_goalkeeper_event(events)
        ]
        messages += [f"match {match_id}: {completeness.ORPHAN_EVENT_WARNING}" for match_id in filtered_ids]
    # A rejected row with neither match_id nor period is a footnote, not an event.
    is_event = pc.or_(table.read_text("period").is_valid(), match_ids.is_valid())
    incomplete_ids = {*match_ids.filter(pc.and_(table.is_rejected, is_event)).to_pylist(), *filtered_ids}
    for match_id, (_, summary, *_) in matches.items():
        summary.has_lost_rows = match_id in incomplete_ids or None in incomplete_ids
        if summary.has_lost_rows or summary.is_extract:
            summary.ordinary_pass_count = 0
    if matchless_shots:
        cause = (
            f"it has no column {' or '.join(missing_context)}"
            if missing_context
            else f"only one team has shots in {format_count(len(matchless_shots), 'match', 'matches')}"
        )
        shot_count = sum(map(len, matchless_shots.values()))
        messages.insert(0, f"{cause}, so {shot_count:,} of its shots are scored but belong to no match or keeper")
    return matches, matchless_shots, [*table.list_rejections(), *messages]


def _group_rows_by_match(rows: pa.Table, is_valid: NDArray[np.bool_]) -> Iterator[tuple[str, NDArray[np.int64]]]:
    """Yield each match id with its row indexes in the order of play. Of duplicate events, keep the last row."""
    keys = rows.select(["match_id", "id"]).append_column("row", pa.array(np.arange(len(rows)))).filter(is_valid)
    last_rows = keys.group_by(["match_id", "id"], use_threads=False).aggregate([("row", "max")])
    groups = last_rows.group_by("match_id", use_threads=False).aggregate([("row_max", "list")])
    event_numbers = rows["index"].to_numpy()
    for match_id, group in zip(groups["match_id"].to_pylist(), groups["row_max_list"], strict=True):
        row_indexes = group.values.to_numpy()
        yield match_id, row_indexes[np.lexsort((row_indexes, event_numbers[row_indexes]))]


def _parse_match(table: Table, rows: pa.Table, row_indexes: NDArray[np.int64]) -> MatchEvents:
    """Parse one match's rows in bulk. If that fails, reject the invalid rows individually and parse the rest."""
    try:
        return _parse_rows(rows.take(row_indexes), has_index=table.has_columns(["index"]))
    except UnreadableFileError:
        valid_indexes = [row_index for row_index, _ in _decode_valid_rows(table, rows["json"], row_indexes)]
        return _parse_rows(rows.take(pa.array(valid_indexes, pa.int64())), has_index=table.has_columns(["index"]))


def _parse_rows(rows: pa.Table, *, has_index: bool) -> MatchEvents:
    types = set(rows["type"].unique().to_pylist())
    # StatsBomb numbers a match's events from 1, so a gap shows that rows were dropped.
    is_contiguous = has_index and np.array_equal(rows["index"].to_numpy(), np.arange(len(rows)) + 1)
    is_complete = is_contiguous or completeness.has_all_relevant_types(types, has_index=has_index)
    # An extract may lack a substitution or a red card, so its line-ups do not determine who was in goal.
    usable_rows = rows if is_complete else rows.filter(pc.not_equal(rows["type"], _STARTING_XI))
    encoded_events = usable_rows["json"].cast(pa.large_binary()).to_pylist()
    if _GOALKEEPER_EVENT not in types:
        shots = list(map(msgspec.json.decode, rows["json"].filter(pc.equal(rows["type"], SHOT)).to_pylist()))
        inferred_events = _infer_goalkeeper_events(shots, _parse_encoded_events(encoded_events).events)
        encoded_events += map(msgspec.json.encode, inferred_events)
    match = _parse_encoded_events(encoded_events)
    match.summary.event_count, match.summary.is_extract = len(rows), not is_complete
    return match


def _parse_encoded_events(encoded_events: Sequence[bytes]) -> MatchEvents:
    return parse_events(b"[%b]" % b",".join(encoded_events))


def _decode_valid_rows(
    table: Table, json_column: pa.ChunkedArray, row_indexes: NDArray[np.int64]
) -> list[tuple[int, Event]]:
    """Return the index and event of each valid row in `row_indexes`, and reject the others in `table`."""
    valid_rows, errors = [], {}
    encoded_events = json_column.take(row_indexes).cast(pa.large_binary()).to_pylist()
    for row_index, encoded_event in zip(row_indexes.tolist(), encoded_events, strict=True):
        try:
            event = decode_json(encoded_event, Event)
            validate_event(event)
            valid_rows.append((row_index, event))
        except UnreadableFileError as error:
            errors[row_index] = str(error)
    is_invalid = np.zeros(len(table), bool)
    is_invalid[list(errors)] = True
    table.reject(is_invalid, errors.__getitem__)
    return valid_rows


def _infer_goalkeeper_events(shots: Sequence[JsonObject], events: Sequence[Event]) -> Iterator[JsonObject]:
    """Yield a Goal Keeper event with no subtype for each shot whose freeze frame identifies the goalkeeper.

    A shot with no freeze frame, such as a penalty, gets one too if the frames before and after it have one goalkeeper.
    """
    for team in {event.team.id: event.team for event in events}.values():
        pending_shots: list[JsonObject] = []
        previous_goalkeeper_id = None
        for shot in (shot for shot in shots if shot["team"]["name"] != team.name):
            pending_shots.append(shot)
            if goalkeeper := _find_goalkeeper(shot["shot"].get("freeze_frame") or ()) or shot["shot"].get("goalkeeper"):
                for faced_shot in pending_shots if previous_goalkeeper_id == goalkeeper.get("id") else [shot]:
                    yield {key: faced_shot[key] for key in ("index", "period", "timestamp")} | {
                        "id": f"keeper-{faced_shot['id']}",
                        "type": {"id": _GOALKEEPER_EVENT},
                        "team": team,
                        "player": goalkeeper,
                        "position": {"id": GOALKEEPER},
                        "related_events": [faced_shot["id"]],
                    }
                pending_shots, previous_goalkeeper_id = [], goalkeeper.get("id")


def _find_goalkeeper(freeze_frame: Sequence[JsonObject]) -> JsonObject | None:
    """Return the `player` object of the defending goalkeeper, if `freeze_frame` has it."""
    players = (
        entry.get("player")
        for entry in freeze_frame
        if not entry["teammate"] and (entry.get("position") or {}).get("id") == GOALKEEPER
    )
    return next((player for player in players if isinstance(player, dict)), None)
