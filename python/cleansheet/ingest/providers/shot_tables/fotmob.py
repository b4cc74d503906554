"""Read FotMob shot maps saved as tables or JSON lists, with column names in camelCase or snake_case."""

import datetime
import re
from collections.abc import Mapping

import pyarrow as pa
import pyarrow.compute as pc

from cleansheet.ingest.providers.base import ParseResult
from cleansheet.ingest.providers.shot_tables import json_tables, lengths, matches, shot_maps
from cleansheet.tabular import Table, dates, has_columns
from cleansheet.tabular.headers import normalize_column_name

NAME = "fotmob"
FORMAT_DESCRIPTION = "FotMob shot maps"
COLUMNS = (
    "eventType",
    ("x", "shot_x"),
    ("y", "shot_y"),
    ("goalCrossedY", "expectedGoalsOnTarget", "xGOT", "situation"),
)

_FLOAT_COLUMNS = ("x", "y", "goal_crossed_y", "goal_crossed_z", "minute", "minute_added", "xg", "xgot")
SCHEMAS = {
    "shots": pa.schema(
        shot_maps.MAP_FIELDS
        | dict.fromkeys(("event_type", "shot_type", "situation", "period"), pa.string())
        | dict.fromkeys(("is_blocked", "is_on_target", "is_own_goal", "is_saved_off_line"), pa.bool_())
        | dict.fromkeys(_FLOAT_COLUMNS, pa.float64())
    )
}

_EVENT_TYPES = {name: name for name in ("Goal", "AttemptSaved", "Miss", "Post")}
PERIODS = {name: name for name in ("FirstHalf", "SecondHalf", "FirstHalfExtra", "SecondHalfExtra", "PenaltyShootout")}
PERIODS |= {"FirstExtraHalf": "FirstHalfExtra", "SecondExtraHalf": "SecondHalfExtra"}
_PITCH_LENGTH_M, _PITCH_CENTRE_Y_M = 105, 34
# The unit of `onGoalShot`, the position in the website's drawing of the goal, in which the centre is at x = 1.
DRAWING_UNIT_M = 3.78
# The stage that ends the name of a part of a competition, as in "Europa League Grp. A".
_STAGE_PATTERN = re.compile(
    r"(.+?) ((?:Grp\.|Group) \w+|Final Stage|Qualification|Play-?offs?|(?:Championship|Relegation) (?:Group|Round))"
)


def can_read(prefix: bytes) -> bool:
    """Return whether `prefix` starts a FotMob shot map."""
    return json_tables.is_json_with_keys(prefix, "eventType", "goalCrossedY") or has_columns(prefix, COLUMNS)


def read_shot_columns(table: Table) -> dict[str, pa.Array]:
    """Return the columns that scoring needs, which exclude matches, teams and players."""
    event_types = table.read_choices(_EVENT_TYPES, "eventType", required=True)
    x = table.read_numbers("x", "shot_x", low=0, high=106)
    is_blocked, is_own_goal = table.read_flags("isBlocked"), table.read_flags("isOwnGoal")
    table.reject(
        pc.and_(pc.equal(event_types, "AttemptSaved"), is_blocked.is_null()),
        "isBlocked is missing, so a save cannot be distinguished from a block",
    )
    table.reject(
        pc.and_(pc.and_(pc.equal(event_types, "Goal"), pc.less(x, 35)), is_own_goal.is_null()),
        "isOwnGoal is missing, and this goal was struck at the scorer's own end",
    )
    optional = table.optional
    # The drawing is zoomed out for a miss, so only the other shots are to scale.
    is_to_scale = pc.not_equal(event_types, "Miss")
    drawn_x, drawn_y = (
        pc.if_else(is_to_scale, pc.multiply(optional.read_numbers(f"onGoalShot_{axis}"), DRAWING_UNIT_M), None)
        for axis in "xy"
    )
    shots = {
        "event_type": event_types,
        "shot_type": table.convert(normalize_column_name, pa.string(), "shotType"),
        "situation": table.convert(normalize_column_name, pa.string(), "situation"),
        "period": table.read_choices(PERIODS, "period"),
        "is_blocked": is_blocked,
        "is_on_target": table.read_flags("isOnTarget"),
        "is_own_goal": is_own_goal,
        "is_saved_off_line": table.read_flags("isSavedOffLine"),
        "x": x,
        "y": table.read_numbers("y", "shot_y", low=-1, high=69),
        "goal_crossed_y": pc.coalesce(
            table.read_numbers("goalCrossedY", low=-1, high=69),
            pc.subtract(_PITCH_CENTRE_Y_M + DRAWING_UNIT_M, drawn_x),
        ),
        "goal_crossed_z": pc.coalesce(optional.read_numbers("goalCrossedZ", low=0, high=30), drawn_y),
        "minute": optional.read_numbers("min", "minute", low=0, high=150),
        "minute_added": optional.read_numbers("minAdded", low=0, high=60),
        "xg": optional.read_numbers("expectedGoals", "xG", low=0, high=1),
        "xgot": optional.read_numbers("expectedGoalsOnTarget", "xGOT", low=0, high=1),
    }
    shots["is_saved_off_line"] = pc.coalesce(shots["is_saved_off_line"], _infer_line_clearances(shots))
    lengths.check_shot_distances(pc.subtract(_PITCH_LENGTH_M, x).filter(pc.invert(is_own_goal.fill_null(False))))
    is_on_target, right = (
        pc.or_(*_classify_goals_and_saves(shots)),
        pc.subtract(_PITCH_CENTRE_Y_M, shots["goal_crossed_y"]),
    )
    lengths.reject_outside_goal(table, is_on_target, right, shots["goal_crossed_z"])
    return shots


