"""Selective decoding of a JSON array gives the same objects as full decoding."""

import json

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cleansheet.errors import UnreadableFileError
from cleansheet.ingest.providers.typed_json import decode_json, decode_selected_items


class RawId(msgspec.Struct):
    id: msgspec.Raw


class Shot(msgspec.Struct):
    minute: int


json_syntax_text = st.text('"\\[]{},: é0', max_size=6)
values = st.recursive(
    st.none() | st.integers(0, 9) | json_syntax_text,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.just("id") | json_syntax_text, inner, max_size=3),
    max_leaves=6,
)
objects = (
    st.tuples(values, st.dictionaries(json_syntax_text, values, max_size=3))
    .flatmap(lambda parts: st.permutations([("id", parts[0]), *parts[1].items()]))
    .map(dict)
)


def decode_raw_ids(content):
    return [item.id for item in decode_json(content, list[RawId])]


@given(st.lists(objects, min_size=1, max_size=5), st.sampled_from([None, 0, 2]), st.data())
def test_selected_items_are_decoded_for_any_key_order_and_whitespace(array, indent, data):
    content = f" {json.dumps(array, indent=indent, ensure_ascii=False)}\n".encode()
    indexes = data.draw(st.lists(st.sampled_from(range(len(array)))))
    assert decode_selected_items(content, decode_raw_ids(content), indexes, dict) == [array[index] for index in indexes]


def test_error_path_has_the_index_in_the_original_array():
    content = json.dumps([{"id": index, "minute": minute} for index, minute in enumerate([1, 2, "late"])]).encode()
    with pytest.raises(UnreadableFileError, match=r"\$\[2\]\.minute"):
        decode_selected_items(content, decode_raw_ids(content), [0, 2], Shot)
