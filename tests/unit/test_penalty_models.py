"""Taker profiles, the recommended dive and the backtest."""

from collections import defaultdict
from datetime import timedelta

import numpy as np
import pytest

from cleansheet.modelling.penalties.backtest import backtest_side_models, iter_forecasts
from cleansheet.modelling.penalties.dirichlet import SIDES
from cleansheet.modelling.penalties.takers import build_taker_profiles
from support.synthetic_kicks import FIRST_DAY, build_kick_table, make_kick, simulate_takers

DIVE_COLUMN = "recommended_dive_keeper_view"


def build_profiles(kicks):
    """Return the profiles by taker name. Those of a new taker are under "left" and "right"."""
    return {
        row["taker_key"].partition(":")[2]: row for row in build_taker_profiles(build_kick_table(kicks)).to_pylist()
    }


def test_shorter_history_is_shrunk_more_toward_takers_of_the_same_foot():
    peers = [make_kick(f"r{index}", "right") for index in range(60)]
    peers += [make_kick(f"l{index}", "left", taker_usual_foot="left") for index in range(60)]
    profiles = build_profiles([*peers, make_kick("once"), *[make_kick("often")] * 30])
    probabilities = [profiles[taker]["p_keeper_left"] for taker in ("r0", "once", "often")]
    assert probabilities[0] < probabilities[1] < 0.5 < probabilities[2] < 1
    dives = {taker: profiles[taker][DIVE_COLUMN] for taker in ("once", "often", "right", "left")}
    assert dives == {"once": "right", "often": "left", "right": "right", "left": "left"}


def test_recommended_dive_maximizes_saves_rather_than_side_probability():
    kicks_with_dives = [
        make_kick(
            f"{height}{index}", side, height=height, dive_keeper_view=side, is_save=height == "low" and index % 4 > 0
        )
        for index in range(60)
        for side in ("left", "right")
        for height in ("low", "high")
    ]
    history = [make_kick("Ann", "right", height="high")] * 55 + [make_kick("Ann", "left", height="low")] * 45
    profile = build_profiles(kicks_with_dives + history)["Ann"]
    assert profile["p_keeper_right"] > profile["p_keeper_left"]
    assert profile[DIVE_COLUMN] == "left"
    side_totals = defaultdict(float)
    for zone in profile["zones"]:
        side_totals[zone["side_keeper_view"]] += zone["probability"]
    expected = [profile["p_keeper_left"], profile["p_centre"], profile["p_keeper_right"]]
    assert [side_totals[side] for side in SIDES] == pytest.approx(expected)


def test_wide_central_zone_does_not_bias_the_dive_toward_the_centre():
    zone_kicks = [
        make_kick(str(index), side, source="zones", shot_key=str(index)) for index, side in enumerate(SIDES * 60)
    ]
    exact_kicks = [kick | {"keeper_right_m": 0.0} for kick in zone_kicks]
    assert build_profiles(zone_kicks)["right"][DIVE_COLUMN] == "right"
    assert build_profiles(exact_kicks)["right"][DIVE_COLUMN] == "centre"


def test_intervals_cover_the_true_probabilities():
    true_probabilities, kicks = simulate_takers(300, 8, concentration=6)
    profiles = build_profiles(kicks)
    is_covered = [
        profiles[str(taker)]["p_keeper_left_low"] < probability < profiles[str(taker)]["p_keeper_left_high"]
        for taker, probability in enumerate(true_probabilities[:, 0])
    ]
    assert 0.91 < np.mean(is_covered) < 0.99


@pytest.mark.parametrize(("concentration", "is_gain_expected"), [(3, True), (10_000, False)])
def test_history_outperforms_foot_only_if_takers_differ(concentration, is_gain_expected):
    rows = backtest_side_models(build_kick_table(simulate_takers(100, 10, concentration)[1])).to_pylist()
    metrics = next(row for row in rows if (row["subset"], row["model"]) == ("all", "taker_history"))
    assert metrics["kicks"] == 900
    assert (metrics["gain_over_foot"] > 2 * metrics["gain_variance"] ** 0.5) == is_gain_expected
    assert metrics["gain_over_foot"] > -0.01


def test_forecast_ignores_kicks_of_the_same_day_the_same_season_and_later():
    kicks = simulate_takers(5, 6, concentration=3)[1]
    cutoff = FIRST_DAY + timedelta(3)
    modified = [kick | {"side_keeper_view": "centre"} if kick["match_date"] >= cutoff else kick for kick in kicks]
    modified.append(make_kick("0", earliest_day=FIRST_DAY - timedelta(2), latest_day=FIRST_DAY + timedelta(300)))
    expected, actual = (
        [
            np.array(forecasts).tolist()
            for kick, _, forecasts in iter_forecasts(version)
            if kick["earliest_day"] <= cutoff
        ]
        for version in (kicks, modified)
    )
    assert len(expected) == 15
    assert actual == expected
