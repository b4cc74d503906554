"""Compare models on matches that they were not trained on."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import pyarrow as pa
from sklearn.ensemble import HistGradientBoostingClassifier
from threadpoolctl import threadpool_limits

from cleansheet.modelling.evaluation import METRICS_SCHEMA, compute_metrics
from cleansheet.modelling.logistic import FOLD_COUNT, fit_sample, train_model
from cleansheet.modelling.registry import SPECS
from cleansheet.modelling.terms import FACTOR_SEPARATOR, FeatureTable, FloatArray, get_term_columns, make_spline

# Model label, split label, outcomes and predicted probabilities.
type _Predictions = tuple[str, str, FloatArray, FloatArray]

_SCHEMA = pa.schema([*((name, pa.string()) for name in ("study", "model", "split")), *METRICS_SCHEMA])
_SOCCERMETRICS_FOLDS = {"training": (0, 1, 2), "validation": (3,), "test": (4,)}
_KEEPER_TERMS = ["keeper_off_line_m", *make_spline("keeper_gap_m", 0.5, 1), "keeper_gap_rad"]
_DEFENDER_TERMS = ["nearest_defender_m"]
_QUANTIZED_TERMS = ("crossing_offset_m", "crossing_foot_side_m")
_QUANTIZATION_STEP_M = 0.27432


def compare_models(shots: FeatureTable) -> pa.Table:
    """Return a row of metrics per study, model and split. A study with too little data has no rows."""
    threadpool_limits(1)  # OpenMP's limit is per thread, and dbt calls this function in a new thread.
    studies = {
        "three_way_split": _predict_three_way_split,
        "expected_saves": _predict_expected_saves,
        "added_positions": _predict_with_positions,
        "held_aside": _predict_held_out_competitions,
        "boosted_yardstick": _predict_with_boosted_trees,
    }
    records = [
        {"study": study, "model": model, "split": split, **compute_metrics(outcomes[is_known], probabilities[is_known])}
        for study, predict in studies.items()
        for model, split, outcomes, probabilities in predict(
            shots.deduplicate_matches().exclude_flagged("is_incomplete_match")
        )
        if (is_known := np.isfinite(probabilities)).any()
    ]
    return pa.Table.from_pylist(records, _SCHEMA)


def _predict_three_way_split(shots: FeatureTable) -> Iterator[_Predictions]:
    """Fit on the training folds, and predict the training, validation and test folds."""
    for spec in (SPECS["xs"], SPECS["xg"], SPECS["psxg"]):
        features = shots.filter_flagged(spec.population)
        masks = {split: np.isin(features.evaluate_term("fold"), folds) for split, folds in _SOCCERMETRICS_FOLDS.items()}
        if model := fit_sample(spec, features, masks["training"]):
            outcomes, probabilities = features.evaluate_term(spec.outcome), model.predict(features)
            for split, mask in masks.items():
                yield spec.name, split, outcomes[mask], probabilities[mask]


def _predict_expected_saves(shots: FeatureTable) -> Iterator[_Predictions]:
    """Predict saves directly with `xs`, and as the complements of `xg` and `psxg`."""
    features = shots.filter_flagged("is_on_target")
    mask = features.get_flag("is_judged")
    for name, label in (("xs", "xs"), ("xg", "1 - xg"), ("psxg", "1 - psxg")):
        if model := train_model(SPECS[name], shots.filter_flagged(SPECS[name].population)):
            probabilities = model.predict(features) if name == "xs" else 1 - model.predict(features)
            yield label, "out_of_fold", features.evaluate_term("is_save")[mask], probabilities[mask]


def _predict_with_positions(shots: FeatureTable) -> Iterator[_Predictions]:
    """Predict with and without terms for the positions of the keeper and the nearest defender."""
    all_terms = [*_KEEPER_TERMS, *_DEFENDER_TERMS]
    features = shots.filter_flagged("is_judged").filter_complete(all_terms)
    added_terms = {"": [], " + defender": _DEFENDER_TERMS, " + keeper": _KEEPER_TERMS, " + both": all_terms}
    for spec in (SPECS["xs"], SPECS["psxg_basic"]):
        for suffix, terms in added_terms.items():
            if model := train_model(replace(spec, terms=[*spec.terms, *terms]), features):
                yield spec.name + suffix, "out_of_fold", features.evaluate_term(spec.outcome), model.predict(features)


def _predict_held_out_competitions(shots: FeatureTable) -> Iterator[_Predictions]:
    """Predict each competition with a model that was fitted on all the others."""
    features = shots.filter_flagged("is_judged")
    competition_indices, competitions = features.encode_groups("by_competition")
    for spec in (SPECS["psxg"], SPECS["psxg_positioned"]):
        for index, competition in enumerate(competitions):
            mask = competition_indices == index
            if model := fit_sample(spec, features, ~mask):
                yield spec.name, competition, features.evaluate_term("is_goal")[mask], model.predict(features)[mask]


def _predict_with_boosted_trees(shots: FeatureTable) -> Iterator[_Predictions]:
    """Predict out of fold with each logistic model, and with gradient-boosted trees on the same features."""
    features = shots.filter_flagged("is_judged")
    goals, folds = features.evaluate_term("is_goal"), features.evaluate_term("fold")
    for spec in (SPECS["psxg"], SPECS["psxg_positioned"]):
        if model := train_model(spec, features):
            logistic, boosted = model.predict(features), np.full(len(features), np.nan)
            # Trees learn hinges and interactions themselves, so they get only the columns and indicators.
            factors = dict.fromkeys(factor for term in spec.terms for factor in term.split(FACTOR_SEPARATOR))
            main_terms = [factor for factor in factors if factor.partition("=")[0] in get_term_columns(factor)]
            inputs = np.column_stack([_compute_tree_input(features, term) for term in main_terms])
            for fold in range(FOLD_COUNT):
                trees = HistGradientBoostingClassifier(
                    max_iter=300,
                    learning_rate=0.04,
                    max_leaf_nodes=12,
                    min_samples_leaf=40,
                    max_features=0.3,
                    l2_regularization=5,
                    early_stopping=False,
                    random_state=0,
                ).fit(inputs[folds != fold], goals[folds != fold])
                if (is_test := (folds == fold) & np.isfinite(logistic)).any():
                    boosted[is_test] = trees.predict_proba(inputs[is_test])[:, 1]
            yield spec.name, "out_of_fold", goals, logistic
            yield f"{spec.name}, boosted", "out_of_fold", goals, boosted


def _compute_tree_input(features: FeatureTable, term: str) -> FloatArray:
    """Evaluate `term`, and quantize it if it is a crossing position.

    Goals lie on the provider's coordinate grid and projected saves do not, which would leak the outcome to trees.
    """
    values = features.evaluate_term(term)
    return np.round(values / _QUANTIZATION_STEP_M) if term in _QUANTIZED_TERMS else values
