"""Apply substitutions, time-wasting cards and the fixture's incident while play is stopped."""

from cleansheet.simulation.ball import Ball
from cleansheet.simulation.codes import Code, EventType, SubstitutionReason
from cleansheet.simulation.common_events import record_own_goal
from cleansheet.simulation.discipline import record_time_wasting, send_off_keeper
from cleansheet.simulation.fixtures import Incident
from cleansheet.simulation.lineup import TeamState
from cleansheet.simulation.match_state import MatchState
from cleansheet.simulation.squads import Player

_SUBSTITUTION_MINUTES = (55, 72)
_EARLY_MINUTES = (15, 40)
# An outfield player goes in goal only after all substitutions have been used.
_LATE_MINUTES = (73, 78)


class StoppageHandler:
    """The schedule of a match's substitutions and its incident."""

    def __init__(self, state: MatchState) -> None:
        rng = state.rng
        self._state = state
        self._substitutions = sorted(
            (
                (rng.randint(*_SUBSTITUTION_MINUTES), team)
                for team in state.teams
                for _ in range(team.substitutions_left)
            ),
            key=lambda planned: planned[0],
        )
        self._incident = state.fixture.incident
        is_late = self._incident is Incident.OUTFIELDER_IN_GOAL
        self._incident_minute = rng.randint(*(_LATE_MINUTES if is_late else _EARLY_MINUTES))

    def handle_stoppage(self, ball: Ball) -> Ball:
        """Apply everything that is due before the restart `ball`, and return the ball that play resumes with."""
        state, minute = self._state, self._state.minute
        while self._substitutions and self._substitutions[0][0] <= minute:
            _make_tactical_substitution(state, self._substitutions.pop(0)[1])
        if minute >= 75 and ball.team.goals > ball.team.opponent.goals and state.rng.sample_bernoulli(0.015):
            record_time_wasting(state, ball.team)
        if self._incident and self._incident_minute <= minute:
            incident, self._incident = self._incident, None
            return _apply_incident(state, incident, ball)
        return ball


def _make_tactical_substitution(state: MatchState, team: TeamState) -> None:
    if team.substitutions_left:
        starters = [player for player in team.outfield if player in team.club.outfielders[: len(team.outfield)]]
        incoming = team.bench.pop(state.rng.randrange(len(team.bench)))
        _record_substitution(state, team, state.rng.choice(starters), incoming, SubstitutionReason.TACTICAL)


def _apply_incident(state: MatchState, incident: Incident, ball: Ball) -> Ball:
    """Apply `incident` to the team out of possession, and return the next ball."""
    team = ball.team.opponent
    if incident is Incident.KEEPER_INJURED:
        _record_substitution(state, team, team.keeper, team.reserve_keeper, SubstitutionReason.INJURY)
        return ball
    if incident is Incident.OWN_GOAL:
        return record_own_goal(state, team)

    free_kick = send_off_keeper(state, team)
    state.advance_clock(45, 90)
    replacement = team.outfield[-1]
    if team.substitutions_left:
        # The new keeper takes a forward's position, and moves into goal in the Tactical Shift that follows.
        _record_substitution(state, team, replacement, team.reserve_keeper, SubstitutionReason.TACTICAL)
        replacement = team.reserve_keeper
    team.move_into_goal(replacement, state.get_time())
    state.record_event(EventType.TACTICAL_SHIFT, team)["tactics"] = team.serialize_tactics()
    return free_kick


def _record_substitution(state: MatchState, team: TeamState, outgoing: Player, incoming: Player, reason: Code) -> None:
    event = state.record_event(EventType.SUBSTITUTION, team, outgoing)
    event["substitution"] = {"outcome": reason, "replacement": incoming.code}
    team.apply_substitution(outgoing, incoming, state.get_time(), reason)
