"""Find the rows of a penalty table that were pasted twice. Equal rows alone may be separate kicks, as in training."""

import math
from collections import Counter
from collections.abc import Iterator

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

# A run is found through its first rows. The longer prefixes locate it in tables that have few distinct rows.
_PREFIX_LENGTHS = (16, 5, 2)
_MIN_DISTINCT_ROWS = 5
_MAX_COINCIDENCE_PROBABILITY = 0.01


def find_duplicate_rows(kicks: pa.Table) -> NDArray[np.bool_]:
    """Return a mask of the rows of `kicks` that repeat an earlier row, where that cannot be a second kick.

    A single row is a duplicate if it has a match and a time. A run of rows is one if it covers several matches, if
    it is too long to be a coincidence, or if the whole table is a repetition of it.
    """
    frame = kicks.to_pandas()
    row_codes = frame.groupby(list(frame.columns), dropna=False, sort=False).ngroup().tolist()
    match_codes = frame.groupby(["match_date", "match_id", "opponent_id"], dropna=False).ngroup().tolist()
    has_match = frame["match_date"].notna() | frame["match_id"].notna()
    is_timed = has_match & (frame["minute"].notna() | frame["kick_number"].notna())
    is_duplicate: NDArray[np.bool_] = np.array(frame.duplicated() & is_timed, bool)
    row_counts = Counter(row_codes)
    # Takers often rotate in a fixed order, so a row's probability is conditional on its taker and its match.
    context_sizes = (
        frame.assign(match=match_codes).groupby(["taker_id", "match"], dropna=False)["match"].transform("size")
    )
    log_probabilities = np.log(np.array([row_counts[code] for code in row_codes]) / context_sizes.to_numpy())
    for run in _iter_repeated_runs(row_codes):
        codes = row_codes[run]
        coincidence_probability = len(frame) ** 2 * math.exp(log_probabilities[run].sum())
        is_distinctive = coincidence_probability < _MAX_COINCIDENCE_PROBABILITY or all(
            row_counts[code] == 2 for code in codes
        )
        if (has_match.iloc[run].all() and len(set(match_codes[run])) > 1) or (
            len(set(codes)) >= _MIN_DISTINCT_ROWS and is_distinctive
        ):
            is_duplicate[run] = True
    period = _find_period(row_codes)
    if len(set(match_codes)) > 1 or (len(row_counts) > 2 and frame["taker_id"].nunique() > 1):
        is_duplicate[period:] = True
    return is_duplicate


def _find_period(codes: list[int]) -> int:
    """Return the length of the shortest prefix that `codes` is a repetition of."""
    divisors = (length for length in range(1, len(codes)) if len(codes) % length == 0)
    return next((length for length in divisors if codes[length:] == codes[:-length]), len(codes))


def _iter_repeated_runs(codes: list[int]) -> Iterator[slice]:
    """Yield runs of two or more `codes` that each equal an earlier run."""
    first_starts: dict[tuple[int, ...], int] = {}
    for start in range(len(codes) - 1):
        for length in _PREFIX_LENGTHS:
            first_starts.setdefault(tuple(codes[start : start + length]), start)
    start = 0
    while start < len(codes) - 1:
        origins = {first_starts[tuple(codes[start : start + length])] for length in _PREFIX_LENGTHS}
        run_length, origin = max((_count_equal_codes(codes, origin, start, 1), origin) for origin in origins)
        if run_length > 1:
            # A shorter run may have skipped the start of this one.
            yield slice(start - _count_equal_codes(codes, origin - 1, start - 1, -1), start + run_length)
        start += max(run_length, 1)


def _count_equal_codes(codes: list[int], origin: int, start: int, step: int) -> int:
    """Count the equal codes from `origin` and from `start`, in the direction `step`, without overlap."""
    limit = min(start - origin, len(codes) - start if step > 0 else origin + 1)
    offsets = range(0, step * limit, step)
    return next((abs(offset) for offset in offsets if codes[origin + offset] != codes[start + offset]), limit)
