"""Tracking with estimated positions, gaps or corrupt values gives the correct frames or an UnreadableFileError."""

import json
import re
from dataclasses import replace

import numpy as np
import pyarrow as pa
import pytest

from cleansheet.errors import UnreadableFileError
from cleansheet.ingest.providers import tracking
from cleansheet.tabular import read_file_prefix
from cleansheet.tracking.flight import measure_flight
from cleansheet.tracking.track import TRACK_COLUMNS, Track
from support.harness import read_json, write_json
from support.tracking_files import KEEPER_DEPTH_M, WRITERS, simulate_single_shot


def parse_tracks(directory):
    """Parse the files in `directory`, and return the tracks at the end of the pitch that is attacked."""
    members = {file.name: tracking.identify_file(file, read_file_prefix(file)) for file in sorted(directory.iterdir())}
    related_names, _ = tracking.group_files({name: member for name, member in members.items() if member})
    results = [
        tracking.parse_file_group(
            members[primary_name], [directory / name for name in (primary_name, *related_names[primary_name])]
        )
        for primary_name in related_names
    ]
    rows = pa.concat_tables(
        [tracking.SCHEMAS["tracks"].empty_table(), *(result.tables["tracks"] for result in results)]
    )
    columns = [[row[name] for name in TRACK_COLUMNS] for row in rows.to_pylist() if row["pitch_end"] == 1]
    return [Track.from_array(np.column_stack(values)) for values in columns]


def replace_pattern(file, pattern, replacement):
    text, match_count = re.subn(pattern, replacement, file.read_text())
    assert match_count
    file.write_text(text)


@pytest.mark.parametrize(
    ("vendor", "name", "keeper", "estimated_flag"),
    [
        ("SkillCorner", "tracking.jsonl", '"player_id": 1', '"is_detected": false'),
        ("PFF", "frames.jsonl", '"jerseyNum": "1"', '"visibility": "ESTIMATED"'),
    ],
)
def test_undetected_keeper_has_no_position(tmp_path, vendor, name, keeper, estimated_flag):
    """The defender has no position in the roster, like a substitute, and must not be selected as the keeper."""
    WRITERS[vendor](tmp_path, simulate_single_shot())
    roster = tmp_path / ("roster.json" if vendor == "PFF" else "match.json")
    replace_pattern(roster, r'"CB"|(?<="player_role": {"id": )2', "17")
    assert set(parse_tracks(tmp_path)[0].keeper[:, 0]) == {KEEPER_DEPTH_M}
    replace_pattern(tmp_path / name, keeper, f"{keeper}, {estimated_flag}")
    assert np.isnan(parse_tracks(tmp_path)[0].keeper).all()


def test_gap_at_the_start_of_a_hawk_eye_minute_drops_no_later_frames(tmp_path):
    shot = simulate_single_shot(frame_rate=50, start_s=40)
    WRITERS["Hawk-Eye"](tmp_path, replace(shot, frames=[(1, 0, *shot.frames[0][2:]), *shot.frames]))
    (track,) = parse_tracks(tmp_path)
    assert len(track.seconds) > 0.8 * len(shot.frames)
    assert measure_flight(track, track.strikes[0]).shooter_right_m == pytest.approx(-2 * 18 / 22, abs=0.05)


def test_hawk_eye_added_minutes_are_consecutive(tmp_path):
    for added in range(3):
        WRITERS["Hawk-Eye"](tmp_path, simulate_single_shot(frame_rate=50, period=2, start_s=60 * (44 + added) + 1))
        for file in tmp_path.glob(f"2_{44 + added}.*"):
            clock = {"time": {"startUTC": f"2024-08-17T15:{44 + added}:00.000Z"}}
            write_json(file, read_json(file) | clock | {"sequences": {"match-minute": 90, "segment": 2}})
    tracks = parse_tracks(tmp_path)
    assert [track.seconds[0] // 60 for track in tracks] == [44, 45, 46]
    assert {np.nanmax(track.keeper[:, 0]) for track in tracks} == {KEEPER_DEPTH_M}


def test_tracab_metadata_accepts_opta_root_element_and_decimal_commas(tmp_path):
    WRITERS["Tracab"](tmp_path, simulate_single_shot())
    replace_pattern(tmp_path / "metadata.xml", "TracabMetaData", "OptaMetaData")
    replace_pattern(tmp_path / "metadata.xml", r"100\.0", "100,0")
    assert parse_tracks(tmp_path)[0].ball[0, 0] == 18


def test_coordinates_in_centimetres_are_rejected(tmp_path):
    shot = simulate_single_shot()
    WRITERS["PFF"](
        tmp_path, replace(shot, frames=[(*time, 100 * ball, players) for *time, ball, players in shot.frames])
    )
    with pytest.raises(UnreadableFileError, match="on the pitch"):
        parse_tracks(tmp_path)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("vendor", WRITERS)
def test_invalid_values_never_crash_the_flight_fit(tmp_path, vendor):
    rng, good_fit_count = np.random.default_rng(0), 0
    WRITERS[vendor](tmp_path, simulate_single_shot())
    tokens_by_file = {file: re.split(r"(-?\d+\.?\d*)", file.read_text()) for file in sorted(tmp_path.iterdir())}
    invalid_values = ["NaN", "Infinity", "1e200", "-1e9", "null", "0", "99", "", json.dumps("x")]
    for _ in range(25):
        for file, tokens in tokens_by_file.items():
            corrupt_indexes = 1 + 2 * rng.integers(len(tokens) // 2, size=rng.poisson(len(tokens) / 400))
            file.write_text(
                "".join(
                    rng.choice(invalid_values) if index in corrupt_indexes else token
                    for index, token in enumerate(tokens)
                )
            )
        try:
            tracks = [track.remove_spikes() for track in parse_tracks(tmp_path)]
        except UnreadableFileError:
            continue
        for flight in (measure_flight(track, strike) for track in tracks for strike in track.strikes):
            if flight.status == "good":
                good_fit_count += 1
                assert flight.shooter_right_m == pytest.approx(-2 * 18 / 22, abs=0.5)
    assert good_fit_count
