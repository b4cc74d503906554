"""Generate a shot's freeze frame: the locations of the visible players."""

from cleansheet.simulation import pitch
from cleansheet.simulation.codes import Json
from cleansheet.simulation.lineup import TeamState
from cleansheet.simulation.pitch import Point
from cleansheet.simulation.random_source import RandomSource
from cleansheet.simulation.shot_model import Shot
from cleansheet.simulation.squads import Player


def build_freeze_frame(
    rng: RandomSource, attackers: TeamState, shooter: Player, shot: Shot, marker_location: Point
) -> list[Json]:
    """Return the keeper, the shooter's marker and several random players. A penalty has only the keeper."""
    defenders = attackers.opponent

    def serialize_player(team: TeamState, player: Player, location: Point) -> Json:
        teammate = team is attackers
        return {"location": location, "player": player.code, "position": team.positions[player], "teammate": teammate}

    frame = [serialize_player(defenders, defenders.keeper, shot.keeper_location)]
    if shot.context.is_penalty:
        return frame

    x = shot.context.location[0]
    min_x, max_x = (x - 10, x - 1) if shot.context.is_one_on_one else (x - 5, x + 0.6 * (pitch.LENGTH - x))
    marker, *cover = defenders.outfield[: rng.randint(4, 8)]
    support = [player for player in attackers.outfield[-rng.randint(2, 5) :] if player is not shooter]
    frame.append(serialize_player(defenders, marker, marker_location))
    for team, players in ((defenders, cover), (attackers, support)):
        for player in players:
            frame.append(
                serialize_player(
                    team, player, pitch.clamp_point(rng.uniform(min_x, max_x), rng.gauss(pitch.CENTRE_Y, 9))
                )
            )
    return frame


def sample_marker_location(rng: RandomSource, shot: Shot) -> Point:
    """Return a location on the goal side of the shooter, or behind the shooter in a one-on-one."""
    context = shot.context
    direction = rng.uniform(2, 4.3) if context.is_one_on_one else rng.gauss(0, 0.9)
    return pitch.move_point(context.location, rng.sample_lognormal(1.4 if context.is_header else 2.8, 0.5), direction)
