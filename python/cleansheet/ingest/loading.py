"""Load an input directory: bring the lake's parsed Parquet files and load state up to date with it."""

import logging
import shutil
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from msgspec.structs import replace

from cleansheet.common import project
from cleansheet.common.formatting import format_count
from cleansheet.errors import InputDirectoryError, ObjectStoreError
from cleansheet.ingest import parquet_files
from cleansheet.ingest.batches import ParseJob, parse_in_batches
from cleansheet.ingest.discovery import scan_directory
from cleansheet.ingest.executors import Executor, LocalExecutor, open_executor
from cleansheet.ingest.file_groups import plan_file_groups
from cleansheet.ingest.input_directory import get_configured_input_directory, get_input_directory
from cleansheet.ingest.load_state import OUTDATED_PREFIX, FileRecord, LoadState, read_load_state, write_load_state
from cleansheet.lake.paths import LakePaths, encode_path

logger = logging.getLogger(__name__)

# The code that determines the parsed rows, relative to the package. If it changes, every file is parsed again.
READER_SOURCES = ("ingest/parsing.py", "ingest/providers", "common", "tabular", "tracking", "simulation")
_MAX_REMOVED_FRACTION = 0.1
_MAX_LISTED_REJECTIONS = 10


@dataclass(frozen=True)
class LoadSummary:
    """The state after a load, and what the load changed. The match counts exclude placeholder matches."""

    state: LoadState
    files_read: int = 0
    matches_added: int = 0
    matches_removed: int = 0
    invalid_parquet_count: int = 0

    def format_status(self) -> str:
        """Return the status line that is shown to the user."""
        if not self.state.files:
            return "Loaded no match files: the lake has only the results of the gait commands."
        source = self.state.input_directory or "the SIMULATED league, since there is no input"
        match_count = len(self.state.get_match_keys() - self.state.get_placeholder_keys())
        status = (
            f"Loaded {format_count(match_count, 'match', 'matches')} from {source}: {self.matches_added:,} added, "
            f"{self.matches_removed:,} removed ({format_count(self.files_read, 'file')} read)."
        )
        if penalty_count := self.state.count_penalties():
            status += f" Penalty tables hold {format_count(penalty_count, 'row')}."
        if season_count := self.state.count_season_totals():
            status += f" Tables of season totals hold {format_count(season_count, 'row')}."
        if self.invalid_parquet_count:
            status += f" The lake had {format_count(self.invalid_parquet_count, 'corrupt or missing Parquet file')}."
        return status


