"""`cleansheet accuracy`, and the dbt selection that builds the studies."""

import json

import pytest

from cleansheet.common import project
from support.harness import fetch_rows, fetch_scalar, run_program


def test_accuracy_command_prints_the_metrics_of_each_model(shots_lake):
    output = run_program("cleansheet", "accuracy", "--home", shots_lake, "--format", "json").stdout
    metrics = {row["model"]: row for row in json.loads(output)}
    assert metrics["psxg_reference"]["shots"] == metrics["provider_xg"]["shots"] == metrics["psxg"]["shots"] == 12353
    assert metrics["psxg_reference"]["auc"] == pytest.approx(0.820, abs=0.003)
    assert metrics["psxg"]["auc_low"] > metrics["psxg_reference"]["auc_high"]
    assert "psxg_positioned" in run_program("cleansheet", "accuracy", "--home", shots_lake).stdout


def test_studies_are_built_only_when_their_tag_is_selected(tmp_path):
    home, target_directory = tmp_path / "lake", tmp_path / "target"
    environment = {"CLEANSHEET_HOME": home, "DBT_TARGET_PATH": target_directory, "DBT_LOG_PATH": target_directory}
    run_program("dbt", "run", **environment)
    assert fetch_scalar(home, "select count(*) from duckdb_tables() where table_name like 'fct_study%'") == 0
    run_program("dbt", "build", "--select", "tag:study", **environment)
    assert fetch_scalar(home, "select count(distinct study) from fct_study_comparisons") == 5
    query = """select test_brier from fct_study_learning_curves
        where model = 'psxg' and competition = 'all' order by training_matches"""
    (first_brier,), *_, (last_brier,) = fetch_rows(home, query)
    assert last_brier < first_brier


def test_build_summary_names_the_coefficients_that_scored(tmp_path):
    """The table has no defenders, so a fallback model scores it, and its goals favour the trained coefficients."""
    home = tmp_path / "lake"
    output = run_program("cleansheet", "build", project.ROOT / "tests/cases/models", "--home", home).stdout
    ((model, source, shot_count),) = fetch_rows(
        home, "select psxg_model, psxg_source, count(*) from fct_shots where is_on_target group by all"
    )
    assert source == "trained"
    assert "PSxG is from the trained model: " in output
    assert f"({shot_count:,} shots, by {model})" in output
    assert "shipped" not in output
