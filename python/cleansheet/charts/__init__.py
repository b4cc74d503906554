"""One function for each chart. Each takes rows of a mart, and draws inside `ax` or on a new figure.

    marts = cleansheet.connect()
    charts.luck_histogram(marts.sql("from fct_shots where goalkeeper_name like '%Courtois'"))

A `Table` is a DuckDB relation, a DataFrame, an Arrow table or a list of dicts. A chart with nothing to plot shows a
message. A table that lacks a required column, or mixes providers, raises `CleansheetError`.
"""

from cleansheet.charts.actions import cross_map, pass_map, sweeping_map
from cleansheet.charts.freeze_frame import freeze_frame
from cleansheet.charts.intervals import ranking, seasons, situations
from cleansheet.charts.models import calibration, learning_curve, reliability
from cleansheet.charts.penalties import penalty_map, penalty_strip
from cleansheet.charts.radar import radar
from cleansheet.charts.shot_maps import goal_mouth, rebound_map, shot_map
from cleansheet.charts.shot_stopping import form, handling, luck_histogram, psxg_against_goals

__all__ = [
    "calibration",
    "cross_map",
    "form",
    "freeze_frame",
    "goal_mouth",
    "handling",
    "learning_curve",
    "luck_histogram",
    "pass_map",
    "penalty_map",
    "penalty_strip",
    "psxg_against_goals",
    "radar",
    "ranking",
    "rebound_map",
    "reliability",
    "seasons",
    "shot_map",
    "situations",
    "sweeping_map",
]
