"""Detect the rows of a shot table that were entered twice, and give every remaining shot a unique id."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, groupby
from math import log2
from typing import Any

import pyarrow as pa
import xxhash

from cleansheet.tabular import Table

_POSITION_COLUMNS = ("start_depth_m", "goal_mouth_shooter_right_m", "x", "goal_crossed_y")
_TIME_COLUMNS = ("minute", "period_seconds")
# Published ids are hashes of these columns, so changing the list invalidates users' corrections.
_ID_COLUMNS = (
    *("match_id", "team_id", "shooter_id", "goalkeeper_id", "period", "outcome", "event_type"),
    *(*_TIME_COLUMNS, *_POSITION_COLUMNS, "start_shooter_right_m", "y"),
)
# A copied row that was then edited, such as in its outcome, still equals its original in these columns.
_STRIKE_COLUMNS = (
    *("match_id", "shot_id", "team_id", "period", *_TIME_COLUMNS),
    *("start_depth_m", "start_shooter_right_m", "x", "y"),
)
# The length from which a run of distinct rows does not recur by chance, with and without a time or position.
_MIN_DETAILED_RUN_LENGTH, _MIN_SPARSE_RUN_LENGTH = 3, 5
# A block of sparse rows with this information content recurs by chance with probability 1/32.
_MIN_BLOCK_BITS = 5

type _Row = dict[str, Any]


@dataclass
class Repeats:
    """The repeated rows of a table, as indices into its valid shots.

    Attributes
    ----------
    duplicate_indices : set of int
        The rows that repeat an earlier shot, and must be dropped.
    ambiguous_indices : set of int
        Every row of the matches in which a repeated row may or may not be a second shot.
    messages : list of str
        The explanations for the user.
    """

    duplicate_indices: set[int] = field(default_factory=set)
    ambiguous_indices: set[int] = field(default_factory=set)
    messages: list[str] = field(default_factory=list)


def find_repeats(table: Table, shots: pa.Table, match_keys: Sequence[Hashable]) -> Repeats:
    """Classify each of `shots` that equals an earlier row with the same element of `match_keys`.

    `shots` are the valid rows of `table`, and their `event_order` is the row index in `table`.
    """
    repeats = Repeats()
    names = [name for name in shots.column_names if name != "event_order" and shots[name].null_count < len(shots)]
    # Spellings of a name that differ in case or accents have one id.
    spelled_names = {name.removesuffix("_id") + "_name" for name in names if name.endswith("_id")}
    names = [name for name in names if name not in spelled_names]
    indices_by_match: defaultdict[Hashable, list[int]] = defaultdict(list)
    for index, key in enumerate(match_keys):
        indices_by_match[key].append(index)
    # Comparing these columns first spares converting the others for most matches.
    summaries = _list_rows(shots, [name for name in _STRIKE_COLUMNS if name in shots.column_names])
    for indices in indices_by_match.values():
        if len({summaries[index] for index in indices}) == len(indices):
            continue
        rows = shots.select(names).take(indices).to_pylist()
        row_indices = shots["event_order"].take(indices).to_pylist()
        is_ambiguous = False
        for position, original, is_certain in chain(_classify_repeats(rows, row_indices), _find_edited_copies(rows)):
            prefix = (
                f"{table.describe_row(row_indices[position])}: it repeats {table.describe_row(row_indices[original])}"
            )
            if is_certain:
                repeats.duplicate_indices.add(indices[position])
                repeats.messages.append(f"{prefix}, and the shot counts once")
            elif not is_ambiguous:
                is_ambiguous = True
                repeats.ambiguous_indices.update(indices)
                repeats.messages.append(
                    f"{prefix}, and may be a copy or another shot, so the totals of match {rows[0]['match_id']} are "
                    "null: delete the copied rows, or give each shot its own shot_id"
                )
    return repeats


def assign_shot_ids(shots: pa.Table, match_keys: Sequence[Hashable]) -> pa.Array:
    """Return an id for each of `shots` that is unique among the rows with the same element of `match_keys`.

    A shot without an id gets a hash of its values, which does not depend on the row's position, so that a correction
    cannot move to another shot. A repeated id gets a suffix such as "#2".
    """
    ids = shots["shot_id"].to_pylist()
    if None in ids:
        names = [name for name in _ID_COLUMNS if name in shots.column_names]
        ids = [
            shot_id or f"#{xxhash.xxh32_hexdigest(repr(row).encode())}"
            for shot_id, row in zip(ids, _list_rows(shots, names), strict=True)
        ]
    keys = list(zip(match_keys, ids, strict=True))
    if len(used_keys := set(keys)) < len(keys):
        counts: Counter[tuple[Hashable, str]] = Counter()
        for index, key in enumerate(keys):
            counts[key] += 1
            while counts[key] > 1 and (key[0], f"{key[1]}#{counts[key]}") in used_keys:
                counts[key] += 1
            ids[index] = key[1] if counts[key] == 1 else f"{key[1]}#{counts[key]}"
    return pa.array(ids, pa.string())


def _list_rows(shots: pa.Table, names: Sequence[str]) -> list[tuple[Any, ...]]:
    return list(zip(*(shots[name].to_pylist() for name in names), strict=True))


def _classify_repeats(rows: Sequence[_Row], row_indices: Sequence[int]) -> Iterator[tuple[int, int, bool]]:
    """Yield (position, position of the original, is_certain) for each of one match's `rows` that may be a copy.

    A repeat with too little detail to be evidence of copying, such as a second plain "saved", is not yielded.
    """
    first_positions: dict[tuple[Any, ...], int] = {}
    originals = [first_positions.setdefault(tuple(row.values()), position) for position, row in enumerate(rows)]
    is_block_repeated = _is_repeated_block(originals, row_indices)
    # The rows of a pasted run are all at the same offset from their originals.
    for offset, group in groupby(range(len(rows)), lambda position: position - originals[position]):
        run = list(group) if offset else []
        for position in run:
            row = rows[position]
            has_time, position_count = _measure_detail(row)
            is_in_run = len(run) >= (_MIN_DETAILED_RUN_LENGTH if has_time or position_count else _MIN_SPARSE_RUN_LENGTH)
            if row.get("shot_id") or (has_time and (position_count or is_in_run)):
                yield position, originals[position], True
            elif has_time or position_count > 1 or is_in_run or is_block_repeated:
                yield position, originals[position], False


def _find_edited_copies(rows: Sequence[_Row]) -> Iterator[tuple[int, int, bool]]:
    """Yield, as `_classify_repeats` does, the rows that have an earlier row's time and start but differ from it.

    One such row can be a rebound, so they are yielded only if the match has several repeats, edited or not.
    """
    first_positions: dict[tuple[Any, ...], int] = {}
    repeats = [
        (position, first_positions.setdefault(tuple(map(row.get, _STRIKE_COLUMNS)), position))
        for position, row in enumerate(rows)
        if _measure_detail(row)[0] and any(row.get(name) is not None for name in ("start_depth_m", "x"))
    ]
    if len(repeats) - len(first_positions) >= _MIN_DETAILED_RUN_LENGTH:
        yield from ((position, original, False) for position, original in repeats if rows[position] != rows[original])


def _measure_detail(row: _Row) -> tuple[bool, int]:
    """Return whether `row` has a time, and its number of positions, ignoring those that all such shots share."""
    if row.get("period") in (5, "PenaltyShootout"):
        return False, 0
    is_penalty = "penalty" in (row.get("play_type"), row.get("situation"))
    position_count = sum(row.get(name) is not None for name in _POSITION_COLUMNS)
    return any(row.get(name) is not None for name in _TIME_COLUMNS), max(position_count - is_penalty, 0)


def _is_repeated_block(originals: Sequence[int], row_indices: Sequence[int]) -> bool:
    """Return whether `originals` is several copies of a block that is varied, or separated from its first copy."""
    counts, row_count = Counter(originals), len(originals)
    for length in (length for length in range(1, row_count // 2 + 1) if row_count % length == 0):
        if originals[length:] == originals[:-length]:
            bits = sum(log2(row_count / counts[original]) for original in originals[:length])
            is_contiguous = row_indices[length - 1] - row_indices[0] == length - 1
            if bits >= _MIN_BLOCK_BITS or (is_contiguous and row_indices[length] > row_indices[length - 1] + 1):
                return True
    return False
