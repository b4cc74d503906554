"""Write Arrow tables as the sheets of an Excel workbook."""

import datetime
import io
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

import pyarrow as pa
import pyarrow.compute as pc
from rustpy_xlsxwriter import Format, write_worksheets

from cleansheet.tabular.columns import convert_to_text, is_text

MAX_SHEET_ROWS = 1_048_575
_MAX_TEXT_LENGTH = 32_767
_INVALID_XML_PATTERN = r"[\x00-\x08\x0b\x0c\x0e-\x1f\x{fffe}\x{ffff}]"
# Excel has no dates before 1900, and wrongly counts 29 February in that year.
_MIN_DATE = datetime.date(1900, 3, 1)


class Sheet(NamedTuple):
    """One worksheet. Widths, formats and validation rules are by column name, in rustpy-xlsxwriter's form."""

    table: pa.Table
    column_widths: Mapping[str, float] = {}
    column_formats: Mapping[str, Format] = {}
    data_validations: Mapping[str, Mapping[str, Any]] = {}
    autofilter: bool = False


def write_workbook(sheets: Mapping[str, Sheet], path: Path) -> None:
    """Write `sheets` to `path`, each with a bold, frozen header row.

    A string is always a text cell, never a formula, number or link. NaN and infinity are written as "#NUM!".

    Parameters
    ----------
    sheets : mapping of str to Sheet
        The worksheets by name. Each has at most MAX_SHEET_ROWS rows.
    path : Path
        The destination. It is not written atomically.

    Raises
    ------
    OSError
        If `path` or the library's temporary files cannot be written.
    """
    options: dict[str, Any] = {
        option: {name: getattr(sheet, option) for name, sheet in sheets.items()} for option in Sheet._fields[1:]
    }
    # Write to memory first, so that an error on `path` is a plain OSError.
    content = io.BytesIO()
    try:
        write_worksheets(
            [(name, _prepare_rows(sheet.table)) for name, sheet in sheets.items()],
            content,
            freeze_panes={"general": {"row": 1}},
            header_format=dict.fromkeys(sheets, Format().set_bold().set_border_bottom("thin")),
            inf_value="#NUM!",
            **options,
        )
    except BaseException as error:
        # The library panics if its temporary files cannot be written, and PanicException cannot be imported.
        if type(error).__name__ in ("PanicException", "RuntimeError"):
            raise OSError(str(error)) from error
        raise
    path.write_bytes(content.getbuffer())


def _prepare_rows(table: pa.Table) -> pa.Table | Iterator[dict[str, object]]:
    """Return `table` in a form that the library writes without dropping a value."""
    table = pa.table(list(map(_prepare_column, table.columns)), names=table.column_names)
    dates = [column for column in table.columns if pa.types.is_temporal(column.type)]
    if not any(pc.any(pc.less(column.cast(pa.date32()), _MIN_DATE)).as_py() for column in dates):
        return table
    # Early dates become text. An Arrow column cannot mix types, so use the slower row interface.
    return (
        {name: str(value) if _is_early_date(value) else value for name, value in row.items()}
        for batch in table.to_batches(4096)
        for row in batch.to_pylist()
    )


def _is_early_date(value: object) -> bool:
    return isinstance(value, datetime.date) and value.toordinal() < _MIN_DATE.toordinal()


def _prepare_column(column: pa.ChunkedArray) -> pa.ChunkedArray:
    """Convert `column` to a type that the library supports, because it leaves the cells of other types empty."""
    if pa.types.is_floating(column.type) or pa.types.is_decimal(column.type):
        numbers = column.cast(pa.float64())
        return pc.if_else(pc.is_finite(numbers), numbers, float("inf"))
    is_naive_timestamp = pa.types.is_timestamp(column.type) and column.type.tz is None
    if pa.types.is_integer(column.type) or column.type in (pa.bool_(), pa.date32(), pa.null()) or is_naive_timestamp:
        return column
    text = column if is_text(column) else convert_to_text(column)
    return pc.replace_substring_regex(
        pc.utf8_slice_codeunits(text, 0, _MAX_TEXT_LENGTH), _INVALID_XML_PATTERN, "\ufffd"
    )
