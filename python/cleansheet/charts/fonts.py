"""Select fonts that cover every character of a text, and warn about characters that no font covers."""

import contextlib
import logging
import warnings
from functools import cache, lru_cache

from matplotlib.font_manager import FontProperties, findfont, findSystemFonts, fontManager
from matplotlib.ft2font import FT2Font

from cleansheet.common.formatting import isolate_rtl_text, replace_unprintable

# Bundled with matplotlib. It covers Latin, Greek, Cyrillic, Arabic and Hebrew.
DEFAULT_FAMILY = "DejaVu Sans"
PLACEHOLDER = "□"
MISSING_FONT_MESSAGE = (
    f"{PLACEHOLDER} is a letter that no installed font has. Install one for its script, such as Noto Sans CJK, and "
    "run again."
)


class MissingFontWarning(UserWarning):
    """A character that no installed font covers was replaced with `PLACEHOLDER`."""


def prepare_text(text: str) -> str:
    """Return `text` ready to typeset: printable, with right-to-left runs isolated and missing glyphs replaced."""
    text = replace_unprintable(text)
    if missing := _select_fallbacks(frozenset(text) - _get_default_characters())[1]:
        warnings.warn(MISSING_FONT_MESSAGE, MissingFontWarning, stacklevel=1)
    return isolate_rtl_text(text.translate(dict.fromkeys(map(ord, missing), PLACEHOLDER)))


def select_families(text: str) -> list[str]:
    """Return the default font family, followed by the fallback families that `text` needs."""
    return [DEFAULT_FAMILY, *_select_fallbacks(frozenset(text) - _get_default_characters())[0]]


def find_font_files(family: str) -> list[str]:
    """Return the paths of the regular and the bold font of `family`. They are equal if it has no bold."""
    return [str(findfont(FontProperties(family=[family], weight=weight))) for weight in ("normal", "bold")]


@lru_cache(maxsize=4096)
def _select_fallbacks(characters: frozenset[str]) -> tuple[tuple[str, ...], frozenset[str]]:
    """Return families that cover `characters`, and the characters that remain uncovered.

    The family with the largest coverage is taken first, so that a name is set in as few styles as possible.
    """
    families = []
    while characters and (
        coverage := {name: common for name, known in _load_system_fonts().items() if (common := characters & known)}
    ):
        families.append(max(coverage, key=lambda name: (len(coverage[name]), "Sans" in name or "Gothic" in name)))
        characters -= coverage[families[-1]]
    return tuple(families), characters


@cache
def _get_default_characters() -> frozenset[str]:
    regular, bold = (_get_characters(FT2Font(path)) for path in find_font_files(DEFAULT_FAMILY))
    return regular & bold


@cache
def _load_system_fonts() -> dict[str, frozenset[str]]:
    """Register the system's fonts with matplotlib, and return the characters of each family.

    Matplotlib caches its font list on its first run, so that list lacks any font installed later.
    """
    # Many families have no bold, and their regular weight is an acceptable substitute.
    logging.getLogger("matplotlib.font_manager").addFilter(lambda record: "find font weight" not in str(record.msg))
    families: dict[str, frozenset[str]] = {}
    for path in sorted(findSystemFonts()):
        with contextlib.suppress(OSError, RuntimeError):
            font = FT2Font(path)
            # A last-resort font maps every character to a placeholder glyph.
            if font.scalable and "lastresort" not in font.family_name.lower().replace(" ", ""):
                fontManager.addfont(path)
                characters = _get_characters(font)
                families[font.family_name] = families.get(font.family_name, characters) & characters
    return families


def _get_characters(font: FT2Font) -> frozenset[str]:
    return frozenset(map(chr, font.get_charmap()))
