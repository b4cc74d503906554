"""Parse dates, inferring the order of day, month and year from all the dates of a column."""

import datetime
import re
from collections.abc import Collection, Iterable
from contextlib import suppress
from functools import lru_cache

from dateutil import parser

_ALL_ORDERS = frozenset({"dmy", "mdy", "ymd"})
_NUMERIC_PATTERN = re.compile(r"(?<![\d:])(\d{4}|\d{1,2})([-/. ]) ?(\d{1,2})\2 ?(\d{4}|\d{1,2})(?![\d:])")
# The text that may surround a numeric date: a weekday in any language, and a time.
_CONTEXT_PATTERN = re.compile(
    r"\W*([^\W\d]+(-feira)?)?\W*(\d{1,2}[:.h]\d\d[\d:.]* ?([AP]M)? ?(Z|UTC|[A-Z]{1,3}T)?([-+][\d:]+)?)?\W*",
    re.IGNORECASE,
)
_WEEKDAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
_WEEKDAY_PATTERN = re.compile(rf"\b({'|'.join(_WEEKDAYS)})(s|rs?|[a-z]*day)?\b", re.IGNORECASE)
_EXCEL_EPOCH = datetime.date(1899, 12, 30)
_YEAR = datetime.timedelta(366)
# A two-digit year further ahead than a contract can run is in the previous century.
_MAX_YEARS_AHEAD = 12
_MIN_YEAR = 1850


def infer_orders(texts: Iterable[str]) -> frozenset[str]:
    """Return the orders, such as "dmy", in which every numeric date in `texts` is valid, or all if there is none."""
    readings = {text: dates for text in texts if (dates := _read_numeric(text)) and not re.search(r"\d{4}[-/.]", text)}
    orders = _ALL_ORDERS.intersection(*readings.values())
    if not readings or "ymd" not in orders or len(orders) == 1:
        return orders or _ALL_ORDERS
    # Every year has two digits. Days mistaken for years scatter the dates over decades.
    year_first, year_last = (sorted(dates[order] for dates in readings.values()) for order in ("ymd", min(orders)))
    year_first_span, year_last_span = year_first[-1] - year_first[0], year_last[-1] - year_last[0]
    if year_last_span > 2 * year_first_span + _YEAR:
        return frozenset({"ymd"})
    # Otherwise the year is last, as is usual, unless that makes the dates older. Only hyphens often follow a year.
    tolerance = datetime.timedelta() if any("-" in text for text in readings) else 6 * _YEAR
    is_year_last = year_first_span > 2 * year_last_span + _YEAR or year_first[-1] <= year_last[-1] + tolerance
    return orders - {"ymd"} if is_year_last else orders


def parse_date(text: str, orders: Collection[str] = _ALL_ORDERS) -> datetime.date:
    """Parse a complete date or an Excel serial number. Raise ValueError if `orders` leave it ambiguous."""
    if re.fullmatch(r"[2-6]\d{4}([.,]\d+)?", text):
        return _EXCEL_EPOCH + datetime.timedelta(int(text[:5]))
    readings = _read_numeric(text)
    if readings is None:
        return _parse_words(text)
    if not readings:
        on_weekday = " on that weekday" if _WEEKDAY_PATTERN.search(text) else " such as 2025-03-31"
        raise ValueError(f"not a date{on_weekday}")
    dates = {date for order, date in readings.items() if order in orders} or set(readings.values())
    if len(dates) > 1:
        parts = "day or month" if len({date.year for date in dates}) == 1 else "day, month or year"
        raise ValueError(f"which could be {parts} first: write it as YYYY-MM-DD")
    return dates.pop()


@lru_cache(maxsize=4096)
def _read_numeric(text: str) -> dict[str, datetime.date] | None:
    """Return the valid date for each order of a numeric date, or None if `text` has another form."""
    match = _NUMERIC_PATTERN.search(text)
    if not match or not _CONTEXT_PATTERN.fullmatch(f"{text[: match.start()]} {text[match.end() :]}"):
        return None
    readings = {}
    # A date separated by dots never starts with the month.
    for order in _ALL_ORDERS - ({"mdy"} if match[2] == "." else set()):
        day, month, year = (match.group(1, 3, 4)[order.index(part)] for part in "dmy")
        with suppress(ValueError):
            date = datetime.date(_expand_year(int(year)), int(month), int(day))
            is_implausible = order == "ymd" and len(year) == 2 and date > datetime.date.today()
            if len(year) > 1 and date.year >= _MIN_YEAR and not is_implausible and _matches_weekday(text, date):
                readings[order] = date
    return readings


def _parse_words(text: str) -> datetime.date:
    """Parse a date that is not three separate numbers, such as "Sat 6 Sep 25" or "20250906"."""
    try:
        # Parse with two different defaults, and in both orders: the results differ if `text` omits a component.
        dates = {
            parser.parse(text, _DateParserInfo(), default=default, dayfirst=day_first, ignoretz=True).date()
            for default, day_first in (
                (datetime.datetime(2000, 1, 1), False),
                (datetime.datetime(2004, 3, 3), not re.match(r"\d{8}|\d{4}\D", text)),
            )
        }
    except ValueError, OverflowError:
        raise ValueError("not a date such as 2025-03-31") from None
    date = dates.pop()
    if dates or date.year < _MIN_YEAR:
        raise ValueError("not a complete date such as 2025-03-31")
    if not _matches_weekday(text, date):
        raise ValueError("not a date on that weekday")
    return date


class _DateParserInfo(parser.parserinfo):
    def convertyear(self, year: int, century_specified: bool = False) -> int:
        return year if century_specified else _expand_year(year)


def _expand_year(year: int) -> int:
    latest = datetime.date.today().year + _MAX_YEARS_AHEAD
    return year if year > 99 else latest - (latest - year) % 100


def _matches_weekday(text: str, date: datetime.date) -> bool:
    match = _WEEKDAY_PATTERN.search(text)
    return not match or match[1].lower() == _WEEKDAYS[date.weekday()]
