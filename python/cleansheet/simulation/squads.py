"""Generate the clubs, their squads, and the true skills that the files do not contain."""

import itertools
from dataclasses import dataclass

from cleansheet.simulation.codes import FIRST_ID, Code
from cleansheet.simulation.names import generate_club_names, generate_player_names
from cleansheet.simulation.random_source import RandomSource

_OUTFIELD_SHIRT_NUMBERS = (*range(2, 13), *range(14, 19))
_KEEPER_SHIRT_NUMBERS = (1, 13)


@dataclass(frozen=True, slots=True)
class Skills:
    """A keeper's true skills. Zero is average and higher is better. All except `positioning` are log-odds shifts."""

    shot_stopping: float
    """Shifts the log-odds of saving a shot on target, given the keeper's position."""
    positioning: float
    """The lateral error from the bisector of the shooting angle is multiplied by exp(-positioning)."""
    passing: float
    """Shifts the log-odds of completing a pass."""
    claiming: float
    """Shifts the log-odds of attempting a claim or punch, and of its success."""
    sweeping: float
    """Shifts the log-odds of leaving the box to meet a ball behind the defence."""
    handling: float
    """Shifts the log-odds of holding a save, and of keeping a parry out of danger."""


_OUTFIELDER_SKILLS = Skills(
    shot_stopping=-0.8, positioning=-0.5, passing=0.0, claiming=-1.0, sweeping=0.0, handling=-1.0
)


@dataclass(frozen=True, slots=True, eq=False)
class Player:
    code: Code
    nickname: str | None
    shirt_number: int
    skills: Skills


@dataclass(frozen=True, slots=True, eq=False)
class Club:
    code: Code
    keepers: tuple[Player, ...]
    """The first choice, then the reserve."""
    outfielders: tuple[Player, ...]
    strength: float
    """A shift in the log-odds of retaining possession, so some keepers face more shots than others."""
    directness: float
    """A shift in the log-odds that the keeper kicks long."""


def generate_clubs(rng: RandomSource, club_count: int) -> list[Club]:
    """Return `club_count` clubs with random names, strengths and keeper skills."""
    ids = itertools.count(FIRST_ID)
    names = generate_player_names(rng)

    def create_player(shirt_number: int, skills: Skills) -> Player:
        name, nickname = next(names)
        return Player(Code(next(ids), name), nickname, shirt_number, skills)

    # Keepers are named first, so that their surnames are unique in a league of ordinary size.
    keepers = [
        tuple(create_player(shirt_number, _sample_skills(rng)) for shirt_number in _KEEPER_SHIRT_NUMBERS)
        for _ in range(club_count)
    ]
    return [
        Club(
            code=Code(FIRST_ID + index, name),
            keepers=keepers[index],
            outfielders=tuple(
                create_player(shirt_number, _OUTFIELDER_SKILLS) for shirt_number in _OUTFIELD_SHIRT_NUMBERS
            ),
            strength=rng.gauss(0, 0.15),
            directness=rng.gauss(0, 0.6),
        )
        for index, name in enumerate(itertools.islice(generate_club_names(rng), club_count))
    ]


def _sample_skills(rng: RandomSource) -> Skills:
    return Skills(
        shot_stopping=rng.gauss(0, 0.18),
        positioning=rng.gauss(0, 0.15),
        passing=rng.gauss(0, 0.2),
        claiming=rng.gauss(0, 0.3),
        sweeping=rng.gauss(0, 0.4),
        handling=rng.gauss(0, 0.25),
    )
