"""Read the schema of each published mart from the DuckDB catalog."""

from typing import NamedTuple

import duckdb


class Column(NamedTuple):
    """A mart's column, with its DuckDB type."""

    name: str
    type: str
    comment: str


class TableSchema(NamedTuple):
    """A mart's name, comment, row count, primary key and columns."""

    name: str
    comment: str
    row_count: int
    primary_key: list[str]
    columns: list[Column]


def read_table_schemas(marts: duckdb.DuckDBPyConnection) -> list[TableSchema]:
    """Return the schema of each table in `marts` that has a primary key, in name order."""
    tables = marts.sql(
        """select
            table_name, coalesce(tables.comment, ''), estimated_size, constraint_column_names,
            list((column_name, data_type, coalesce(columns.comment, '')) order by column_index)
        from duckdb_tables() as tables
        inner join duckdb_columns() as columns using (database_name, table_name)
        inner join duckdb_constraints() using (database_name, table_name)
        where database_name = current_database() and constraint_type = 'PRIMARY KEY'
        group by all
        order by table_name"""
    ).fetchall()
    return [
        TableSchema(name, comment, row_count, primary_key, [Column(*column) for column in columns])
        for name, comment, row_count, primary_key, columns in tables
    ]
