"""Publish a complete build atomically, and prune old releases."""

import contextlib
import datetime
import json
import logging
import shutil
import time
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import duckdb

from cleansheet.build.run_description import Node
from cleansheet.build.staged_release import write_release
from cleansheet.errors import LakeError
from cleansheet.lake.paths import LakePaths
from cleansheet.lake.published_database import save_edited_database

logger = logging.getLogger(__name__)

_MAX_RELEASES = 5
_RETRY_DELAYS_S = (0.2, 0.5, 1, 2, 4)


def publish_release(connection: duckdb.DuckDBPyConnection, lake: LakePaths, models: Sequence[Node]) -> None:
    """Publish `models` from dbt's database as the lake's new release.

    The files are written in the lake's private directory and then renamed, so a failure leaves the last release intact.

    Raises
    ------
    LakeError
        If a check of severity `error` failed, two models have the same name, or a file cannot be written or replaced.
    """
    if duplicates := [name for name, count in Counter(model.name.lower() for model in models).items() if count > 1]:
        raise LakeError(f"Nothing was published, because several public models are named {duplicates[0]}.")
    release_id = f"{datetime.datetime.now(datetime.UTC):%Y%m%dT%H%M%S.%fZ}"
    staged_database, staged_files = lake.staging_directory / lake.database.name, lake.staging_directory / release_id
    shutil.rmtree(lake.staging_directory, ignore_errors=True)
    try:
        with connection.cursor() as cursor:
            _raise_failed_checks(cursor, models)
            logger.info("Writing release %s", release_id)
            write_release(cursor, models, staged_database, staged_files)
        save_edited_database(lake, release_id)
        lake.releases.mkdir(exist_ok=True)
        shutil.move(staged_files, lake.releases / release_id)
        _replace_database(staged_database, lake, release_id)
    except duckdb.Error as error:
        raise LakeError(f"Nothing was published, because the release could not be written: {error}") from error
    finally:
        shutil.rmtree(lake.staging_directory, ignore_errors=True)
    logger.info("Published release %s with %d tables", release_id, len(models))
    _prune_releases(lake)


def _raise_failed_checks(connection: duckdb.DuckDBPyConnection, models: Sequence[Node]) -> None:
    checks = next(model.relation for model in models if model.name == "rpt_checks")
    query = f"select match_key || ': ' || detail from {checks} where severity = 'error' limit 10"
    if failures := connection.sql(query).fetchall():
        raise LakeError("Nothing was published, because checks failed:\n" + "\n".join(row[0] for row in failures))


def _replace_database(staged_database: Path, lake: LakePaths, release_id: str) -> None:
    """Rename `staged_database` over the published file, with retries: Windows refuses while a reader has it open."""
    for delay_s in _RETRY_DELAYS_S:
        with contextlib.suppress(PermissionError):
            staged_database.replace(lake.database)
            return
        time.sleep(delay_s)
    raise LakeError(
        f"{lake.database} could not be replaced: close the program that has it open, and build again. "
        f"The new marts are in {lake.releases / release_id}."
    )


def _prune_releases(lake: LakePaths) -> None:
    """Delete all but the newest releases. Only the files that a release's manifest lists are deleted."""
    for manifest in lake.list_release_manifests()[:-_MAX_RELEASES]:
        # A release that is in use, or that holds other files, is left in place.
        with contextlib.suppress(OSError, ValueError, KeyError):
            for name in json.loads(manifest.read_bytes())["cleansheet_files"]:
                (manifest.parent / Path(name).name).unlink(missing_ok=True)
            manifest.unlink()
            manifest.parent.rmdir()
