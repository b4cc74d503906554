"""Parsing of Opta's and Wyscout's files."""

import json

import pytest

from cleansheet.errors import UnreadableFileError
from cleansheet.ingest.providers import opta, wyscout
from support.feed_files import (
    AWAY,
    HOME,
    OptaEvent,
    make_lineup,
    make_whoscored_match,
    make_wyscout_v2_event,
    make_wyscout_v3_event,
    render_f7,
    render_f24,
)

EVENTS = [make_lineup(HOME, 10), make_lineup(AWAY, 20), OptaEvent(16, 9, HOME, 11, {102: 50, 103: 2})]
V2_EVENTS = [make_wyscout_v2_event(7, "1H", 1, team_id, 5, 100, 1203) for team_id in (HOME, AWAY)]
FILES = {
    "f24": (opta, render_f24(EVENTS, id=1)),
    "f7": (opta, render_f7(1, (10, 20), (1, 0))),
    "whoscored": (opta, json.dumps(make_whoscored_match(EVENTS, (1, 0), "2024-03-02"))),
    "v2": (wyscout, json.dumps({"events": V2_EVENTS})),
}
EVENTS_IN_METRES = [OptaEvent(1, 1, team_id, 5, x=52, y=y) for team_id in (HOME, AWAY) for y in range(1, 69)] * 3


@pytest.mark.parametrize("file_format", FILES)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_windows_encodings_give_the_same_result(file_format, encoding):
    provider, text = FILES[file_format]
    content = text.encode(encoding)
    assert provider.can_read(content)
    assert provider.parse_file("x", content) == provider.parse_file("x", text.encode())


@pytest.mark.parametrize(
    ("events", "game_attributes", "expected_message"),
    [
        ([*EVENTS, OptaEvent(16, 9, HOME, x=885)], {}, r"<= 110.0 - at `\$.Game\[0\].Event\[3\].x`"),
        ([*EVENTS, OptaEvent(16, 9, 3)], {}, "expected events of 2 teams, found 3"),
        ([make_lineup(HOME, 10), OptaEvent(43, 9, AWAY)], {}, "expected events of 2 teams, found 1"),
        (EVENTS, {"game_date": "02/03/2024"}, "game_date"),
        (EVENTS, {"home_team_id": 8}, "the header names team 8"),
        (EVENTS_IN_METRES, {}, "expected coordinates from 0 to 100, but the maximum y is 68"),
    ],
    ids=["off the pitch", "three teams", "one team after deletions", "ambiguous date", "wrong header", "metres"],
)
def test_invalid_f24_is_rejected(events, game_attributes, expected_message):
    with pytest.raises(UnreadableFileError, match=expected_message):
        opta.parse_file("x", render_f24(events, id=1, **game_attributes).encode())


def test_wyscout_sentinel_points_are_null_except_for_a_corner_kick():
    corner, origin = {"x": 100, "y": 100}, {"x": 0, "y": 0}
    v2_events = [
        make_wyscout_v2_event(7, "1H", 1, team_id, 5, subtype, **corner)
        for team_id, subtype in ((HOME, 30), (AWAY, 85))
    ]
    v3_events = [
        make_wyscout_v3_event(7, "1H", "00:01:00", team_id, 5, event_type)
        | {"location": corner, "pass": {"endLocation": origin}}
        for team_id, event_type in ((HOME, "corner"), (AWAY, "pass"))
    ]
    for events in (v2_events, v3_events):
        table = wyscout.parse_file("x", json.dumps(events).encode()).tables["events"]
        assert table.select(["x", "end_x"]).to_pydict() == {"x": [100, None], "end_x": [None, None]}
