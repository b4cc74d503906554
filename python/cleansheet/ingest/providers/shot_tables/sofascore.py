"""Read Sofascore shot maps, as the JSON reply or as a table made from it."""

import pyarrow as pa
import pyarrow.compute as pc

from cleansheet.ingest.providers.base import ParseResult
from cleansheet.ingest.providers.periods import PERIOD_END_MINUTES
from cleansheet.ingest.providers.shot_tables import json_tables, matches, percent_maps, shot_maps
from cleansheet.tabular import Table, has_columns
from cleansheet.tabular.headers import normalize_column_name

NAME, SCHEMAS = percent_maps.NAME, percent_maps.SCHEMAS
FORMAT_DESCRIPTION = "Sofascore shot maps"
COLUMNS = ("shotType", "situation", "bodyPart", ("playerCoordinates.x", "playerCoordinates", "player_x", "x"))

_OUTCOMES = {"goal": "goal", "save": "saved", "miss": "off_target", "block": "blocked", "post": "post"}
_BODY_PARTS = {"right-foot": "right_foot", "left-foot": "left_foot", "head": "head", "other": "other"}
_PLAY_TYPES = {"penalty": "penalty", "shootout": "penalty", "freekick": "free_kick"}
_PHASES = {"corner": "corner", "freekick": "free_kick", "setpiece": "free_kick", "fastbreak": "counter_attack"}
_PHASES |= dict.fromkeys(("regular", "assisted", "throwinsetpiece", "penalty", "shootout"), "open_play")


def can_read(prefix: bytes) -> bool:
    """Return whether `prefix` starts a Sofascore shot map."""
    return json_tables.is_json_with_keys(prefix, "shotType", "playerCoordinates") or has_columns(prefix, COLUMNS)


def read_shot_columns(table: Table) -> dict[str, pa.Array]:
    """Return the columns that scoring needs, which exclude matches, teams and players."""
    optional = table.optional
    outcomes = table.read_choices(_OUTCOMES, "shotType", required=True)
    situations = table.convert(normalize_column_name, pa.string(), "situation")
    goal_types = table.convert(normalize_column_name, pa.string(), "goalType")
    is_shootout = pc.equal(situations, "shootout").fill_null(False)
    xg = optional.read_numbers("xg", low=0, high=1)
    if not table.has_columns(["goalType"]) and xg.null_count < len(table):
        table.reject(
            pc.and_not(pc.and_(pc.equal(outcomes, "goal"), xg.is_null()), is_shootout),
            "goalType is missing, and this goal has no xg, so it may be an own goal",
        )
    # The shot's origin is measured from the attacked goal line and the shooter's left, unlike the goal mouth.
    x, y = (
        pc.subtract(100.0, json_tables.read_number_field(table, "playerCoordinates", axis, f"player_{axis}", axis))
        for axis in "xy"
    )
    mouth_y, mouth_z = (
        json_tables.read_number_field(optional, "goalMouthCoordinates", axis, f"goal_mouth_{axis}") for axis in "yz"
    )
    zones = pc.utf8_lower(table.read_text("goalMouthLocation"))
    is_mirrored = pc.if_else(pc.greater(mouth_y, 50), pc.ends_with(zones, "right"), pc.ends_with(zones, "left"))
    table.reject(
        is_mirrored, "its goal-mouth y is on the other side from its goalMouthLocation: y is over 50 on the left"
    )
    minutes = optional.read_numbers("time", "minute", low=0, high=200)
    periods = pa.repeat(1, len(table))
    for end_minute in PERIOD_END_MINUTES:
        periods = pc.add(periods, pc.greater(minutes, end_minute).cast(pa.int64()))
    added_minutes = optional.read_numbers("addedTime", low=0, high=999).fill_null(0)
    shots = {
        "outcome": pc.if_else(pc.equal(goal_types, "own").fill_null(False), "own_goal", outcomes),
        "play_type": table.convert(lambda name: _PLAY_TYPES.get(normalize_column_name(name)), pa.string(), "situation"),
        "phase": table.convert(lambda name: _PHASES.get(normalize_column_name(name)), pa.string(), "situation"),
        "body_part": optional.read_choices(_BODY_PARTS, "bodyPart"),
        "x": x,
        "y": y,
        "goal_mouth_y": mouth_y,
        "goal_mouth_z": mouth_z,
        "period": pc.if_else(is_shootout, 5, periods),
        "minute": pc.if_else(is_shootout, 120.0, pc.subtract(pc.add(minutes, added_minutes), 1)),
        "provider_xg": xg,
        "provider_psxg": optional.read_numbers("xgot", low=0, high=1),
    }
    percent_maps.check_positions(shots)
    return shots


def parse_file(file_name: str, content: bytes) -> ParseResult:
    """Parse a shot map into shots, and into matches if it has their ids."""
    table = json_tables.read_json_or_table(content, COLUMNS, ["shotmap"])
    shots = read_shot_columns(table) | matches.read_match_details(table) | {"shot_id": table.read_ids("shot_id", "id")}
    is_home = table.read_flags("isHome", "team_home")
    # Sofascore lists an own goal under the team that gained it.
    shots |= shot_maps.read_named_sides(table, pc.xor(is_home, pc.equal(shots["outcome"], "own_goal")))
    for role, column in (("shooter", "player"), ("goalkeeper", "goalkeeper")):
        ids, names = json_tables.read_field(table, column, "id"), json_tables.read_field(table, column, "name", column)
        shots |= percent_maps.describe_person(role, ids, names)
    return percent_maps.build_parse_result(table, shots, "sofascore")
