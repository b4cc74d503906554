"""The flight fit, on ideal trajectories."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cleansheet.tracking.track import Track
from support.ball_physics import measure_track


def make_parabolic_track(right_m=2.0, depth_m=16.0):
    """Return a ball that is stationary until time 0, and then flies at 20 m/s without drag, to cross 1 m high."""
    seconds = np.arange(-12, 30) / 25
    elapsed, flight_s = np.maximum(seconds, 0), depth_m / 20
    height = 0.11 + (0.89 / flight_s + 4.905 * flight_s) * elapsed - 4.905 * elapsed**2
    ball = np.column_stack([depth_m - 20 * elapsed, right_m * elapsed / flight_s, height])
    return Track(seconds, ball, np.tile([1.0, 0], (len(seconds), 1)))


@given(st.floats(-3.5, 3.5), st.floats(9, 20))
def test_parabola_is_recovered_and_mirroring_changes_only_the_side(right_m, depth_m):
    track = make_parabolic_track(right_m, depth_m)
    flight, mirrored = measure_track(track), measure_track(track.mirror())
    assert (flight.shooter_right_m, flight.height_m) == pytest.approx((right_m, 1), abs=0.02)
    assert flight.speed_mps == pytest.approx(20 * np.hypot(1, right_m / depth_m), rel=0.01)
    assert (mirrored.shooter_right_m, mirrored.height_m) == pytest.approx((-right_m, flight.height_m), abs=0.005)


def test_outlier_frame_is_ignored():
    track = make_parabolic_track()
    track.ball[22] += [0.5, 1.5, 0.8]
    assert measure_track(track).shooter_right_m == pytest.approx(2, abs=0.01)


def test_status_gives_the_reason_for_an_unreliable_flight():
    deflected, flat, oscillating, complete = (make_parabolic_track() for _ in range(4))
    deflected.ball[:, 1] -= 8 * np.maximum(deflected.seconds - 0.3, 0)
    flat.ball[:, 2] = 0
    oscillating.ball[:, 2] += 0.5 * np.sin(25 * oscillating.seconds)
    assert measure_track(deflected).status == "interrupted"
    assert measure_track(complete.select_frames(np.abs(complete.seconds - 0.45) > 0.2)).status == "interrupted"
    assert measure_track(flat).status == "no_height"
    assert measure_track(oscillating).status == "poor_fit"
    assert measure_track(make_parabolic_track(depth_m=3.5)).status == "too_few_frames"
