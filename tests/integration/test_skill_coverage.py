"""Coverage and error of the skill estimates, on simulated seasons with known true skill."""

import csv

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest

from cleansheet.common import project
from cleansheet.modelling.skill import estimate_skill

LEAGUE_COUNT = 240
(PRIOR,) = csv.DictReader((project.SEEDS / "shipped_skill_prior.csv").read_text().splitlines())


def simulate_season(rng, reliability, *, is_fair=True):
    """Return estimates and true skill for 20 first-choice and 8 reserve keepers.

    `reliability` is the fraction of the variance in a first-choice keeper's rate that is due to skill.
    """
    shot_count = np.concatenate([rng.integers(100, 190, 20), rng.integers(5, 50, 8)])
    psxg = [rng.beta(0.47, 1.05, count).clip(0.001, 0.999) for count in shot_count]
    variance = np.array([np.sum(values * (1 - values)) for values in psxg])
    variance_per_shot = variance.sum() / shot_count.sum()
    shifts = rng.normal(
        0, np.sqrt(reliability / (1 - reliability) * variance_per_shot / 145) / variance_per_shot, len(shot_count)
    )
    true_probabilities = [
        1 / (1 + (1 / values - 1) * np.exp(shift)) for values, shift in zip(psxg, shifts, strict=True)
    ]
    goals = np.array([np.sum(rng.random(len(values)) < values) for values in true_probabilities])
    expected = np.array([values.sum() for values in psxg])
    prevented, true_skill = expected - goals, expected - [values.sum() for values in true_probabilities]
    if is_fair:
        prevented, true_skill = (total - variance * total.sum() / variance.sum() for total in (prevented, true_skill))
    samples = {
        "sample_key": [f"{keeper:02}" for keeper in range(len(shot_count))],
        "peer_group": ["league"] * len(shot_count),
        "is_fair_sample": [is_fair] * len(shot_count),
        "shots_on_target": shot_count,
        "goals_conceded": goals,
        "fair_season_keys": [["league"] if is_fair else None] * len(shot_count),
        "goals_prevented": expected - goals,
        "goals_above_average": prevented,
        "psxg_variance": variance,
        "psxg": [None] * len(shot_count),
        "baseline_psxg": [None] * len(shot_count),
    }
    estimates = estimate_skill(pa.table(samples), float(PRIOR["skill_spread"])).to_pandas()
    return estimates.assign(true_skill=true_skill / shot_count, raw_rate=prevented / shot_count, shot_count=shot_count)


def simulate_seasons(reliabilities, **options):
    rng = np.random.default_rng(2016)
    return pd.concat(
        simulate_season(rng, reliability, **options).assign(league=index)
        for index, reliability in enumerate(reliabilities)
    )


# Without a fair league sample to estimate the standard deviation from, the intervals are conservative.
@pytest.mark.parametrize(("is_fair", "max_coverage"), [(True, 0.97), (False, 0.985)])
def test_intervals_cover_true_skill_and_shrinkage_halves_the_error(is_fair, max_coverage):
    keepers = simulate_seasons(np.linspace(0.1, 0.25, LEAGUE_COUNT), is_fair=is_fair)
    coverage = keepers.true_skill.between(keepers.skill_per_shot_low, keepers.skill_per_shot_high).mean()
    first_choices = keepers[keepers.shot_count >= 100]
    error_ratio = ((first_choices.skill_per_shot - first_choices.true_skill) ** 2).sum() / (
        (first_choices.raw_rate - first_choices.true_skill) ** 2
    ).sum()
    ranked = keepers.dropna(subset="skill_rank")
    true_rank = ranked.groupby("league").true_skill.rank(ascending=False)
    rank_coverage = ((ranked.skill_rank_best <= true_rank) & (true_rank <= ranked.skill_rank_worst)).mean()
    print(f"coverage {coverage:.3f}, error ratio {error_ratio:.2f}, rank coverage {rank_coverage:.3f}")
    assert 0.93 <= coverage <= max_coverage
    assert error_ratio <= 0.5
    assert rank_coverage >= 0.93
    assert (ranked.shot_count >= 20).all()


def test_equal_keepers_have_no_significant_skill():
    keepers = simulate_seasons([0] * LEAGUE_COUNT)
    is_significant = (keepers.skill_per_shot_low > 0) | (keepers.skill_per_shot_high < 0)
    print(f"significant {is_significant.sum()} of {len(is_significant)}")
    assert is_significant.mean() < 0.001


def test_large_true_skill_is_significant():
    keepers = simulate_seasons([0.8] * 10)
    assert (keepers[(keepers.true_skill > 0.1) & (keepers.shot_count >= 100)].skill_per_shot_low > 0).mean() > 0.7
