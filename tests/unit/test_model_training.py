"""Fitting with unknown optional features, and fitting and selection by provider."""

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest

from cleansheet.modelling.logistic import train_model
from cleansheet.modelling.registry import SPECS
from cleansheet.modelling.scoring import score_dataset
from cleansheet.modelling.storage import load_selected_models, serialize_models
from cleansheet.modelling.training import fit_models, select_models
from support.shot_scoring import compute_features, load_shipped_models


def generate_shots(provider, shot_count, log_odds_shift=0.0):
    """Return shots on target whose true log-odds exceed those of the shipped `psxg_basic` by `log_odds_shift`."""
    rng, match_indexes = np.random.default_rng(shot_count), np.arange(shot_count) // 8
    shots = pd.DataFrame(
        {
            **{"provider": provider, "outcome": "saved", "period": 1, "period_seconds": 0.0, "provider_xg": np.nan},
            **{"play_type": "open_play", "body_part": "right_foot", "fold": match_indexes % 5},
            "start_depth_m": rng.uniform(4, 25, shot_count),
            "start_shooter_right_m": rng.uniform(-12, 12, shot_count),
            "goal_mouth_shooter_right_m": rng.uniform(-3.5, 3.5, shot_count),
            "end_height_m": rng.uniform(0, 2.4, shot_count),
            "match_key": [f"{provider}:{index}" for index in match_indexes],
            "team_key": (match_indexes % 20).astype(str),
            "opponent_key": (match_indexes % 19).astype(str),
        }
    )
    probabilities = load_shipped_models()["psxg_basic"].predict(compute_features(shots))
    odds = probabilities / (1 - probabilities) * np.exp(log_odds_shift)
    return shots.assign(outcome=np.where(rng.random(shot_count) < odds / (1 + odds), "goal", "saved"))


@pytest.mark.parametrize("known_share", [0, 0.05, 0.5])
def test_rows_with_an_unknown_optional_feature_are_fitted(known_share):
    shots = generate_shots("sheet", 1000)
    is_known = shots.index < known_share * len(shots)
    features = compute_features(shots.assign(play_type=shots.play_type.where(is_known).astype("string")))
    model = train_model(SPECS["psxg_basic"], features)
    assert model.fit.training_rows == len(shots)
    assert model.predict(features).sum() == pytest.approx((shots.outcome == "goal").sum(), rel=0.02)


def test_each_provider_has_its_own_fit_and_selection():
    shots = pd.concat(
        [generate_shots("biased", 2000, 1.0), generate_shots("unbiased", 1500), generate_shots("small", 40, 1.0)]
    )
    datasets = {"shots": compute_features(shots)}
    fits = fit_models(datasets, serialize_models(load_shipped_models().values()))
    selection = select_models(datasets, fits, "auto")
    assert {
        row["provider"]: (row["source"], row["scored_rows"], row["reason"])
        for row in selection.to_pylist()
        if row["model"] == "psxg_basic"
    } == {
        "biased": ("trained", 2000, "the fit on this data is clearly better out of fold"),
        "unbiased": ("shipped", 1500, "the fit on this data is not clearly better out of fold"),
        "small": ("shipped", 40, "too few shots to fit"),
    }
    scores = pa.table(score_dataset("shots", datasets["shots"], load_selected_models(fits, selection))).to_pandas()
    is_biased = (shots.provider == "biased").to_numpy()
    assert scores.psxg_source.tolist() == np.where(is_biased, "trained", "shipped").tolist()
    assert scores.psxg[is_biased].sum() == pytest.approx((shots.outcome[is_biased] == "goal").sum(), rel=0.02)


def test_calibration_constant_shifts_only_its_provider():
    shots, model = generate_shots("sheet", 10), load_shipped_models()["psxg_basic"]
    plain, shifted = (model.predict(compute_features(shots.assign(provider=name))) for name in ("sheet", "fotmob"))
    odds_ratios = shifted / (1 - shifted) / (plain / (1 - plain))
    np.testing.assert_allclose(np.log(odds_ratios), model.fit.calibration["provider=fotmob"])
