"""Backtest the side model: forecast each kick from earlier kicks only, and compare with two baselines."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from operator import itemgetter
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from cleansheet.modelling.penalties.dirichlet import SIDES, create_side_model
from cleansheet.modelling.penalties.similarity import Kick
from cleansheet.modelling.penalties.takers import encode_side, get_named_taker
from cleansheet.modelling.terms import FloatArray

# All three models are the same estimator. Each function returns the (taker, foot) that its model may see.
_MODEL_INPUTS: dict[str, Callable[[Kick], tuple[str | None, str | None]]] = {
    "overall_rates": lambda kick: (None, None),
    "foot_alone": lambda kick: (None, kick["taker_usual_foot"]),
    "taker_history": lambda kick: (get_named_taker(kick), kick["taker_usual_foot"]),
}
_MIN_HISTORY_BY_SUBSET = {"all": 0, "taker_seen_before": 1, "taker_seen_5_times": 5}
_MIN_TAKER_COUNT = 5
_SCHEMA = pa.schema(
    dict.fromkeys(("ordering", "subset", "model"), pa.string())
    | {"kicks": pa.int64()}
    | dict.fromkeys(("log_loss", "accuracy", "gain_over_foot", "gain_variance"), pa.float64())
)


def backtest_side_models(penalties: pa.Table) -> pa.Table:
    """Return forecast metrics per ordering, subset and model, for the rows of `ml_penalties`.

    Kicks with a date or a season are ordered "by_date". The others are tested separately, "by_row".
    """
    kicks = [kick for kick in penalties.sort_by("time_order").to_pylist() if kick["side_keeper_view"]]
    orderings = {
        "by_date": [kick for kick in kicks if kick["latest_day"]],
        "by_row": [
            kick | {"earliest_day": index, "latest_day": index}
            for index, kick in enumerate(kicks)
            if not kick["latest_day"]
        ],
    }
    records = [{"ordering": name} | row for name, ordered in orderings.items() for row in _compute_metrics(ordered)]
    return pa.Table.from_pylist(records, _SCHEMA)


def iter_forecasts(kicks: Sequence[Kick]) -> Iterator[tuple[Kick, int, list[FloatArray]]]:
    """Yield each kick with the number of its taker's earlier kicks and each model's forecast.

    A kick enters the training data only after its `latest_day`, so one that is dated only by season is not used within
    that season.
    """
    models = [(create_side_model(), get_inputs) for get_inputs in _MODEL_INPUTS.values()]
    pending = sorted(kicks, key=itemgetter("latest_day"))[::-1]
    history_counts: Counter[str | None] = Counter()
    for kick in sorted(kicks, key=itemgetter("earliest_day")):
        while pending[-1]["latest_day"] < kick["earliest_day"]:
            past_kick = pending.pop()
            history_counts[get_named_taker(past_kick)] += get_named_taker(past_kick) is not None
            for model, get_inputs in models:
                model.update_counts(*get_inputs(past_kick), encode_side(past_kick))
        if history_counts:
            forecasts = [model.predict_probabilities(*get_inputs(kick)) for model, get_inputs in models]
            yield kick, history_counts[get_named_taker(kick)], forecasts


def _compute_metrics(kicks: Sequence[Kick]) -> Iterator[dict[str, Any]]:
    """Yield the metrics of each model on each non-empty subset."""
    results = list(iter_forecasts(kicks))
    for subset, min_history in _MIN_HISTORY_BY_SUBSET.items():
        selected = [(kick, forecasts) for kick, history_count, forecasts in results if history_count >= min_history]
        if not selected:
            continue
        probabilities = np.array([forecasts for _, forecasts in selected])  # Axes: kick, model, side.
        kick_indices, sides = np.arange(len(selected)), [SIDES.index(kick["side_keeper_view"]) for kick, _ in selected]
        log_likelihoods = np.log(probabilities[kick_indices, :, sides])
        is_mode = np.isclose(probabilities, probabilities.max(axis=2, keepdims=True))
        accuracies = is_mode[kick_indices, :, sides] / is_mode.sum(axis=2)
        gains = log_likelihoods - log_likelihoods[:, [list(_MODEL_INPUTS).index("foot_alone")]]
        takers = [get_named_taker(kick) or kick["penalty_key"] for kick, _ in selected]
        taker_indices = np.unique(takers, return_inverse=True)[1]
        for model_index, model_name in enumerate(_MODEL_INPUTS):
            yield {
                "subset": subset,
                "model": model_name,
                "kicks": len(selected),
                "log_loss": -log_likelihoods[:, model_index].mean(),
                "accuracy": accuracies[:, model_index].mean(),
                "gain_over_foot": gains[:, model_index].mean(),
                "gain_variance": _estimate_variance_of_mean(gains[:, model_index], taker_indices),
            }


def _estimate_variance_of_mean(gains: FloatArray, taker_indices: NDArray[np.intp]) -> float | None:
    """Return the variance of the mean gain, clustered by taker, or None with fewer than `_MIN_TAKER_COUNT` takers.

    The clustered estimate is noisy, so the unclustered variance is its lower bound.
    """
    residuals = np.bincount(taker_indices, gains - gains.mean()) / len(gains)
    if len(residuals) < _MIN_TAKER_COUNT:
        return None
    return float(max(len(residuals) * residuals.var(ddof=1), gains.var(ddof=1) / len(gains)))
