"""The random number generator that the entire simulation draws from."""

import math
import random
from collections.abc import Mapping


def to_probability(log_odds: float) -> float:
    """Apply the logistic function."""
    return 1 / (1 + math.exp(-log_odds))


class RandomSource(random.Random):
    """`random.Random` with the additional distributions that the simulation uses."""

    def sample_bernoulli(self, probability: float) -> bool:
        """Return True with `probability`."""
        return self.random() < probability

    def sample_log_odds(self, log_odds: float) -> bool:
        """Return True with the probability that corresponds to `log_odds`."""
        return self.random() < to_probability(log_odds)

    def sample_sign(self) -> int:
        """Return 1 or -1 with equal probability."""
        return 1 if self.random() < 0.5 else -1

    def sample_lognormal(self, median: float, log_std_dev: float) -> float:
        """Return a positive value whose logarithm is normal with standard deviation `log_std_dev`."""
        return median * math.exp(self.gauss(0, log_std_dev))

    def choose_weighted[Option](self, weights: Mapping[Option, float]) -> Option:
        """Return a key of `weights`, with probability proportional to its value."""
        return self.choices(list(weights), list(weights.values()))[0]
