"""Simulate shots by numerical integration, with forces that the fitted model lacks, and sample them with noise.

The drag coefficient rises as the ball slows through the drag crisis. The simulation also has wind, decaying spin,
knuckling, and a bounce that converts speed to spin. The axes are depth, shooter's right and height.
"""

from dataclasses import dataclass

import numpy as np

from cleansheet.tracking.flight import Flight, measure_flight
from cleansheet.tracking.track import Track

RADIUS_M, STEP_S, MAX_DURATION_S = 0.11, 0.004, 3.6
AERODYNAMIC_FACTOR_PER_M = 0.5 * 1.2 * np.pi * RADIUS_M**2 / 0.43
NOISE_M = np.array([0.03, 0.03, 0.04])


@dataclass
class SimulatedShot:
    """`path` has a row for each time step from the strike. `crossing` is the true shooter's right and height."""

    path: np.ndarray
    crossing: np.ndarray
    flight_s: float
    has_bounced: bool

    @property
    def speed_mps(self):
        return np.hypot(self.path[0, 0], self.crossing[0] - self.path[0, 1]) / self.flight_s


def simulate_flights(rng, starts, aims, speeds):
    """Return shots from `starts` that cross near `aims`, or None for any that stops short. A low shot may bounce."""
    shot_count = len(starts)
    conditions = {
        "spin": rng.normal(0, [5, 12, 20], (shot_count, 3)) * (speeds[:, None] / 25),
        "wind": rng.normal(0, [2, 2, 0], (shot_count, 3)),
        "wobble": rng.normal(0, [0, 0.02, 0.02], (shot_count, 3)),
        "knuckle_hz": rng.uniform(1, 2.5, (shot_count, 1)),
        "phase": rng.uniform(0, 2 * np.pi, (shot_count, 3)),
        "restitution": rng.uniform(0.5, 0.8, shot_count),
    }
    targets = np.column_stack([np.zeros(shot_count), aims])
    is_aimed_at_ground = (aims[:, 1] < 0.6) & (rng.random(shot_count) < 0.6)
    targets[is_aimed_at_ground, 2] -= rng.uniform(0.2, 1.5, is_aimed_at_ground.sum())
    launch_targets = targets.copy()
    for _ in range(4):
        paths, _ = _integrate(starts, launch_targets, speeds, conditions, has_ground=False)
        aim_errors = targets[:, 1:] - np.array([_find_crossing(path)[0] for path in paths])
        launch_targets[:, 1:] += np.clip(np.nan_to_num(aim_errors), -6, 6)
    paths, first_bounce_s = _integrate(starts, launch_targets, speeds, conditions, has_ground=True)
    crossings = map(_find_crossing, paths)
    return [
        SimulatedShot(path, point, seconds, bounce_s < seconds) if np.isfinite(seconds) else None
        for path, (point, seconds), bounce_s in zip(paths, crossings, first_bounce_s, strict=True)
    ]


def simulate_shots_on_target(rng, shot_count):
    """Return kicks from 7 to 30 m at 15 to 33 m/s, and (one in six) headers from 6 to 13 m at 9 to 16 m/s."""
    is_header = rng.random(shot_count) < 1 / 6
    distance = np.where(is_header, rng.uniform(6, 13, shot_count), rng.triangular(7, 14, 30, shot_count))
    angle = rng.uniform(-0.8, 0.8, shot_count)
    height = np.where(is_header, rng.uniform(1.7, 2.4, shot_count), RADIUS_M + rng.exponential(0.1, shot_count))
    starts = np.column_stack([distance * np.cos(angle), distance * np.sin(angle), height])
    aims = np.column_stack([rng.uniform(-3.5, 3.5, shot_count), RADIUS_M + 2.2 * rng.random(shot_count) ** 1.8])
    speeds = np.where(is_header, rng.uniform(9, 16, shot_count), rng.uniform(15, 28, shot_count) + distance / 6)
    shots = filter(None, simulate_flights(rng, starts, aims, speeds))
    return [shot for shot in shots if abs(shot.crossing[0]) < 3.66 and shot.crossing[1] < 2.44]


def sample_track(rng, shot, frame_rate, keeper, *, is_saved=False, noise_m=NOISE_M, strike_s=0.0, lead_s=1.0):
    """Return frames of the pass, shot and rebound, with autocorrelated noise, 2% dropped frames and 0.5% outliers."""
    seconds = (
        np.arange(np.ceil((strike_s - lead_s) * frame_rate), (strike_s + shot.flight_s + 0.6) * frame_rate) / frame_rate
    )
    elapsed, step_times = seconds - strike_s, np.arange(len(shot.path)) * STEP_S
    ball = np.column_stack([np.interp(elapsed, step_times, axis) for axis in shot.path.T])
    heading = rng.uniform(0, 2 * np.pi)
    pass_velocity = rng.uniform(0, 0.4 * shot.speed_mps) * np.array([np.cos(heading), np.sin(heading), 0])
    ball += np.outer(np.minimum(elapsed, 0), pass_velocity)
    touch_index = np.argmax(shot.path[:, 0] <= (keeper[0] + 0.4 if is_saved else -1.5))
    rebound_velocity = rng.uniform([0, -6, 0], [6, 6, 2]) * is_saved
    is_after_touch = elapsed > step_times[touch_index]
    ball[is_after_touch] = shot.path[touch_index] + np.outer(
        elapsed[is_after_touch] - step_times[touch_index], rebound_velocity
    )

    white_noise = rng.normal(0, noise_m, (400 + 1, 3))[: len(seconds) + 1]
    ball += 0.95 * white_noise[1:] + 0.31 * white_noise[:-1]
    uniform_draws = rng.random(400)[: len(seconds)]
    ball += (uniform_draws < 0.005)[:, None] * rng.normal(0, 0.7, 3)
    return Track(seconds, ball, np.tile(keeper, (len(seconds), 1))).select_frames(uniform_draws < 0.98)


