"""Recognize Ctrl-C behind another exception. DuckDB replaces `KeyboardInterrupt` with a plain `RuntimeError`."""

import contextlib
import signal
import threading
from collections.abc import Iterator


@contextlib.contextmanager
def restore_interrupts() -> Iterator[None]:
    """Raise `KeyboardInterrupt` in place of any exception that follows a SIGINT."""
    received = threading.Event()

    def handle_signal(*_: object) -> None:
        received.set()
        raise KeyboardInterrupt

    with contextlib.ExitStack() as stack:
        # A background job ignores SIGINT, and must continue to.
        if callable(signal.getsignal(signal.SIGINT)):
            stack.callback(signal.signal, signal.SIGINT, signal.signal(signal.SIGINT, handle_signal))
        try:
            yield
        except Exception as error:
            if received.is_set():
                raise KeyboardInterrupt from error
            raise
