"""Measure one shot's flight by a method that does not depend on its outcome."""

import math
from dataclasses import dataclass

import numpy as np

from cleansheet.modelling.terms import FloatArray
from cleansheet.tracking.ballistics import extrapolate_to_goal_line
from cleansheet.tracking.track import MAX_FRAME_GAP_S, Track

_KEEPER_REACH_M = 0.7
_DEFAULT_KEEPER_DEPTH_M = 1.8
# A flight that ends further than this before the goalkeeper's reach was not ended by a save.
_MAX_SAVE_DISTANCE_M = 1.5
_MAX_FLIGHT_S = 4.0
# Spin and drag vary during a flight, so only its final interval is fitted.
_FIT_WINDOW_S = 0.8
_MIN_FRAME_COUNT = 3
_MAX_RESIDUAL_M = 0.2
_MAX_ERROR_M = 0.4
_MAX_SPEED_MPS = 50.0


@dataclass(frozen=True)
class Flight:
    """A flight's measurements at the goal line.

    `status` is "good", or the reason why they must not be used. `speed_mps` is the mean horizontal speed.
    """

    status: str
    frame_count: int | None = None
    shooter_right_m: float | None = None
    height_m: float | None = None
    speed_mps: float | None = None
    error_m: float | None = None
    residual_m: float | None = None


def measure_flight(track: Track, strike_index: int) -> Flight:
    """Fit the frames from a strike to the next touch or the goal line, and extrapolate them to that line.

    The status depends only on the frames before the goalkeeper could reach the ball. A goal has more frames than a
    save, so a test on all frames would accept goals more often, and the status would leak the outcome.

    Parameters
    ----------
    track : Track
        The frames, relative to the goal under attack.
    strike_index : int
        The index of the frame at which the shot was struck.

    Returns
    -------
    Flight
    """
    if not track.has_height:
        return Flight("no_height")
    observed, untouched_count = _select_flight_frames(track, strike_index)
    distances_to_reach_m = _predict_depths_m(observed) - _compute_reach_depths_m(track, strike_index, observed)
    before_reach = observed.select_frames(np.logical_and.accumulate(distances_to_reach_m >= 0))
    frame_count = len(before_reach.seconds)
    if frame_count < _MIN_FRAME_COUNT:
        return Flight("too_few_frames", frame_count)
    last_step_m = max(before_reach.ball[-2, 0] - before_reach.ball[-1, 0], 0)
    if frame_count == len(observed.seconds) and distances_to_reach_m[-1] > _MAX_SAVE_DISTANCE_M + last_step_m:
        return Flight("interrupted", frame_count)
    partial_fit = _fit_flight(before_reach, track.noise_m)
    if partial_fit.status != "good" or frame_count >= untouched_count:
        return partial_fit
    full_fit = _fit_flight(observed.select_frames(slice(untouched_count)), track.noise_m)
    return full_fit if full_fit.status == "good" else partial_fit


def _select_flight_frames(track: Track, strike_index: int) -> tuple[Track, int]:
    """Return the frames after the strike, up to the next touch, a gap or the goal line.

    Also return how many of them certainly precede that touch. The frame nearest to a touch may be before or after it.
    """
    next_touch_index = track.touches[track.touches > strike_index].min(initial=len(track.seconds) - 1)
    timeout_index = np.searchsorted(track.seconds, track.seconds[strike_index] + _MAX_FLIGHT_S)
    frames = track.select_frames(slice(strike_index + 1, min(next_touch_index + 1, timeout_index)))
    frames = frames.select_frames(np.isfinite(frames.ball[:, 2]))
    is_contiguous = np.diff(frames.seconds, prepend=track.seconds[strike_index]) <= MAX_FRAME_GAP_S
    frames = frames.select_frames(np.logical_and.accumulate(is_contiguous & (frames.ball[:, 0] > 0)))
    return frames, int(np.searchsorted(frames.seconds, track.seconds[next_touch_index]))


def _predict_depths_m(frames: Track) -> FloatArray:
    """Extrapolate each frame's depth from the previous two, because a parried ball is back in front of the keeper."""
    depths, intervals = frames.ball[:, 0], np.diff(frames.seconds)
    return np.concatenate([depths[:2], depths[1:-1] + np.diff(depths)[:-1] * intervals[1:] / intervals[:-1]])


def _compute_reach_depths_m(track: Track, strike_index: int, frames: Track) -> FloatArray:
    """Return the greatest depth that the goalkeeper can reach in each of `frames`, or 0 if the shooter is past them."""
    if track.keeper[strike_index, 0] > track.ball[strike_index, 0]:
        return np.zeros(len(frames.seconds))
    return np.maximum(np.nan_to_num(frames.keeper[:, 0], nan=_DEFAULT_KEEPER_DEPTH_M), 0) + _KEEPER_REACH_M


def _fit_flight(frames: Track, noise_m: FloatArray) -> Flight:
    """Fit the last `_FIT_WINDOW_S` of `frames`, and check the quality of the fit."""
    window_start_s = min(frames.seconds[-1] - _FIT_WINDOW_S, frames.seconds[-_MIN_FRAME_COUNT])
    window = frames.select_frames(frames.seconds >= window_start_s)
    crossing = extrapolate_to_goal_line(window.seconds, window.ball, noise_m)
    if crossing is None:
        return Flight("poor_fit", len(window.seconds))
    depth_m, right_m, _ = frames.ball[0]
    speed_mps = math.hypot(depth_m, crossing.shooter_right_m - right_m) / (crossing.seconds - frames.seconds[0])
    is_good = (
        crossing.residual_m <= _MAX_RESIDUAL_M and crossing.error_m <= _MAX_ERROR_M and 0 < speed_mps <= _MAX_SPEED_MPS
    )
    measurements = (crossing.shooter_right_m, crossing.height_m, speed_mps, crossing.error_m, crossing.residual_m)
    return Flight("good" if is_good else "poor_fit", len(window.seconds), *measurements)
