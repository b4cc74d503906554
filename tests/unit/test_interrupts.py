"""Ctrl-C is reported as Ctrl-C, even when DuckDB is the first to see it."""

import signal
import threading

import duckdb
import pytest

from cleansheet.cli.interrupts import restore_interrupts


def test_ctrl_c_during_a_query_raises_keyboard_interrupt():
    signal.signal(signal.SIGINT, signal.default_int_handler)
    with duckdb.connect(config={"threads": 1}) as connection, pytest.raises(KeyboardInterrupt), restore_interrupts():
        threading.Timer(0.2, signal.raise_signal, (signal.SIGINT,)).start()
        connection.execute("select max(hash(a.range, b.range)) from range(100000) a, range(100000) b").fetchall()


def test_other_errors_pass_through():
    with pytest.raises(RuntimeError), restore_interrupts():
        raise RuntimeError("Query interrupted")
