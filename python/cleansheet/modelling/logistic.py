"""Specify, fit and apply a logistic regression."""

import hashlib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property

import numpy as np
from threadpoolctl import threadpool_limits

from cleansheet.modelling.terms import BoolArray, FeatureTable, FloatArray, get_term_columns

FOLD_COUNT = 5
_MIN_ROWS_PER_CLASS = 20


@dataclass(frozen=True)
class Spec:
    """The specification of a model.

    Attributes
    ----------
    name, question : str
        The model's name and description, as published in `dim_models`.
    dataset : str
        The feature table that the model reads: "shots", "passes" or "crosses".
    population, outcome : str
        The boolean columns that select the model's rows and give their labels.
    terms : sequence of str
        The terms, in the syntax of `cleansheet.modelling.terms`.
    l2_strength, solver
        The `alpha` and `solver` of scikit-learn's `LogisticRegression`.
    optional_columns : frozenset of str
        Columns whose nulls are imputed with the training mean, in fitting and in scoring. Each of their factors must
        also be a term by itself. A row with a null in any other column is left to a fallback model.
    same_source_as : str, optional
        Another model, whose choice between trained and shipped coefficients also applies to this one.
    scoring_flag : str, optional
        A boolean column that restricts the rows to score. The fit still uses the full population.
    exclusion_flag : str, optional
        A boolean column that marks a biased sample. Those rows are scored, but not used to fit or evaluate.
    """

    name: str
    question: str
    dataset: str
    population: str
    outcome: str
    terms: Sequence[str]
    l2_strength: float = 1.0
    solver: str = "newton-cholesky"
    optional_columns: frozenset[str] = frozenset()
    same_source_as: str | None = None
    scoring_flag: str | None = None
    exclusion_flag: str | None = None

    def select_training_rows(self, features: FeatureTable) -> FeatureTable:
        """Return the population without excluded rows and rows of incomplete matches."""
        population = features.filter_flagged(self.population)
        return population.exclude_flagged(self.exclusion_flag).exclude_flagged("is_incomplete_match")

    @cached_property
    def required_columns(self) -> frozenset[str]:
        """The columns that must be non-null for a row to be scored."""
        return frozenset().union(*map(get_term_columns, self.terms)) - self.optional_columns

    @cached_property
    def optional_factors(self) -> tuple[str, ...]:
        """The terms that read only optional columns."""
        return tuple(term for term in self.terms if get_term_columns(term) <= self.optional_columns)

    @property
    def columns(self) -> set[str]:
        """All columns that fitting and scoring read."""
        labels = {"fold", "provider", self.population, self.outcome, self.scoring_flag or self.population}
        return labels.union(*map(get_term_columns, self.terms))


@dataclass(frozen=True)
class Fit:
    """Coefficients of standardized terms: log-odds = intercept + Σ coefficient · (term - mean) / scale."""

    terms: tuple[str, ...]
    coefficients: tuple[float, ...]
    means: tuple[float, ...]
    scales: tuple[float, ...]
    intercept: float
    training_rows: int

    @cached_property
    def hash(self) -> str:
        """The published `model_hash`: a digest of the parameters that affect predictions."""
        parameters = (self.terms, self.coefficients, self.means, self.scales, self.intercept)
        return hashlib.sha256(repr(parameters).encode()).hexdigest()[:12]

    @property
    def calibration(self) -> dict[str, float]:
        """The log-odds that are added for a provider that the model was not fitted on, by `provider=` term."""
        terms = zip(self.terms, self.coefficients, strict=True)
        return {term: coefficient for term, coefficient in terms if get_term_columns(term) == {"provider"}}

    def add_calibration(self, calibration: Mapping[str, float]) -> Fit:
        """Return a copy with each of `calibration` as an unstandardized term."""
        return replace(
            self,
            terms=(*self.terms, *calibration),
            coefficients=(*self.coefficients, *calibration.values()),
            means=self.means + (0.0,) * len(calibration),
            scales=self.scales + (1.0,) * len(calibration),
        )


