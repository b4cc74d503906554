"""Encode statsbombpy's flattened table of events as StatsBomb's JSON, so that one parser handles both.

A season has over a million rows, so the JSON is built with vectorized string operations, one column at a time.
"""

import ast
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache, partial
from typing import Any

import msgspec
import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import xxhash

from cleansheet.ingest.providers.statsbomb.code_ids import CODE_IDS, UNKNOWN_CODE_ID
from cleansheet.ingest.providers.statsbomb.events import SHOT
from cleansheet.ingest.providers.statsbomb.identities import PlayerIndex, find_team_ids
from cleansheet.tabular import Table
from cleansheet.tabular.headers import normalize_column_name

# A shot's key_pass_id if the export has no column that shows whether there was a key pass.
_UNKNOWN_KEY_PASS_ID = "unknown"

# A column `<object>_<key>` holds a field of one of these nested objects.
_NESTED_OBJECTS = ("shot", "pass", "goalkeeper", "substitution", "foul_committed", "bad_behaviour", "player_off")
_BOOLEAN_COLUMNS = (
    *("under_pressure", "shot_first_time", "shot_deflected", "shot_one_on_one"),
    *("pass_cross", "pass_cut_back", "pass_through_ball", "player_off_permanent"),
)
_ALWAYS_PRESENT_COLUMNS = (
    *("id", "timestamp", "possession", "play_pattern", "duration", "position", "under_pressure"),
    *("shot_statsbomb_xg", "shot_technique", "shot_body_part", "shot_key_pass_id"),
)
# The columns in which an empty cell has a meaning, with the approximate count of non-empty cells for each shot.
_OCCURRENCES_PER_SHOT = {
    **{"shot_first_time": 0.3, "shot_one_on_one": 0.05, "shot_deflected": 0.01, "foul_committed_card": 0.1},
    **dict.fromkeys(("under_pressure", "goalkeeper_outcome", "pass_outcome", "pass_type", "pass_body_part"), 1),
    **dict.fromkeys(("pass_cross", "pass_recipient"), 1),
}
# If this many occurrences are expected, the probability of none is below 0.1%.
_MAX_MISSED_OCCURRENCES = 7
_TIMESTAMP_PATTERN = r"(?P<time>\d\d?:[0-5]\d:[0-5]\d(?:\.\d+)?)"
_PERIOD_START_MINUTES = np.array([0, 0, 45, 90, 105, 120])
# Python reprs that are valid JSON once single quotes are replaced.
_SIMPLE_POINT_PATTERN = r"^\[{0}(, ?{0})+\]$".format(r"-?(0|[1-9]\d{0,2})(\.\d+)?")
_SIMPLE_ID_LIST_PATTERN = r"^\['[\w-]+'(, ?'[\w-]+')*\]$"
# These patterns parse a freeze frame twenty times as fast as `ast.literal_eval`.
_LOCATION_PATTERN = re.compile(r"""location['"]: ?(?:array\()?\[ *(-?[\d.]+)[, ]+(-?[\d.]+)""")
_POSITION_PATTERN = re.compile(r"""position['"]: ?\{[^}]*?id['"]: ?(\d+)""")
_TEAMMATE_PATTERN = re.compile(r"""teammate['"]: ?([TtFf])""")
_PLAYER_PATTERN = re.compile(r"""player['"]: ?(\{[^}]*\})""")


