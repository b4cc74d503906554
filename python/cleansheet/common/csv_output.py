"""Write CSV, escaping text that a spreadsheet would evaluate as a formula.

Arrow is imported only for an Arrow table, because importing it takes as long as a query command takes to run.
"""

import csv
from collections.abc import Iterable
from contextlib import suppress
from typing import TYPE_CHECKING, TextIO

if TYPE_CHECKING:
    import pyarrow as pa

FORMULA_PREFIXES = ("=", "+", "-", "@", "\t", "\r")
# A number with a decimal point or comma. Leading zeros or more than 15 digits indicate an identifier instead.
NUMBER_PATTERN = r"^[-+]?(0|[1-9]\d{0,14})?([.,]\d+)?([eE][-+]\d{1,2})?$"
_BATCH_SIZE = 16384


def escape_formula(value: object) -> object:
    """Return `value`, prefixed with an apostrophe if it is a string that a spreadsheet would evaluate."""
    return f"'{value}" if isinstance(value, str) and value.startswith(FORMULA_PREFIXES) else value


def write_csv(stream: TextIO, column_names: Iterable[str], rows: Iterable[Iterable[object]] | pa.Table) -> None:
    """Write a header and `rows` to `stream` as comma-separated lines that end in LF, with formulas escaped.

    Parameters
    ----------
    stream : TextIO
        The destination. For an Arrow table, it must be a UTF-8 file opened with ``newline=""``.
    column_names : iterable of str
        The header.
    rows : iterable of rows, or pyarrow.Table
        None is written as an empty field. An Arrow table is encoded in parallel batches. Its string columns may
        hold unparsed input, so a signed number in one is not escaped.
    """
    writer = csv.writer(stream, lineterminator="\n")
    writer.writerow(map(escape_formula, column_names))
    if not hasattr(rows, "to_batches"):
        writer.writerows(map(escape_formula, row) for row in rows)
        return
    from concurrent.futures import ThreadPoolExecutor

    import pyarrow as pa

    table: pa.Table = rows
    stream.flush()
    with ThreadPoolExecutor(pa.cpu_count()) as pool:
        escaped = pa.table(list(pool.map(_escape_column, table.columns)), names=table.column_names)
        # Skip empty batches, for which Arrow's writer emits the stale content of its buffer.
        stream.buffer.writelines(pool.map(_encode_batch, filter(len, escaped.to_batches(_BATCH_SIZE))))


def _encode_batch(batch: pa.RecordBatch) -> pa.Buffer:
    """Return the rows of `batch` as CSV lines."""
    import pyarrow as pa
    import pyarrow.csv

    def encode(quoting_style: str) -> pa.Buffer:
        sink = pa.BufferOutputStream()
        options = pyarrow.csv.WriteOptions(include_header=False, quoting_style=quoting_style)
        pyarrow.csv.write_csv(batch, sink, options)
        return sink.getvalue()

    # Arrow quotes either every string or none, and raises for "none" if a value needs quotes.
    try:
        return encode("none")
    except pa.ArrowInvalid:
        return encode("needed")


def _escape_column(column: pa.ChunkedArray) -> pa.ChunkedArray:
    """Apply `escape_formula` to the strings in `column` that are not numbers."""
    import pyarrow as pa
    import pyarrow.compute as pc

    if column.type not in (pa.string(), pa.large_string()):
        return column
    with suppress(pa.ArrowInvalid):
        # A failing cast scans the entire column slowly, so try a sample first.
        column.slice(0, 100).cast(pa.float64())
        column.cast(pa.float64())
        return column
    distinct = column.unique()
    has_prefix = pc.is_in(pc.utf8_slice_codeunits(distinct, 0, 1), pa.array(FORMULA_PREFIXES, column.type))
    candidates = distinct.filter(has_prefix)
    formulas = candidates.filter(pc.invert(pc.match_substring_regex(candidates, NUMBER_PATTERN)))
    if not len(formulas):
        return column
    escaped = pa.array(map(escape_formula, formulas.to_pylist()), column.type)
    return pc.coalesce(escaped.take(pc.index_in(column, formulas)), column)
