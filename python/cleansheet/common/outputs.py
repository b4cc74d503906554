"""Write a command's output file, without replacing a file that the user wrote or edited.

The digest of each output is recorded as an empty file in the user's state directory. An output is therefore recognised
in any format and after a move, and is no longer recognised once it has been edited.
"""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path

from cleansheet.common.files import atomic_write, compute_file_digest
from cleansheet.errors import CleansheetError

# Set by the `--overwrite` option for the duration of a command.
IS_OVERWRITE_ALLOWED = ContextVar("is_overwrite_allowed", default=False)


@contextmanager
def write_output(path: Path) -> Iterator[Path]:
    """Yield a temporary path to write, then rename it to `path` as `atomic_write` does, and record it as an output.

    Raises
    ------
    CleansheetError
        If `path` cannot be written, or if `check_output` protects it and the new content differs.
    """
    with atomic_write(path) as temp_path:
        yield temp_path
        if path.is_file() and compute_file_digest(path) != compute_file_digest(temp_path):
            check_output(path)
        record_output(temp_path)


def check_output(path: Path) -> None:
    """Raise CleansheetError if `path` has content other than a recorded output, unless overwriting is allowed."""
    if IS_OVERWRITE_ALLOWED.get() or not path.is_file() or not path.stat().st_size:
        return
    if not _get_record_path(path).exists():
        raise CleansheetError(
            f"{path} exists already, and cleansheet did not write it or it has been edited since. "
            "Choose another name, or pass --overwrite to replace it."
        )


def record_output(path: Path) -> None:
    """Record the content of `path` as an output. If that fails, replacing the file later needs `--overwrite`."""
    with suppress(OSError):
        record_path = _get_record_path(path)
        record_path.parent.mkdir(parents=True, exist_ok=True)
        record_path.touch()


def _get_record_path(path: Path) -> Path:
    from platformdirs import user_state_path

    return user_state_path("cleansheet", appauthor=False) / "outputs" / compute_file_digest(path)
