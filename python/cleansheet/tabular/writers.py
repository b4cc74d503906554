"""Write a table as CSV, Excel or Parquet, according to the file's suffix."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from cleansheet.common.csv_output import NUMBER_PATTERN, write_csv
from cleansheet.common.outputs import write_output
from cleansheet.errors import CleansheetError
from cleansheet.tabular.columns import convert_to_text, is_text, replace_empty_with_null, try_cast_to_float
from cleansheet.tabular.workbooks import MAX_SHEET_ROWS, Sheet, write_workbook

_THOUSANDS_PATTERN = r"^[-+]?[1-9]\d{0,2},\d{3}$"


def check_suffix(path: Path, suffixes: Sequence[str] = (".csv", ".xlsx", ".parquet")) -> None:
    """Raise CleansheetError unless `path` ends with one of `suffixes`, ignoring case."""
    if path.suffix.lower() not in suffixes:
        raise CleansheetError(f"The file name {path} must end with {' or '.join(suffixes)}.")


def write_table(table: pa.Table, path: Path) -> None:
    """Write `table` to `path` atomically.

    Parameters
    ----------
    table : pyarrow.Table
        A string column that contains only numbers is written as numbers, with decimal points.
    path : Path
        A .csv, .xlsx or .parquet file.

    Raises
    ------
    CleansheetError
        If `path` is a user's file, has another suffix or cannot be written, or if a worksheet cannot hold `table`.
    """
    check_suffix(path)
    suffix = path.suffix.lower()
    if suffix == ".xlsx" and len(table) > MAX_SHEET_ROWS:
        raise CleansheetError(f"The table has {len(table):,} rows, but a sheet holds {MAX_SHEET_ROWS:,}. Use .csv.")
    prepare_column = {".csv": _prepare_for_csv, ".xlsx": _prepare_for_excel, ".parquet": _infer_numbers}[suffix]
    with ThreadPoolExecutor(pa.cpu_count()) as pool:
        table = pa.table(list(pool.map(prepare_column, table.columns)), names=table.column_names)
    with write_output(path) as temp_path:
        if suffix == ".xlsx":
            write_workbook({"Sheet1": Sheet(table)}, temp_path)
            return
        with temp_path.open("w", encoding="utf-8", newline="") as stream:
            if suffix == ".csv":
                write_csv(stream, table.column_names, table)
            else:
                pq.write_table(table, stream.buffer)


def _prepare_for_csv(column: pa.ChunkedArray) -> pa.ChunkedArray:
    """Convert `column` to a type that CSV supports, and replace its decimal commas with points."""
    if pa.types.is_nested(column.type) or pa.types.is_binary(column.type):
        return convert_to_text(column)
    if pa.types.is_dictionary(column.type):
        column = column.cast(column.type.value_type)
    if not is_text(column):
        return column
    column = replace_empty_with_null(column)
    # Searching the raw data buffers is much faster than searching each string.
    has_comma = any(b"," in bytes(chunk.buffers()[2] or b"") for chunk in column.chunks)
    if has_comma and _is_numeric_text(column.unique()):
        return pc.replace_substring(column, ",", ".")
    return column


def _prepare_for_excel(column: pa.ChunkedArray) -> pa.ChunkedArray:
    # Dates are text, as in CSV input. The writer's path for early dates would merge columns that share a name.
    return convert_to_text(column) if pa.types.is_temporal(column.type) else _infer_numbers(column)


def _infer_numbers(column: pa.ChunkedArray) -> pa.ChunkedArray:
    """Convert a string column that contains only numbers to integers or floats."""
    if not is_text(column):
        return column
    column = replace_empty_with_null(column)
    if not _is_numeric_text(column):
        return column
    is_integer = pc.all(pc.ascii_is_decimal(column)).as_py()
    numbers = column.cast(pa.int64()) if is_integer else try_cast_to_float(pc.replace_substring(column, ",", "."))
    return column if numbers is None else numbers


def _is_numeric_text(text: pa.Array) -> bool:
    """Return whether every string is a number, unless every comma could be a thousands separator.

    An attendance of 12,500 must not become 12.5.
    """
    if not pc.all(pc.match_substring_regex(text, NUMBER_PATTERN)).as_py():
        return False
    with_comma = text.filter(pc.match_substring(text, ","))
    return not pc.all(pc.match_substring_regex(with_comma, _THOUSANDS_PATTERN)).as_py()
