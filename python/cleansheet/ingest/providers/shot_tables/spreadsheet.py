"""Read the plain shot table described in docs/spreadsheets.md. Its columns are named as in fct_shots."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence

import msgspec
import pyarrow as pa
import pyarrow.compute as pc

from cleansheet.ingest.providers.base import MatchSummary, ParseResult
from cleansheet.ingest.providers.shot_tables import completeness, matches, vocabulary
from cleansheet.ingest.providers.shot_tables.fixtures import Fixture, read_fixtures
from cleansheet.ingest.providers.shot_tables.lengths import (
    METRES_PER_UNIT,
    read_metres,
    read_start_position,
    reject_outside_goal,
)
from cleansheet.tabular import Table, has_columns, read_table
from cleansheet.tabular.headers import normalize_column_name

NAME = "spreadsheet"
FORMAT_DESCRIPTION = "a table of shots (`cleansheet template shots` writes one)"
_POSITION_COLUMNS = (
    f"{stem}_{unit}" for stem in ("start_depth", "x", "goal_mouth_shooter_right") for unit in METRES_PER_UNIT
)
COLUMNS = (
    vocabulary.OUTCOME,
    ("start_depth_m", *vocabulary.SHOOTING_TEAM, *vocabulary.DEFENDING_TEAM, "x", "x_pct", *_POSITION_COLUMNS),
)
_GOAL_AND_SAVE_KEYS = {
    normalize_column_name(alias) for alias, outcome in vocabulary.OUTCOMES.items() if outcome in ("goal", "saved")
}
_COUNTER_ATTACK_KEYS = {
    normalize_column_name(alias) for alias, phase in vocabulary.PHASES.items() if phase == "counter_attack"
}

# Lengths that need no conversion other than their unit.
_LENGTH_BOUNDS_M = {
    "end_depth": (-5, 125),
    "end_shooter_right": (-50, 50),
    "end_height": (-1, 50),
    "goal_mouth_shooter_right": (-50, 50),
    "goal_mouth_height": (0, 50),
    "keeper_depth": (-5, 125),
    "keeper_shooter_right": (-50, 50),
}
_FLOAT_COLUMNS = ("start_depth_m", "start_shooter_right_m", "duration_s", "minute", "period_seconds", "provider_xg")
_CHOICE_COLUMNS = ("outcome", "play_type", "phase", "body_part", "technique", "assist_height", "recorded_goal_zone")
SCHEMAS = {
    "shots": pa.schema(
        matches.MATCH_FIELDS
        | dict.fromkeys((*_CHOICE_COLUMNS, "defenders_json", "gender"), pa.string())
        | dict.fromkeys((*_FLOAT_COLUMNS, "provider_psxg", *(f"{stem}_m" for stem in _LENGTH_BOUNDS_M)), pa.float64())
        | dict.fromkeys(("is_first_time", "is_deflected", "has_coarse_positions", "may_use_provider_xg"), pa.bool_())
        | dict.fromkeys(("period", "shooter_lead"), pa.int64())
    )
}


def can_read(head: bytes) -> bool:
    """Return whether `head` has the header of a plain shot table."""
    return has_columns(head, COLUMNS)


def read_shot_columns(table: Table) -> dict[str, pa.Array]:
    """Return the columns that scoring needs, which exclude matches, teams and players."""
    cells, outcomes = table.optional, _read_outcomes(table)
    depth, right = read_start_position(table)
    lengths = {f"{stem}_m": read_metres(table, stem, *bounds) for stem, bounds in _LENGTH_BOUNDS_M.items()}
    if not table.has_columns(["end_depth_m"]) and table.has_columns(["crossing_shooter_right_m"]):
        lengths["goal_mouth_shooter_right_m"] = read_metres(table, "crossing_shooter_right", -50, 50)
        lengths["goal_mouth_height_m"] = read_metres(table, "crossing_height", 0, 50)
    # `end_depth_m` indicates a provider's trajectory, as in fct_shots, which is not checked against the goal frame.
    if not table.has_columns(["end_depth_m"]):
        is_on_target = pc.is_in(outcomes, pa.array(["goal", "saved", "saved_to_post"]))
        reject_outside_goal(table, is_on_target, lengths["goal_mouth_shooter_right_m"], lengths["goal_mouth_height_m"])
    minutes = cells.read_minutes(*vocabulary.MINUTE)
    periods = _read_periods(cells, minutes)
    table.reject(pc.and_(pc.equal(periods, 5), pc.equal(outcomes, "own_goal")), "a shoot-out has no own goals")
    is_counter_attack = cells.convert(
        lambda text: normalize_column_name(text) in _COUNTER_ATTACK_KEYS, pa.bool_(), *vocabulary.PLAY_TYPE
    )
    return lengths | {
        "outcome": outcomes,
        "start_depth_m": depth,
        "start_shooter_right_m": right,
        "play_type": pc.if_else(
            cells.read_flags("is_penalty", "penalty").fill_null(False),
            "penalty",
            _read_specified_choices(cells, vocabulary.PLAYS, *vocabulary.PLAY_TYPE),
        ),
        "phase": pc.coalesce(
            cells.read_choices(vocabulary.PHASES, "phase"),
            pc.if_else(is_counter_attack, "counter_attack", pa.scalar(None, pa.string())),
        ),
        "body_part": _read_specified_choices(cells, vocabulary.BODY_PARTS, *vocabulary.BODY_PART),
        "technique": cells.read_choices(vocabulary.TECHNIQUES, "technique"),
        "assist_height": cells.read_choices(vocabulary.ASSIST_HEIGHTS, "assist_height"),
        "recorded_goal_zone": cells.read_choices(vocabulary.ZONES, "goal_zone_shooter_view"),
        "is_first_time": cells.read_flags("is_first_time", "first_time"),
        "is_deflected": cells.read_flags("is_deflected", "deflected", "deflection"),
        "has_coarse_positions": cells.read_flags("has_coarse_positions"),
        "duration_s": cells.read_numbers("duration_s", low=0, high=600),
        "defenders_json": cells.convert(_validate_positions, pa.string(), "defenders_json"),
        "period": periods,
        "minute": minutes,
        "period_seconds": cells.read_numbers("period_seconds", low=-3600, high=7200),
        "shooter_lead": pc.round(cells.read_numbers("shooter_lead", low=-99, high=99)).cast(pa.int64()),
        "provider_xg": cells.read_numbers("provider_xg", low=0, high=1),
        "provider_psxg": cells.read_numbers("provider_psxg", low=0, high=1),
        "may_use_provider_xg": pc.equal(table.read_text("psxg_model"), "psxg_with_provider_xg"),
    }


def parse_file(name: str, content: bytes) -> ParseResult:
    """Parse a plain shot table into shots and their matches."""
    shots, fixtures, rejections = read_shots(read_table(content, COLUMNS))
    return build_result(shots, [fixtures[index] for index in shots["event_order"].to_pylist()], rejections)


def read_shots(table: Table) -> tuple[pa.Table, list[Fixture], tuple[str, ...]]:
    """Return the valid shots of `table`, the match of each of its rows, and the rejection messages.

    A decision that depends on more than one match of `table` needs a matching condition in `small_files`.
    """
    columns = read_shot_columns(table)
    match_columns, fixtures = read_fixtures(table, columns["outcome"])
    columns |= match_columns | {"shot_id": table.read_ids("shot_id"), "has_match": pa.repeat(True, len(table))}
    scores = completeness.read_scores(table, columns)
    filter_warning = completeness.detect_filtering(table, columns)
    table.note_unread_columns(vocabulary.COMMENT_COLUMNS)
    shots = matches.select_unique_shots(table, columns, fixtures)
    mismatches = dict(completeness.find_score_mismatches(shots, fixtures, scores)) if scores else {}
    shot_fixtures = [fixtures[index] for index in shots["event_order"].to_pylist()]
    shots = matches.mark_incomplete(shots, [bool(filter_warning) or key in mismatches for key in shot_fixtures])
    rejections = (*table.list_rejections(), *mismatches.values(), *filter(None, [filter_warning]))
    return shots.select(SCHEMAS["shots"].names).cast(SCHEMAS["shots"]), fixtures, rejections


def build_result(shots: pa.Table, shot_fixtures: Sequence[Fixture], rejections: tuple[str, ...]) -> ParseResult:
    """Return the result for `shots`, whose matches are `shot_fixtures`."""
    summaries = tuple(
        MatchSummary(str(fixture.get_match_id()), shot_count, fixture_key=repr(tuple(fixture)))
        for fixture, shot_count in Counter(shot_fixtures).items()
    )
    return ParseResult({"shots": shots}, summaries, rejections)


def _read_outcomes(table: Table) -> pa.Array:
    """Read the outcomes. "On target" is rejected if the table has no word for a goal or a save, as it may be either."""
    texts = table.read_text(*vocabulary.OUTCOME).unique().drop_null().to_pylist()
    is_specific = not _GOAL_AND_SAVE_KEYS.isdisjoint(map(normalize_column_name, texts))
    aliases = vocabulary.OUTCOMES | (vocabulary.ON_TARGET_OUTCOMES if is_specific else {})
    return table.read_choices(aliases, *vocabulary.OUTCOME, required=True)


def _read_specified_choices(table: Table, aliases: Mapping[str, str], *names: str) -> pa.Array:
    choices = table.read_choices(aliases, *names)
    return pc.if_else(pc.equal(choices, vocabulary.UNSPECIFIED), None, choices)


def _read_periods(table: Table, minutes: pa.Array) -> pa.Array:
    """Read the periods. Where one is missing, infer the half from `minutes`, not counting added time."""
    added_minutes = table.convert(
        lambda text: int(match[1]) if (match := re.search(r"\+ ?(\d{1,3})", text)) else 0,
        pa.int64(),
        *vocabulary.MINUTE,
    )
    half_minutes = pc.fill_null_forward(table.read_numbers(*vocabulary.HALF_MINUTES, low=5, high=45)).fill_null(45)
    halves = pc.if_else(pc.less(pc.subtract(minutes, added_minutes), pc.add(half_minutes, 1)), 1, 2)
    periods = table.read_choices(vocabulary.PERIODS, *vocabulary.PERIOD).cast(pa.int64())
    return pc.if_else(table.read_flags("is_shootout").fill_null(False), 5, pc.coalesce(periods, halves))


def _validate_positions(text: str) -> str:
    try:
        msgspec.json.decode(text, type=list[tuple[float, float]])
    except msgspec.DecodeError:
        raise ValueError("not a list of [depth_m, shooter_right_m]") from None
    return text
