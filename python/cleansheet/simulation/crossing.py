"""Simulate crosses and corners into the box, and the keeper's claims and punches."""

from cleansheet.simulation import pitch
from cleansheet.simulation.ball import Ball, Phase, create_corner, create_goal_kick, create_turnover
from cleansheet.simulation.codes import Height, Json, KeeperAction, KeeperOutcome, PassOutcome, PassTechnique
from cleansheet.simulation.common_events import (
    get_strong_foot,
    record_error,
    record_keeper_action,
    record_own_goal,
    record_pass,
)
from cleansheet.simulation.lineup import TeamState
from cleansheet.simulation.match_state import MatchState
from cleansheet.simulation.pitch import Point
from cleansheet.simulation.shooting import simulate_shot
from cleansheet.simulation.shot_model import ShotContext

_CROSS_HEIGHTS = {Height.HIGH: 0.6, Height.LOW: 0.15, Height.GROUND: 0.25}


def simulate_corner(state: MatchState, ball: Ball) -> Ball:
    """Simulate an inswinging or outswinging corner."""
    swing = state.rng.choice((PassTechnique.INSWINGING, PassTechnique.OUTSWINGING))
    return _simulate_delivery(state, ball, {"height": Height.HIGH, "technique": swing})


def simulate_cross(state: MatchState, ball: Ball) -> Ball:
    """Move the ball to the nearer wing, and simulate a cross."""
    rng = state.rng
    touchline_distance = rng.uniform(4, 17)
    ball.location = pitch.clamp_point(
        rng.uniform(94, 117),
        touchline_distance if ball.location[1] < pitch.CENTRE_Y else pitch.WIDTH - touchline_distance,
    )
    return _simulate_delivery(state, ball, {"height": rng.choose_weighted(_CROSS_HEIGHTS), "cross": True})


def _simulate_delivery(state: MatchState, ball: Ball, details: Json) -> Ball:
    """Record a pass into the box, and resolve it as a shot, a claim or a clearance."""
    rng, attackers, defenders = state.rng, ball.team, ball.team.opponent
    depth = pitch.clamp(rng.sample_lognormal(8.2, 0.42), 2, 17.5)
    end = pitch.clamp_point(pitch.LENGTH - depth, pitch.clamp(rng.gauss(pitch.CENTRE_Y, 5.5), 20, 60))
    target = attackers.choose_player_near(end[0], excluded_player=ball.get_player())
    event = record_pass(state, ball, end, target, body_part=get_strong_foot(ball.get_player()), **details)
    is_aerial = details["height"] == Height.HIGH

    attempt_log_odds = -0.1 - 0.35 * depth - 0.07 * abs(end[1] - pitch.CENTRE_Y) + 0.7 * is_aerial
    is_attempted = rng.sample_log_odds(attempt_log_odds + defenders.keeper.skills.claiming)
    if not is_attempted and rng.sample_bernoulli(0.21):
        return simulate_shot(
            state, attackers, target, ShotContext(end, is_header=is_aerial, is_first_time=not is_aerial), event
        )

    event["pass"]["outcome"] = PassOutcome.INCOMPLETE
    if is_attempted:
        return _simulate_claim(state, defenders, event, pitch.flip_point(end), is_crowded=ball.phase is Phase.CORNER)
    if rng.sample_bernoulli(0.003):
        return record_own_goal(state, defenders)
    if rng.sample_bernoulli(0.2):
        return create_goal_kick(defenders, end[1])
    if rng.sample_bernoulli(0.2):
        return create_corner(attackers, end[1])
    return create_turnover(attackers, (rng.uniform(80, 102), rng.uniform(10, 70)))


def _simulate_claim(state: MatchState, team: TeamState, delivery: Json, location: Point, *, is_crowded: bool) -> Ball:
    """Record the keeper's attempt to collect or punch `delivery`."""
    rng = state.rng
    is_successful = rng.sample_log_odds(2.6 + team.keeper.skills.claiming)
    is_punch = rng.sample_bernoulli(0.5 if is_crowded else 0.25)
    if is_punch:
        outcome = KeeperOutcome.IN_PLAY_SAFE if rng.sample_bernoulli(0.7) else KeeperOutcome.IN_PLAY_DANGER
    else:
        outcome = KeeperOutcome.SUCCESS
    action = KeeperAction.PUNCH if is_punch else KeeperAction.COLLECTED
    record_keeper_action(
        state, team, location, delivery, action, outcome=outcome if is_successful else KeeperOutcome.FAIL
    )

    if not is_successful and rng.sample_bernoulli(0.4):
        return record_error(state, team, team.keeper, location)
    if is_successful and not is_punch:
        return Ball(team, Phase.IN_KEEPERS_HANDS, location)
    landing_location = pitch.clamp_point(rng.uniform(15, 32), rng.uniform(15, 65))
    return (
        create_turnover(team, landing_location)
        if outcome == KeeperOutcome.IN_PLAY_DANGER
        else Ball(team, Phase.OPEN_PLAY, landing_location)
    )
