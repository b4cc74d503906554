"""The accuracy of the flight fit, on simulated shots and on the real flights in the samples."""

import numpy as np
import pandas as pd
import pytest

from cleansheet.tracking.ballistics import extrapolate_to_goal_line
from cleansheet.tracking.flight import measure_flight
from cleansheet.tracking.track import Track
from support.ball_physics import (
    measure_errors,
    measure_track,
    sample_keeper_position,
    sample_track,
    simulate_shots_on_target,
)
from support.harness import read_json


@pytest.fixture(scope="module")
def shots():
    return simulate_shots_on_target(np.random.default_rng(11), 300)


@pytest.mark.parametrize(
    ("frame_rate", "is_saved", "tolerance_m", "min_fraction"),
    [(25, False, 0.15, 0.95), (10, False, 0.15, 0.78), (25, True, 0.4, 0.93)],
)
def test_crossing_is_accurate_with_rejected_fits_counted_as_errors(
    shots, frame_rate, is_saved, tolerance_m, min_fraction
):
    assert sum(shot.has_bounced for shot in shots) > 50
    position_errors, speed_errors = measure_errors(np.random.default_rng(3), shots, frame_rate, is_saved=is_saved)
    assert np.mean(position_errors < tolerance_m) >= min_fraction
    assert np.mean(speed_errors < 0.05) >= min_fraction


@pytest.mark.parametrize("frame_rate", [10, 25])
def test_outcome_affects_neither_the_status_nor_the_mean_measurements(shots, frame_rate):
    pairs = []
    for seed, shot in enumerate(shots):
        keeper = sample_keeper_position(np.random.default_rng(seed), shot)
        tracks = (
            sample_track(np.random.default_rng(seed), shot, frame_rate, keeper, is_saved=is_saved)
            for is_saved in (True, False)
        )
        pairs.append([measure_track(track) for track in tracks])
    assert np.mean([(save.status == "good") == (goal.status == "good") for save, goal in pairs]) >= 0.98
    measurements = [
        [(abs(flight.shooter_right_m), flight.height_m, flight.speed_mps) for flight in pair]
        for pair in pairs
        if all(flight.status == "good" for flight in pair)
    ]
    save_means, goal_means = np.mean(measurements, axis=0)
    assert (np.abs(save_means - goal_means) < [0.02, 0.03, 0.1]).all()


def test_last_row_goal_is_extrapolated_to_its_crossing(sample):
    """The ball crosses a quarter of a frame after frame 174. Its height looks drawn, and its drag is unrealistic."""
    clip = pd.read_csv(sample("providers") / "tracking" / "lastrow" / "LIV_2-1_CHE.csv").query("player == 0")
    ball = np.column_stack([clip.x * 1.05, (clip.y - 50) * 0.68, clip.z])
    track = Track(clip.frame.to_numpy() / 20, ball, np.full((len(ball), 2), np.nan))
    assert track.strikes[-1] == 162
    truncated_fit = extrapolate_to_goal_line(track.seconds[163:171], ball[163:171], track.noise_m)
    flight = measure_flight(track, 162)
    assert flight.status == "good"
    for crossing in (flight, truncated_fit):
        assert (crossing.shooter_right_m, crossing.height_m) == pytest.approx((-0.21, 0.475), abs=0.05)


def test_real_passes_are_extrapolated_to_their_observed_positions(sample):
    """Hawk-Eye's samples have no shot, so put a virtual goal line across each long kick and hide its last 2.5 m."""
    errors = []
    for file in sorted((sample("providers") / "tracking" / "hawkeye").glob("*.ball")):
        frames = read_json(file)["samples"]["ball"][::2]
        seconds, ball = (np.array([frame[key] for frame in frames]) for key in ("time", "pos"))
        track = Track(seconds, ball, np.full((len(ball), 2), np.nan))
        for start, stop in zip(track.touches[:-1] + 1, track.touches[1:] - 2, strict=True):
            stop = min(stop, start + 25)
            chord = ball[stop, :2] - ball[start, :2]
            if np.linalg.norm(chord) < 8:
                continue
            direction = chord / np.linalg.norm(chord)
            path = (ball[start:stop, :2] - ball[stop, :2]) @ np.array([-direction, [direction[1], -direction[0]]]).T
            visible = np.flatnonzero(path[:, 0] > 2.5)
            kick = np.column_stack([path, ball[start:stop, 2]])
            crossing = extrapolate_to_goal_line(seconds[start + visible], kick[visible], track.noise_m)
            errors.append(np.hypot(crossing.shooter_right_m, crossing.height_m - ball[stop, 2]))
    assert len(errors) >= 10
    assert np.median(errors) < 0.15
