"""Run the benchmark groups and print the results."""

import os
import platform
from pathlib import Path

import click

from benchmarks import rows
from benchmarks.app import benchmark_app
from benchmarks.free_data import benchmark_free_data
from benchmarks.inputs import Inputs
from benchmarks.rows import Row
from benchmarks.timing import Timing
from benchmarks.tracking import benchmark_tracking
from benchmarks.video import benchmark_video

GROUPS = {
    **rows.GROUPS,
    "free": benchmark_free_data,
    "app": benchmark_app,
    "tracking": benchmark_tracking,
    "video": benchmark_video,
}
_DIRECTORY = click.Path(file_okay=False, resolve_path=True, path_type=Path)


@click.command()
@click.argument("groups", nargs=-1, type=click.Choice(list(GROUPS)))
@click.option(
    "--samples",
    "samples_directory",
    type=_DIRECTORY,
    default="../shared/data",
    envvar="CLEANSHEET_SAMPLES",
    show_default=True,
    help="The directory of sample data archives.",
)
@click.option(
    "--work",
    "work_directory",
    type=_DIRECTORY,
    default=".benchmarks",
    show_default=True,
    help="The directory for generated inputs and lakes, which take about 4 GB.",
)
@click.option("--runs", "run_count", type=click.IntRange(min=1), default=3, show_default=True, help="Runs per job.")
def main(groups: tuple[str, ...], samples_directory: Path, work_directory: Path, run_count: int) -> None:
    """Time each interface and its peer, and print a Markdown table.

    A ratio is the peer's time divided by cleansheet's. By default all groups run.
    """
    work_directory.mkdir(parents=True, exist_ok=True)
    click.echo(f"{os.cpu_count()} cores, {platform.platform()}, Python {platform.python_version()}\n")
    click.echo("| Job | cleansheet | Peer | Peer time | Ratio | Target |\n|---|---|---|---|---|---|")
    for group in groups or GROUPS:
        for row in GROUPS[group](Inputs(samples_directory, work_directory), run_count):
            click.echo(_format_row(row))


def _format_row(row: Row) -> str:
    """Return `row` as a line of the Markdown table."""
    ratio_cell = target_cell = ""
    if row.peer_timing:
        ratio = row.peer_timing.seconds / row.timing.seconds
        ratio_cell = f"{ratio:.2f}"
        if row.min_ratio:
            target_cell = f"{row.min_ratio:.3g}, {'met' if ratio >= row.min_ratio else '**missed**'}"
    cells = [row.job_name, _format_timing(row.timing), row.peer_name, _format_timing(row.peer_timing)]
    return f"| {' | '.join([*cells, ratio_cell, target_cell])} |"


def _format_timing(timing: Timing | None) -> str:
    """Return the duration and, if it was measured, the peak memory."""
    if timing is None:
        return ""
    return f"{timing.seconds:.3g} s" + (f", {timing.peak_mb:,.0f} MB" if timing.peak_mb else "")


if __name__ == "__main__":
    main()
