"""Present evaluation results as a verdict, a text table and confusion matrix images."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from tabulate import tabulate

from cleansheet.common.files import atomic_write
from cleansheet.gait.choices import SIDES
from cleansheet.gait.learning.evaluation import Result
from cleansheet.gait.tables import Record

_MAX_PLOT_COLUMNS = 4


def format_verdict(results: Sequence[Result]) -> str:
    """State whether any model in `results`, which share one protocol, beats guessing."""
    rows = [result.row for result in results]
    models = [row for row in rows if row["role"] == "model"]
    if not models:
        return "Only controls were run. They have random weights, so they do not measure the signal in gait."
    best = max(models, key=lambda row: (row["beats_guessing"], row["accuracy"]))
    name = f"The best of {len(models)} models ({best['method']}, cut {best['cut']})" if len(models) > 1 else "The model"
    summary = (
        f"{name} has {best['accuracy']:.1%} accuracy on {best['clips']} held-out clips. Always guessing the "
        f"commonest side has {best['accuracy'] - best['lead']:.1%}: a lead of {_format_lead(best)} points."
    )
    if not best["beats_guessing"]:
        correction_note = (
            " after correcting for the number of models," if len(models) > 1 and best["lead_low"] > 0 else ""
        )
        return f"No better than guessing,{correction_note} as far as these clips can show. {summary}"
    if all(row["cut"] == "whole" for row in models if row["beats_guessing"]):
        return f"Better than guessing only with the follow-through, which no keeper sees in time. {summary}"
    return f"Better than guessing. {summary}"


def format_table(results: Sequence[Result]) -> str:
    table_data = [
        [
            row["method"] + (" (control)" if row["role"] == "control" else ""),
            row.get("cut"),
            row["clips"],
            f"{100 * row['accuracy']:.1f} ({100 * row['accuracy_low']:.0f} to {100 * row['accuracy_high']:.0f})",
            f"{100 * row['precision_weighted']:.1f}",
            f"{100 * row['f1_weighted']:.1f}",
            None if row["log_loss"] is None else f"{row['log_loss']:.3f}",
            _format_lead(row),
        ]
        for row in (result.row for result in results)
    ]
    headers = ["Method", "Cut", "Clips", "Accuracy %", "Precision %", "F1 %", "Log loss", "Lead, points"]
    return tabulate(table_data, headers, disable_numparse=True)


def draw_confusion_matrices(results: Sequence[Result], file: Path) -> None:
    column_count = min(_MAX_PLOT_COLUMNS, len(results))
    row_count = -(-len(results) // column_count)
    figure = Figure(figsize=(3.3 * column_count + 0.4, 3 * row_count + 0.8), layout="constrained")
    for plot_number, result in enumerate(results, start=1):
        _draw_confusion_matrix(figure.add_subplot(row_count, column_count, plot_number), result)
    figure.suptitle(f"Share of each true side's clips ({results[0].row['protocol']})")
    figure.supxlabel("Predicted side, keeper's view")
    figure.supylabel("True side, keeper's view")
    with atomic_write(file) as temp_path:
        figure.savefig(temp_path, format="png", dpi=100)


def _draw_confusion_matrix(axes: Axes, result: Result) -> None:
    totals = result.confusion.sum(axis=1)
    shares = result.confusion / np.maximum(totals, 1)[:, None]
    axes.imshow(shares, cmap="Blues", vmin=0, vmax=1)
    for (row, column), share in np.ndenumerate(shares):
        text = f"{share:.0%}" if totals[row] else "–"
        axes.text(column, row, text, ha="center", va="center", color="white" if share > 0.55 else "black")
    axes.set_xticks(range(len(SIDES)), SIDES)
    axes.set_yticks(range(len(SIDES)), [f"{side}\n({total:.0f})" for side, total in zip(SIDES, totals, strict=True)])
    subtitle = ", ".join(
        filter(None, [result.row["role"], result.row.get("cut"), f"{result.row['accuracy']:.1%} correct"])
    )
    axes.set_title(f"{result.row['method']}\n{subtitle}", fontsize=9, parse_math=False)


def _format_lead(row: Record) -> str:
    return f"{100 * row['lead']:+.1f} ({100 * row['lead_low']:+.0f} to {100 * row['lead_high']:+.0f})"
