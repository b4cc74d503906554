"""Run the dbt project on a lake in this process, independently of the user's own dbt configuration."""

import contextlib
import gc
import json
import logging
import os
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import xxhash

from cleansheet.common import project
from cleansheet.errors import LakeError
from cleansheet.lake.paths import LakePaths, encode_path

if TYPE_CHECKING:
    import pyarrow as pa

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Settings:
    """The options of a build. `verbose` raises dbt's log to debug level, which includes every SQL statement."""

    model_source: str = "auto"
    with_studies: bool = False
    score_weights: str = ""
    verbose: bool = False


def run_dbt(lake: LakePaths, settings: Settings, *command: str, manifest: Any = None) -> Any:
    """Run a dbt command on input files that the caller has already loaded. Nothing is published.

    Parameters
    ----------
    lake : LakePaths
        The lake, whose lock the caller holds.
    settings : Settings
        The build's options, which reach dbt as variables.
    *command : str
        The dbt command and its selection.
    manifest : dbt Manifest, optional
        The result of an earlier `parse`, which saves parsing again.

    Returns
    -------
    Any
        dbt's result for that command.

    Raises
    ------
    LakeError
        If dbt fails.
    """
    from tqdm import tqdm

    # dbt creates millions of small, long-lived objects, which the default threshold would scan for cycles many times.
    gc.set_threshold(20_000, 1000)
    is_progress_hidden = command[0] != "build" or settings.verbose or None
    with (
        tqdm(desc="Building", unit="step", file=sys.stderr, leave=False, disable=is_progress_hidden) as progress,
        _hide_user_configuration(lake),
        contextlib.chdir(lake.root),
    ):
        # Importing dbt loads .env, so the import must follow the change of environment.
        from dbt.cli.main import dbtRunner

        def handle_event(event: Any) -> None:
            if event.info.name == "NodeFinished":
                progress.update()
            elif event.info.name == "LogStartLine":
                progress.total = event.data.total
            if event.info.level != "debug" and event.info.msg and event.info.name != "MainStackTrace":
                logger.debug("dbt: %s", event.info.msg)

        outcome = dbtRunner(manifest, [handle_event]).invoke([*command, *_build_options(lake, settings)])
    if isinstance(outcome.exception, KeyboardInterrupt):
        raise KeyboardInterrupt
    if not outcome.success:
        raise LakeError(
            f"The build failed, and the last release is unchanged. dbt's log is in {lake.log_directory}.\n"
            + _format_failures(outcome)
        )
    return outcome.result


def build_model(lake: LakePaths, settings: Settings, name: str) -> pa.Table:
    """Run the model `name` and its ancestors, and return its rows."""
    from cleansheet.build.dbt_plugin import Plugin

    results = run_dbt(lake, settings, "run", "--select", f"+{name}")
    relation = next(result.node.relation_name for result in results if result.node.name == name)
    return Plugin.hooks.connection.sql(f"from {relation}").to_arrow_table()


def _format_failures(outcome: Any) -> str:
    if outcome.exception:
        return str(getattr(outcome.exception, "msg", outcome.exception))
    failures = (result for result in outcome.result if result.status in ("error", "fail"))
    return "\n".join(f"{result.node.name}: {_shorten_message(result.node, result.message)}" for result in failures)


def _shorten_message(node: Any, message: str) -> str:
    """Return only the last line of a Python model's failure, which is a traceback. dbt's log has all of it."""
    is_python_failure = getattr(node, "language", None) == "python" and "Traceback" in message
    return message.strip().splitlines()[-1].strip() if is_python_failure else message


def _build_options(lake: LakePaths, settings: Settings) -> list[str]:
    variables = {
        "cleansheet_is_cli": True,
        # The working directory is the lake. dbt would render a user's path in the profile as Jinja.
        "cleansheet_home": ".",
        "cleansheet_model_source": settings.model_source,
        "cleansheet_score_weights": encode_path(settings.score_weights),
        # dbt's parse cache holds the project's path, and is invalidated only when a variable changes.
        "cleansheet_install_id": xxhash.xxh3_64_hexdigest(os.fsencode(project.ROOT)),
    }
    options = {
        "--project-dir": project.ROOT,
        "--profiles-dir": project.ROOT,
        "--profile": "cleansheet",
        "--target": "lake",
        "--target-path": lake.private_directory / "dbt",
        "--log-path": lake.log_directory,
        "--log-level": "none",
        "--log-level-file": "debug" if settings.verbose else "info",
        "--vars": json.dumps(variables, ensure_ascii=False),
    }
    return ["--no-write-json", "--no-use-colors", *(str(word) for option in options.items() for word in option)]


@contextlib.contextmanager
def _hide_user_configuration(lake: LakePaths) -> Iterator[None]:
    """Hide DBT_ variables, .env files and ~/.dbt/user_settings.yml, where a flag such as `empty` breaks a build."""
    private_directory = str(lake.private_directory)
    overrides = {"PYTHON_DOTENV_DISABLED": "1", "HOME": private_directory, "USERPROFILE": private_directory}
    hidden = {name: os.environ.pop(name) for name in list(os.environ) if name in overrides or name.startswith("DBT_")}
    os.environ.update(overrides)
    try:
        yield
    finally:
        for name in overrides:
            del os.environ[name]
        os.environ.update(hidden)
