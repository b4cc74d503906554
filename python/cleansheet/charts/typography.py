"""Measure, truncate, wrap and draw text. Lengths are in points. Text is never parsed as mathtext or TeX."""

from functools import lru_cache
from typing import Any

from matplotlib.axes import Axes
from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path

from cleansheet.charts import fonts
from cleansheet.charts.theme import FOREGROUND, TEXT_PT
from cleansheet.common.formatting import replace_unprintable

LINE_HEIGHT = 1.35
# Hinting can make rendered text slightly wider than its outline.
_HINTING_FACTOR = 1.02


def measure_text(text: str, size: float = TEXT_PT, bold: bool = False) -> float:
    """Return the width of `text`."""
    return size * _HINTING_FACTOR * sum(_measure_character(character, bold) for character in replace_unprintable(text))


def truncate_text(text: str, max_width: float, size: float = TEXT_PT, bold: bool = False) -> str:
    """Return `text`, truncated with an ellipsis if it is wider than `max_width`."""
    if measure_text(text, size, bold) <= max_width + 1e-6:
        return text
    remaining_width = max_width - measure_text("…", size, bold)
    for index, character in enumerate(text):
        remaining_width -= measure_text(character, size, bold)
        if remaining_width < 0:
            return text[:index].rstrip() + "…"
    return text


def wrap_text(text: str, max_width: float, size: float = TEXT_PT, bold: bool = False) -> list[str]:
    """Split `text` into lines of at most `max_width`. A word that is wider than that is truncated."""
    lines: list[str] = []
    for word in text.split():
        if lines and measure_text(f"{lines[-1]} {word}", size, bold) <= max_width:
            lines[-1] += f" {word}"
        else:
            lines.append(truncate_text(word, max_width, size, bold))
    return lines


def draw_text(
    ax: Axes, x: float, y: float, text: str, size: float = TEXT_PT, bold: bool = False, **overrides: Any
) -> None:
    """Draw one line of text, vertically centred on `y`. `overrides` go to `Axes.text`."""
    text = fonts.prepare_text(text)
    font = _select_font(text, size, bold)
    style: dict[str, Any] = {"color": FOREGROUND, "va": "center_baseline", "fontproperties": font, "zorder": 6}
    # With a ligature such as "fi", matplotlib's PDF backend would embed the font a second time.
    ax.text(x, y, text, parse_math=False, usetex=False, **(style | overrides)).set_fontfeatures(["-liga"])


def _select_font(text: str, size: float, bold: bool) -> FontProperties:
    return FontProperties(family=fonts.select_families(text), size=size, weight="bold" if bold else "normal")


@lru_cache(maxsize=4096)
def _measure_character(character: str, bold: bool) -> float:
    """Return the advance width of `character` in ems.

    It is measured between two bars, because matplotlib returns the outline's width for a single character.
    """
    with_character, without_character = (
        text_to_path.get_text_width_height_descent(sample, _select_font(sample, 1.0, bold), ismath=False)[0]
        for sample in (fonts.prepare_text(f"|{character}|"), "||")
    )
    return with_character - without_character
