"""Download a season's files to a local directory, in the server's layout."""

import os
from collections.abc import Mapping, Set
from contextlib import suppress
from contextvars import copy_context
from dataclasses import dataclass, field
from datetime import UTC, datetime
from multiprocessing.pool import ThreadPool
from pathlib import Path

import msgspec
from tqdm import tqdm

from cleansheet.common.files import atomic_write
from cleansheet.common.outputs import write_output
from cleansheet.errors import CleansheetError
from cleansheet.ingest.open_data.catalogue import Match, Season, fetch_rows
from cleansheet.ingest.open_data.client import (
    MAX_CONNECTIONS,
    DownloadError,
    OpenDataClient,
    ServerUnavailableError,
    is_json_list,
)

# Without a limit, an unavailable server would be retried for each of a season's hundreds of files.
MAX_CONSECUTIVE_FAILURES = 2 * MAX_CONNECTIONS


@dataclass
class DownloadSummary:
    """The outcome of downloading a season. `failures` maps each failed file's relative path to the reason."""

    match_count: int
    downloaded_count: int = 0
    existing_count: int = 0
    failures: dict[str, str] = field(default_factory=dict)


def download_season(client: OpenDataClient, season: Season, output_directory: Path) -> DownloadSummary:
    """Update the season's match list, then download the event and line-up files that are missing or revised.

    Parameters
    ----------
    client
        The session for the server.
    season
        The season to download.
    output_directory
        Receives `matches/`, `events/` and `lineups/`. A revised file is replaced as `write_output` allows.

    Returns
    -------
    DownloadSummary
        The counts, and the files that failed.

    Raises
    ------
    CleansheetError
        If the match list cannot be downloaded or saved, or the server fails for `MAX_CONSECUTIVE_FAILURES` files.
    """
    matches, match_list = fetch_rows(client, season.match_list_path, Match)
    list_file = output_directory / season.match_list_path
    saved_records = _read_records(list_file)
    revised_ids = {match.match_id for match in matches if _is_revised(match, saved_records, output_directory)}
    # The list is saved first, so that a build after an interrupted download can name every match that it finds. A
    # revised match keeps its saved record until its files are replaced, so that the next run still sees the revision.
    _write_if_changed(list_file, _restore_records(match_list, saved_records, revised_ids))

    match_ids = sorted({match.match_id for match in matches})
    paths = {f"{kind}/{match_id}.json": match_id for match_id in match_ids for kind in ("lineups", "events")}
    context = copy_context()

    def download_file(path: str) -> tuple[str, bool | CleansheetError]:
        # The pool's threads do not inherit the context, which holds the `--overwrite` option.
        return path, context.copy().run(_update_file, client, output_directory, path, paths[path] in revised_ids)

    summary = DownloadSummary(len(match_ids))
    consecutive_failures = 0
    # Unlike concurrent.futures, this pool does not wait for running downloads on exit, so Ctrl-C is immediate.
    with ThreadPool(MAX_CONNECTIONS) as pool, tqdm(total=len(paths), unit="file", disable=None, leave=False) as bar:
        for path, outcome in pool.imap_unordered(download_file, paths):
            bar.update()
            if isinstance(outcome, CleansheetError):
                summary.failures[path] = str(outcome)
            elif outcome:
                summary.downloaded_count += 1
            else:
                summary.existing_count += 1
                continue
            consecutive_failures = consecutive_failures + 1 if isinstance(outcome, ServerUnavailableError) else 0
            if consecutive_failures == MAX_CONSECUTIVE_FAILURES:
                raise CleansheetError(
                    f"Stopped after {MAX_CONSECUTIVE_FAILURES} consecutive downloads failed: {outcome}. "
                    "Run the same command again later to resume."
                )
    pending_ids = revised_ids & {paths[path] for path in summary.failures}
    _write_if_changed(list_file, _restore_records(match_list, saved_records, pending_ids))
    return summary


def _read_records(list_file: Path) -> dict[int, msgspec.Raw]:
    """Return the undecoded records of a saved match list by match id. A missing or invalid list has none."""
    try:
        records = msgspec.json.decode(list_file.read_bytes(), type=list[msgspec.Raw])
        return {msgspec.json.decode(record, type=Match).match_id: record for record in records}
    except OSError, ValueError:
        return {}


def _restore_records(match_list: bytes, saved_records: Mapping[int, msgspec.Raw], match_ids: Set[int]) -> bytes:
    """Return `match_list` with the record of each of `match_ids` replaced by its saved record, if it has one."""
    if match_ids.isdisjoint(saved_records):
        return match_list
    records = {record["match_id"]: record for record in msgspec.json.decode(match_list)}
    records |= {match_id: saved_records[match_id] for match_id in match_ids if match_id in saved_records}
    return msgspec.json.encode(list(records.values()))


def _is_revised(match: Match, saved_records: Mapping[int, msgspec.Raw], directory: Path) -> bool:
    """Return whether `last_updated` differs from the saved record's, or is later than the event file's mtime."""
    record = saved_records.get(match.match_id)
    if record and msgspec.json.decode(record, type=Match).last_updated != match.last_updated:
        return True
    try:
        updated_at = datetime.fromisoformat(match.last_updated or "").replace(tzinfo=UTC)
        return updated_at.timestamp() > (directory / f"events/{match.match_id}.json").stat().st_mtime
    except OSError, ValueError:
        return False


def _update_file(client: OpenDataClient, directory: Path, path: str, is_revised: bool) -> bool | CleansheetError:
    """Return True if `path` was downloaded, False if it exists and is current, or the error."""
    file = directory / path
    try:
        if is_revised or not os.path.lexists(file):
            content = client.fetch_file(path)
            with write_output(file) as temp_path:
                temp_path.write_bytes(content)
            return True
        if is_json_list(file.read_bytes()):
            return False
        # Downloads are validated and atomic, so this file is the user's and must not be overwritten.
        return DownloadError("the file already exists but is not a JSON list; move or delete it first")
    except CleansheetError as error:
        return error
    except OSError as error:
        return DownloadError(error.strerror or error)


def _write_if_changed(file: Path, content: bytes) -> None:
    """Write `content` unless `file` already has it. An unchanged mtime saves the next load from reading the file."""
    with suppress(OSError):
        if file.read_bytes() == content:
            return
    with atomic_write(file) as temp_path:
        temp_path.write_bytes(content)
