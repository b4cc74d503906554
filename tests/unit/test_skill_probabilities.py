"""The exact probabilities that accompany a skill estimate."""

import itertools

import numpy as np
import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binom

from cleansheet.modelling.skill import compute_goals_distribution, estimate_skill

SAMPLE = {"sample_key": "a", "peer_group": "a", "is_fair_sample": True, "fair_season_keys": ["a"]}
SAMPLE |= {"shots_on_target": 400, "psxg": [0.25] * 400, "baseline_psxg": [0.25] * 400, "psxg_variance": 75}
SAMPLE |= {"goals_conceded": 90, "goals_prevented": 10, "goals_above_average": 10}


def estimate_samples(*overrides):
    samples = [SAMPLE | {"sample_key": str(index)} | override for index, override in enumerate(overrides)]
    return estimate_skill(pa.Table.from_pylist(samples), 0.014).to_pylist()


def test_league_probability_removes_the_league_bias():
    """The model expects 100 goals. The keeper concedes 90, as the league's average keeper does."""
    (estimate,) = estimate_samples({"goals_above_average": 0, "baseline_psxg": [0.225] * 400})
    assert estimate["chance_average_does_as_well"] == pytest.approx(binom.cdf(90, 400, 0.25))
    assert estimate["chance_league_does_as_well"] == pytest.approx(binom.cdf(90, 400, 0.225))


def test_totals_without_shots_get_an_approximate_probability():
    (estimate,) = estimate_samples({"psxg": None, "baseline_psxg": None})
    assert estimate["chance_league_does_as_well"] == pytest.approx(binom.cdf(90, 400, 0.25), abs=0.005)


def test_equal_keepers_share_a_rank_and_a_keeper_without_peers_has_none():
    estimates = estimate_samples({}, {}, {"goals_above_average": 0}, {"peer_group": "b"}, {"peer_group": None})
    assert [estimate["skill_rank"] for estimate in estimates] == [1, 1, 3, None, None]


@given(st.lists(st.floats(0, 1), max_size=7))
def test_goals_distribution_equals_full_enumeration(psxg):
    expected = np.zeros(len(psxg) + 1)
    for outcomes in itertools.product([0, 1], repeat=len(psxg)):
        expected[sum(outcomes)] += np.prod(np.where(outcomes, psxg, np.subtract(1, psxg)))
    assert compute_goals_distribution(np.array(psxg)) == pytest.approx(expected)
