"""Synchronize a PostgreSQL schema with the marts.

Tables are altered in place and never dropped, so their views, grants, indexes and foreign keys are preserved, and
readers see the old rows until the single commit.
"""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

import duckdb

from cleansheet.common.sql import quote_identifier, quote_literal
from cleansheet.errors import CleansheetError
from cleansheet.exports.marts import Column, TableSchema, read_table_schemas
from cleansheet.exports.postgres_connection import open_transaction

if TYPE_CHECKING:
    from adbc_driver_manager.dbapi import Cursor

_REGISTRY_TABLE = "_cleansheet_marts"
_OBSOLETE_COMMENT = "No longer published by cleansheet, so it is empty. It is kept for objects that depend on it."
_TYPES = {"VARCHAR": "text", "DOUBLE": "double precision", "FLOAT": "real", "TIMESTAMP": "timestamp without time zone"}
_MAX_IDENTIFIER_BYTES = 63


class _ManagedTable(NamedTuple):
    """A table that an earlier export created. `column_types` excludes columns that users have added."""

    column_types: dict[str, str]
    primary_key: list[str]
    constraint_name: str | None


def export_to_postgres(
    marts: duckdb.DuckDBPyConnection, url: str, schema_name: str, timeout_s: float = 60
) -> list[TableSchema]:
    """Export every mart to PostgreSQL in one transaction.

    Parameters
    ----------
    marts : duckdb.DuckDBPyConnection
        A connection to the published marts.
    url : str
        The server's URL.
    schema_name : str
        The target schema, which is created if it does not exist.
    timeout_s : float
        How long to wait for a concurrent export, or for the readers of a table that must be altered.

    Returns
    -------
    list of TableSchema
        The exported marts.

    Raises
    ------
    CleansheetError
        If the export fails. The database is then unchanged.
    """
    if not 0 < len(schema_name.encode()) <= _MAX_IDENTIFIER_BYTES:
        raise CleansheetError(f"--schema must be 1 to {_MAX_IDENTIFIER_BYTES} bytes long.")
    published = read_table_schemas(marts)
    with open_transaction(url) as cursor:
        target = _TargetSchema(cursor, schema_name)
        target.acquire(timeout_s)
        managed = target.read_managed_tables()
        for mart in published:
            target.stage_rows(marts, mart)
        alterations = {
            mart.name: _plan_alterations(mart, managed[mart.name]) for mart in published if mart.name in managed
        }
        altered_names = [name for name, clauses in alterations.items() if clauses]
        # Only `alter table` blocks readers, so those tables are processed last.
        for mart in sorted(published, key=lambda mart: mart.name in altered_names):
            if altered_names and mart.name == altered_names[0]:
                target.lock_tables(altered_names, timeout_s)
            target.synchronize_table(mart, managed.get(mart.name), alterations.get(mart.name, []))
        for name in managed.keys() - {mart.name for mart in published}:
            target.clear_obsolete_table(name)
    return published


