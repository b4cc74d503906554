"""The sentences, number formats and text wrapping of reports."""

from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cleansheet.charts.typography import measure_text, wrap_text
from cleansheet.common import formatting
from cleansheet.reports import sentences


@pytest.mark.parametrize(
    ("probabilities", "skill_interval", "expected_ending"),
    [
        ((0.4, 0.4), (-1, 1), "40% of the time, so these shots cannot tell skill from luck."),
        ((0.02, 0.2), (-1, 1), "as well 20% of the time, so these shots cannot tell skill from luck."),
        ((0.06, 0.06), (-1, 2), "within what luck can do."),
        ((0.01, 0.01), (-1, 3), "could still be average."),
        ((0.001, 0.001), (1, 4), "above average."),
        ((0.999, 0.999), (-4, -1), "below average."),
    ],
)
def test_skill_sentence_claims_no_more_than_the_intervals(probabilities, skill_interval, expected_ending):
    columns = ("chance_average_does_as_well", "chance_league_does_as_well", "skill_per_shot_low", "skill_per_shot_high")
    totals = dict(zip(columns, (*probabilities, *skill_interval), strict=True))
    assert sentences.describe_skill(totals | {"shots_on_target": 200, "goals_prevented_vs_league": 1}).endswith(
        expected_ending
    )


@given(st.text(st.characters(max_codepoint=0x17F), max_size=80), st.integers(20, 200))
def test_wrapped_lines_do_not_exceed_max_width(text, max_width):
    assert all(measure_text(line) <= max_width + 1e-6 for line in wrap_text(text, max_width))


def test_rounding_gives_no_certainty_and_no_negative_zero():
    assert list(map(formatting.format_probability, (0.004, 0.5, 0.996))) == ["under 1%", "50%", "over 99%"]
    assert list(map(formatting.format_signed, (-0.04, -1.26, None))) == ["0.0", "−1.3", "–"]


def test_date_range_counts_undated_matches():
    dates = [date(2018, 7, 1), None, date(2015, 8, 8)]
    assert formatting.format_date_range(dates) == "8 Aug 2015 to 1 Jul 2018, and 1 undated"
    assert formatting.format_date_range([None]) == ""


def test_ordinals():
    assert list(map(formatting.format_ordinal, (1, 12, 22, 113))) == ["1st", "12th", "22nd", "113th"]
