"""The implementation of the dbt model `raw_load`."""

import os
from collections.abc import Mapping
from typing import Any

import duckdb
import msgspec

from cleansheet.common.sql import quote_identifier, quote_literal
from cleansheet.errors import CleansheetError
from cleansheet.ingest.load_state import read_load_state
from cleansheet.ingest.loading import load_files
from cleansheet.ingest.locking import lock_lake
from cleansheet.ingest.raw_tables import create_raw_tables
from cleansheet.ingest.score_weights import read_score_weights
from cleansheet.lake.paths import LakePaths, decode_path

# The values that Click accepts as true in an environment variable.
_TRUE_VALUES = ("1", "true", "t", "yes", "y", "on")


class LoadSettings(msgspec.Struct):
    """The settings in models/raw/raw.yml. `is_loaded` is true if the caller has already loaded the input files."""

    database: str
    schema: str
    home: str
    data: str
    score_weights: str
    allow_removals: str
    scheduler: str
    landed: str
    is_loaded: bool

    def get_option(self, name: str) -> str | None:
        """Return the dbt variable `cleansheet_<name>`, or else the environment variable of that name."""
        return decode_path(getattr(self, name)) or os.environ.get(f"CLEANSHEET_{name.upper()}") or None


def load_raw_tables(connection: duckdb.DuckDBPyConnection, settings: Mapping[str, Any]) -> duckdb.DuckDBPyRelation:
    """Load the input files, and create the raw tables in dbt's database.

    Parameters
    ----------
    connection : duckdb.DuckDBPyConnection
        The session of the dbt model.
    settings : mapping
        The fields of `LoadSettings`.

    Returns
    -------
    duckdb.DuckDBPyRelation
        One row with `summary` and `error`. An expected error is returned, not raised, so that the model's post-hook can
        report it without a traceback.
    """
    summary = error_message = "null"
    try:
        if status := _load(connection, msgspec.convert(settings, LoadSettings)):
            summary = quote_literal(status)
    except (CleansheetError, OSError) as error:
        error_message = quote_literal(str(error).encode(errors="backslashreplace").decode())
    return connection.sql(f"select {summary}::varchar as summary, {error_message}::varchar as error")


def _load(connection: duckdb.DuckDBPyConnection, settings: LoadSettings) -> str | None:
    lake = LakePaths.resolve(settings.home)
    score_weights = read_score_weights(settings.get_option("score_weights"))
    status = None
    with lock_lake(lake):
        if not settings.is_loaded:
            status = load_files(
                lake,
                settings.get_option("data"),
                allow_removals=(settings.get_option("allow_removals") or "").lower() in _TRUE_VALUES,
                scheduler=settings.get_option("scheduler"),
                parquet_location=settings.get_option("landed"),
            ).format_status()
        schema = f"{quote_identifier(settings.database)}.{quote_identifier(settings.schema)}"
        create_raw_tables(connection, schema, lake, read_load_state(lake), score_weights)
    return status
