"""The real flattenings of StatsBomb's events, and Wyscout's numeric event names, agree with independent counts."""

import pandas as pd
import pytest

from cleansheet.ingest.providers import statsbomb, wyscout
from support.harness import read_json

GOAL = 97


@pytest.mark.parametrize(
    ("file_name", "outcome_column"),
    [
        ("kmeanstutorial.csv", "shot_outcome"),
        ("salama_shots_df.csv", "shot.outcome.name"),
        ("wwc2019_shots.csv", "shot_outcome"),
    ],
)
def test_flattening_keeps_every_shot_and_goal(sample, file_name, outcome_column):
    file = sample("free-sources") / "statsbomb-tables" / file_name
    outcomes = pd.read_csv(file, encoding="latin-1", usecols=[outcome_column])[outcome_column].dropna()
    shots = statsbomb.parse_file(file_name, file.read_bytes()).tables["events"]["shot"].drop_null().to_pylist()
    assert len(shots) == len(outcomes)
    assert sum(shot["outcome"]["id"] == GOAL for shot in shots) == (outcomes == "Goal").sum()


def test_wyscout_numeric_event_names_keep_every_shot(sample):
    file = sample("free-sources") / "wyscout" / "kloppy_wyscout_events_v2.json"
    types = wyscout.parse_file(file.name, file.read_bytes()).tables["events"]["type"].to_pylist()
    assert types.count("shot") == sum(event["eventName"] == 10 for event in read_json(file)["events"]) == 31
