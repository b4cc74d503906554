"""Operations on Arrow columns of unconverted cells."""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

_NULL_MARKERS = pa.array(
    ["", "-", "–", "?", "NA", "N/A", "n/a", "#N/A", "<NA>", "NaN", "nan", "NaT", "NULL", "null", "None"]
)


def is_text(column: pa.Array) -> bool:
    """Return whether `column` has a string type."""
    return column.type in (pa.string(), pa.large_string())


def convert_to_text(column: pa.Array) -> pa.Array:
    """Apply `str` to each non-null value of `column`."""
    return pa.array([None if value is None else str(value) for value in column.to_pylist()], pa.string())


def try_cast_to_float(text: pa.Array) -> pa.Array | None:
    """Return `text` as floats, or None unless every cell is empty or a number with a decimal point."""
    try:
        text = replace_empty_with_null(text)
        # A failing cast scans the entire column slowly, so try a sample first.
        text.slice(0, 100).cast(pa.float64())
        return text.cast(pa.float64())
    except pa.ArrowInvalid:
        return None


def replace_empty_with_null(text: pa.Array) -> pa.Array:
    """Return `text` with null in place of each empty string."""
    is_empty = pc.equal(pc.binary_length(text), 0)
    return pc.if_else(is_empty, None, text) if pc.any(is_empty).as_py() else text


def clean_text(text: pa.Array) -> pa.Array:
    text = pc.utf8_trim_whitespace(text)
    return pc.if_else(pc.is_in(text, _NULL_MARKERS), None, text)


def match_rows(cells: pa.Table, *expected_rows: Sequence[str]) -> NDArray[np.bool_]:
    """Return a mask of the rows whose trimmed cells equal one of `expected_rows`. A null equals "".

    Each column is compared only in the remaining candidate rows, because the first column excludes nearly all.
    """
    mask = np.zeros(len(cells), bool)
    first_column = _trim(cells[0])
    for expected_row in expected_rows:
        indices = np.arange(len(cells))
        for column_index, expected in enumerate(expected_row):
            column = _trim(cells[column_index].take(indices)) if column_index else first_column
            indices = indices[pc.equal(column, pa.scalar(expected, pa.string())).to_numpy(zero_copy_only=False)]
            if not len(indices):
                break
        mask[indices] = True
    return mask


def _trim(column: pa.ChunkedArray) -> pa.ChunkedArray:
    """Return trimmed strings, with "" for null. A value of another type becomes "?"."""
    if not is_text(column):
        return pc.if_else(column.is_null(nan_is_null=True), "", "?")
    trimmed = pc.utf8_trim_whitespace(column)
    return trimmed.fill_null("") if trimmed.null_count else trimmed


def fill_down(cells: pa.Array, group_keys: Sequence[pa.Array]) -> pa.Array:
    """Copy each cell into the blank cells below it, as far as the next change in any of `group_keys`.

    A marker such as "?" is not blank: it states that the value is unknown.
    """
    is_source = cells.is_valid().to_numpy(zero_copy_only=False)
    if is_text(cells):
        is_source = pc.not_equal(pc.utf8_trim_whitespace(cells), "").fill_null(False).to_numpy(zero_copy_only=False)
    if is_source.all():
        return cells
    for key in group_keys:
        codes = key.dictionary_encode(null_encoding="encode").indices.to_numpy()
        is_source[1:] |= codes[1:] != codes[:-1]
    return cells.take(np.maximum.accumulate(np.where(is_source, np.arange(len(cells)), 0)))
