"""The lock that allows one writer for each lake."""

import contextlib
from collections.abc import Iterator

from filelock import FileLock, Timeout

from cleansheet.errors import LakeError
from cleansheet.ingest.load_state import read_load_state
from cleansheet.lake.paths import LakePaths


@contextlib.contextmanager
def lock_lake(lake: LakePaths) -> Iterator[None]:
    """Hold the lake's lock. It is reentrant within a process, and the operating system frees it if the process dies.

    Raises
    ------
    LakeError
        If another process holds the lock, or the lake is not writable or has a newer format version.
    """
    # DuckDB reads a question mark as the start of URL options, and then cannot create its write-ahead log.
    if "?" in str(lake.root):
        raise LakeError(f"The lake's path {lake.root} contains '?', which DuckDB cannot use. Choose another --home.")
    read_load_state(lake)  # Rejects a newer format version before anything is written.
    try:
        lake.private_directory.mkdir(parents=True, exist_ok=True)
        lock = FileLock(lake.private_directory / "lock", timeout=0, thread_local=False, is_singleton=True).acquire()
    except Timeout as error:
        raise LakeError(f"Another build or load is using the lake in {lake.root}. Try again when it ends.") from error
    except OSError as error:
        raise LakeError(f"The lake in {lake.root} cannot be written: {error.strerror}.") from error
    with lock:
        yield
