"""Inspect the file at the published database's path, so that a build never destroys data that it did not write."""

import enum
import shutil
from pathlib import Path

import duckdb

from cleansheet.errors import LakeError
from cleansheet.lake.connection import connect
from cleansheet.lake.paths import LakePaths

# A release holds only tables, and each has a comment.
_ADDED_RELATIONS = """
    select database_name from duckdb_tables() where comment is null
    union all select database_name from duckdb_views() where not internal
"""


class DatabaseStatus(enum.Enum):
    """What the published database holds. `UNREADABLE` means damaged, or open for writing in another program."""

    NOTHING = enum.auto()
    SIMULATED = enum.auto()
    REAL = enum.auto()
    UNREADABLE = enum.auto()


def inspect_published_database(lake: LakePaths) -> DatabaseStatus:
    """Return the status of the published database, or raise `LakeError` if cleansheet did not write that file."""
    if not lake.database.exists():
        return DatabaseStatus.NOTHING
    try:
        with connect(lake.root) as marts:
            is_simulated = marts.sql("select bool_or(is_simulated) from dim_matches").fetchall()[0][0]
        return DatabaseStatus.SIMULATED if is_simulated else DatabaseStatus.REAL
    except duckdb.CatalogException, duckdb.BinderException:
        pass
    except LakeError, duckdb.Error:
        if lake.list_release_manifests():
            return DatabaseStatus.UNREADABLE
    raise LakeError(f"{lake.database} is not a lake that cleansheet wrote. Move it, or choose another home.")


def save_edited_database(lake: LakePaths, release_id: str) -> None:
    """Copy the published database if someone has written to it.

    Its write-ahead log moves with the copy, because DuckDB would otherwise replay it on the new release.
    """
    backup = lake.get_edited_database(release_id)
    exists = inspect_published_database(lake) is not DatabaseStatus.NOTHING
    if exists and (lake.database_wal.exists() or _has_added_relations(lake)):
        shutil.copyfile(lake.database, backup)
    if lake.database_wal.exists():
        lake.database_wal.replace(Path(f"{backup}.wal"))


def _has_added_relations(lake: LakePaths) -> bool:
    try:
        with connect(lake.root) as marts:
            return bool(marts.sql(_ADDED_RELATIONS).fetchall())
    except LakeError, duckdb.Error:
        return True  # An unreadable database may hold additions.
