"""Widgets whose value is stored in the URL's query string, so that any view can be shared as a link.

In each function, `name` is the query parameter. A value that cannot be parsed falls back to the default.
"""

import contextlib
import datetime
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import streamlit as st

from cleansheet.app import views

_MIN_DATE, _MAX_DATE = datetime.date(1900, 1, 1), datetime.date(2100, 1, 1)


def select_option(
    label: str, name: str, options: Mapping[str, str], default: str | None = None, resets: Sequence[str] = ()
) -> str:
    """Show a select box, and return the selected key of `options`, which maps keys to labels.

    A change of value removes the query parameters in `resets`.
    """
    if st.query_params.get(name, next(iter(options))) not in options:
        views.show_message(f"The link's {name}, {st.query_params[name]}, was not found. Showing the default instead.")
    binding = _bind_query_parameter(
        name, default or next(iter(options)), lambda key: key if key in options else None, resets
    )
    return str(st.selectbox(label, list(options), format_func=options.__getitem__, **binding))


def select_tab(name: str, titles: Sequence[str]) -> str:
    """Show a tab bar, and return the selected title.

    Unlike `st.tabs`, this lets the caller render only the selected tab. `titles` are not escaped, so they must not
    come from the data.
    """
    binding = _bind_query_parameter(name, titles[0], lambda title: title if title in titles else None)
    return str(st.segmented_control(name, titles, required=True, label_visibility="collapsed", **binding))


def select_date(label: str, name: str) -> datetime.date | None:
    """Show a date input, and return its value, or None if it is empty."""

    def parse_date(text: str) -> datetime.date:
        return min(max(datetime.date.fromisoformat(text), _MIN_DATE), _MAX_DATE)

    selected_date: datetime.date | None = st.date_input(
        label, None, _MIN_DATE, _MAX_DATE, format="YYYY-MM-DD", **_bind_query_parameter(name, None, parse_date)
    )
    return selected_date


def select_integer(label: str, name: str, max_value: int, step: int = 1) -> int:
    """Show an integer input, and return its value, clamped to the range from 0 to `max_value`."""
    binding = _bind_query_parameter(name, 0, lambda text: min(max(int(text), 0), max_value))
    return int(st.number_input(label, 0, max_value, step=step, **binding) or 0)


def select_float(label: str, name: str, default: float, min_value: float, max_value: float, step: float) -> float:
    """Show a slider, and return its value. An out-of-range value in the URL falls back to `default`."""
    binding = _bind_query_parameter(
        name, default, lambda text: float(text) if min_value <= float(text) <= max_value else None
    )
    return float(st.slider(label, min_value, max_value, step=step, format="%.1f", **binding))


def _bind_query_parameter[Value](
    name: str, default: Value, parse: Callable[[str], Value | None], resets: Sequence[str] = ()
) -> dict[str, Any]:
    """Initialize widget `name` from the URL, and return the widget arguments that write changes back to the URL."""

    def update_url() -> None:
        for stale_name in (name, *resets):
            if stale_name in st.query_params:
                del st.query_params[stale_name]
        if st.session_state[name] is not None:
            st.query_params[name] = str(st.session_state[name])

    value = None
    with contextlib.suppress(KeyError, ValueError):
        value = parse(st.query_params[name])
    st.session_state[name] = default if value is None else value
    return {"key": name, "on_change": update_url}
