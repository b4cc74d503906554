"""Read corrections, which override the keeper or outcome of a shot or own goal without editing provider files."""

import pyarrow as pa
import pyarrow.compute as pc

from cleansheet.ingest.providers.base import ParseResult
from cleansheet.ingest.providers.shot_tables import vocabulary
from cleansheet.tabular import has_columns, read_table
from cleansheet.tabular.templates import TemplateColumn

NAME = "corrections"
FORMAT_DESCRIPTION = "corrections to their shots (`cleansheet template corrections`)"
_CORRECTION_COLUMNS = ("corrected_outcome", "corrected_goalkeeper_id", "corrected_goalkeeper_name")
COLUMNS = (("shot_id", "shot_key", "own_goal_key"), (*_CORRECTION_COLUMNS, "corrected_goalkeeper"))
SCHEMAS = {
    "shots": pa.schema(
        dict.fromkeys(
            ("row_name", "shot_provider", "match_id", "shot_id", "shot_key", *_CORRECTION_COLUMNS), pa.string()
        )
    )
}
TEMPLATE = (
    TemplateColumn("provider", "As in fct_shots. Required only if shot_id matches more than one shot."),
    TemplateColumn("match_id", "As in fct_shots. Required only if shot_id matches more than one shot."),
    TemplateColumn("shot_id", "As in fct_shots."),
    TemplateColumn("own_goal_key", "As in fct_own_goals, instead of shot_id, to correct an own goal."),
    TemplateColumn(
        "corrected_outcome", "Leave it empty to keep the outcome.", vocabulary.list_choices(vocabulary.OUTCOMES)
    ),
    TemplateColumn(
        "corrected_goalkeeper_id", "As in dim_goalkeepers. For a keeper who is not there, give an id and a name."
    ),
    TemplateColumn("corrected_goalkeeper_name", "Enough by itself for a keeper who is in dim_goalkeepers."),
    TemplateColumn("note", "The reason for the correction. It is not read."),
)


def can_read(head: bytes) -> bool:
    """Return whether `head` has the header of a corrections table."""
    return has_columns(head, COLUMNS)


def parse_file(name: str, content: bytes) -> ParseResult:
    """Parse the valid rows that correct at least one value."""
    table = read_table(content, COLUMNS)
    columns = {
        "row_name": pa.array([table.describe_row(row) for row in range(len(table))], pa.string()),
        "shot_provider": pc.utf8_lower(table.read_text("provider")),
        "match_id": table.read_ids("match_id"),
        "shot_id": table.read_ids("shot_id"),
        "shot_key": pc.coalesce(table.read_text("shot_key"), table.read_text("own_goal_key")),
        "corrected_outcome": table.read_choices(vocabulary.OUTCOMES, "corrected_outcome"),
        "corrected_goalkeeper_id": table.read_ids("corrected_goalkeeper_id"),
        "corrected_goalkeeper_name": table.read_text("corrected_goalkeeper_name", "corrected_goalkeeper"),
    }
    table.reject(pc.coalesce(columns["shot_id"], columns["shot_key"]).is_null(), "shot_id is empty")
    has_correction = pc.coalesce(*(columns[column] for column in _CORRECTION_COLUMNS)).is_valid()
    # In a copy of a mart with a column of corrections added, most rows have no correction.
    if not table.has_columns(["is_simulated"]):
        table.reject(pc.invert(has_correction), "every corrected_ column is empty")
    return ParseResult(
        {"shots": pa.table(columns).filter(pc.and_not(has_correction, table.is_rejected))}, (), table.list_rejections()
    )
