"""Test the formatting of numbers, dates, text and football labels."""

from datetime import date

import pytest

from cleansheet.common import football_labels, formatting


@pytest.mark.parametrize(
    ("formatter", "arguments", "expected"),
    [
        (formatting.format_count, (1, "match", "matches"), "1 match"),
        (formatting.format_count, (0, "match", "matches"), "0 matches"),
        (formatting.format_count, (1200.0, "shot"), "1,200 shots"),
        (formatting.format_number, (1234.56, 1, " m"), "1,234.6 m"),
        (formatting.format_number, (0,), "0"),
        (formatting.format_number, (None, 1, " m"), "–"),
        (formatting.format_signed, (1.26,), "+1.3"),
        (formatting.format_signed, (-0.004, 2), "0.00"),
        (formatting.format_interval, (-1.2, 3.4), "−1.2 to +3.4"),
        (formatting.format_interval, (None, None), "–"),
        (formatting.format_probability, (0.0099,), "under 1%"),
        (formatting.format_probability, (0.01,), "1%"),
        (formatting.format_probability, (0.99,), "99%"),
        (formatting.format_probability, (0.9901,), "over 99%"),
        (formatting.format_ordinal, (111,), "111th"),
        (formatting.format_ordinal, (123,), "123rd"),
        (formatting.format_date, (None,), "Undated"),
        (formatting.format_date_range, ([date(2018, 7, 6)] * 2,), "6 Jul 2018"),
        (formatting.format_date_range, (iter([None, date(2018, 7, 6)]),), "6 Jul 2018, and 1 undated"),
        (formatting.format_code, ("parried_into_danger",), "Parried into danger"),
        (formatting.format_code, (None,), "–"),
        (formatting.join_words, (["a"],), "a"),
        (formatting.join_words, (["a", "b", "c"], "or"), "a, b or c"),
        (formatting.replace_unprintable, ("Čech\x1b[0m\n",), "Čech [0m "),
        (formatting.isolate_rtl_text, ("מכבי חיפה 2–1 Ajax",), "\u200eמכבי חיפה\u200e 2–1 Ajax"),
        (football_labels.format_shots_on_target, (1,), "1 shot on target"),
        (football_labels.format_gender_prefix, ("female",), "women’s "),
        (football_labels.format_gender_prefix, (None,), ""),
    ],
)
def test_formatter_output(formatter, arguments, expected):
    assert formatter(*arguments) == expected


def test_credit_lists_each_provider_once_in_order():
    credit = football_labels.format_credit(["statsbomb", "opta", "statsbomb"], is_simulated=False)
    assert credit == "Data: Opta, StatsBomb. Models: cleansheet."
    assert football_labels.format_credit([], is_simulated=False) == ""


def test_simulated_data_is_not_credited_to_a_provider():
    assert football_labels.format_credit(["statsbomb"], is_simulated=True) == football_labels.SIMULATED_LABEL


@pytest.mark.parametrize(("season_name", "expected"), [("2018", "Cup 2018"), ("Unknown season", "Cup")])
def test_league_label_omits_an_unknown_season(season_name, expected):
    assert football_labels.format_league({"competition_name": "Cup", "season_name": season_name}) == expected


@pytest.mark.parametrize(("score", "expected"), [(0, "Elm 0–0 Oak"), (None, "Elm v Oak")])
def test_scoreline_distinguishes_zero_from_unknown(score, expected):
    match = {"home_team_name": "Elm", "away_team_name": "Oak", "home_score": score, "away_score": score}
    assert football_labels.format_scoreline(match) == expected
