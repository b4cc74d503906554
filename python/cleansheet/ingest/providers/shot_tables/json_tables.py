"""Read a JSON list of shots as a `Table`, so that it takes the same path as the CSV that a scraper makes from it."""

import ast
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any

import msgspec
import pyarrow as pa
import pyarrow.compute as pc

from cleansheet.errors import UnreadableFileError
from cleansheet.ingest.providers.typed_json import decode_json, to_utf8
from cleansheet.tabular import Columns, Table, read_table
from cleansheet.tabular.headers import PREFIX_BYTES

_MAX_COLUMN_COUNT = 500


def is_json_with_keys(prefix: bytes, *keys: str) -> bool:
    """Return whether `prefix` starts a JSON document and has all of `keys`."""
    prefix = to_utf8(prefix)
    return prefix.lstrip().startswith((b"{", b"[")) and all(f'"{key}"'.encode() in prefix for key in keys)


def read_json_or_table(content: bytes, columns: Columns, list_keys: Sequence[str]) -> Table:
    """Return the shots in `content`: a table with `columns`, a JSON list, or an object with lists under `list_keys`."""
    if not is_json_with_keys(content[:PREFIX_BYTES]):
        return read_table(content, columns)
    document: Any = decode_json(to_utf8(content), object)
    rows = [dict(_flatten(record)) for record in _iter_records(document, list_keys)]
    names = dict.fromkeys(name for row in rows for name in row)
    if len(names) > _MAX_COLUMN_COUNT:
        raise UnreadableFileError(f"its shots have {len(names):,} distinct keys, over the limit of {_MAX_COLUMN_COUNT}")
    return Table(pa.table({name: pa.array([row.get(name) for row in rows], pa.string()) for name in names}))


def read_field(table: Table, column: str, key: str, *aliases: str) -> pa.Array:
    """Return the text of `key` in the objects of `column`, which pandas saves either flattened or as one string.

    `aliases` name the columns that may hold the value itself.
    """

    def get_value(text: str) -> str | None:
        value = _parse_object(text).get(key)
        return None if value is None else str(value)

    flattened = table.read_text(f"{column}.{key}", *aliases)
    flattened = pc.if_else(pc.starts_with(flattened, "{"), None, flattened)
    return pc.coalesce(flattened, table.convert(get_value, pa.string(), column))


def read_number_field(table: Table, column: str, key: str, *aliases: str) -> pa.Array:
    """Return a coordinate from 0 to 100. The arguments are those of `read_field`."""
    if table.has_columns([(f"{column}.{key}", *aliases)]):
        return table.read_numbers(f"{column}.{key}", *aliases, low=0, high=100)

    def get_number(text: str) -> float:
        value = _parse_object(text).get(key)
        if not isinstance(value, int | float) or not 0 <= value <= 100:
            raise ValueError(f"which has no {key} from 0 to 100")
        return value

    return table.convert(get_number, pa.float64(), column)


def _iter_records(document: object, list_keys: Sequence[str]) -> Iterator[dict[str, Any]]:
    if isinstance(document, dict):
        for key in list_keys:
            yield from _iter_records(document.get(key), list_keys)
    elif isinstance(document, list):
        yield from (record for record in document if isinstance(record, dict))


def _flatten(record: dict[str, Any]) -> Iterator[tuple[str, str]]:
    for name, value in record.items():
        fields = {f"{name}.{key}": item for key, item in value.items()} if isinstance(value, dict) else {name: value}
        yield from ((key, str(item)) for key, item in fields.items() if isinstance(item, str | int | float))


@lru_cache(maxsize=1024)
def _parse_object(text: str) -> dict[str, Any]:
    for parse in (msgspec.json.decode, ast.literal_eval):
        try:
            return fields if isinstance(fields := parse(text), dict) else {}
        except ValueError, SyntaxError, TypeError, RecursionError, MemoryError, msgspec.DecodeError:
            continue
    return {}
