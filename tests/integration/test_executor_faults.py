"""Local worker processes under Ctrl-C, a killed parent and their own death."""

import os

import pytest

from cleansheet.errors import CleansheetError
from cleansheet.ingest.executors import LocalExecutor
from support.harness import run_program, start_program


def test_ctrl_c_does_not_stop_workers_that_are_still_starting():
    script = """if True:
        import multiprocessing, os, signal
        from cleansheet.ingest.executors import LocalExecutor
        signal.signal(signal.SIGINT, signal.default_int_handler)
        def interrupt():
            for worker in multiprocessing.active_children():
                os.kill(worker.pid, signal.SIGINT)
        print(list(LocalExecutor(interrupt).map(abs, [(-1,), (-2,)], 2)))
    """
    assert run_program("python", "-c", script).stdout == "[1, 2]\n"


def test_workers_exit_when_the_parent_is_killed():
    script = """if True:
        import time
        from cleansheet.ingest.executors import LocalExecutor
        for _ in LocalExecutor().map(time.sleep, [(0,), (50,), (50,)], 2):
            print("working", flush=True)
    """
    with start_program("python", "-c", script) as parent:
        assert parent.stdout.readline() == "working\n"
        parent.kill()
        # The output ends only when no worker holds the pipe.
        parent.communicate(timeout=20)


def test_worker_death_raises_a_named_error():
    with pytest.raises(CleansheetError, match="worker process died"):
        list(LocalExecutor().map(os._exit, [(1,), (1,)], 2))
