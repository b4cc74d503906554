"""The executor that runs tasks on a Dask cluster."""

import asyncio
import contextlib
import logging
import pickle
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError
from typing import Any

import dask
import distributed

from cleansheet.common import project
from cleansheet.errors import CleansheetError, ClusterError

logger = logging.getLogger(__name__)

_CONNECT_TIMEOUT_S = 5
_WORKER_TIMEOUT_S = 15
_RESULT_TIMEOUT_S = 300
# Enough to keep every worker busy, without holding all inputs and results in memory at once.
_MAX_PENDING_TASKS_PER_THREAD = 4


@contextlib.contextmanager
def connect_to_cluster(address: str) -> Iterator[ClusterExecutor]:
    """Yield an executor for the Dask scheduler at `address`, or raise ClusterError if there is none."""
    if "@" in address:
        raise ClusterError("The scheduler address must not contain credentials. Use the form tcp://host:8786.")
    # Dask logs a traceback for each failure that this module already reports as a ClusterError.
    for name in ("distributed", "distributed.client"):
        logging.getLogger(name).setLevel(logging.CRITICAL)
    with dask.config.set({"distributed.admin.large-graph-warning-threshold": "2GB"}):
        try:
            asyncio.run(asyncio.wait_for(_check_scheduler(address), _CONNECT_TIMEOUT_S))
            client = distributed.Client(address, timeout=_CONNECT_TIMEOUT_S)
        except Exception as error:
            # Decoding the response of a different service can raise any exception, even MemoryError.
            raise ClusterError(
                f"No Dask scheduler responds at {address}. Check that `dask scheduler` is running there, "
                "and that the address has the form tcp://host:8786."
            ) from error
        with client:
            yield ClusterExecutor(client, address)


async def _check_scheduler(address: str) -> None:
    """Request the peer's identity. The client's own timeout misses a port that accepts but never responds."""
    async with distributed.rpc(address, connection_args=distributed.Security().get_connection_args("client")) as peer:
        if (peer_type := (await peer.identity())["type"]) != "Scheduler":
            raise ConnectionError(f"expected a Dask Scheduler, found a {peer_type}")


class ClusterExecutor:
    """Runs tasks on Dask workers, each of which must have the same cleansheet code as this process."""

    is_local = False

    def __init__(self, client: distributed.Client, address: str) -> None:
        self._client, self._address = client, address
        self._run_task = _create_task_runner(project.compute_code_digest())

    def get_worker_count(self, max_local_workers: int) -> int:
        """Return the cluster's thread count, after checking each worker with a trivial task."""
        with self._translate_errors():
            thread_count = self._wait_for_threads()
            for worker, (error_message, _) in self._client.run(self._run_task, pickle.dumps((int, ()))).items():
                if error_message:
                    raise ClusterError(f"The worker {worker} cannot be used. {error_message}")
        logger.info("The cluster at %s has %d worker threads", self._address, thread_count)
        return thread_count

    def map[Result](
        self, function: Callable[..., Result], tasks: Iterable[tuple[Any, ...]], worker_count: int
    ) -> Iterator[Result]:
        pending: deque[distributed.Future] = deque()
        for task in tasks:
            with self._translate_errors():
                pending.append(self._client.submit(self._run_task, pickle.dumps((function, task)), pure=False))
            if len(pending) >= _MAX_PENDING_TASKS_PER_THREAD * worker_count:
                yield self._wait_for_result(pending.popleft())
        while pending:
            yield self._wait_for_result(pending.popleft())

    def _wait_for_result(self, future: distributed.Future) -> Any:
        """Poll `future`. The scheduler reassigns a dead worker's tasks, but waits forever if no worker remains."""
        with self._translate_errors():
            while not future.done():
                try:
                    distributed.wait(future, timeout=1)
                except TimeoutError:
                    self._wait_for_threads()
            error_message, pickled_result = future.result(_RESULT_TIMEOUT_S)
        if error_message:
            raise ClusterError(f"A task failed on a worker of {self._address}. {error_message}")
        return pickle.loads(pickled_result)

    def _wait_for_threads(self) -> int:
        """Return the cluster's thread count once it is positive, or raise after `_WORKER_TIMEOUT_S`."""
        deadline = time.monotonic() + _WORKER_TIMEOUT_S
        while not (thread_count := sum(self._client.nthreads().values())):
            if time.monotonic() > deadline:
                raise ClusterError(f"The cluster has no workers. Start some with `dask worker {self._address}`.")
            time.sleep(0.2)
        return int(thread_count)

    @contextlib.contextmanager
    def _translate_errors(self) -> Iterator[None]:
        """Convert killed workers and lost connections to ClusterError, and let other exceptions propagate."""
        try:
            yield
        except distributed.KilledWorker as error:
            raise ClusterError("Several workers died on the same task, possibly out of memory.") from error
        except Exception as error:
            is_disconnected = isinstance(error, OSError | CancelledError) or self._client.status != "running"
            if isinstance(error, CleansheetError) or not is_disconnected:
                raise
            raise ClusterError(f"The connection to the cluster at {self._address} was lost.") from error


def _create_task_runner(code_digest: str) -> Callable[[bytes], tuple[str | None, bytes]]:
    """Return a function that runs a pickled `(function, arguments)` and returns `(error_message, pickled_result)`.

    A nested function is pickled by value. It can therefore report that a worker lacks cleansheet, and the scheduler
    does not need cleansheet at all.
    """

    def run_cleansheet_task(pickled_task: bytes) -> tuple[str | None, bytes]:
        hint = "Install the same version of cleansheet, with the same extras, on every worker, and restart them."
        try:
            from cleansheet import errors
            from cleansheet.common import project

            if not hasattr(project, "compute_code_digest") or project.compute_code_digest() != code_digest:
                return f"It runs another version of cleansheet. {hint}", b""
            function, arguments = pickle.loads(pickled_task)
            try:
                return None, pickle.dumps(function(*arguments))
            except errors.CleansheetError as error:
                return str(error), b""
        except ImportError as error:
            return f"It cannot import the module {error.name}. {hint}", b""

    return run_cleansheet_task
