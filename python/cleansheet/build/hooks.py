"""The steps before dbt's first model and after its last."""

import glob

import duckdb
import msgspec

from cleansheet.build.build_database import get_database_signature
from cleansheet.build.build_state import BuildState, read_build_state, write_build_state
from cleansheet.build.publishing import publish_release
from cleansheet.build.run_description import Node, Run
from cleansheet.build.summary import describe_release
from cleansheet.common.sql import to_duckdb_path
from cleansheet.errors import LakeError
from cleansheet.lake.paths import LakePaths
from cleansheet.lake.published_database import inspect_published_database

_MIN_PARQUET_BYTES_TO_COMPRESS = 100 * 1024**2
_MAX_LISTED_MODELS = 3


class RunHooks:
    """The on-run-start and on-run-end hooks of one lake. Each returns messages for the user.

    With `defer_publishing`, `finish_run` only decides whether to publish, and the caller then calls `publish`.
    """

    def __init__(self, lake: LakePaths, connection: duckdb.DuckDBPyConnection, *, defer_publishing: bool) -> None:
        self.connection = connection
        self._lake, self._defer_publishing = lake, defer_publishing
        self._state = BuildState()
        self._public_models: list[Node] = []

    def start_run(self, run: Run) -> list[str]:
        """Check that the project's graph can be published to this lake, and prepare dbt's database."""
        run.validate_dependencies()
        inspect_published_database(self._lake)
        # The state is held in memory during the run, so a killed run leaves no model that counts as built.
        self._state = read_build_state(self._lake.build_state_file)
        self._lake.build_state_file.unlink(missing_ok=True)
        with self.connection.cursor() as cursor:
            # DuckDB keeps what it writes in memory. Compressing it costs more than it saves, until the lake is large.
            parquet_bytes = sum(file.stat().st_size for file in self._lake.parquet_directory.glob("*/*.parquet"))
            if parquet_bytes < _MIN_PARQUET_BYTES_TO_COMPRESS:
                cursor.execute("set force_compression = 'uncompressed'")
            # `dbt run` does not run seeds, and is documented to work in a new lake.
            for seed in run.seeds if run.command == "run" else ():
                cursor.execute(f"create schema if not exists {seed.relation.rpartition('.')[0]}")
                cursor.execute(
                    f"create or replace table {seed.relation} as from read_csv(?, header = true, types = ?)",
                    [glob.escape(to_duckdb_path(seed.path)), seed.column_types],
                )
        return []

    def finish_run(self, run: Run) -> list[str]:
        """Record the run's results, and publish if they complete a build."""
        state = self._state.apply_run(run)
        if state.failed:
            write_build_state(self._lake.build_state_file, state)
            return ["Nothing was published, because a model or test failed. Fix it and run `dbt retry`."]
        with self.connection.cursor() as cursor:
            cursor.execute("checkpoint; reset force_compression")
        signature = get_database_signature(self._lake)
        write_build_state(self._lake.build_state_file, msgspec.structs.replace(state, database_signature=signature))
        if missing := state.list_missing_models(run):
            examples = ", ".join(missing[:_MAX_LISTED_MODELS]) + ", ..." * (len(missing) > _MAX_LISTED_MODELS)
            return [
                f"Nothing was published, because the current build lacks some public models ({examples}). "
                "Run `dbt build` with no selection."
            ]
        if not (run.statuses.keys() & (state.built | self._state.failed)):
            return ["Nothing was published, because this run built no model."]
        self._public_models = [node for node_id, node in run.nodes.items() if node.is_public and node_id in state.built]
        if self._defer_publishing:
            return []
        self.publish()
        return describe_release(self._lake)

    def publish(self) -> None:
        """Publish the build that `finish_run` found complete, or raise `LakeError` if it found none."""
        if not self._public_models:
            raise LakeError("Nothing was published, because the selector in selectors.yml omits some public models.")
        publish_release(self.connection, self._lake, self._public_models)
