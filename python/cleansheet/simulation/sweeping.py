"""Simulate long balls behind the defence, and the keeper's sweeping."""

from cleansheet.simulation import pitch
from cleansheet.simulation.ball import Ball, Phase, create_goal_kick, create_turnover
from cleansheet.simulation.codes import EventType, Height, Json, KeeperAction, KeeperOutcome, PassOutcome
from cleansheet.simulation.common_events import record_keeper_action, record_pass
from cleansheet.simulation.lineup import TeamState
from cleansheet.simulation.match_state import MatchState, link_events
from cleansheet.simulation.pitch import Point


def simulate_overhit_pass(state: MatchState, ball: Ball) -> Ball:
    """Simulate a long pass that overshoots its recipient, which the keeper may leave the box to meet."""
    rng, defenders = state.rng, ball.team.opponent
    is_keeper_out = rng.sample_log_odds(-2.1 + defenders.keeper.skills.sweeping)
    if not is_keeper_out:
        location = pitch.clamp_point(rng.uniform(3, 17), rng.uniform(25, 55))
    elif rng.sample_bernoulli(0.2):  # Outside the box on a wing, not in front of it.
        location = pitch.clamp_point(rng.uniform(6, 17), pitch.CENTRE_Y + rng.sample_sign() * rng.uniform(23, 30))
    else:
        location = pitch.clamp_point(pitch.BOX_DEPTH + 0.5 + min(rng.expovariate(1 / 6), 20), rng.uniform(18, 62))

    is_out_of_play = not is_keeper_out and rng.sample_bernoulli(0.35)
    end = pitch.flip_point((0, location[1]) if is_out_of_play else location)
    forward = ball.team.choose_player_near(end[0], excluded_player=ball.get_player())
    outcome = PassOutcome.OUT if is_out_of_play else PassOutcome.INCOMPLETE
    event = record_pass(state, ball, end, forward, Height.HIGH, outcome=outcome)
    return create_goal_kick(defenders, end[1]) if is_out_of_play else _simulate_sweep(state, defenders, event, location)


def _simulate_sweep(state: MatchState, team: TeamState, long_ball: Json, location: Point) -> Ball:
    """Record the keeper's recovery, clearance or sweeper action at `location`."""
    rng = state.rng
    can_handle = pitch.is_in_own_box(location)
    if rng.sample_bernoulli(0.88 if can_handle else 0.4):
        state.record_event(EventType.BALL_RECOVERY, team, team.keeper, location)
        return Ball(team, Phase.IN_KEEPERS_HANDS if can_handle else Phase.AT_KEEPERS_FEET, location)
    if rng.sample_bernoulli(0.25):
        link_events(long_ball, state.record_event(EventType.CLEARANCE, team, team.keeper, location))
    else:
        outcome = KeeperOutcome.CLAIM if can_handle else KeeperOutcome.CLEAR
        record_keeper_action(state, team, location, long_ball, KeeperAction.SWEEPER, outcome=outcome)
        if can_handle:
            return Ball(team, Phase.IN_KEEPERS_HANDS, location)
    return create_turnover(team, pitch.project_to_touchline((rng.uniform(30, 60), location[1])), Phase.THROW_IN)
