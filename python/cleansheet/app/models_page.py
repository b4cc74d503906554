"""The Models page: calibration, accuracy, reliability and learning curves."""

from functools import partial
from typing import Any

import pandas as pd
import streamlit as st
from duckdb import DuckDBPyConnection

from cleansheet import charts
from cleansheet.app import controls, pickers, views
from cleansheet.common import formatting
from cleansheet.common.football_labels import format_provider
from cleansheet.queries import lake
from cleansheet.reports.document import Chart, TableBlock

_SUMMARY = (
    "A model can be right on average and still say little about one keeper.",
    "These charts and tables check both, on this lake’s own shots.",
    "The shipped models were fitted on StatsBomb’s open data, so those matches flatter them.",
)


def render_page(marts: DuckDBPyConnection) -> None:
    """Render the selected tab of model diagnostics."""
    leagues = pickers.require_leagues(marts)
    page = views.show_page_header("How far to trust the models", "Ranges are 95% intervals.", leagues, _SUMMARY)
    providers = {league["provider"]: format_provider(league["provider"]) for league in leagues}
    tabs = {
        "Calibration": partial(_show_calibration, marts, providers),
        "Accuracy": partial(_show_accuracy, marts),
        "What repeats": partial(_show_reliability, marts, providers),
        "Learning curves": partial(_show_learning_curves, marts, providers),
        "Models in use": partial(_show_models, marts),
    }
    tabs[controls.select_tab("view", list(tabs))]()
    views.show_footer(page)


def _fetch_provider_rows(marts: DuckDBPyConnection, mart: str, provider: str) -> list[dict[str, Any]]:
    """Return the rows of `mart` for `provider`."""
    return [row for row in lake.fetch_mart(marts, mart) if row["provider"] == provider]


def _show_calibration(marts: DuckDBPyConnection, providers: dict[str, str]) -> None:
    """Show the selected model's calibration, and the reliability of shot-stopping, for the selected provider."""
    left, right = st.columns(2)
    with left:
        provider = controls.select_option("Provider", "provider", providers, resets=["model"])
    bins = _fetch_provider_rows(marts, "fct_model_calibration", provider)
    with right:
        model = controls.select_option(
            "Model", "model", {"psxg": "psxg"} | {row["model"]: row["model"] for row in bins}
        )
    draw_reliability = partial(charts.reliability, _fetch_provider_rows(marts, "fct_shot_reliability", provider))
    views.show_blocks(
        "calibration", [[Chart(partial(charts.calibration, bins, model=model), 3.4), Chart(draw_reliability)]]
    )
    views.show_csv_download("calibration", pd.DataFrame(bins))


def _show_accuracy(marts: DuckDBPyConnection) -> None:
    """Show each shot model's AUC and Brier score."""
    metrics = lake.fetch_model_accuracy(marts)
    if not metrics:
        views.show_message("The lake has no shot on target to judge a model by.")
        return
    rows = [
        [
            row["model"],
            formatting.format_code(row["split"]),
            f"{row['shots']:,}",
            _format_estimate(row, "auc", 3),
            _format_estimate(row, "brier", 3),
        ]
        for row in metrics
    ]
    note = (
        "AUC is 0.5 for a guess and 1 for a perfect order. A lower Brier score is better. Out of fold, a model is "
        "judged on matches that it has not seen. The shipped one has seen much of StatsBomb’s open data. "
        "“Models in use” says which of the two scores this lake. Rows with different shots do not compare exactly."
    )
    headings = ["Model", "Judged", "Shots", "AUC", "Brier"]
    views.show_blocks(
        "accuracy", [[TableBlock("Accuracy on shots on target", note, headings, rows, text_column_count=2)]]
    )
    views.show_csv_download("model_metrics", pd.DataFrame(lake.fetch_mart(marts, "fct_model_metrics")))


def _show_reliability(marts: DuckDBPyConnection, providers: dict[str, str]) -> None:
    """Show each metric's split-half correlation for the selected provider."""
    metrics = _fetch_provider_rows(
        marts, "fct_metric_reliability", controls.select_option("Provider", "provider", providers)
    )
    if not metrics:
        views.show_message("This needs eight keepers with ten matches each in a season.")
        return
    metrics.sort(key=lambda row: -row["split_half_correlation"])
    rows = [
        [row["metric"], f"{row['keepers']:,}", _format_estimate(row, "split_half_correlation", 2)] for row in metrics
    ]
    note = "The correlation between a keeper’s odd and even matches. Near zero, a season of that metric is mostly luck."
    views.show_blocks(
        "repeats", [[TableBlock("Which metrics repeat?", note, ["Metric", "Keepers", "Correlation"], rows)]]
    )
    views.show_csv_download("metric_reliability", pd.DataFrame(metrics))


def _show_learning_curves(marts: DuckDBPyConnection, providers: dict[str, str]) -> None:
    """Show the learning curve of the selected model and competition, if the build included studies."""
    curves = pd.DataFrame(lake.fetch_mart(marts, "fct_study_learning_curves"))
    if curves.empty:
        views.show_message("This build has no learning curves. They come from: cleansheet build --studies")
        return
    filters = {}
    for column, name, default in zip(st.columns(2), ("model", "competition"), ("psxg", "all"), strict=True):
        with column:
            options = {value: value for value in (default, *curves[name])}
            filters[name] = controls.select_option(formatting.format_code(name), f"curve_{name}", options)
    credited_curves = curves.assign(provider=", ".join(providers))
    views.show_blocks("learning", [[Chart(partial(charts.learning_curve, credited_curves, **filters), 3.4)]])  # type: ignore[arg-type]
    views.show_csv_download("learning_curves", curves)


def _show_models(marts: DuckDBPyConnection) -> None:
    """Show whether each model uses shipped or trained coefficients, and why."""
    models = lake.fetch_mart(marts, "dim_models")
    rows = [[row["model"], row["question"], row["source"], row["reason"]] for row in models]
    note = "Shipped coefficients come with cleansheet. Trained ones were fitted on this lake."
    views.show_blocks("in use", [[TableBlock("Models in use", note, ["Model", "Question", "Source", "Why"], rows, 4)]])
    views.show_csv_download("models", pd.DataFrame(models))


def _format_estimate(row: dict[str, Any], column: str, decimals: int) -> str:
    """Return the value of `column` in `row`, with its interval in parentheses."""
    value, low, high = (formatting.format_number(row[column + suffix], decimals) for suffix in ("", "_low", "_high"))
    return f"{value} ({low} to {high})"
