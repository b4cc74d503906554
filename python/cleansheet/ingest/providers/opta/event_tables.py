"""Parse Opta's events from a table with one row for each event, of one match or of many."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

import pyarrow as pa
from msgspec.structs import replace

from cleansheet.errors import UnreadableFileError
from cleansheet.ingest.providers import filtered
from cleansheet.ingest.providers.opta import table_columns
from cleansheet.ingest.providers.opta.rows import (
    DATE_PATTERN,
    SHOT_TYPES,
    Event,
    Feed,
    Match,
    Player,
    build_unique_fixture_id,
)
from cleansheet.ingest.providers.opta.table_events import build_events, find_starting_goalkeepers
from cleansheet.ingest.providers.periods import SHOOTOUT_PERIOD
from cleansheet.tabular import has_columns, read_table

_FIXTURE_COLUMNS = ("label", "date", "season_name", "home_team_id", "away_team_id", "home_team_name", "away_team_name")
_UNKNOWN_OPPONENT = "Unknown opponent"
# In a table of all shots, a match in which one team had none is far rarer than this.
_MAX_SINGLE_TEAM_SHARE = 0.2
_NO_QUALIFIERS_WARNING = (
    "it has no qualifiers column, so blocks are told from saves only by where the ball stopped: its shots are scored, "
    "but keepers' totals are null"
)

type _Row = dict[str, Any]


class _Team(NamedTuple):
    id: str
    name: str | None


def can_read(prefix: bytes) -> bool:
    """Return whether `prefix` starts a table of Opta's events."""
    # Searching a large JSON or XML file for a header is slow.
    is_document = prefix.lstrip().startswith((b"{", b"[", b"<"))
    return not is_document and has_columns(prefix, table_columns.IDENTIFYING_COLUMNS)


def parse_table(content: bytes) -> tuple[str, list[Feed]]:
    """Return the provider that issued the table's ids, and the rows of each match."""
    table = read_table(content, table_columns.REQUIRED_COLUMNS)
    provider, has_qualifiers = table_columns.detect_id_issuer(table), table_columns.has_qualifiers(table)
    columns, qualifiers = table_columns.read_columns(table)
    feeds, has_stray_rejection = [], False
    for indexes in _group_by_match(columns):
        rows = [
            row | {"qualifiers": qualifiers[index]}
            for index, row in zip(indexes, columns.take(indexes).to_pylist(), strict=True)
        ]
        if all(row["is_rejected"] for row in rows):
            # Such an event may belong to any match. A row with no type, such as a total, is not an event.
            has_stray_rejection |= any(row["type_id"] is not None for row in rows)
        else:
            feeds += [_convert_match(provider, part, has_qualifiers=has_qualifiers) for part in _split_matches(rows)]
    rejections = table.list_rejections()
    if not feeds:
        raise UnreadableFileError(f"it has no valid event: {rejections[0]}" if rejections else "it holds no events")
    warning = _detect_filtering(feeds) or (None if has_qualifiers else _NO_QUALIFIERS_WARNING)
    if warning or has_stray_rejection:
        feeds = [feed._replace(match=replace(feed.match, is_partial=True)) for feed in feeds]
    feeds[0] = feeds[0]._replace(warnings=(*feeds[0].warnings, *rejections, *filter(None, [warning])))
    return provider, feeds


def _group_by_match(columns: pa.Table) -> Iterable[list[int]]:
    """Return the row indexes of each match, which is identified by its id or else by all that describes it."""
    indexes_by_key: defaultdict[object, list[int]] = defaultdict(list)
    key_columns = (columns[name].to_pylist() for name in ("match_id", "team_name", "opponent_name", *_FIXTURE_COLUMNS))
    for index, (match_id, team_name, opponent_name, *fixture) in enumerate(zip(*key_columns, strict=True)):
        indexes_by_key[match_id or (opponent_name and frozenset((team_name, opponent_name)), *fixture)].append(index)
    return indexes_by_key.values()


def _split_matches(rows: list[_Row]) -> list[list[_Row]]:
    """Separate two matches of the same teams that have no id or date, if each is a run of rows in order of period."""
    if rows[0]["match_id"] or rows[0]["date"] or any(row["is_rejected"] for row in rows):
        return [rows]
    parts, last_period = [[rows[0]]], 0
    for previous_row, row in pairwise(rows):
        last_period = previous_row["period_id"] if previous_row["period_id"] <= SHOOTOUT_PERIOD else last_period
        if row["period_id"] == 1 < last_period:
            parts.append([])
        parts[-1].append(row)
    # In one match that was sorted by team or by player, the runs have different teams.
    return parts if len({frozenset(row["team_id"] for row in part) for part in parts}) == 1 else [rows]