def load_files(
    lake: LakePaths,
    data: str | Path | None = None,
    *,
    allow_removals: bool = False,
    scheduler: str | None = None,
    parquet_location: str | None = None,
    on_submitted: Callable[[], None] = lambda: None,
) -> LoadSummary:
    """Parse the new and changed input files, and commit the new load state. On any error the lake is unchanged.

    Parameters
    ----------
    lake
        The lake to update. The caller must hold its lock.
    data
        The input directory or `s3://` URL. The default is CLEANSHEET_DATA, then the directory of the last load, then
        `./data`, then the simulated league.
    allow_removals
        Whether the load may remove more than a tenth of the matches, penalty table rows or season totals.
    scheduler
        The address of a Dask scheduler. The default is to parse on this machine.
    parquet_location
        Where to store the Parquet files: an `s3://` URL or "home". The default is the location of the last load.
    on_submitted
        Called while local worker processes parse. It is not called if the input is too small to start any.

    Returns
    -------
    LoadSummary
        The committed state, and the counts of what changed.

    Raises
    ------
    InputDirectoryError
        If the input directory is missing, has no usable data, or would remove too much.
    LakeError
        If the load state cannot be read or `parquet_location` is invalid.
    ObjectStoreError, ClusterError
        If the object store or the cluster fails.
    """
    previous = read_load_state(lake)
    real_directory = _find_real_input_directory(lake, data)
    # Files left by killed or failed loads would otherwise accumulate, and may be what filled the disk.
    parquet_files.delete_unused_local_files(lake, previous)
    parquet_url = parquet_files.resolve_parquet_url(lake, previous, parquet_location)
    if previous.is_simulated != (real_directory is None):
        previous = LoadState()
    previous_keys = previous.get_match_keys()
    if real_directory is None:
        _check_lake_has_no_real_data(lake)
        if any(lake.gait_results.glob("*.parquet")):
            # Gait results are real data too, so the simulated league must not be published with them.
            write_load_state(lake, LoadState())
            return LoadSummary(LoadState(), matches_removed=len(previous_keys - previous.get_placeholder_keys()))

    reader_digest = project.compute_source_digest(*(project.PACKAGE / source for source in READER_SOURCES))
    is_outdated = previous.reader_digest != reader_digest
    directory = real_directory or _ensure_simulated_league(lake, regenerate=is_outdated)
    logger.info("Loading %s (Parquet on %s, parsers changed: %s)", directory, parquet_url or "local disk", is_outdated)
    with open_executor(scheduler, on_submitted) as executor:
        signatures = scan_directory(directory)
        if parquet_url != previous.parquet_url:
            parquet_files.copy_parquet_files(lake, previous, parquet_url)
        available_names = (
            parquet_files.list_remote_files(parquet_url)
            if parquet_url
            else parquet_files.list_valid_local_files(lake, previous)
        )
        # Omitting the record of a file whose rows are lost makes it a new file, which is parsed again.
        records = {
            path: _mark_outdated(record) if is_outdated else record
            for path, record in previous.files.items()
            if path in signatures
            and (record.load_result is None or record.load_result.get_parquet_names() <= available_names)
        }
        # The simulated files are inside the lake, which cluster workers cannot read.
        executor = executor if real_directory else LocalExecutor()
        file_jobs = [
            ParseJob(path, signature, records.get(path) or FileRecord())
            for path, signature in signatures.items()
            if path not in records or records[path].signature != signature
        ]
        digests = previous.parquet_digests | _run_jobs(lake, directory, file_jobs, parquet_url, executor, records)
        secondary_records, groups = plan_file_groups(records)
        records |= secondary_records
        group_jobs = [ParseJob(path, signatures[path], records[path], group) for path, group in groups.items()]
        digests |= _run_jobs(lake, directory, group_jobs, parquet_url, executor, records)

    input_directory = encode_path(real_directory) if real_directory else None
    state = LoadState(
        reader_digest=reader_digest,
        input_directory=input_directory,
        files=records,
        parquet_url=parquet_url,
        lake_root=encode_path(lake.root) if isinstance(real_directory, Path) else None,
    )
    used_names, match_keys = state.get_parquet_names(), state.get_match_keys()
    state.parquet_digests.update((name, digests[name]) for name in sorted(used_names) if name in digests)
    read_paths = {job.path for job in file_jobs + group_jobs}
    invalid_names = previous.get_parquet_names() - available_names
    _log_changes(previous, state, read_paths, invalid_names)

    if not match_keys and not state.count_penalties() and not state.count_season_totals():
        raise InputDirectoryError(
            f"The input directory {directory} has no usable match. {_format_supported_formats()}"
            f"{_format_rejections(state)}"
        )
    if not allow_removals:
        _check_removals(state, "matches", len(previous_keys - match_keys), len(previous_keys))
        for unit, field, previous_count in (
            ("penalty table rows", "penalty_count", previous.count_penalties()),
            ("rows of season totals", "season_count", previous.count_season_totals()),
        ):
            _check_removals(state, unit, _count_lost_rows(previous, state, field), previous_count)
    if parquet_url and read_paths:
        available_names = parquet_files.list_remote_files(parquet_url)
        if missing_names := used_names - available_names:
            raise ObjectStoreError(
                f"{parquet_url} lacks {format_count(len(missing_names), 'file')} that the workers uploaded. "
                "Check that AWS_ENDPOINT_URL is the same object store on every machine."
            )

    if state != previous:
        write_load_state(lake, state)
    parquet_files.delete_unused_local_files(lake, state)
    if parquet_url:
        parquet_files.delete_remote_files(parquet_url, available_names - used_names)
    if real_directory:
        shutil.rmtree(lake.simulated_directory, ignore_errors=True)
    return LoadSummary(
        state,
        files_read=len(read_paths),
        matches_added=len(match_keys - previous_keys - state.get_placeholder_keys()),
        matches_removed=len(previous_keys - match_keys - previous.get_placeholder_keys()),
        invalid_parquet_count=len(invalid_names),
    )


def _find_real_input_directory(lake: LakePaths, data: str | Path | None) -> Path | str | None:
    """Return the input directory, or None if none is configured or remembered and `./data` has no files."""
    directory = get_input_directory(lake, data)
    if isinstance(directory, str):
        return directory
    if get_configured_input_directory(lake, data) is None:
        return directory if directory.is_dir() and scan_directory(directory) else None
    if not directory.is_dir():
        problem = "is a file, not a directory" if directory.exists() else "does not exist"
        raise InputDirectoryError(f"The input directory {directory} {problem}. {_format_supported_formats()}")
    return directory


def _check_lake_has_no_real_data(lake: LakePaths) -> None:
    """Raise if the state file is missing and the simulated league could replace a database of real data."""
    from cleansheet.lake.published_database import DatabaseStatus, inspect_published_database

    if not lake.load_state_file.exists() and inspect_published_database(lake) in (
        DatabaseStatus.REAL,
        DatabaseStatus.UNREADABLE,
    ):
        raise InputDirectoryError(
            f"{lake.load_state_file} is missing, so the lake's input directory is unknown. "
            "Run `cleansheet build DATA`, or set CLEANSHEET_DATA."
        )


