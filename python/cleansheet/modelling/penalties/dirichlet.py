"""An online Dirichlet-multinomial model of a three-way choice, which shrinks each taker toward the taker's group."""

from collections import defaultdict
from collections.abc import Callable, Hashable

import numpy as np

from cleansheet.modelling.terms import FloatArray

SIDES = ("left", "centre", "right")
HEIGHTS = ("low", "middle", "high")
# The priors are assumed round values, weighted as this many kicks.
_PRIOR_KICK_COUNT = 20
# By foot. A right-footer's natural side is the keeper's right.
_SIDE_PRIORS: dict[Hashable, tuple[float, ...]] = {
    "right": (0.37, 0.16, 0.47),
    "left": (0.47, 0.16, 0.37),
    None: (0.42, 0.16, 0.42),
}
_HEIGHT_PRIOR = (0.5, 0.3, 0.2)
# A concentration is the number of a taker's own kicks that the group's rates count as. The model averages over this
# grid, weighting each value by its predictive likelihood so far.
_CONCENTRATIONS = 2.0 ** np.arange(1, 10)
_CONCENTRATION_LOG_PRIOR = -0.5 * (np.log(_CONCENTRATIONS / 16) / 1.2) ** 2
_MAX_TAKER_WEIGHT = 15


class DirichletMultinomial:
    """Choice probabilities by taker and group. An unnamed taker is None, and updates only the group's counts."""

    def __init__(self, get_group_prior: Callable[[Hashable], tuple[float, ...]]) -> None:
        self._get_group_prior = get_group_prior
        self._group_counts: defaultdict[Hashable, FloatArray] = defaultdict(lambda: np.zeros(3))
        self._taker_counts: dict[Hashable, FloatArray] = {}
        self._log_weights = _CONCENTRATION_LOG_PRIOR.copy()

    def update_counts(self, taker: Hashable, group: Hashable, observation: FloatArray) -> None:
        """Add one kick. `observation` sums to 1, and is fractional if the recorded choice is uncertain."""
        old_counts = self._get_taker_counts(taker, group)
        new_counts = old_counts + observation
        if old_counts.any():
            self._log_weights += np.log(self._compute_posteriors(taker, group)[0]) @ observation
        self._group_counts[group] += (
            new_counts if taker is None else _limit_weight(new_counts) - _limit_weight(old_counts)
        )
        if group is not None:
            # Takers of an unknown group are shrunk toward all takers.
            self._group_counts[None] += observation
        if taker is not None:
            self._taker_counts[taker, group] = new_counts

    def predict_probabilities(self, taker: Hashable, group: Hashable) -> FloatArray:
        """Return the posterior mean probability of each choice."""
        return np.asarray(self._compute_weights() @ self._compute_posteriors(taker, group)[0])

    def sample_probabilities(
        self, taker: Hashable, group: Hashable, rng: np.random.Generator, draw_count: int
    ) -> FloatArray:
        """Draw choice probabilities from the posterior, one draw per row."""
        means, sample_sizes = self._compute_posteriors(taker, group)
        components = rng.choice(len(sample_sizes), draw_count, p=self._compute_weights())
        gammas = rng.standard_gamma((means * sample_sizes[:, None])[components])
        return np.asarray(gammas / gammas.sum(axis=1, keepdims=True))

    def estimate_concentration(self) -> float:
        """Return the posterior geometric mean of the concentration, in kicks."""
        return float(np.exp(self._compute_weights() @ np.log(_CONCENTRATIONS)))

    def _get_taker_counts(self, taker: Hashable, group: Hashable) -> FloatArray:
        return self._taker_counts.get((taker, group), np.zeros(3))

    def _compute_posteriors(self, taker: Hashable, group: Hashable) -> tuple[FloatArray, FloatArray]:
        """Return the posterior mean and the effective sample size for each concentration."""
        taker_counts = self._get_taker_counts(taker, group)
        prior_counts = _PRIOR_KICK_COUNT * np.array(self._get_group_prior(group))
        peer_counts = self._group_counts[group] - _limit_weight(taker_counts) + prior_counts
        # The group's rates are estimates too, so their sample size bounds the concentration.
        concentrations = 1 / (1 / _CONCENTRATIONS + 1 / peer_counts.sum())
        sample_sizes = concentrations + taker_counts.sum()
        posterior_counts = np.outer(concentrations, peer_counts / peer_counts.sum()) + taker_counts
        return posterior_counts / sample_sizes[:, None], sample_sizes

    def _compute_weights(self) -> FloatArray:
        """Return the posterior probability of each concentration."""
        weights = np.exp(self._log_weights - self._log_weights.max())
        return np.asarray(weights / weights.sum())


def create_side_model() -> DirichletMultinomial:
    """Return an untrained model of `SIDES`, whose group is the foot."""
    return DirichletMultinomial(_SIDE_PRIORS.__getitem__)


def create_height_model() -> DirichletMultinomial:
    """Return an untrained model of `HEIGHTS`, whose group is the pair (foot, side)."""
    return DirichletMultinomial(lambda _: _HEIGHT_PRIOR)


def _limit_weight(counts: FloatArray) -> FloatArray:
    """Scale a taker's `counts`, so that they add at most about `_MAX_TAKER_WEIGHT` kicks to the group's."""
    return np.asarray(counts * (_MAX_TAKER_WEIGHT + 1) / (_MAX_TAKER_WEIGHT + counts.sum()))
