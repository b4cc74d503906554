"""Sample the trajectory and outcome of a shot, in the shooter's coordinates.

The constants are round numbers, chosen so that the rates are close to those of professional football.
"""

import math
from dataclasses import dataclass

from cleansheet.simulation import pitch
from cleansheet.simulation.codes import Code, ShotOutcome, ShotType
from cleansheet.simulation.pitch import Point
from cleansheet.simulation.random_source import RandomSource, to_probability
from cleansheet.simulation.squads import Skills

SAVE_OUTCOMES = (ShotOutcome.SAVED, ShotOutcome.SAVED_TO_POST, ShotOutcome.SAVED_OFF_TARGET)

_PENALTY_XG = 0.76
_MISS_WEIGHTS = {
    ShotOutcome.OFF_TARGET: 0.82,
    ShotOutcome.WAYWARD: 0.11,
    ShotOutcome.POST: 0.055,
    ShotOutcome.SAVED_OFF_TARGET: 0.015,
}
_PENALTY_MISS_WEIGHTS = {ShotOutcome.OFF_TARGET: 0.6, ShotOutcome.POST: 0.4}
_NARROW_MARGINS = {ShotOutcome.POST: 0.06, ShotOutcome.SAVED_OFF_TARGET: 0.6}


@dataclass(frozen=True, slots=True)
class ShotContext:
    """The features of a shot that are known before it is struck."""

    location: Point
    shot_type: Code = ShotType.OPEN_PLAY
    is_header: bool = False
    is_first_time: bool = False
    is_one_on_one: bool = False

    @property
    def distance(self) -> float:
        return math.dist(self.location, pitch.GOAL)

    @property
    def is_penalty(self) -> bool:
        return self.shot_type == ShotType.PENALTY


@dataclass(frozen=True, slots=True)
class Shot:
    """A shot's trajectory and the keeper's location."""

    context: ShotContext
    keeper_location: Point
    aim: Point
    """Where the ball crosses the goal line, if nothing stops it."""
    height: float
    speed: float
    """In yards per second."""
    is_deflected: bool

    @property
    def reach(self) -> float:
        """The keeper's distance from the ball's line."""
        return pitch.compute_distance_to_line(self.keeper_location, self.context.location, self.aim)


def compute_xg(context: ShotContext) -> float:
    """Return the pre-shot probability of a goal."""
    if context.is_penalty:
        return _PENALTY_XG
    log_odds = -2.4 - 1.6 * math.log(context.distance / 15) + 0.6 * pitch.compute_goal_angle(context.location)
    return to_probability(log_odds - 1.2 * context.is_header + 0.6 * context.is_one_on_one)


def compute_goal_log_odds(shot: Shot) -> float:
    """Return the log-odds that an on-target `shot` beats an average keeper at `shot.keeper_location`."""
    off_centre = abs(shot.aim[1] - pitch.CENTRE_Y)
    excess_height = max(shot.height - 1.5, 0)
    if shot.context.is_penalty:
        return 0.85 + 0.07 * off_centre**2 + 1.1 * excess_height
    return (
        -3.5
        + 0.85 * min(shot.reach, 4)
        + 0.1 * off_centre**2
        + 1.1 * excess_height
        + 0.3 * (pitch.LENGTH - shot.keeper_location[0])
        - 2.8 * math.log(shot.context.distance / 15)
        + 0.5 * math.log(shot.speed / 20)
        - 1.1 * shot.context.is_header
        + 1.3 * shot.is_deflected
    )


def sample_shot(rng: RandomSource, context: ShotContext, keeper: Skills) -> tuple[Shot, Code]:
    """Return a random shot and its outcome against a keeper with the skills `keeper`."""
    miss = _sample_miss(rng, context)
    y, height = (
        _sample_off_target_aim(rng, miss) if miss and miss in _MISS_WEIGHTS else _sample_on_target_aim(rng, context)
    )
    shot = Shot(
        context=context,
        keeper_location=_sample_keeper_location(rng, context, keeper),
        aim=(pitch.LENGTH, round(y, 1)),
        height=round(height, 1),
        speed=_sample_speed(rng, context),
        is_deflected=context.shot_type == ShotType.OPEN_PLAY and rng.sample_bernoulli(0.015),
    )
    if miss:
        return shot, miss
    if rng.sample_log_odds(compute_goal_log_odds(shot) - keeper.shot_stopping):
        return shot, ShotOutcome.GOAL
    is_near_post = abs(y - pitch.CENTRE_Y) > 2.5 and not context.is_penalty
    return shot, ShotOutcome.SAVED_TO_POST if is_near_post and rng.sample_bernoulli(0.05) else ShotOutcome.SAVED


