"""Load the sheets of a workbook as strings, in memory that is proportional to the workbook's content."""

import io
import re
import zipfile
import zlib
from functools import lru_cache, reduce
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from cleansheet.errors import UnreadableFileError
from cleansheet.tabular.headers import MAX_COLUMNS

ZIP_MAGIC = b"PK\x03\x04"
# A corrupt archive can also look encrypted, or appear to use an unknown compression method.
ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, RuntimeError)
_MAX_UNCOMPRESSED_BYTES = 2 * 1024**3
_MAX_SHEET_CELLS = 50_000_000
# A sheet may span this many cells, plus one for every two bytes of its XML.
_BASE_SHEET_CELLS = 200_000
_USED_CELL_PATTERN = re.compile(rb""" r=["']([A-Z]{1,7}\d{1,9})["'][^>/]*+>""")
_REFERENCE_PATTERN = re.compile(rb"""( r=["'][A-Z]*)(\d{1,9})(?=["'])""")
_ODS_ELEMENT_PATTERN = re.compile(rb"<table:(table|table-row|table-cell|covered-table-cell)(\s[^>]*)?>")
_ODS_REPEAT_PATTERN = re.compile(rb'-repeated="(\d{1,9})"')


class LoadedSheet(NamedTuple):
    """A sheet's cells, and the number that a spreadsheet shows for each of their rows."""

    name: str
    cells: pa.Table
    row_numbers: NDArray[np.int64]
    is_hidden: bool


@lru_cache(maxsize=1)
def load_sheets(content: bytes) -> list[LoadedSheet]:
    """Return the non-empty sheets. The last result is cached, because format detection loads the workbook first.

    Raises
    ------
    UnreadableFileError
        If the workbook is corrupt, encrypted or too large.
    """
    import fastexcel

    try:
        content, row_numbers = _limit_extent(content) if content.startswith(ZIP_MAGIC) else (content, None)
        workbook = fastexcel.read_excel(content)
        sheets = (
            workbook.load_sheet(name, header_row=None, skip_rows=0, dtypes="string") for name in workbook.sheet_names
        )
        return [
            LoadedSheet(
                sheet.name,
                pa.table(sheet.to_arrow()),
                np.arange(1, sheet.height + 1) if row_numbers is None else row_numbers[: sheet.height],
                sheet.visible != "visible",
            )
            for sheet in sheets
            if sheet.width
        ]
    except (fastexcel.FastExcelError, *ZIP_ERRORS) as error:
        raise UnreadableFileError("the workbook is damaged or password-protected") from error


def _limit_extent(content: bytes) -> tuple[bytes, NDArray[np.int64] | None]:
    """Return a workbook that is safe to load and, if its empty rows had to be removed, the numbers of the others.

    fastexcel allocates every cell up to the last used one, and aborts the process if that allocation fails. A sheet's
    declared dimension may be absent or wrong, so the cells themselves are scanned.
    """
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        if sum(member.file_size for member in archive.infolist()) > _MAX_UNCOMPRESSED_BYTES:
            raise UnreadableFileError("the workbook is over 2 GB uncompressed: save it as CSV or Parquet")
        if "content.xml" in archive.namelist():
            _check_ods_extent(archive.read("content.xml"))
        sheet_names = [name for name in archive.namelist() if re.fullmatch(r"xl/worksheets/[^/]+\.xml", name)]
        extents = [extent for name in sheet_names if (extent := _scan_extent(archive.read(name)))]
        if all(extent.fits(extent.row_numbers[-1]) for extent in extents):
            return content, None
        row_numbers = np.unique(np.concatenate([extent.row_numbers for extent in extents]))
        for extent in extents:
            extent.check(int(np.searchsorted(row_numbers, extent.row_numbers[-1], side="right")))
        new_numbers = {number: index for index, number in enumerate(row_numbers.tolist(), 1)}

        def renumber(match: re.Match[bytes]) -> bytes:
            # A row without values can take any number, because its cells are not loaded.
            return b"%s%d" % (match[1], new_numbers.get(int(match[2]), 1))

        compacted = io.BytesIO()
        with zipfile.ZipFile(compacted, "w") as output:
            for name in dict.fromkeys(archive.namelist()):
                member = archive.read(name)
                output.writestr(name, _REFERENCE_PATTERN.sub(renumber, member) if name in sheet_names else member)
    return compacted.getvalue(), row_numbers


class _Extent(NamedTuple):
    """The rows that hold a value, in ascending order, and the number of columns up to the last value."""

    row_numbers: NDArray[np.int64]
    column_count: int
    xml_size: int

    def fits(self, row_count: int) -> bool:
        max_cells = min(_BASE_SHEET_CELLS + self.xml_size // 2, _MAX_SHEET_CELLS)
        return self.column_count <= MAX_COLUMNS and self.column_count * row_count <= max_cells

    def check(self, row_count: int) -> None:
        if not self.fits(row_count):
            raise UnreadableFileError(
                f"a sheet has values as far as row {self.row_numbers[-1]:,} and column {self.column_count:,}, but the "
                f"limits are {MAX_COLUMNS:,} columns and {_MAX_SHEET_CELLS:,} cells, or fewer if most are empty: "
                "delete the rows and columns beyond the table, or save it as CSV"
            )


def _scan_extent(xml: bytes) -> _Extent | None:
    references = pa.array(_USED_CELL_PATTERN.findall(xml), pa.string())
    if not len(references):
        return None
    rows = pc.ascii_ltrim(references, "ABCDEFGHIJKLMNOPQRSTUVWXYZ").unique().cast(pa.int64())
    column_count = max(
        reduce(lambda count, letter: 26 * count + ord(letter) - ord("A") + 1, letters, 0)
        for letters in pc.ascii_rtrim(references, "0123456789").unique().to_pylist()
    )
    return _Extent(np.sort(rows.to_numpy()), column_count, len(xml))


def _check_ods_extent(xml: bytes) -> None:
    """Check each sheet of an OpenDocument file, whose rows and cells have repeat counts instead of references."""
    row_count = column_count = max_column_count = 0
    for element in _ODS_ELEMENT_PATTERN.finditer(xml):
        attributes = element[2] or b""
        repeat_count = int(match[1]) if (match := _ODS_REPEAT_PATTERN.search(attributes)) else 1
        if element[1] == b"table":
            row_count = max_column_count = 0
        elif element[1] == b"table-row":
            row_count, column_count = row_count + repeat_count, 0
        else:
            column_count += repeat_count
            if b"office:value-type" in attributes:
                max_column_count = max(max_column_count, column_count)
                _Extent(np.array([row_count]), max_column_count, len(xml)).check(row_count)
