"""The commands `cleansheet accuracy` and `cleansheet seeds`."""

from pathlib import Path

import click

from cleansheet.cli.options import format_option, home_option
from cleansheet.cli.output import format_cell, format_range, print_records, print_table

_LEGEND = """\
out_of_fold: fitted on this lake, five folds by match. shipped: the shipped model, if there is too little data to fit.
provider: the provider's own value. xg and provider_xg are pre-shot. Ranges are 95% intervals."""


@click.command()
@format_option
@home_option
def accuracy(output_format: str, home: Path | None) -> None:
    """Print each model's accuracy on the lake's shots on target, with the reference model and the provider's xG."""
    from cleansheet.build.summary import SIMULATED_NOTICE
    from cleansheet.errors import CleansheetError
    from cleansheet.lake.connection import connect
    from cleansheet.queries import lake

    with connect(home) as connection:
        rows = lake.fetch_model_accuracy(connection)
    if not rows:
        raise CleansheetError("The lake has no shots on target, so no model can be evaluated.")
    if output_format != "table":
        print_records(rows, output_format)
        return
    table_rows = [
        {
            "Model": row["model"],
            "Split": row["split"],
            "Shots": format_cell(row["shots"], ",d"),
            "AUC": format_cell(row["auc"], ".3f"),
            "(range)": format_range(row["auc_low"], row["auc_high"], ".3f"),
            "Brier": format_cell(row["brier"], ".3f"),
            "(range) ": format_range(row["brier_low"], row["brier_high"], ".3f"),
            "Log loss": format_cell(row["log_loss"], ".3f"),
        }
        for row in rows
    ]
    print_table("Shots on target, excluding penalties", table_rows, left=("Model", "Split"))
    click.echo(_LEGEND + (f"\n{SIMULATED_NOTICE}" if rows[0]["is_simulated"] else ""))


@click.command()
@click.argument("family", type=click.Choice(["shots", "actions"]))
@click.argument("input_directory", metavar="DATA", type=click.Path(exists=True, file_okay=False, path_type=Path))
def seeds(family: str, input_directory: Path) -> None:
    """Fit a family of models on DATA, and overwrite the shipped ones in seeds/.

    `shots` is the shot models and the skill prior. `actions` is the pass and cross models and the threat grid,
    and requires complete matches.
    """
    from cleansheet.build.seeds import regenerate_seeds

    for path in regenerate_seeds(family, input_directory):
        click.echo(f"Wrote {path}")
