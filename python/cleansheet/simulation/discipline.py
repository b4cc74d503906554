"""Simulate fouls and cards."""

from cleansheet.simulation import pitch
from cleansheet.simulation.ball import Ball, Phase, create_turnover
from cleansheet.simulation.codes import Card, Code, EventType, Json
from cleansheet.simulation.lineup import Booking, TeamState
from cleansheet.simulation.match_state import MatchState
from cleansheet.simulation.squads import Player


def simulate_foul(state: MatchState, ball: Ball) -> Ball:
    """Record a foul on the ball carrier, who may first run into the box. Return the free kick or penalty."""
    rng, offenders = state.rng, ball.team.opponent
    if ball.location[0] > 80 and rng.sample_bernoulli(0.03):
        ball.location = pitch.clamp_point(rng.uniform(104, 115), rng.uniform(25, 55))
    location = pitch.flip_point(ball.location)
    is_penalty = pitch.is_in_own_box(location)
    offender = (
        offenders.keeper if is_penalty and rng.sample_bernoulli(0.15) else offenders.choose_player_near(location[0])
    )

    event = state.record_event(EventType.FOUL_COMMITTED, offenders, offender, location)
    if rng.sample_bernoulli(0.15) and not offenders.is_booked(offender):
        event["foul_committed"] = _show_card(state, offenders, offender, Card.YELLOW, EventType.FOUL_COMMITTED)
    if is_penalty:
        event.setdefault("foul_committed", {})["penalty"] = True
        return Ball(ball.team, Phase.PENALTY, pitch.PENALTY_SPOT)
    return Ball(ball.team, Phase.FREE_KICK, ball.location)


def record_time_wasting(state: MatchState, team: TeamState) -> None:
    """Show a yellow card to the keeper of `team`, unless the keeper already has one."""
    if not team.is_booked(team.keeper):
        event = state.record_event(EventType.BAD_BEHAVIOUR, team, team.keeper)
        event["bad_behaviour"] = _show_card(state, team, team.keeper, Card.YELLOW, EventType.BAD_BEHAVIOUR)


def send_off_keeper(state: MatchState, team: TeamState) -> Ball:
    """Record a foul just outside the box and a red card for the keeper of `team`. Return the free kick."""
    location = pitch.clamp_point(state.rng.uniform(19, 26), state.rng.uniform(28, 52))
    event = state.record_event(EventType.FOUL_COMMITTED, team, team.keeper, location)
    event["foul_committed"] = _show_card(state, team, team.keeper, Card.RED, EventType.FOUL_COMMITTED)
    team.close_spell(team.keeper, state.get_time(), "Foul Committed (Red Card)")
    return create_turnover(team, location, Phase.FREE_KICK)


def _show_card(state: MatchState, team: TeamState, player: Player, card: Code, offence: Code) -> Json:
    team.bookings.append(Booking(player, card, offence.name, state.get_time()))
    return {"card": card}
