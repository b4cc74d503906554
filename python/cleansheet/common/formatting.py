"""Format numbers, dates and text, consistently across the CLI, charts, reports and the app."""

import datetime
import re
from collections.abc import Iterable

UNKNOWN = "–"
_HEBREW_OR_ARABIC = "[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]"


def replace_unprintable(text: str) -> str:
    """Replace each unprintable character with a space, so that input cannot inject terminal escapes or newlines."""
    return text if text.isprintable() else "".join(char if char.isprintable() else " " for char in text)


def isolate_rtl_text(text: str) -> str:
    """Wrap each right-to-left run in left-to-right marks, so that it does not reverse an adjacent score or number."""
    return re.sub(f"{_HEBREW_OR_ARABIC}( ?{_HEBREW_OR_ARABIC})*", "\u200e\\g<0>\u200e", text)


def format_code(code: str | None) -> str:
    """Return a snake_case code in sentence case, such as `Parried into danger`, or `UNKNOWN` if it is empty."""
    return code.replace("_", " ").capitalize() if code else UNKNOWN


def format_count(count: float, singular: str, plural: str | None = None) -> str:
    """Return `count` and its noun, such as `1,200 shots`. `plural` defaults to `singular` with an `s`."""
    return f"{count:,.0f} {singular if count == 1 else plural or singular + 's'}"


def format_number(value: float | None, decimals: int = 0, unit: str = "") -> str:
    """Return `value` with thousands separators and the suffix `unit`, or `UNKNOWN` if it is None."""
    return UNKNOWN if value is None else f"{value:,.{decimals}f}{unit}"


def format_signed(value: float | None, decimals: int = 1) -> str:
    """Return `value` with a plus or minus sign, unless it rounds to zero, or `UNKNOWN` if it is None."""
    if value is None:
        return UNKNOWN
    return format_number(0, decimals) if round(value, decimals) == 0 else f"{value:+,.{decimals}f}".replace("-", "−")


def format_interval(low: float | None, high: float | None) -> str:
    """Return signed bounds, such as `−1.2 to +3.4`, or `UNKNOWN` if `low` is None."""
    return UNKNOWN if low is None else f"{format_signed(low)} to {format_signed(high)}"


def format_probability(probability: float) -> str:
    """Return a percentage, using `under 1%` and `over 99%` so that rounding never implies certainty."""
    return "under 1%" if probability < 0.01 else "over 99%" if probability > 0.99 else f"{probability:.0%}"


def format_date(date: datetime.date | None) -> str:
    """Return a date such as `6 Jul 2018`, or `Undated` if it is None."""
    return f"{date.day} {date:%b %Y}" if date else "Undated"


def format_date_range(dates: Iterable[datetime.date | None]) -> str:
    """Return the earliest and latest of `dates` and the number that are None, or "" if no date is known."""
    dates = list(dates)
    known_dates = sorted(filter(None, dates))
    undated_suffix = f", and {len(dates) - len(known_dates):,} undated" if 0 < len(known_dates) < len(dates) else ""
    return " to ".join(dict.fromkeys(map(format_date, known_dates[:1] + known_dates[-1:]))) + undated_suffix


def format_ordinal(number: int) -> str:
    """Return an ordinal such as `1st`, `12th` or `23rd`."""
    suffix = "th" if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{suffix}"


def join_words(words: Iterable[str], conjunction: str = "and") -> str:
    """Join one or more words as `a, b and c`."""
    *leading_words, last_word = words
    return f"{', '.join(leading_words)} {conjunction} {last_word}" if leading_words else last_word
