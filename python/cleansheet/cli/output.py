"""Print rows as an aligned table, or as CSV or JSON."""

import json
import re
import sys
from collections.abc import Collection, Mapping, Sequence

import click

from cleansheet.common.csv_output import write_csv
from cleansheet.common.formatting import replace_unprintable


def format_cell(value: float | None, format_spec: str, scale: int = 1) -> str:
    """Format `value` times `scale` with `format_spec`, or return a dash if `value` is None."""
    # The `z` option stops a small negative value from rounding to -0.0.
    return "-" if value is None else format(value * scale, re.sub(r"(?=,?\.)", "z", format_spec, count=1))


def format_range(low: float | None, high: float | None, format_spec: str, scale: int = 1) -> str:
    """Format an interval as "<low> to <high>", or return an empty string if `low` is None."""
    return "" if low is None else " to ".join(format_cell(bound, format_spec, scale) for bound in (low, high))


def print_table(title: str, rows: Sequence[Mapping[str, str]], left: Collection[str]) -> None:
    """Print `title` and an aligned table of `rows`.

    Parameters
    ----------
    title : str
        The line above the table.
    rows : sequence of mapping
        Formatted cells by heading. Headings are stripped, so trailing spaces can distinguish repeated ones.
    left : collection of str
        The headings of left-aligned columns. All other columns are right-aligned.
    """
    from tabulate import tabulate

    cells = [[replace_unprintable(cell) for cell in row.values()] for row in rows]
    alignment = ["left" if heading in left else "right" for heading in rows[0]]
    table = tabulate(cells, [heading.strip() for heading in rows[0]], colalign=alignment, disable_numparse=True)
    click.echo(f"{replace_unprintable(title)}\n{table}\n")


def print_records(rows: Sequence[Mapping[str, object]], output_format: str) -> None:
    """Print `rows` as JSON if `output_format` is "json", and otherwise as CSV."""
    if output_format == "json":
        click.echo(json.dumps(rows, indent=1, ensure_ascii=False, default=str))
    else:
        write_csv(sys.stdout, rows[0], (row.values() for row in rows))
