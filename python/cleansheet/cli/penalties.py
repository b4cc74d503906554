"""`cleansheet penalties` and `cleansheet map-penalties`."""

import datetime
from dataclasses import replace
from pathlib import Path

import click

from cleansheet.cli.options import DATE, home_option, overwrite_option
from cleansheet.cli.reports import configure_rendering
from cleansheet.errors import CleansheetError, UnreadableFileError

_INPUT_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
_OUTPUT_FILE = click.Path(dir_okay=False, path_type=Path)


@click.command()
@click.argument("name", metavar="TAKER_OR_TEAM", nargs=-1, required=True)
@click.option(
    "--out", type=_OUTPUT_FILE, help="The output file: .pdf, .png or .html. Default: a PDF named after the subject."
)
@click.option("--strip", is_flag=True, help="Write only the strip for a water bottle, at its printed size.")
@click.option(
    "--since",
    type=DATE,
    metavar="DATE",
    help="The first day whose kicks count, as YYYY-MM-DD. A team's sheet then has every taker since that day.",
)
@click.option("--until", type=DATE, metavar="DATE", help="The last day whose kicks count.")
@overwrite_option
@home_option
@configure_rendering()
def penalties(
    name: tuple[str, ...],
    out: Path | None,
    strip: bool,
    since: datetime.datetime | None,
    until: datetime.datetime | None,
    home: Path | None,
) -> None:
    """Write a penalty sheet for a taker or a team's current squad, in the keeper's view.

    Separate several takers with commas: "Kane, Trippier, Dier".
    """
    from cleansheet.common.formatting import replace_unprintable
    from cleansheet.common.outputs import write_output
    from cleansheet.lake.connection import connect
    from cleansheet.queries.penalties import fetch_penalty_record
    from cleansheet.queries.penalty_subjects import find_takers_or_teams
    from cleansheet.reports.document import TEXT_WIDTH_IN
    from cleansheet.reports.files import build_file_name, write_report
    from cleansheet.reports.images import render_chart
    from cleansheet.reports.pages import render_chart_pdf
    from cleansheet.reports.penalties import build_bottle_strip, build_penalty_report

    with connect(home) as marts:
        keys = find_takers_or_teams(marts, " ".join(name))
        record = fetch_penalty_record(marts, keys, *(day.date() if day else None for day in (since, until)))
    report, chart = build_penalty_report(record), build_bottle_strip(record)
    out = out or Path(build_file_name(report.title + " strip" * strip, "pdf"))
    if strip and out.suffix.lower() in (".pdf", ".png"):
        size_in, is_pdf = (TEXT_WIDTH_IN, chart.height_in), out.suffix.lower() == ".pdf"
        with write_output(out) as temp_path:
            temp_path.write_bytes(render_chart_pdf(chart) if is_pdf else render_chart(chart, size_in, "png")[0])
    else:
        write_report(replace(report, sections={"Strip": [[chart]]}) if strip else report, out)
    click.echo(replace_unprintable(f"Wrote {out}: {report.title} ({report.subtitle}). {report.credit}"))


@click.command("map-penalties")
@click.argument("table", type=_INPUT_FILE)
@click.option(
    "--mapping", required=True, type=_INPUT_FILE, help="A TOML file that maps the template's columns to TABLE's."
)
@click.option("--out", required=True, type=_OUTPUT_FILE, help="A .csv or .xlsx file, for the data directory.")
@overwrite_option
@click.option("--home", hidden=True, expose_value=False)
def map_penalties(table: Path, mapping: Path, out: Path) -> None:
    """Convert a third-party penalty table to the template's columns, so that a build can load it."""
    from cleansheet.common.formatting import format_count, replace_unprintable
    from cleansheet.ingest.providers.penalty_tables import check_columns, read_kicks
    from cleansheet.ingest.providers.penalty_tables.mapping import read_mapping
    from cleansheet.tabular.writers import write_table

    if out.exists() and out.samefile(table):
        raise CleansheetError(f"{out} is the input file, which is never overwritten. Choose another --out.")
    try:
        mapped_table = read_mapping(mapping).apply(table.read_bytes())
        check_columns(mapped_table)
        result = read_kicks(mapped_table)
    except UnreadableFileError as error:
        raise CleansheetError(f"{table}: {error}") from error
    write_table(mapped_table.cells, out)
    lines = [
        f"Wrote {out}: {format_count(result.penalty_count, 'kick')}.",
        *(f"{table}: {row}" for row in result.rejected_rows),
    ]
    click.echo("\n".join(map(replace_unprintable, lines)))
