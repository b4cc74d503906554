"""Invented FBref keeper tables, in each layout that people save."""

import csv
import io

import pandas as pd

# Each column's group, heading, `data-stat` name and value for one keeper.
IDENTITY = [
    ("", "Player", "player", "Ann Alder"),
    ("", "Nation", "nationality", "eng ENG"),
    ("", "Pos", "position", "GK"),
    ("", "Squad", "team", "Elm"),
    ("", "Age", "age", "25"),
    ("", "Born", "birth_year", "1998"),
]
STANDARD = [
    ("Playing Time", "MP", "gk_games", "30"),
    ("Playing Time", "Starts", "gk_games_starts", "30"),
    ("Playing Time", "Min", "gk_minutes", "2,700"),
    ("Playing Time", "90s", "minutes_90s", "30.0"),
    ("Performance", "GA", "gk_goals_against", "32"),
    ("Performance", "SoTA", "gk_shots_on_target_against", "112"),
    ("Performance", "Saves", "gk_saves", "80"),
    ("Performance", "Save%", "gk_save_pct", "74.1"),
    ("Performance", "CS", "gk_clean_sheets", "9"),
    ("Performance", "CS%", "gk_clean_sheets_pct", "30.0"),
    ("Penalty Kicks", "PKA", "gk_pens_allowed", "3"),
    ("Penalty Kicks", "Save%", "gk_pens_save_pct", "25.0"),
]
ADVANCED = [
    ("", "90s", "minutes_90s", "30.0"),
    ("Goals", "GA", "gk_goals_against", "32"),
    ("Goals", "PKA", "gk_pens_allowed", "3"),
    ("Goals", "OG", "gk_own_goals_against", "2"),
    ("Expected", "PSxG", "gk_psxg", "34.5"),
    ("Expected", "PSxG/SoT", "gk_psnpxg_per_shot_on_target_against", "0.29"),
    ("Expected", "PSxG+/-", "gk_psxg_net", "+4.5"),
    ("Launched", "Cmp", "gk_passes_completed_launched", "100"),
    ("Launched", "Att", "gk_passes_launched", "300"),
    ("Launched", "Cmp%", "gk_passes_pct_launched", "33.3"),
    ("Passes", "Att (GK)", "gk_passes", "800"),
    ("Passes", "Thr", "gk_passes_throws", "120"),
    ("Passes", "Launch%", "gk_pct_passes_launched", "25.0"),
    ("Passes", "AvgLen", "gk_passes_length_avg", "30.0"),
    ("Goal Kicks", "Att", "gk_goal_kicks", "200"),
    ("Goal Kicks", "Launch%", "gk_pct_goal_kicks_launched", "50.0"),
    ("Goal Kicks", "AvgLen", "gk_goal_kick_length_avg", "40.0"),
]
LAYOUTS = ("two_rows", "data_stat", "group_first", "group_last", "soccerdata", "soccerdata_reset", "soccerdata_parquet")


def write_table(stats, keepers=({},), layout="two_rows"):
    """Return a file with a row for each of `keepers`, which maps headings to values other than the default."""
    columns = IDENTITY + stats
    rows = [[keeper.get(heading, value) for _, heading, _, value in columns] for keeper in keepers]
    groups, headings, data_stats, _ = map(list, zip(*columns, strict=True))
    pairs = list(zip(groups, headings, strict=True))
    if layout.startswith("soccerdata"):
        names = [(group, name) if group else (name.lower().replace("squad", "team"), "") for group, name in pairs]
        names = pd.MultiIndex.from_tuples([("league", ""), ("season", ""), *names])
        frame = pd.DataFrame([["ENG-Premier League", "2324", *row] for row in rows], columns=names)
        frame = frame.set_index(["league", "season", "team", "player"])
        if layout == "soccerdata_parquet":
            return frame.to_parquet()
        return (frame.to_csv() if layout == "soccerdata" else frame.reset_index().to_csv(index=False)).encode()
    headers = {
        "two_rows": [groups, headings],
        "data_stat": [data_stats],
        "group_first": [["_".join(filter(None, pair)) for pair in pairs]],
        "group_last": [["_".join(filter(None, pair[::-1])) for pair in pairs]],
    }
    text = io.StringIO()
    csv.writer(text).writerows(headers[layout] + rows)
    return text.getvalue().encode()
