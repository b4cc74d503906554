"""Read the optional table that maps ids from different providers to one keeper."""

import re

import pyarrow as pa

from cleansheet.common.names import make_identity_key
from cleansheet.ingest.providers.base import ParseResult
from cleansheet.tabular import has_columns, read_table

NAME = "mapping"
FORMAT_DESCRIPTION = "a keeper mapping (columns person, provider and goalkeeper_id)"
SCHEMAS = {
    "keepers": pa.schema(
        dict.fromkeys(("person", "id_provider", "goalkeeper_id", "place_in_file", "match_id"), pa.string())
        | {"row_number": pa.int64()}
    )
}
COLUMNS = ("person", "provider", "goalkeeper_id")


def can_read(head: bytes) -> bool:
    """Return whether `head` has the header of a keeper mapping."""
    return has_columns(head, COLUMNS)


def parse_file(name: str, content: bytes) -> ParseResult:
    """Parse a keeper mapping."""
    table = read_table(content, COLUMNS)
    rows = {
        "person": table.convert(_normalize_person, pa.string(), "person", required=True),
        "id_provider": table.convert(normalize_provider, pa.string(), "provider", required=True),
        "goalkeeper_id": table.read_ids("goalkeeper_id", required=True),
        "place_in_file": pa.array(map(table.describe_row, range(len(table))), pa.string()),
        "match_id": pa.nulls(len(table), pa.string()),
        "row_number": pa.array(range(len(table)), pa.int64()),
    }
    return ParseResult(
        {"keepers": table.select_valid_rows(rows).cast(SCHEMAS["keepers"])}, rejected_rows=table.list_rejections()
    )


def _normalize_person(person: str) -> str:
    if not (key := make_identity_key(person)):
        raise ValueError("which has no letter or digit")
    return key


def normalize_provider(name: str) -> str:
    """Return `name` in lower case without whitespace, so "Stats Perform" becomes "statsperform"."""
    return re.sub(r"\s", "", name.lower())
