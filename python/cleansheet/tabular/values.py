"""Parse single cells. A parser's ValueError message completes the sentence "<column> is '<text>', "."""

import re
from collections.abc import Iterable

from cleansheet.tabular.headers import normalize_column_name

_TRUE_WORDS = {"true", "t", "yes", "y", "1", "x", "wahr", "vrai", "verdadero", "vero", "waar", "ja", "si"}
_FALSE_WORDS = {"false", "f", "no", "n", "0", "falsch", "faux", "falso", "onwaar", "nein", "nee", "non"}
_NUMBER_PATTERN = re.compile(r"([-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d{1,2})?)\s*([^\W\d]+|%)?\.?", re.ASCII)
# By the suffix of a column's name.
_UNIT_SPELLINGS = {
    "m": ("m", "metre", "metres", "meter", "meters"),
    "cm": ("cm", "centimetre", "centimetres", "centimeter", "centimeters"),
    "yd": ("yd", "yds", "yard", "yards"),
    "ft": ("ft", "foot", "feet"),
    "s": ("s", "sec", "secs", "second", "seconds"),
    "pct": ("%", "pct", "percent"),
}
_UNIT_SPELLINGS["seconds"] = _UNIT_SPELLINGS["s"]
_MINUTE_PATTERN = re.compile(
    r"(\d+(?:[.,]\d+)?)(?::([0-5]\d))?['’′]?(?: ?\+ ?(\d+)(?::([0-5]\d))?)?"
    r"(?:['’′]|st|nd|rd|th)?(?: ?min(?:ute)?s?\.?)?",
    re.IGNORECASE,
)
# A time as Excel stores it. In a workbook it is a timestamp, whose date counts the days beyond 24 hours.
_CLOCK_PATTERN = re.compile(
    r"(?:1899-12-3[01][ T]|1900-01-0(?P<days>\d)[ T])?(?P<first>\d{1,3}):(?P<second>[0-5]\d):(?P<third>[0-5]\d)"
    r"(?:\.\d+)?(?: ?(?P<meridiem>[AP])M)?"
)
_MAX_MINUTE = 150


def is_unknown(text: str) -> bool:
    """Return whether manually entered `text` means null. As a provider's code, "Unknown" differs from null."""
    return normalize_column_name(text) in ("unknown", "notknown")


def parse_flag(text: str) -> bool:
    """Parse yes or no, in any of several languages."""
    word = normalize_column_name(re.sub(r"[.,]0$", "", text))
    if word not in _TRUE_WORDS | _FALSE_WORDS:
        raise ValueError("not yes or no")
    return word in _TRUE_WORDS


def parse_number(text: str, unit: str) -> float:
    """Parse a number with a decimal point or comma, optionally followed by a spelling of `unit`."""
    normalized = " ".join(text.lstrip("'").replace(",", ".").replace("−", "-").split())
    match = _NUMBER_PATTERN.fullmatch(normalized)
    if not match or (not match[2] and match[1] != normalized) or (match[2] and unit not in _UNIT_SPELLINGS):
        raise ValueError("not a number")
    if match[2] and match[2].lower() not in _UNIT_SPELLINGS[unit]:
        raise ValueError(f"not a number in the column's unit, {unit}")
    return float(match[1])


def infer_has_hours(texts: Iterable[str]) -> bool | None:
    """Return whether the three-part times in `texts` start with hours, or None if that is ambiguous or inconsistent.

    Excel takes a typed 67:30 for hours and minutes, and saves it as 67:30:00.
    """
    readings = {tuple(_read_clock(text)) for text in texts} & {(True,), (False,)}
    return readings.pop()[0] if len(readings) == 1 else None


def parse_minute(text: str, has_hours: bool | None = None) -> float:
    """Parse a match time such as 67, 45+2, 12:30 or 1:07:30 into minutes. See `infer_has_hours` for `has_hours`."""
    if readings := _read_clock(text):
        if len(set(readings.values())) == 1:
            return readings.popitem()[1]
        if has_hours is None:
            raise ValueError("which could start with hours or with minutes: write it as a minute such as 67")
        return readings[has_hours]
    if match := _MINUTE_PATTERN.fullmatch(text):
        seconds = int(match[2] or 0) + int(match[4] or 0)
        if (minutes := float(match[1].replace(",", ".")) + int(match[3] or 0) + seconds / 60) <= _MAX_MINUTE:
            return minutes
    raise ValueError("not a minute such as 67, 45+2 or 12:30")


def _read_clock(text: str) -> dict[bool, float]:
    """Return the possible minutes of a three-part time, keyed by whether its first part is hours."""
    if not (match := _CLOCK_PATTERN.fullmatch(text)):
        return {}
    first, second, third = map(int, match.group("first", "second", "third"))
    if match["meridiem"]:
        first = first % 12 + 12 * (match["meridiem"] == "P")
    first += 24 * int(match["days"] or 0)
    readings = {True: 60 * first + second + third / 60} | ({} if third else {False: first + second / 60})
    return {has_hours: minutes for has_hours, minutes in readings.items() if minutes <= _MAX_MINUTE}
