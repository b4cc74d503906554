"""Small shot tables that are parsed together must each get the result that they get alone."""

import random

import pytest

from cleansheet.ingest.providers.shot_tables import small_files, spreadsheet

BASE_COLUMNS = ("date", "competition", "shooting_team", "defending_team", "goalkeeper", "period", "minute", "outcome")
LAYOUTS = (
    (*BASE_COLUMNS, "start_depth_m", "start_shooter_right_m", "weather"),
    (*BASE_COLUMNS, "match_id", "x_m", "y_m", "pitch_length_m", "pitch_width_m", "half_minutes"),
    (*BASE_COLUMNS, "start_depth_m", "start_shooter_right_m", "x_m", "y_m", "pitch_length_m", "pitch_width_m"),
    (*BASE_COLUMNS, "goal_right_m", "goal_height_m"),
    (*BASE_COLUMNS, "shooting_team_score", "home_score", "away_score", "gender"),
)
# Values whose meaning depends on other rows, or that are invalid. Any cell may also be empty.
ODD_VALUES = {
    "date": ("06/09/2025", "13/09/2025", "09/13/2025", "25-09-06", "2025-01-01"),
    "competition": ("Cup",),
    "outcome": ("on target", "goal", "saved", "maybe"),
    "minute": ("1:07:00", "67:30:00", "0:12:30", "late"),
    "period": ("1",),
    "match_id": ("1",),
    "start_depth_m": ("60", "500"),
    "pitch_length_m": ("100",),
    "goal_height_m": ("2.44",),
    "half_minutes": ("30",),
    "home_score": ("9",),
    "shooting_team_score": ("9",),
    "gender": ("female",),
    "weather": ("wet", '"wet, cold"', '"two\nlines"', '5" of snow', "a,b", "0."),
}


def make_rows(rng, index):
    rows = []
    for minute in rng.sample(range(1, 90), rng.choice((1, 6, 12, 40))):
        shooting, defending = rng.sample("AB", 2)
        row = {"date": f"2025-01-{index + 1:02}", "competition": "League", "match_id": index + 1, "half_minutes": 45}
        row |= {"shooting_team": shooting, "defending_team": defending, "goalkeeper": f"Keeper {defending}"}
        row |= {"period": 1 + (minute > 45), "minute": minute, "outcome": rng.choice(("goal", "saved", "wide"))}
        row |= {"start_depth_m": rng.randint(5, 25), "start_shooter_right_m": 1, "x_m": 90, "y_m": 30}
        rows.append(row | {"pitch_length_m": 105, "pitch_width_m": 68, "goal_right_m": 1, "goal_height_m": minute / 50})
    goal_counts = {team: sum(row["outcome"] == "goal" for row in rows if row["shooting_team"] == team) for team in "AB"}
    scores = {"home_score": goal_counts["A"], "away_score": goal_counts["B"]}
    return [row | scores | {"shooting_team_score": goal_counts[row["shooting_team"]]} for row in rows]


def make_file(rng, columns, index, odd_column_count):
    rows = make_rows(rng, index)
    for column in rng.sample(columns, odd_column_count):
        value = rng.choice(("", *ODD_VALUES.get(column, ())))
        for row in rng.choice((rows, rows[:1], rows[1:])):
            row[column] = value
    lines = [columns, *([str(row.get(column, "")) for column in columns] for row in rows)]
    lines += lines[1:] * (odd_column_count and rng.random() < 0.1)
    lines.insert(rng.randint(1, len(lines)), [])
    return ("\n".join(map(",".join, lines)) + rng.choice(("", "\n"))).encode()


@pytest.mark.parametrize("seed", range(30))
def test_each_result_equals_that_of_the_file_alone(seed):
    rng = random.Random(seed)
    contents = [make_file(rng, LAYOUTS[seed % len(LAYOUTS)], index, rng.randint(0, 2)) for index in range(8)]
    for index, result in small_files.parse_files(contents).items():
        assert result == spreadsheet.parse_file("shots.csv", contents[index]), contents[index].decode()


@pytest.mark.parametrize("columns", [LAYOUTS[0], LAYOUTS[1], LAYOUTS[4]])
def test_ordinary_files_are_parsed_together(columns):
    rng = random.Random(0)
    assert len(small_files.parse_files([make_file(rng, columns, index, 0) for index in range(8)])) == 8