def encode_events(table: Table) -> pa.Table:
    """Return the `id`, `index`, `type` and `json` of each row's event. Invalid rows are rejected in `table`."""
    if table.has_columns(["type"]):
        types = table.convert(partial(_get_code_id, "type"), pa.int64(), "type", required=True)
    else:
        types = pa.repeat(SHOT, len(table))
    has_wrong_type = pc.and_(table.read_text("shot_outcome").is_valid(), pc.not_equal(types, SHOT))
    table.reject(has_wrong_type, "it has a shot_outcome, but its type is not Shot")
    ids = pc.coalesce(table.read_text("id"), _concatenate("row-", pa.array(np.arange(len(table)))))
    periods, indexes, timestamps = _read_time_columns(table)
    derived_columns = {
        "id": _quote(ids),
        "index": indexes,
        "type": _encode_object({"id": types}),
        "period": periods,
        "timestamp": _quote(timestamps),
        "shot_key_pass_id": _quote(_read_key_pass_ids(table, ids, types)),
    }
    fields_by_parent: defaultdict[str | None, dict[str, pa.Array]] = defaultdict(dict)
    if missing_columns := _list_missing_columns(table, shot_count=pc.sum(pc.equal(types, SHOT)).as_py() or 0):
        derived_columns["missing_columns"] = pa.repeat(_to_json(missing_columns), len(table))
    for column, values in (*derived_columns.items(), *_encode_columns(table)):
        parent = next((name for name in _NESTED_OBJECTS if column.startswith(f"{name}_")), None)
        fields_by_parent[parent][column.removeprefix(f"{parent}_")] = values
    event_fields = fields_by_parent.pop(None)
    event_fields |= {str(parent): _encode_object(fields) for parent, fields in fields_by_parent.items()}
    return pa.table({"id": ids, "index": indexes, "type": types, "json": _encode_object(event_fields)})


def _encode_columns(table: Table) -> Iterator[tuple[str, pa.Array]]:
    """Yield each column's name, and values that are valid JSON when cast to strings."""
    for column in CODE_IDS:
        if column != "type":
            yield column, table.convert(partial(_encode_code, column), pa.string(), column)
    for column in _BOOLEAN_COLUMNS:
        yield column, table.read_flags(column)
    for column in ("duration", "possession", "pass_length", "shot_statsbomb_xg"):
        yield column, table.read_numbers(column)
    for column in ("shot_gk_save_difficulty_xg", "shot_statsbomb_xg2"):
        yield column, table.optional.read_numbers(column, low=0, high=1)
    yield "pass_assisted_shot_id", _quote(table.read_text("pass_assisted_shot_id"))
    for column in ("location", "shot_end_location", "pass_end_location"):
        yield column, _encode_nested(table, column, _parse_point, _SIMPLE_POINT_PATTERN)
    for column in ("foul_committed_card", "bad_behaviour_card"):
        yield column, table.convert(lambda name: _to_json({"id": UNKNOWN_CODE_ID, "name": name}), pa.string(), column)
    freeze_frames = _encode_nested(table, "shot_freeze_frame", _parse_freeze_frame)
    tactics = _encode_nested(table, "tactics", _parse_literal)
    yield from (("shot_freeze_frame", freeze_frames), ("tactics", tactics))
    find_player_ids = PlayerIndex(table, tactics, freeze_frames).find_ids
    for column in ("player", "pass_recipient", "substitution_replacement"):
        yield column, _encode_entity(table, column, find_player_ids)
    # StatsBombR's cleaning functions name the goalkeeper of a shot's freeze frame.
    yield "shot_goalkeeper", _encode_entity(table, "player_name_gk", find_player_ids, id_column="player_id_gk")
    teams = _encode_entity(table, "team", partial(find_team_ids, table))
    yield "team", teams if table.has_columns(["team"]) else pa.repeat('{"id":0}', len(table))
    parse_ids = re.compile(r"[\w-]{8,}").findall
    yield "related_events", _encode_nested(table, "related_events", parse_ids, _SIMPLE_ID_LIST_PATTERN)


def list_missing_context(table: Table) -> list[str]:
    """Return the absent columns without which a shot cannot be placed in a match. `timestamp` stands for any time."""
    columns: dict[str, tuple[str, ...]] = {name: (name,) for name in ("match_id", "team", "period")}
    aliases_by_name = columns | {"timestamp": ("timestamp", "minute")}
    return [name for name, aliases in aliases_by_name.items() if not table.has_columns([aliases])]


def _list_missing_columns(table: Table, shot_count: int) -> list[str]:
    """Return the absent columns whose values are unknown.

    statsbombpy also omits a column that is empty in every row. That is assumed if the table has all the columns that
    are never empty, and has so few shots that an empty column is plausible.
    """
    has_every_column = table.has_columns(_ALWAYS_PRESENT_COLUMNS)
    return list_missing_context(table) + [
        column
        for column, rate in _OCCURRENCES_PER_SHOT.items()
        if not table.has_columns([column]) and not (has_every_column and rate * shot_count < _MAX_MISSED_OCCURRENCES)
    ]


