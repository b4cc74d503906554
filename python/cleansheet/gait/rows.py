"""Read a small table of clips as rows, with errors that name the file and row."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from cleansheet.errors import CleansheetError, UnreadableFileError
from cleansheet.tabular.readers import read_table

_MAX_BYTES = 20 * 1024**2


@dataclass(frozen=True)
class Row:
    """A table row. `cells` has every known column, with an empty string where the file has no value."""

    location: str
    cells: dict[str, str]

    def make_error(self, problem: str) -> CleansheetError:
        return CleansheetError(f"{self.location}: {problem}.")


def read_rows(file: Path, columns: Mapping[str, tuple[str, ...]]) -> list[Row]:
    """Read `file`. `columns` maps each column name to its aliases. Only the first column is required."""
    column_names = [(name, *aliases) for name, aliases in columns.items()]
    try:
        if file.stat().st_size > _MAX_BYTES:
            raise UnreadableFileError("the file exceeds the 20 MB limit for a list of clips")
        table = read_table(file.read_bytes(), column_names[:1])
        cells = [table.read_text(*names).fill_null("").to_pylist() for names in column_names]
        if rejections := table.list_rejections():
            raise UnreadableFileError(rejections[0])
    except OSError as error:
        raise CleansheetError(f"{file} cannot be read: {error.strerror}.") from error
    except UnreadableFileError as error:
        raise CleansheetError(f"{file} cannot be used: {error}.") from error
    rows = enumerate(zip(*cells, strict=True))
    return [Row(f"{file}, {table.describe_row(row)}", dict(zip(columns, values, strict=True))) for row, values in rows]
