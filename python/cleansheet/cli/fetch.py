"""`cleansheet fetch`: list or download StatsBomb's open data."""

import shlex
from pathlib import Path
from typing import TYPE_CHECKING

import click

from cleansheet.cli.options import home_option, overwrite_option
from cleansheet.common.formatting import format_count
from cleansheet.errors import CleansheetError
from cleansheet.ingest.open_data import DEFAULT_URL, TERMS
from cleansheet.lake.paths import LakePaths

if TYPE_CHECKING:
    from cleansheet.ingest.open_data.catalogue import Season
    from cleansheet.ingest.open_data.download import DownloadSummary


@click.command()
@click.option("--competition", help="A competition id, name or substring of a name. Ignores case and accents.")
@click.option("--season", help="A season id or name, such as 2015/16, 2015/2016 or 2018.")
@click.option(
    "--data",
    type=click.Path(file_okay=False),
    help="The output directory. Default: CLEANSHEET_DATA, then the lake's last input directory, then ./data.",
)
@home_option
@overwrite_option
@click.option(
    "--url",
    envvar="CLEANSHEET_OPEN_DATA_URL",
    default=DEFAULT_URL,
    help="A mirror of open-data's data directory. Default: CLEANSHEET_OPEN_DATA_URL, then StatsBomb's on GitHub.",
)
def fetch(competition: str | None, season: str | None, data: str | None, home: Path | None, url: str) -> None:
    """List or download StatsBomb's open data.

    Running the command again resumes an interrupted download, and replaces the matches that StatsBomb has revised.
    StatsBomb's terms require credit, and forbid commercial use and redistribution.

    \b
    Examples:
      cleansheet fetch
      cleansheet fetch --competition "la liga"
      cleansheet fetch --competition "premier league" --season 2015/16
    """
    from cleansheet.ingest.input_directory import get_input_directory
    from cleansheet.ingest.open_data.catalogue import choose_competition, choose_season, list_competitions
    from cleansheet.ingest.open_data.client import OpenDataClient
    from cleansheet.ingest.open_data.download import download_season

    if season is not None and competition is None:
        raise click.UsageError("--season requires --competition. `cleansheet fetch` lists both.")

    with OpenDataClient(url) as client:
        competitions = list_competitions(client)
        if competition is None:
            _show_competitions(competitions)
            return
        seasons = choose_competition(competition, competitions)
        if season is None and len(seasons) > 1:
            _show_seasons(seasons)
            return
        selected_season = seasons[0] if season is None else choose_season(season, seasons)
        season_label = f"{selected_season.competition_name} {selected_season.season_name}"
        lake = LakePaths.resolve(home)
        output_directory = get_input_directory(lake, data)
        if not isinstance(output_directory, Path):
            raise click.UsageError(f"fetch cannot write to {output_directory}. Pass a local --data, then upload it.")
        click.echo(f"{TERMS}\n\nSaving {season_label} in {output_directory}")
        _show_summary(download_season(client, selected_season, output_directory))

    command = ["cleansheet", "build"]
    if output_directory != get_input_directory(lake):
        command.append(str(output_directory))
    if home:
        command += ["--home", str(home)]
    click.echo(f"Next, run: {shlex.join(command)}")


def _show_competitions(competitions: list[list[Season]]) -> None:
    from tabulate import tabulate

    if not competitions:
        raise CleansheetError("The server lists no competitions.")
    rows = []
    for seasons in competitions:
        first, names = seasons[0], ", ".join(season.season_name for season in seasons)
        rows.append([first.competition_id, first.competition_name, first.country_name, first.competition_gender, names])
    headers = ["Id", "Competition", "Region", "Gender", "Seasons"]
    click.echo(tabulate(rows, headers, disable_numparse=True, maxcolwidths=[None, None, None, None, 33]))
    click.echo("\nTo download a season: cleansheet fetch --competition NAME --season SEASON")


def _show_seasons(seasons: list[Season]) -> None:
    from tabulate import tabulate

    rows = [[season.competition_name, season.season_name, season.season_id] for season in seasons]
    click.echo(tabulate(rows, ["Competition", "Season", "Season id"], disable_numparse=True))
    click.echo(f"\nTo download one, add --season, as in: --season {seasons[-1].season_name}")


def _show_summary(summary: DownloadSummary) -> None:
    """Print the counts and each failure, and raise if there was any failure."""
    click.echo(
        f"Matches: {summary.match_count}. "
        f"Files downloaded: {summary.downloaded_count}, already present: {summary.existing_count}."
    )
    for path, reason in sorted(summary.failures.items()):
        click.echo(f"  {path}: {reason}", err=True)
    if summary.failures:
        raise CleansheetError(
            f"{format_count(len(summary.failures), 'file')} failed. Run the same command again to retry."
        )
