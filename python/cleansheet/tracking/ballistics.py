"""Fit a model of free flight to a ball's frames, and extrapolate it to the goal line.

A few frames cannot separate drag, spin and bounce, so each has a Gaussian prior that is typical of a football.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.optimize import least_squares

from cleansheet.modelling.terms import FloatArray

_GRAVITY_MPS2 = 9.81
_DRAG_PER_M = 0.013
_CURVATURE_PER_M = 0.006
_MAX_EXTRAPOLATION_S = 1.5
_MAX_BOUNCE_COUNT = 6


@dataclass(frozen=True)
class Crossing:
    """The time and point at which a flight crosses the goal line.

    `error_m` is the point's standard error, and `residual_m` is the root mean square residual of the fit.
    """

    seconds: float
    shooter_right_m: float
    height_m: float
    error_m: float
    residual_m: float


@dataclass(frozen=True)
class _Fit:
    parameters: FloatArray
    covariance: FloatArray
    residuals: FloatArray

    def compute_variance(self, gradient: FloatArray) -> float:
        """Return the variance of a prediction whose derivatives by the parameters are `gradient`."""
        return float(gradient @ self.covariance @ gradient)


def extrapolate_to_goal_line(seconds: FloatArray, ball: FloatArray, noise_m: FloatArray) -> Crossing | None:
    """Fit the vertical, longitudinal and lateral motion of a flight, and find where it crosses the goal line.

    Parameters
    ----------
    seconds : ndarray of shape (n,)
        The times of three or more frames of free flight.
    ball : ndarray of shape (n, 3)
        Depth, distance to the shooter's right, and height, in metres.
    noise_m : ndarray of shape (3,)
        The standard deviation of a frame's error on each axis.

    Returns
    -------
    Crossing or None
        None if the ball would not reach the goal line.
    """
    elapsed = seconds - seconds[0]
    chord = ball[-1, :2] - ball[0, :2]
    if chord[0] >= 0:
        return None
    speed = float(np.linalg.norm(chord) / elapsed[-1])
    forward_axis = chord / np.linalg.norm(chord)
    lateral_axis = np.array([forward_axis[1], -forward_axis[0]])
    forward_m, lateral_m = ((ball[:, :2] - ball[0, :2]) @ axis for axis in (forward_axis, lateral_axis))
    horizontal_noise_m = float(noise_m[:2].mean())

    vertical = _fit_vertical_motion(elapsed, ball[:, 2], speed, float(noise_m[2]))
    bounce_s, _, rebound_mps, _ = _compute_arcs(vertical.parameters)[1]

    def build_forward_design(times: FloatArray, decay_rate: float) -> FloatArray:
        # Drag is proportional to the square of the speed, so it decreases as the ball slows.
        drag_term = (times - np.log1p(decay_rate * times) / decay_rate) / decay_rate
        return np.column_stack([np.ones_like(times), times, -drag_term, -np.maximum(times - bounce_s, 0)])

    # The speed lost to friction in a bounce grows with the vertical speed, up to the point where the ball rolls.
    drag, bounce_loss = _DRAG_PER_M * speed**2, min(rebound_mps, 0.3 * speed)
    forward_prior = [(0, 10), (speed, 50), (drag, 0.5 * drag + 1), (bounce_loss, 0.5 * bounce_loss + 0.3)]
    initial = _fit_linear(build_forward_design(elapsed, drag / speed), forward_m, horizontal_noise_m, forward_prior)
    decay_rate = max(initial.parameters[2] / max(initial.parameters[1], 1), 0.01)
    forward = _fit_linear(build_forward_design(elapsed, decay_rate), forward_m, horizontal_noise_m, forward_prior)

    bounce_design = build_forward_design(np.array([min(bounce_s, 60)]), decay_rate)
    bounce_m = float((bounce_design @ forward.parameters)[0]) if bounce_s < 60 else np.inf

    def build_lateral_design(metres: FloatArray) -> FloatArray:
        return np.column_stack([np.ones_like(metres), metres, metres**2 / 2, np.maximum(metres - bounce_m, 0)])

    lateral_prior = [(0, 10), (0, 10), (0, _CURVATURE_PER_M), (0, 0.2 * bounce_loss / speed + 0.005)]
    lateral = _fit_linear(build_lateral_design(forward_m), lateral_m, horizontal_noise_m, lateral_prior)

    times = np.arange(0, elapsed[-1] + _MAX_EXTRAPOLATION_S, 0.005)
    distances = build_forward_design(times, decay_rate) @ forward.parameters
    offsets = build_lateral_design(distances) @ lateral.parameters
    path = ball[0, :2] + np.outer(distances, forward_axis) + np.outer(offsets, lateral_axis)
    crossing_index = int(np.argmax(path[:, 0] <= 0))
    if crossing_index == 0:
        return None
    bracket = [crossing_index, crossing_index - 1]
    crossing_s, crossing_distance_m, right_m = (
        np.interp([0], path[bracket, 0], values[bracket]) for values in (times, distances, path[:, 1])
    )

    height_m = float(_predict_heights(vertical.parameters, crossing_s)[0])
    steps = 1e-4 * np.eye(len(vertical.parameters))
    perturbed_heights = np.array([_predict_heights(vertical.parameters + step, crossing_s)[0] for step in steps])
    # On an oblique path, the same lateral error moves the crossing further along the goal line.
    variance = lateral.compute_variance(build_lateral_design(crossing_distance_m)[0]) / forward_axis[0] ** 2
    variance += vertical.compute_variance((perturbed_heights - height_m) / 1e-4)
    residual_m = math.sqrt(np.mean(vertical.residuals**2 + forward.residuals**2 + lateral.residuals**2))
    # Scale the standard error up in proportion if the residuals exceed the feed's noise.
    error_m = max(residual_m / float(np.linalg.norm(noise_m)), 1) * math.sqrt(variance)
    return Crossing(float(seconds[0] + crossing_s[0]), float(right_m[0]), max(height_m, 0), error_m, residual_m)


def _fit_linear(design: FloatArray, observed: FloatArray, noise_m: float, prior: Sequence[tuple[float, float]]) -> _Fit:
    """Fit a Bayesian linear regression. `prior` has a mean and a standard deviation for each column of `design`."""
    means, std_devs = np.array(prior).T
    covariance = np.linalg.inv(design.T @ design / noise_m**2 + np.diag(std_devs**-2.0)).astype(np.float64)
    parameters = covariance @ (design.T @ observed / noise_m**2 + means / std_devs**2)
    return _Fit(parameters, covariance, observed - design @ parameters)


def _fit_vertical_motion(elapsed: FloatArray, heights: FloatArray, speed: float, noise_m: float) -> _Fit:
    """Fit a bouncing ball's heights by nonlinear least squares.

    The parameters are the initial height, the initial vertical speed, the downward acceleration before and after the
    first bounce (gravity plus spin), the coefficient of restitution, and the height of a ball on the ground.
    """
    lift = 0.7 + 0.8 * _CURVATURE_PER_M * speed**2
    prior = [(0, 50), (0, 50), (_GRAVITY_MPS2, lift), (_GRAVITY_MPS2 + lift / 2, lift), (0.65, 0.1), (0.1, 0.04)]
    means, std_devs = np.array(prior).T

    def compute_residuals(parameters: FloatArray) -> FloatArray:
        height_errors = _predict_heights(parameters, elapsed) - heights
        return np.concatenate([height_errors / noise_m, (parameters - means) / std_devs])

    # The unknown bounce time gives several local minima, so start near each: no bounce, the lowest frame, and rolling.
    target_indexes = {len(elapsed) - 1, int(heights[1:].argmin()) + 1, max(len(elapsed) // 3, 1)}
    initial_speeds = [
        (heights[index] - heights[0]) / elapsed[index] + _GRAVITY_MPS2 * elapsed[index] / 2
        for index in sorted(target_indexes)
    ]
    guesses = [np.array([max(heights[0], 0.12), upward_mps, *means[2:]]) for upward_mps in [*initial_speeds, 0.0]]
    results = [least_squares(compute_residuals, guess, method="lm", ftol=1e-3, max_nfev=100) for guess in guesses]
    best = min(results, key=lambda result: result.cost)
    return _Fit(best.x, np.linalg.inv(best.jac.T @ best.jac), best.fun[: len(elapsed)] * noise_m)


def _compute_arcs(parameters: FloatArray) -> list[tuple[float, float, float, float]]:
    """Return each parabolic arc's start time, height, upward speed and downward acceleration. The last one rolls."""
    height, upward_mps, first_acceleration, later_acceleration, restitution, ground_height = parameters.tolist()
    arcs = [(0.0, height, upward_mps, max(first_acceleration, 0.5))]
    for _ in range(_MAX_BOUNCE_COUNT):
        start_s, height, upward_mps, acceleration = arcs[-1]
        impact_mps = math.sqrt(upward_mps**2 + 2 * acceleration * max(height - ground_height, 0))
        bounce_s = start_s + (upward_mps + impact_mps) / acceleration
        rebound_mps = impact_mps * min(max(restitution, 0.1), 0.95)
        arcs.append((bounce_s, ground_height, rebound_mps, max(later_acceleration, 0.5)))
    arcs[-1] = (arcs[-1][0], ground_height, 0.0, 0.0)
    return arcs


def _predict_heights(parameters: FloatArray, elapsed: FloatArray) -> FloatArray:
    arcs = np.array(_compute_arcs(parameters))
    start_s, height, upward_mps, acceleration = arcs[np.searchsorted(arcs[:, 0], elapsed, "right") - 1].T
    heights: FloatArray = height + (upward_mps - acceleration * (elapsed - start_s) / 2) * (elapsed - start_s)
    return heights