def parse_file(file_name: str, content: bytes) -> ParseResult:
    """Parse a shot map into shots and their matches."""
    table = json_tables.read_json_or_table(content, COLUMNS, ["shotmap", "shots"])
    shots = read_shot_columns(table) | _read_match_details(table)
    shooters, keepers = table.read_ids("playerId"), table.read_ids("keeperId")
    shooter_names = table.read_text("playerName", "fullName")
    shots |= {
        "shot_id": table.read_ids("id", "shot_id"),
        "team_id": table.read_ids("teamId"),
        "team_name": table.read_text("teamName", "team"),
        "shooter_id": shooters,
        "shooter_name": shooter_names,
        "goalkeeper_id": keepers,
        "goalkeeper_name": pc.coalesce(
            table.read_text("keeperName"), shooter_names.take(pc.index_in(keepers, shooters, skip_nulls=True))
        ),
    }
    for side in ("home", "away"):
        shots[f"{side}_id"] = table.read_ids(f"{side}TeamId", f"{side}Id")
        shots[f"{side}_name"] = table.read_text(*shot_maps.get_team_names(side))
    is_goal, is_save = _classify_goals_and_saves(shots)
    categories = {
        "is_own_goal": shots["is_own_goal"],
        "is_goal": is_goal,
        "is_save": is_save,
        "is_penalty": pc.equal(shots["situation"], "penalty"),
        "is_header": pc.equal(shots["shot_type"], "header"),
        "period_number": pc.add(pc.index_in(shots["period"], pa.array(list(PERIODS))), 1),
        "depth_m": pc.subtract(_PITCH_LENGTH_M, shots["x"]),
    }
    return shot_maps.build_parse_result(table, shots, categories, SCHEMAS["shots"], NAME)


def parse_kickoff_date(text: str) -> datetime.date:
    """Return the date of a kick-off time. The time is dropped, because FotMob writes the hour after midnight as 24."""
    return dates.parse_date(re.sub(r"(T|,? )\d\d:\d\d.*", "", text))


def split_stage(league_name: str) -> tuple[str, str | None]:
    """Split a name such as "Europa League Grp. A" into the competition's name and the stage, which may be None."""
    match = _STAGE_PATTERN.fullmatch(league_name)
    return (match[1], match[2]) if match else (league_name, None)


def _read_match_details(table: Table) -> dict[str, pa.Array]:
    """Return each row's date, competition, season and round.

    `parent_league_season` is not read, because it is the season in which the file was downloaded.
    """
    details = matches.read_match_details(table)
    kickoff_dates = table.optional.convert(
        parse_kickoff_date, pa.date32(), "matchTimeUTCDate", "matchTimeUTC", "utcTime"
    )
    parent_ids, league_ids = table.read_ids("parentLeagueId"), table.read_ids("leagueId")
    is_stage = pc.and_(parent_ids.is_valid(), pc.not_equal(parent_ids, league_ids).fill_null(True))
    parent_names, stages = (
        pc.if_else(is_stage, table.convert(parse, pa.string(), "leagueName"), None)
        for parse in (lambda name: split_stage(name)[0], lambda name: split_stage(name)[1])
    )
    return details | {
        "match_date": pc.coalesce(details["match_date"], kickoff_dates),
        "competition_id": pc.coalesce(parent_ids, league_ids, details["competition_id"]),
        "competition_name": pc.coalesce(table.read_text("parentLeagueName"), parent_names, details["competition_name"]),
        "stage": stages,
        "round_number": table.convert(shot_maps.parse_round_number, pa.int64(), "matchRound", "round"),
    }


def _infer_line_clearances(shots: Mapping[str, pa.Array]) -> pa.Array:
    """Return true for a save that has xG but no xGOT, if most saves have xGOT. Only a keeper's save gets one."""
    _, is_save = _classify_goals_and_saves(shots)
    has_xgot = pc.greater(shots["xgot"], 0).fill_null(False)
    is_informative = (pc.mean(has_xgot.filter(is_save)).as_py() or 0) > 0.8
    is_clearance = pc.and_(pc.and_not(is_save, has_xgot), shots["xg"].is_valid())
    return pc.if_else(pc.and_(is_clearance, is_informative), True, None)


def _classify_goals_and_saves(shots: Mapping[str, pa.Array]) -> tuple[pa.Array, pa.Array]:
    is_not_save = pc.or_(shots["is_blocked"].fill_null(False), shots["is_saved_off_line"].fill_null(False))
    is_not_save = pc.or_(is_not_save, pc.invert(shots["is_on_target"].fill_null(True)))
    event_types = shots["event_type"]
    return pc.equal(event_types, "Goal"), pc.and_not(pc.equal(event_types, "AttemptSaved"), is_not_save)
