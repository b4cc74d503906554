"""The raw table that Sofascore and Understat share. Both sites use Opta's coordinates, from 0 to 100."""

from collections.abc import Mapping

import pyarrow as pa
import pyarrow.compute as pc

from cleansheet.ingest.providers.base import ParseResult
from cleansheet.ingest.providers.shot_tables import lengths, matches, shot_maps
from cleansheet.tabular import Table

NAME = "percent_map"
# The shooter attacks x = 100, and y rises to the shooter's left. `minute` counts from 0 and includes added time.
SCHEMAS = {
    "shots": pa.schema(
        shot_maps.MAP_FIELDS
        | dict.fromkeys(("outcome", "play_type", "phase", "body_part"), pa.string())
        | dict.fromkeys(("x", "y", "goal_mouth_y", "goal_mouth_z", "minute"), pa.float64())
        | {"period": pa.int64(), "provider_xg": pa.float64(), "provider_psxg": pa.float64()}
    )
}
_METRES_PER_PERCENT = 1.05


def check_positions(shots: Mapping[str, pa.Array]) -> None:
    """Raise UnreadableFileError if `shots` are measured from the wrong end of the pitch."""
    lengths.check_shot_distances(_estimate_depths(shots).filter(pc.not_equal(shots["outcome"], "own_goal")))


def describe_person(role: str, ids: pa.Array, names: pa.Array) -> dict[str, pa.Array]:
    """Return the columns `<role>_id` and `<role>_name`. Where `ids` is null, the id is derived from the name."""
    person = Table(pa.table({"id": ids, "name": names}))
    columns = matches.read_named_entity(person, role, "name")
    return columns | {f"{role}_id": pc.coalesce(person.read_ids("id"), columns[f"{role}_id"])}


def build_parse_result(table: Table, shots: Mapping[str, pa.Array], provider: str) -> ParseResult:
    """Group `shots` into matches. See `shot_maps.build_parse_result`."""
    outcomes = shots["outcome"]
    is_own_goal = pc.equal(outcomes, "own_goal")
    categories = {
        "is_own_goal": is_own_goal,
        "is_goal": pc.or_(pc.equal(outcomes, "goal"), is_own_goal),
        "is_save": pc.equal(outcomes, "saved"),
        "is_penalty": pc.if_else(
            shots["phase"].is_valid(), pc.equal(shots["play_type"].fill_null(""), "penalty"), None
        ),
        "is_header": pc.equal(shots["body_part"], "head"),
        "period_number": shots["period"],
        "depth_m": _estimate_depths(shots),
    }
    return shot_maps.build_parse_result(table, shots, categories, SCHEMAS["shots"], provider)


def _estimate_depths(shots: Mapping[str, pa.Array]) -> pa.Array:
    return pc.multiply(pc.subtract(100, shots["x"]), _METRES_PER_PERCENT)
