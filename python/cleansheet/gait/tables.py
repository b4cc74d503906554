"""Write the result tables from which the gait marts are built. Unknown values are null."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq
from filelock import FileLock

from cleansheet.common.files import atomic_write
from cleansheet.lake.gait_results import SCHEMAS

type Record = Mapping[str, Any]

# A new row replaces the existing rows that have the same values in these columns.
_UPSERT_KEYS = {
    "clips": ["path"],
    "results": ["command"],
    "confusion": ["command"],
    "predictions": ["path", "model_id"],
}


def write_rows(directory: Path, **tables: Sequence[Record]) -> None:
    """Upsert rows into the named tables, and create any missing table empty so that readers find all four."""
    directory.mkdir(parents=True, exist_ok=True)
    with FileLock(directory / ".lock"):
        for name, schema in SCHEMAS.items():
            file, rows = directory / f"{name}.parquet", list(tables.get(name, []))
            if rows or not file.exists():
                new_keys = {_get_upsert_key(name, row) for row in rows}
                kept_rows = [row for row in _read_existing_rows(file) if _get_upsert_key(name, row) not in new_keys]
                with atomic_write(file) as temp_path, temp_path.open("wb") as stream:
                    pq.write_table(pa.Table.from_pylist(kept_rows + rows, schema), stream)


def _get_upsert_key(table: str, row: Record) -> tuple[object, ...]:
    return tuple(row.get(column) for column in _UPSERT_KEYS[table])


def _read_existing_rows(file: Path) -> list[Record]:
    """Return the rows of `file`, or no rows if it is missing or corrupt."""
    try:
        with file.open("rb") as stream:
            return list(pq.ParquetFile(stream).read(use_threads=False).to_pylist())
    except FileNotFoundError, pa.ArrowInvalid:
        return []
