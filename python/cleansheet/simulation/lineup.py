"""The state of one team in one match: its players, their positions and their spells."""

from dataclasses import dataclass

from cleansheet.simulation.codes import Code, Json, Position
from cleansheet.simulation.random_source import RandomSource
from cleansheet.simulation.squads import Club, Player

_FORMATION = 433
_OUTFIELD_POSITIONS = Position.DEFENCE + Position.MIDFIELD + Position.ATTACK
_RESERVE_START_PROBABILITY = 0.08
_MAX_SUBSTITUTIONS = 3


@dataclass(frozen=True, slots=True)
class MatchTime:
    period: int
    clock: str
    """Minutes and seconds since the start of the match, as in 67:05."""


@dataclass(slots=True)
class Spell:
    """A continuous interval that a player spends in one position."""

    player: Player
    position: Code
    start: MatchTime
    start_reason: str
    end: MatchTime | None = None
    end_reason: str = "Final Whistle"


@dataclass(frozen=True, slots=True)
class Booking:
    player: Player
    card: Code
    reason: str
    time: MatchTime


class TeamState:
    opponent: TeamState

    def __init__(self, rng: RandomSource, club: Club) -> None:
        self.club = club
        self.goals = 0
        self.keeper, self.reserve_keeper = (
            reversed(club.keepers) if rng.sample_bernoulli(_RESERVE_START_PROBABILITY) else club.keepers
        )
        self.outfield = list(club.outfielders[: len(_OUTFIELD_POSITIONS)])
        """Ordered from defence to attack."""
        self.bench = list(club.outfielders[len(_OUTFIELD_POSITIONS) :])
        self.substitutions_left = _MAX_SUBSTITUTIONS
        self.positions = {self.keeper: Position.GOALKEEPER} | dict(zip(self.outfield, _OUTFIELD_POSITIONS, strict=True))
        self.spells = [
            Spell(*assignment, MatchTime(1, "00:00"), "Starting XI") for assignment in self.positions.items()
        ]
        self.bookings: list[Booking] = []
        self._rng = rng

    def choose_player_near(self, x: float, excluded_player: Player | None = None) -> Player:
        """Return a random outfield player whose position is plausible at `x`."""
        candidates = self.outfield[:5] if x < 40 else self.outfield[2:] if x < 90 else self.outfield[-5:]
        if excluded_player in candidates:
            candidates.remove(excluded_player)
        return candidates[int(self._rng.random() * len(candidates))]

    def is_booked(self, player: Player) -> bool:
        """Return whether `player` has been shown a card."""
        return any(booking.player is player for booking in self.bookings)

    def serialize_tactics(self) -> Json:
        """Return the `tactics` field of a Starting XI or Tactical Shift event."""
        lineup = [
            {"player": player.code, "position": position, "jersey_number": player.shirt_number}
            for player, position in sorted(self.positions.items(), key=lambda assignment: assignment[1].id)
        ]
        return {"formation": _FORMATION, "lineup": lineup}

    def apply_substitution(self, outgoing: Player, incoming: Player, time: MatchTime, reason: Code) -> None:
        """Give the position of `outgoing` to `incoming`."""
        self.substitutions_left -= 1
        self.positions[incoming] = self.positions.pop(outgoing)
        if outgoing is self.keeper:
            self.keeper = incoming
        else:
            self.outfield[self.outfield.index(outgoing)] = incoming
        self.close_spell(outgoing, time, f"Substitution - Off ({reason.name})")
        self.spells.append(Spell(incoming, self.positions[incoming], time, f"Substitution - On ({reason.name})"))

    def move_into_goal(self, player: Player, time: MatchTime) -> None:
        """Replace a sent-off keeper with `player`. StatsBomb still lists that keeper, in the vacated position."""
        self.positions[self.keeper], self.positions[player] = self.positions[player], Position.GOALKEEPER
        self.outfield.remove(player)
        self.keeper = player
        self.close_spell(player, time, "Tactical Shift")
        self.spells.append(Spell(player, Position.GOALKEEPER, time, "Tactical Shift"))

    def close_spell(self, player: Player, time: MatchTime, reason: str) -> None:
        """End the latest spell of `player`."""
        spell = next(spell for spell in reversed(self.spells) if spell.player is player)
        spell.end, spell.end_reason = time, reason
