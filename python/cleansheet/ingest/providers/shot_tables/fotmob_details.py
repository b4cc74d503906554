"""Read FotMob's match details: the whole JSON reply, or only its `content`.

A season is hundreds of these files, so they are decoded to structs and not read through `tabular.Table`.
"""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import pyarrow as pa

from cleansheet.errors import UnreadableFileError
from cleansheet.ingest.providers.base import MatchSummary, ParseResult
from cleansheet.ingest.providers.shot_tables import coverage, fotmob, matches, shot_maps
from cleansheet.ingest.providers.shot_tables import fotmob_goalkeepers as goalkeepers
from cleansheet.ingest.providers.shot_tables import fotmob_structs as structs
from cleansheet.ingest.providers.typed_json import decode_json, to_utf8
from cleansheet.tabular.headers import normalize_column_name

NAME = fotmob.NAME
FORMAT_DESCRIPTION = "FotMob match details"
SCHEMAS = fotmob.SCHEMAS | {
    "goalkeepers": pa.schema(
        dict.fromkeys(("match_id", "team_id", "kind", "goalkeeper_id", "goalkeeper_name", "nationality"), pa.string())
        | dict.fromkeys(("event_order", "period", "minute", "age"), pa.int64())
        | {"market_value": pa.float64(), "match_date": pa.date32()}
    )
}

# Whatever the order of keys, one of these is near the start.
_SIGNATURE_KEYS = (b'"matchFacts"', b'"matchTimeUTC', b'"hasPlayoff"', b'"liveticker"', b'"lineupType"')
_PERIOD_NAMES = list(dict.fromkeys(fotmob.PERIODS.values()))


def can_read(prefix: bytes) -> bool:
    """Return whether `prefix` starts FotMob's match details."""
    prefix = to_utf8(prefix)
    return prefix.lstrip().startswith(b"{") and any(key in prefix for key in _SIGNATURE_KEYS)


def parse_file(file_name: str, content: bytes) -> ParseResult:
    """Parse one match's details into its shots and its changes of keeper."""
    reply = decode_json(to_utf8(content), structs.Details)
    while nested := reply.props or reply.page_props:
        reply = nested
    details, general, header = reply.content or reply, reply.general or structs.General(), reply.header
    facts = details.match_facts or structs.MatchFacts()
    events = (facts.events.events if facts.events else None) or []
    shots = details.shotmap.shots if isinstance(details.shotmap, structs.ShotMap) else details.shotmap
    if not isinstance(shots, list) or not shots:
        raise UnreadableFileError("it holds no shots: the match had not started, or FotMob has no shot map for it")
    match_id = general.match_id or facts.match_id
    if match_id is None:
        raise UnreadableFileError("it has no matchId: save the whole reply, or its whole `content`")
    teams = _get_teams(details, general, header)
    if stray_ids := {shot.team_id for shot in shots} - {team.id for team in teams}:
        raise UnreadableFileError(f"team {min(stray_ids)} has a shot, but is neither the home team nor the away team")
    # A repeated shot counts once.
    shots = list({(shot.id, shot.player_id, shot.minute, shot.x, shot.y): shot for shot in shots}.values())
    match = {"match_id": str(match_id), "stated_home_id": str(teams[0].id), "has_match": True, "has_lineups": True}
    match |= _describe_competition(general, facts, header) | _describe_result(header, facts.events, teams, shots)
    goal_counts = [sum(_is_goal_for(team, shot) for shot in shots) for team in teams]
    score: list[Any] = [match["home_score"], match["away_score"]]
    match["is_complete"] = None in score or goal_counts == score
    shot_rows, goalkeeper_rows = _build_timeline(teams, events, shots)
    tables = {"shots": shot_rows, "goalkeepers": goalkeeper_rows}
    return ParseResult(
        {name: _build_table(rows, match, SCHEMAS[name]) for name, rows in tables.items() if rows},
        # Counting the other events makes this file take precedence over a table of the same match's shots.
        (MatchSummary(str(match_id), len(shots) + len(goalkeeper_rows) + len(events)),),
        () if match["is_complete"] else (coverage.format_score_mismatch(str(match_id), goal_counts, score),),
    )


