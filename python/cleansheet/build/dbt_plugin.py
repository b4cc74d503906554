"""The dbt-duckdb plugin through which plain `dbt build` locks the lake and publishes a release."""

import contextlib
import io
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, ClassVar

import duckdb
import msgspec
import pyarrow as pa
from dbt.adapters.duckdb.plugins import BasePlugin
from dbt_common.exceptions import DbtRuntimeError

from cleansheet.build.build_database import verify_build_database
from cleansheet.build.hooks import RunHooks
from cleansheet.build.run_description import Run
from cleansheet.errors import CleansheetError, LakeError
from cleansheet.ingest.locking import lock_lake
from cleansheet.lake.paths import LakePaths


class Plugin(BasePlugin):
    """Registers the SQL functions that macros/project/hooks.sql calls. `hooks` belongs to the latest connection."""

    hooks: ClassVar[RunHooks]

    def initialize(self, plugin_config: dict[str, Any]) -> None:
        self._defer_publishing = bool(plugin_config.get("defer_publishing"))
        self._lock = contextlib.ExitStack()
        # Arrow's default allocator would keep the memory that a Python model frees, where DuckDB cannot use it.
        pa.set_memory_pool(pa.system_memory_pool())
        if isinstance(sys.stdout, io.TextIOWrapper):
            # The hooks log paths and names that the locale may be unable to encode.
            sys.stdout.reconfigure(errors="backslashreplace")

    def update_connection_config(self, creds: Any, config: dict[str, Any]) -> None:
        """Lock the lake until dbt exits, and verify its database before dbt opens it."""
        database = Path(creds.path)
        self._lake = LakePaths.resolve(database.parent.parent)
        try:
            if LakePaths(database.parent.parent).build_database != database:
                raise LakeError(
                    f"The cleansheet plugin needs the path HOME/.cleansheet/build.duckdb, not {database}. "
                    "A project that uses cleansheet as a package needs no plugin."
                )
            self._lock.enter_context(lock_lake(self._lake))
            verify_build_database(self._lake)
        except (CleansheetError, OSError) as error:
            raise DbtRuntimeError(str(error)) from error

    def configure_connection(self, conn: duckdb.DuckDBPyConnection) -> None:
        Plugin.hooks = RunHooks(self._lake, conn, defer_publishing=self._defer_publishing)
        _register_hook(conn, "cleansheet_start_run", Plugin.hooks.start_run)
        _register_hook(conn, "cleansheet_finish_run", Plugin.hooks.finish_run)


def _register_hook(connection: duckdb.DuckDBPyConnection, name: str, hook: Callable[[Run], list[str]]) -> None:
    """Register `hook` as the SQL function `name`, which takes a `Run` as JSON and returns messages or an error."""

    def call_hook(argument: str) -> str:
        try:
            messages, error_message = hook(msgspec.json.decode(argument, type=Run)), None
        except (CleansheetError, OSError, duckdb.Error) as error:
            messages, error_message = [], str(error).encode(errors="backslashreplace").decode()
        return msgspec.json.encode({"messages": messages, "error": error_message}).decode()

    connection.create_function(name, call_hook, side_effects=True)
