"""The fields of StatsBomb's files that are loaded, under StatsBomb's names."""

import datetime
from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from cleansheet.ingest.providers.feeds import GoalCount

# The bounds reject the string "NaN", which the decoder would otherwise convert to a float.
Number = Annotated[float, Meta(ge=-1e6, le=1e6)]
Probability = Annotated[float, Meta(ge=0, le=1)]
Location = Annotated[list[Number], Meta(min_length=2, max_length=3)]
Timestamp = Annotated[str, Meta(pattern=r"^[0-9]{1,2}:[0-5][0-9]:[0-5][0-9](\.[0-9]+)?\Z")]


class BaseStruct(Struct, omit_defaults=True, gc=False):
    """Base class with the options that make decoding and conversion to Arrow fast."""


class Code(BaseStruct):
    id: int


class NamedEntity(BaseStruct):
    id: int
    name: str | None = None


class ShotOutcome(BaseStruct):
    id: Literal[96, 97, 98, 99, 100, 101, 115, 116]


class FramePlayer(BaseStruct):
    location: Location
    teammate: bool
    position: Code | None = None


class Shot(BaseStruct):
    outcome: ShotOutcome
    end_location: Location | None = None
    type: Code | None = None
    body_part: Code | None = None
    technique: Code | None = None
    key_pass_id: str | None = None
    statsbomb_xg: Probability | None = None
    # Post-shot xG, in paid files only. statsbomb_xg2 is the older field.
    gk_save_difficulty_xg: Probability | None = None
    statsbomb_xg2: Probability | None = None
    first_time: bool | None = None
    deflected: bool | None = None
    one_on_one: bool | None = None
    freeze_frame: list[FramePlayer] | None = None


class Pass(BaseStruct):
    end_location: Location | None = None
    recipient: Code | None = None
    type: Code | None = None
    height: Code | None = None
    body_part: Code | None = None
    outcome: Code | None = None
    cross: bool | None = None
    cut_back: bool | None = None
    through_ball: bool | None = None
    technique: Code | None = None


class GoalKeeper(BaseStruct):
    type: Code | None = None
    outcome: Code | None = None


class LineupEntry(BaseStruct):
    player: NamedEntity
    position: Code


class Tactics(BaseStruct):
    lineup: list[LineupEntry]


class Substitution(BaseStruct):
    replacement: NamedEntity


class Booking(BaseStruct):
    card: NamedEntity | None = None


class PlayerOff(BaseStruct):
    permanent: bool | None = None


class Event(BaseStruct):
    id: str
    index: Annotated[int, Meta(ge=0, le=10**6)]
    period: Annotated[int, Meta(ge=1, le=5)]
    timestamp: Timestamp
    type: Code
    team: NamedEntity
    player: NamedEntity | None = None
    position: Code | None = None
    possession: int | None = None
    play_pattern: Code | None = None
    location: Location | None = None
    duration: Number | None = None
    under_pressure: bool | None = None
    related_events: list[str] | None = None
    shot: Shot | None = None
    pass_: Pass | None = field(default=None, name="pass")
    goalkeeper: GoalKeeper | None = None
    tactics: Tactics | None = None
    substitution: Substitution | None = None
    foul_committed: Booking | None = None
    bad_behaviour: Booking | None = None
    player_off: PlayerOff | None = None
    # Not StatsBomb's field: the columns that the event's table lacks, whose values are unknown and not false.
    missing_columns: list[str] | None = None
    # Not StatsBomb's field: true for a shot whose table does not give its match, both teams and its time.
    is_matchless: bool | None = None


class EventFileSummary(BaseStruct):
    """Counts over all of a match's events, including those that are not loaded.

    `ordinary_pass_count` excludes goalkeepers' passes and assists. `is_extract` means that the file has only some
    event types, such as shots, and `has_lost_rows` that events which totals depend on were rejected or filtered out.
    """

    event_count: int = field(name="events")
    ordinary_pass_count: int = field(name="ordinary_passes")
    is_extract: bool | None = None
    has_lost_rows: bool | None = None


class Competition(BaseStruct):
    competition_id: int
    competition_name: str
    country_name: str | None = None


class Season(BaseStruct):
    season_id: int
    season_name: str


class HomeTeam(BaseStruct):
    home_team_id: int
    home_team_name: str
    home_team_gender: str | None = None


class AwayTeam(BaseStruct):
    away_team_id: int
    away_team_name: str


class Match(BaseStruct):
    match_id: int
    competition: Competition
    season: Season
    home_team: HomeTeam
    away_team: AwayTeam
    match_date: str | None = None
    home_score: GoalCount | None = None
    away_score: GoalCount | None = None
    competition_stage: NamedEntity | None = None
    last_updated: str | None = None

    def __post_init__(self) -> None:
        if self.match_date is not None:
            self.match_date = datetime.datetime.fromisoformat(self.match_date).date().isoformat()


class Player(BaseStruct):
    player_id: int
    player_name: str | None = None
    player_nickname: str | None = None
    birth_date: str | None = None
    country: NamedEntity | None = None


class Lineup(BaseStruct):
    lineup: list[Player]