def measure_track(track):
    """Detect the first strike within 0.3 s of time 0, and measure its flight."""
    track = track.remove_spikes()
    strikes = [strike for strike in track.strikes if abs(track.seconds[strike]) < 0.3]
    return measure_flight(track, strikes[0]) if strikes else Flight("not_found")


def sample_keeper_position(rng, shot):
    return np.array([min(rng.lognormal(np.log(1.7), 0.5), 0.35 * shot.path[0, 0]), 0])


def measure_errors(rng, shots, frame_rate, **sampling_options):
    """Return each shot's crossing error in metres and relative speed error. Both are infinite for a rejected fit."""
    errors = []
    for shot in shots:
        flight = measure_track(
            sample_track(
                rng,
                shot,
                frame_rate,
                sample_keeper_position(rng, shot),
                strike_s=rng.uniform(0, 0.1),
                **sampling_options,
            )
        )
        if flight.status == "good":
            error_m = np.hypot(*(shot.crossing - [flight.shooter_right_m, flight.height_m]))
            errors.append((error_m, abs(flight.speed_mps / shot.speed_mps - 1)))
        else:
            errors.append((np.inf, np.inf))
    return np.array(errors).T


def _integrate(starts, launch_targets, speeds, conditions, *, has_ground):
    position, spin = starts.copy(), conditions["spin"].copy()
    velocity = (launch_targets - starts) * (speeds / np.linalg.norm(launch_targets - starts, axis=1))[:, None]
    positions, first_bounce_s = [position], np.full(len(starts), np.inf)
    for seconds in np.arange(0, MAX_DURATION_S, STEP_S):
        flow = velocity - conditions["wind"]
        speed = np.linalg.norm(flow, axis=1, keepdims=True)
        drag = 0.2 + 0.27 / (1 + np.exp((speed - 12) / 1.5))
        magnus = np.cross(spin, flow) * RADIUS_M / (speed + 2 * RADIUS_M * np.linalg.norm(spin, axis=1)[:, None])
        wobble = (
            conditions["wobble"] * np.sin(2 * np.pi * conditions["knuckle_hz"] * seconds + conditions["phase"]) * speed
        )
        velocity = velocity + STEP_S * (
            AERODYNAMIC_FACTOR_PER_M * speed * (1.5 * magnus - drag * flow + wobble) - [0, 0, 9.81]
        )
        position = position + STEP_S * velocity
        spin *= 1 - 0.2 * STEP_S
        is_bouncing = has_ground & (position[:, 2] < RADIUS_M) & (velocity[:, 2] < 0)
        if is_bouncing.any():
            _apply_bounce(velocity, spin, is_bouncing, conditions["restitution"][is_bouncing])
            position[is_bouncing, 2] = RADIUS_M
            first_bounce_s[is_bouncing] = np.minimum(first_bounce_s[is_bouncing], seconds)
        positions.append(position)
    return np.stack(positions, axis=1), first_bounce_s


def _apply_bounce(velocity, spin, is_bouncing, restitution):
    """Update `velocity` and `spin` in place. Friction acts on a hollow sphere until it stops slipping."""
    down = np.array([0, 0, -RADIUS_M])
    slip = (velocity[is_bouncing] + np.cross(spin[is_bouncing], down)) * [1, 1, 0]
    max_friction = 0.45 * (1 + restitution) * -velocity[is_bouncing, 2] / (np.linalg.norm(slip, axis=1) + 1e-9)
    impulse = -slip * np.minimum(max_friction, 0.4)[:, None]
    velocity[is_bouncing] += impulse
    velocity[is_bouncing, 2] *= -restitution
    spin[is_bouncing] += 1.5 * np.cross(down, impulse) / RADIUS_M**2


def _find_crossing(path):
    crossing_index = np.argmax(path[:, 0] <= 0)
    if crossing_index == 0:
        return np.full(2, np.nan), np.nan
    fraction = path[crossing_index - 1, 0] / (path[crossing_index - 1, 0] - path[crossing_index, 0])
    return (path[crossing_index - 1] + fraction * (path[crossing_index] - path[crossing_index - 1]))[1:], (
        crossing_index - 1 + fraction
    ) * STEP_S
