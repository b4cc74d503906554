"""Recalibration of the scores of tracked shots."""

import numpy as np
import pyarrow as pa
import pytest

from cleansheet.modelling.recalibration import recalibrate_scores


def generate_scored_shots(shot_count, *, bias, team_count=20):
    """Return scores and shots. Even rows are tracked, and their true log-odds exceed their scores by `bias`."""
    rng = np.random.default_rng(0)
    log_odds, match_indexes = rng.normal(-1, 1.3, shot_count), np.arange(shot_count) // 8
    is_tracked = np.arange(shot_count) % 2 == 0
    shots = {
        "flight_source": np.where(is_tracked, "tracking", "events"),
        "is_goal": rng.random(shot_count) < 1 / (1 + np.exp(-log_odds - bias * is_tracked)),
        "fold": match_indexes % 5,
        "match_key": match_indexes.astype(str),
        "team_key": (match_indexes % team_count).astype(str),
        "opponent_key": (match_indexes % 19).astype(str),
    } | dict.fromkeys(("is_judged", "is_reference_shot"), np.ones(shot_count, bool))
    scores = dict.fromkeys(("psxg", "psxg_positioned", "psxg_reference"), 1 / (1 + np.exp(-log_odds)))
    return pa.table(scores), pa.table(shots)


def test_recalibration_changes_only_tracked_shots_and_is_out_of_fold():
    scores, shots = generate_scored_shots(3000, bias=0.8)
    result = recalibrate_scores(scores, shots, is_allowed=True).to_pandas()
    assert result.psxg[::2].mean() == pytest.approx(shots["is_goal"].to_numpy()[::2].mean(), abs=0.005)
    assert result.psxg[1::2].tolist() == scores["psxg"].to_pylist()[1::2]
    assert result.psxg_before_recalibration[::2].tolist() == scores["psxg"].to_pylist()[::2]
    assert result.psxg_before_recalibration[1::2].isna().all()
    flipped_shots = shots.to_pandas()
    flipped_shots.loc[flipped_shots.match_key == "0", "is_goal"] ^= True
    flipped_result = recalibrate_scores(scores, pa.Table.from_pandas(flipped_shots), is_allowed=True).to_pandas()
    assert flipped_result.psxg[:8].tolist() == result.psxg[:8].tolist()
    assert flipped_result.psxg[8] != result.psxg[8]


@pytest.mark.parametrize(
    ("shot_count", "bias", "team_count", "is_allowed"),
    [(400, 2, 20, True), (3000, 0, 20, True), (3000, 0.8, 2, True), (3000, 0.8, 20, False)],
    ids=["too few shots", "already calibrated", "too few teams", "disabled"],
)
def test_scores_are_unchanged(shot_count, bias, team_count, is_allowed):
    scores, shots = generate_scored_shots(shot_count, bias=bias, team_count=team_count)
    assert recalibrate_scores(scores, shots, is_allowed=is_allowed).select(scores.column_names) == scores
