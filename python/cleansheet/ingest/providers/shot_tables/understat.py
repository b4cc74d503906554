"""Read Understat's shots, as its JSON or as the tables of worldfootballR, soccerdata and other scrapers."""

import re

import pyarrow as pa
import pyarrow.compute as pc

from cleansheet.ingest.providers.base import ParseResult
from cleansheet.ingest.providers.shot_tables import json_tables, matches, percent_maps, shot_maps
from cleansheet.tabular import Table, has_columns
from cleansheet.tabular.headers import normalize_column_name

NAME, SCHEMAS = percent_maps.NAME, percent_maps.SCHEMAS
FORMAT_DESCRIPTION = "Understat shots"
COLUMNS = ("result", ("X", "location_x"), ("Y", "location_y"), "xG")

_OUTCOMES = {"Goal": "goal", "SavedShot": "saved", "MissedShots": "off_target", "MissedShot": "off_target"}
_OUTCOMES |= {"BlockedShot": "blocked", "ShotOnPost": "post", "OwnGoal": "own_goal"}
_BODY_PARTS = {"RightFoot": "right_foot", "LeftFoot": "left_foot", "Head": "head", "OtherBodyPart": "other"}
_BODY_PARTS |= {"Other": "other"}
_SIDES = {"h": "home", "a": "away", "home": "home", "away": "away"}
_PLAY_TYPES = {"penalty": "penalty", "directfreekick": "free_kick"}
_PHASES = {"openplay": "open_play", "penalty": "open_play", "fromcorner": "corner"}
_PHASES |= {"setpiece": "free_kick", "directfreekick": "free_kick"}
_ASSIST_PLAY_TYPES = {"cross": "cross", "throughball": "through_ball"}
# The clock runs on through added time, so these minutes occur in both halves.
_AMBIGUOUS_MINUTES = (45, 50)


def can_read(prefix: bytes) -> bool:
    """Return whether `prefix` starts a file of Understat's shots."""
    return json_tables.is_json_with_keys(prefix, "h_a", "result", "X", "xG") or has_columns(prefix, COLUMNS)


def read_shot_columns(table: Table) -> dict[str, pa.Array]:
    """Return the columns that scoring needs, which exclude matches, teams and players."""
    optional = table.optional
    minutes = optional.read_numbers("minute", low=0, high=150)
    first_minute, last_minute = _AMBIGUOUS_MINUTES
    shots = {
        "outcome": table.read_choices(_OUTCOMES, "result", required=True),
        "play_type": pc.coalesce(
            _decode(table, _PLAY_TYPES, "situation"), _decode(table, _ASSIST_PLAY_TYPES, "lastAction")
        ),
        "phase": _decode(table, _PHASES, "situation"),
        "body_part": optional.read_choices(_BODY_PARTS, "shotType", "body_part"),
        "x": pc.multiply(table.read_numbers("X", "location_x", low=0, high=1), 100),
        "y": pc.multiply(table.read_numbers("Y", "location_y", low=0, high=1), 100),
        "goal_mouth_y": table.get_null_column(pa.float64()),
        "goal_mouth_z": table.get_null_column(pa.float64()),
        "period": pc.if_else(pc.less(minutes, first_minute), 1, pc.if_else(pc.greater(minutes, last_minute), 2, None)),
        "minute": minutes,
        "provider_xg": optional.read_numbers("xG", low=0, high=1),
        "provider_psxg": table.get_null_column(pa.float64()),
    }
    percent_maps.check_positions(shots)
    return shots


def parse_file(file_name: str, content: bytes) -> ParseResult:
    """Parse Understat's shots, and their matches if the file has their ids."""
    table = json_tables.read_json_or_table(content, COLUMNS, ["shots", "h", "a"])
    shots = read_shot_columns(table) | matches.read_match_details(table) | {"shot_id": table.read_ids("shot_id", "id")}
    shots |= shot_maps.read_named_sides(table, pc.equal(table.read_choices(_SIDES, "h_a", "home_away"), "home"))
    shots |= percent_maps.describe_person("shooter", table.read_ids("player_id"), table.read_text("player"))
    shots["goalkeeper_id"] = table.get_null_column(pa.string())
    seasons = table.convert(_parse_season, pa.string(), "season_id", "season")
    shots |= {"season_id": pc.replace_substring(seasons, "/", "-"), "season_name": seasons}
    return percent_maps.build_parse_result(table, shots, "understat")


def _decode(table: Table, meanings: dict[str, str], name: str) -> pa.Array:
    return table.convert(lambda code: meanings.get(normalize_column_name(code)), pa.string(), name)


def _parse_season(text: str) -> str | None:
    """Return "2014/2015" for "2014", the year in which Understat's seasons start. Otherwise the date decides."""
    match = re.match(r"20[1-9]\d\b", text)
    return f"{match[0]}/{int(match[0]) + 1}" if match else None
