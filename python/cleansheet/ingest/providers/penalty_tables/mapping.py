"""Map the columns and values of a third-party penalty table to those of the template."""

from functools import cache, cached_property
from pathlib import Path

import msgspec
import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from cleansheet.errors import CleansheetError, UnreadableFileError
from cleansheet.ingest.providers.penalty_tables.vocabulary import EXTRA_COLUMNS, TEMPLATE
from cleansheet.tabular import Table, read_table
from cleansheet.tabular.encoding import decode_text
from cleansheet.tabular.headers import normalize_column_name


class ColumnRule(msgspec.Struct, forbid_unknown_fields=True):
    """How one template column is derived from the source table."""

    source: str | list[str] = msgspec.field(name="from", default_factory=list)
    values: dict[str, str] = {}
    fill_down: bool = False
    always: str | None = None

    @property
    def names(self) -> tuple[str, ...]:
        return (self.source,) if isinstance(self.source, str) else tuple(self.source)


class ColumnMapping(msgspec.Struct, forbid_unknown_fields=True, dict=True):
    """The content of a mapping file: a source column name or a rule for each template column."""

    columns: dict[str, str | ColumnRule]
    skip_rows_without: str | None = None

    @property
    def rules(self) -> dict[str, ColumnRule]:
        return {name: ColumnRule(rule) if isinstance(rule, str) else rule for name, rule in self.columns.items()}

    @cached_property
    def required_columns(self) -> list[tuple[str, ...]]:
        names = [rule.names for rule in self.rules.values() if rule.names and "" not in rule.names]
        return list(dict.fromkeys([*names, *([(self.skip_rows_without,)] if self.skip_rows_without else [])]))

    def apply(self, content: bytes) -> Table:
        """Parse the source file `content`, and return its kicks with the template's columns."""
        source = read_table(content, self.required_columns)
        cells = pa.table({name: _apply_rule(source, rule) for name, rule in self.rules.items()})
        # Lookup lists beside the table can extend below its last row.
        key_columns = [(self.skip_rows_without,)] if self.skip_rows_without else self.required_columns
        is_kick = np.any(
            [_read_first_column(source, names).is_valid().to_numpy(False) for names in key_columns], axis=0
        )
        return Table(cells.filter(is_kick), source.row_numbers[is_kick])


def read_mapping(file: Path) -> ColumnMapping:
    """Parse the TOML mapping in `file`.

    Raises
    ------
    CleansheetError
        If `file` is invalid, maps to an unknown template column, or names no source column.
    """
    try:
        mapping = msgspec.toml.decode(decode_text(file.read_bytes()), type=ColumnMapping)
    except (msgspec.DecodeError, UnreadableFileError) as error:
        raise CleansheetError(f"{file} is not a column mapping: {error}") from error
    valid_names = [*(column.name for column in TEMPLATE), *EXTRA_COLUMNS]
    if unknown := [name for name in mapping.columns if name not in valid_names]:
        raise CleansheetError(f"{file} maps {unknown[0]}, which is not one of {', '.join(valid_names)}.")
    if not mapping.required_columns:
        raise CleansheetError(f"{file} names no column of the table.")
    return mapping


@cache
def load_shipped_mappings() -> list[ColumnMapping]:
    """Return the mappings for known public tables, from the package's `mappings` directory."""
    return [read_mapping(file) for file in sorted(Path(__file__).with_name("mappings").glob("*.toml"))]


def _apply_rule(table: Table, rule: ColumnRule) -> pa.Array:
    if rule.always is not None:
        return pa.repeat(rule.always, len(table))
    cells = _read_first_column(table, rule.names)
    if rule.values:
        replacements = {_normalize_value(value): replacement for value, replacement in rule.values.items()}
        cells = pa.array(
            [cell and replacements.get(_normalize_value(cell), cell) for cell in cells.to_pylist()], pa.string()
        )
    return pc.fill_null_forward(cells) if rule.fill_down else cells


def _normalize_value(value: str) -> str:
    """Return `value` trimmed and case-folded. Signs are kept, because some tables encode sides as -1, 0 and 1."""
    return value.strip().casefold()


def _read_first_column(table: Table, names: tuple[str, ...]) -> pa.Array:
    """Return the first column with one of `names`. A second column with the same name is a lookup list."""
    keys = [normalize_column_name(name) for name in table.cells.column_names]
    index = next(
        (keys.index(normalize_column_name(name)) for name in names if normalize_column_name(name) in keys), None
    )
    if index is None:
        return pa.nulls(len(table), pa.string())
    return Table(pa.table({"cell": table.cells[index]})).read_ids("cell")
