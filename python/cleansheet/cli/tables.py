"""The `cleansheet score` and `cleansheet template` commands."""

import importlib
from pathlib import Path

import click

from cleansheet.cli.options import home_option, overwrite_option

# Each module defines TEMPLATE, a sequence of TemplateColumn, and optionally TEMPLATE_QUERY, which prefills it.
TEMPLATE_MODULES = {
    "shots": "cleansheet.ingest.providers.shot_tables.vocabulary",
    "corrections": "cleansheet.ingest.providers.corrections",
    "goalkeepers": "cleansheet.ingest.providers.goalkeepers",
    "penalties": "cleansheet.ingest.providers.penalty_tables.vocabulary",
}

_OUTPUT_PATH = click.Path(dir_okay=False, path_type=Path)


@click.command()
@click.argument("shots", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--out", required=True, type=_OUTPUT_PATH, help="The file to write: .csv, .xlsx or .parquet.")
@overwrite_option
@click.option("--home", hidden=True, expose_value=False, help="Accepted by every command; unused here.")
def score(shots: Path, out: Path) -> None:
    """Add the shipped models' columns to a table of shots, without a lake.

    SHOTS is a CSV, Excel or Parquet file: a plain table, a FotMob, Sofascore or Understat shot map, a statsbombpy
    export, or rows of fct_shots.
    """
    from cleansheet.scoring import score_file

    click.echo("\n".join(score_file(shots, out)))


@click.command()
@click.argument("kind", type=click.Choice(list(TEMPLATE_MODULES), case_sensitive=False))
@click.option(
    "--out", required=True, type=_OUTPUT_PATH, help="The file to write: .xlsx, with help and drop-down lists, or .csv."
)
@overwrite_option
@home_option
def template(kind: str, out: Path, home: Path | None) -> None:
    """Write a table to fill in and put in the data directory. The goalkeepers table lists the lake's teams."""
    from cleansheet.common.sql import fetch_records
    from cleansheet.lake.connection import connect
    from cleansheet.lake.paths import LakePaths
    from cleansheet.tabular.templates import write_template

    module, rows = importlib.import_module(TEMPLATE_MODULES[kind]), []
    if (query := getattr(module, "TEMPLATE_QUERY", None)) and LakePaths.resolve(home).database.is_file():
        with connect(home) as marts:
            rows = fetch_records(marts, query)
    write_template(module.TEMPLATE, out, rows)
    click.echo(f"Wrote {out}")
