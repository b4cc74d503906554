"""Draw the charts of studies.md, models.md and skill.md, from a lake that was built with `--studies`."""

from pathlib import Path

from matplotlib.figure import Figure

import cleansheet
from cleansheet import charts

IMAGE_DIRECTORY = Path(__file__).with_name("images")

with cleansheet.connect() as connection:
    curves = connection.sql(
        "select *, (select max(provider) from dim_matches) as provider from fct_study_learning_curves"
    )
    figure = Figure(figsize=(13, 4.2), dpi=110)
    figure.subplots_adjust(left=0.01, right=0.99, top=0.97, bottom=0.03, wspace=0.08)
    for axes, model in zip(figure.subplots(1, 3), ("xs", "xg", "psxg"), strict=True):
        charts.learning_curve(curves, axes, model=model)
    figure.savefig(IMAGE_DIRECTORY / "learning_curves.png")
    charts.calibration(connection.table("fct_model_calibration")).figure.savefig(
        IMAGE_DIRECTORY / "calibration.png", dpi=110
    )
    charts.reliability(connection.table("fct_shot_reliability")).figure.savefig(
        IMAGE_DIRECTORY / "reliability.png", dpi=110
    )
