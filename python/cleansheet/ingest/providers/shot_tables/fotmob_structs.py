"""The parts of FotMob's match details that cleansheet reads. The decoder skips every other key."""

from typing import Annotated, Literal

from msgspec import Meta, field

from cleansheet.ingest.providers.feeds import CamelCaseStruct, GoalCount

Minute = Annotated[int, Meta(ge=0, le=150)]
Probability = Annotated[float, Meta(ge=0, le=1)]


class Shot(CamelCaseStruct):
    event_type: Literal["Goal", "AttemptSaved", "Miss", "Post"]
    team_id: int
    x: Annotated[float, Meta(ge=0, le=106)]
    y: Annotated[float, Meta(ge=-1, le=69)]
    minute: Minute = field(name="min")
    is_blocked: bool
    is_own_goal: bool
    id: int | None = None
    player_id: int | None = None
    player_name: str | None = None
    keeper_id: int | None = None
    min_added: Minute | None = None
    period: str | None = None
    shot_type: str | None = None
    situation: str | None = None
    is_on_target: bool | None = None
    is_saved_off_line: bool | None = None
    goal_crossed_y: Annotated[float, Meta(ge=-50, le=120)] | None = None
    goal_crossed_z: Annotated[float, Meta(ge=0, le=50)] | None = None
    expected_goals: Probability | None = None
    expected_goals_on_target: Probability | None = None
    on_goal_shot: DrawnPosition | None = None


class DrawnPosition(CamelCaseStruct):
    y: float | None = None


class ShotMap(CamelCaseStruct):
    shots: list[Shot] | None = None


class FullName(CamelCaseStruct):
    full_name: str | None = None


class Player(CamelCaseStruct):
    """A player in a line-up or an event. `usual_position` and a `FullName` are in the line-ups of 2023 and earlier."""

    id: int | None = None
    name: str | FullName | None = None
    position_id: int | None = None
    usual_playing_position_id: int | None = None
    usual_position: int | None = None
    age: Annotated[int, Meta(ge=0, le=200)] | None = None
    market_value: float | None = None
    country_name: str | None = None


class Team(CamelCaseStruct):
    id: int
    name: str | None = None
    score: GoalCount | None = None
    starters: list[Player] | None = None
    subs: list[Player] | None = None


class FormationTeam(CamelCaseStruct):
    """A team in the line-ups of 2023 and earlier. `players` has a list for each line of the formation."""

    team_id: int
    team_name: str | None = None
    players: list[list[Player]] | None = None
    bench: list[Player] | None = None


class Lineups(CamelCaseStruct):
    home_team: Team | None = None
    away_team: Team | None = None
    lineup: list[FormationTeam] | None = None


class Event(CamelCaseStruct):
    """A goal, card, substitution or end of a period. `swap` is the player who comes on, then the one who goes off."""

    type: str | None = None
    time: Minute | None = None
    overload_time: Minute | None = None
    player: Player | None = None
    card: str | None = None
    swap: list[Player] | None = None
    new_score: tuple[GoalCount, GoalCount] | None = None
    is_penalty_shootout_event: bool | None = None
    half_str_short: str | None = None


class Events(CamelCaseStruct):
    ongoing: bool | None = None
    events: list[Event] | None = None


class Tournament(CamelCaseStruct):
    id: int | None = None
    parent_league_id: int | None = None
    league_name: str | None = None
    round: str | int | None = None
    selected_season: str | None = None


class Status(CamelCaseStruct):
    utc_time: str | None = None
    finished: bool | None = None
    cancelled: bool | None = None
    awarded: bool | None = None


class InfoBox(CamelCaseStruct):
    match_date: Status | str | None = field(default=None, name="Match Date")
    tournament: Tournament | None = field(default=None, name="Tournament")


class MatchFacts(CamelCaseStruct):
    match_id: int | None = None
    events: Events | None = None
    info_box: InfoBox | None = None
    country_code: str | None = None


class General(CamelCaseStruct):
    match_id: int | None = None
    match_round: str | int | None = None
    league_id: int | None = None
    league_name: str | None = None
    parent_league_id: int | None = None
    parent_league_name: str | None = None
    country_code: str | None = None
    gender: str | None = None
    home_team: Team | None = None
    away_team: Team | None = None
    kickoff_date: str | None = field(default=None, name="matchTimeUTCDate")
    kickoff_text: str | None = field(default=None, name="matchTimeUTC")


class Header(CamelCaseStruct):
    teams: list[Team] | None = None
    status: Status | None = None


class Details(CamelCaseStruct):
    """A whole reply, its `content`, or the web page's data, which nests the reply in `props` and `pageProps`."""

    props: Details | None = None
    page_props: Details | None = None
    general: General | None = None
    header: Header | None = None
    content: Details | None = None
    match_facts: MatchFacts | None = None
    shotmap: ShotMap | list[Shot] | bool | None = None
    lineup: Lineups | bool | None = None
    lineup2: Lineups | bool | None = None
