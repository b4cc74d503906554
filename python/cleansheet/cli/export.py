"""The `cleansheet export` commands."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from cleansheet.cli.options import home_option, overwrite_option

if TYPE_CHECKING:
    from cleansheet.exports.marts import TableSchema


class _RedactingGroup(click.Group):
    """A command group whose usage errors never echo a database URL."""

    def invoke(self, ctx: click.Context) -> Any:
        """Run the subcommand, replacing a usage error that could quote an argument with a password."""
        has_url = any("://" in argument or "password" in argument for argument in ctx.meta["export_arguments"])
        try:
            return super().invoke(ctx)
        except click.UsageError as error:
            if not has_url:
                raise
            raise click.UsageError(
                "`export postgres` takes one URL, in quotes, and the options in --help.", error.ctx
            ) from None

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        ctx.meta["export_arguments"] = list(args)
        return super().parse_args(ctx, args)


@click.group(cls=_RedactingGroup)
def export() -> None:
    """Export the marts to PostgreSQL or Excel, or write a Superset dashboard."""


@export.command()
@click.argument("url", envvar="CLEANSHEET_POSTGRES_URL")
@click.option("--schema", default="cleansheet", show_default=True, help="Created if it does not exist.")
@click.option(
    "--wait",
    type=click.FloatRange(0, 86400),
    default=60,
    show_default=True,
    metavar="SECONDS",
    help="Timeout when waiting for another export, or for readers when a mart's columns have changed.",
)
@home_option
def postgres(url: str, schema: str, wait: float, home: Path | None) -> None:
    """Load every mart, with its types, key and comments, in one transaction.

    URL is postgresql://user@host:5432/database, and defaults to CLEANSHEET_POSTGRES_URL. Put the password in
    PGPASSWORD or ~/.pgpass, which keeps it out of the process list. A repeated export replaces the rows, while
    readers and their views keep working. No table or column is ever dropped.
    """
    from cleansheet.exports.postgres import export_to_postgres
    from cleansheet.lake.connection import connect

    with connect(home) as marts:
        _print_summary(export_to_postgres(marts, url, schema, wait), f"the schema {schema}", home)


@export.command()
@click.argument("names", metavar="MART...", nargs=-1)
@click.option("--out", required=True, type=click.Path(dir_okay=False, path_type=Path), help="An .xlsx file.")
@overwrite_option
@home_option
def excel(names: tuple[str, ...], out: Path, home: Path | None) -> None:
    """Write marts as the sheets of one workbook, with column descriptions.

    A MART is a name such as fct_goalkeeper_seasons, or a substring such as seasons. Omit it to list the marts.
    """
    from cleansheet.exports.excel import export_to_excel
    from cleansheet.lake.connection import connect

    with connect(home) as marts:
        _print_summary(export_to_excel(marts, names, out), str(out), home)


@export.command()
@click.option("--out", required=True, type=click.Path(dir_okay=False, path_type=Path), help="A .zip file.")
@overwrite_option
@home_option
def superset(out: Path, home: Path | None) -> None:
    """Write a dashboard that Apache Superset imports, connected read-only to this lake."""
    from cleansheet.exports.superset import write_dashboard

    write_dashboard(home, out)
    click.echo(f"Wrote {out}. In Superset, choose Dashboards, then Import.")


def _print_summary(exported: Sequence[TableSchema], target: str, home: Path | None) -> None:
    from cleansheet.build.summary import SIMULATED_NOTICE
    from cleansheet.lake.connection import connect

    subject = exported[0].name if len(exported) == 1 else f"{len(exported)} marts"
    click.echo(f"Exported {subject} ({sum(schema.row_count for schema in exported):,} rows) to {target}.")
    with connect(home) as marts:
        if marts.sql("from dim_models where is_simulated").fetchall():
            click.echo(SIMULATED_NOTICE)
