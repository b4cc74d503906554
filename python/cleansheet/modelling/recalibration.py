"""Apply Platt scaling to shots with a tracked flight, because the models were trained on manually tagged flights."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from threadpoolctl import threadpool_limits

from cleansheet.modelling.logistic import Fit, Model, Spec, train_model
from cleansheet.modelling.registry import SELECTION_COLUMNS
from cleansheet.modelling.terms import FeatureTable
from cleansheet.modelling.training import choose_source

_MIN_TRACKED_SHOTS = 300
_PLATT_SPEC = Spec("platt", "Platt scaling of a tracked shot's score.", "shots", "is_shot", "is_goal", ["log_odds"])
_IDENTITY_MODEL = Model(_PLATT_SPEC, "shipped", Fit(("log_odds",), (1.0,), (0.0,), (1.0,), 0.0, 0))

# Each score column, its population, and the column whose model selection decides whether it is recalibrated.
_RECALIBRATED_COLUMNS = (
    ("psxg", "is_judged", "psxg"),
    ("psxg_positioned", "is_judged", "psxg"),
    ("psxg_reference", "is_reference_shot", "psxg_reference"),
)


def recalibrate_scores(scores: pa.Table, shots: pa.Table, *, is_allowed: bool) -> pa.Table:
    """Recalibrate the scores of tracked shots out of fold.

    A correction must pass `training.choose_source`, like a trained model: diverse data and a significantly lower
    out-of-fold loss. Otherwise one club's tracking data would calibrate the scores to that club's keeper.

    Parameters
    ----------
    scores : pyarrow.Table
        The result of `scoring.score_shots`.
    shots : pyarrow.Table
        The features in the same row order, with `flight_source` and `SELECTION_COLUMNS`.
    is_allowed : bool
        If false, no score changes.

    Returns
    -------
    pyarrow.Table
        `scores`, with the original of each changed value in `<column>_before_recalibration`.
    """
    is_tracked = pc.equal(shots["flight_source"], "tracking").to_numpy() & is_allowed
    labels = shots.select(["is_goal", "fold", *SELECTION_COLUMNS])
    is_improved: dict[str, bool] = {}
    for column, population, deciding_column in _RECALIBRATED_COLUMNS:
        original = scores[column].to_numpy()
        mask = is_tracked & FeatureTable(shots).get_flag(population) & np.isfinite(original)
        updated, model = original.copy(), None
        if mask.sum() >= _MIN_TRACKED_SHOTS:
            clipped = np.clip(original[mask], 1e-9, 1 - 1e-9)
            log_odds = pa.array(np.log(clipped / (1 - clipped)))
            features = FeatureTable(labels.filter(mask).append_column("log_odds", log_odds))
            with threadpool_limits(1):
                model = train_model(_PLATT_SPEC, features)
        if column == deciding_column:
            is_improved[column] = model is not None and choose_source(model, _IDENTITY_MODEL, features)[0] == "trained"
        if model and is_improved[deciding_column]:
            updated[mask] = model.predict(features).round(10)
        else:
            mask[:] = False
        scores = scores.set_column(scores.column_names.index(column), column, pa.array(updated, from_pandas=True))
        scores = scores.append_column(f"{column}_before_recalibration", pa.array(original, mask=~mask))
    return scores
