"""Fill each score column from the most preferred model whose required features a row has."""

import itertools
from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from cleansheet.modelling.logistic import Model
from cleansheet.modelling.registry import SCORE_COLUMNS
from cleansheet.modelling.terms import FeatureTable


def score_dataset(dataset: str, features: FeatureTable, models: Sequence[Model]) -> dict[str, pa.Array]:
    """Return each score column of `dataset`, with its `_model`, `_model_hash` and `_source`."""
    scores: dict[str, pa.Array] = {}
    for column, model_names in SCORE_COLUMNS[dataset].items():
        scores |= _score_column(column, features, model_names, models)
    return scores


def score_shots(features: pa.Table, models: Sequence[Model]) -> pa.Table:
    """Score shots with every shot model.

    Parameters
    ----------
    features : pyarrow.Table
        Rows of the macro `select_shot_features`.
    models : sequence of Model
        The shipped shot models, and any trained ones, which take precedence for their provider's rows.

    Returns
    -------
    pyarrow.Table
        Each score column with its `_model`, `_model_hash` and `_source`, in the row order of `features`.
    """
    scores = score_dataset("shots", FeatureTable(features), models)
    # Expected saves must cover the same shots as saves, so `xs` falls back to 1 - psxg.
    scores["xs"] = pc.coalesce(scores["xs"], pc.subtract(1.0, scores["psxg"]))
    for suffix in ("model", "model_hash", "source"):
        scores[f"xs_{suffix}"] = pc.coalesce(scores[f"xs_{suffix}"], scores[f"psxg_{suffix}"])
    return pa.table(scores)


def score_stream(
    batches: pa.RecordBatchReader, model_name: str, models: Sequence[Model], key_columns: Sequence[str]
) -> pa.Table:
    """Return `key_columns` and the score of `model_name`, with only one batch of features in memory at a time."""
    return pa.concat_tables(
        copy_columns(batch, key_columns).append_column(
            model_name, _score_column(model_name, FeatureTable(batch), [model_name], models)[model_name]
        )
        for batch in itertools.chain([batches.schema.empty_table()], map(pa.table, batches))
    )


def copy_columns(batch: pa.Table, columns: Sequence[str]) -> pa.Table:
    """Copy `columns` to new buffers. DuckDB frees a batch as a unit, so a zero-copy column would retain all of it."""
    return batch.select(columns).take(np.arange(len(batch)))


def _score_column(
    column: str, features: FeatureTable, model_names: Sequence[str], candidates: Sequence[Model]
) -> dict[str, pa.Array]:
    """Score each row with the first of `model_names` that returns a probability for it."""
    models = sorted(
        (model for model in candidates if model.spec.name in model_names),
        key=lambda model: (model_names.index(model.spec.name), model.provider is None),
    )
    probabilities = np.full(len(features), np.nan)
    model_indices = np.zeros(len(features), np.int32)
    for model_index, model in enumerate(models):
        spec = model.spec
        if any(map(features.is_all_null, spec.required_columns)):
            continue
        population = np.flatnonzero(features.get_flag(spec.population))
        is_pending = np.isnan(probabilities[population])
        if spec.scoring_flag:
            is_pending &= features.get_flag(spec.scoring_flag)[population]
        if model.provider:
            is_pending &= features.match_provider(model.provider)[population]
        if is_pending.any():
            probabilities[population[is_pending]] = model.predict(features.filter_flagged(spec.population))[is_pending]
            model_indices[population[is_pending]] = model_index
    is_unscored = np.isnan(probabilities)
    nullable_indices = pa.array(model_indices, mask=is_unscored)
    return {
        column: pa.array(probabilities.round(10), mask=is_unscored),
        f"{column}_model": pa.array([model.spec.name for model in models]).take(nullable_indices),
        f"{column}_model_hash": pa.array([model.fit.hash for model in models]).take(nullable_indices),
        f"{column}_source": pa.array([model.source for model in models]).take(nullable_indices),
    }
