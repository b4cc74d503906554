"""Compute the features of shots in process, and read the shipped models."""

import csv
from functools import cache

import duckdb
import pandas as pd

from cleansheet.common import project, sql
from cleansheet.modelling.storage import deserialize_models
from cleansheet.modelling.terms import FeatureTable


@cache
def load_shipped_models():
    """Return the shipped models by name."""
    with (project.SEEDS / "shipped_coefficients.csv").open(encoding="utf-8") as seed_file:
        return {model.spec.name: model for model in deserialize_models(csv.DictReader(seed_file))}


@cache
def _render_features_sql():
    shots = (
        f"({sql.render_macro('classify_shots', 'shots')} union all by name {sql.render_macro('select_empty_shots')})"
    )
    return sql.render_macro("select_shot_features", shots)


def compute_features(shots: pd.DataFrame) -> FeatureTable:
    """Return the features of `shots`, which has columns of `input_shots`, in the same row order."""
    with duckdb.connect(config={"threads": 1}) as connection:
        connection.register("shots", shots)
        connection.execute("pragma disable_optimizer")
        return FeatureTable(connection.sql(_render_features_sql()).to_arrow_table())
