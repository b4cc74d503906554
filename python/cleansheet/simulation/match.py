"""Simulate one fixture, from the starting line-ups to the final whistle."""

import itertools
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from cleansheet.simulation.ball import Ball, Phase, create_kick_off
from cleansheet.simulation.codes import Code, EventType, Pattern
from cleansheet.simulation.crossing import simulate_corner
from cleansheet.simulation.distribution import simulate_keeper_pass
from cleansheet.simulation.fixtures import CUP, Fixture
from cleansheet.simulation.lineup import TeamState
from cleansheet.simulation.match_state import MatchState, link_events
from cleansheet.simulation.open_play import simulate_free_kick, simulate_open_play, simulate_routine_pass
from cleansheet.simulation.random_source import RandomSource
from cleansheet.simulation.shooting import simulate_loose_ball_shot, simulate_penalty, simulate_shootout_kick
from cleansheet.simulation.stoppages import StoppageHandler

SHOOTOUT_PERIOD = 5

_SHOOTOUT_KICKS_PER_TEAM = 5
# A match with too few passes would be classified as incomplete, so a half continues until it has this many.
_MIN_PASSES_PER_HALF = 105


class _PhaseRule(NamedTuple):
    simulate: Callable[[MatchState, Ball], Ball]
    pattern: Code | None = None
    """The play pattern of the possession that this phase starts. If None, only a turnover starts a possession."""
    delay: float = 0.0
    """The mean number of seconds before the ball is played."""


_PHASE_RULES = {
    Phase.KICK_OFF: _PhaseRule(simulate_routine_pass, Pattern.FROM_KICK_OFF, 50),
    Phase.GOAL_KICK: _PhaseRule(simulate_keeper_pass, Pattern.FROM_GOAL_KICK, 25),
    Phase.THROW_IN: _PhaseRule(simulate_routine_pass, Pattern.FROM_THROW_IN, 15),
    Phase.FREE_KICK: _PhaseRule(simulate_free_kick, Pattern.FROM_FREE_KICK, 28),
    Phase.CORNER: _PhaseRule(simulate_corner, Pattern.FROM_CORNER, 28),
    Phase.PENALTY: _PhaseRule(simulate_penalty, Pattern.OTHER, 70),
    Phase.IN_KEEPERS_HANDS: _PhaseRule(simulate_keeper_pass, Pattern.FROM_KEEPER, 8),
    Phase.AT_KEEPERS_FEET: _PhaseRule(simulate_keeper_pass, delay=2),
    Phase.OPEN_PLAY: _PhaseRule(simulate_open_play),
    Phase.LOOSE_NEAR_GOAL: _PhaseRule(simulate_loose_ball_shot),
}
_STOPPAGE_PHASES = (Phase.GOAL_KICK, Phase.THROW_IN, Phase.FREE_KICK, Phase.CORNER)
# A period never ends during these phases.
_UNINTERRUPTIBLE_PHASES = (Phase.PENALTY, Phase.LOOSE_NEAR_GOAL)


def simulate_match(rng: RandomSource, fixture: Fixture) -> MatchState:
    """Simulate `fixture`, with extra time and a shoot-out if a cup match is level. Return the final state."""
    state = MatchState(rng, fixture)
    for team in state.teams:
        state.record_event(EventType.STARTING_XI, team)["tactics"] = team.serialize_tactics()
    stoppages = StoppageHandler(state)

    for period in (1, 2):
        _simulate_period(state, stoppages, period, minutes=45 + rng.uniform(1, 1 + 2 * period))
    needs_winner = fixture.competition == CUP
    if needs_winner and state.home.goals == state.away.goals:
        for period in (3, 4):
            _simulate_period(state, stoppages, period, minutes=15 + rng.uniform(0, 2))

    if state.home.goals != state.away.goals:
        state.winner = max(state.teams, key=lambda team: team.goals)
    elif needs_winner:
        with _record_period(state, SHOOTOUT_PERIOD):
            state.winner = _simulate_shootout(state)
    return state


@contextmanager
def _record_period(state: MatchState, period: int) -> Iterator[None]:
    """Record the start and end events of `period` around the body of the `with` statement."""
    state.period, state.seconds = period, 0.0
    link_events(*(state.record_event(EventType.HALF_START, team) for team in state.teams))
    yield
    state.advance_clock(1, 3)
    link_events(*(state.record_event(EventType.HALF_END, team) for team in state.teams))


def _simulate_period(state: MatchState, stoppages: StoppageHandler, period: int, minutes: float) -> None:
    min_pass_count = _MIN_PASSES_PER_HALF * min(period, 2)
    with _record_period(state, period):
        ball = create_kick_off(state.home if period % 2 else state.away)
        while (
            state.seconds < 60 * minutes
            or state.routine_pass_count < min_pass_count
            or ball.phase in _UNINTERRUPTIBLE_PHASES
        ):
            if ball.phase in _STOPPAGE_PHASES:
                ball = stoppages.handle_stoppage(ball)
            ball = _simulate_phase(state, ball)


def _simulate_phase(state: MatchState, ball: Ball) -> Ball:
    simulate, pattern, delay = _PHASE_RULES[ball.phase]
    if delay and state.seconds:  # The first kick-off of a period has no delay.
        state.advance_clock(0.6 * delay, 1.4 * delay)
    if pattern or ball.team is not state.attackers:
        state.start_possession(ball.team, pattern or Pattern.REGULAR_PLAY)
    return simulate(state, ball)


def _simulate_shootout(state: MatchState) -> TeamState:
    """Return the winner of five kicks each and then sudden death, stopping once the result is decided."""
    takers = {team: itertools.cycle([*reversed(team.outfield), team.keeper]) for team in state.teams}
    kick_counts, goal_counts = dict.fromkeys(state.teams, 0), dict.fromkeys(state.teams, 0)
    kicking_team = state.rng.choice(state.teams)
    while True:
        state.advance_clock(30, 50)
        state.start_possession(kicking_team, Pattern.OTHER)
        goal_counts[kicking_team] += simulate_shootout_kick(state, kicking_team, next(takers[kicking_team]))
        kick_counts[kicking_team] += 1
        kicks_per_team = max(_SHOOTOUT_KICKS_PER_TEAM, *kick_counts.values())
        for team in state.teams:
            if goal_counts[team] > goal_counts[team.opponent] + kicks_per_team - kick_counts[team.opponent]:
                return team
        kicking_team = kicking_team.opponent
