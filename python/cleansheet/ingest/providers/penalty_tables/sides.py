"""Read the side of the kick and of the dive, each of which is in the keeper's view or the shooter's."""

import pyarrow as pa
import pyarrow.compute as pc

from cleansheet.errors import UnreadableFileError
from cleansheet.ingest.providers.penalty_tables.vocabulary import DIVE_NAMES, KICK_SIDE_NAMES, SIDES, list_view_columns
from cleansheet.tabular import Table

_VIEWS = ("keeper", "shooter")
# A keeper who saves has dived toward the ball, so this many saves with this much agreement show the dives' view.
_MIN_SAVE_COUNT = 3
_MIN_AGREEMENT = 0.8


def read_sides(table: Table, outcomes: pa.Array) -> dict[str, pa.Array]:
    """Return the columns `side_<view>_view` and `dive_<view>_view`.

    Raise UnreadableFileError if the kick's side is in a column that states no view.
    """
    if table.has_columns([KICK_SIDE_NAMES]) and not _has_view_column(table, KICK_SIDE_NAMES):
        raise UnreadableFileError(_describe_missing_view(table, KICK_SIDE_NAMES))
    sides, dives = _read_views(table, KICK_SIDE_NAMES), _read_views(table, DIVE_NAMES)
    if table.has_columns([DIVE_NAMES]) and not _has_view_column(table, DIVE_NAMES):
        dives = _infer_dive_view(table, sides, outcomes)
    return {
        f"{prefix}_{view}_view": column
        for prefix, columns in (("side", sides), ("dive", dives))
        for view, column in zip(_VIEWS, columns, strict=True)
    }


def _has_view_column(table: Table, names: tuple[str, ...]) -> bool:
    return table.has_columns([list_view_columns(names, *_VIEWS)])


def _describe_missing_view(table: Table, names: tuple[str, ...]) -> str:
    return (
        f"the column {table.get_column_name(*names)} does not say whose left is meant: name it "
        f"{names[0]}_keeper_view (seen from the goal) or {names[0]}_shooter_view (seen from behind the taker)"
    )


def _read_views(table: Table, names: tuple[str, ...]) -> list[pa.Array]:
    """Return the keeper's view and the shooter's, both null where they conflict."""
    columns = [table.optional.read_choices(SIDES, *list_view_columns(names, view)) for view in _VIEWS]
    is_central = [pc.equal(column, "centre") for column in columns]
    is_conflict = pc.or_(pc.xor(*is_central), pc.and_not(pc.equal(*columns), is_central[0])).fill_null(False)
    table.optional.reject(
        is_conflict,
        f"{names[0]}_keeper_view and {names[0]}_shooter_view disagree: the keeper's left is the shooter's right",
    )
    return [pc.if_else(is_conflict, None, column) for column in columns]


def _infer_dive_view(table: Table, sides: list[pa.Array], outcomes: pa.Array) -> list[pa.Array]:
    """Return the dives of a column that states no view, in the view that the saves show.

    If they show none, keep only the central dives, which are the same in both views.
    """
    dives, no_dives = table.optional.read_choices(SIDES, *DIVE_NAMES), table.get_null_column(pa.string())
    is_lateral = pc.not_equal(dives, "centre")
    is_keeper_view = pc.coalesce(pc.equal(dives, sides[0]), pc.not_equal(dives, sides[1]))
    is_lateral_save = pc.and_(pc.equal(outcomes, "saved"), pc.not_equal(pc.coalesce(*sides), "centre"))
    votes = is_keeper_view.filter(pc.and_(is_lateral, is_lateral_save))
    if len(votes) >= _MIN_SAVE_COUNT and max(votes.true_count, votes.false_count) >= _MIN_AGREEMENT * len(votes):
        return [dives, no_dives] if votes.true_count > votes.false_count else [no_dives, dives]
    if is_lateral.true_count:
        table.notes.append(
            f"{_describe_missing_view(table, DIVE_NAMES)}. The table's saves do not show which, so its dives to the "
            "left and right are not read"
        )
    return [pc.if_else(is_lateral, None, dives), no_dives]
