"""Simulate a season, write its files, and return the ground truth."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import msgspec

from cleansheet.simulation.codes import Code, Json, Position, Stage
from cleansheet.simulation.fixtures import SEASON, Fixture, schedule_cup_round, schedule_league, select_cup_entrants
from cleansheet.simulation.match import SHOOTOUT_PERIOD, simulate_match
from cleansheet.simulation.match_state import MatchState
from cleansheet.simulation.names import MAX_CLUB_COUNT
from cleansheet.simulation.random_source import RandomSource
from cleansheet.simulation.serialization import serialize_competition, serialize_lineup, serialize_match
from cleansheet.simulation.squads import Club, Player, Skills, generate_clubs


@dataclass(frozen=True, slots=True)
class Keeper:
    """The ground truth about a player who kept goal."""

    id: int
    name: str
    nickname: str | None
    club_id: int
    club: str
    skills: Skills
    matches: int
    """The number of league and cup matches in which the player kept goal for any length of time."""
    is_outfielder: bool


@dataclass(frozen=True, slots=True)
class League:
    """The ground truth about a simulated season."""

    seed: int
    match_ids: tuple[int, ...]
    keepers: tuple[Keeper, ...]
    """All players who kept goal, sorted by id."""


def write_league(output_directory: Path, *, seed: int = 1, clubs: int = 12, rounds: int = 2) -> League:
    """Write a simulated league and cup in the layout of StatsBomb's open data.

    Equal arguments always give identical bytes. Files with the same names are overwritten, and no others are removed.

    Parameters
    ----------
    output_directory : Path
        Created if it does not exist.
    seed : int
        The seed of the random number generator.
    clubs : int
        The number of clubs, from 2 to `MAX_CLUB_COUNT`.
    rounds : int
        The number of league matches between each pair of clubs.

    Returns
    -------
    League
        The match ids, and every keeper with their true skills.

    Raises
    ------
    ValueError
        If `clubs` or `rounds` is out of range. Nothing is written in that case.
    """
    if not 2 <= clubs <= MAX_CLUB_COUNT:
        raise ValueError(f"clubs must be between 2 and {MAX_CLUB_COUNT}, but is {clubs}.")
    if rounds < 1:
        raise ValueError(f"rounds must be at least 1, but is {rounds}.")

    matches: defaultdict[Code, list[Json]] = defaultdict(list)
    appearances: Counter[tuple[Club, Player]] = Counter()
    for state in _simulate_season(seed, clubs, rounds):
        _write_json(output_directory / "events" / f"{state.fixture.id}.json", state.events)
        _write_json(
            output_directory / "lineups" / f"{state.fixture.id}.json", [serialize_lineup(team) for team in state.teams]
        )
        matches[state.fixture.competition].append(serialize_match(state))
        for team in state.teams:
            appearances.update(
                (team.club, spell.player) for spell in team.spells if spell.position == Position.GOALKEEPER
            )

    for competition, records in matches.items():
        _write_json(output_directory / "matches" / str(competition.id) / f"{SEASON.id}.json", records)
    _write_json(output_directory / "competitions.json", [serialize_competition(competition) for competition in matches])

    keepers = [_describe_keeper(club, player, count) for (club, player), count in appearances.items()]
    match_ids = tuple(record["match_id"] for records in matches.values() for record in records)
    return League(seed, match_ids, tuple(sorted(keepers, key=lambda keeper: keeper.id)))


def _simulate_season(seed: int, club_count: int, round_count: int) -> Iterator[MatchState]:
    rng = RandomSource(str(seed))  # An integer seed loses its sign, so -1 would equal 1.
    clubs = generate_clubs(rng, club_count)
    fixtures = schedule_league(rng, clubs, round_count)
    yield from (simulate_match(rng, fixture) for fixture in fixtures)

    remaining = select_cup_entrants(rng, clubs)
    while len(remaining) > 1:
        fixtures = schedule_cup_round(remaining, previous_fixture=fixtures[-1])
        ties = [_simulate_cup_tie(rng, fixture) for fixture in fixtures]
        yield from ties
        remaining = [tie.winner.club for tie in ties if tie.winner]


def _simulate_cup_tie(rng: RandomSource, fixture: Fixture) -> MatchState:
    """Simulate a cup match. The final is repeated until it ends in a shoot-out, so that every season has one."""
    state = simulate_match(rng, fixture)
    while fixture.stage == Stage.FINAL and state.period != SHOOTOUT_PERIOD:
        state = simulate_match(rng, fixture)
    return state


def _describe_keeper(club: Club, player: Player, match_count: int) -> Keeper:
    return Keeper(
        id=player.code.id,
        name=player.code.name,
        nickname=player.nickname,
        club_id=club.code.id,
        club=club.code.name,
        skills=player.skills,
        matches=match_count,
        is_outfielder=player in club.outfielders,
    )


def _write_json(path: Path, content: list[Json]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(msgspec.json.encode(content))
