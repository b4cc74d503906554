"""Alignment of tracking with an event feed's shots."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cleansheet.tracking.alignment import EventShot, TrackedPeriod, align_shots
from cleansheet.tracking.track import Track

HALF_S = 2720


def generate_shots(rng, shot_count):
    """Return random shots in both halves, at least 8 s apart."""
    times = rng.choice(np.arange(0, 2 * HALF_S, 8), shot_count, replace=False)
    return [
        EventShot(
            *(str(time), 1 + time // HALF_S, time % HALF_S),
            *(rng.random() < 0.5, "saved", rng.uniform(6, 25), rng.normal(0, 8)),
        )
        for time in times.tolist()
    ]


def build_periods(shots, offsets_s=(0, 0), home_end=1):
    """Return tracking in which, for each shot, a stationary ball is struck toward the goal."""
    elapsed = np.arange(-5, 6) / 10
    periods = {}
    for period in (1, 2):
        frames_by_end = {1: [np.empty((0, 6))], -1: [np.empty((0, 6))]}
        for shot in (shot for shot in shots if shot.period == period):
            start = np.array([shot.start_depth_m, shot.start_shooter_right_m, 0])
            ball = start + np.outer(np.maximum(elapsed, 0), [-10, 0, 1])
            seconds = elapsed + shot.period_seconds + offsets_s[period - 1]
            frames_by_end[home_end if shot.is_home else -home_end].append(np.column_stack([seconds, ball, ball[:, :2]]))
        tracks = {end: Track.from_array(np.concatenate(arrays)) for end, arrays in frames_by_end.items()}
        periods[period] = TrackedPeriod(tracks, [(-300, 3100)])
    return periods


@settings(max_examples=15)
@given(st.tuples(st.floats(-280, 280), st.floats(-280, 280)), st.sampled_from([1, -1]))
def test_any_offset_and_direction_are_recovered_among_300_kicks(offsets_s, home_end):
    kicks = generate_shots(np.random.default_rng(1), 300)
    shots = [shot for shot in kicks if abs(shot.start_shooter_right_m) < 14][:20]
    strikes = align_shots(build_periods(kicks, offsets_s, home_end), shots)
    for shot in shots:
        track, frame_index = strikes[shot.shot_key]
        assert track.seconds[frame_index] == pytest.approx(shot.period_seconds + offsets_s[shot.period - 1])


@pytest.mark.parametrize("shot_count", [6, 8, 12, 24])
def test_shots_of_another_match_do_not_align(shot_count):
    rng = np.random.default_rng(shot_count)
    periods = build_periods(generate_shots(rng, 300))
    assert not any(align_shots(periods, generate_shots(rng, shot_count)) for _ in range(100))
