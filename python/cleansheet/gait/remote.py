"""Extract clips on workers that share no file system with the lake, by sending videos and receiving cache files."""

import tempfile
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from cleansheet.errors import UnreadableFileError
from cleansheet.gait.paths import atomic_write_bytes
from cleansheet.gait.video.extraction import extract_clip, get_cache_stem, is_cached
from cleansheet.gait.video.settings import Extraction, Settings
from cleansheet.ingest.executors import Executor

# File contents, keyed by path relative to the cache directory.
type CacheFiles = dict[str, bytes]


def extract_remotely(
    jobs: Sequence[tuple[Path, Settings]], cache_directory: Path, executor: Executor
) -> Iterator[Extraction]:
    """Yield the result of `extract_clip` for each job. Cached and unreadable clips are not sent to a worker."""
    job_index_by_stem: dict[Path, int] = {}
    for index, (clip, settings) in enumerate(jobs):
        with suppress(UnreadableFileError):
            if not is_cached(stem := get_cache_stem(clip, settings, cache_directory)):
                job_index_by_stem.setdefault(stem, index)
    tasks = (_build_task(*jobs[index], stem, cache_directory) for stem, index in job_index_by_stem.items())
    results = executor.map(
        _extract_on_worker, tasks, executor.get_worker_count(max_local_workers=1) if job_index_by_stem else 1
    )
    remote_indices = set(job_index_by_stem.values())
    for index, (clip, settings) in enumerate(jobs):
        if index not in remote_indices:
            yield extract_clip(clip, settings, cache_directory)
            continue
        extraction, files = next(results)
        _unpack(files, cache_directory)
        # A clip that cannot be decoded has no cache files, so use the worker's result as it is.
        yield (
            replace(extract_clip(clip, settings, cache_directory), was_cached=False)
            if extraction.digest
            else extraction
        )


def _extract_on_worker(
    name: str, video: bytes, settings: Settings, cached_files: CacheFiles
) -> tuple[Extraction, CacheFiles]:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as temp_directory:
        clip, cache_directory = Path(temp_directory, f"clip{Path(name).suffix}"), Path(temp_directory, "cache")
        clip.write_bytes(video)
        _unpack(cached_files, cache_directory)
        extraction = extract_clip(clip, settings, cache_directory)
        output_files = _pack([file for file in cache_directory.rglob("*") if file.is_file()], cache_directory)
    return replace(extraction, run_up_file=None, contact_sheet_file=None), output_files


def _build_task(
    clip: Path, settings: Settings, stem: Path, cache_directory: Path
) -> tuple[str, bytes, Settings, CacheFiles]:
    """Return a worker's arguments. They include cached detections, so that a corrected clip skips the slow step."""
    return clip.name, clip.read_bytes(), settings, _pack(list(stem.parent.glob("*.found")), cache_directory)


def _pack(files: Sequence[Path], cache_directory: Path) -> CacheFiles:
    return {file.relative_to(cache_directory).as_posix(): file.read_bytes() for file in files}


def _unpack(files: CacheFiles, cache_directory: Path) -> None:
    # Write the JSON summary last, because it marks the cache entry as complete.
    for name in sorted(files, key=lambda name: name.endswith(".json")):
        atomic_write_bytes(cache_directory / name, files[name])