def _convert_match(provider: str, all_rows: Sequence[_Row], *, has_qualifiers: bool) -> Feed:
    rows = [row for row in all_rows if not row["is_rejected"]]
    header = {name: next((row[name] for row in rows if row[name] is not None), None) for name in rows[0]}
    date_match = DATE_PATTERN.search(f"{header['date']} {header['label']} {_find_kickoff_timestamp(rows)}")
    date = date_match[0] if date_match else None
    team_names = {row["team_id"]: row["team_name"] for row in rows}
    times = sorted({(row["minute"], row["second"] or 0, row["type_id"], row["x"] or 0) for row in rows})
    fixture_id = build_unique_fixture_id(date, team_names, times)
    match_id = header["match_id"] or fixture_id
    teams = [_Team(*item) for item in team_names.items()]
    if len(teams) == 1:
        teams.append(_find_opponent(teams[0], header, match_id))
    home_index = _find_home_index(teams, header, rows)
    home, away = (teams[1], teams[0]) if home_index == 1 else teams[:2]
    events = build_events(match_id, rows, has_qualifiers=has_qualifiers)
    has_merged_matches = not (header["match_id"] or date) and _has_second_kickoff(events)
    has_outcomes = all(event.outcome is not None for event in events if event.type_id == 1)
    season = _format_season(header["season_name"], date)
    match = Match(
        match_id,
        date,
        competition_id=header["competition_id"] or header["competition_name"],
        competition_name=header["competition_name"],
        season_id=header["season_id"] or season,
        season_name=season,
        home_team_id=home.id,
        home_team_name=home.name or (header["home_team_name"] if home_index is not None else None),
        away_team_id=away.id,
        away_team_name=away.name or (header["away_team_name"] if home_index is not None else None),
        has_events=True,
        is_home_guessed=home_index is None,
        is_partial=len(rows) < len(all_rows) or has_merged_matches or not has_outcomes,
    )
    if header["score"] and home_index is not None:
        match.home_score, match.away_score = header["score"]
    starters = find_starting_goalkeepers(events)
    names = {row["player_id"]: row["player_name"] for row in rows if row["player_id"]}
    players = [
        Player(match_id, player_id, name, starts_in_goal_for=starters.get(player_id))
        for player_id, name in names.items()
    ]
    warnings = [
        f"match {match_id}: {cause}, so keepers' totals are null"
        for has_fault, cause in (
            (
                has_merged_matches,
                "its rows are out of order or span several matches, and no column has a match's id or date",
            ),
            (not has_outcomes, "some of its passes have no outcome"),
        )
        if has_fault
    ]
    return Feed(match, events, players, f"{provider}:{fixture_id}", not header["match_id"], warnings)


def _find_kickoff_timestamp(rows: Iterable[_Row]) -> str | None:
    return next((row["timestamp"] for row in rows if row["period_id"] == 1), None)


def _find_opponent(team: _Team, header: _Row, match_id: str) -> _Team:
    """Return the opponent of the only team that has rows in a match."""
    for side, other_side in (("home", "away"), ("away", "home")):
        if _is_listed_as(team, header, side) and (
            name_or_id := header[f"{other_side}_team_id"] or header[f"{other_side}_team_name"]
        ):
            return _Team(name_or_id, header[f"{other_side}_team_name"])
    name = header["opponent_name"]
    return _Team(name or f"opponent-{match_id}", name or _UNKNOWN_OPPONENT)


def _is_listed_as(team: _Team, header: _Row, side: str) -> bool:
    return team.id == header[f"{side}_team_id"] or (team.name is not None and team.name == header[f"{side}_team_name"])


def _find_home_index(teams: Sequence[_Team], header: _Row, rows: Iterable[_Row]) -> int | None:
    """Return the index in `teams` of the home team, or None if the table does not say."""
    # A label such as "2024-03-02 Alder Town-Birch Rovers" starts with the home team.
    label = DATE_PATTERN.sub("", header["label"] or "").strip(" _:-")
    sides = {row["team_id"]: (row["side"] or "").lower() for row in rows}
    for index, (team, opponent) in enumerate((teams[:2], teams[1::-1])):
        if (
            _is_listed_as(team, header, "home")
            or sides.get(team.id) in ("h", "home")
            or sides.get(opponent.id) in ("a", "away")
            or (team.name and opponent.name and label.startswith(team.name) and label.endswith(opponent.name))
        ):
            return index
    return None


def _format_season(season: str | None, date: str | None) -> str | None:
    """Spell a season as the match centre does. soccerdata's 2324 is 2023/2024, and only `date` can decide 2021."""
    if season and re.fullmatch(r"[0-9]{4}", season) and (int(season[:2]) + 1) % 100 == int(season[2:]):
        start_year = (1900 if season >= "90" else 2000) + int(season[:2])
        if date is None or int(date[:4]) - start_year in (0, 1):
            return f"{start_year}/{start_year + 1}"
    return season and season.replace("-", "/")


def _has_second_kickoff(events: Iterable[Event]) -> bool:
    """Return whether a team's first half resumes after a later period."""
    played_events = (event for event in events if event.period_id <= SHOOTOUT_PERIOD)
    return any(
        previous.team_id == event.team_id and event.period_id == 1 < previous.period_id
        for previous, event in pairwise(sorted(played_events, key=lambda event: event.team_id))
    )


def _detect_filtering(feeds: Sequence[Feed]) -> str | None:
    """Return a warning if the table lacks one team's events, or a category of shot."""
    single_team_count = sum(len({event.team_id for event in feed.events}) == 1 for feed in feeds)
    if single_team_count > _MAX_SINGLE_TEAM_SHARE * len(feeds):
        return filtered.format_warning(f"{single_team_count} of its {len(feeds)} matches have rows of only one team")
    events = [event for feed in feeds for event in feed.events]
    if any(event.type_id not in SHOT_TYPES for event in events):
        return None

    def match_shots(type_id: int | None, qualifier_id: int | None = None, excluded_id: int | None = None) -> pa.Array:
        return pa.array(
            type_id in (None, shot.type_id)
            and qualifier_id in (None, *shot.qualifier_ids)
            and excluded_id not in shot.qualifier_ids
            for shot in events
        )

    return filtered.detect_filtering(
        is_goal=match_shots(16),
        is_save=match_shots(15, excluded_id=82),
        is_penalty=match_shots(None, 9),
        is_header=match_shots(None, 15),
        period=pa.array(shot.period_id for shot in events),
        depth_m=pa.array([None if shot.x is None else 1.05 * (100 - shot.x) for shot in events], pa.float64()),
    )
