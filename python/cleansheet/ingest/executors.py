"""Run the tasks that scale with the input (parsing, video extraction) in local processes or on a Dask cluster."""

import contextlib
import gc
import os
import signal
import threading
from collections.abc import Callable, Iterable, Iterator
from itertools import starmap
from typing import TYPE_CHECKING, Any, Protocol

from cleansheet.common.extras import require_extra
from cleansheet.errors import CleansheetError

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

# Without these, glibc returns each file's buffers to the system and page-faults them back in for the next file.
_MALLOC_ENVIRONMENT = {"MALLOC_TRIM_THRESHOLD_": str(128 * 1024**2), "MALLOC_MMAP_THRESHOLD_": str(32 * 1024**2)}


class Executor(Protocol):
    """Runs picklable tasks in parallel. `is_local` is whether they run on this machine."""

    is_local: bool

    def get_worker_count(self, max_local_workers: int) -> int:
        """Return the number of concurrent tasks. `max_local_workers` limits local processes, but not a cluster."""

    def map[Result](
        self, function: Callable[..., Result], tasks: Iterable[tuple[Any, ...]], worker_count: int
    ) -> Iterator[Result]:
        """Yield `function(*task)` for each of `tasks`, in order. Tasks must be idempotent, as they may be retried."""


class LocalExecutor:
    """Runs tasks in a process pool, or in this process if `worker_count` is 1.

    `on_submitted` is called after the tasks are submitted to a pool, so that this process can work in parallel.
    """

    is_local = True

    def __init__(self, on_submitted: Callable[[], None] = lambda: None) -> None:
        self._on_submitted = on_submitted

    def get_worker_count(self, max_local_workers: int) -> int:
        if max_local_workers == 1:
            return 1
        import loky

        return min(int(loky.cpu_count()), max_local_workers)

    def map[Result](
        self, function: Callable[..., Result], tasks: Iterable[tuple[Any, ...]], worker_count: int
    ) -> Iterator[Result]:
        if worker_count == 1:
            yield from starmap(function, tasks)
            return
        # Unlike multiprocessing, loky starts workers without importing the main module (all of dbt) again.
        import loky

        worker_pipe, parent_pipe = loky.backend.get_context().Pipe(duplex=False)
        pool = loky.ProcessPoolExecutor(
            worker_count, initializer=_initialize_worker, initargs=(worker_pipe,), env=_MALLOC_ENVIRONMENT
        )
        try:
            arguments = list(zip(*tasks, strict=True))
            with _ignore_sigint():
                results = pool.map(function, *arguments)
            self._on_submitted()
            yield from results
        except loky.BrokenProcessPool as error:
            raise CleansheetError("A worker process died, possibly out of memory. Nothing was changed.") from error
        finally:
            pool.shutdown(kill_workers=True)
            parent_pipe.close()


def open_executor(
    scheduler: str | None, on_submitted: Callable[[], None] = lambda: None
) -> contextlib.AbstractContextManager[Executor]:
    """Return a context manager that yields a local or cluster executor.

    Parameters
    ----------
    scheduler
        The address of a Dask scheduler, or None to run tasks on this machine.
    on_submitted
        Passed to `LocalExecutor`. A cluster does not call it.

    Returns
    -------
    AbstractContextManager[Executor]
        Entering it connects to the scheduler, and raises ClusterError if that fails.

    Raises
    ------
    CleansheetError
        If `scheduler` is set and the `cluster` extra is not installed.
    """
    if not scheduler:
        return contextlib.nullcontext(LocalExecutor(on_submitted))
    require_extra("cluster", "A Dask scheduler", "distributed")
    from cleansheet.ingest.cluster import connect_to_cluster

    return connect_to_cluster(scheduler)


@contextlib.contextmanager
def _ignore_sigint() -> Iterator[None]:
    """Ignore SIGINT, which new workers inherit. A worker interrupted during its imports would print a traceback."""
    with contextlib.ExitStack() as stack:
        if threading.current_thread() is threading.main_thread():
            stack.callback(signal.signal, signal.SIGINT, signal.signal(signal.SIGINT, signal.SIG_IGN))
        yield


def _initialize_worker(worker_pipe: Connection) -> None:
    """Leave SIGINT to the parent, and exit when `worker_pipe` closes, so that no worker outlives a killed parent."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # Parsing creates no reference cycles, so the garbage collector can run rarely.
    gc.set_threshold(100_000)

    def wait_for_parent_exit() -> None:
        with contextlib.suppress(EOFError, OSError):
            worker_pipe.recv_bytes()
        os._exit(1)

    threading.Thread(target=wait_for_parent_exit, daemon=True).start()
