"""Simulate the keeper's passes and their receipts."""

import math
from dataclasses import dataclass

from cleansheet.simulation import pitch
from cleansheet.simulation.ball import Ball, Phase, create_turnover
from cleansheet.simulation.codes import BodyPart, Challenge, Code, EventType, Height, Json, PassOutcome
from cleansheet.simulation.common_events import get_strong_foot, record_error, record_pass
from cleansheet.simulation.match_state import MatchState, link_events
from cleansheet.simulation.pitch import Point
from cleansheet.simulation.random_source import RandomSource

_LONG_PASS_LOG_ODDS = {
    Phase.GOAL_KICK: 0.8,
    Phase.FREE_KICK: 1.4,
    Phase.IN_KEEPERS_HANDS: -0.6,
    Phase.AT_KEEPERS_FEET: -0.4,
}


@dataclass(frozen=True, slots=True)
class _PassAttempt:
    end: Point
    body_part: Code
    height: Code
    is_under_pressure: bool

    @property
    def is_long(self) -> bool:
        return self.height == Height.HIGH


def simulate_keeper_pass(state: MatchState, ball: Ball) -> Ball:
    """Record a pass by the keeper, its receipt and any interception."""
    rng, team = state.rng, ball.team
    ball.carrier = keeper = team.keeper
    attempt = _choose_pass(rng, ball)
    outcome = None
    if not rng.sample_log_odds(_compute_completion_log_odds(ball.location, attempt) + keeper.skills.passing):
        outcome = PassOutcome.OUT if rng.sample_bernoulli(0.1) else PassOutcome.INCOMPLETE
    end = pitch.project_to_touchline(attempt.end) if outcome == PassOutcome.OUT else attempt.end

    recipient = team.choose_player_near(end[0])
    event = record_pass(state, ball, end, recipient, attempt.height, body_part=attempt.body_part)
    receipt = state.record_event(EventType.BALL_RECEIPT, team, recipient, end)
    link_events(event, receipt)
    if attempt.is_under_pressure:
        event["under_pressure"] = True
    if outcome is None:
        return _simulate_receipt(state, Ball(team, Phase.OPEN_PLAY, end, recipient), receipt, attempt)

    event["pass"]["outcome"] = outcome
    receipt["ball_receipt"] = {"outcome": PassOutcome.INCOMPLETE}
    if outcome == PassOutcome.OUT:
        return create_turnover(team, end, Phase.THROW_IN)
    if not attempt.is_long and rng.sample_bernoulli(0.12):
        return record_error(state, team, keeper, ball.location)
    turnover = create_turnover(team, end)
    if rng.sample_bernoulli(0.25):
        interception = state.record_event(
            EventType.INTERCEPTION, turnover.team, turnover.get_player(), turnover.location
        )
        interception["interception"] = {"outcome": Challenge.WON}
        link_events(event, interception)
    return turnover


def _choose_pass(rng: RandomSource, ball: Ball) -> _PassAttempt:
    is_under_pressure = ball.phase is Phase.AT_KEEPERS_FEET and rng.sample_bernoulli(0.35)
    is_from_hands = ball.phase is Phase.IN_KEEPERS_HANDS
    foot = get_strong_foot(ball.team.keeper)
    if rng.sample_log_odds(_LONG_PASS_LOG_ODDS[ball.phase] + ball.team.club.directness + 1.2 * is_under_pressure):
        end = pitch.clamp_point(ball.location[0] + rng.triangular(33, 80, 60), rng.uniform(6, 74))
        return _PassAttempt(end, BodyPart.DROP_KICK if is_from_hands else foot, Height.HIGH, is_under_pressure)
    end = pitch.move_point(ball.location, rng.triangular(9, 42, 20), rng.uniform(-1.3, 1.3))
    height = Height.LOW if rng.sample_bernoulli(0.2) else Height.GROUND
    return _PassAttempt(end, BodyPart.KEEPER_ARM if is_from_hands else foot, height, is_under_pressure)


def _compute_completion_log_odds(start: Point, attempt: _PassAttempt) -> float:
    return (
        4.1
        - 0.04 * math.dist(start, attempt.end)
        - 2.0 * attempt.is_long
        - 0.5 * attempt.is_under_pressure
        + 1.0 * (attempt.body_part == BodyPart.KEEPER_ARM)
    )


def _simulate_receipt(state: MatchState, ball: Ball, receipt: Json, attempt: _PassAttempt) -> Ball:
    """Resolve a completed pass, whose recipient may be pressed and tackled."""
    rng = state.rng
    if not rng.sample_log_odds((-0.7 if attempt.is_long else -2.0) - ball.team.keeper.skills.passing):
        return ball
    receipt["under_pressure"] = True
    if not rng.sample_bernoulli(0.3):
        return ball
    state.advance_clock(0.3, 1.5)
    turnover = create_turnover(ball.team, ball.location)
    tackle = state.record_event(EventType.DUEL, turnover.team, turnover.get_player(), turnover.location)
    tackle["duel"] = {"type": Challenge.TACKLE, "outcome": Challenge.WON}
    link_events(receipt, tackle)
    return turnover
