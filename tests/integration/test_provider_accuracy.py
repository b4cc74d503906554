"""Calibration on each provider's real shots, and accuracy against Opta's xGOT on FotMob's, without outcome leaks."""

import shutil

import duckdb
import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import roc_auc_score

import cleansheet
from cleansheet.lake.paths import LakePaths
from cleansheet.modelling.logistic import fit_sample
from cleansheet.modelling.registry import SPECS
from cleansheet.modelling.terms import FeatureTable
from support.harness import build_lake, fetch_rows
from support.shot_scoring import load_shipped_models

MODEL = "psxg_with_provider_xg"
PLACEHOLDER_HEIGHT_M = 1.22
# FotMob records heights on a grid with this step.
HEIGHT_STEP_M = 0.0407


@pytest.fixture(scope="module")
def super_lig_file(sample):
    return sample("providers") / "fotmob" / "turkey_stsl_final.csv"


@pytest.fixture(scope="module")
def lake(sample, create_once, super_lig_file):
    """Five providers in one lake, built with the default `model_source`."""

    def build_sources(directory):
        sources = sample("free-sources")
        for source in ("fotmob-json/Premier_League", "statsperform", "whoscored-json", "understat"):
            shutil.copytree(sources / source, directory / "data" / source)
        shutil.copytree(sample("providers") / "wyscout" / "wc2018", directory / "data" / "wyscout")
        shutil.copy(super_lig_file, directory / "data")
        build_lake(directory / "data", directory / "lake")
        shutil.rmtree(directory / "data")

    return create_once("provider-accuracy", build_sources) / "lake"


@pytest.fixture(scope="module")
def fotmob_features(lake):
    """FotMob's non-penalty shots on target. `is_held_out` marks 2024/25, which did not inform the choice of terms."""
    with duckdb.connect(LakePaths.resolve(lake).build_database, read_only=True) as connection:
        connection.execute("use main_cleansheet_intermediate")
        query = """select features.*, coalesce(match_date >= '2024-07-01', true) as is_held_out
            from int_shot_features as features left join int_matches using (match_key)
            where features.provider = 'fotmob' and is_judged and provider_psxg is not null"""
        return connection.sql(query).to_arrow_table()


def predict_held_out(features):
    """Return the held-out shots, with the scores of the shipped model and of one trained on the earlier seasons."""
    table = FeatureTable(features)
    trained = fit_sample(SPECS[MODEL], table, ~table.get_flag("is_held_out"))
    shots = features.select(["is_held_out", "is_goal", "provider_psxg", "crossing_height_m"]).to_pandas()
    scores = {"trained": trained.predict(table), "shipped": load_shipped_models()[MODEL].predict(table)}
    return shots.assign(**scores).query("is_held_out")


@pytest.mark.parametrize("provider", ["fotmob", "statsperform", "understat", "wyscout"])
def test_default_total_is_within_three_percent_of_the_goals(lake, provider):
    query = """select sum(psxg) / sum(is_goal::int) from fct_shots
        where provider = ? and is_on_target and not is_shootout"""
    assert fetch_rows(lake, query, provider)[0][0] == pytest.approx(1, abs=0.03)


def test_shipped_total_is_within_three_percent_on_leagues_that_did_not_calibrate_it(sample):
    files = (sample("free-sources") / "worldfootballr" / f"{name}.csv" for name in ("bundesliga", "la_liga"))
    shots = cleansheet.score(pd.concat(pd.read_csv(file, low_memory=False) for file in files))
    shots = shots[shots.psxg_model == MODEL]
    assert len(shots) > 11_000
    assert shots.psxg.sum() == pytest.approx((shots.event_type == "Goal").sum(), rel=0.03)


def test_auto_selects_by_provider(lake):
    query = """select distinct provider, psxg_source from fct_shots
        where is_on_target and not is_penalty and provider in ('fotmob', 'whoscored') order by all"""
    assert fetch_rows(lake, query) == [("fotmob", "trained"), ("whoscored", "shipped")]


def test_published_scores_beat_xgot(lake):
    query = """select is_goal, psxg, provider_psxg from fct_shots
        where provider = 'fotmob' and provider_psxg is not null and not is_penalty"""
    goals, psxg, xgot = np.array(fetch_rows(lake, query)).T
    assert roc_auc_score(goals, psxg) > roc_auc_score(goals, xgot) + 0.01


@pytest.mark.parametrize(("source", "min_gain"), [("trained", 0.007), ("shipped", 0.004)])
@pytest.mark.parametrize("has_placeholder_heights", [True, False])
def test_held_out_season_beats_xgot(fotmob_features, source, min_gain, has_placeholder_heights):
    shots = predict_held_out(fotmob_features)
    assert len(shots) == 4212
    assert shots[source].sum() == pytest.approx(shots.is_goal.sum(), rel=0.03)
    if not has_placeholder_heights:
        shots = shots[(shots.crossing_height_m - PLACEHOLDER_HEIGHT_M).abs() > HEIGHT_STEP_M / 2]
    assert roc_auc_score(shots.is_goal, shots[source]) > roc_auc_score(shots.is_goal, shots.provider_psxg) + min_gain


def test_no_placeholder_height_reaches_the_model(fotmob_features):
    """Blocks and goal-line clearances have the placeholder height. Read as saves, they would inflate its count."""
    saves = fotmob_features.select(["is_goal", "crossing_height_m"]).to_pandas().query("not is_goal")
    steps = ((saves.crossing_height_m - PLACEHOLDER_HEIGHT_M) / HEIGHT_STEP_M).round()
    assert (steps == 0).sum() < 1.3 * steps.isin([-2, -1, 1, 2]).sum() / 4


def test_provider_xg_does_not_reveal_the_outcome(fotmob_features):
    """StatsBomb's pre-shot xG, which is computed from a frame before the outcome, has an AUC of 0.766."""
    assert roc_auc_score(fotmob_features["is_goal"], fotmob_features["provider_xg"]) < 0.785


def test_recording_a_goal_as_a_save_does_not_change_its_score(super_lig_file):
    goals = pd.read_csv(super_lig_file).query("eventType == 'Goal' and not isOwnGoal")
    saves = goals.assign(
        eventType="AttemptSaved", blockedX=103.0, blockedY=goals.goalCrossedY, expectedGoalsOnTarget=0.01, keeperId=1
    )
    goal_scores, save_scores = cleansheet.score(goals).psxg, cleansheet.score(saves).psxg
    assert goal_scores.notna().all()
    np.testing.assert_array_equal(goal_scores, save_scores)
