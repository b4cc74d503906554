"""Record the events that several phases of play share."""

import math

from cleansheet.simulation import pitch
from cleansheet.simulation.ball import Ball, Phase, create_kick_off
from cleansheet.simulation.codes import BodyPart, Code, EventType, Height, Json, PassType
from cleansheet.simulation.lineup import TeamState
from cleansheet.simulation.match_state import MatchState, link_events
from cleansheet.simulation.pitch import Point
from cleansheet.simulation.squads import Player

_SET_PIECES = {
    Phase.KICK_OFF: PassType.KICK_OFF,
    Phase.GOAL_KICK: PassType.GOAL_KICK,
    Phase.THROW_IN: PassType.THROW_IN,
    Phase.FREE_KICK: PassType.FREE_KICK,
    Phase.CORNER: PassType.CORNER,
}
_PASS_SPEED = 17.0


def get_strong_foot(player: Player) -> Code:
    """Return the player's strong foot, which is the left for one player id in four."""
    return BodyPart.LEFT_FOOT if player.code.id % 4 == 0 else BodyPart.RIGHT_FOOT


def record_pass(
    state: MatchState, ball: Ball, end: Point, recipient: Player, height: Code = Height.GROUND, **details: object
) -> Json:
    """Record and return a pass from `ball` to `end`. It is complete unless `details` has an `outcome`."""
    length = math.dist(ball.location, end)
    event = state.record_event(EventType.PASS, ball.team, ball.get_player(), ball.location, 0.3 + length / _PASS_SPEED)
    event["pass"] = {
        "recipient": recipient.code,
        "length": round(length * 100) / 100,
        "angle": round(pitch.compute_bearing(ball.location, end) * 1000) / 1000,
        "height": height,
        "end_location": end,
        **details,
    }
    if set_piece := _SET_PIECES.get(ball.phase):
        event["pass"]["type"] = set_piece
    return event


def record_keeper_action(
    state: MatchState, team: TeamState, location: Point, cause: Json, action: Code, **details: object
) -> None:
    """Record the keeper's response to the shot or pass `cause`. `location` is in the coordinates of `team`."""
    event = state.record_event(EventType.GOAL_KEEPER, team, team.keeper, location)
    event["goalkeeper"] = {"type": action, **details}
    link_events(cause, event)


def record_error(state: MatchState, team: TeamState, player: Player, location: Point) -> Ball:
    """Record an error by `player`, and return a loose ball. StatsBomb records an error only if a shot follows."""
    state.record_event(EventType.ERROR, team, player, location)
    return create_loose_ball(state, team.opponent)


def create_loose_ball(state: MatchState, attackers: TeamState) -> Ball:
    """Return a ball near the goal, which `attackers` will shoot."""
    return Ball(
        attackers, Phase.LOOSE_NEAR_GOAL, pitch.clamp_point(state.rng.uniform(104, 116.5), state.rng.gauss(40, 5))
    )


def record_own_goal(state: MatchState, team: TeamState) -> Ball:
    """Record an own goal by a defender of `team`, as two events that do not name the keeper. Return the kick-off."""
    location = pitch.clamp_point(state.rng.uniform(2, 9), state.rng.gauss(40, 4))
    against = state.record_event(EventType.OWN_GOAL_AGAINST, team, team.choose_player_near(location[0]), location)
    link_events(against, state.record_event(EventType.OWN_GOAL_FOR, team.opponent))
    team.opponent.goals += 1
    return create_kick_off(team)
