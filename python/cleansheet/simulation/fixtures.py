"""Schedule the league and the cup, and assign rare incidents to fixtures."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from enum import Enum, auto

from cleansheet.simulation.codes import FIRST_ID, Code, Stage
from cleansheet.simulation.random_source import RandomSource
from cleansheet.simulation.squads import Club

LEAGUE = Code(FIRST_ID, "Simulated League")
CUP = Code(FIRST_ID + 1, "Simulated Cup")
SEASON = Code(FIRST_ID, "2024/2025")

_OPENING_DAY = datetime(2024, 8, 17, 15)
_CUP_STAGES = {8: Stage.QUARTER_FINALS, 4: Stage.SEMI_FINALS, 2: Stage.FINAL}
_MATCHES_PER_INCIDENT_SET = 70


class Incident(Enum):
    """Rare events that every season is forced to contain, because a parser of the files must handle each one."""

    KEEPER_INJURED = auto()
    KEEPER_SENT_OFF = auto()
    OUTFIELDER_IN_GOAL = auto()
    OWN_GOAL = auto()


@dataclass(frozen=True, slots=True)
class Fixture:
    id: int
    competition: Code
    stage: Code
    week: int
    kick_off: datetime
    home: Club
    away: Club
    incident: Incident | None = None


def schedule_league(rng: RandomSource, clubs: Sequence[Club], round_count: int) -> list[Fixture]:
    """Return the league's fixtures, with every `Incident` assigned to random ones."""
    ids = itertools.count(FIRST_ID)
    fixtures = [
        Fixture(next(ids), LEAGUE, Stage.REGULAR_SEASON, week + 1, _OPENING_DAY + timedelta(weeks=week), home, away)
        for week, pairs in enumerate(_schedule_round_robin(clubs, round_count))
        for home, away in pairs
    ]
    incidents = list(Incident) * (1 + len(fixtures) // _MATCHES_PER_INCIDENT_SET)
    for index, incident in zip(rng.sample(range(len(fixtures)), len(fixtures)), incidents, strict=False):
        fixtures[index] = replace(fixtures[index], incident=incident)
    return fixtures


def select_cup_entrants(rng: RandomSource, clubs: Sequence[Club]) -> list[Club]:
    """Return a random sample of 8, 4 or 2 clubs, whichever is the largest possible."""
    return rng.sample(clubs, max(size for size in _CUP_STAGES if size <= len(clubs)))


def schedule_cup_round(clubs: Sequence[Club], previous_fixture: Fixture) -> list[Fixture]:
    """Pair the remaining `clubs`, one week after `previous_fixture`."""
    week = previous_fixture.week + 1 if previous_fixture.competition == CUP else 1
    kick_off = previous_fixture.kick_off.replace(hour=19, minute=45) + timedelta(weeks=1)
    return [
        Fixture(match_id, CUP, _CUP_STAGES[len(clubs)], week, kick_off, home, away)
        for match_id, (home, away) in enumerate(zip(clubs[::2], clubs[1::2], strict=True), previous_fixture.id + 1)
    ]


def _schedule_round_robin(clubs: Sequence[Club], round_count: int) -> Iterator[list[tuple[Club, Club]]]:
    """Yield each week's (home, away) pairs by the circle method. With an odd count, one club has a bye."""
    circle: list[Club | None] = [*clubs, None] if len(clubs) % 2 else [*clubs]
    for leg, week in itertools.product(range(round_count), range(len(circle) - 1)):
        pairs = zip(circle[: len(circle) // 2], reversed(circle), strict=False)
        yield [(first, second) if (leg + week) % 2 else (second, first) for first, second in pairs if first and second]
        circle.insert(1, circle.pop())
