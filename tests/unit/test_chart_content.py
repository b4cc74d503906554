"""Orientation, labels and input validation of charts, on synthetic rows."""

import pandas as pd
import pytest

from cleansheet import charts
from cleansheet.errors import CleansheetError
from support.figure_checks import create_test_axes, find_text_overlaps, get_figure_texts

SHOT = {"provider": "statsbomb", "is_on_target": True, "is_shootout": False, "is_goal": True, "psxg": 0.5}


def get_marker_position(ax):
    """Return the position of the only marker in `ax`, as fractions of its width and height."""
    (position,) = [offset for collection in ax.collections for offset in collection.get_offsets()]
    return ax.transLimits.transform(position)


def draw_and_get_texts(chart, rows):
    return get_figure_texts(chart(rows, create_test_axes()).figure)


@pytest.mark.parametrize("chart", [charts.goal_mouth, charts.shot_map])
def test_shooter_right_is_drawn_on_the_right(chart):
    shot = SHOT | {"crossing_shooter_right_m": 3, "crossing_height_m": 2}
    shot |= {"start_depth_m": 3, "start_shooter_right_m": 9}
    x, y = get_marker_position(chart([shot], create_test_axes()))
    assert x > 0.6 and y > 0.6


def test_pass_to_keeper_left_is_drawn_at_the_top():
    kick = {"provider": "statsbomb", "pass_type": "goal_kick", "is_completed": True, "is_under_pressure": False}
    kick |= {"is_launched": True, "end_depth_m": 80, "end_shooter_right_m": 25}
    x, y = get_marker_position(charts.pass_map([kick], create_test_axes((7, 3))).child_axes[0])
    assert x > 0.6 and y > 0.6


def test_shot_without_height_is_drawn_under_the_goal():
    ax = charts.goal_mouth([SHOT | {"crossing_shooter_right_m": 1, "crossing_height_m": None}], create_test_axes())
    assert "Height not recorded: 1 shot" in get_figure_texts(ax.figure)
    assert ax.collections[1].get_offsets()[0][1] < 0


def test_default_subject_is_omitted_if_a_shot_has_no_keeper():
    shots = [SHOT | {"goalkeeper_name": "Ana Roth"}, SHOT | {"goalkeeper_name": None}]
    assert "Ana Roth" in draw_and_get_texts(charts.luck_histogram, shots[:1])
    assert "Ana Roth" not in draw_and_get_texts(charts.luck_histogram, shots)


def test_freeze_frame_distinguishes_unknown_defenders_from_no_defenders():
    shot = SHOT | {"outcome": "goal", "start_depth_m": 9, "start_shooter_right_m": 0}
    shot |= {"keeper_depth_m": 2, "keeper_shooter_right_m": 0}
    assert "where the other players stood" in draw_and_get_texts(charts.freeze_frame, [shot])
    assert "does not say" not in draw_and_get_texts(charts.freeze_frame, [shot | {"defenders_json": "[]"}])


def test_zone_totals_are_drawn_in_their_zone():
    shot = SHOT | {"crossing_shooter_right_m": None, "crossing_height_m": None, "goal_zone_shooter_view": "high_left"}
    ax = charts.goal_mouth([shot, shot | {"is_goal": False}, shot | {"is_shootout": True}], create_test_axes())
    ((x, y),) = [text.get_position() for text in ax.texts if text.get_text() == "1 goal of 2"]
    assert x < -1.3 and y > 1.7


def test_truncated_ranking_keeps_the_highlighted_keeper_and_counts_the_omitted():
    keepers = pd.DataFrame(
        {"goalkeeper_name": [f"Keeper{index}" for index in range(500)], "goals_prevented": range(0, -500, -1)}
    ).assign(provider="opta", shots_on_target=50, goals_prevented_low=-600, goals_prevented_high=1)
    figure = charts.ranking(keepers, create_test_axes(), highlight="Keeper250").figure
    words = get_figure_texts(figure).split()
    omitted_count = sum(int(words[index + 1]) for index, word in enumerate(words) if word == "…")
    assert {"Keeper0", "Keeper250", "Keeper499"} <= set(words)
    assert omitted_count + sum(word.startswith("Keeper") for word in words) == 500
    assert find_text_overlaps(figure) == []


def test_rows_of_two_providers_are_rejected():
    with pytest.raises(CleansheetError, match="mix statsbomb and wyscout"):
        charts.luck_histogram([SHOT, SHOT | {"provider": "wyscout"}])


def test_skill_is_not_ranked_across_competitions_and_goals_prevented_names_each():
    keepers = pd.DataFrame({"goalkeeper_name": ["Ana", "Bea"], "competition_name": ["North", "South"]})
    keepers = keepers.assign(provider="opta", shots_on_target=50)
    for measure in ("goals_prevented", "skill_per_shot"):
        keepers[[measure, f"{measure}_low", f"{measure}_high"]] = 0.0, -1.0, 1.0
    assert "Bea (South)" in draw_and_get_texts(charts.ranking, keepers)
    with pytest.raises(CleansheetError, match="cannot be ranked together"):
        charts.ranking(keepers, create_test_axes(), measure="skill_per_shot")
