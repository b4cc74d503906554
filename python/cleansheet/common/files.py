"""Write files atomically, and hash their content."""

import hashlib
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import xxhash

from cleansheet.errors import CleansheetError


@contextmanager
def atomic_write(path: Path) -> Iterator[Path]:
    """Yield a temporary path to write, then rename it to `path`, so that no reader sees a partly written file.

    Raises
    ------
    CleansheetError
        If the file cannot be written. `path` is then unchanged.
    """
    temp_path = path.absolute().with_name(f".{uuid.uuid4().hex}.tmp")
    try:
        temp_path.parent.mkdir(parents=True, exist_ok=True)
        # An unwritable directory fails here, before a library wraps the error in its own.
        temp_path.touch()
        yield temp_path
        temp_path.replace(path)
    except OSError as error:
        raise CleansheetError(f"{path} cannot be written: {error.strerror or error}.") from error
    finally:
        with suppress(OSError):
            temp_path.unlink()


def compute_file_digest(path: Path) -> str:
    """Return a hash of the content of the file at `path`."""
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, xxhash.xxh3_128).hexdigest()
