"""Export marts as a workbook, with one sheet per mart and a final sheet of column descriptions."""

from collections.abc import Sequence
from pathlib import Path

import duckdb
import pyarrow as pa
from rustpy_xlsxwriter import Format

from cleansheet.common.names import choose_name
from cleansheet.common.outputs import write_output
from cleansheet.common.sql import quote_identifier
from cleansheet.errors import CleansheetError
from cleansheet.exports.marts import Column, TableSchema, read_table_schemas
from cleansheet.tabular.workbooks import MAX_SHEET_ROWS, Sheet, write_workbook
from cleansheet.tabular.writers import check_suffix

_MAX_SHEET_NAME_LENGTH = 31
_NUMBER_FORMATS = {"VARCHAR": "@", "DATE": "yyyy-mm-dd", "TIMESTAMP": "yyyy-mm-dd hh:mm:ss", "DOUBLE": "0.000"}


def export_to_excel(marts: duckdb.DuckDBPyConnection, queries: Sequence[str], path: Path) -> list[TableSchema]:
    """Write the selected marts to a workbook.

    Parameters
    ----------
    marts : duckdb.DuckDBPyConnection
        A connection to the published marts.
    queries : sequence of str
        Full or partial mart names.
    path : Path
        An .xlsx file that is new, empty or an earlier output of cleansheet.

    Returns
    -------
    list of TableSchema
        The exported marts.

    Raises
    ------
    CleansheetError
        If a query does not identify one mart, a mart has too many rows, or `path` is not acceptable.
    """
    schemas = _select_marts(read_table_schemas(marts), queries)
    check_suffix(path, [".xlsx"])
    sheets = {schema.name[:_MAX_SHEET_NAME_LENGTH]: _build_mart_sheet(marts, schema) for schema in schemas}
    if len(sheets) < len(schemas):
        raise CleansheetError(f"Sheet names must differ within {_MAX_SHEET_NAME_LENGTH} characters: {queries}.")
    with write_output(path) as temp_path:
        write_workbook(sheets | {"What the columns mean": _build_description_sheet(marts, schemas)}, temp_path)
    return schemas


def _select_marts(published: Sequence[TableSchema], queries: Sequence[str]) -> list[TableSchema]:
    by_name = {schema.name: schema for schema in published}
    if not queries:
        raise CleansheetError(f"Name one or more marts: {', '.join(by_name)}.")
    selected = [by_name[name] for name in dict.fromkeys(choose_name(query, by_name, "mart") for query in queries)]
    for schema in selected:
        if schema.row_count > MAX_SHEET_ROWS:
            raise CleansheetError(
                f"{schema.name} has {schema.row_count:,} rows, but a sheet holds {MAX_SHEET_ROWS:,}. "
                "Use its Parquet file in the lake's releases directory."
            )
    return selected


def _build_mart_sheet(marts: duckdb.DuckDBPyConnection, schema: TableSchema) -> Sheet:
    return Sheet(
        marts.sql(f"from {quote_identifier(schema.name)}").to_arrow_table(),
        column_widths={
            column.name: max(len(column.name) + 4, 24 if column.type == "VARCHAR" else 12) for column in schema.columns
        },
        column_formats={
            column.name: Format().set_num_format(_NUMBER_FORMATS[column.type])
            for column in schema.columns
            if column.type in _NUMBER_FORMATS
        },
        autofilter=True,
    )


def _build_description_sheet(marts: duckdb.DuckDBPyConnection, schemas: Sequence[TableSchema]) -> Sheet:
    ((is_simulated,),) = marts.sql("select bool_or(is_simulated) from dim_models").fetchall()
    # The `is_simulated` header also marks the workbook as cleansheet's output, so that a build skips it.
    rows = [
        {"mart": schema.name, "column": column.name, "is_simulated": is_simulated, "description": column.comment}
        for schema in schemas
        for column in [Column("(a row)", "", schema.comment), *schema.columns]
    ]
    widths = {"mart": 36, "column": 36, "is_simulated": 16, "description": 16}
    return Sheet(pa.Table.from_pylist(rows), column_widths=widths, autofilter=True)
