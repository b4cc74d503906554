"""Estimate the probability of a save from the direction of the dive and the placement of the kick."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from cleansheet.modelling.penalties.dirichlet import HEIGHTS, SIDES
from cleansheet.modelling.penalties.similarity import Kick
from cleansheet.modelling.terms import FloatArray

# The priors are assumed round values, weighted as this many kicks. They are the estimates if no table records dives.
_PRIOR_KICK_COUNT = 20
_PRIOR_SAVE_RATES = {"correct_side": 0.33, "central_stayed": 0.6, "central_dived": 0.12, "wrong_side": 0.01}


def estimate_save_probabilities(kicks: Sequence[Kick]) -> tuple[FloatArray, int]:
    """Return save probabilities indexed by dive, side and height, and the number of kicks used. A miss is no save."""
    usable_kicks = [
        kick
        for kick in kicks
        if kick["tells_saves_from_misses"]
        and None not in (kick["is_save"], kick["dive_keeper_view"], kick["side_keeper_view"])
    ]
    kick_counts: Counter[tuple[str, str | None]] = Counter()
    save_counts: Counter[tuple[str, str | None]] = Counter()
    for kick in usable_kicks:
        category = _classify_dive(kick["dive_keeper_view"], kick["side_keeper_view"])
        for key in {(category, None), (category, kick["height"])}:
            kick_counts[key] += 1
            save_counts[key] += kick["is_save"]

    def estimate_rate(category: str, height: str | None) -> float:
        prior = estimate_rate(category, None) if height else _PRIOR_SAVE_RATES[category]
        key = category, height
        return (save_counts[key] + _PRIOR_KICK_COUNT * prior) / (kick_counts[key] + _PRIOR_KICK_COUNT)

    rates = [
        [[estimate_rate(_classify_dive(dive, side), height) for height in HEIGHTS] for side in SIDES] for dive in SIDES
    ]
    return np.array(rates), len(usable_kicks)


def _classify_dive(dive: str, side: str) -> str:
    """Return the key in `_PRIOR_SAVE_RATES` for a `dive` against a kick to `side`."""
    if side == "centre":
        return "central_stayed" if dive == side else "central_dived"
    return "correct_side" if dive == side else "wrong_side"
