"""The StatsBomb parser accepts equivalent encodings of an event file, and never crashes on a wrong value."""

import contextlib
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cleansheet.errors import UnreadableFileError
from cleansheet.ingest.providers import statsbomb
from cleansheet.simulation import write_league

SHOT_KEEPER_AND_LINEUP_TYPE_IDS = (16, 23, 35)
ARBITRARY_VALUES = (
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5) | st.lists(st.integers(), max_size=4)
)


@pytest.fixture(scope="module")
def content(tmp_path_factory):
    directory = tmp_path_factory.mktemp("match")
    write_league(directory, clubs=2, rounds=1)
    return (directory / "events/9000001.json").read_bytes()


def parse_events(events):
    return statsbomb.parse_file("1.json", json.dumps(events).encode()).tables["events"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_reordered_and_reencoded_file_gives_the_same_rows(content, encoding):
    reencoded = json.dumps(json.loads(content)[::-1], indent=2, sort_keys=True, ensure_ascii=False).encode(encoding)
    assert statsbomb.can_read(reencoded[:65536])
    assert statsbomb.parse_file("9000001.JSON", reencoded) == statsbomb.parse_file("9000001.json", content)


def test_shot_with_an_empty_pass_is_still_a_shot(content):
    events = [event | {"pass": {"length": 0}} if "shot" in event else event for event in json.loads(content)]
    assert len(parse_events(events)["shot"].drop_null()) == sum("shot" in event for event in events)


def test_through_ball_identified_only_by_its_technique_is_kept(content):
    events = json.loads(content)
    outfield_pass = next(event for event in events if "pass" in event and event["position"]["id"] != 1)
    outfield_pass["pass"] = {"length": 10, "end_location": [100, 40], "technique": {"id": 108}}
    assert outfield_pass["id"] in parse_events(events)["id"].to_pylist()


@given(st.data())
def test_any_wrong_value_gives_rows_or_a_rejection(content, data):
    events = json.loads(content)
    candidates = [event for event in events if event["type"]["id"] in SHOT_KEEPER_AND_LINEUP_TYPE_IDS]
    parent = data.draw(st.sampled_from(candidates))
    key = data.draw(st.sampled_from(sorted(parent)))
    while isinstance(parent[key], dict) and data.draw(st.booleans()):
        parent, key = parent[key], data.draw(st.sampled_from(sorted(parent[key])))
    parent[key] = data.draw(ARBITRARY_VALUES)
    with contextlib.suppress(UnreadableFileError):
        assert parse_events(events).schema == statsbomb.SCHEMAS["events"]
