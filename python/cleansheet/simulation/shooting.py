"""Record a shot and the keeper's response, and determine the next phase of play."""

import math

from cleansheet.simulation import pitch
from cleansheet.simulation.ball import Ball, Phase, create_corner, create_goal_kick, create_kick_off, create_turnover
from cleansheet.simulation.codes import (
    BodyPart,
    Code,
    EventType,
    Json,
    KeeperAction,
    KeeperOutcome,
    ShotOutcome,
    ShotTechnique,
    ShotType,
    Stance,
)
from cleansheet.simulation.common_events import create_loose_ball, get_strong_foot, record_error, record_keeper_action
from cleansheet.simulation.freeze_frame import build_freeze_frame, sample_marker_location
from cleansheet.simulation.lineup import TeamState
from cleansheet.simulation.match_state import MatchState
from cleansheet.simulation.random_source import RandomSource
from cleansheet.simulation.shot_model import (
    SAVE_OUTCOMES,
    Shot,
    ShotContext,
    compute_goal_log_odds,
    compute_xg,
    sample_end_location,
    sample_shot,
)
from cleansheet.simulation.squads import Player, Skills

_FIRST_TIME_TECHNIQUES = {ShotTechnique.NORMAL: 0.5, ShotTechnique.HALF_VOLLEY: 0.3, ShotTechnique.VOLLEY: 0.2}
_KEEPER_ACTIONS = {
    ShotOutcome.GOAL: KeeperAction.GOAL_CONCEDED,
    ShotOutcome.SAVED: KeeperAction.SHOT_SAVED,
    ShotOutcome.SAVED_OFF_TARGET: KeeperAction.SAVED_OFF_TARGET,
    ShotOutcome.SAVED_TO_POST: KeeperAction.SAVED_TO_POST,
}
_PENALTY_KEEPER_ACTIONS = {
    ShotOutcome.GOAL: KeeperAction.PENALTY_CONCEDED,
    ShotOutcome.SAVED: KeeperAction.PENALTY_SAVED,
}
_PRESSING_DISTANCE = 1.6
_STANDING_REACH = 0.8


def simulate_penalty(state: MatchState, ball: Ball) -> Ball:
    """Simulate a penalty during play, taken by the team's most advanced outfield player."""
    return simulate_shot(state, ball.team, ball.team.outfield[-1], ShotContext(ball.location, ShotType.PENALTY))


def simulate_loose_ball_shot(state: MatchState, ball: Ball) -> Ball:
    """Simulate a shot from a rebound or another loose ball near the goal."""
    state.advance_clock(0.8, 2.5)
    return simulate_shot(
        state, ball.team, ball.get_player(), ShotContext(ball.location, is_first_time=state.rng.sample_bernoulli(0.8))
    )


def simulate_shot(
    state: MatchState, team: TeamState, shooter: Player, context: ShotContext, assist: Json | None = None
) -> Ball:
    """Sample and record a shot, link it to the pass `assist`, and update the score."""
    shot, outcome = sample_shot(state.rng, context, team.opponent.keeper.skills)
    event = _record_shot(state, team, shooter, shot, outcome)
    if assist:
        event["shot"]["key_pass_id"] = assist["id"]
        assist["pass"]["assisted_shot_id"] = event["id"]
        assist["pass"]["goal_assist" if outcome == ShotOutcome.GOAL else "shot_assist"] = True
    keeper_outcome = _record_keeper_response(state, team.opponent, event, shot, outcome)
    if outcome == ShotOutcome.GOAL:
        team.goals += 1
        return create_kick_off(team.opponent)
    return (
        _resolve_save(state, team, shot, keeper_outcome)
        if keeper_outcome
        else _resolve_miss(state, team, shot, outcome)
    )


def simulate_shootout_kick(state: MatchState, team: TeamState, taker: Player) -> bool:
    """Simulate a shoot-out kick, and return whether it is scored. The match score does not change."""
    shot, outcome = sample_shot(
        state.rng, ShotContext(pitch.PENALTY_SPOT, ShotType.PENALTY), team.opponent.keeper.skills
    )
    _record_keeper_response(state, team.opponent, _record_shot(state, team, taker, shot, outcome), shot, outcome)
    return outcome == ShotOutcome.GOAL


