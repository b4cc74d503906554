"""`cleansheet report` and `cleansheet app`."""

import gc
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from cleansheet.cli.options import home_option, overwrite_option, selection_options
from cleansheet.common.extras import require_extra


@contextmanager
def configure_rendering() -> Iterator[None]:
    """Suspend garbage collection while a command renders, then print each distinct warning as one line."""
    # The plotting libraries allocate many objects but little garbage, and collection takes a fifth of the run time.
    gc.disable()
    try:
        with warnings.catch_warnings(record=True) as caught:
            yield
    finally:
        gc.freeze()
        gc.enable()
    for message in dict.fromkeys(str(warning.message) for warning in caught):
        click.echo(f"Warning: {message}", err=True)


@click.command()
@click.argument("keeper", nargs=-1)
@click.option("--match", metavar="MATCH", help="Report on one match: its id, or words such as 'Brazil v Belgium'.")
@click.option(
    "--out",
    type=click.Path(dir_okay=False, path_type=Path),
    help="The output file: .pdf, .png or .html. Default: a PDF named after the subject.",
)
@selection_options
@click.option(
    "--logo",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="An image for the top of each page. StatsBomb's terms ask for its logo on what you publish.",
)
@click.option(
    "--dpi",
    type=click.IntRange(50, 600),
    default=200,
    show_default=True,
    help="The resolution of a PNG, in dots per inch.",
)
@overwrite_option
@home_option
@configure_rendering()
def report(
    keeper: tuple[str, ...],
    match: str | None,
    out: Path | None,
    logo: Path | None,
    dpi: int,
    home: Path | None,
    **filters: Any,
) -> None:
    """Write a scouting report on KEEPER, or a report on one match.

    KEEPER is a name, a nickname or a surname, with or without accents. The report covers all of the keeper's matches
    from one provider, unless options filter them.
    """
    if not keeper and match is None:
        raise click.UsageError("Specify KEEPER, --match or both.")
    from cleansheet.common.formatting import replace_unprintable
    from cleansheet.lake.connection import connect
    from cleansheet.queries.keeper import fetch_keeper_record
    from cleansheet.queries.lookup import find_keeper, find_match
    from cleansheet.queries.match import fetch_match_record
    from cleansheet.queries.selection import Selection
    from cleansheet.reports.files import build_file_name, read_logo, write_report
    from cleansheet.reports.keeper import build_keeper_report
    from cleansheet.reports.match import build_match_report

    selection = Selection(**filters)
    with connect(home) as marts:
        if keeper:
            selection = replace(selection, goalkeeper_keys=(find_keeper(marts, " ".join(keeper), selection),))
        if match is None:
            content = build_keeper_report(fetch_keeper_record(marts, selection))
        else:
            content = build_match_report(fetch_match_record(marts, find_match(marts, match, selection)))
    out = out or Path(build_file_name(content.title, "pdf"))
    write_report(replace(content, logo=read_logo(logo) if logo else None), out, dpi)
    click.echo(replace_unprintable(f"Wrote {out}: {content.title} ({content.subtitle}). {content.credit}"))


@click.command()
@click.option("--port", type=click.IntRange(1, 65535), help="Default: 8501, or the next free port.")
@click.option("--browser/--no-browser", default=True, help="Open the app in a browser. Default: yes.")
@home_option
def app(port: int | None, browser: bool, home: Path | None) -> None:
    """Serve the web app on 127.0.0.1. It shows each new build without a restart."""
    require_extra("app", "The app", "streamlit")
    from cleansheet.app.server import serve

    serve(home, port, opens_browser=browser)
