"""List the files of an input directory, each with a signature that detects changes without reading the file."""

import contextlib
import os
from collections import defaultdict
from collections.abc import Container, Iterator
from pathlib import Path

import xxhash

from cleansheet.errors import InputDirectoryError
from cleansheet.ingest.load_state import FileSignature
from cleansheet.ingest.object_store import list_objects
from cleansheet.lake.paths import PRIVATE_DIRECTORY, decode_path, encode_path

# `three-sixty` holds StatsBomb's 360 frames: gigabytes that no model uses. Other programs create the rest.
_SKIPPED_DIRECTORIES = frozenset({"three-sixty", "__MACOSX", "__pycache__", "node_modules"})
_LAKE_OUTPUT_NAMES = frozenset({"releases", "cleansheet.duckdb"})
_INCOMPLETE_FILE_SUFFIXES = (".part", ".partial", ".filepart", ".crdownload", ".download", ".tmp")
# On Windows, st_ctime is the creation time.
_HAS_CHANGE_TIME = os.name != "nt"
_MAX_HASHED_BYTES = 32 * 1024**2


def scan_directory(directory: Path | str) -> dict[str, FileSignature]:
    """Return the signature of each input file under a local `Path` or an S3 URL, by sorted relative path."""
    files = _walk_local(str(directory), "", set()) if isinstance(directory, Path) else _walk_object_store(directory)
    return dict(sorted(files))


def resolve_input_path(directory: Path, path: str) -> Path:
    """Return the local file that `scan_directory(directory)` listed as `path`."""
    return directory / decode_path(path)


def _is_skipped(name: str, sibling_names: Container[str]) -> bool:
    """Return whether a file or directory is hidden, incomplete, in a virtual environment, or a lake's output."""
    return (
        name in _SKIPPED_DIRECTORIES
        or name.startswith((".", "~$"))
        or name.lower().endswith(_INCOMPLETE_FILE_SUFFIXES)
        or "pyvenv.cfg" in sibling_names
        or (name in _LAKE_OUTPUT_NAMES and PRIVATE_DIRECTORY in sibling_names)
    )


def _walk_object_store(url: str) -> Iterator[tuple[str, FileSignature]]:
    signatures = {tuple(path.split("/")): signature for path, signature in list_objects(url).items()}
    names_by_parent = defaultdict(set)
    for segments in signatures:
        for depth, name in enumerate(segments):
            names_by_parent[segments[:depth]].add(name)
    for segments, signature in signatures.items():
        if not any(_is_skipped(name, names_by_parent[segments[:depth]]) for depth, name in enumerate(segments)):
            yield "/".join(segments), signature


def _walk_local(directory: str, prefix: str, visited_paths: set[str]) -> Iterator[tuple[str, FileSignature]]:
    real_path = os.path.realpath(directory)
    if real_path in visited_paths:
        return
    visited_paths.add(real_path)
    try:
        entries = sorted(os.scandir(directory), key=lambda entry: entry.name)
    except OSError as error:
        # Skipping the directory would be indistinguishable from deleting its matches.
        raise InputDirectoryError(f"Cannot read the directory {directory}: {error.strerror}.") from error
    names = {entry.name for entry in entries}
    for entry in entries:
        if _is_skipped(entry.name, names):
            continue
        if entry.is_dir():
            yield from _walk_local(entry.path, f"{prefix}{entry.name}/", visited_paths)
        elif entry.is_file():
            # A file that was being copied may have been renamed since the listing.
            with contextlib.suppress(FileNotFoundError):
                yield encode_path(prefix + entry.name), _get_signature(entry)


def _get_signature(entry: os.DirEntry[str]) -> FileSignature:
    """Return size and mtime, which a sync tool can preserve, with the ctime or a content hash, which it cannot."""
    stat = entry.stat()
    change_token = stat.st_ctime_ns
    if not _HAS_CHANGE_TIME and stat.st_size <= _MAX_HASHED_BYTES:
        with contextlib.suppress(OSError):
            change_token = xxhash.xxh3_64_intdigest(Path(entry).read_bytes())
    return FileSignature(stat.st_size, stat.st_mtime_ns, change_token)
