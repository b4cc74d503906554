"""Locate a table's header by its column names, with any delimiter and any preceding title rows."""

import csv
import difflib
import io
import itertools
from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from cleansheet.common.names import normalize_name
from cleansheet.tabular.encoding import decode_unicode

# The columns that a header must contain. A tuple lists the aliases of one column.
type Columns = Sequence[str | tuple[str, ...]]

PREFIX_BYTES = 65536
MAX_HEADER_ROW = 50
MAX_COLUMNS = 2000
_MIN_NAME_SIMILARITY = 0.55
_DELIMITERS = ",;\t|"
_ASCII_PUNCTUATION = bytes(code for code in range(128) if not chr(code).isalnum() and chr(code) != "\n")
# Every mart and export has the first column, and every scored table has the second.
_OUTPUT_MARKERS = ("is_simulated", "psxg_model_hash")


class Header(NamedTuple):
    """A candidate header: a line near the top of a text file, split at one delimiter."""

    line_index: int
    delimiter: str
    names: list[str]
    normalized_names: frozenset[str]


@lru_cache(maxsize=4096)
def normalize_column_name(name: str) -> str:
    """Return a key that is equal for spellings such as `goalCrossedY`, `goal_crossed_y` and `Goal crossed (Y)`."""
    return normalize_name(name).replace(" ", "").replace("_", "")


def contains_columns(normalized_names: Collection[str], columns: Columns) -> bool:
    """Return whether `normalized_names` contains an alias of each of `columns`."""
    alias_groups = ((column,) if isinstance(column, str) else column for column in columns)
    return all(any(normalize_column_name(alias) in normalized_names for alias in aliases) for aliases in alias_groups)


@lru_cache(maxsize=4096)
def find_nearest_name(name: str, candidates: tuple[str, ...]) -> str | None:
    """Return the column name in `candidates` that is most similar to `name`, or None if none is similar."""
    names_by_key = {normalize_column_name(candidate): candidate for candidate in reversed(candidates)}
    keys = difflib.get_close_matches(normalize_column_name(name), names_by_key, n=1, cutoff=_MIN_NAME_SIMILARITY)
    return names_by_key[keys[0]] if keys else None


def has_columns(prefix: bytes, columns: Columns) -> bool:
    """Return whether `prefix`, the result of `read_file_prefix`, has a header with all of `columns`."""
    return find_header(prefix, columns) is not None


def is_own_output(prefix: bytes) -> bool:
    """Return whether `prefix`, the result of `read_file_prefix`, is from a file that cleansheet wrote."""
    # This runs on every input file, so search the bytes before splitting any line.
    if not any(marker.encode() in prefix.replace(b"\0", b"") for marker in _OUTPUT_MARKERS):
        return False
    if header := find_header(prefix, [_OUTPUT_MARKERS]):
        # Output with a `corrected_` column added is input again.
        return not any(name.startswith("corrected") for name in header.normalized_names)
    return b'"is_simulated":' in prefix


def find_header(prefix: bytes, columns: Columns) -> Header | None:
    """Return the first candidate header in `prefix` that has all of `columns`, or None."""
    if (keys := _list_plain_keys(prefix)) is not None and not contains_columns(keys, columns):
        return None
    # The header is nearly always the first line, and splitting the others would take most of the time.
    first_line = prefix[: prefix.find(b"\n") + 1]
    for header in list_candidate_headers(first_line):
        if len(header.names) > 1 and contains_columns(header.normalized_names, columns):
            return header
    candidates = list_candidate_headers(prefix)
    return next((line for line in candidates if contains_columns(line.normalized_names, columns)), None)


def has_too_many_columns(prefix: bytes) -> bool:
    """Return whether a line of `prefix` has more than MAX_COLUMNS cells, so that it is not a candidate header."""
    return any(line.count(mark) >= MAX_COLUMNS for line in prefix.splitlines() for mark in _DELIMITERS.encode())


@lru_cache(maxsize=4)
def list_candidate_headers(prefix: bytes) -> list[Header]:
    """Split each of the first MAX_HEADER_ROW non-empty lines at each delimiter that it contains."""
    candidates = []
    for index, line in itertools.islice(_iter_non_empty_lines(prefix), MAX_HEADER_ROW):
        for delimiter in [delimiter for delimiter in _DELIMITERS if delimiter in line] or ",":
            if line.count(delimiter) < MAX_COLUMNS:
                names = next(csv.reader([line[:PREFIX_BYTES]], delimiter=delimiter, skipinitialspace=True))
                candidates.append(Header(index, delimiter, names, _normalize_names(names)))
    # A title also has a single cell, so wider candidates take precedence.
    return sorted(candidates, key=lambda candidate: len(candidate.names) == 1)


@lru_cache(maxsize=1)
def _list_plain_keys(prefix: bytes) -> frozenset[str] | None:
    """Return a superset of the candidate headers' normalized names, or None if quotes make that slow to find."""
    text = "".join(line for _, line in itertools.islice(_iter_non_empty_lines(prefix), MAX_HEADER_ROW))
    if '"' in text:
        return None
    keys: set[str] = set()
    for delimiter in [delimiter for delimiter in _DELIMITERS if delimiter in text] or ",":
        keys |= _normalize_names(text.replace(delimiter, "\n").split("\n"))
    return frozenset(keys)


def _iter_non_empty_lines(prefix: bytes) -> Iterator[tuple[int, str]]:
    lines = io.StringIO(decode_unicode(prefix, "replace"), newline=None)
    return ((index, line) for index, line in enumerate(lines) if line.strip(_DELIMITERS + " \n"))


def _normalize_names(names: Sequence[str]) -> frozenset[str]:
    """Apply `normalize_column_name` to `names`. Most are cells of data, so ASCII ones are converted in one call."""
    ascii_names = "\n".join(filter(str.isascii, names)).encode().lower()
    keys = ascii_names.translate(None, _ASCII_PUNCTUATION).decode().split("\n")
    return frozenset((*keys, *map(normalize_column_name, itertools.filterfalse(str.isascii, names))))
