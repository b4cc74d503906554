"""Explain why no provider reads a file: its format is known but unsupported, or its table lacks a column."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from cleansheet.ingest.providers import penalty_tables, registry, statsbomb
from cleansheet.ingest.providers.shot_tables import spreadsheet, vocabulary
from cleansheet.ingest.providers.statsbomb import dialects
from cleansheet.tabular import Columns, has_columns
from cleansheet.tabular.encoding import decode_unicode
from cleansheet.tabular.headers import (
    MAX_COLUMNS,
    contains_columns,
    find_nearest_name,
    has_too_many_columns,
    list_candidate_headers,
    normalize_column_name,
)

_R_SUFFIXES = (".rds", ".rda", ".rdata")
_SPADL_COLUMNS = ("period_id", "time_seconds", ("start_x", "dx"), ("type_id", "type_name", "actiontype"))
# A file of any suffix is taken for a table if its header has this many of a format's columns.
_MIN_KNOWN_NAMES = 3
_MAX_LISTED_NAMES = 8


class TableFormat(NamedTuple):
    """A table format's required columns, and other column names that suggest it."""

    description: str
    columns: Columns
    other_names: Sequence[str] = ()

    def get_known_keys(self) -> set[str]:
        names = (name for column in self.columns for name in _get_aliases(column))
        return set(map(normalize_column_name, (*names, *self.other_names)))


def describe_unsupported_format(suffix: str, prefix: bytes) -> str | None:
    """Return the rejection reason for a file in a format that is recognised but not read, or None."""
    if suffix.lower() in _R_SUFFIXES:
        return f"it is an R data file ({suffix}), which cleansheet does not read: save it from R with write.csv()"
    text = decode_unicode(prefix, "replace")
    if "<ALL_INSTANCES" in text:
        return (
            "it is Sportscode XML, whose codes differ for each analyst: export the shots as CSV, with the columns of "
            "`cleansheet template shots`"
        )
    if "<PutDataRequest" in text and "<Event " in text:
        return (
            "it holds Sportec events, which cleansheet does not read: use another provider's events of the match, or "
            "put its shots in `cleansheet template shots`"
        )
    is_spadl_json = all(f'"{name}"' in text for name in ("period_id", "time_seconds", "start_x"))
    if is_spadl_json or has_columns(prefix, _SPADL_COLUMNS):
        return (
            "it holds SPADL actions, which do not say whether a shot was on target: use the provider's files from "
            "which they were converted"
        )
    return None


def describe_missing_columns(names: Sequence[str], formats: Sequence[TableFormat]) -> str:
    """Return the required columns that the header `names` lacks, for the one of `formats` that it most resembles."""
    keys = set(map(normalize_column_name, names))
    table_format = max(formats, key=lambda candidate: len(keys & candidate.get_known_keys()))
    known_keys = table_format.get_known_keys()
    unknown_names = tuple(name.strip()[:60] for name in names if normalize_column_name(name) not in {"", *known_keys})
    missing = []
    for aliases in map(_get_aliases, table_format.columns):
        if not contains_columns(keys, [aliases]):
            nearest = find_nearest_name(aliases[0], unknown_names)
            missing.append(f"the column {aliases[0]} is missing" + (f" (the nearest is {nearest})" if nearest else ""))
    reason = f"to be read as {table_format.description}, {' and '.join(missing) or 'its header must be in one row'}"
    listed_names = ", ".join(unknown_names[:_MAX_LISTED_NAMES]) + ", ..." * (len(unknown_names) > _MAX_LISTED_NAMES)
    return f"{reason}; its other columns are {listed_names}" if unknown_names else reason


def describe_unread_table(prefix: bytes, formats: Sequence[TableFormat], *, is_table: bool) -> str | None:
    """Return why a table has none of `formats`, or None if the file that starts with `prefix` is not a table.

    `is_table` says that the file's suffix is that of a table, so any line with several names can be its header.
    """
    known_keys = [table_format.get_known_keys() for table_format in formats]
    headers = list_candidate_headers(prefix)
    width_counts = Counter((header.delimiter, len(header.names)) for header in headers)
    scored_headers = (
        (max(len(header.normalized_names & keys) for keys in known_keys), len(header.normalized_names), header.names)
        for header in headers
        # A sentence can list column names too, but has no row of the same width.
        if is_table or width_counts[header.delimiter, len(header.names)] > 1
    )
    known_count, name_count, names = max(scored_headers, key=lambda entry: entry[:2], default=(0, 0, []))
    if known_count >= _MIN_KNOWN_NAMES:
        return describe_missing_columns(names, formats)
    if is_table and has_too_many_columns(prefix):
        return f"it has more than {MAX_COLUMNS:,} columns, the limit for a table: delete those that are not needed"
    is_text = all(name.isprintable() for name in names)
    return describe_missing_columns(names, formats) if is_table and is_text and name_count > 1 else None


def list_table_formats() -> list[TableFormat]:
    """Return the table formats that a build reads: the plain shot table, then that of each provider with `COLUMNS`."""
    templates = {spreadsheet.NAME: vocabulary.TEMPLATE, penalty_tables.NAME: penalty_tables.vocabulary.TEMPLATE}
    return [
        TableFormat(
            provider.FORMAT_DESCRIPTION,
            columns,
            [column.name for column in templates.get(provider.NAME, getattr(provider, "TEMPLATE", ()))],
        )
        for provider in sorted(registry.PROVIDERS, key=lambda provider: provider is not spreadsheet)
        if (columns := dialects.COLUMNS if provider is statsbomb else getattr(provider, "COLUMNS", None))
    ]


def _get_aliases(column: str | tuple[str, ...]) -> tuple[str, ...]:
    return (column,) if isinstance(column, str) else column