def _get_code_id(column: str, name: str) -> int:
    """Return the id of the code `name`. An unknown name is an error only if it determines how a shot is counted."""
    if column in ("shot_outcome", "shot_type") and normalize_column_name(name) not in CODE_IDS[column]:
        raise ValueError("which is not a StatsBomb code")
    return CODE_IDS[column].get(normalize_column_name(name), UNKNOWN_CODE_ID)


def _encode_code(column: str, name: str) -> str:
    return _to_json({"id": _get_code_id(column, name)})


def _read_key_pass_ids(table: Table, ids: pa.Array, types: pa.Array) -> pa.Array:
    """Return each shot's key pass id, from its own row or from the pass that refers to the shot."""
    if not table.has_columns([("shot_key_pass_id", "pass_assisted_shot_id")]):
        return pc.if_else(pc.equal(types, SHOT), _UNKNOWN_KEY_PASS_ID, None)
    assist_ids = ids.take(pc.index_in(ids, table.read_text("pass_assisted_shot_id"), skip_nulls=True))
    return pc.coalesce(table.read_text("shot_key_pass_id"), assist_ids)


def _encode_entity(
    table: Table, column: str, find_ids: Callable[[pa.Array], pa.Array], id_column: str | None = None
) -> pa.Array:
    """Encode the id and name of a player or team.

    Older exports have no id for `column`. Then use the id that `find_ids` returns for the name, or a hash of the name.
    """
    names, ids = table.convert(_to_json, pa.string(), column), table.read_ids(id_column or f"{column}_id")
    if ids.null_count > names.null_count:
        hashed_ids = table.convert(lambda name: str(xxhash.xxh32_intdigest(name.encode())), pa.string(), column)
        ids = pc.coalesce(ids, find_ids(table.read_text(column)), hashed_ids)
    return _concatenate('{"id":', _quote(ids), ',"name":', names, "}")


def _read_time_columns(table: Table) -> tuple[pa.Array, pa.Array, pa.Array]:
    """Return the period, index and timestamp. A timestamp that Excel corrupted is derived from minute and second."""
    missing_columns = list_missing_context(table)
    if "period" in missing_columns or "timestamp" in missing_columns:
        # Staging replaces these placeholders with null.
        periods = table.read_numbers("period", low=1, high=5).fill_null(1)
        return periods, pa.array(np.arange(len(table)) % 10**6), pa.repeat("0:00:00", len(table))
    periods = table.read_numbers("period", low=1, high=5, required=True)
    minutes, seconds = table.read_numbers("minute", low=0, high=200), table.read_numbers("second", low=0, high=60)
    match_seconds = pc.floor(pc.add(pc.multiply(minutes, 60), seconds.fill_null(0)))
    period_start_seconds = 60 * _PERIOD_START_MINUTES[periods.fill_null(0).to_numpy().astype(int)]
    period_seconds = pc.max_element_wise(pc.subtract(match_seconds, period_start_seconds), 0, skip_nulls=False)
    timestamps = pc.struct_field(pc.extract_regex(table.read_text("timestamp"), _TIMESTAMP_PATTERN), "time")
    if timestamps.null_count:
        timestamps = pc.coalesce(timestamps, period_seconds.cast(pa.int32()).cast(pa.time32("s")).cast(pa.string()))
    if table.has_columns(["index"]):
        return periods, table.read_numbers("index"), timestamps
    return periods, pc.add(pc.multiply(periods, 20_000), match_seconds), timestamps


