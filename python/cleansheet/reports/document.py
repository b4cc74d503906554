"""The document model of a report, which the page template, the HTML template and the app all render."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from matplotlib.axes import Axes

TEXT_WIDTH_IN = 7.37
GUTTER_IN = 0.25


@dataclass(frozen=True)
class Chart:
    """A chart in a row of a report.

    Attributes
    ----------
    draw : callable
        Draws the chart in the axes that it is given.
    height_in : float
        The preferred height. All charts in a row take the height of the tallest.
    width_ratio : float
        The width, relative to the other blocks in the row.
    """

    draw: Callable[[Axes], object]
    height_in: float = 2.7
    width_ratio: float = 1.0


@dataclass(frozen=True)
class TableBlock:
    """A table of formatted text. The first `text_column_count` columns are left-aligned, and the rest right-aligned."""

    title: str
    note: str
    headings: Sequence[str]
    rows: Sequence[Sequence[str]]
    text_column_count: int = 1
    width_ratio: float = 1.0


@dataclass(frozen=True)
class KeyMetric:
    """A headline number, shown under the summary."""

    label: str
    value: str
    detail: str = ""


type Block = Chart | TableBlock


@dataclass(frozen=True)
class Report:
    """The content of a report. Every string is plain text, and is never interpreted as markup.

    Attributes
    ----------
    title, subtitle : str
        The heading. The title is repeated on every page.
    credit : str
        The data credit, shown on every page.
    is_simulated : bool
        Whether to show `credit` as a warning.
    summary : sequence of str
        The sentences of the opening paragraph.
    key_metrics : sequence of KeyMetric
        The headline numbers.
    sections : dict
        Rows of blocks, by section name. The app shows each section as a tab.
    notes : sequence of str
        Definitions, shown at the bottom of the first page.
    logo : bytes, optional
        A PNG image for the top of every page.
    """

    title: str
    subtitle: str
    credit: str
    is_simulated: bool
    summary: Sequence[str]
    key_metrics: Sequence[KeyMetric]
    sections: dict[str, list[list[Block]]]
    notes: Sequence[str] = ()
    logo: bytes | None = None

    @property
    def rows(self) -> list[list[Block]]:
        """The non-empty rows of all sections."""
        return [row for rows in self.sections.values() for row in rows if row]


def drop_empty_rows(sections: dict[str, list[list[Block]]]) -> dict[str, list[list[Block]]]:
    """Return `sections` without its empty rows, and without the sections that have no other rows."""
    return {name: [row for row in rows if row] for name, rows in sections.items() if any(rows)}


def get_widths_in(row: Sequence[Block]) -> list[float]:
    """Return the printed width of each block in `row`."""
    available_width = TEXT_WIDTH_IN - GUTTER_IN * (len(row) - 1)
    total_ratio = sum(block.width_ratio for block in row)
    return [available_width * block.width_ratio / total_ratio for block in row]


def get_height_in(row: Sequence[Block]) -> float:
    """Return the preferred height of the tallest chart in `row`, or 0 if it has no chart."""
    return max((block.height_in for block in row if isinstance(block, Chart)), default=0.0)
