"""The `cleansheet` command. Each subcommand imports what it needs only when it runs."""

import atexit
import gc
import io
import os
import sys
from typing import Any

import click

from cleansheet.cli.build import build, load
from cleansheet.cli.export import export
from cleansheet.cli.fetch import fetch
from cleansheet.cli.gait import gait
from cleansheet.cli.interrupts import restore_interrupts
from cleansheet.cli.keepers import keepers
from cleansheet.cli.models import accuracy, seeds
from cleansheet.cli.penalties import map_penalties, penalties
from cleansheet.cli.reports import app, report
from cleansheet.cli.tables import score, template
from cleansheet.errors import CleansheetError


class _CommandGroup(click.Group):
    """Lists commands in their declared order, and prints expected errors without a traceback."""

    def invoke(self, ctx: click.Context) -> Any:
        try:
            with restore_interrupts():
                return super().invoke(ctx)
        except BrokenPipeError:
            raise
        except (CleansheetError, OSError) as error:
            raise click.ClickException(str(error)) from error

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)


@click.group(
    cls=_CommandGroup,
    commands=[
        build,
        keepers,
        report,
        penalties,
        app,
        score,
        template,
        map_penalties,
        gait,
        fetch,
        load,
        export,
        accuracy,
        seeds,
    ],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
)
@click.version_option(package_name="cleansheet")
def main() -> None:
    """Open goalkeeper analytics: how good is this keeper, and how sure can we be?

    Start with `cleansheet build`, which makes a simulated league if you have no data, then `cleansheet keepers`.
    """
    # Arrow's default allocator reserves far more memory than it uses, which slows a short command.
    os.environ.setdefault("ARROW_DEFAULT_MEMORY_POOL", "system")
    # Skip the garbage collection at exit, which takes a second after a build.
    atexit.register(gc.freeze)
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Names such as Subašić must be written to a pipe as UTF-8 in any locale.
        sys.stdout.reconfigure(encoding="utf-8", errors="surrogateescape")