@dataclass(frozen=True)
class Model:
    """A specification with its coefficients.

    `source` is "shipped" or "trained". In a trained model, `fold_fits[k]` was fitted without fold `k`. A model with
    a `provider` was fitted on that provider's rows, and scores no others.
    """

    spec: Spec
    source: str
    fit: Fit
    fold_fits: Mapping[int, Fit] = field(default_factory=dict)
    provider: str | None = None

    def predict(self, features: FeatureTable) -> FloatArray:
        """Return each row's probability, out of fold if there are `fold_fits`, or NaN if a required column is null."""
        fits = list(self.fold_fits.values()) or [self.fit]
        fit_index = features.evaluate_term("fold").astype(np.intp) if self.fold_fits else 0
        slopes = np.array([np.divide(fit.coefficients, fit.scales) for fit in fits])
        offsets = np.array([fit.intercept - np.sum(slope * fit.means) for fit, slope in zip(fits, slopes, strict=True)])
        log_odds = np.zeros(len(features)) + offsets[fit_index]
        means = dict(zip(self.fit.terms, self.fit.means, strict=True))
        defaults = {
            factor: means[factor]
            for factor in self.spec.optional_factors
            if np.isnan(features.evaluate_term(factor)).any()
        }
        for term_index, term in enumerate(self.fit.terms):
            log_odds += slopes[fit_index, term_index] * features.evaluate_imputed_term(term, defaults)
        if self.provider:
            log_odds[~features.match_provider(self.provider)] = np.nan
        return np.asarray(1 / (1 + np.exp(-np.clip(log_odds, -20, 20))))


def train_model(spec: Spec, features: FeatureTable) -> Model | None:
    """Fit `spec` on all rows, and once without each fold. Return None if any of those fits has too few rows."""
    fold_fits = {}
    for fold in range(FOLD_COUNT):
        model = fit_sample(spec, features, features.evaluate_term("fold") != fold)
        if model is None:
            return None
        fold_fits[fold] = model.fit
    full_model = fit_sample(spec, features, np.ones(len(features), bool))
    return full_model and replace(full_model, fold_fits=fold_fits)


def fit_sample(spec: Spec, features: FeatureTable, mask: BoolArray, min_class_size: int | None = None) -> Model | None:
    """Fit `spec` on the rows in `mask` that have its required columns.

    Return None if either class has fewer than `min_class_size` rows, which defaults to the larger of
    `_MIN_ROWS_PER_CLASS` and the number of terms.
    """
    inputs, outcomes = features.build_matrix(spec.terms, spec.optional_factors), features.evaluate_term(spec.outcome)
    is_used = mask & np.isfinite(inputs.sum(axis=1) + outcomes)
    minority_count = min(outcomes[is_used].sum(), is_used.sum() - outcomes[is_used].sum())
    if minority_count < (min_class_size or max(_MIN_ROWS_PER_CLASS, len(spec.terms))):
        return None
    return Model(spec, "trained", _fit_regression(spec, inputs[is_used], outcomes[is_used]))


def _fit_regression(spec: Spec, inputs: FloatArray, outcomes: FloatArray) -> Fit:
    """Standardize `inputs` in place, and fit the regression."""
    # Imported lazily, because scoring with shipped coefficients does not need scikit-learn.
    from sklearn.linear_model import LogisticRegression

    _limit_threads()
    if not spec.terms:
        rate = outcomes.mean()
        return Fit((), (), (), (), _round_parameters([np.log(rate / (1 - rate))])[0], len(outcomes))
    means = inputs.mean(axis=0)
    inputs -= means
    std_devs = np.sqrt(np.einsum("ij,ij->j", inputs, inputs) / len(inputs))
    # A constant term is left unscaled, as in scikit-learn's StandardScaler, which is slower.
    scales = np.where(std_devs > 1e-9, std_devs, 1)
    inputs /= scales
    regression = LogisticRegression(alpha=spec.l2_strength, solver=spec.solver, max_iter=1000).fit(inputs, outcomes)
    return Fit(
        terms=tuple(spec.terms),
        coefficients=_round_parameters(regression.coef_[0]),
        means=_round_parameters(means),
        scales=_round_parameters(scales),
        intercept=_round_parameters(regression.intercept_)[0],
        training_rows=len(outcomes),
    )


@cache
def _limit_threads() -> None:
    """Limit BLAS to one thread, which fixes the summation order and is no slower at this problem size."""
    threadpool_limits(1)


def _round_parameters(values: Iterable[float]) -> tuple[float, ...]:
    """Round to six significant digits, because the low bits vary by processor and would change `Fit.hash`."""
    return tuple(float(f"{value:.6g}") if abs(value) > 1e-9 else 0.0 for value in values)
