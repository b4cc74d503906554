"""Every flattening of StatsBomb's events gives the same events as statsbombpy's."""

import pandas as pd
import pytest

from cleansheet.ingest.providers import statsbomb
from cleansheet.simulation import write_league
from support.harness import read_json
from support.shot_files import flatten_events

MPLSOCCER_NAMES = {
    **{"shot_outcome": "outcome_name", "shot_type": "sub_type_name", "shot_body_part": "body_part_name"},
    **{"shot_technique": "technique_name", "type": "type_name", "team": "team_name", "player": "player_name"},
}


@pytest.fixture(scope="module")
def event_file(tmp_path_factory):
    write_league(directory := tmp_path_factory.mktemp("match"), clubs=2, rounds=1)
    return directory / "events/9000001.json"


@pytest.fixture(scope="module")
def normalized_events(event_file):
    return pd.json_normalize(read_json(event_file)).assign(match_id=9000001)


def parse_frame(frame):
    content = frame.to_csv(na_rep="NA").encode()
    assert statsbomb.can_read(content[:65536])
    return statsbomb.parse_file("events.csv", content).tables["events"].drop_columns("missing_columns")


def parse_shots(frame):
    return [(event["location"], event["shot"]) for event in parse_frame(frame).to_pylist() if event["shot"]]


def split_points(frame, column, prefix):
    return frame.drop(columns=column).assign(
        **{prefix + axis: frame[column].str[index] for index, axis in enumerate("xyz")}
    )


def test_json_normalize_gives_the_same_events(event_file, normalized_events):
    assert parse_frame(normalized_events).equals(parse_frame(flatten_events(event_file)))


def test_r_vectors_and_split_coordinates_give_the_same_shots(normalized_events):
    shots = normalized_events[normalized_events["type.name"] == "Shot"]
    vectors = shots.assign(
        **{name: shots[name].map(lambda point: f"c{tuple(point)}") for name in ("location", "shot.end_location")}
    )
    split = split_points(split_points(shots, "location", "location."), "shot.end_location", "shot.end_location.")
    assert parse_shots(vectors) == parse_shots(split) == parse_shots(shots)


def test_mplsoccer_columns_give_the_same_shots(event_file):
    shots = flatten_events(event_file).query("type == 'Shot'")
    renamed = split_points(split_points(shots, "location", ""), "shot_end_location", "end_")
    assert parse_shots(renamed.rename(columns=MPLSOCCER_NAMES)) == parse_shots(shots)


def test_statsbombr_keeper_columns_name_the_keeper(normalized_events):
    shots = normalized_events[normalized_events["type.name"] == "Shot"]
    keeper_columns = {"player.id.GK": shots["team.id"] + 5000, "player.name.GK": "Keeper against " + shots["team.name"]}
    events = parse_frame(shots.assign(**keeper_columns, **{"shot.freeze_frame": "list(location = list(c(1, 2)))"}))
    keeper_ids = [event["player"]["id"] for event in events.to_pylist() if not event["shot"]]
    assert sorted(keeper_ids) == sorted(keeper_columns["player.id.GK"])


def test_export_without_id_columns_has_the_starting_keepers_ids(event_file):
    events = flatten_events(event_file)
    without_ids = events.drop(columns=["player_id", "pass_recipient_id", "substitution_replacement_id"])
    expected_ids, actual_ids = (
        {event["player"]["id"] for event in parse_frame(frame).to_pylist() if event["goalkeeper"]}
        for frame in (events, without_ids)
    )
    assert actual_ids == expected_ids
