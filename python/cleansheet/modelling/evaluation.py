"""Compute accuracy metrics of predicted probabilities, with 95% intervals."""

import itertools
from collections.abc import Iterator, Mapping
from functools import reduce

import numpy as np
import pyarrow as pa

from cleansheet.modelling.registry import SPECS
from cleansheet.modelling.storage import deserialize_models
from cleansheet.modelling.terms import BoolArray, FeatureTable, FloatArray

_Z_95 = 1.959964
_MIN_INTERVAL_SAMPLE_SIZE = 5
_SPLIT_BY_SOURCE = {"trained": "out_of_fold", "shipped": "shipped"}
_SUBGROUP_TYPES = ("provider", "competition", "gender", "body_part", "distance", "population")
_METRICS = ("observed", "expected", "auc", "auc_low", "auc_high", "brier", "brier_low", "brier_high", "log_loss")
METRICS_SCHEMA = pa.schema({"shots": pa.int64()} | dict.fromkeys(_METRICS, pa.float64()))
_LABELS = ("model", "source", "split", "subgroup_type", "subgroup")
_SCHEMA = pa.schema([*((label, pa.string()) for label in _LABELS), *METRICS_SCHEMA])


def compute_log_losses(outcomes: FloatArray, probabilities: FloatArray) -> FloatArray:
    """Return the log loss of each prediction."""
    clipped = np.clip(probabilities, 1e-9, 1 - 1e-9)
    return np.asarray(-(outcomes * np.log(clipped) + (1 - outcomes) * np.log1p(-clipped)))


def compute_metrics(outcomes: FloatArray, probabilities: FloatArray) -> dict[str, float]:
    """Return the fields of `METRICS_SCHEMA`, omitting AUC if a class is absent and intervals of very small samples."""
    metrics = {
        "shots": len(outcomes),
        "observed": outcomes.sum(),
        "expected": probabilities.sum(),
        "log_loss": compute_log_losses(outcomes, probabilities).mean(),
        **_estimate_mean("brier", (probabilities - outcomes) ** 2),
    }
    positives, negatives = np.sort(probabilities[outcomes == 1]), np.sort(probabilities[outcomes == 0])
    if len(positives) and len(negatives):
        # DeLong's method: AUC is the mean placement value, and both classes contribute to its variance.
        metrics |= _estimate_mean(
            "auc", _compute_placements(positives, negatives), _compute_placements(negatives, positives)
        )
    return metrics


def evaluate_models(datasets: Mapping[str, FeatureTable], fits: pa.Table) -> pa.Table:
    """Evaluate every model and the providers' own xG and PSxG, overall and by subgroup.

    Parameters
    ----------
    datasets : mapping of str to FeatureTable
        The result of `registry.read_datasets` with `EVALUATION_PREFIXES`.
    fits : pyarrow.Table
        The result of `training.fit_models`.

    Returns
    -------
    pyarrow.Table
        One row of metrics per model, source and subgroup.
    """
    records = []
    models = deserialize_models(fits.to_pylist())
    for (name, source), group in itertools.groupby(models, lambda model: (model.spec.name, model.source)):
        spec = SPECS[name]
        features = spec.select_training_rows(datasets[spec.dataset])
        # Each provider's trained model returns NaN for the rows of other providers.
        probabilities = reduce(np.fmax, (model.predict(features) for model in group))
        labels = {"model": name, "source": source, "split": _SPLIT_BY_SOURCE[source]}
        records += [labels | row for row in _evaluate_subgroups(features, spec.outcome, probabilities)]
    for column, population in (("provider_xg", "is_shot"), ("provider_psxg", "is_on_target")):
        features = datasets["shots"].filter_flagged(population).exclude_flagged("is_incomplete_match")
        labels = {"model": column, "source": "provider", "split": "provider"}
        records += [labels | row for row in _evaluate_subgroups(features, "is_goal", features.evaluate_term(column))]
    return pa.Table.from_pylist(records, _SCHEMA)


def _evaluate_subgroups(
    features: FeatureTable, outcome_column: str, probabilities: FloatArray
) -> Iterator[dict[str, object]]:
    """Yield the metrics of all rows, and then of each non-empty subgroup."""
    outcomes = features.evaluate_term(outcome_column)
    is_known = np.isfinite(outcomes) & np.isfinite(probabilities)
    # A match that two providers supply counts once, except in the subgroups by provider.
    is_unique = is_known & ~features.get_flag("is_repeat") if "is_repeat" in features else is_known
    subgroups: list[tuple[str, str, BoolArray]] = [("all", "all", is_unique)]
    for subgroup_type in _SUBGROUP_TYPES:
        if f"by_{subgroup_type}" in features:
            indices, names = features.encode_groups(f"by_{subgroup_type}")
            is_counted = is_known if subgroup_type == "provider" else is_unique
            subgroups += [(subgroup_type, name, is_counted & (indices == index)) for index, name in enumerate(names)]
    for subgroup_type, name, mask in subgroups:
        if mask.any():
            metrics = compute_metrics(outcomes[mask], probabilities[mask])
            yield {"subgroup_type": subgroup_type, "subgroup": name, **metrics}


def _compute_placements(values: FloatArray, sorted_reference: FloatArray) -> FloatArray:
    """Return the fraction of `sorted_reference` that is below each value, counting a tie as half."""
    lower, upper = np.searchsorted(sorted_reference, values, "left"), np.searchsorted(sorted_reference, values, "right")
    return (lower + upper) / (2 * len(sorted_reference))


def _estimate_mean(name: str, values: FloatArray, *extra_samples: FloatArray) -> dict[str, float]:
    """Return the mean of `values` as `name`, with its interval. `extra_samples` only add to the variance."""
    mean, samples = float(values.mean()), (values, *extra_samples)
    if min(map(len, samples)) < _MIN_INTERVAL_SAMPLE_SIZE:
        return {name: mean}
    margin = _Z_95 * float(np.sqrt(sum(sample.var(ddof=1) / len(sample) for sample in samples)))
    return {name: mean, f"{name}_low": max(mean - margin, 0.0), f"{name}_high": min(mean + margin, 1.0)}
