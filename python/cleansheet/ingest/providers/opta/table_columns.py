"""Read the columns of an event table, under the names that soccerdata, socceraction and WhoScored's scrapers use."""

import re
from collections.abc import Callable

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from cleansheet.errors import UnreadableFileError
from cleansheet.ingest.providers.opta import table_cells
from cleansheet.ingest.providers.opta.rows import SHOT_TYPES
from cleansheet.tabular import Table

_TYPE = ("type_id", "type", "event_type", "type_value", "type_display_name", "type_name")
_PERIOD = ("period_id", "period", "period_value", "period_display_name", "period_name")
_MINUTE = ("minute", "min", "time_min")
_OUTCOME = ("outcome_type_id", "outcome_type", "outcome_type_value", "outcome_type_display_name", "outcome")
_TEAM_ID, _TEAM_NAME = ("team_id", "contestant_id"), ("team_name", "team")
_X, _Y = ("x", "start_x"), ("y", "start_y")
_QUALIFIERS = ("qualifiers", "qualifier")
_WHOSCORED_COLUMNS = (
    *("expanded_minute", "outcome_type", "outcome_type_display_name", "satisfied_events_types"),
    *("is_touch", "touch", "is_shot", "related_player_id"),
)
# Other providers' tables have none of these.
IDENTIFYING_COLUMNS = ((*_QUALIFIERS, "expanded_minute", "satisfied_events_types"), _TYPE)
REQUIRED_COLUMNS = (_TYPE, _PERIOD, _MINUTE, (*_TEAM_ID, *_TEAM_NAME), _X, _Y)

# The factors by which scrapers scale x and y, to a pitch of 105 by 68 and one of 120 by 80.
_METRIC_SCALES, _YARD_SCALES = {"x": 1.05, "y": 0.68}, {"x": 1.2, "y": 0.8}
# The posts are at 45.2 and 54.8.
_MIN_GOAL_MOUTH_Y = 44
_SAVED_SHOT_TYPE, _GOAL_TYPE = 15, 16
_SCORE_PATTERN = re.compile(r"\*?(\d{1,2}) ?[:-] ?(\d{1,2})\*?")


def detect_id_issuer(table: Table) -> str:
    """Return the provider whose ids `table` has. socceraction writes the same columns for all three."""
    if table.has_columns([_WHOSCORED_COLUMNS]):
        return "whoscored"
    team_ids = table.read_ids(*_TEAM_ID).unique().drop_null().to_pylist()
    return "opta" if all(map(str.isdigit, team_ids)) else "statsperform"


def has_qualifiers(table: Table) -> bool:
    """Return whether `table` has the qualifiers, which alone mark a block, a cross or a goal kick."""
    return table.has_columns([_QUALIFIERS])


def read_columns(table: Table) -> tuple[pa.Table, list[dict[int, str]]]:
    """Return the columns that are used, under standard names and with `is_rejected`, and each row's qualifiers."""
    columns = _read_event_columns(table) | _read_match_columns(table)
    qualifiers = _read_qualifiers(table, columns["type_id"], columns.pop("goal_mouth_y"))
    return pa.table(columns | {"is_rejected": pa.array(table.is_rejected)}), qualifiers


def _read_event_columns(table: Table) -> dict[str, pa.Array]:
    """Return the columns that describe an event. An invalid cell rejects its row."""
    team_names, player_names = table.read_text(*_TEAM_NAME), table.read_text("player_name", "player", "name")
    team_ids = table.read_ids(*_TEAM_ID, required=True) if table.has_columns([_TEAM_ID]) else team_names
    table.reject(team_ids.is_null(), "it has no team")
    type_ids = _read_codes(table, table_cells.parse_event_type, _TYPE, required=True)
    columns = {
        **_read_event_ids(table),
        "type_id": type_ids,
        "period_id": _read_codes(table, table_cells.parse_period, _PERIOD, required=True),
        "minute": table.read_numbers(*_MINUTE, low=0, high=32_767, required=True),
        "second": table.read_numbers("second", "sec", "time_sec", low=0, high=60),
        "outcome": _read_codes(table, table_cells.parse_outcome, _OUTCOME),
        "team_id": team_ids,
        "team_name": team_names,
        "player_id": table.read_ids("player_id") if table.has_columns(["player_id"]) else player_names,
        "player_name": player_names,
        "x": _read_coordinates(table, "x", *_X),
        "y": _read_coordinates(table, "y", *_Y),
        "goal_mouth_y": _read_coordinates(table, "y", "goal_mouth_y"),
    }
    _validate_shot_positions(type_ids, columns["y"], columns["goal_mouth_y"])
    return columns


def _read_match_columns(table: Table) -> dict[str, pa.Array]:
    """Return the columns that describe an event's match. An invalid cell is null."""
    optional = table.optional
    return {
        "match_id": table.read_ids("match_id", "game_id"),
        "label": table.read_text("game", "match_string", "match", "match_name", "fixture"),
        "date": optional.read_dates("match_date", "start_date", "game_date", "date", "start_time"),
        "timestamp": table.read_text("timestamp"),
        "competition_id": table.read_ids("competition_id"),
        "competition_name": table.read_text("league", "competition_name", "competition"),
        "season_id": table.read_ids("season_id"),
        "season_name": table.read_ids("season", "season_name"),
        "side": table.read_text("h_a", "side", "home_away"),
        "opponent_name": table.read_text("opposition_team_name", "opponent_name", "opponent"),
        "home_team_id": table.read_ids("home_team_id"),
        "away_team_id": table.read_ids("away_team_id"),
        "home_team_name": table.read_text("home_team_name", "home_team"),
        "away_team_name": table.read_text("away_team_name", "away_team"),
        # The score after extra time includes the goals of normal time.
        "score": pc.coalesce(
            *(optional.convert(_parse_score, pa.list_(pa.int64()), name) for name in ("et_score", "ft_score"))
        ),
    }