class _TargetSchema:
    """The PostgreSQL schema being exported to, within an open transaction."""

    def __init__(self, cursor: Cursor, name: str) -> None:
        self.cursor, self.name, self.registry = cursor, name, f"{quote_identifier(name)}.{_REGISTRY_TABLE}"

    def acquire(self, timeout_s: float) -> None:
        """Take the schema's export lock, and create the schema and its registry table if they do not exist."""
        lock_block = f"begin perform pg_advisory_xact_lock(hashtext({quote_literal(self.registry)})); end"
        self._execute(
            "set local standard_conforming_strings = on",
            "set local client_min_messages = error",
            f"set local lock_timeout = {max(round(timeout_s * 1000), 1)}",
            f"do {quote_literal(lock_block)}",
        )
        # `if not exists` requires the privilege to create schemas, which a schema's owner may lack.
        if not self._fetch_rows(f"select 1 from pg_namespace where nspname = {quote_literal(self.name)}"):
            self._execute(f"create schema {quote_identifier(self.name)}")
        self._execute(
            f"create table if not exists {self.registry} "
            "(mart text primary key, relation regclass not null, columns text[] not null, exported_at timestamptz)",
            f"comment on table {self.registry} is 'The tables that cleansheet created here. It changes no others.'",
        )

    def read_managed_tables(self) -> dict[str, _ManagedTable]:
        """Return the tables whose name and OID both match the registry."""
        rows = self._fetch_rows(
            f"""select
                mart, array_agg(attname::text), array_agg(format_type(atttypid, atttypmod)), conname::text,
                array_agg(attname::text) filter (where attnum = any(conkey))
            from {self.registry}
            inner join pg_attribute on attrelid = relation and attname = any(columns)
            left join pg_constraint on conrelid = relation and contype = 'p'
            where relation = to_regclass(quote_ident({quote_literal(self.name)}) || '.' || quote_ident(mart))
            group by mart, conname"""
        )
        return {
            mart: _ManagedTable(dict(zip(names, types, strict=True)), primary_key or [], constraint_name)
            for mart, names, types, constraint_name, primary_key in rows
        }

    def stage_rows(self, marts: duckdb.DuckDBPyConnection, mart: TableSchema) -> None:
        """Copy the rows of `mart` to the temporary table `new_<mart>`."""
        # PostgreSQL text cannot contain NUL.
        expressions = ", ".join(
            f"replace({name}, chr(0), chr(65533)) as {name}" if column.type == "VARCHAR" else name
            for column in mart.columns
            for name in [quote_identifier(column.name)]
        )
        rows = marts.sql(f"select {expressions} from {quote_identifier(mart.name)}").to_arrow_reader(20_000)
        self.cursor.adbc_ingest(f"new_{mart.name}", rows, temporary=True)

    def lock_tables(self, names: Sequence[str], timeout_s: float) -> None:
        """Lock the tables with repeated short attempts, because a queued lock request blocks every new reader."""
        timeout_message = (
            f"the columns of {', '.join(names)} must change, and a reader's transaction stayed open for "
            f"{timeout_s:g} s. Try again, or use a longer --wait."
        )
        retry_block = f"""begin loop begin
            set local lock_timeout = 200;
            lock table {", ".join(map(self._quote_table, names))};
            return;
        exception when lock_not_available or deadlock_detected then
            if clock_timestamp() > statement_timestamp() + interval '{timeout_s:f} s' then
                raise using message = {quote_literal(timeout_message)};
            end if;
            perform pg_sleep(0.3);
        end; end loop; end"""
        self._execute(f"do {quote_literal(retry_block)}")

    def synchronize_table(self, mart: TableSchema, existing: _ManagedTable | None, alterations: Sequence[str]) -> None:
        """Create or alter the table of `mart`, merge the staged rows into it, and update its comments."""
        table, staged = self._quote_table(mart.name), f"pg_temp.{quote_identifier(f'new_{mart.name}')}"
        comments = {column.name: column.comment for column in mart.columns}
        names, key = _quote_columns(comments), _quote_columns(mart.primary_key)
        if existing is None:
            self._create_table(mart)
        else:
            comments |= {name: _OBSOLETE_COMMENT for name in existing.column_types if name not in comments}
            if _has_new_key(mart, existing):
                self._execute(f"delete from {table}")
            if alterations:
                self._execute(f"alter table {table} {', '.join(alterations)}")
        old, new = (", ".join(f"{row}.{quote_identifier(name)}" for name in comments) for row in ("old", "excluded"))
        is_same_key = " and ".join(f"new.{name} = old.{name}" for name in map(quote_identifier, mart.primary_key))
        self._execute(
            f"analyze {staged} ({key})",
            f"delete from {table} as old where not exists (select from {staged} as new where {is_same_key})",
            f"""insert into {table} as old ({names}) select {names} from {staged}
            on conflict ({key}) do update set ({_quote_columns(comments)}) = row({new})
            where row({old}) is distinct from row({new})""",
            f"comment on table {table} is {quote_literal(mart.comment)}",
            *(
                f"comment on column {table}.{quote_identifier(name)} is {quote_literal(comment)}"
                for name, comment in comments.items()
            ),
            f"delete from {self.registry} where mart = {quote_literal(mart.name)}",
            f"""insert into {self.registry} values (
                {quote_literal(mart.name)}, {quote_literal(table)},
                array[{", ".join(map(quote_literal, comments))}], now()
            )""",
        )

    def clear_obsolete_table(self, name: str) -> None:
        """Empty the table of an unpublished mart, so that its rows are not mistaken for the current build's."""
        table = self._quote_table(name)
        self._execute(f"delete from {table}", f"comment on table {table} is {quote_literal(_OBSOLETE_COMMENT)}")

    def _create_table(self, mart: TableSchema) -> None:
        table = self._quote_table(mart.name)
        if self._fetch_rows(f"select 1 where to_regclass({quote_literal(table)}) is not null"):
            raise CleansheetError(
                f"Nothing was changed: {self.name}.{mart.name} exists, and cleansheet did not create it. "
                "Rename it, or choose another --schema."
            )
        columns = ", ".join(f"{quote_identifier(column.name)} {_map_type(column)}" for column in mart.columns)
        self._execute(f"create table {table} ({columns}, primary key ({_quote_columns(mart.primary_key)}))")

    def _quote_table(self, name: str) -> str:
        return f"{quote_identifier(self.name)}.{quote_identifier(name)}"

    def _execute(self, *statements: str) -> None:
        # The cursor's `executescript` would commit first.
        self.cursor.adbc_statement.set_sql_query(";\n".join(statements))
        self.cursor.adbc_statement.execute_update()

    def _fetch_rows(self, query: str) -> list[Any]:
        self.cursor.execute(query)
        return self.cursor.fetchall()


def _plan_alterations(mart: TableSchema, existing: _ManagedTable) -> list[str]:
    """Return the `alter table` clauses that give `existing` the columns and primary key of `mart`."""
    clauses = []
    for column in mart.columns:
        if column.name not in existing.column_types:
            clauses.append(f"add column {quote_identifier(column.name)} {_map_type(column)}")
        elif existing.column_types[column.name] != _map_type(column):
            clauses.append(f"alter column {quote_identifier(column.name)} type {_map_type(column)} using null")
    if _has_new_key(mart, existing):
        clauses += [f"drop constraint {quote_identifier(existing.constraint_name)}"] if existing.constraint_name else []
        clauses += [
            f"alter column {quote_identifier(name)} drop not null"
            for name in existing.primary_key
            if name not in mart.primary_key
        ]
        clauses.append(f"add primary key ({_quote_columns(mart.primary_key)})")
    return clauses


def _has_new_key(mart: TableSchema, existing: _ManagedTable) -> bool:
    key_types = {column.name: _map_type(column) for column in mart.columns if column.name in mart.primary_key}
    return key_types != {name: existing.column_types[name] for name in existing.primary_key}


def _map_type(column: Column) -> str:
    """Return the PostgreSQL type for the DuckDB type of `column`."""
    return _TYPES.get(column.type, column.type.lower())


def _quote_columns(names: Iterable[str]) -> str:
    return ", ".join(map(quote_identifier, names))
