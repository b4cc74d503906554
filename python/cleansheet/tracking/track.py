"""The ball's trajectory through one period, and the detection of touches in it."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from cleansheet.modelling.terms import BoolArray, FloatArray

type IndexArray = NDArray[np.intp]

TRACK_COLUMNS = ("seconds", "depth_m", "shooter_right_m", "height_m", "keeper_depth_m", "keeper_shooter_right_m")
MAX_FRAME_GAP_S = 0.25
_VELOCITY_WINDOW_S = 0.12
_MIN_VELOCITY_CHANGE_MPS = 4.0
_MIN_SHOT_SPEED_MPS = 3.0
_MAX_SHOT_DEPTH_M = 60.0
_MAX_AIM_OFFSET_M = 15.0
_MIN_SPIKE_M = 0.25
_MIN_NOISE_M = 0.02


@dataclass(frozen=True)
class Track:
    """Frames in time order. Positions are in metres from the centre of one goal, and NaN if unknown.

    Attributes
    ----------
    seconds : ndarray of shape (n,)
        The time of each frame.
    ball : ndarray of shape (n, 3)
        Depth, distance to the shooter's right, and height.
    keeper : ndarray of shape (n, 2)
        Depth, and distance to the shooter's right.
    """

    seconds: FloatArray
    ball: FloatArray
    keeper: FloatArray

    @classmethod
    def from_array(cls, frames: FloatArray) -> Track:
        """Build a track from unsorted rows of `TRACK_COLUMNS`. Of rows with the same time, keep the first."""
        frames = frames[np.unique(frames[:, 0].round(3), return_index=True)[1]]
        return cls(frames[:, 0], frames[:, 1:4], frames[:, 4:])

    def to_array(self) -> FloatArray:
        """Return one row of `TRACK_COLUMNS` for each frame."""
        return np.column_stack([self.seconds, self.ball, self.keeper])

    def select_frames(self, selection: BoolArray | slice) -> Track:
        """Return a track of the frames in `selection`."""
        return Track(self.seconds[selection], self.ball[selection], self.keeper[selection])

    def mirror(self) -> Track:
        """Return a copy with left and right swapped."""
        return replace(self, ball=self.ball * [1, -1, 1], keeper=self.keeper * [1, -1])

    def remove_spikes(self) -> Track:
        """Return a copy without single-frame outliers, such as a boot that was detected as the ball."""
        if len(self.seconds) < 5:
            return self
        intervals = np.diff(self.seconds)[:, None]
        ball = np.nan_to_num(self.ball)
        interpolated = (ball[:-2] * intervals[1:] + ball[2:] * intervals[:-1]) / (intervals[1:] + intervals[:-1])
        deviations = ball[1:-1] - interpolated
        squared_norms = np.sum(deviations[1:-1] ** 2, axis=1)
        # A touch bends the trajectory once. At a spike, both neighbours deviate in the opposite direction.
        max_dot_products = np.maximum(
            np.sum(deviations[:-2] * deviations[1:-1], axis=1), np.sum(deviations[2:] * deviations[1:-1], axis=1)
        )
        is_spike = (squared_norms > _MIN_SPIKE_M**2) & (max_dot_products < -0.2 * squared_norms)
        return self.select_frames(~np.pad(is_spike, 2))

    @cached_property
    def noise_m(self) -> FloatArray:
        """The standard deviation of a frame's error on each axis, from third differences, which cancel a parabola."""
        differences = np.abs(np.diff(self.ball, 3, axis=0))
        differences = differences[np.isfinite(differences).all(axis=1)]
        median_difference = np.median(differences, axis=0) if len(differences) else np.zeros(3)
        noise: FloatArray = np.maximum(median_difference / (0.6745 * np.sqrt(20)), _MIN_NOISE_M)
        return noise

    @cached_property
    def has_height(self) -> bool:
        """Whether the ball's height varies. In a two-dimensional feed it is missing or constant."""
        heights = self.ball[np.isfinite(self.ball[:, 2]), 2]
        return bool(len(heights) and np.ptp(heights) > 0)

    @cached_property
    def is_goalward(self) -> BoolArray:
        """For each frame, whether the ball's position and outgoing velocity could be those of a shot at this goal."""
        depth, right = self.ball[:, 0], self.ball[:, 1]
        forward, sideways = -self._outgoing_velocity[:, 0], self._outgoing_velocity[:, 1]
        is_aimed = np.abs(right * forward + sideways * depth) < _MAX_AIM_OFFSET_M * forward
        is_fast = np.hypot(forward, sideways) > _MIN_SHOT_SPEED_MPS
        is_goalward: BoolArray = is_aimed & is_fast & (depth > 0) & (depth < _MAX_SHOT_DEPTH_M)
        return is_goalward

    @cached_property
    def touches(self) -> IndexArray:
        """The index of the frame nearest to each abrupt change in the ball's horizontal velocity."""
        incoming, outgoing = self._compute_velocity(-_VELOCITY_WINDOW_S), self._outgoing_velocity
        change = np.nan_to_num(np.linalg.norm(outgoing - incoming, axis=1))
        # A bounce removes up to half of the speed, and preserves the direction.
        speed = np.linalg.norm(incoming, axis=1) + 1e-9
        parallel = np.sum(incoming * outgoing, axis=1) / speed
        perpendicular = np.abs(incoming[:, 0] * outgoing[:, 1] - incoming[:, 1] * outgoing[:, 0]) / speed
        is_bounce = (parallel > 0.5 * speed) & (parallel < speed) & (perpendicular < 0.75 * _MIN_VELOCITY_CHANGE_MPS)
        candidates = np.flatnonzero((change > _MIN_VELOCITY_CHANGE_MPS) & ~is_bounce)
        starts = np.searchsorted(self.seconds, self.seconds[candidates] - _VELOCITY_WINDOW_S - 0.005)
        stops = np.searchsorted(self.seconds, self.seconds[candidates] + _VELOCITY_WINDOW_S + 0.005)
        peaks = [start + change[start:stop].argmax() for start, stop in zip(starts, stops, strict=True)]
        touches: IndexArray = candidates[candidates == np.array(peaks, np.intp)]
        return touches

    @cached_property
    def strikes(self) -> IndexArray:
        """The `touches` that send the ball toward this goal."""
        return self.touches[self.is_goalward[self.touches]]

    @cached_property
    def _outgoing_velocity(self) -> FloatArray:
        return self._compute_velocity(_VELOCITY_WINDOW_S)

    def _compute_velocity(self, window_s: float) -> FloatArray:
        """Return the horizontal velocity between each frame and `window_s` later, or NaN if that time is in a gap."""
        if len(self.seconds) < 2:
            return np.full((len(self.seconds), 2), np.nan)
        end_times = self.seconds + window_s
        end_points = np.column_stack([np.interp(end_times, self.seconds, self.ball[:, axis]) for axis in (0, 1)])
        gaps = np.diff(self.seconds, prepend=-np.inf, append=np.inf)
        end_points[gaps[np.searchsorted(self.seconds, end_times - np.sign(window_s) * 1e-3)] > MAX_FRAME_GAP_S] = np.nan
        velocity: FloatArray = (end_points - self.ball[:, :2]) / window_s
        return velocity
