"""Build and publish a lake's loaded files, unless the published release already reflects them."""

import contextlib
import importlib
from pathlib import Path
from typing import Any

import msgspec
import xxhash

from cleansheet.build.dbt_runner import Settings, run_dbt
from cleansheet.common import project
from cleansheet.ingest.load_state import LoadState
from cleansheet.ingest.parquet_files import download_parquet_files
from cleansheet.lake.paths import LakePaths, encode_path

_PROJECT_PATHS = (
    *("dbt_project.yml", "profiles.yml", "selectors.yml", "vars.yml"),
    *("models", "macros", "seeds", "snapshots", "functions", "tests/data", "dbt_packages"),
)
_PROJECT_SUFFIXES = frozenset({".sql", ".py", ".yml", ".yaml", ".csv", ".md", ".jinja", ".jinja2", ".j2"})


def compute_project_digest(root: Path) -> str:
    """Return a hash of the name and content of each file of the dbt project at `root`. A model is named by its file."""
    paths = [root / name for name in _PROJECT_PATHS]
    files = sorted(file for path in paths for file in (path, *path.rglob("*")) if file.suffix in _PROJECT_SUFFIXES)
    contents = [(encode_path(file.relative_to(root)), file.read_bytes()) for file in files if file.is_file()]
    return xxhash.xxh3_128_hexdigest(msgspec.msgpack.encode(contents))


class Builder:
    """One `cleansheet build` of a lake, whose lock the caller holds."""

    def __init__(self, lake: LakePaths, settings: Settings) -> None:
        self._lake, self._settings = lake, settings
        self._manifest: Any = None

    def prepare(self) -> None:
        """Parse the dbt project and import scikit-learn. This needs no data, so it can overlap with the load."""
        self._manifest = self._manifest or run_dbt(self._lake, self._settings, "parse")
        importlib.import_module("sklearn.linear_model")

    def build(self, state: LoadState) -> bool:
        """Build and publish the files in `state`. Return False, and do nothing, if no input or code has changed."""
        lake, settings = self._lake, self._settings
        input_digest = self._compute_input_digest(state)
        is_built = lake.database.exists() and lake.last_build_file.exists() and not lake.database_wal.exists()
        if is_built and lake.last_build_file.read_bytes() == self._build_signature(input_digest):
            return False
        # dbt runs with another HOME, where the object store's credentials would not be found.
        download_parquet_files(lake, state)
        selection = ["--selector", "with_studies"] if settings.with_studies else []
        run_dbt(lake, settings, "build", *selection, "--exclude-resource-type", "unit_test", manifest=self._manifest)
        from cleansheet.build.dbt_plugin import Plugin

        # A view may read a file by a path that is relative to dbt's working directory, as an external model does.
        with contextlib.chdir(lake.root):
            Plugin.hooks.publish()
        # The release is published. Without the signature, the next build only repeats the work.
        with contextlib.suppress(OSError):
            lake.last_build_file.write_bytes(self._build_signature(input_digest))
        return True

    def _compute_input_digest(self, state: LoadState) -> str:
        settings = self._settings
        inputs = [
            [(path, record.load_result, record.rejection_reason) for path, record in sorted(state.files.items())],
            settings.model_source,
            settings.with_studies,
            Path(settings.score_weights).read_bytes() if settings.score_weights else None,
            [file.read_bytes() for file in sorted(self._lake.gait_results.glob("*.parquet"))],
            project.compute_code_digest(),
            compute_project_digest(project.ROOT),
        ]
        return xxhash.xxh3_128_hexdigest(msgspec.json.encode(inputs))

    def _build_signature(self, input_digest: str) -> bytes:
        stat = self._lake.database.stat()
        return f"{input_digest}:{stat.st_size}:{stat.st_mtime_ns}".encode()