def _parse_score(text: str) -> list[int]:
    if not (match := _SCORE_PATTERN.fullmatch(text)):
        raise ValueError("not a score such as 1 : 2")
    return [int(match[1]), int(match[2])]


def _read_codes(
    table: Table, parse: Callable[[str], int], names: tuple[str, ...], *, required: bool = False
) -> pa.Array:
    """Return each row's code from the first of the columns `names` that has one, as tables repeat it in several."""
    codes = table.get_null_column(pa.int64())
    for name in names:
        if codes.null_count:
            cells = table.read_raw(name)
            if pa.types.is_struct(cells.type) and "value" in cells.type.names:
                codes = pc.coalesce(codes, pc.struct_field(cells, "value").cast(pa.int64()))
            else:
                codes = pc.coalesce(codes, table.convert(parse, pa.int64(), name))
    if required:
        table.reject(codes.is_null(), f"{table.get_column_name(*names)} is empty")
    return codes


def _read_event_ids(table: Table) -> dict[str, pa.Array]:
    """Return `id`, which is unique in a match, and `event_id`, which counts a team's events.

    Without an `id` column, `event_id` may be either. Ids that a spreadsheet has rounded, as to 2.5E+09, are ignored.
    """
    ids, sequence_numbers = table.read_ids("id"), table.read_ids("event_id")
    if not pc.all(pc.match_substring_regex(sequence_numbers, r"^\d{1,5}$")).as_py():
        ids, sequence_numbers = pc.coalesce(ids, sequence_numbers), table.get_null_column(pa.string())
    if not pc.all(pc.match_substring_regex(ids, r"^\d+(\.\d)?$")).as_py():
        ids = table.get_null_column(pa.string())
    return {"id": ids, "event_id": sequence_numbers.cast(pa.int64())}


def _read_coordinates(table: Table, axis: str, *names: str) -> pa.Array:
    """Return a coordinate on Opta's scale. Its values have one decimal, which reveals a column that was scaled."""
    coordinates = table.read_numbers(*names, low=-10, high=130)
    values = np.unique(coordinates.drop_null().to_numpy())

    def has_one_decimal(scale: float) -> bool:
        tenths = values / scale * 10
        return len(values) == 0 or bool(np.mean(np.abs(tenths - tenths.round()) < 1e-3) > 0.9)

    if not has_one_decimal(1):
        if has_one_decimal(_METRIC_SCALES[axis]):
            coordinates = pc.round(pc.divide(coordinates, _METRIC_SCALES[axis]), 1)
        elif has_one_decimal(_YARD_SCALES[axis]):
            raise UnreadableFileError(
                f"{table.get_column_name(*names)} was scaled to a pitch of 120 by 80, whose y axis may point either "
                "way: save Opta's coordinates from 0 to 100"
            )
    table.reject(pc.greater(coordinates, 110), f"{table.get_column_name(*names)} is outside 0 to 100")
    return coordinates


def _validate_shot_positions(type_ids: pa.Array, y: pa.Array, goal_mouth_y: pa.Array) -> None:
    """Raise `UnreadableFileError` if shots are not centred on y = 50, as when they were scaled and then rounded."""
    shot_y = y.filter(pc.is_in(type_ids, pa.array(SHOT_TYPES, pa.int64()))).drop_null()
    aim_y = goal_mouth_y.filter(pc.is_in(type_ids, pa.array([_SAVED_SHOT_TYPE, _GOAL_TYPE]))).drop_null()
    for name, values, min_count, low in (("y", shot_y, 20, 40), ("goal_mouth_y", aim_y, 1, _MIN_GOAL_MOUTH_Y)):
        if len(values) >= min_count and (median := np.median(values)) < low:
            raise UnreadableFileError(f"expected coordinates from 0 to 100, but the shots' median {name} is {median:g}")


def _read_qualifiers(table: Table, type_ids: pa.Array, goal_mouth_y: pa.Array) -> list[dict[int, str]]:
    """Return each row's qualifiers, including those that a scraper moved to a column of their own."""
    rows: list[dict[int, str]] = []
    is_invalid = np.zeros(len(table), bool)
    cells = table.read_raw(*_QUALIFIERS)
    is_nested = pa.types.is_nested(cells.type)
    for index, cell in enumerate((cells if is_nested else table.read_text(*_QUALIFIERS)).to_pylist()):
        try:
            rows.append(table_cells.parse_qualifiers(cell))
        except ValueError:
            rows.append({})
            is_invalid[index] = True
    table.reject(is_invalid, f"{table.get_column_name(*_QUALIFIERS)} is not a list of qualifiers")
    is_shot, is_pass = (pc.is_in(type_ids, pa.array(types, pa.int64())) for types in (SHOT_TYPES, (1, 2)))
    for qualifier_id, is_applicable, column in (
        (9, is_shot, table.optional.read_flags("is_penalty", "penalty")),
        (28, is_shot, table.optional.read_flags("is_own_goal", "own_goal", "goal_own")),
        (102, is_shot, goal_mouth_y),
        (103, is_shot, table.optional.read_numbers("goal_mouth_z", low=0, high=110)),
        (140, is_pass, _read_coordinates(table, "x", "end_x")),
        (141, is_pass, _read_coordinates(table, "y", "end_y")),
        (146, is_shot, _read_coordinates(table, "x", "blocked_x")),
    ):
        for index, value in zip(
            pc.indices_nonzero(is_applicable).to_pylist(), column.filter(is_applicable).to_pylist(), strict=True
        ):
            if value is not None and value is not False:
                rows[index].setdefault(qualifier_id, "" if value is True else f"{value:g}")
    return rows