def _ensure_simulated_league(lake: LakePaths, *, regenerate: bool) -> Path:
    """Write the simulated league if it is missing or `regenerate` is set, and return its directory."""
    if regenerate or not lake.simulated_directory.is_dir():
        from cleansheet.simulation import write_league

        # Renamed once complete, so that a killed build never leaves a partial league.
        temp_directory = lake.simulated_directory.with_suffix(".tmp")
        for directory in (lake.simulated_directory, temp_directory):
            shutil.rmtree(directory, ignore_errors=True)
        write_league(temp_directory)
        temp_directory.rename(lake.simulated_directory)
    return lake.simulated_directory


def _mark_outdated(record: FileRecord) -> FileRecord:
    """Return `record` with a signature and digest that no file matches, so that the file is parsed again."""
    return replace(record, signature=None, digest=OUTDATED_PREFIX + record.digest.removeprefix(OUTDATED_PREFIX))


def _run_jobs(
    lake: LakePaths,
    directory: Path | str,
    jobs: Sequence[ParseJob],
    parquet_url: str | None,
    executor: Executor,
    records: dict[str, FileRecord],
) -> dict[str, str]:
    """Run `jobs` with a progress bar, update `records` in place, and return the digests of the new Parquet files."""
    if not jobs:
        return {}
    # Imported lazily, so that a load with nothing to parse starts quickly.
    from tqdm import tqdm

    digests: dict[str, str] = {}
    with tqdm(total=len(jobs), desc="Reading files", unit="file", file=sys.stderr, leave=False, disable=None) as bar:
        for batch in parse_in_batches(directory, jobs, parquet_url, executor):
            for name, content in batch.parquet_contents.items():
                parquet_files.write_local_file(lake, name, content)
            for path, traceback in batch.tracebacks.items():
                logger.info("Unexpected exception while parsing %s:\n%s", path, traceback)
            records |= batch.records
            digests |= batch.parquet_digests
            bar.update(len(batch.records))
    return digests


def _log_changes(previous: LoadState, state: LoadState, read_paths: set[str], invalid_names: set[str]) -> None:
    """Log what the load found. This runs before the checks, so that the log explains a failed load."""
    removed_paths = previous.files.keys() - state.files.keys()
    logger.info("Found %d files: %d read, %d removed", len(state.files), len(read_paths), len(removed_paths))
    for level, message, paths in (
        (logging.INFO, "Parquet file is corrupt or missing: %s", invalid_names),
        (logging.DEBUG, "Read %s", read_paths),
        (logging.DEBUG, "Removed %s", removed_paths),
    ):
        for path in sorted(paths):
            logger.log(level, message, path)
    for path, record in state.files.items():
        if record.rejection_reason:
            logger.info("Rejected %s: %s", path, record.rejection_reason)


def _check_removals(state: LoadState, unit: str, removed_count: int, previous_count: int) -> None:
    """Raise if `removed_count` exceeds `_MAX_REMOVED_FRACTION` of `previous_count`."""
    if removed_count > _MAX_REMOVED_FRACTION * previous_count:
        raise InputDirectoryError(
            f"{removed_count:,} of the lake's {previous_count:,} {unit} are not in "
            f"{state.input_directory or 'the simulated league'}, so nothing was changed. To remove them, pass "
            f"--allow-removals (with dbt, set CLEANSHEET_ALLOW_REMOVALS=1).{_format_rejections(state)}"
        )


def _count_lost_rows(previous: LoadState, state: LoadState, field: str) -> int:
    """Return the sum of the row count `field` in deleted files minus that in new files.

    Rows deleted from within a file are an intended edit, and renaming a file loses nothing.
    """
    removed = sum(getattr(result, field) for path, result in previous.iter_load_results() if path not in state.files)
    added = sum(getattr(result, field) for path, result in state.iter_load_results() if path not in previous.files)
    return int(removed - added)


def _format_rejections(state: LoadState) -> str:
    """Return the first rejections, one per line. Files with no rows in use come first, as they explain a removal."""
    rejections = sorted(state.list_rejections(), key=lambda row: state.files[row[0]].load_result is not None)
    return "".join(f"\n  {path}: {reason}" for path, reason, _ in rejections[:_MAX_LISTED_REJECTIONS])


def _format_supported_formats() -> str:
    from cleansheet.ingest.providers.registry import ALL_PROVIDERS

    descriptions = "; ".join(provider.FORMAT_DESCRIPTION for provider in ALL_PROVIDERS)
    return f"cleansheet searches the directory recursively for: {descriptions}."