def _get_teams(details: structs.Details, general: structs.General, header: structs.Header | None) -> list[structs.Team]:
    """Return the home and away teams, with their line-ups if the file has them."""
    candidates: list[Sequence[structs.Team | None]] = []
    for lineups in (details.lineup, details.lineup2):
        if isinstance(lineups, structs.Lineups):
            candidates.append([lineups.home_team, lineups.away_team])
            candidates.append([_convert_formation(team) for team in lineups.lineup or ()])
    candidates += [(header.teams if header else None) or [], [general.home_team, general.away_team]]
    for candidate in candidates:
        teams = [team for team in candidate if team]
        if len(teams) == 2 and teams[0].id != teams[1].id:
            return teams
    raise UnreadableFileError("it names no home and away team: save the whole reply, with `general` and `header`")


def _convert_formation(team: structs.FormationTeam) -> structs.Team:
    starters = [player for line in team.players or () for player in line]
    return structs.Team(team.team_id, team.team_name, starters=starters, subs=team.bench)


def _describe_competition(
    general: structs.General, facts: structs.MatchFacts, header: structs.Header | None
) -> dict[str, Any]:
    info_box = facts.info_box or structs.InfoBox()
    tournament = info_box.tournament or structs.Tournament()
    statuses = (info_box.match_date, header.status if header else None)
    kickoffs = [general.kickoff_date, general.kickoff_text]
    kickoffs += [status.utc_time if isinstance(status, structs.Status) else status for status in statuses]
    match_date = None
    for kickoff in filter(None, kickoffs):
        with suppress(ValueError):
            match_date = match_date or fotmob.parse_kickoff_date(kickoff)
    league_id, parent_id = general.league_id or tournament.id, general.parent_league_id or tournament.parent_league_id
    league_name, stage = general.league_name or tournament.league_name, None
    if league_name and parent_id and parent_id != league_id:
        league_name, stage = fotmob.split_stage(league_name)
    season = tournament.selected_season
    season = season if season and match_date and str(match_date.year) in season else None
    return {
        "match_date": match_date,
        "competition_id": _format_id(parent_id or league_id) or (league_name and matches.derive_id(league_name)),
        "competition_name": general.parent_league_name or league_name,
        "competition_region": general.country_code or facts.country_code,
        "gender": general.gender if general.gender in ("male", "female") else None,
        "stage": stage,
        "round_number": shot_maps.parse_round_number(general.match_round or tournament.round),
        "season_id": season and matches.derive_id(season),
        "season_name": season,
    }


def _describe_result(
    header: structs.Header | None,
    timeline: structs.Events | None,
    teams: Sequence[structs.Team],
    shots: Sequence[structs.Shot],
) -> dict[str, Any]:
    """Return the score and how far the match went. Without a header, they come from the goals and whistles."""
    events = (timeline.events if timeline else None) or []
    status = (header.status if header else None) or structs.Status()
    is_finished = status.finished
    if status.cancelled or (timeline and timeline.ongoing):
        is_finished = False
    elif is_finished is None and (whistles := [event.time or 0 for event in events if event.type == "Half"]):
        is_finished = max(whistles) >= 90
    header_scores = {team.id: team.score for team in (header.teams if header else None) or ()}
    score: Sequence[int | None] = [header_scores.get(team.id) for team in teams]
    if None in score or status.awarded:
        goals = [event for event in events if event.type == "Goal" and not event.is_penalty_shootout_event]
        scores = [event.new_score for event in goals if event.new_score]
        final_score = max(scores, key=sum, default=(0, 0))
        score = final_score if events and len(scores) == len(goals) else (None, None)
    minutes = [shot.minute for shot in shots if shot.period != "PenaltyShootout"]
    minutes += [event.time or 0 for event in events if event.type in ("Half", "Substitution")]
    return {
        "home_score": score[0],
        "away_score": score[1],
        "is_finished": is_finished,
        "last_minute": max(minutes, default=0),
    }


def _is_goal_for(team: structs.Team, shot: structs.Shot) -> bool:
    is_goal = shot.event_type == "Goal" and shot.period != "PenaltyShootout"
    return is_goal and (shot.team_id == team.id) != shot.is_own_goal


