"""Estimate each taker's probabilities by side and height, and the dive with the most expected saves."""

import itertools
from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import Any

import numpy as np
import pyarrow as pa

from cleansheet.modelling.penalties.dirichlet import HEIGHTS, SIDES, create_height_model, create_side_model
from cleansheet.modelling.penalties.dives import estimate_save_probabilities
from cleansheet.modelling.penalties.similarity import Kick
from cleansheet.modelling.terms import FloatArray

_DRAW_COUNT = 4000
_INTERVAL_SUFFIXES = ("", "_low", "_high")
_SIDE_NAMES = ("keeper_left", "centre", "keeper_right")
_PROBABILITY_COLUMNS = [f"p_{name}" for name in (*_SIDE_NAMES, *(f"height_{height}" for height in HEIGHTS))]
_ZONE_FIELDS = dict.fromkeys(("side_keeper_view", "height"), pa.string()) | {
    f"probability{suffix}": pa.float64() for suffix in _INTERVAL_SUFFIXES
}
_SCHEMA = pa.schema(
    dict.fromkeys(("taker_key", "foot", "recommended_dive_keeper_view"), pa.string())
    | {f"{column}{suffix}": pa.float64() for column in _PROBABILITY_COLUMNS for suffix in _INTERVAL_SUFFIXES}
    | {f"save_chance_{name}": pa.float64() for name in _SIDE_NAMES}
    | dict.fromkeys(("chance_dive_is_best", "prior_strength_kicks"), pa.float64())
    | {"dives_learnt_from": pa.int64(), "zones": pa.list_(pa.struct(_ZONE_FIELDS))}
)


def get_named_taker(kick: Kick) -> str | None:
    """Return `taker_key`, or None if the taker is unnamed: a team's unnamed kicks share a key but not a taker."""
    return kick["taker_key"] if kick["taker_name"] else None


def encode_side(kick: Kick) -> FloatArray:
    """Return the kick's side as weights over `SIDES` that sum to 1.

    In event data that gives only a zone, the central zone is 4.4 m wide. Only about half of it is the central third.
    """
    has_zone_only = kick["shot_key"] is not None and kick["keeper_right_m"] is None
    if has_zone_only and kick["side_keeper_view"] == "centre":
        return np.array([0.25, 0.5, 0.25])
    return np.asarray(np.eye(3)[SIDES.index(kick["side_keeper_view"])])


def build_taker_profiles(penalties: pa.Table, taker_keys: Collection[str] | None = None) -> pa.Table:
    """Return a profile for each taker of `ml_penalties`, and for a new taker of each foot as `any:<foot>`.

    If `taker_keys` is given, omit the other takers' profiles. Their kicks still train the models.
    """
    kicks = penalties.sort_by("time_order").to_pylist()
    builder = _ProfileBuilder(kicks)
    histories: defaultdict[tuple[str, str | None], list[Kick]] = defaultdict(list)
    for kick in kicks:
        if taker_keys is None or kick["taker_key"] in taker_keys:
            histories[kick["taker_key"], kick["taker_usual_foot"]].append(kick)
    if kicks:
        histories |= {(f"any:{foot}", foot): [] for foot in ("left", "right")}
    profiles = [{"taker_key": key} | builder.get_profile(history, foot) for (key, foot), history in histories.items()]
    return pa.Table.from_pylist(profiles, _SCHEMA)


class _ProfileBuilder:
    """The side, height and save models, trained on `kicks` in order."""

    def __init__(self, kicks: Sequence[Kick]) -> None:
        self._side_model, self._height_model = create_side_model(), create_height_model()
        self._save_probabilities, self._dive_count = estimate_save_probabilities(kicks)
        self._has_heights = False
        self._profile_cache: dict[Any, dict[str, Any]] = {}
        for kick in kicks:
            taker, foot, side = get_named_taker(kick), kick["taker_usual_foot"], kick["side_keeper_view"]
            if side:
                self._side_model.update_counts(taker, foot, encode_side(kick))
            if side and kick["height"]:
                self._height_model.update_counts(taker, (foot, side), np.eye(3)[HEIGHTS.index(kick["height"])])
                self._has_heights = True

    def get_profile(self, history: Sequence[Kick], foot: str | None) -> dict[str, Any]:
        """Return the profile of the taker of `history`, cached because many takers have equal short histories."""
        taker = get_named_taker(history[0]) if history else None
        observed = (kick for kick in history if taker and kick["side_keeper_view"])
        cache_key = foot, *sorted((*encode_side(kick), kick["height"] or "") for kick in observed)
        if cache_key not in self._profile_cache:
            self._profile_cache[cache_key] = self._compute_profile(taker, foot)
        return self._profile_cache[cache_key]

    def _compute_profile(self, taker: str | None, foot: str | None) -> dict[str, Any]:
        # In each array, row 0 is the posterior mean and the other rows are posterior draws.
        rng = np.random.default_rng(0)
        sides, *heights = (
            np.vstack(
                [model.predict_probabilities(taker, group), model.sample_probabilities(taker, group, rng, _DRAW_COUNT)]
            )
            for model, group in [(self._side_model, foot), *((self._height_model, (foot, side)) for side in SIDES)]
        )
        zones = sides[:, :, None] * np.stack(heights, axis=1)
        saves = zones.reshape(-1, 9) @ self._save_probabilities.reshape(3, 9).T
        best_dive = int(saves[0].argmax())
        marginals = _summarize_draws(np.hstack([sides, zones.sum(axis=1)]))[: 6 if self._has_heights else 3]
        zone_summaries = zip(itertools.product(SIDES, HEIGHTS), _summarize_draws(zones.reshape(-1, 9)), strict=True)
        return {
            "foot": foot,
            **{
                f"{column}{suffix}": value
                for column, summary in zip(_PROBABILITY_COLUMNS, marginals, strict=False)
                for suffix, value in zip(_INTERVAL_SUFFIXES, summary, strict=True)
            },
            **{f"save_chance_{name}": probability for name, probability in zip(_SIDE_NAMES, saves[0], strict=True)},
            "recommended_dive_keeper_view": SIDES[best_dive],
            "chance_dive_is_best": np.mean(saves[1:].argmax(axis=1) == best_dive),
            "prior_strength_kicks": self._side_model.estimate_concentration(),
            "dives_learnt_from": self._dive_count,
            "zones": [
                dict(zip(_ZONE_FIELDS, (*zone, *summary), strict=True))
                for zone, summary in zone_summaries
                if self._has_heights
            ],
        }


def _summarize_draws(mean_and_draws: FloatArray) -> list[list[float]]:
    """Return [mean, 2.5% quantile, 97.5% quantile] for each column."""
    bounds = np.quantile(mean_and_draws[1:], [0.025, 0.975], axis=0)
    return list(np.vstack([mean_and_draws[0], bounds]).T.tolist())
