"""Configure logging for the commands that write to a lake."""

import contextlib
import logging
import shutil
from collections.abc import Iterator
from pathlib import Path

from cleansheet.cli.interrupts import restore_interrupts
from cleansheet.errors import CleansheetError

logger = logging.getLogger("cleansheet")


@contextlib.contextmanager
def capture_logs(directory: Path | None, *, verbose: bool) -> Iterator[None]:
    """Write the package's log to `directory`, replacing the previous logs, and with `verbose` to standard error."""
    handlers: list[logging.Handler] = [logging.StreamHandler() if verbose else logging.NullHandler()]
    if directory:
        shutil.rmtree(directory, ignore_errors=True)
        directory.mkdir()
        handlers.append(logging.FileHandler(directory / "cleansheet.log", encoding="utf-8", errors="backslashreplace"))
    logger.setLevel(logging.DEBUG if verbose else logging.INFO)
    # One of dbt's dependencies adds a handler to the root logger.
    logger.propagate = False
    # A full disk is reported by the command, and must not also print a traceback for each log record.
    logging.raiseExceptions = False
    for handler in handlers:
        handler.setFormatter(logging.Formatter("%(asctime)s %(levelname)s %(name)s: %(message)s"))
        logger.addHandler(handler)
    try:
        with restore_interrupts():
            yield
    except Exception as error:
        logger.error("The command failed: %s", error, exc_info=not isinstance(error, CleansheetError))
        raise
    finally:
        for handler in handlers:
            logger.removeHandler(handler)
            with contextlib.suppress(OSError):
                handler.close()
