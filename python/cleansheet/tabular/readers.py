"""Parse a CSV, Excel or Parquet file into a `Table`."""

import csv
import io
import zipfile
from typing import IO

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv
import pyarrow.parquet as pq

from cleansheet.common.input_file import InputFile
from cleansheet.errors import UnreadableFileError
from cleansheet.tabular.encoding import decode_text
from cleansheet.tabular.headers import (
    MAX_HEADER_ROW,
    PREFIX_BYTES,
    Columns,
    Header,
    contains_columns,
    find_header,
    normalize_column_name,
)
from cleansheet.tabular.sheets import ZIP_ERRORS, ZIP_MAGIC, load_sheets
from cleansheet.tabular.table import Table

MAX_FILE_BYTES = 1024**3
_PARQUET_MAGIC, _XLS_MAGIC = b"PAR1", b"\xd0\xcf\x11\xe0"
_MAX_PARQUET_ROWS = 20_000_000
# The start of a number: a digit must follow.
_INCOMPLETE_NUMBER_PATTERN = r"^\s*[-+]?\d*[.,]$"
_TRUNCATION_REASON = "the file ends in the middle of this row, so it may be truncated"


class MissingHeaderError(UnreadableFileError):
    """A file has no header with the required columns."""


def check_file_size(size: int) -> None:
    """Raise UnreadableFileError if a file of `size` bytes is too large to read into memory."""
    if size > MAX_FILE_BYTES:
        raise UnreadableFileError("it is over 1 GB, the maximum size of an input file")


def read_file_prefix(file: InputFile) -> bytes:
    """Return the bytes from which the format of `file` is detected.

    Parameters
    ----------
    file : InputFile
        A file of any format.

    Returns
    -------
    bytes
        The candidate header rows as CSV for Excel and Parquet, and otherwise the first PREFIX_BYTES bytes.

    Raises
    ------
    UnreadableFileError
        If `file` is a corrupt Parquet file, or a corrupt, encrypted or oversized workbook.
    """
    with file.open("rb") as stream:
        prefix = stream.read(PREFIX_BYTES)
        if prefix.startswith(_PARQUET_MAGIC):
            return _encode_prefix([_open_parquet(stream).schema_arrow.names])
    is_xls = prefix.startswith(_XLS_MAGIC) and file.suffix.lower().startswith(".xls")
    if not (is_xls or (prefix.startswith(ZIP_MAGIC) and _is_workbook(file))):
        return prefix
    rows = [row for sheet in load_sheets(file.read_bytes()) for row in _get_top_rows(sheet.cells) if any(row)]
    # On any sheet, the likeliest headers are the rows with the fewest numeric cells.
    return _encode_prefix(sorted(rows, key=lambda row: (sum(cell[:1].isdigit() for cell in row), row.count(""))))


def read_table(content: bytes, columns: Columns) -> Table:
    """Parse the rows below the header that has `columns`.

    Parameters
    ----------
    content : bytes
        A CSV, Excel or Parquet file.
    columns : Columns
        The required columns, which identify the header.

    Returns
    -------
    Table
        The non-empty rows. For a workbook, those of every visible sheet that has the header, or of every hidden
        one if no visible sheet has it.

    Raises
    ------
    UnreadableFileError
        If the file is corrupt or too large, or its encoding is ambiguous. It is a `MissingHeaderError` if no header has
        `columns`.
    """
    if content.startswith(_PARQUET_MAGIC):
        table = _read_parquet(content)
        if table.has_columns(columns):
            return table
    elif content.startswith((ZIP_MAGIC, _XLS_MAGIC)):
        if (workbook_table := _read_workbook(content, columns)) is not None:
            return workbook_table
    else:
        content = content if content.isascii() and b"\0" not in content[:4] else decode_text(content).encode()
        if header := find_header(content[:PREFIX_BYTES], columns):
            return _read_csv(content, header)
    names = ", ".join(column if isinstance(column, str) else column[0] for column in columns)
    raise MissingHeaderError(f"none of its first {MAX_HEADER_ROW} rows is a header with the columns {names}")


def _read_csv(content: bytes, header: Header) -> Table:
    """Parse the rows below `header` in `content`, which is UTF-8."""
    lines = content[:PREFIX_BYTES].splitlines(keepends=True)
    body = content[sum(map(len, lines[: header.line_index + 1])) :]
    cells = _parse_uniform_rows(body, header) or _parse_ragged_rows(body.decode(), header)
    first_row_number, column_count = header.line_index + 2, len(header.names)
    table = Table.from_text(cells.select(range(column_count)), header.names, np.arange(len(cells)) + first_row_number)
    if cells.num_columns > column_count:
        excess = cells["excess_cells"].to_numpy()[table.row_numbers - first_row_number]
        table.reject(excess > 0, f"it has more cells than the header; quote any cell containing '{header.delimiter}'")
        if len(excess) > 1 and (excess[:-1] >= 0).all() and not body.endswith((b"\n", b"\r")):
            table.reject(excess < 0, _TRUNCATION_REASON)
    if len(table) and body.endswith((b".", b",")):
        # A cell such as "0." is the start of a number, unless the column has others like it, such as ordinals.
        is_incomplete = pc.match_substring_regex(table.cells.columns[-1], _INCOMPLETE_NUMBER_PATTERN).to_numpy()
        if is_incomplete[-1] and is_incomplete.sum() == 1:
            table.reject(is_incomplete, _TRUNCATION_REASON)
    return table


