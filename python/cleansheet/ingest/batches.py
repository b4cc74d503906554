"""Split the files to parse into batches, and run each batch as one executor task."""

import math
import os
from collections.abc import Iterator, Sequence
from itertools import batched
from pathlib import Path
from typing import NamedTuple

from cleansheet.errors import ClusterError
from cleansheet.ingest.discovery import resolve_input_path
from cleansheet.ingest.executors import Executor
from cleansheet.ingest.file_groups import FileGroup
from cleansheet.ingest.load_state import FileRecord, FileSignature

_MAX_BATCH_SIZE = 64
# For files this small on average, the fixed cost of a batch dominates.
_SMALL_FILE_BYTES, _MAX_SMALL_FILE_BATCH_SIZE = 16 * 1024, 512
# With less input than this, starting another process costs more time than it saves.
_MIN_BYTES_PER_PROCESS = 60 * 1024**2

# (size, mtime in seconds) by relative path, or None for a file that cannot be opened.
type _FileStats = dict[str, tuple[int, int] | None]


class ParseJob(NamedTuple):
    """A file to parse, or the primary file of `file_group`. A new file has an empty `previous_record`."""

    path: str
    signature: FileSignature
    previous_record: FileRecord
    file_group: FileGroup | None = None

    @property
    def paths(self) -> list[str]:
        return [self.path, *(self.file_group.related_paths if self.file_group else ())]


class BatchResult(NamedTuple):
    """The output of one batch.

    `records` and `tracebacks` are keyed by input path, and the other two by Parquet file name. `parquet_contents` is
    empty if the worker uploaded the files. Tracebacks are returned because a worker has no log handlers.
    """

    records: dict[str, FileRecord]
    tracebacks: dict[str, str]
    parquet_digests: dict[str, str]
    parquet_contents: dict[str, bytes]


def parse_in_batches(
    directory: Path | str, jobs: Sequence[ParseJob], parquet_url: str | None, executor: Executor
) -> Iterator[BatchResult]:
    """Yield the result of each batch. A batch may run twice, since its output is unused until the state lists it."""
    total_size = sum(job.signature.size for job in jobs)
    worker_count = executor.get_worker_count(1 + total_size // _MIN_BYTES_PER_PROCESS)
    max_batch_size = _MAX_SMALL_FILE_BATCH_SIZE if total_size <= _SMALL_FILE_BYTES * len(jobs) else _MAX_BATCH_SIZE
    batches = batched(jobs, min(max_batch_size, math.ceil(len(jobs) / worker_count)), strict=False)
    needs_shared_mount = not executor.is_local and isinstance(directory, Path)
    tasks = (
        (directory, batch, parquet_url, _get_file_stats(directory, batch) if needs_shared_mount else None)
        for batch in batches
    )
    return executor.map(_run_batch, tasks, worker_count)


def _run_batch(
    directory: Path | str, jobs: Sequence[ParseJob], parquet_url: str | None, expected_stats: _FileStats | None
) -> BatchResult:
    """Parse `jobs` on a worker. A file that differs from `expected_stats` is a cluster error, not a rejected file."""
    # Imported lazily, so that workers start immediately and only they import the parsers.
    from cleansheet.ingest.parsing import parse_batch

    if expected_stats:
        for path, stat in _get_file_stats(directory, jobs).items():
            if stat != expected_stats[path]:
                raise ClusterError(
                    f"File {directory}/{path} differs on the worker: expected (size, mtime) {expected_stats[path]}, "
                    f"found {stat}. Mount the input directory at the same path on every worker, or upload it to an "
                    "object store (s3://bucket/prefix)."
                )
    return parse_batch(directory, jobs, parquet_url)


def _get_file_stats(directory: Path | str, jobs: Sequence[ParseJob]) -> _FileStats:
    """Open and stat each local file of `jobs` on the current machine."""
    stats: _FileStats = {}
    for path in (path for job in jobs for path in job.paths):
        try:
            with resolve_input_path(Path(directory), path).open("rb") as stream:
                stat = os.fstat(stream.fileno())
            stats[path] = stat.st_size, int(stat.st_mtime)
        except OSError:
            stats[path] = None
    return stats
