"""Model accuracy on the 1,392 matches of `statsbomb-shots`, recomputed from the published rows."""

import numpy as np
import pytest
from sklearn.metrics import brier_score_loss, log_loss, roc_auc_score

from cleansheet.common import project
from cleansheet.modelling.registry import SPECS
from support.harness import fetch_row, fetch_rows, fetch_scalar, read_json

METRICS_QUERY = """select shots, auc, brier, log_loss from fct_model_metrics
    where model = ? and split = 'out_of_fold' and subgroup_type = 'all'"""


def test_reference_model_reproduces_the_published_results(shots_lake):
    shot_count, auc, brier, _ = fetch_row(shots_lake, METRICS_QUERY, "psxg_reference")
    assert (shot_count, auc, brier) == (13619, pytest.approx(0.806, abs=0.003), pytest.approx(0.160, abs=0.002))
    published = read_json(max((shots_lake / "releases").iterdir()) / "psxg_model.json")
    assert published["feature_names"] == [
        "goalmouth_dist_from_centre",
        "goalmouth_z",
        "distance_to_goal_m",
        "shot_angle",
    ]
    assert published["coefficients"] == pytest.approx([0.695, -0.641, -0.505, 0.635], abs=0.01)
    assert published["intercept"] == pytest.approx([-1.082], abs=0.01)
    assert len(published["scaler_mean"]) == len(published["scaler_scale"]) == 4


@pytest.mark.parametrize(("model", "min_auc", "max_brier"), [("psxg", 0.865, 0.135), ("psxg_positioned", 0.902, 0.112)])
def test_out_of_fold_metrics_match_scikit_learn_and_meet_thresholds(shots_lake, model, min_auc, max_brier):
    query = f"select is_goal, {model} from fct_shots where {model} is not null and not is_penalty and is_out_of_fold"
    goals, probabilities = np.array(fetch_rows(shots_lake, query)).T
    expected = (
        len(goals),
        roc_auc_score(goals, probabilities),
        brier_score_loss(goals, probabilities),
        log_loss(goals, probabilities),
    )
    assert fetch_row(shots_lake, METRICS_QUERY, model) == pytest.approx(expected, abs=1e-6)
    assert expected[1] >= min_auc
    assert expected[2] <= max_brier


def test_psxg_excludes_posts_and_is_calibrated_on_penalties(shots_lake):
    assert fetch_row(shots_lake, "select count(psxg), count(psxg_reference) from fct_shots where outcome = 'post'") == (
        0,
        794,
    )
    query = "select avg(psxg), avg(is_goal::int) from fct_shots where is_penalty and is_on_target and not is_shootout"
    expected, observed = fetch_row(shots_lake, query)
    assert expected == pytest.approx(observed, abs=0.02)


def test_psxg_is_calibrated_on_matches_with_integer_coordinates(shots_lake):
    query = """select sum(psxg) / sum(is_goal::int) from fct_shots
        where is_on_target and not is_penalty and competition_name in ('NWSL', 'FIFA World Cup')"""
    assert fetch_scalar(shots_lake, query) == pytest.approx(1, abs=0.06)


def test_shipped_coefficients_equal_the_trained_ones(shots_lake):
    seed_path = project.SEEDS / "shipped_coefficients.csv"
    # A provider's calibration constant is measured separately, and is not one of the model's fitted terms.
    query = """select model, max(abs(fitted.coefficient - shipped.coefficient)), count(shipped.term)
        from fct_model_coefficients as fitted left join read_csv(?) as shipped using (model, term)
        where term not like 'provider=%' group by model"""
    rows = fetch_rows(shots_lake, query, str(seed_path))
    assert {model: term_count for model, _, term_count in rows} == {
        name: len(spec.terms) + 1 for name, spec in SPECS.items()
    }
    assert max(difference for _, difference, _ in rows) < 1e-3


def test_every_shot_references_a_published_model_hash(shots_lake):
    query = "select count(*) from fct_shots anti join dim_models on psxg_model_hash = model_hash where is_on_target"
    assert fetch_scalar(shots_lake, query) == 0
