"""Decode JSON to msgspec structs and convert those to Arrow, so that a format's schema is declared once."""

import json
import re
from collections.abc import Sequence
from functools import cache
from typing import Any

import msgspec
import pyarrow as pa
from msgspec import inspect

from cleansheet.errors import UnreadableFileError

_ARROW_SCALAR_TYPES = {
    inspect.BoolType: pa.bool_(),
    inspect.IntType: pa.int64(),
    inspect.LiteralType: pa.int64(),
    inspect.FloatType: pa.float64(),
    inspect.StrType: pa.string(),
}


def to_utf8(content: bytes) -> bytes:
    """Transcode `content` to UTF-8 with no byte-order mark. Return the same object if it needs no change."""
    encoding = json.detect_encoding(content)
    return content if encoding == "utf-8" else content.decode(encoding, errors="replace").encode()


def decode_json[T](content: bytes | msgspec.Raw, target_type: type[T]) -> T:
    """Decode and validate `content` as `target_type`, or raise `UnreadableFileError`."""
    try:
        return _get_decoder(target_type).decode(content)  # type: ignore[arg-type, no-any-return]
    except msgspec.ValidationError as error:
        raise UnreadableFileError(f"missing or invalid value: {error}") from error
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise UnreadableFileError(f"not valid JSON in UTF-8, possibly truncated: {error}") from error
    except RecursionError as error:
        raise UnreadableFileError("the JSON is nested deeper than the recursion limit") from error


def decode_selected_items[T](
    content: bytes, raw_fields: Sequence[msgspec.Raw], indexes: Sequence[int], item_type: type[T]
) -> list[T]:
    """Decode the objects at `indexes` of a JSON array, without scanning the others again.

    A `Raw` is a view into `content`, so its address gives a byte offset. Whatever the order of keys, an object lies
    entirely between the raw fields of its two neighbours. Each such range is padded to a valid array of three items:
    the end of the previous object, the selected object, and the start of the next.

    Parameters
    ----------
    content : bytes
        A JSON array of objects.
    raw_fields : sequence of msgspec.Raw
        One undecoded top-level field of every object, from an earlier decoding of `content`.
    indexes : sequence of int
        The indexes of the objects to decode.
    item_type : type
        The type to decode them as.

    Returns
    -------
    list
        The objects, in the order of `indexes`.

    Raises
    ------
    UnreadableFileError
        If an object is invalid. The JSON path in the message refers to `content`.
    """
    view, base_address, last_index = memoryview(content), pa.py_buffer(content).address, len(raw_fields) - 1
    chunks: list[bytes | memoryview] = []
    for index in indexes:
        start = pa.py_buffer(raw_fields[index - 1]).address - base_address if index else content.index(b"[") + 1
        end = pa.py_buffer(raw_fields[index + 1]).address - base_address if index < last_index else content.rindex(b"]")
        chunks += (b",", b'[{"":' if index else b"[0,", view[start:end], b"0}]" if index < last_index else b",0]")
    try:
        triples = decode_json(b"".join([b"[", *chunks[1:], b"]"]), list[tuple[msgspec.Raw, item_type, msgspec.Raw]])  # type: ignore[valid-type]
    except UnreadableFileError as error:
        message = re.sub(r"\$\[(\d+)\]\[1\]", lambda path: f"$[{indexes[int(path[1])]}]", str(error))
        raise UnreadableFileError(message) from error
    return [item for _, item, _ in triples]


def derive_schema(struct_type: type[msgspec.Struct]) -> pa.Schema:
    """Return the Arrow schema of `struct_type`. Columns have the fields' encoded names."""
    return pa.schema(_to_arrow_type(inspect.type_info(struct_type)))


def to_table(rows: Sequence[msgspec.Struct], schema: pa.Schema) -> pa.Table:
    """Convert `rows` to a table, or raise `UnreadableFileError` if a value does not fit its column's type."""
    try:
        return pa.Table.from_struct_array(pa.array(msgspec.to_builtins(rows), pa.struct(schema)))
    except (pa.ArrowInvalid, OverflowError) as error:
        raise UnreadableFileError(f"value out of range: {error}") from error


@cache
def _get_decoder(target_type: type[Any]) -> msgspec.json.Decoder[Any]:
    # Strict mode is off, because tools that rewrite JSON turn the id 7 into 7.0 or "7".
    return msgspec.json.Decoder(target_type, strict=False)


def _to_arrow_type(type_info: inspect.Type) -> pa.DataType:
    match type_info:
        case inspect.UnionType(types=members):
            return _to_arrow_type(next(member for member in members if not isinstance(member, inspect.NoneType)))
        case inspect.ListType(item_type=item_type):
            return pa.list_(_to_arrow_type(item_type))
        case inspect.StructType(fields=fields):
            return pa.struct([(field.encode_name, _to_arrow_type(field.type)) for field in fields])
        case _:
            return _ARROW_SCALAR_TYPES[type(type_info)]
