"""Estimate true shot-stopping skill by shrinking each keeper's goals prevented per shot toward the average.

Skill is normally distributed with mean zero and an unknown standard deviation. A point estimate of that deviation is
often zero and gives intervals that are far too narrow, so every estimate integrates over a grid of its values.
"""

from collections import defaultdict
from functools import reduce
from typing import Any

import numpy as np
import pyarrow as pa
from scipy.special import ndtr, softmax

from cleansheet.modelling.terms import FloatArray

type _Sample = dict[str, Any]

MIN_SHOTS_TO_RANK = 20
_STD_DEV_GRID = np.geomspace(0.001, 0.15, 48)
# The prior on the standard deviation is log-normal, with 95% of its mass within a factor of three of the median.
_PRIOR_LOG_STD_DEV = 0.55
_RANK_DRAW_COUNT = 2000
_BISECTION_STEPS = 26
_INTERVAL_QUANTILES = (0.025, 0.975)
_SKILL_COLUMNS = ("skill_per_shot", "skill_per_shot_low", "skill_per_shot_high")
_RANK_COLUMNS = ("skill_rank", "skill_rank_best", "skill_rank_worst", "ranked_keepers")
_SCHEMA = pa.schema(
    dict.fromkeys(("sample_key", "peer_group"), pa.string())
    | dict.fromkeys((*_SKILL_COLUMNS, "chance_average_does_as_well", "chance_league_does_as_well"), pa.float64())
    | dict.fromkeys(_RANK_COLUMNS, pa.int32())
)


def estimate_skill(samples: pa.Table, prior_std_dev: float, league_samples: pa.Table | None = None) -> pa.Table:
    """Estimate skill, its 95% interval and its rank for each sample of a keeper's shots.

    An estimate depends only on the sample's matches, and not on the other samples. If all its matches are in fair
    samples of a league, all keepers of those seasons update the standard deviation of skill. Otherwise only the
    sample itself does.

    Parameters
    ----------
    samples : pyarrow.Table
        Rows of the macro `select_skill_samples`.
    prior_std_dev : float
        The prior median of the standard deviation of skill, in goals per shot on target.
    league_samples : pyarrow.Table, optional
        Rows of that macro that include each full keeper-season in the samples' `fair_season_keys`. Default: `samples`.

    Returns
    -------
    pyarrow.Table
        One row per `sample_key`. Ranks are within `peer_group`, among the samples with `MIN_SHOTS_TO_RANK` shots,
        and are null unless it has at least two of them.
    """
    rows = samples.sort_by("sample_key").to_pylist()
    season_log_likelihoods = _sum_season_log_likelihoods(samples if league_samples is None else league_samples)
    rates, variances = _compute_rates(rows)
    log_likelihoods = _compute_log_likelihoods(rates, variances)
    peer_indices = defaultdict(list)
    for index, row in enumerate(rows):
        if row["fair_season_keys"]:
            log_likelihoods[index] = sum(season_log_likelihoods[key] for key in row["fair_season_keys"])
        if row["peer_group"] is not None and row["shots_on_target"] >= MIN_SHOTS_TO_RANK:
            peer_indices[row["peer_group"]].append(index)
    posterior = _SkillPosterior(rates, variances, log_likelihoods, prior_std_dev)
    estimates = zip(posterior.mean, *map(posterior.compute_quantile, _INTERVAL_QUANTILES), strict=True)
    for row, estimate in zip(rows, estimates, strict=True):
        row.update(zip(_SKILL_COLUMNS, estimate, strict=True))
        row["chance_average_does_as_well"] = _compute_tail_probability(row, row["psxg"], row["goals_prevented"])
        row["chance_league_does_as_well"] = _compute_tail_probability(
            row, row["baseline_psxg"], row["goals_above_average"]
        )
    for indices in peer_indices.values():
        if len(indices) > 1:
            for index, ranks in _rank_keepers(posterior, indices).items():
                rows[index].update(zip(_RANK_COLUMNS, ranks, strict=True))
    return pa.Table.from_pylist(rows, _SCHEMA)


def estimate_prior_std_dev(samples: pa.Table) -> float:
    """Return the posterior mean, under a flat prior, of the standard deviation of skill in the fair samples."""
    log_likelihoods = sum(_sum_season_log_likelihoods(samples).values())
    return float(softmax(log_likelihoods + np.log(_STD_DEV_GRID)) @ _STD_DEV_GRID)


def compute_goals_distribution(psxg: FloatArray) -> FloatArray:
    """Return the probabilities that an average keeper concedes 0, 1, 2, ... goals from shots with these `psxg`."""
    probabilities = np.clip(psxg, 0, 1)
    return reduce(np.convolve, np.column_stack([1 - probabilities, probabilities]), np.ones(1))


