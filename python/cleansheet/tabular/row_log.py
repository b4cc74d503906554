"""Record the rejected rows and invalid cells of a table, with the reason for each."""

import copy
from collections.abc import Callable, Mapping
from typing import Self

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

_MAX_LISTED_REJECTIONS = 1000


class RowLog:
    """The validity of each row of a table.

    Attributes
    ----------
    row_numbers : numpy.ndarray
        The number that a spreadsheet shows for each row.
    sheet_names : numpy.ndarray or None
        The sheet of each row, if the table has several.
    is_rejected, has_invalid_cell : numpy.ndarray
        Whether each row was rejected, and whether it has a cell that is invalid but optional.
    notes : list of str
        Messages that concern no single row.
    """

    def __init__(self, row_numbers: NDArray[np.int64]) -> None:
        self.row_numbers = row_numbers
        self.sheet_names: NDArray[np.object_] | None = None
        self.is_rejected = np.zeros(len(row_numbers), bool)
        self.has_invalid_cell = np.zeros(len(row_numbers), bool)
        self.notes: list[str] = []
        self._is_optional = False
        self._rejection_reasons: dict[int, str] = {}
        self._cell_errors: dict[tuple[int, str], None] = {}

    @property
    def optional(self) -> Self:
        """A view of this table in which an invalid cell is null and listed, but does not reject its row.

        For example, `table.optional.read_flags("is_first_time")`. Its `reject` only lists the reason.
        """
        view = copy.copy(self)
        view._is_optional = True
        return view

    def reject(self, condition: pa.Array | NDArray[np.bool_], reason: str | Callable[[int], str]) -> None:
        """Reject the rows where `condition` is true.

        `reason` is a string or a function of the row index. A row that is already rejected keeps its first reason.
        """
        mask = condition if isinstance(condition, np.ndarray) else condition.fill_null(False).to_numpy(False)
        if self._is_optional:
            self.has_invalid_cell |= mask
            for row in np.flatnonzero(mask)[: _MAX_LISTED_REJECTIONS - len(self._cell_errors)].tolist():
                self._cell_errors[row, reason if isinstance(reason, str) else reason(row)] = None
            return
        capacity = _MAX_LISTED_REJECTIONS - len(self._rejection_reasons)
        for row in np.flatnonzero(mask & ~self.is_rejected)[:capacity].tolist():
            self._rejection_reasons[row] = reason if isinstance(reason, str) else reason(row)
        self.is_rejected |= mask

    def select_valid_rows(self, columns: Mapping[str, pa.Array]) -> pa.Table:
        """Return `columns` as an Arrow table without the rejected rows."""
        rows = pa.table(dict(columns))
        return rows.filter(~self.is_rejected) if self.is_rejected.any() else rows

    def describe_row(self, row_index: int) -> str:
        """Return the row's location as a spreadsheet shows it, such as "sheet May, row 5"."""
        sheet = "" if self.sheet_names is None else f"sheet {self.sheet_names[row_index]}, "
        return f"{sheet}row {self.row_numbers[row_index]}"

    def get_rejection_reason(self, row_index: int) -> str:
        """Return the reason why the row at `row_index` was rejected."""
        fallback = f"it is invalid; only the first {_MAX_LISTED_REJECTIONS:,} reasons are recorded"
        return self._rejection_reasons.get(row_index, fallback)

    def list_rejections(self) -> tuple[str, ...]:
        """Return the messages for rejected rows in row order, the count of any others, and `list_warnings`."""
        unlisted_count = int(self.is_rejected.sum()) - len(self._rejection_reasons)
        messages = [f"{self.describe_row(row)}: {reason}" for row, reason in sorted(self._rejection_reasons.items())]
        messages += [f"{unlisted_count:,} more rows were rejected"] if unlisted_count else []
        return (*messages, *self.list_warnings())

    def list_warnings(self) -> tuple[str, ...]:
        """Return `notes`, and a message for each invalid optional cell of a valid row."""
        cell_messages = (
            f"{self.describe_row(row)}: {reason}; the row is used without that cell"
            for row, reason in sorted(self._cell_errors)
            if not self.is_rejected[row]
        )
        return (*self.notes, *cell_messages)