def _build_timeline(
    teams: Sequence[structs.Team], events: Sequence[structs.Event], shots: Sequence[structs.Shot]
) -> tuple[list[dict[str, Any]], list[dict[str, Any]]]:
    """Return the rows of the shots and of the changes of keeper, numbered in one sequence."""
    changes = goalkeepers.list_changes(teams, events)
    players = {player.id: player for team in teams for player in (*(team.starters or ()), *(team.subs or ()))}
    goalkeeper_teams = {change.player.id: change.team_id for change in changes}
    entries: list[tuple[goalkeepers.Clock, dict[str, Any]]] = []
    id_counts: Counter[int | None] = Counter()
    for clock, shot in sorted(((_get_clock(shot), shot) for shot in shots), key=lambda entry: entry[0]):
        team, opponent = teams if shot.team_id == teams[0].id else teams[::-1]
        defending_id = team.id if shot.is_own_goal else opponent.id
        if shot.keeper_id and shot.keeper_id not in goalkeeper_teams:
            # The line-up is missing, or an outfield player went in goal.
            player = players.get(shot.keeper_id) or structs.Player(shot.keeper_id)
            changes.append(goalkeepers.Change(clock, "action", defending_id, player))
            goalkeeper_teams[shot.keeper_id] = defending_id
        id_counts[shot.id] += 1
        suffix = f"#{id_counts[shot.id]}" if shot.id is None or id_counts[shot.id] > 1 else ""
        is_keeper_valid = shot.keeper_id and goalkeeper_teams[shot.keeper_id] == defending_id
        row = _describe_shot(shot) | {
            "shot_id": (_format_id(shot.id) or "") + suffix,
            "team_name": team.name,
            "opponent_id": str(opponent.id),
            "opponent_name": opponent.name,
            "goalkeeper_id": str(shot.keeper_id) if is_keeper_valid else None,
        }
        entries.append((clock, row))
    shot_rows, goalkeeper_rows = [row for _, row in entries], list(map(_describe_change, changes))
    # Within a minute, a change comes first: a penalty follows the red card, and play restarts after a substitution.
    entries[:0] = [(change.clock, row) for change, row in zip(changes, goalkeeper_rows, strict=True)]
    for event_order, (_, row) in enumerate(sorted(entries, key=lambda entry: entry[0]), 1):
        row["event_order"] = event_order
    return shot_rows, goalkeeper_rows


def _get_clock(shot: structs.Shot) -> goalkeepers.Clock:
    period_name = fotmob.PERIODS.get(shot.period or "")
    period = _PERIOD_NAMES.index(period_name) + 1 if period_name else goalkeepers.infer_period(shot.minute)
    return goalkeepers.Clock(period, shot.minute + (shot.min_added or 0))


def _describe_shot(shot: structs.Shot) -> dict[str, Any]:
    height = shot.goal_crossed_z
    if height is None and shot.event_type != "Miss" and shot.on_goal_shot and shot.on_goal_shot.y is not None:
        height = shot.on_goal_shot.y * fotmob.DRAWING_UNIT_M
    return {
        "team_id": str(shot.team_id),
        "shooter_id": _format_id(shot.player_id),
        "shooter_name": shot.player_name,
        "event_type": shot.event_type,
        "shot_type": shot.shot_type and normalize_column_name(shot.shot_type),
        "situation": shot.situation and normalize_column_name(shot.situation),
        "period": fotmob.PERIODS.get(shot.period or ""),
        "is_blocked": shot.is_blocked,
        "is_on_target": shot.is_on_target,
        "is_own_goal": shot.is_own_goal,
        "is_saved_off_line": shot.is_saved_off_line,
        "x": shot.x,
        "y": shot.y,
        "goal_crossed_y": shot.goal_crossed_y,
        "goal_crossed_z": height,
        "minute": shot.minute,
        "minute_added": shot.min_added,
        "xg": shot.expected_goals,
        "xgot": shot.expected_goals_on_target,
    }


def _describe_change(change: goalkeepers.Change) -> dict[str, Any]:
    return {
        "team_id": str(change.team_id),
        "period": change.clock.period,
        "minute": change.clock.minute,
        "kind": change.kind,
        "goalkeeper_id": str(change.player.id),
        "goalkeeper_name": goalkeepers.get_player_name(change.player),
        "nationality": change.player.country_name,
        "age": change.player.age or None,
        "market_value": change.player.market_value or None,
    }


def _format_id(number: int | None) -> str | None:
    return None if number is None else str(number)


def _build_table(rows: Sequence[dict[str, Any]], match: dict[str, Any], schema: pa.Schema) -> pa.Table:
    return pa.Table.from_struct_array(pa.array([match | row for row in rows], pa.struct(schema)))