class _SkillPosterior:
    """Each keeper's skill as a mixture of normals. Arrays have a row per keeper and a column per grid value."""

    def __init__(
        self, rates: FloatArray, variances: FloatArray, log_likelihoods: FloatArray, prior_std_dev: float
    ) -> None:
        self._weights: FloatArray = softmax(
            log_likelihoods - np.log(_STD_DEV_GRID / prior_std_dev) ** 2 / (2 * _PRIOR_LOG_STD_DEV**2), axis=1
        )
        reliability = _STD_DEV_GRID**2 / (_STD_DEV_GRID**2 + variances[:, None])
        self._means: FloatArray = reliability * rates[:, None]
        self._std_devs: FloatArray = np.sqrt(reliability * variances[:, None])
        self.mean: FloatArray = np.sum(self._weights * self._means, axis=1)

    def compute_quantile(self, probability: float) -> FloatArray:
        """Return each keeper's quantile at `probability`, by bisection."""
        low, high = np.full(len(self.mean), -1.0), np.full(len(self.mean), 1.0)
        for _ in range(_BISECTION_STEPS):
            middle = (low + high) / 2
            cdf = np.sum(self._weights * ndtr((middle[:, None] - self._means) / self._std_devs), axis=1)
            low, high = np.where(cdf < probability, middle, low), np.where(cdf < probability, high, middle)
        return np.asarray((low + high) / 2)

    def sample_skill(self, keeper_index: int, rng: np.random.Generator) -> FloatArray:
        """Draw `_RANK_DRAW_COUNT` values from one keeper's posterior."""
        components = rng.choice(len(_STD_DEV_GRID), _RANK_DRAW_COUNT, p=self._weights[keeper_index])
        return np.asarray(rng.normal(self._means[keeper_index, components], self._std_devs[keeper_index, components]))


def _compute_tail_probability(sample: _Sample, psxg: list[float] | None, goals_prevented: float) -> float:
    """Return the probability of conceding no more goals than `sample` did.

    It is exact if `psxg` lists every shot. For season totals without shots, it is the normal approximation.
    """
    if len(psxg or ()) < sample["shots_on_target"]:
        return float(ndtr((0.5 - goals_prevented) / np.sqrt(sample["psxg_variance"])))
    return float(min(compute_goals_distribution(np.array(psxg))[: sample["goals_conceded"] + 1].sum(), 1.0))


def _sum_season_log_likelihoods(samples: pa.Table) -> dict[str, FloatArray]:
    """Return the log-likelihood of each fair season's full keeper-seasons, by `season_key`."""
    rows = samples.drop_columns(["psxg", "baseline_psxg"]).sort_by("sample_key").to_pylist()
    rows = [row for row in rows if row["is_fair_sample"]]
    totals: dict[str, FloatArray] = defaultdict(lambda: np.zeros(len(_STD_DEV_GRID)))
    for row, log_likelihoods in zip(rows, _compute_log_likelihoods(*_compute_rates(rows)), strict=True):
        totals[row["fair_season_keys"][0]] += log_likelihoods
    return totals


def _compute_rates(samples: list[_Sample]) -> tuple[FloatArray, FloatArray]:
    """Return goals above average per shot, and its sampling variance."""
    shot_counts, goals_above_average, variances = (
        np.array([sample[column] for sample in samples], np.float64)
        for column in ("shots_on_target", "goals_above_average", "psxg_variance")
    )
    return goals_above_average / shot_counts, variances / shot_counts**2


def _compute_log_likelihoods(rates: FloatArray, variances: FloatArray) -> FloatArray:
    """Return the marginal log-likelihood of each rate at each value of `_STD_DEV_GRID`, up to a constant."""
    total_variances = _STD_DEV_GRID**2 + variances[:, None]
    return np.asarray(-(np.log(total_variances) + rates[:, None] ** 2 / total_variances) / 2)


def _rank_keepers(posterior: _SkillPosterior, indices: list[int]) -> dict[int, tuple[int, ...]]:
    """Return (rank, best rank, worst rank, number ranked) by index. Tied keepers share the better rank."""
    # Draw in order of skill, so that the intervals do not depend on how the samples are keyed.
    negated_skill = -posterior.mean.round(10)
    indices = sorted(indices, key=negated_skill.__getitem__)
    rng = np.random.default_rng(0)
    draws = np.array([posterior.sample_skill(index, rng) for index in indices])
    bounds = np.quantile((-draws).argsort(axis=0).argsort(axis=0) + 1, _INTERVAL_QUANTILES, axis=1, method="nearest")
    ranks = np.searchsorted(negated_skill[indices], negated_skill[indices]) + 1
    return {
        index: (int(rank), int(min(best, rank)), int(max(worst, rank)), len(indices))
        for index, rank, best, worst in zip(indices, ranks, *bounds, strict=True)
    }
