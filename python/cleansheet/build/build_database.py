"""Verify dbt's database. It may hold a user's snapshots, so a damaged file is set aside and never deleted."""

import datetime
import logging
import shutil
import tempfile
from pathlib import Path

import duckdb

from cleansheet.build.build_state import read_build_state
from cleansheet.common.sql import quote_identifier, quote_literal, to_duckdb_path
from cleansheet.errors import LakeError
from cleansheet.lake.paths import LakePaths

logger = logging.getLogger(__name__)


def get_database_signature(lake: LakePaths) -> tuple[int, int]:
    """Return the size and modification time of dbt's database."""
    stat = lake.build_database.stat()
    return stat.st_size, stat.st_mtime_ns


def verify_build_database(lake: LakePaths) -> None:
    """Scan dbt's database, unless it is unchanged since a successful run, and rename it if it is damaged.

    Raises
    ------
    LakeError
        If the file is intact but cannot be opened, as when another program has it open.
    """
    if lake.build_database.exists():
        if read_build_state(lake.build_state_file).database_signature == get_database_signature(lake):
            return
        if not (error := _find_read_error(lake.build_database)):
            return
        # DuckDB raises the same exception for a locked file as for a damaged one. Only damage survives a copy.
        with tempfile.TemporaryDirectory(dir=lake.private_directory) as directory:
            for file in _list_database_files(lake):
                shutil.copyfile(file, Path(directory, file.name))
            if not _find_read_error(Path(directory, lake.build_database.name)):
                raise LakeError(f"dbt's database {lake.build_database} cannot be opened: {error}")
        logger.warning("dbt's database %s is damaged: %s", lake.build_database, error)
    backup = lake.get_damaged_database(f"{datetime.datetime.now(datetime.UTC):%Y%m%dT%H%M%S%fZ}")
    lake.build_state_file.unlink(missing_ok=True)
    for file in _list_database_files(lake):
        file.rename(backup.with_suffix("".join(file.suffixes)))


def _list_database_files(lake: LakePaths) -> list[Path]:
    return [file for file in (lake.build_database, Path(f"{lake.build_database}.wal")) if file.exists()]


def _find_read_error(database: Path) -> duckdb.Error | None:
    """Read every column of every table, which makes DuckDB verify the checksum of each block."""
    try:
        with duckdb.connect(config={"autoinstall_known_extensions": False}) as connection:
            connection.execute(f"attach {quote_literal(to_duckdb_path(database))} as build (read_only)")
            for names in connection.sql("select schema_name, table_name from duckdb_tables()").fetchall():
                connection.execute(f"select max(hash(columns(*))) from build.{'.'.join(map(quote_identifier, names))}")
    except duckdb.OutOfMemoryException, duckdb.CatalogException, duckdb.BinderException:
        pass  # These say nothing about the file: a table may be large, or need an extension.
    except duckdb.Error as error:
        return error
    return None
