"""Fit every model on each provider's rows of a lake, and select between those fits and the shipped ones.

Providers record the same shot differently, so no fit or comparison mixes them.
"""

from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from typing import Any

import numpy as np
import pyarrow as pa

from cleansheet.modelling.evaluation import compute_log_losses
from cleansheet.modelling.logistic import Model, Spec, train_model
from cleansheet.modelling.registry import SCORE_COLUMNS, SPECS
from cleansheet.modelling.scoring import score_dataset
from cleansheet.modelling.storage import deserialize_models, serialize_models
from cleansheet.modelling.terms import FeatureTable

_WORKER_COUNT = 2
_MIN_TEAM_COUNT = 8
_MAX_TEAM_FRACTION = 0.2
_MIN_GAIN_STANDARD_ERRORS = 2
_SELECTION_SCHEMA = pa.schema(
    dict.fromkeys(("model", "provider", "source", "reason", "question", "model_hash"), pa.string())
    | {"scored_rows": pa.int64()}
)


def fit_models(datasets: Mapping[str, FeatureTable], shipped: pa.Table) -> pa.Table:
    """Train each model for each provider that has enough data.

    Parameters
    ----------
    datasets : mapping of str to FeatureTable
        The result of `registry.read_datasets`.
    shipped : pyarrow.Table
        The seed `shipped_coefficients`.

    Returns
    -------
    pyarrow.Table
        The shipped and the trained models, serialized.
    """

    partitions = {name: features.split_by_provider() for name, features in datasets.items()}

    def train_spec(spec: Spec, provider: str) -> Model | None:
        # A separate view per fit means that threads share no cache, and that the cache is freed when the fit ends.
        model = train_model(spec, spec.select_training_rows(partitions[spec.dataset][provider].copy_view()))
        return model and replace(model, provider=provider)

    with ThreadPoolExecutor(_WORKER_COUNT) as executor:
        futures = [
            executor.submit(train_spec, spec, provider)
            for spec in SPECS.values()
            for provider in partitions.get(spec.dataset, ())
        ]
    trained = filter(None, (future.result() for future in futures))
    return serialize_models([*deserialize_models(shipped.to_pylist()), *trained])


def select_models(datasets: Mapping[str, FeatureTable], fits: pa.Table, model_source: str) -> pa.Table:
    """Decide for each model and provider whether its shipped or its trained coefficients score.

    Parameters
    ----------
    datasets : mapping of str to FeatureTable
        The result of `registry.read_datasets` with `SELECTION_COLUMNS`.
    fits : pyarrow.Table
        The result of `fit_models`.
    model_source : {"auto", "shipped", "trained"}

    Returns
    -------
    pyarrow.Table
        A row for each model and each provider whose rows it scores. A model that scores nothing has one row, for the
        largest provider, or with a null `provider` if its dataset is empty.
    """
    models = deserialize_models(fits.to_pylist())
    rows_by_model: dict[str, list[dict[str, Any]]] = {name: [] for name in SPECS}
    for dataset, features in datasets.items():
        partitions: list[tuple[str | None, FeatureTable]] = sorted(
            features.split_by_provider().items(), key=lambda partition: -len(partition[1])
        )
        for provider, partition in partitions or [(None, features)]:
            for row in _select_for_provider(dataset, provider, partition, models, model_source):
                rows_by_model[row["model"]].append(row)
    selection = []
    for rows in rows_by_model.values():
        selection += [row for row in rows if row["scored_rows"]] or rows[:1]
    return pa.Table.from_pylist(selection, _SELECTION_SCHEMA)


def _select_for_provider(
    dataset: str, provider: str | None, features: FeatureTable, models: Sequence[Model], model_source: str
) -> Iterator[dict[str, Any]]:
    """Yield a row of `_SELECTION_SCHEMA` for each model of `dataset`. `features` has only the rows of `provider`."""
    candidates = {(model.spec.name, model.source): model for model in models if model.provider in (None, provider)}
    scores = score_dataset(dataset, features, [model for model in models if model.source == "shipped"])
    row_counts = {
        count["values"]: count["counts"]
        for column in SCORE_COLUMNS[dataset]
        for count in scores[f"{column}_model"].value_counts().to_pylist()
    }
    sources: dict[str, str] = {}
    for name, spec in SPECS.items():
        if spec.dataset != dataset:
            continue
        trained = candidates.get((name, "trained"))
        if model_source == "shipped":
            source, reason = "shipped", "model_source is shipped"
        elif len(features) and any(map(features.is_all_null, spec.required_columns)):
            source, reason = "shipped", f"the {dataset} lack features that it needs"
        elif trained is None:
            source, reason = "shipped", f"too few {dataset} to fit"
        elif model_source == "trained":
            source, reason = "trained", "model_source is trained"
        elif spec.same_source_as:
            source, reason = sources[spec.same_source_as], f"it follows {spec.same_source_as}"
        else:
            source, reason = choose_source(trained, candidates[name, "shipped"], spec.select_training_rows(features))
        sources[name] = source
        row = name, provider, source, reason, spec.question, candidates[name, source].fit.hash, row_counts.get(name, 0)
        yield dict(zip(_SELECTION_SCHEMA.names, row, strict=True))


def choose_source(trained: Model, shipped: Model, features: FeatureTable) -> tuple[str, str]:
    """Return (source, reason): "trained" only if the teams are diverse and its log loss is significantly lower."""
    outcomes = features.evaluate_term(trained.spec.outcome)
    shipped_losses, trained_losses = (compute_log_losses(outcomes, fit.predict(features)) for fit in (shipped, trained))
    gains = shipped_losses - trained_losses
    is_known = np.isfinite(gains)
    for column in ("team_key", "opponent_key"):
        row_counts = np.bincount(features.encode_groups(column)[0][is_known] + 1)[1:]
        if np.count_nonzero(row_counts) < _MIN_TEAM_COUNT or row_counts.max() > _MAX_TEAM_FRACTION * is_known.sum():
            return "shipped", "the data is too narrow: a fit would take a few keepers for the average"
    # Rows of the same match are correlated, so the standard error is clustered by match.
    mean_gain = gains[is_known].mean()
    match_residuals = np.bincount(features.encode_groups("match_key")[0][is_known], gains[is_known] - mean_gain)
    if mean_gain > _MIN_GAIN_STANDARD_ERRORS * np.sqrt(np.sum(match_residuals**2)) / is_known.sum():
        return "trained", "the fit on this data is clearly better out of fold"
    return "shipped", "the fit on this data is not clearly better out of fold"
