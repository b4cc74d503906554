"""Conversion of a table's cells: dates, times, units, optional cells and unread columns."""

import datetime

import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cleansheet.tabular import Table, read_table


def make_table(**columns):
    return Table(pa.table(columns))


@pytest.mark.parametrize(
    "cells",
    [
        ["Sat 06/09/2025"],
        ["Saturday, 9/6/25"],
        ["06/09/2025 (Sat) 15:00"],
        ["sáb 06/09/2025", "sáb 13/09/2025"],
        ["Sa., 06.09.25"],
        ["06/09/25", "13/09/25"],
        ["06/09/25", "26/09/25"],
        ["25-09-06", "25-09-13"],
        ["25/09/06", "25/09/20", "26/01/03"],
        ["06-Sep-25"],
        ["Sat 6th Sept 25"],
        ["20250906"],
        ["2025-09-06T15:00:00.000Z", "13/09/2025"],
        ["Sat, Sep 6, 2025, 14:00 UTC"],
    ],
)
def test_weekdays_and_two_digit_years_are_parsed(cells):
    table = make_table(date=cells)
    assert table.read_dates("date")[0].as_py() == datetime.date(2025, 9, 6)
    assert not table.list_rejections()


@pytest.mark.parametrize(
    ("cell", "reason"),
    [
        ("25-09-06", "day, month or year first"),
        ("25/09/06", "day, month or year first"),
        ("sáb 06/09/2025", "day or month first"),
        ("Mon 13/09/2025", "not a date on that weekday"),
        ("Monday 6 September 2025", "not a date on that weekday"),
        ("31/02/2025", "not a date"),
        ("Sat 06/09", "not a complete date"),
    ],
)
def test_ambiguous_or_contradictory_date_is_rejected(cell, reason):
    table = make_table(date=[cell])
    assert table.read_dates("date").to_pylist() == [None]
    assert reason in table.list_rejections()[0]


def test_two_digit_year_is_not_far_in_the_future():
    assert [date.year for date in make_table(date=["30 Jul 66", "30/07/66"]).read_dates("date").to_pylist()] == [
        1966
    ] * 2


@given(
    st.lists(st.dates(datetime.date(2024, 1, 1), datetime.date(2026, 6, 30)), min_size=1, max_size=5),
    st.sampled_from(["%d/%m/%Y", "%a %d/%m/%Y", "%A, %m/%d/%Y", "%d.%m.%y", "%d/%m/%y", "%m/%d/%y", "%a %d %b %y"]),
)
def test_date_is_never_misread(dates, date_format):
    parsed = make_table(date=[date.strftime(date_format) for date in dates]).read_dates("date").to_pylist()
    assert all(actual in (expected, None) for actual, expected in zip(parsed, dates, strict=True))


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["12:30", "45+2", "90'+3'", "67th min", "45:00+1:30"], [12.5, 47, 93, 67, 46.5]),
        (["67:30:00", "1:30:00", "12:30:00 PM"], [67.5, 1.5, 12.5]),
        (["1899-12-31 12:30:00", "1900-01-02 19:30:00"], [12.5, 67.5]),
        (["0:12:30", "1:30:00"], [12.5, 90]),
        (["1:30:00", "151", "67:30:15"], [None] * 3),
    ],
)
def test_match_times_are_parsed(cells, expected):
    assert make_table(minute=cells).read_minutes("minute").to_pylist() == expected


def test_number_may_have_only_the_unit_of_its_column():
    table = make_table(depth_m=["19.2 m", "19,2m", "3 Metres", "21 yd", "5 cm"], count=["1", "2", "3", "4", "5 m"])
    assert table.read_numbers("depth_m").to_pylist() == [19.2, 19.2, 3, None, None]
    assert table.read_numbers("count").to_pylist() == [1, 2, 3, 4, None]
    assert table.list_rejections()[0] == "row 4: depth_m is '21 yd', not a number in the column's unit, m"


def test_invalid_optional_cell_is_listed_and_keeps_its_row():
    table = make_table(size=["1", "9", "2", "x"], name=["a", "b", "c", ""])
    columns = {"size": table.optional.read_numbers("size", high=3), "name": table.read_text("name", required=True)}
    assert table.select_valid_rows(columns)["size"].to_pylist() == [1, None, 2]
    assert table.list_rejections() == (
        "row 4: name is empty",
        "row 2: size is 9, outside -1e+15 to 3; the row is used without that cell",
    )


def test_fill_down_stops_at_a_new_group_and_at_a_null_marker():
    table = make_table(day=["", "a", "", "", "b", "?", ""])
    table.fill_down("day", group_keys=[pa.array([1, 1, 1, 2, 2, 2, 2])])
    assert table.read_text("day").to_pylist() == [None, "a", "a", None, "b", None, None]


def test_unread_columns_are_listed_with_the_nearest_missing_name():
    table = read_table(b"outcome,goal_hieght_m,weather,blank,note\ngoal,1,wet,,hello\n", ["outcome"])
    table.read_text("outcome"), table.read_numbers("goal_height_m"), table.read_text("body_part")
    table.note_unread_columns(["note"])
    assert table.list_rejections() == (
        "the column goal_hieght_m is not read; the nearest known column is goal_height_m",
        "the column weather is not read",
    )
