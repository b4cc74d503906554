"""Compare the geometry macros with independent formulas."""

import math

import duckdb
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cleansheet.common.sql import render_macro

HALF_GOAL_WIDTH_M = 3.6576
depths, rights = st.floats(0.5, 60), st.floats(-36, 36)
connection = duckdb.connect()


def evaluate_macro(macro_name, *numbers):
    arguments = [f"'{number!r}'::double" if number is not None else "null::double" for number in numbers]
    return connection.execute(f"select {render_macro(macro_name, *arguments)}").fetchall()[0][0]


@given(depths, rights)
def test_goal_angle_is_the_angle_between_the_posts_on_both_sides(depth, right):
    expected = math.atan2(HALF_GOAL_WIDTH_M - right, depth) - math.atan2(-HALF_GOAL_WIDTH_M - right, depth)
    assert evaluate_macro("compute_goal_angle_rad", depth, right) == pytest.approx(expected, abs=1e-9)
    assert evaluate_macro("compute_goal_angle_rad", depth, -right) == pytest.approx(expected, abs=1e-9)


@given(st.floats(2, 40), rights, st.floats(-HALF_GOAL_WIDTH_M, HALF_GOAL_WIDTH_M), st.floats(0.1, 1))
def test_the_crossing_does_not_depend_on_where_the_ball_was_stopped(depth, right, crossing, path_fraction):
    end_point = (depth * (1 - path_fraction), right + (crossing - right) * path_fraction)
    assert evaluate_macro("compute_goal_line_crossing_m", depth, right, *end_point) == pytest.approx(crossing, abs=1e-6)


@given(depths, rights)
def test_the_posts_lie_at_equal_angles_from_the_bisector(depth, right):
    line = (depth, right, evaluate_macro("compute_bisector_rad", depth, right))
    left_post, right_post = (
        math.atan2(
            evaluate_macro("project_right_of_line_m", *line, 0, post),
            evaluate_macro("project_along_line_m", *line, 0, post),
        )
        for post in (-HALF_GOAL_WIDTH_M, HALF_GOAL_WIDTH_M)
    )
    assert right_post == pytest.approx(-left_post, abs=1e-9)
    assert right_post > 0


@pytest.mark.parametrize(("depth_yd", "right_yd", "expected"), [(18, 22, True), (18.1, 0, False), (5, -22.1, False)])
def test_penalty_area_is_bounded_in_depth_and_width(depth_yd, right_yd, expected):
    assert evaluate_macro("is_in_penalty_area", depth_yd * 0.9144, right_yd * 0.9144) is expected


def test_clock_formats_negative_period_seconds():
    assert connection.execute(f"select {render_macro('format_match_clock', 2, '(-285.0)')}").fetchall() == [("40:15",)]


def test_null_arguments_give_null():
    assert evaluate_macro("clamp", None, 0, 1) is None
    assert evaluate_macro("compute_goal_line_crossing_m", 10, 0, None, 1) is None
    assert evaluate_macro("classify_goal_zone", 1, None) is None
