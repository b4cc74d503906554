"""The length of a match is measured from the ends of its periods."""

import duckdb
import pytest

from cleansheet.common.sql import render_macro


@pytest.mark.parametrize(
    ("period_end_minutes", "nominal_minute", "expected"),
    [
        ([46, 49], 90, 90),
        ([44.5, 48], 90, 90),
        ([42, 49], 90, 90),
        ([33], 33, 33),
        ([46, 20], 65, 65),
        ([41, 44], 90, 80),
        ([34.9, 39], 90, 70),
        ([35, 36], 55, 45),
        ([36, 37, 10.5, 11], 120, 90),
        ([47, 50, 16, 17], 120, 120),
    ],
)
def test_short_halves_shorten_the_minutes_played(period_end_minutes, nominal_minute, expected):
    events = ", ".join(f"({index + 1}, {60 * minute}::double)" for index, minute in enumerate(period_end_minutes))
    query = f"""select {render_macro("compute_played_minute", nominal_minute, "matches")} from (
        select {render_macro("select_period_minutes", "true")} from (values {events}) as events (period, period_seconds)
    ) as matches"""
    assert duckdb.sql(query).fetchall() == [(expected,)]
