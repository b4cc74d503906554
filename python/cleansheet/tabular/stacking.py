"""Read CSV files that have the same header line as one table, because each call to the CSV parser has a high cost."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cleansheet.errors import UnreadableFileError
from cleansheet.tabular.headers import Columns, find_header
from cleansheet.tabular.readers import read_table
from cleansheet.tabular.table import Table


class Stack(NamedTuple):
    """The rows of several files, in order, and the index of each row's file. Each file counts as a sheet of `table`."""

    table: Table
    file_indices: NDArray[np.int64]


def iter_stacks(contents: Sequence[bytes], columns: Columns) -> Iterator[Stack]:
    """Yield a stack for each header with `columns` that is the first line of two or more of `contents`.

    A file is omitted if `read_table` could read it differently on its own. A stack's row numbers are not its files'.
    """
    groups: defaultdict[bytes, dict[int, bytes]] = defaultdict(dict)
    for index, content in enumerate(contents):
        header_line, newline, body = content.partition(b"\n")
        groups[header_line + newline][index] = body
    for header_line, bodies in groups.items():
        header = find_header(header_line, columns) if len(bodies) > 1 and _is_plain_text(header_line) else None
        if header is None:
            continue
        plain_bodies = {
            index: body.removesuffix(b"\n") + b"\n"
            for index, body in bodies.items()
            if _is_plain_text(body) and _has_complete_lines(body, header.delimiter.encode(), len(header.names))
        }
        try:
            table = read_table(b"".join((header_line, *plain_bodies.values())), columns)
        except UnreadableFileError:
            continue
        # An unnamed column is dropped from a file in which it is blank.
        if len(table) and all(map(str.strip, table.cells.column_names)):
            line_counts = [body.count(b"\n") for body in plain_bodies.values()]
            file_indices = np.repeat(list(plain_bodies), line_counts)[table.row_numbers - 2]
            table.sheet_names = file_indices.astype(str).astype(object)
            yield Stack(table, file_indices)


def _is_plain_text(content: bytes) -> bool:
    """Return whether `content` is UTF-8 whose lines end in LF or CRLF."""
    is_utf8 = content.isascii() or content.decode(errors="ignore").encode() == content
    return is_utf8 and b"\0" not in content and content.count(b"\r") == content.count(b"\r\n")


def _has_complete_lines(body: bytes, delimiter: bytes, column_count: int) -> bool:
    """Return whether no quoted cell of `body` spans lines, and its last row shows no sign of truncation."""
    if b'"' in body:
        body = re.sub(rb'(?<![^%b\n])(?:"[^"\n]*")+(?![^%b\r\n])' % (delimiter, delimiter), b"x", body)
    cells = body.rpartition(b"\n")[2].split(delimiter)
    is_complete = len(cells) == column_count and not any(cell.endswith((b".", b",")) for cell in cells)
    return b'"' not in body and (body.endswith(b"\n") or is_complete)
