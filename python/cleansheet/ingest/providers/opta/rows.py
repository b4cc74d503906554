"""The rows of the parsed tables, in Opta's terms."""

import re
from collections.abc import Iterable, Sequence
from typing import Annotated, NamedTuple

from msgspec import Meta, field, json
from xxhash import xxh3_64_hexdigest

from cleansheet.ingest.providers.feeds import OutputRow

Code = Annotated[int, Meta(ge=0, le=1_000_000)]
Minute = Annotated[int, Meta(ge=0, le=32_767)]
Second = Annotated[int, Meta(ge=0, le=60)]
DATE_PATTERN = re.compile(r"\d{4}-\d\d-\d\d")
SHOT_TYPES = frozenset({13, 14, 15, 16})
_GOAL_TYPE, _LINEUP_TYPE, _DELETED_TYPE = 16, 34, 43
_DISALLOWED_QUALIFIER, _OWN_GOAL_QUALIFIER, _GOAL_CAUSE_QUALIFIER = 8, 28, 280


class Event(OutputRow):
    """One event.

    `source_index` is its index in the file. `event_id` is a sequence number within a team, to which qualifiers 55 and
    233 refer.
    """

    match_id: str
    id: str
    source_index: int = field(name="place")
    event_id: int | None
    type_id: int
    period_id: int
    minute: int
    second: int
    team_id: str
    player_id: str | None
    outcome: int | None
    x: float | None
    y: float | None
    qualifier_ids: list[int]
    qualifier_values: list[str]

    @property
    def is_relevant(self) -> bool:
        """Whether this is a line-up, or an event in a period of play that was not deleted."""
        return self.type_id == _LINEUP_TYPE or (1 <= self.period_id <= 5 and self.type_id != _DELETED_TYPE)

    @property
    def is_goal(self) -> bool:
        """Whether this is a goal or an own goal that stood."""
        return self.type_id == _GOAL_TYPE and _DISALLOWED_QUALIFIER not in self.qualifier_ids

    @property
    def is_own_goal(self) -> bool:
        """Whether this has a qualifier of an own goal. The macro `is_opta_own_goal` has the same rule."""
        qualifiers = dict(zip(self.qualifier_ids, self.qualifier_values, strict=True))
        return _OWN_GOAL_QUALIFIER in qualifiers or qualifiers.get(_GOAL_CAUSE_QUALIFIER) == "OWN_GOAL"


class Match(OutputRow):
    """One file's metadata of a match. Scores exclude a shoot-out.

    If the team ids are null, the names and scores are known but not which team has which. `is_home_guessed` means that
    the order of the two teams is arbitrary. `is_partial` means that events or their qualifiers are known to be missing.
    """

    match_id: str
    match_date: str | None = None
    competition_id: str | None = None
    competition_name: str | None = None
    competition_region: str | None = None
    ruleset: str | None = None
    season_id: str | None = None
    season_name: str | None = None
    stage: str | None = None
    home_team_id: str | None = None
    home_team_name: str | None = None
    home_score: int | None = None
    away_team_id: str | None = None
    away_team_name: str | None = None
    away_score: int | None = None
    has_events: bool = False
    is_home_guessed: bool = False
    is_partial: bool = False


class Player(OutputRow):
    match_id: str
    player_id: str
    full_name: str | None = None
    known_name: str | None = None
    short_name: str | None = None
    starts_in_goal_for: str | None = None


class Feed(NamedTuple):
    """The rows that one file contains for one match."""

    match: Match
    events: Sequence[Event] = ()
    players: Sequence[Player] = ()
    fingerprint: str | None = None
    has_guessed_id: bool = False
    warnings: Sequence[str] = ()


def build_fixture_id(date: str | None, team_ids: Iterable[str]) -> str:
    """Build an id for a match that has none, from values that all of the match's files contain."""
    return "-".join([date or "undated", *sorted(team_ids)])


def build_unique_fixture_id(date: str | None, team_ids: Iterable[str], content: object) -> str:
    """Like `build_fixture_id`, but without a date a digest of `content` separates two matches of the same teams."""
    return build_fixture_id(date or f"undated-{xxh3_64_hexdigest(json.encode(content))[:8]}", team_ids)
