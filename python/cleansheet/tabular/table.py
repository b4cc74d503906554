"""Convert a table's columns to text, numbers, dates or choices, recording each rejected row."""

import copy
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from cleansheet.common.names import normalize_name
from cleansheet.errors import UnreadableFileError
from cleansheet.tabular import dates, values
from cleansheet.tabular.columns import clean_text, fill_down, is_text, match_rows, try_cast_to_float
from cleansheet.tabular.headers import Columns, contains_columns, find_nearest_name, normalize_column_name
from cleansheet.tabular.row_log import RowLog


class Table(RowLog):
    """The cells of an input table, with typed column readers.

    Each reader takes the column's name followed by its aliases, and returns nulls if the column is missing.
    An invalid cell, or an empty one when `required` is true, is null and rejects its row: see `select_valid_rows`
    and `list_rejections`. Read through `optional` where an invalid cell should not reject its row.

    Parameters
    ----------
    cells : pyarrow.Table
        The unconverted cells, with the file's column names.
    row_numbers : numpy.ndarray, optional
        The number that a spreadsheet shows for each row. Defaults to counting from 1.
    """

    def __init__(self, cells: pa.Table, row_numbers: NDArray[np.int64] | None = None) -> None:
        super().__init__(np.arange(1, len(cells) + 1) if row_numbers is None else row_numbers)
        self.cells = cells
        self._null_columns: dict[pa.DataType, pa.Array] = {}
        self._normalized_names = [normalize_column_name(name) for name in cells.column_names]
        self._filled_columns: dict[int, pa.Array] = {}
        self._read_keys: set[str] = set()
        self._missing_names: dict[str, None] = {}

    @classmethod
    def from_text(cls, cells: pa.Table, header: Sequence[str], row_numbers: NDArray[np.int64]) -> Table:
        """Create a table from string cells, dropping empty rows, repeated headers and empty unnamed columns."""
        is_kept = ~match_rows(cells, [""] * len(header), [name.strip() for name in header])
        used_indices = [
            index
            for index, name in enumerate(header)
            if name.strip() or pc.any(pc.not_equal(pc.utf8_trim_whitespace(cells[index]), "")).as_py()
        ]
        cells = cells.rename_columns(header).select(used_indices)
        return cls(cells if is_kept.all() else cells.filter(is_kept), row_numbers[is_kept])

    @classmethod
    def concatenate_sheets(cls, sheets: Sequence[tuple[str, Table]]) -> Table:
        """Concatenate (sheet name, table) pairs, aligning columns by normalized name and occurrence."""
        if len(sheets) == 1:
            return sheets[0][1]
        original_names: dict[str, str] = {}
        keyed_tables = []
        for _, sheet in sheets:
            names = sheet._normalized_names
            keys = [repr((name, names[:index].count(name))) for index, name in enumerate(names)]
            original_names = dict(zip(keys, sheet.cells.column_names, strict=True)) | original_names
            keyed_tables.append(sheet.cells.rename_columns(keys))
        cells = pa.concat_tables(keyed_tables, promote_options="default").rename_columns(original_names)
        table = cls(cells, np.concatenate([sheet.row_numbers for _, sheet in sheets]))
        table.sheet_names = np.repeat(np.array([name for name, _ in sheets], object), list(map(len, keyed_tables)))
        return table

    def __len__(self) -> int:
        return len(self.cells)

    def with_columns(self, columns: Mapping[str, pa.Array]) -> Table:
        """Return a view of this table that also has `columns`. A row that the view rejects is rejected in both."""
        view = copy.copy(self)
        view.cells = pa.table([*self.cells.columns, *columns.values()], names=[*self.cells.column_names, *columns])
        view._normalized_names = [*self._normalized_names, *map(normalize_column_name, columns)]
        return view

    def fill_down(self, *names: str, group_keys: Sequence[pa.Array] = ()) -> None:
        """Make later reads of a column take each blank cell from above, within a sheet and a run of `group_keys`."""
        if (index := self._find_column_index(names)) is not None:
            sheet_keys = [] if self.sheet_names is None else [pa.array(self.sheet_names, pa.string())]
            self._filled_columns[index] = fill_down(self.read_raw(*names), [*group_keys, *sheet_keys])

    def is_blank_column(self, index: int) -> bool:
        """Return whether every cell of the column at `index` is blank."""
        return bool(match_rows(self.cells.select([index]), [""]).all())

    def describe_unread_columns(self, ignored_names: Iterable[str] = ()) -> dict[int, str]:
        """Return a message for each non-blank column that no reader has read, by column index.

        It suggests the nearest name that a reader did not find, so call this after the last read. `ignored_names` are
        the columns that the format defines but does not use.
        """
        known_keys = self._read_keys | set(map(normalize_column_name, ignored_names))
        messages = {}
        for index, (name, key) in enumerate(zip(self.cells.column_names, self._normalized_names, strict=True)):
            if key not in known_keys and not self.is_blank_column(index):
                nearest = find_nearest_name(name, tuple(self._missing_names))
                suggestion = f"; the nearest known column is {nearest}" if nearest else ""
                messages[index] = f"the column {name.strip() or f'number {index + 1}'} is not read{suggestion}"
        return messages

    def note_unread_columns(self, ignored_names: Iterable[str] = ()) -> None:
        """Add the messages of `describe_unread_columns` to `notes`, which `list_rejections` includes."""
        self.notes += self.describe_unread_columns(ignored_names).values()

    def has_columns(self, columns: Columns) -> bool:
        """Return whether the table has an alias of each of `columns`."""
        for column in columns:
            self._find_column_index((column,) if isinstance(column, str) else column, check_duplicates=False)
        return contains_columns(self._normalized_names, columns)

    def get_column_name(self, *names: str) -> str:
        """Return the column's name as the file spells it, or the first of `names` if it is missing."""
        index = self._find_column_index(names)
        return names[0] if index is None else self.cells.column_names[index].strip()

    def find_column_by_prefix(self, prefix: str) -> str | None:
        """Return the name of a column that is `prefix` followed by at most one word, or None."""
        key = normalize_column_name(prefix)
        for name, normalized_name in zip(self.cells.column_names, self._normalized_names, strict=True):
            words = normalize_name(name).replace("_", " ").split() if key in normalized_name else []
            if key in ("".join(words), "".join(words[:-1])):
                return str(name)
        return None

    def get_null_column(self, data_type: pa.DataType) -> pa.Array:
        """Return a column of nulls. It is cached, because each takes as much memory as a populated column."""
        if data_type not in self._null_columns:
            self._null_columns[data_type] = pa.nulls(len(self), data_type)
        return self._null_columns[data_type]

    def read_raw(self, *names: str) -> pa.Array:
        """Return the unconverted cells: strings, or any type from Parquet."""
        index = self._find_column_index(names)
        if index is None:
            return pa.nulls(len(self))
        self._read_keys.add(self._normalized_names[index])
        return self._filled_columns[index] if index in self._filled_columns else self.cells[index].combine_chunks()

    def read_text(self, *names: str, required: bool = False) -> pa.Array:
        """Return trimmed strings, with markers such as "N/A" as null."""
        is_missing = self._find_column_index(names) is None
        text = self.get_null_column(pa.string()) if is_missing else clean_text(self._read_strings(names))
        if required:
            self.reject(text.is_null(), f"{self.get_column_name(*names)} is empty")
        return text

    def read_ids(self, *names: str, required: bool = False) -> pa.Array:
        """Return strings with "7.0" normalized to "7", because pandas writes nullable integer columns as floats."""
        text = self.read_text(*names, required=required)
        if pa.types.is_floating(self.read_raw(*names).type):
            return self.convert(lambda number: f"{float(number):.15g}", pa.string(), *names)
        if text.null_count == len(text) or pc.all(pc.ascii_is_alnum(text)).as_py():
            return text
        return pc.replace_substring_regex(text, r"^(\d+)[.,]0$", r"\1")

    def read_numbers(self, *names: str, low: float = -1e15, high: float = 1e15, required: bool = False) -> pa.Array:
        """Return floats, rejecting rows outside `low` to `high`.

        A comma is a decimal separator: no value in this data is large enough to need a thousands separator.
        A number may be followed by the unit that ends the column's name, as in "19.2 m", but by no other.
        """
        cells = self.read_raw(*names)
        if cells.null_count == len(cells) and not required:
            return self.get_null_column(pa.float64())
        is_numeric = pa.types.is_floating(cells.type) or pa.types.is_integer(cells.type)
        numbers = cells.cast(pa.float64(), safe=False) if is_numeric else self._parse_numbers(cells, names)
        floats, name = numbers.to_numpy(zero_copy_only=False), self.get_column_name(*names)
        is_out_of_range = (floats < low) | (floats > high)
        self.reject(is_out_of_range, lambda row: f"{name} is {floats[row]:g}, outside {low:g} to {high:g}")
        if required:
            self.reject(np.isnan(floats), f"{name} is empty")
        is_null = np.isnan(floats) | is_out_of_range
        return pa.array(floats, mask=is_null) if is_null.any() else numbers

    def read_flags(self, *names: str) -> pa.Array:
        """Return booleans."""
        return self.convert(values.parse_flag, pa.bool_(), *names)

    def read_dates(self, *names: str, required: bool = False) -> pa.Array:
        """Return dates, inferring the order of day, month and year from the entire column."""
        orders = dates.infer_orders(self._list_distinct_texts(names))
        return self.convert(partial(dates.parse_date, orders=orders), pa.date32(), *names, required=required)

    def read_minutes(self, *names: str) -> pa.Array:
        """Return match times in minutes, inferring from the entire column whether 01:07:00 is 67:00 or 1:07."""
        has_hours = values.infer_has_hours(self._list_distinct_texts(names))
        return self.convert(partial(values.parse_minute, has_hours=has_hours), pa.float64(), *names)

    def read_choices(self, aliases: Mapping[str, str], *names: str, required: bool = False) -> pa.Array:
        """Return the canonical value that `aliases` maps each cell to, ignoring case and spacing.

        A rejection reason lists the first alias of each canonical value.
        """
        choices = {normalize_column_name(alias): choice for alias, choice in aliases.items()}

        def parse_choice(text: str) -> str | None:
            choice = choices.get(normalize_column_name(text))
            if choice is None and (required or not values.is_unknown(text)):
                first_aliases = {value: alias for alias, value in reversed(list(aliases.items()))}
                raise ValueError(f"not one of {', '.join(sorted(first_aliases.values()))}")
            return choice

        return self.convert(parse_choice, pa.string(), *names, required=required)

    def convert(
        self, parse: Callable[[str], Any], data_type: pa.DataType, *names: str, required: bool = False
    ) -> pa.Array:
        """Convert a column by calling `parse` once for each distinct non-null string.

        Parameters
        ----------
        parse : callable
            Raises ValueError to reject the row. The message completes the sentence "<column> is '<text>', ".
        data_type : pyarrow.DataType
            The type of the result.
        *names : str
            The column's name and aliases.
        required : bool
            Whether an empty cell rejects its row.

        Returns
        -------
        pyarrow.Array
            One value per row, null where the cell is empty or invalid.
        """
        if self._find_column_index(names) is None and not required:
            return self.get_null_column(data_type)
        encoded = self._read_strings(names).dictionary_encode(null_encoding="encode")
        results, reasons = [], {}
        for code, text in enumerate(clean_text(encoded.dictionary).to_pylist()):
            if text is None and required:
                reasons[code] = f"{self.get_column_name(*names)} is empty"
            try:
                results.append(None if text is None else parse(text))
            except ValueError as error:
                results.append(None)
                reasons[code] = f"{self.get_column_name(*names)} is '{text[:60]}', {error}"
        if reasons:
            codes = encoded.indices.to_numpy()
            self.reject(np.isin(codes, list(reasons)), lambda row: reasons[codes[row]])
        return pa.array(results, data_type).take(encoded.indices)

    def _list_distinct_texts(self, names: Sequence[str]) -> list[str]:
        return list(self.read_text(*names).unique().drop_null().to_pylist())

    def _find_column_index(self, names: Sequence[str], *, check_duplicates: bool = True) -> int | None:
        """Return the index of the first of `names` that is present. Duplicate columns must have equal content."""
        key = next((key for key in map(normalize_column_name, names) if key in self._normalized_names), None)
        if key is None:
            self._missing_names |= dict.fromkeys(names)
            return None
        first, *duplicates = (index for index, name in enumerate(self._normalized_names) if name == key)
        if check_duplicates and any(not self.cells[index].equals(self.cells[first]) for index in duplicates):
            raise UnreadableFileError(f"two columns are named {self.cells.column_names[first]}")
        return first

    def _read_strings(self, names: Sequence[str]) -> pa.Array:
        try:
            return self.read_raw(*names).cast(pa.string())
        except pa.ArrowException as error:
            raise UnreadableFileError(f"the column {self.get_column_name(*names)} must hold scalar values") from error

    def _parse_numbers(self, cells: pa.Array, names: Sequence[str]) -> pa.Array:
        if is_text(cells) and (numbers := try_cast_to_float(cells)) is not None:
            return numbers
        name = next((name for name in names if normalize_column_name(name) in self._normalized_names), names[0])
        return self.convert(partial(values.parse_number, unit=name.rpartition("_")[2]), pa.float64(), *names)