def sample_end_location(rng: RandomSource, shot: Shot, outcome: Code) -> Point:
    """Return the recorded end of the shot.

    A save ends at the keeper's depth and a goal at the line. This reproduces the outcome leak of real data, which a
    post-shot model must not learn.
    """
    start = shot.context.location
    if outcome in SAVE_OUTCOMES:
        return pitch.interpolate_point(
            start, shot.aim, (shot.keeper_location[0] - start[0]) / (pitch.LENGTH - start[0])
        )
    if outcome == ShotOutcome.BLOCKED:
        return pitch.interpolate_point(start, shot.aim, rng.uniform(0.1, 0.45))
    if outcome == ShotOutcome.WAYWARD:
        return pitch.interpolate_point(start, shot.aim, rng.uniform(0.5, 0.9))
    return shot.aim


def _sample_miss(rng: RandomSource, context: ShotContext) -> Code | None:
    """Return the outcome of a blocked or off-target shot, or None if the shot is on target."""
    if context.is_penalty:
        return rng.choose_weighted(_PENALTY_MISS_WEIGHTS) if rng.sample_bernoulli(0.06) else None
    if rng.sample_log_odds(
        -0.45 - 0.9 * math.log(context.distance / 15) - 0.85 * context.is_header + 0.5 * context.is_one_on_one
    ):
        return None
    is_blocked = rng.sample_bernoulli(0.16 if context.is_header or context.is_one_on_one else 0.45)
    return ShotOutcome.BLOCKED if is_blocked else rng.choose_weighted(_MISS_WEIGHTS)


def _sample_on_target_aim(rng: RandomSource, context: ShotContext) -> tuple[float, float]:
    off_centre = rng.triangular(0, 3.8, 3.3) if context.is_penalty else rng.uniform(0, 3.8)
    return pitch.CENTRE_Y + rng.sample_sign() * off_centre, 0.1 + 2.4 * rng.random() ** 1.9


def _sample_off_target_aim(rng: RandomSource, outcome: Code) -> tuple[float, float]:
    margin = _NARROW_MARGINS.get(outcome) or 0.4 + min(rng.expovariate(0.4), 12)
    if rng.sample_bernoulli(0.4):
        return pitch.CENTRE_Y + rng.uniform(-4, 4), pitch.CROSSBAR_HEIGHT + margin / 2
    return pitch.CENTRE_Y + rng.sample_sign() * (pitch.GOAL_HALF_WIDTH + margin), rng.uniform(0.1, 2.6)


def _sample_speed(rng: RandomSource, context: ShotContext) -> float:
    if context.is_penalty:
        return rng.sample_lognormal(25, 0.15)
    median_speed = 11.5 if context.is_header else min(9 + 0.65 * context.distance, 24.5)
    return pitch.clamp(rng.sample_lognormal(median_speed, 0.27), 5, 38)


def _sample_keeper_location(rng: RandomSource, context: ShotContext, keeper: Skills) -> Point:
    """Return a point just off the line on the goal angle's bisector, with an error that `positioning` reduces."""
    if context.is_penalty:
        return pitch.clamp_point(pitch.LENGTH - rng.uniform(0.2, 0.8), rng.gauss(pitch.CENTRE_Y, 0.15))
    foot = pitch.compute_bisector_foot(context.location)
    bisector_direction = pitch.compute_bearing(foot, context.location)
    advance = rng.sample_lognormal(5 if context.is_one_on_one else 1.3 if context.is_header else 2.1, 0.45)
    on_bisector = pitch.move_point(foot, min(advance, 0.45 * context.distance), bisector_direction)
    # The error is larger at close range, where the keeper has less time to move.
    error = rng.gauss(0, 0.45 + 5 / context.distance) * math.exp(-keeper.positioning)
    x, y = pitch.move_point(on_bisector, error, bisector_direction + math.pi / 2)
    return pitch.clamp_point(max(x, (context.location[0] + pitch.LENGTH) / 2), y)
