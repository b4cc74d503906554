"""The shot page: score a user-defined shot with the shipped models."""

from functools import partial
from typing import Any

import pandas as pd
import streamlit as st
from duckdb import DuckDBPyConnection

import cleansheet
from cleansheet import charts
from cleansheet.app import controls, views
from cleansheet.charts import tables
from cleansheet.common import formatting
from cleansheet.reports import sentences
from cleansheet.reports.document import Chart, KeyMetric, Report

_BODY_PARTS = ("right_foot", "left_foot", "head")
_PLAY_TYPES = ("open_play", "through_ball", "cross", "corner", "free_kick", "penalty")
_PENALTY_SPOT = {"start_depth_m": 11.0, "start_shooter_right_m": 0.0}
_PROBABILITY_LABELS = {
    "xg": ("Before the strike", "xG"),
    "psxg": ("Against an average keeper", "PSxG"),
    "psxg_positioned": ("From this keeper’s position", "positioned PSxG"),
}


def render_page(marts: DuckDBPyConnection) -> None:
    """Render the shot's controls, goal probabilities and maps. The lake is not read."""
    header_container = st.container()
    shot_input = _read_shot_input()
    shots = cleansheet.score(pd.DataFrame([shot_input])).assign(
        provider="your description",
        is_on_target=True,
        is_shootout=False,
        is_goal=shot_input["outcome"] == "goal",
        crossing_shooter_right_m=shot_input["goal_mouth_shooter_right_m"],
        crossing_height_m=shot_input["goal_mouth_height_m"],
    )
    (shot,) = tables.to_records(shots)
    page = Report(
        title="How hard was this shot?",
        subtitle="Describe a shot on target. Left and right are the shooter’s.",
        credit="Models: cleansheet’s shipped ones, fitted on StatsBomb’s open data.",
        is_simulated=False,
        summary=["The chance of a goal for a typical shot like this. Its pace and the defenders are not known here."],
        key_metrics=[
            KeyMetric(label, formatting.format_probability(shot[column]), model_label)
            for column, (label, model_label) in _PROBABILITY_LABELS.items()
            if shot[column] is not None
        ],
        sections={},
        notes=[sentences.PSXG_NOTE],
    )
    with header_container:
        views.show_header(page)
    maps = [Chart(partial(chart, shots, subject=""), 3.0) for chart in (charts.freeze_frame, charts.goal_mouth)]
    views.show_blocks("shot tool", [maps])
    views.show_footer(page)


def _read_shot_input() -> dict[str, Any]:
    """Show the shot's controls, and return their values as an input row for `cleansheet.score`."""
    type_column, origin_column, aim_column, keeper_column = st.columns(4, gap="medium")
    with type_column:
        shot: dict[str, Any] = {
            column: controls.select_option(label, column, {code: formatting.format_code(code) for code in codes})
            for column, label, codes in (
                ("play_type", "Chance", _PLAY_TYPES),
                ("body_part", "Struck with", _BODY_PARTS),
                ("outcome", "Outcome, which the models do not see", ("saved", "goal")),
            )
        }
    with aim_column:
        shot["goal_mouth_shooter_right_m"] = controls.select_float("Aim, m right of centre", "aim", 2.4, -3.6, 3.6, 0.1)
        shot["goal_mouth_height_m"] = controls.select_float("Height at the goal, m", "height", 0.5, 0.0, 2.4, 0.1)
    if shot["play_type"] == "penalty":
        return shot | _PENALTY_SPOT
    with origin_column:
        shot["start_depth_m"] = controls.select_float("Struck, m from the goal line", "depth", 13.0, 1.0, 40.0, 0.5)
        shot["start_shooter_right_m"] = controls.select_float(
            "Struck, m right of centre", "right", -4.0, -25.0, 25.0, 0.5
        )
    with keeper_column:
        shot["keeper_depth_m"] = controls.select_float(
            "Keeper, m from the goal line", "keeper_depth", 2.0, 0.0, 16.0, 0.1
        )
        shot["keeper_shooter_right_m"] = controls.select_float(
            "Keeper, m right of centre", "keeper_right", -0.6, -8.0, 8.0, 0.1
        )
    return shot