def _parse_uniform_rows(body: bytes, header: Header) -> pa.Table | None:
    """Parse `body` with Arrow, or return None if a row's width differs from the header's or quoting is irregular.

    Arrow is ten times as fast as the csv module.
    """
    quote_count = body.count(b'"') if b'"' in body else 0
    if quote_count % 2 or (quote_count and f'{header.delimiter} "'.encode() in body[:PREFIX_BYTES]):
        return None
    names = [str(index) for index in range(len(header.names))]
    try:
        return pyarrow.csv.read_csv(
            pa.py_buffer(body),
            pyarrow.csv.ReadOptions(column_names=names, use_threads=len(body) > PREFIX_BYTES),
            pyarrow.csv.ParseOptions(
                delimiter=header.delimiter, newlines_in_values=quote_count > 0, ignore_empty_lines=False
            ),
            pyarrow.csv.ConvertOptions(column_types=dict.fromkeys(names, pa.string())),
        )
    except pa.ArrowInvalid:
        return None


def _parse_ragged_rows(body: str, header: Header) -> pa.Table:
    """Parse `body` with the csv module, adding `excess_cells`: negative for a short row, 1 for a long one."""
    width = len(header.names)
    reader = csv.reader(io.StringIO(body, newline=""), delimiter=header.delimiter, skipinitialspace=True, strict=True)
    rows: list[list[str]] = []
    try:
        rows.extend(reader)
    except csv.Error as error:
        raise UnreadableFileError(f"row {header.line_index + 2 + len(rows)} has a quote that is not closed") from error
    cells = {
        str(index): pa.array([row[index] if index < len(row) else "" for row in rows], pa.string())
        for index in range(width)
    }
    excess = [min(len(row) - width, 0) + any(map(str.strip, row[width:])) for row in rows]
    return pa.table(cells | {"excess_cells": pa.array(excess, pa.int64())})


def _read_workbook(content: bytes, columns: Columns) -> Table | None:
    """Concatenate the sheets that have a header with `columns`. Hidden ones, often backups, are a last resort."""
    visible_tables: list[tuple[str, Table]] = []
    hidden_tables: list[tuple[str, Table]] = []
    for sheet in load_sheets(content):
        for row_count, row in enumerate(_get_top_rows(sheet.cells), 1):
            if contains_columns(set(map(normalize_column_name, row)), columns):
                table = Table.from_text(sheet.cells.slice(row_count), row, sheet.row_numbers[row_count:])
                (hidden_tables if sheet.is_hidden else visible_tables).append((sheet.name, table))
                break
    if not visible_tables and not hidden_tables:
        return None
    load_sheets.cache_clear()
    table = Table.concatenate_sheets(visible_tables or hidden_tables)
    if visible_tables:
        table.notes += [f"sheet {name} is hidden, so it is not read" for name, rows in hidden_tables if len(rows)]
    return table


def _is_workbook(file: InputFile) -> bool:
    try:
        with file.open("rb") as stream, zipfile.ZipFile(stream) as archive:
            return file.suffix.lower() == ".ods" or any(name.startswith("xl/workbook.") for name in archive.namelist())
    except ZIP_ERRORS:
        return False


def _open_parquet(stream: IO[bytes]) -> pq.ParquetFile:
    try:
        return pq.ParquetFile(stream)
    except (pa.ArrowException, OSError, UnicodeDecodeError) as error:
        raise UnreadableFileError("the Parquet file is damaged or truncated") from error


def _read_parquet(content: bytes) -> Table:
    file = _open_parquet(io.BytesIO(content))
    if file.metadata.num_rows > _MAX_PARQUET_ROWS:
        raise UnreadableFileError(f"it has over {_MAX_PARQUET_ROWS:,} rows: split it into files of complete matches")
    try:
        cells = file.read()
        cells.validate(full=True)
    except (pa.ArrowException, OSError) as error:
        raise UnreadableFileError(f"the Parquet file is damaged: {error}") from error
    return Table(cells)


def _get_top_rows(sheet: pa.Table) -> list[list[str]]:
    return [[cell or "" for cell in row.values()] for row in sheet.slice(0, MAX_HEADER_ROW).to_pylist()]


def _encode_prefix(rows: list[list[str]]) -> bytes:
    """Encode candidate header rows in the form that `find_header` searches, one line per row."""
    text = io.StringIO()
    csv.writer(text).writerows([" ".join(cell.split()) for cell in row] for row in rows)
    return text.getvalue().encode()[:PREFIX_BYTES]
