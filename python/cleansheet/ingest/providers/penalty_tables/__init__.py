"""Read manually entered penalties, in the template's format or that of a shipped column mapping."""

from contextlib import suppress

import pyarrow as pa
import pyarrow.compute as pc

from cleansheet.errors import UnreadableFileError
from cleansheet.ingest.providers.base import ParseResult
from cleansheet.ingest.providers.penalty_tables import vocabulary
from cleansheet.ingest.providers.penalty_tables.duplicates import find_duplicate_rows
from cleansheet.ingest.providers.penalty_tables.mapping import load_shipped_mappings
from cleansheet.ingest.providers.penalty_tables.sides import read_sides
from cleansheet.ingest.providers.shot_tables import matches
from cleansheet.ingest.providers.shot_tables.vocabulary import GENDERS
from cleansheet.tabular import Table, has_columns, read_table
from cleansheet.tabular.readers import MissingHeaderError

NAME = "penalty_table"
FORMAT_DESCRIPTION = "penalty tables (`cleansheet template penalties`)"
MAX_KICKS = 200_000

_SIDE_COLUMNS = vocabulary.KICK_SIDE_COLUMNS + vocabulary.list_view_columns(
    vocabulary.KICK_SIDE_NAMES, "keeper", "shooter"
)
# A side that states no view is detected too, so that the file is rejected with a specific reason.
COLUMNS = (_SIDE_COLUMNS + vocabulary.KICK_SIDE_NAMES, (*vocabulary.TAKER_COLUMNS, "team"))
_ENTITY_COLUMNS = {
    "taker": vocabulary.TAKER_COLUMNS,
    "goalkeeper": ("goalkeeper", "goalkeeper_name", "keeper"),
    "team": ("team", "team_name"),
    "opponent": ("opponent", "opponent_name"),
}
_TEXT_COLUMNS = (
    "match_id",
    "team_category",
    "foot",
    "height",
    "outcome",
    *vocabulary.KICK_SIDE_COLUMNS,
    "dive_keeper_view",
    "dive_shooter_view",
)
SCHEMAS = {
    "kicks": pa.schema(
        {
            f"{prefix}_{suffix}": pa.string()
            for prefix in (*_ENTITY_COLUMNS, "competition", "season")
            for suffix in ("id", "name")
        }
        | dict.fromkeys(_TEXT_COLUMNS, pa.string())
        | dict.fromkeys(("kick_number", "minute", "taker_lead"), pa.float64())
        | {"match_date": pa.date32(), "is_shootout": pa.bool_(), "place": pa.int64()}
    )
}


def can_read(head: bytes) -> bool:
    """Return whether `head` has the header of a penalty table."""
    if any(has_columns(head, mapping.required_columns) for mapping in load_shipped_mappings()):
        return True
    # Team sheets and passes have a player and a side too.
    distinctive_columns = (*_SIDE_COLUMNS, "taker", "taker_name", "penalty_taker", "kicker")
    return has_columns(head, [*COLUMNS, distinctive_columns])


def parse_file(name: str, content: bytes) -> ParseResult:
    """Parse a penalty table into kicks."""
    return read_kicks(_read_penalty_table(content))


def check_columns(table: Table) -> None:
    """Raise UnreadableFileError unless the mapped `table` has a side column and a taker or team column."""
    if not table.has_columns(COLUMNS):
        raise UnreadableFileError(
            f"the mapping must give {' or '.join(vocabulary.KICK_SIDE_COLUMNS)}, and taker or team"
        )


def read_kicks(table: Table) -> ParseResult:
    """Convert a table with the template's columns to kicks.

    Parameters
    ----------
    table : Table
        One row per kick. Invalid rows are rejected in place.

    Returns
    -------
    ParseResult
        The table `kicks`, and a message for each rejected row, invalid cell and unread column.

    Raises
    ------
    UnreadableFileError
        If `table` has over MAX_KICKS rows, or a side column that does not state its viewpoint.
    """
    if len(table) > MAX_KICKS:
        raise UnreadableFileError(f"it has {len(table):,} rows, and the limit for a penalty table is {MAX_KICKS:,}")
    optional = table.optional
    outcomes = _read_outcomes(optional)
    columns = matches.read_match_details(optional) | read_sides(table, outcomes)
    for prefix, names in _ENTITY_COLUMNS.items():
        columns |= matches.read_named_entity(optional, prefix, *names)
    genders, age_groups = optional.read_choices(GENDERS, "gender", "sex"), optional.read_text("age_group")
    columns |= {
        "match_id": optional.read_ids("match", "match_id"),
        "team_category": pc.coalesce(pc.binary_join_element_wise(genders, age_groups, " "), genders, age_groups),
        "foot": optional.read_choices(vocabulary.FEET, "foot"),
        "height": optional.read_choices(vocabulary.HEIGHTS, "height"),
        "outcome": outcomes,
        "is_shootout": optional.read_flags("is_shootout", "shootout"),
        "kick_number": optional.read_numbers("kick_number", low=1, high=200),
        "minute": optional.read_minutes("minute"),
        "taker_lead": _read_taker_leads(optional),
    }
    side_or_outcome = pc.coalesce(*(columns[name] for name in (*vocabulary.KICK_SIDE_COLUMNS, "outcome")))
    table.reject(side_or_outcome.is_null(), "it has neither a valid side nor a valid outcome")
    table.reject(find_duplicate_rows(pa.table(columns)), "it repeats an earlier row, and the kick counts once")
    table.note_unread_columns()
    columns["place"] = pa.array(range(1, len(table) + 1), pa.int64())
    kicks = table.select_valid_rows(columns).select(SCHEMAS["kicks"].names).cast(SCHEMAS["kicks"])
    return ParseResult({"kicks": kicks}, rejected_rows=table.list_rejections(), penalty_count=len(kicks))


def _read_penalty_table(content: bytes) -> Table:
    for mapping in load_shipped_mappings():
        with suppress(MissingHeaderError):
            return mapping.apply(content)
    return read_table(content, COLUMNS)


def _read_outcomes(table: Table) -> pa.Array:
    """Return outcomes, falling back to the flag columns. "missed" is off target only if the table records saves."""
    outcomes = table.read_choices(vocabulary.OUTCOMES, "outcome", "result")
    missed = "off_target" if "saved" in outcomes.unique().to_pylist() else "not_scored"
    failures = pc.if_else(table.read_flags("is_on_target", "on_target"), "saved", "off_target").fill_null("not_scored")
    flagged = pc.if_else(table.read_flags("is_goal", "goal", "scored"), "goal", failures)
    return pc.coalesce(pc.if_else(pc.equal(outcomes, "missed"), missed, outcomes), flagged)


def _read_taker_leads(table: Table) -> pa.Array:
    explicit_leads = table.read_numbers("taker_lead", low=-99, high=99)
    if not table.has_columns(["home_goals", "away_goals", "venue"]):
        return explicit_leads
    home_lead = pc.subtract(*(table.read_numbers(name, low=0, high=99) for name in ("home_goals", "away_goals")))
    is_home = pc.equal(table.read_choices(vocabulary.VENUES, "venue"), "home")
    return pc.coalesce(explicit_leads, pc.if_else(is_home, home_lead, pc.negate(home_lead)))