def _record_shot(state: MatchState, team: TeamState, shooter: Player, shot: Shot, outcome: Code) -> Json:
    rng, context = state.rng, shot.context
    end = sample_end_location(rng, shot, outcome)
    marker_location = end if outcome == ShotOutcome.BLOCKED else sample_marker_location(rng, shot)
    has_height = outcome not in (ShotOutcome.BLOCKED, ShotOutcome.WAYWARD)
    can_volley = context.is_first_time and not context.is_header

    event = state.record_event(
        EventType.SHOT, team, shooter, context.location, math.dist(context.location, end) / shot.speed
    )
    details = {
        "statsbomb_xg": round(compute_xg(context), 4),
        "end_location": (*end, shot.height) if has_height else end,
        "type": context.shot_type,
        "outcome": outcome,
        "body_part": BodyPart.HEAD if context.is_header else get_strong_foot(shooter),
        "technique": rng.choose_weighted(_FIRST_TIME_TECHNIQUES) if can_volley else ShotTechnique.NORMAL,
        "freeze_frame": build_freeze_frame(rng, team, shooter, shot, marker_location),
    }
    # StatsBomb omits false flags.
    flags = {"first_time": context.is_first_time, "one_on_one": context.is_one_on_one, "deflected": shot.is_deflected}
    event["shot"] = details | {flag: True for flag, is_set in flags.items() if is_set}
    if context.shot_type == ShotType.OPEN_PLAY and math.dist(context.location, marker_location) < _PRESSING_DISTANCE:
        event["under_pressure"] = True
    return event


def _record_keeper_response(
    state: MatchState, defenders: TeamState, event: Json, shot: Shot, outcome: Code
) -> Code | None:
    """Record the shot's keeper event, and return its outcome, or None if the shot required no action."""
    action = (_PENALTY_KEEPER_ACTIONS if shot.context.is_penalty else _KEEPER_ACTIONS).get(outcome)
    location = pitch.flip_point(shot.keeper_location)
    if action is None:
        record_keeper_action(state, defenders, location, event, KeeperAction.SHOT_FACED, position=Stance.SET)
        return None

    details = {"position": Stance.SET, "technique": Stance.DIVING if shot.reach > _STANDING_REACH else Stance.STANDING}
    if outcome in SAVE_OUTCOMES:
        keeper_outcome = _sample_handling(state.rng, shot, outcome, defenders.keeper.skills)
        nearer_hand = BodyPart.RIGHT_HAND if shot.aim[1] < shot.keeper_location[1] else BodyPart.LEFT_HAND
        details["body_part"] = BodyPart.BOTH_HANDS if keeper_outcome == KeeperOutcome.SUCCESS else nearer_hand
    else:
        keeper_outcome = KeeperOutcome.TOUCHED_IN if state.rng.sample_bernoulli(0.1) else KeeperOutcome.NO_TOUCH
    record_keeper_action(state, defenders, location, event, action, outcome=keeper_outcome, **details)
    return keeper_outcome


def _sample_handling(rng: RandomSource, shot: Shot, outcome: Code, keeper: Skills) -> Code:
    """Return the keeper outcome of a save. Easier shots are held more often."""
    if outcome != ShotOutcome.SAVED_TO_POST and rng.sample_log_odds(
        -1 - 0.45 * compute_goal_log_odds(shot) + keeper.handling
    ):
        return KeeperOutcome.SUCCESS
    if rng.sample_log_odds(-0.6 - keeper.handling):
        return KeeperOutcome.IN_PLAY_DANGER
    return KeeperOutcome.TOUCHED_OUT if rng.sample_bernoulli(0.7) else KeeperOutcome.IN_PLAY_SAFE


def _resolve_save(state: MatchState, attackers: TeamState, shot: Shot, keeper_outcome: Code) -> Ball:
    rng, defenders = state.rng, attackers.opponent
    if keeper_outcome == KeeperOutcome.SUCCESS:
        return create_turnover(attackers, shot.keeper_location, Phase.IN_KEEPERS_HANDS)
    if keeper_outcome == KeeperOutcome.TOUCHED_OUT:
        return create_corner(attackers, shot.aim[1])
    if keeper_outcome == KeeperOutcome.IN_PLAY_DANGER and rng.sample_bernoulli(0.45):
        if rng.sample_log_odds(-2.2 - defenders.keeper.skills.handling):
            return record_error(state, defenders, defenders.keeper, pitch.flip_point(shot.keeper_location))
        return create_loose_ball(state, attackers)
    return create_turnover(attackers, (rng.uniform(100, 115), rng.uniform(10, 70)))


def _resolve_miss(state: MatchState, attackers: TeamState, shot: Shot, outcome: Code) -> Ball:
    if outcome == ShotOutcome.OFF_TARGET:
        return create_goal_kick(attackers.opponent, shot.aim[1])
    if outcome == ShotOutcome.BLOCKED and state.rng.sample_bernoulli(0.3):
        return create_corner(attackers, shot.aim[1])
    return create_turnover(attackers, shot.context.location)
