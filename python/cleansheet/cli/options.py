"""Options that several commands share."""

from collections.abc import Callable
from pathlib import Path

import click

home_option = click.option(
    "--home",
    type=click.Path(file_okay=False, path_type=Path),
    help="The lake's directory. Default: CLEANSHEET_HOME, or else ./lake.",
)

scheduler_option = click.option(
    "--scheduler",
    metavar="ADDRESS",
    envvar="CLEANSHEET_SCHEDULER",
    help="Run the tasks on the Dask cluster at this address, such as tcp://host:8786. Default: on this machine.",
)


def _allow_overwrite(context: click.Context, _: click.Parameter, is_allowed: bool) -> None:
    if is_allowed:
        from cleansheet.common.outputs import IS_OVERWRITE_ALLOWED

        context.with_resource(IS_OVERWRITE_ALLOWED.set(True))


# For each command that writes a file through `common.outputs.write_output`.
overwrite_option = click.option(
    "--overwrite",
    is_flag=True,
    expose_value=False,
    callback=_allow_overwrite,
    help="Replace the output file even if cleansheet did not write it, or it has been edited since.",
)

format_option = click.option(
    "--format",
    "output_format",
    type=click.Choice(["table", "csv", "json"], case_sensitive=False),
    default="table",
    show_default=True,
)

DATE = click.DateTime(["%Y-%m-%d", "%Y/%m/%d", "%d.%m.%Y", "%d %b %Y", "%d %B %Y"])
_SELECTION = (
    click.option("--provider", help="The data provider, if the lake has several."),
    click.option("--competition", help="A name or part of one, in any case."),
    click.option("--season", help="Such as 2018 or 2015/16."),
    click.option("--team", help="A name or part of one, in any case."),
    click.option("--since", type=DATE, metavar="DATE", help="The first match day that counts, as YYYY-MM-DD."),
    click.option("--until", type=DATE, metavar="DATE", help="The last match day that counts."),
    click.option("--last", type=click.IntRange(min=1), metavar="N", help="Only each keeper's last N matches."),
)


def selection_options(command: Callable[..., None]) -> Callable[..., None]:
    """Add the options that are fields of `Selection` to `command`."""
    for option in reversed(_SELECTION):
        command = option(command)
    return command
