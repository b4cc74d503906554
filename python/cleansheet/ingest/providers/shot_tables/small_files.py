"""Parse small plain shot tables together, because Arrow's cost per call far exceeds its cost per row.

CSV files with the same header are parsed as the sheets of one table. The reader decides some things for an entire
table, such as the order of day and month. A file therefore keeps its share of the result only if none of those
decisions could differ for the file alone, and no row of it is invalid. Any other file is left to
`spreadsheet.parse_file`.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import pairwise

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from cleansheet.errors import UnreadableFileError
from cleansheet.ingest.providers.base import ParseResult
from cleansheet.ingest.providers.shot_tables import completeness, lengths, matches, spreadsheet, vocabulary
from cleansheet.ingest.providers.shot_tables.fixtures import Fixture
from cleansheet.tabular import Table, dates
from cleansheet.tabular.headers import normalize_column_name
from cleansheet.tabular.stacking import iter_stacks

MAX_FILE_BYTES = 64 * 1024
# The meaning of an empty cell in these columns depends on the table's other rows.
_DENSE_COLUMNS = (
    *(vocabulary.MATCH_ID, vocabulary.SCORELINE, *vocabulary.TEAM_SCORES, *vocabulary.HOME_AND_AWAY_SCORES),
    vocabulary.HALF_MINUTES,
    *((f"pitch_{side}_{unit}",) for side in ("length", "width") for unit in lengths.METRES_PER_UNIT),
)
_ON_TARGET_KEYS = frozenset(map(normalize_column_name, vocabulary.ON_TARGET_OUTCOMES))


def parse_files(contents: Sequence[bytes]) -> dict[int, ParseResult]:
    """Return the result of `spreadsheet.parse_file` for some of `contents`, by index."""
    results: dict[int, ParseResult] = {}
    for stack, file_indices in iter_stacks(contents, spreadsheet.COLUMNS):
        with suppress(UnreadableFileError):
            results |= dict(_parse_stack(stack, file_indices))
    return results


def _parse_stack(stack: Table, file_indices: NDArray[np.int64]) -> Iterator[tuple[int, ParseResult]]:
    if lengths.has_alternative_columns(stack):
        return
    shots, fixtures, _ = spreadsheet.read_shots(stack)
    unread_messages = stack.describe_unread_columns(vocabulary.COMMENT_COLUMNS)
    row_indices = shots["event_order"].to_numpy()
    is_usable = np.zeros(len(stack), bool)
    is_usable[row_indices] = shots["is_complete"].to_numpy()
    is_usable &= ~(stack.has_invalid_cell | _find_dependent_rows(stack) | _find_shared_matches(fixtures, file_indices))

    first_rows = np.searchsorted(file_indices, file_indices)
    order_index = shots.schema.get_field_index("event_order")
    shots = shots.set_column(order_index, "event_order", [row_indices - first_rows[row_indices]])
    date_texts = stack.read_text(*matches.DATE).to_pylist()
    periods = stack.optional.read_choices(vocabulary.PERIODS, *vocabulary.PERIOD).to_pylist()
    outcomes, match_dates = shots["outcome"].to_pylist(), shots["match_date"].to_pylist()
    depths = shots["start_depth_m"].to_numpy()
    for start, stop in pairwise([*np.unique(first_rows).tolist(), len(stack)]):
        first_shot = int(np.searchsorted(row_indices, start))
        rows, shot_rows = slice(start, stop), slice(first_shot, first_shot + stop - start)
        if (
            not is_usable[rows].all()
            or lengths.are_mostly_distant(depths[shot_rows])
            or not _has_same_dates(dict(zip(date_texts[rows], match_dates[shot_rows], strict=True)))
        ):
            continue
        table, file_shots = Table(stack.cells[rows]), shots[shot_rows]
        is_unfiltered = completeness.has_every_category(outcomes[shot_rows], periods[rows])
        if is_unfiltered or not completeness.detect_filtering(table, {"outcome": file_shots["outcome"]}):
            messages = tuple(text for column, text in unread_messages.items() if not table.is_blank_column(column))
            yield int(file_indices[start]), spreadsheet.build_result(file_shots, fixtures[rows], messages)


def _find_shared_matches(fixtures: Sequence[Fixture], file_indices: NDArray[np.int64]) -> NDArray[np.bool_]:
    """Return a mask of the rows whose match id, date and teams are also in another file."""
    file_counts = Counter(
        key for key, _ in {(fixture[:4], index) for fixture, index in zip(fixtures, file_indices.tolist(), strict=True)}
    )
    return np.array([file_counts[fixture[:4]] > 1 for fixture in fixtures])


def _find_dependent_rows(stack: Table) -> NDArray[np.bool_]:
    """Return a mask of the rows with a cell whose meaning depends on other rows."""
    masks = [
        stack.convert(lambda text: normalize_column_name(text) in _ON_TARGET_KEYS, pa.bool_(), *vocabulary.OUTCOME),
        pc.greater(pc.count_substring(stack.read_text(*vocabulary.MINUTE), ":"), 1),
    ]
    unfilled = Table(stack.cells)
    masks += [unfilled.read_text(*names).is_null() for names in _DENSE_COLUMNS if stack.has_columns([names])]
    return np.logical_or.reduce([mask.fill_null(False).to_numpy(zero_copy_only=False) for mask in masks])


def _has_same_dates(dates_by_text: dict[str | None, object]) -> bool:
    """Return whether the texts of one file give the same dates without the evidence of the other files."""
    texts = list(filter(None, dates_by_text))
    orders = dates.infer_orders(texts)
    with suppress(ValueError):
        return all(dates.parse_date(text, orders) == dates_by_text[text] for text in texts)
    return False
