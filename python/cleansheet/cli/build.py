"""`cleansheet build` and `cleansheet load`."""

from pathlib import Path

import click

from cleansheet.cli.logs import capture_logs
from cleansheet.cli.options import home_option, scheduler_option

_data_argument = click.argument("data", required=False, type=click.Path(readable=False))
_landed_option = click.option(
    "--landed",
    metavar="URL",
    envvar="CLEANSHEET_LANDED",
    help="Store the parsed Parquet under s3://bucket/prefix, or at `home`. Default: as in the last load.",
)
_allow_removals_option = click.option(
    "--allow-removals",
    is_flag=True,
    envvar="CLEANSHEET_ALLOW_REMOVALS",
    help="Continue even if over a tenth of the lake's matches are no longer in the data directory.",
)
_verbose_option = click.option("--verbose", "-v", is_flag=True, help="Log each step to standard error.")


@click.command()
@_data_argument
@home_option
@click.option(
    "--model-source",
    type=click.Choice(["auto", "shipped", "trained"], case_sensitive=False),
    default="auto",
    show_default=True,
    envvar="CLEANSHEET_MODEL_SOURCE",
    help="Score with the shipped models, with those fitted on your data, or with yours only where clearly better.",
)
@click.option(
    "--score-weights",
    type=click.Path(exists=True, dir_okay=False, resolve_path=True),
    envvar="CLEANSHEET_SCORE_WEIGHTS",
    help="A table with the columns pillar and weight, to replace the default weights of goalkeeper_score.",
)
@click.option("--studies", is_flag=True, help="Also run the slow studies, such as the learning curves.")
@_allow_removals_option
@scheduler_option
@_landed_option
@_verbose_option
def build(
    data: str | None,
    home: Path | None,
    model_source: str,
    score_weights: str | None,
    studies: bool,
    allow_removals: bool,
    scheduler: str | None,
    landed: str | None,
    verbose: bool,
) -> None:
    """Build the marts from a directory of match files, and publish them.

    DATA is a directory or s3://bucket/prefix, searched at any depth. It defaults to CLEANSHEET_DATA, then to the one
    that this lake last used, then to ./data. With no input at all, a simulated league is built.
    """
    from cleansheet.build.builder import Builder
    from cleansheet.build.dbt_runner import Settings
    from cleansheet.build.summary import describe_release
    from cleansheet.ingest.loading import load_files
    from cleansheet.ingest.locking import lock_lake
    from cleansheet.lake.paths import LakePaths

    lake = LakePaths.resolve(home)
    builder = Builder(lake, Settings(model_source, studies, score_weights or "", verbose))
    with lock_lake(lake), capture_logs(lake.log_directory, verbose=verbose):
        summary = load_files(
            lake,
            data,
            allow_removals=allow_removals,
            scheduler=scheduler,
            parquet_location=landed,
            on_submitted=builder.prepare,
        )
        click.echo(summary.format_status())
        if not builder.build(summary.state):
            click.echo("Nothing has changed since the last build.")
    click.echo("\n".join(describe_release(lake)))


@click.command()
@_data_argument
@home_option
@_allow_removals_option
@scheduler_option
@_landed_option
@_verbose_option
def load(
    data: str | None, home: Path | None, allow_removals: bool, scheduler: str | None, landed: str | None, verbose: bool
) -> None:
    """Only read the new and changed files. A later build reuses the result.

    DATA has the same default as in `build`.
    """
    from cleansheet.build.summary import describe_rejections
    from cleansheet.ingest.loading import load_files
    from cleansheet.ingest.locking import lock_lake
    from cleansheet.lake.paths import LakePaths

    lake = LakePaths.resolve(home)
    with lock_lake(lake), capture_logs(None, verbose=verbose):
        summary = load_files(lake, data, allow_removals=allow_removals, scheduler=scheduler, parquet_location=landed)
    click.echo("\n".join([summary.format_status(), *describe_rejections(summary.state.list_rejections())]))
