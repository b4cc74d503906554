"""Derive who was in goal from the line-ups, substitutions and cards of FotMob's match details."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from cleansheet.ingest.providers.periods import PERIOD_END_MINUTES
from cleansheet.ingest.providers.shot_tables.fotmob_structs import Event, FullName, Player, Team

_GOALKEEPER_POSITION_ID, _GOALKEEPER_USUAL_POSITION = 11, 0
_RED_CARDS = ("Red", "YellowRed")


class Clock(NamedTuple):
    """A time in a match. `minute` includes added time, and the first minute is 1."""

    period: int
    minute: int


class Change(NamedTuple):
    """A presence event. `kind` is as in input_goalkeeper_presence_events."""

    clock: Clock
    kind: str
    team_id: int
    player: Player


def get_player_name(player: Player) -> str | None:
    """Return the name of `player`, in either form of line-up."""
    return player.name.full_name if isinstance(player.name, FullName) else player.name


def infer_period(minute: int) -> int:
    """Return the period of play that includes `minute`, which excludes added time."""
    return 1 + sum(minute > end_minute for end_minute in PERIOD_END_MINUTES)


def list_changes(teams: Sequence[Team], events: Sequence[Event]) -> list[Change]:
    """Return each team's starting keeper and changes of keeper in order. A team without a line-up has none."""
    event_groups = _group_by_clock(events)
    return [change for team in teams for change in _list_team_changes(team, event_groups)]


def _list_team_changes(team: Team, event_groups: Sequence[tuple[Clock, list[Event]]]) -> list[Change]:
    starters = [player for player in team.starters or () if player.position_id == _GOALKEEPER_POSITION_ID]
    starters = starters or [player for player in team.starters or () if _is_goalkeeper(player)]
    if len(starters) != 1 or starters[0].id is None:
        return []
    bench = {player.id: player for player in team.subs or ()}
    squad_ids = {*bench, *(player.id for player in team.starters or ())} - {None}
    current: Player | None = starters[0]
    changes = [Change(Clock(1, 0), "start", team.id, starters[0])]
    for clock, simultaneous_events in event_groups:
        swaps = [event.swap for event in simultaneous_events if event.swap and len(event.swap) == 2]
        swaps = [swap for swap in swaps if squad_ids & {swap[0].id, swap[1].id}]
        leaving_ids = {outgoing.id for _, outgoing in swaps} | {
            event.player.id for event in simultaneous_events if event.card in _RED_CARDS and event.player
        }
        if current and current.id not in leaving_ids:
            continue
        # A double substitution may pair the players either way, so a keeper from the bench takes precedence.
        candidates = [bench[incoming.id] for incoming, _ in swaps if _is_goalkeeper(bench.get(incoming.id))]
        candidates += [
            bench.get(incoming.id, incoming)
            for incoming, outgoing in swaps
            if current and outgoing.id == current.id and _get_usual_position(bench.get(incoming.id)) is None
        ]
        if candidates and candidates[0].id is not None:
            current = candidates[0]
            changes.append(Change(clock, "substitution", team.id, current))
        elif current:
            changes.append(Change(clock, "departure", team.id, current))
            current = None
    return changes


def _group_by_clock(events: Sequence[Event]) -> list[tuple[Clock, list[Event]]]:
    groups = defaultdict(list)
    is_after_half_time = False
    for event in events:
        is_after_half_time |= event.half_str_short == "HT"
        if event.time is not None and (event.swap or event.card in _RED_CARDS):
            # A change in the interval may be timed at 45.
            is_in_interval = is_after_half_time and event.time == 45 and not event.overload_time
            minute = 46 if is_in_interval else event.time
            groups[Clock(infer_period(minute), minute + (event.overload_time or 0))].append(event)
    return sorted(groups.items())


def _get_usual_position(player: Player | None) -> int | None:
    if player is None:
        return None
    return player.usual_position if player.usual_playing_position_id is None else player.usual_playing_position_id


def _is_goalkeeper(player: Player | None) -> bool:
    return _get_usual_position(player) == _GOALKEEPER_USUAL_POSITION
