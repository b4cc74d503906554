"""Simulate the minimum of outfield play that connects the keepers' actions."""

import math

from cleansheet.simulation import pitch
from cleansheet.simulation.ball import Ball, Phase, create_corner, create_turnover
from cleansheet.simulation.codes import Json, PassOutcome, PassTechnique, ShotType
from cleansheet.simulation.common_events import get_strong_foot, record_error, record_pass
from cleansheet.simulation.crossing import simulate_cross
from cleansheet.simulation.discipline import simulate_foul
from cleansheet.simulation.distribution import simulate_keeper_pass
from cleansheet.simulation.match_state import MatchState
from cleansheet.simulation.pitch import Point
from cleansheet.simulation.random_source import RandomSource
from cleansheet.simulation.shooting import simulate_shot
from cleansheet.simulation.shot_model import ShotContext
from cleansheet.simulation.sweeping import simulate_overhit_pass


def simulate_open_play(state: MatchState, ball: Ball) -> Ball:
    """Simulate a random action, weighted by the third of the pitch that the ball is in."""
    # Carries and most short passes are omitted to keep the files small. This delay accounts for their duration.
    state.advance_clock(2, 15)
    x = ball.location[0]
    action_weights = _OWN_THIRD_WEIGHTS if x < 40 else _MIDDLE_THIRD_WEIGHTS if x < 80 else _FINAL_THIRD_WEIGHTS
    return state.rng.choose_weighted(action_weights)(state, ball)


def simulate_free_kick(state: MatchState, ball: Ball) -> Ball:
    """Simulate a free kick as a keeper's pass, a direct shot or a routine pass, depending on its location."""
    if ball.location[0] < 28:
        return simulate_keeper_pass(state, ball)
    if math.dist(ball.location, pitch.GOAL) < 34 and state.rng.sample_bernoulli(0.5):
        return simulate_shot(state, ball.team, ball.get_player(), ShotContext(ball.location, ShotType.FREE_KICK))
    return simulate_routine_pass(state, ball)


def simulate_routine_pass(state: MatchState, ball: Ball) -> Ball:
    """Simulate a pass whose completion probability decreases as it ends further up the pitch."""
    rng, team = state.rng, ball.team
    x, y = ball.location
    gain = rng.uniform(-18, -5) if ball.phase is Phase.KICK_OFF else rng.uniform(-6, 34)
    end = pitch.clamp_point(min(x + gain, rng.uniform(92, 104)), 0.5 * y + rng.uniform(2, 38))
    recipient = team.choose_player_near(end[0], excluded_player=ball.get_player())
    state.routine_pass_count += 1
    if rng.sample_log_odds(2.6 - 0.012 * end[0] + team.club.strength - team.opponent.club.strength):
        record_pass(state, ball, end, recipient)
        return Ball(team, Phase.OPEN_PLAY, end, recipient)
    if rng.sample_bernoulli(0.3):
        record_pass(state, ball, pitch.project_to_touchline(end), recipient, outcome=PassOutcome.OUT)
        return create_turnover(team, pitch.project_to_touchline(end), Phase.THROW_IN)
    record_pass(state, ball, end, recipient, outcome=PassOutcome.INCOMPLETE)
    return create_turnover(team, end)


def _simulate_back_pass(state: MatchState, ball: Ball) -> Ball:
    end = pitch.clamp_point(state.rng.uniform(4, 17), state.rng.uniform(27, 53))
    record_pass(state, ball, end, ball.team.keeper)
    return Ball(ball.team, Phase.AT_KEEPERS_FEET, end)


def _simulate_error(state: MatchState, ball: Ball) -> Ball:
    return record_error(state, ball.team, ball.get_player(), ball.location)


def _simulate_corner_won(state: MatchState, ball: Ball) -> Ball:
    return create_corner(ball.team, ball.location[1])


def _simulate_unassisted_shot(state: MatchState, ball: Ball) -> Ball:
    return simulate_shot(state, ball.team, ball.get_player(), ShotContext(_sample_shot_location(state.rng, 22)))


def _simulate_lay_off(state: MatchState, ball: Ball) -> Ball:
    return _simulate_assisted_shot(
        state,
        ball,
        ShotContext(_sample_shot_location(state.rng, 21), is_first_time=state.rng.sample_bernoulli(0.25)),
        {},
    )


def _simulate_through_ball(state: MatchState, ball: Ball) -> Ball:
    context = ShotContext(_sample_shot_location(state.rng, 13), is_one_on_one=state.rng.sample_bernoulli(0.7))
    return _simulate_assisted_shot(
        state, ball, context, {"through_ball": True, "technique": PassTechnique.THROUGH_BALL}
    )


def _simulate_cut_back(state: MatchState, ball: Ball) -> Ball:
    rng = state.rng
    ball.location = pitch.clamp_point(rng.uniform(116, 119), pitch.CENTRE_Y + rng.sample_sign() * rng.uniform(10, 19))
    return _simulate_assisted_shot(
        state, ball, ShotContext(_sample_shot_location(rng, 12), is_first_time=True), {"cut_back": True}
    )


def _simulate_assisted_shot(state: MatchState, ball: Ball, context: ShotContext, details: Json) -> Ball:
    shooter = ball.team.choose_player_near(context.location[0], excluded_player=ball.get_player())
    assist = record_pass(
        state, ball, context.location, shooter, body_part=get_strong_foot(ball.get_player()), **details
    )
    if not context.is_first_time:
        state.advance_clock(0.5, 2)
    return simulate_shot(state, ball.team, shooter, context, assist)


def _sample_shot_location(rng: RandomSource, median_distance: float) -> Point:
    distance = pitch.clamp(rng.sample_lognormal(median_distance, 0.3), 5, 40)
    return pitch.move_point(pitch.GOAL, -distance, rng.triangular(-1.2, 1.2))


# The probability of the ball carrier's next action, in percent.
_OWN_THIRD_WEIGHTS = {simulate_routine_pass: 80, _simulate_back_pass: 15, simulate_foul: 4.7, _simulate_error: 0.3}
_MIDDLE_THIRD_WEIGHTS = {simulate_routine_pass: 86, simulate_overhit_pass: 6, simulate_foul: 6, _simulate_back_pass: 2}
_FINAL_THIRD_WEIGHTS = {
    simulate_routine_pass: 38,
    simulate_cross: 26,
    _simulate_lay_off: 11,
    simulate_overhit_pass: 7,
    simulate_foul: 6,
    _simulate_unassisted_shot: 5,
    _simulate_corner_won: 4,
    _simulate_through_ball: 2,
    _simulate_cut_back: 1,
}
