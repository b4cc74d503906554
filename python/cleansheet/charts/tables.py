"""Convert and validate the input tables of charts, and read their keeper and their data credit."""

from typing import Any

import pandas as pd

from cleansheet.common.football_labels import format_credit
from cleansheet.errors import CleansheetError

type Table = Any
type Row = dict[str, Any]


def to_frame(table: Table) -> pd.DataFrame:
    """Convert a DuckDB relation, an Arrow table, a list of dicts or a single row to a DataFrame."""
    for method_name in ("to_pandas", "fetchdf"):
        if hasattr(type(table), method_name):
            return getattr(table, method_name)()
    return pd.DataFrame([dict(table)] if isinstance(table, dict | pd.Series) else table)


def read_mart(table: Table, mart_name: str, *required_columns: str) -> pd.DataFrame:
    """Convert `table` to a DataFrame, and check that it has `required_columns` and only one provider.

    Two providers may cover the same match, which a chart would count twice.
    """
    frame = to_frame(table)
    missing = [column for column in ("provider", *required_columns) if column not in frame]
    if missing and len(frame.columns):
        raise CleansheetError(f"This chart needs rows of {mart_name}. Missing columns: {', '.join(missing)}.")
    frame = frame.reindex(columns=[*frame.columns, *missing])
    if frame["provider"].nunique() > 1:
        providers = " and ".join(sorted(frame["provider"].dropna().unique()))
        raise CleansheetError(f"The rows mix {providers}, whose values cannot be summed. Filter on one provider.")
    return frame


def read_shots_on_target(table: Table, *required_columns: str) -> pd.DataFrame:
    """Return the rows of fct_shots that count in a keeper's totals: on target, and not in a shoot-out."""
    shots = read_mart(table, "fct_shots", "is_on_target", "is_shootout", "is_goal", "psxg", *required_columns)
    return shots[is_true(shots["is_on_target"]) & ~is_true(shots["is_shootout"])]


def check_unique_key(frame: pd.DataFrame, key_columns: list[str], expected_scope: str) -> None:
    """Raise `CleansheetError` if two rows have the same values in `key_columns`."""
    if duplicate_count := frame.duplicated(key_columns).sum():
        raise CleansheetError(
            f"Expected rows for {expected_scope}, but found {duplicate_count:,} duplicate values of "
            f"{', '.join(key_columns)}."
        )


def to_records(frame: pd.DataFrame) -> list[Row]:
    """Convert `frame` to a list of dicts, with None for NaN, NA and NaT."""
    rows: list[Row] = frame.astype(object).where(frame.notna(), None).to_dict("records")
    return rows


def is_true(column: pd.Series) -> pd.Series:
    """Return `column` as a boolean mask, in which null is False."""
    return column.astype("boolean").fillna(False).astype(bool)


def get_name_column(frame: pd.DataFrame) -> str:
    """Return the column that holds the keeper's display name."""
    return "goalkeeper_known_as" if "goalkeeper_known_as" in frame else "goalkeeper_name"


def get_constant_value(frame: pd.DataFrame, column: str) -> str:
    """Return the value that every row has in `column`, or "" if there is none.

    Null counts as a different value, so that a keeper is not named above shots that may be another's.
    """
    values = frame[column].unique() if column in frame else []
    return str(values[0]) if len(values) == 1 and pd.notna(values[0]) else ""


def is_simulated(frame: pd.DataFrame) -> bool:
    """Return whether any row is simulated."""
    return "simulated" in _list_providers(frame) or (
        "is_simulated" in frame and bool(is_true(frame["is_simulated"]).any())
    )


def get_credit(frame: pd.DataFrame) -> str:
    """Return the data credit for the providers of `frame`."""
    return format_credit(_list_providers(frame), is_simulated=is_simulated(frame))


def _list_providers(frame: pd.DataFrame) -> list[str]:
    # The career of a keeper who is mapped across providers has a comma-separated `providers` column.
    return [
        provider
        for column in ("provider", "providers")
        if column in frame
        for value in frame[column].dropna().unique()
        for provider in value.split(", ")
    ]
