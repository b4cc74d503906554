"""The state of a match in progress: its teams, its clock and its events."""

import uuid

from cleansheet.simulation.codes import Code, Json, Pattern
from cleansheet.simulation.fixtures import Fixture
from cleansheet.simulation.lineup import MatchTime, TeamState
from cleansheet.simulation.pitch import Point
from cleansheet.simulation.random_source import RandomSource
from cleansheet.simulation.squads import Player

_FIRST_MINUTE = {1: 0, 2: 45, 3: 90, 4: 105, 5: 120}


class MatchState:
    def __init__(self, rng: RandomSource, fixture: Fixture) -> None:
        self.rng = rng
        self.fixture = fixture
        self.home, self.away = self.teams = TeamState(rng, fixture.home), TeamState(rng, fixture.away)
        self.home.opponent, self.away.opponent = self.away, self.home
        self.winner: TeamState | None = None
        self.events: list[Json] = []
        self.period = 1
        self.seconds = 0.0
        """Elapsed in the current period."""
        self.routine_pass_count = 0
        self.attackers = self.home
        self._possession = 1
        self._pattern = Pattern.REGULAR_PLAY
        # A match's event ids share a prefix, which is much faster than generating a UUID per event.
        self._id_prefix = str(uuid.UUID(int=rng.getrandbits(128), version=4))[:-4]

    @property
    def minute(self) -> int:
        return _FIRST_MINUTE[self.period] + int(self.seconds) // 60

    def get_time(self) -> MatchTime:
        """Return the current period and match clock."""
        return MatchTime(self.period, f"{self.minute:02}:{int(self.seconds) % 60:02}")

    def advance_clock(self, min_seconds: float, max_seconds: float) -> None:
        """Advance the clock by a uniformly random number of seconds."""
        self.seconds += min_seconds + (max_seconds - min_seconds) * self.rng.random()

    def start_possession(self, team: TeamState, pattern: Code) -> None:
        """Start a new possession for `team`, with the play pattern `pattern`."""
        self._possession += 1
        self.attackers, self._pattern = team, pattern

    def record_event(
        self,
        event_type: Code,
        team: TeamState,
        player: Player | None = None,
        location: Point | None = None,
        duration: float = 0.0,
    ) -> Json:
        """Append an event, advance the clock by `duration`, and return the event for the caller to add details."""
        index = len(self.events) + 1
        minutes, milliseconds = divmod(int(self.seconds * 1000), 60_000)
        second, millisecond = divmod(milliseconds, 1000)
        event = {
            "id": f"{self._id_prefix}{index:04x}",
            "index": index,
            "period": self.period,
            "timestamp": f"{minutes // 60:02}:{minutes % 60:02}:{second:02}.{millisecond:03}",
            "minute": _FIRST_MINUTE[self.period] + minutes,
            "second": second,
            "type": event_type,
            "possession": self._possession,
            "possession_team": self.attackers.club.code,
            "play_pattern": self._pattern,
            "team": team.club.code,
            "duration": round(duration * 1000) / 1000,
        }
        if player:
            event["player"], event["position"] = player.code, team.positions[player]
        if location:
            event["location"] = location
        self.events.append(event)
        self.seconds += duration
        return event


def link_events(first: Json, second: Json) -> None:
    """Add each event to the other's `related_events`."""
    first.setdefault("related_events", []).append(second["id"])
    second.setdefault("related_events", []).append(first["id"])
