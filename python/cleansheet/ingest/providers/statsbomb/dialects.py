"""Derive statsbombpy's columns from other flattenings: StatsBombR's, pandas' `json_normalize` and mplsoccer's."""

from collections.abc import Iterator

import pyarrow as pa
import pyarrow.compute as pc

from cleansheet.ingest.providers.statsbomb.code_ids import CODE_IDS
from cleansheet.tabular import Table

# The columns that identify a table of events, each with its aliases.
COLUMNS = (
    ("shot_outcome", "shot_outcome_name", "outcome_name"),
    ("location", "location_x", "x"),
    ("shot_end_location", "shot_end_location_x", "shot_type_name", "shot_statsbomb_xg"),
)

# StatsBombR has `<column>.name` for each of these.
_NAMED_COLUMNS = (
    *CODE_IDS,
    *("team", "possession_team", "player", "pass_recipient", "substitution_replacement"),
    *("foul_committed_card", "bad_behaviour_card"),
)
# mplsoccer has one column for the same field of several event types.
_EVENT_TYPES = {"shot": "Shot", "pass": "Pass", "goalkeeper": "Goal Keeper"}
_SHARED_COLUMNS = {
    "outcome": "outcome_name",
    "type": "sub_type_name",
    "body_part": "body_part_name",
    "technique": "technique_name",
}


def standardize_columns(table: Table) -> Table:
    """Return a view of `table` with each of statsbombpy's columns that it lacks and that its own columns give."""
    for derive_columns in (_derive_named_columns, _derive_shared_columns, _derive_nested_columns):
        columns = {name: cells for name, cells in derive_columns(table) if not table.has_columns([name])}
        table = table.with_columns(columns) if columns else table
    return table


def _derive_named_columns(table: Table) -> Iterator[tuple[str, pa.Array]]:
    for column in _NAMED_COLUMNS:
        if table.has_columns([f"{column}_name"]):
            yield column, table.read_raw(f"{column}_name")


def _derive_shared_columns(table: Table) -> Iterator[tuple[str, pa.Array]]:
    if not table.has_columns(["outcome_name"]):
        return
    types = table.read_text("type") if table.has_columns(["type"]) else pa.repeat("Shot", len(table))
    for parent, event_type in _EVENT_TYPES.items():
        is_of_type = pc.equal(pc.utf8_lower(types), event_type.lower())
        for key, column in _SHARED_COLUMNS.items():
            if table.has_columns([column]):
                yield f"{parent}_{key}", pc.if_else(is_of_type, table.read_text(column), None)
        if parent != "goalkeeper" and table.has_columns(["end_x", "end_y"]):
            yield f"{parent}_end_location", pc.if_else(is_of_type, _join_coordinates(table, "end_"), None)


def _derive_nested_columns(table: Table) -> Iterator[tuple[str, pa.Array]]:
    for column, prefix in (
        ("location", ""),
        *((column, f"{column}_") for column in ("location", "shot_end_location", "pass_end_location")),
    ):
        if not table.has_columns([column]) and table.has_columns([f"{prefix}x", f"{prefix}y"]):
            yield column, _join_coordinates(table, prefix)
    if table.has_columns(["tactics_lineup"]) and not pa.types.is_nested(table.read_raw("tactics_lineup").type):
        lineups = table.read_text("tactics_lineup")
        # R's deparsed data frames are not read.
        python_lineups = pc.if_else(pc.starts_with(lineups, "["), lineups, None)
        yield "tactics", pc.binary_join_element_wise("{'lineup': ", python_lineups, "}", "")


def _join_coordinates(table: Table, prefix: str) -> pa.Array:
    """Return the columns x, y and z after `prefix` as the repr of a list, or null where x or y is empty."""
    x, y, z = (table.read_numbers(prefix + axis).cast(pa.string()) for axis in "xyz")
    optional_z = pc.binary_join_element_wise(",", z, "").fill_null("")
    return pc.binary_join_element_wise("[", x, ",", y, optional_z, "]", "")
