"""Measure a command's wall-clock time, and the peak memory of its process tree."""

import contextlib
import statistics
import subprocess
import tempfile
import threading
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import psutil

# A job that takes at least this long has a small relative variance, so it runs once.
_SINGLE_RUN_THRESHOLD_S = 45


@dataclass(frozen=True)
class Job:
    """A command to time. `prepare` is called before each run, and is not timed."""

    command: Sequence[str | Path | int]
    prepare: Callable[[], object] = lambda: None


@dataclass(frozen=True)
class Timing:
    """Wall-clock time and, if it was measured, the peak resident memory of the process tree."""

    seconds: float
    peak_mb: float | None = None


def time_jobs(jobs: Sequence[Job], run_count: int) -> list[Timing]:
    """Return each job's median time and maximum peak memory over `run_count` runs.

    The runs are interleaved, so that a drift in the machine's speed affects all jobs equally.
    """
    runs_by_job: list[list[Timing]] = [[] for _ in jobs]
    for _ in range(run_count):
        for job, runs in zip(jobs, runs_by_job, strict=True):
            if not runs or runs[0].seconds < _SINGLE_RUN_THRESHOLD_S:
                job.prepare()
                runs.append(time_command(job.command))
    return [
        Timing(statistics.median(run.seconds for run in runs), max(run.peak_mb or 0 for run in runs))
        for runs in runs_by_job
    ]


def time_command(command: Sequence[str | Path | int]) -> Timing:
    """Run `command` once and return its timing. Raise RuntimeError if its exit status is not zero."""
    rss_samples = [0]
    with tempfile.TemporaryFile() as output:
        start_time = time.perf_counter()
        process = subprocess.Popen(list(map(str, command)), stdout=output, stderr=output)
        threading.Thread(target=_sample_memory, args=(process, rss_samples), daemon=True).start()
        process.wait()
        seconds = time.perf_counter() - start_time
        if process.returncode:
            output.seek(0)
            output_tail = output.read().decode(errors="replace")[-3000:]
            raise RuntimeError(f"{command} exited with status {process.returncode}:\n{output_tail}")
    return Timing(seconds, max(rss_samples) / 1e6)


def _sample_memory(process: subprocess.Popen[bytes], rss_samples: list[int]) -> None:
    """Append the resident bytes of `process` and its descendants to `rss_samples` until it exits."""
    while process.returncode is None:
        time.sleep(0.02 if len(rss_samples) < 10 else 0.1)
        with contextlib.suppress(psutil.Error):
            parent = psutil.Process(process.pid)
            rss_samples.append(sum(member.memory_info().rss for member in (parent, *parent.children(recursive=True))))
