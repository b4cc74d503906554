"""The state of the ball: the team in possession, the location and the next phase of play."""

from dataclasses import dataclass
from enum import Enum, auto

from cleansheet.simulation import pitch
from cleansheet.simulation.lineup import TeamState
from cleansheet.simulation.pitch import Point
from cleansheet.simulation.squads import Player


class Phase(Enum):
    KICK_OFF = auto()
    GOAL_KICK = auto()
    THROW_IN = auto()
    FREE_KICK = auto()
    CORNER = auto()
    PENALTY = auto()
    IN_KEEPERS_HANDS = auto()
    AT_KEEPERS_FEET = auto()
    OPEN_PLAY = auto()
    LOOSE_NEAR_GOAL = auto()


@dataclass(slots=True)
class Ball:
    team: TeamState
    phase: Phase
    location: Point
    """In the coordinates of `team`."""
    carrier: Player | None = None

    def get_player(self) -> Player:
        """Return `carrier`, first assigning a nearby player if it is None."""
        self.carrier = self.carrier or self.team.choose_player_near(self.location[0])
        return self.carrier


def create_turnover(team: TeamState, location: Point, phase: Phase = Phase.OPEN_PLAY) -> Ball:
    """Return a ball for the opponent of `team`. `location` is in the coordinates of `team`."""
    return Ball(team.opponent, phase, pitch.flip_point(location))


def create_kick_off(team: TeamState) -> Ball:
    """Return a ball on the centre spot for `team`."""
    return Ball(team, Phase.KICK_OFF, pitch.CENTRE_SPOT)


def create_goal_kick(team: TeamState, y: float) -> Ball:
    """Return a goal kick for `team`. `y` is where the ball left play, in the attackers' coordinates."""
    return Ball(team, Phase.GOAL_KICK, (6.0, 44.0 if y < pitch.CENTRE_Y else 36.0))


def create_corner(team: TeamState, y: float) -> Ball:
    """Return a corner for `team`, on the side that is nearer to `y`."""
    return Ball(team, Phase.CORNER, pitch.project_to_touchline((pitch.LENGTH, y)))