def _encode_nested(
    table: Table, column: str, parse: Callable[[str], Any], simple_pattern: str | None = None
) -> pa.Array:
    """Encode a column of lists or objects, which are native values in Parquet and Python reprs in CSV.

    A repr that matches `simple_pattern` only has its quotes replaced. Any other is passed to `parse`.
    """
    if pa.types.is_nested((cells := table.read_raw(column)).type):
        is_present = cells.is_valid()
        encoded = pa.array(map(_to_json, cells.filter(is_present).to_pylist()), pa.string())
        return pc.replace_with_mask(pa.nulls(len(cells), pa.string()), is_present, encoded)
    reprs = table.read_text(column)
    if not simple_pattern:
        # R's deparsed data frames are not read.
        reprs = pc.if_else(pc.match_substring_regex(reprs, r"^(structure\()?list\("), None, reprs)
    needs_parsing = (
        pc.invert(pc.match_substring_regex(reprs, simple_pattern)).fill_null(False)
        if simple_pattern
        else reprs.is_valid()
    )
    encoded = pa.array([_try_encode(parse, text) for text in reprs.filter(needs_parsing).to_pylist()], pa.string())
    values = pc.replace_with_mask(
        pc.replace_substring(reprs, "'", '"') if simple_pattern else reprs, needs_parsing, encoded
    )
    table.reject(pc.and_(needs_parsing, values.is_null()), f"{table.get_column_name(column)} is malformed or truncated")
    return values


def _parse_point(text: str) -> list[float]:
    """Parse the repr of a list, tuple, NumPy array or R vector of numbers, or raise `ValueError`."""
    # R deparses consecutive integers as a range, and data.table separates a list's items with "|".
    if re.fullmatch(r"[\d.]+([:|][\d.]+){1,2}", text):
        return [float(number) for number in re.split("[:|]", text)]
    match = re.fullmatch(r"(?:array\(|c)?[\[(](.*?)[\])]\)?", re.sub(r"np\.float64\((.*?)\)", r"\1", text[:200]))
    if not match:
        raise ValueError
    return [float(number) for number in match[1].replace(",", " ").split()]


def _parse_freeze_frame(text: str) -> list[dict[str, Any]]:
    """Parse the repr of a freeze frame, or raise `ValueError`. Only a goalkeeper's entry keeps its `player`."""
    locations = _LOCATION_PATTERN.findall(text)
    if not text.endswith("]") or (not locations and text != "[]"):
        raise ValueError
    other_fields = (pattern.findall(text) for pattern in (_POSITION_PATTERN, _TEAMMATE_PATTERN, _PLAYER_PATTERN))
    entries = []
    for (x, y), position, teammate, player in zip(locations, *other_fields, strict=True):
        entry = {"location": [float(x), float(y)], "position": {"id": int(position)}, "teammate": teammate in "Tt"}
        entries.append(entry | {"player": _parse_literal(player)} if position == "1" else entry)
    return entries


@lru_cache(maxsize=256)
def _parse_literal(text: str) -> Any:
    try:
        return ast.literal_eval(text[:20_000])
    except (SyntaxError, TypeError, MemoryError, RecursionError) as error:
        raise ValueError from error


def _try_encode(parse: Callable[[str], Any], text: str) -> str | None:
    try:
        return _to_json(parse(text))
    except ValueError, TypeError:
        return None


def _to_json(value: Any) -> str:
    return msgspec.json.encode(value, enc_hook=str).decode()


def _quote(ids: pa.Array) -> pa.Array:
    """Encode `ids` as JSON strings, with an underscore for each character that would need an escape."""
    return _concatenate('"', pc.replace_substring_regex(ids, r'["\\\x00-\x1f]', "_"), '"')


def _encode_object(fields: Mapping[str, pa.Array]) -> pa.Array:
    """Encode a JSON object for each row from its non-null `fields`. The result is null if all of them are."""
    pairs = [_concatenate(f'"{key}":', cells, ",") for key, cells in fields.items() if cells.null_count < len(cells)]
    if not pairs:
        return next(iter(fields.values()))
    body = _concatenate(*pairs, null_handling="replace")
    return _concatenate("{", pc.if_else(pc.equal(pc.binary_length(body), 0), None, pc.ascii_rtrim(body, ",")), "}")


def _concatenate(*parts: pa.Array | str, null_handling: str = "emit_null") -> pa.Array:
    # The last argument of binary_join_element_wise is the separator.
    strings = (pc.cast(part, pa.large_string()) for part in (*parts, ""))
    return pc.binary_join_element_wise(*strings, null_handling=null_handling)
