"""Write blank input templates."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import pyarrow as pa
from rustpy_xlsxwriter import Format

from cleansheet.common.csv_output import write_csv
from cleansheet.common.outputs import write_output
from cleansheet.tabular.workbooks import Sheet, write_workbook
from cleansheet.tabular.writers import check_suffix

# The library applies validation rules to data rows only, so the sheet gets this many null rows, which take no space.
_VALIDATED_ROW_COUNT = 200_000


class TemplateColumn(NamedTuple):
    """A template column, with its help text and the values of its drop-down list."""

    name: str
    help: str
    choices: Sequence[str] = ()


def write_template(columns: Sequence[TemplateColumn], path: Path, rows: Sequence[Mapping[str, object]] = ()) -> None:
    """Write a header with no example rows, so that no example can be counted as data.

    Parameters
    ----------
    columns : sequence of TemplateColumn
        The template's columns.
    path : Path
        A .csv or .xlsx file. A workbook also has drop-down lists and a help sheet.
    rows : sequence of mapping
        The prefilled rows, by column name. A column that a row omits is empty.

    Raises
    ------
    CleansheetError
        If `path` is a user's file, has another suffix or cannot be written.
    """
    check_suffix(path, (".csv", ".xlsx"))
    with write_output(path) as temp_path:
        if path.suffix.lower() == ".xlsx":
            write_workbook({"Data": _build_data_sheet(columns, rows), "Help": _build_help_sheet(columns)}, temp_path)
        else:
            with temp_path.open("w", encoding="utf-8-sig", newline="") as stream:
                names = [column.name for column in columns]
                write_csv(stream, names, (map(row.get, names) for row in rows))


def _build_data_sheet(columns: Sequence[TemplateColumn], rows: Sequence[Mapping[str, object]]) -> Sheet:
    cells = {column.name: pa.array([row.get(column.name) for row in rows]) for column in columns}
    padded = {name: pa.concat_arrays([head, pa.nulls(_VALIDATED_ROW_COUNT, head.type)]) for name, head in cells.items()}
    return Sheet(
        pa.table(padded),
        column_widths={column.name: max(len(column.name) + 3, 14) for column in columns},
        data_validations={
            name: {"input_message": help_text} | ({"type": "list", "values": choices} if choices else {"type": "any"})
            for name, help_text, choices in columns
        },
    )


def _build_help_sheet(columns: Sequence[TemplateColumn]) -> Sheet:
    descriptions = [text + (f" One of: {', '.join(choices)}." if choices else "") for _, text, choices in columns]
    return Sheet(
        pa.table({"column": [column.name for column in columns], "description": descriptions}),
        column_widths={"column": 32, "description": 110},
        column_formats={"column": Format().set_bold(), "description": Format().set_text_wrap()},
    )
