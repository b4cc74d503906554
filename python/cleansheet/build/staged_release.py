"""Write a release's files into a staging directory: the DuckDB database, Parquet files and the reference model."""

import contextlib
import json
import re
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import duckdb

from cleansheet.build.run_description import Node
from cleansheet.common.sql import quote_identifier, quote_literal, to_duckdb_path
from cleansheet.errors import LakeError
from cleansheet.lake.paths import RELEASE_MANIFEST

# The oldest format that holds these tables, so that older BI drivers can open the file.
_STORAGE_VERSION = "v1.0.0"
_COPY_THREADS = 2
_TABLE_DEFINITIONS = (
    """select format('"{}"."{}"."{}"', database_name, schema_name, table_name), sql from duckdb_tables()"""
)
# Matches a CREATE TABLE statement up to its column list. A quoted name may itself contain a parenthesis.
_DEFINITION_PREFIX = re.compile(r'(?:"[^"]*"|[^"(])*')


def write_release(
    connection: duckdb.DuckDBPyConnection, models: Sequence[Node], database: Path, directory: Path
) -> None:
    """Copy `models` from dbt's database into the new file `database`, and as Parquet into the new `directory`."""
    directory.mkdir(parents=True)
    definitions = dict(connection.sql(_TABLE_DEFINITIONS).fetchall())
    connection.execute(
        f"attach {quote_literal(to_duckdb_path(database))} as cleansheet_release "
        f"(storage_version '{_STORAGE_VERSION}', recovery_mode 'no_wal_writes')"
    )
    pool = ThreadPoolExecutor(_COPY_THREADS)
    try:
        list(pool.map(partial(_copy_model, connection, definitions, directory), models))
        _write_reference_model(connection, directory / "psxg_model.json")
        connection.execute("checkpoint cleansheet_release")
    finally:
        pool.shutdown(cancel_futures=True)
        connection.execute("detach cleansheet_release")
    file_names = sorted(file.name for file in directory.iterdir())
    (directory / RELEASE_MANIFEST).write_text(json.dumps({"cleansheet_files": file_names}, indent=2), encoding="utf-8")


def _copy_model(
    connection: duckdb.DuckDBPyConnection, definitions: Mapping[str | None, str], directory: Path, model: Node
) -> None:
    """Copy one model with its descriptions. A table keeps its constraints, and a view is published as a table."""
    target = f"cleansheet_release.main.{quote_identifier(model.name)}"
    definition = definitions.get(model.relation)
    descriptions = {name.lower(): text.strip() for name, text in model.column_descriptions.items()}
    # A later build tells published tables from those that someone added by their comment, so none may be empty.
    table_description = model.description.strip() or f"The dbt model {model.name}."
    with _name_model_in_errors(model), connection.cursor() as cursor:
        statements = [
            "begin",
            f"create table {target} {_DEFINITION_PREFIX.sub('', definition, count=1)}"
            if definition and "FOREIGN KEY" not in definition
            else f"create table {target} as from {model.relation} limit 0",
            f"comment on table {target} is {quote_literal(table_description)}",
            *(
                f"comment on column {target}.{quote_identifier(column)} is {quote_literal(description)}"
                for column in cursor.sql(f"from {model.relation}").columns
                if (description := descriptions.get(column.lower()))
            ),
            f"insert into {target} from {model.relation}",
            "commit",
            f"copy {target} to {quote_literal(to_duckdb_path(directory / f'{model.name}.parquet'))}",
        ]
        cursor.execute(";\n".join(statements))


@contextlib.contextmanager
def _name_model_in_errors(model: Node) -> Iterator[None]:
    try:
        yield
    except duckdb.Error as error:
        raise LakeError(f"Nothing was published, because {model.name} could not be copied: {error}") from error


def _write_reference_model(connection: duckdb.DuckDBPyConnection, path: Path) -> None:
    intercept, *terms = connection.sql(
        """select distinct on (place) term, coefficient, mean, scale
        from cleansheet_release.main.fct_model_coefficients
        semi join cleansheet_release.main.dim_models using (model, model_hash)
        where model = 'psxg_reference' order by place"""
    ).fetchall()
    keys = ("feature_names", "coefficients", "scaler_mean", "scaler_scale")
    model = dict(zip(keys, zip(*terms, strict=True), strict=True)) | {"intercept": (intercept[1],)}
    path.write_text(json.dumps(model, indent=2), encoding="utf-8")
