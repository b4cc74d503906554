"""Build model terms and evaluate them on a table of features.

A term's name is its formula, so stored coefficients can be read and applied without other metadata. A term is one or
more factors joined by ` * `. A factor is `column`, the indicator `column=level` or the hinge `max(0, column - knot)`.
"""

import operator
import re
from collections.abc import Mapping, Sequence
from functools import cache, reduce

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

FloatArray = NDArray[np.float64]
BoolArray = NDArray[np.bool_]

FACTOR_SEPARATOR = " * "
_FACTOR_PATTERN = re.compile(r"max\(0, (?P<hinged>\w+) - (?P<knot>[-.\d]+)\)|(?P<column>\w+)(=(?P<level>\w+))?")


def make_spline(column: str, *knots: float) -> list[str]:
    """Return the terms of a linear spline: `column` and a hinge at each knot."""
    return [column, *(f"max(0, {column} - {knot:g})" for knot in knots)]


def make_indicators(column: str, *levels: str) -> list[str]:
    """Return an indicator term for each of `levels` of a categorical column."""
    return [f"{column}={level}" for level in levels]


def make_interactions(left_terms: Sequence[str], right_terms: Sequence[str]) -> list[str]:
    """Return the product of each of `left_terms` with each of `right_terms`."""
    return [f"{left}{FACTOR_SEPARATOR}{right}" for left in left_terms for right in right_terms]


@cache
def get_term_columns(term: str) -> frozenset[str]:
    """Return the names of the columns that `term` reads."""
    return frozenset(factor["hinged"] or factor["column"] for factor in _FACTOR_PATTERN.finditer(term))


class FeatureTable:
    """A view of an Arrow table that evaluates terms as float arrays, with NaN for null.

    A filtered view shares `table`, and copies the rows at `row_indices` of a column only when that column is read.
    """

    def __init__(self, table: pa.Table, row_indices: NDArray[np.intp] | None = None) -> None:
        self._table, self._row_indices = table, row_indices
        self._factor_cache: dict[str, FloatArray] = {}
        self._matrix_cache: tuple[object, FloatArray] | None = None
        self._subset_cache: dict[str, FeatureTable] = {}

    def __len__(self) -> int:
        return len(self._table if self._row_indices is None else self._row_indices)

    def __contains__(self, column: object) -> bool:
        return column in self._table.column_names

    def get_column(self, column: str) -> pa.ChunkedArray:
        """Return the Arrow values of `column` for the rows of this view."""
        return self._table[column] if self._row_indices is None else self._table[column].take(self._row_indices)

    def get_flag(self, column: str) -> BoolArray:
        """Return a boolean column as a mask, with False for null."""
        return np.equal(self._evaluate_factor(column), 1)

    def is_all_null(self, column: str) -> bool:
        """Return whether `column` is null in every row."""
        return bool(self.get_column(column).null_count == len(self))

    def evaluate_term(self, term: str) -> FloatArray:
        """Return the value of `term` for each row."""
        return reduce(operator.mul, map(self._evaluate_factor, term.split(FACTOR_SEPARATOR)))

    def evaluate_imputed_term(self, term: str, defaults: Mapping[str, float]) -> FloatArray:
        """Return the value of `term` for each row, replacing NaN in each factor that is a key of `defaults`."""
        factors = ((self._evaluate_factor(factor), defaults.get(factor)) for factor in term.split(FACTOR_SEPARATOR))
        return reduce(
            operator.mul,
            (values if default is None else np.where(np.isnan(values), default, values) for values, default in factors),
        )

    def build_matrix(self, terms: Sequence[str], optional_factors: Sequence[str] = ()) -> FloatArray:
        """Return the design matrix of `terms`, imputing each of `optional_factors` with its mean, or 0 if it has none.

        The last matrix is cached, because every fold of a fit requests it.
        """
        key = tuple(terms), tuple(optional_factors)
        if self._matrix_cache is None or self._matrix_cache[0] != key:
            columns = {factor: self._evaluate_factor(factor) for factor in optional_factors}
            means = {name: np.nansum(values) / (np.isfinite(values).sum() or 1) for name, values in columns.items()}
            matrix = np.empty((len(self), len(terms)))
            for term_index, term in enumerate(terms):
                matrix[:, term_index] = self.evaluate_imputed_term(term, means)
            self._factor_cache.clear()
            self._matrix_cache = key, matrix
        return self._matrix_cache[1]

    def encode_groups(self, column: str) -> tuple[NDArray[np.int64], list[str]]:
        """Dictionary-encode `column`: return each row's index (-1 for null) and the distinct values."""
        encoded = self.get_column(column).combine_chunks().dictionary_encode()
        return encoded.indices.fill_null(-1).to_numpy().astype(np.int64), encoded.dictionary.to_pylist()

    def copy_view(self) -> FeatureTable:
        """Return a view of the same rows with empty caches."""
        return FeatureTable(self._table, self._row_indices)

    def filter_rows(self, mask: BoolArray) -> FeatureTable:
        """Return a view of the rows where `mask` is true."""
        indices = np.flatnonzero(mask)
        if len(indices) == len(self):
            return self.copy_view()
        return FeatureTable(self._table, indices if self._row_indices is None else self._row_indices[indices])

    def filter_complete(self, terms: Sequence[str]) -> FeatureTable:
        """Return a view of the rows where all of `terms` are finite."""
        return self.filter_rows(np.asarray(np.isfinite(self.build_matrix(terms)).all(axis=1)))

    def filter_flagged(self, column: str) -> FeatureTable:
        """Return a cached view of the rows where `column` is true."""
        if column not in self._subset_cache:
            self._subset_cache[column] = self.filter_rows(self.get_flag(column))
        return self._subset_cache[column]

    def match_provider(self, provider: str) -> BoolArray:
        """Return a mask of the rows of `provider`."""
        return self.get_flag(f"provider={provider}")

    def split_by_provider(self) -> dict[str, FeatureTable]:
        """Return a view of each provider's rows, sorted by provider."""
        indices, providers = self.encode_groups("provider")
        return {provider: self.filter_rows(indices == providers.index(provider)) for provider in sorted(providers)}

    def exclude_flagged(self, column: str | None) -> FeatureTable:
        """Return a view without the rows where `column` is true. If `column` is None or absent, exclude nothing."""
        if column and column in self and (mask := self.get_flag(column)).any():
            return self.filter_rows(~mask)
        return self

    def deduplicate_matches(self) -> FeatureTable:
        """Return a view with only the preferred copy of each match that several providers supply."""
        return self.exclude_flagged("is_repeat")

    def _evaluate_factor(self, factor: str) -> FloatArray:
        if factor not in self._factor_cache:
            parsed = _FACTOR_PATTERN.fullmatch(factor)
            if parsed is None:
                raise ValueError(f"Invalid factor {factor!r}: expected column, column=level or max(0, column - knot).")
            if parsed["hinged"]:
                values = np.maximum(self._evaluate_factor(parsed["hinged"]) - float(parsed["knot"]), 0)
            else:
                column = self.get_column(parsed["column"])
                values = (
                    (pc.equal(column, parsed["level"]) if parsed["level"] else column).cast(pa.float64()).to_numpy()
                )
            self._factor_cache[factor] = values
        return self._factor_cache[factor]
