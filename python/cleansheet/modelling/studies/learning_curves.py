"""Measure a model's error by the number of training matches, against models that were trained on other data."""

from collections.abc import Iterator, Mapping

import numpy as np
import pyarrow as pa

from cleansheet.modelling.logistic import FOLD_COUNT, Model, fit_sample
from cleansheet.modelling.terms import BoolArray, FeatureTable, FloatArray

_MODEL_NAMES = ("xs", "xg", "psxg")
_TRAINING_MATCH_COUNTS = (10, 20, 40, 80, 160, 320, 640, 1000)
_SAMPLES_PER_FOLD = 3
_MIN_COMPETITION_MATCHES = 100
_METRICS = ("training_brier", "test_brier", "variance", "bias_and_noise", "shipped_brier", "elsewhere_brier")
_SCHEMA = pa.schema(
    {"model": pa.string(), "competition": pa.string(), "training_matches": pa.int32()}
    | dict.fromkeys((*_METRICS, "share_beating_shipped", "share_beating_elsewhere"), pa.float64())
)


def compute_learning_curves(shots: FeatureTable, shipped: Mapping[str, Model]) -> pa.Table:
    """Return a row per model, competition and training size. The competition "all" pools every match.

    Each fold in turn is the test set, and the training matches are sampled from the other folds. The baselines are the
    `shipped` model and a model fitted on the other competitions ("elsewhere").
    """
    records = []
    for name in _MODEL_NAMES:
        spec = shipped[name].spec
        features = spec.select_training_rows(shots).deduplicate_matches().filter_complete(spec.terms)
        competition_indices, competitions = features.encode_groups("by_competition")
        match_indices = features.encode_groups("match_key")[0]
        masks = {competition: competition_indices == index for index, competition in enumerate(competitions)}
        for competition, mask in ({"all": np.ones(len(features), bool)} | masks).items():
            if competition == "all" or len(np.unique(match_indices[mask])) >= _MIN_COMPETITION_MATCHES:
                curve = _compute_curve(features.filter_rows(mask), shipped[name], fit_sample(spec, features, ~mask))
                records += [{"model": name, "competition": competition} | point for point in curve]
    return pa.Table.from_pylist(records, _SCHEMA)


def _compute_curve(features: FeatureTable, shipped: Model, external: Model | None) -> Iterator[dict[str, object]]:
    """Yield the mean metrics at each training size, until a fold has too few training matches or no test rows."""
    outcomes, folds = features.evaluate_term(shipped.spec.outcome), features.evaluate_term("fold")
    matches = features.encode_groups("match_key")[0]
    baselines = {"shipped": shipped.predict(features)} | ({"elsewhere": external.predict(features)} if external else {})
    rng = np.random.default_rng(0)

    def compute_brier(probabilities: FloatArray, mask: BoolArray) -> float:
        return float(np.mean((probabilities[mask] - outcomes[mask]) ** 2))

    for match_count in _TRAINING_MATCH_COUNTS:
        trials = []
        for fold in range(FOLD_COUNT):
            is_test, candidates = folds == fold, np.unique(matches[folds != fold])
            if len(candidates) < match_count or not is_test.any():
                return
            masks = [
                np.isin(matches, rng.choice(candidates, match_count, replace=False)) for _ in range(_SAMPLES_PER_FOLD)
            ]
            predictions = [
                (model.predict(features), mask)
                for mask in masks
                if (model := fit_sample(shipped.spec, features, mask, min_class_size=1))
            ]
            if len(predictions) > 1:
                variance = np.var([probabilities[is_test] for probabilities, _ in predictions], axis=0, ddof=1).mean()
                for probabilities, is_training in predictions:
                    test_brier = compute_brier(probabilities, is_test)
                    trial = {
                        "training_brier": compute_brier(probabilities, is_training),
                        "test_brier": test_brier,
                        "variance": variance,
                        "bias_and_noise": test_brier - variance,
                    }
                    for name, baseline in baselines.items():
                        trial[f"{name}_brier"] = compute_brier(baseline, is_test)
                        trial[f"share_beating_{name}"] = test_brier < trial[f"{name}_brier"]
                    trials.append(trial)
        if trials:
            means = {key: np.mean([trial[key] for trial in trials]) for key in trials[0]}
            yield {"training_matches": match_count, **means}
