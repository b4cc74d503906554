"""Find StatsBomb's ids of the players and teams that an export identifies only by name."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property

import msgspec
import pyarrow as pa
import pyarrow.compute as pc

from cleansheet.ingest.providers.statsbomb.structs import BaseStruct, NamedEntity, Tactics
from cleansheet.tabular import Table

_PLAYER_SCHEMA = pa.schema(dict.fromkeys(("team", "name", "id"), pa.string()))


class _FrameEntry(BaseStruct):
    player: NamedEntity | None = None


class PlayerIndex:
    """The player ids in a table's `player_id` column, line-ups and freeze frames.

    Parameters
    ----------
    table : Table
        The export.
    tactics, freeze_frames : pyarrow.Array
        Each row's `tactics` and `shot_freeze_frame` as JSON, or null.
    """

    def __init__(self, table: Table, tactics: pa.Array, freeze_frames: pa.Array) -> None:
        self._table, self._tactics, self._freeze_frames = table, tactics, freeze_frames

    def find_ids(self, names: pa.Array) -> pa.Array:
        """Return the only id that each row's name has in that row's team, or else in the table, or else null."""
        team_keys = pc.binary_join_element_wise(self._players["team"], self._players["name"], "\n")
        row_keys = pc.binary_join_element_wise(self._table.read_text("team"), names, "\n")
        return pc.coalesce(
            _look_up_ids(row_keys, team_keys, self._players["id"]),
            _look_up_ids(names, self._players["name"], self._players["id"]),
        )

    @cached_property
    def _players(self) -> pa.Table:
        columns = [self._table.read_text("team"), self._table.read_text("player"), self._table.read_ids("player_id")]
        nested_players = [
            {"team": team, "name": player.name, "id": str(player.id)} for team, player in self._iter_nested_players()
        ]
        tables = [pa.table(columns, schema=_PLAYER_SCHEMA), pa.Table.from_pylist(nested_players, _PLAYER_SCHEMA)]
        return pa.concat_tables(tables).group_by(_PLAYER_SCHEMA.names).aggregate([])

    def _iter_nested_players(self) -> Iterator[tuple[str | None, NamedEntity]]:
        """Yield a team name, if known, and a player. Invalid JSON is skipped here, and rejected by the event parser."""
        teams = self._table.read_text("team").filter(self._tactics.is_valid()).to_pylist()
        for team, tactics in zip(teams, self._tactics.drop_null().to_pylist(), strict=True):
            with suppress(msgspec.DecodeError):
                lineup = msgspec.json.decode(tactics, type=Tactics, strict=False).lineup
                yield from ((team, entry.player) for entry in lineup)
        for freeze_frame in self._freeze_frames.drop_null().to_pylist():
            with suppress(msgspec.DecodeError):
                entries = msgspec.json.decode(freeze_frame, type=list[_FrameEntry], strict=False)
                yield from ((None, entry.player) for entry in entries if entry.player)


def find_team_ids(table: Table, names: pa.Array) -> pa.Array:
    """Return the id that each of `names` has in the column `possession_team_id`, or null."""
    return _look_up_ids(names, table.read_text("possession_team"), table.read_ids("possession_team_id"))


def _look_up_ids(keys: pa.Array, known_keys: pa.Array, known_ids: pa.Array) -> pa.Array:
    """Return the id of each of `keys`, or null unless it has exactly one."""
    pairs = pa.table({"key": known_keys, "id": known_ids}).drop_null()
    groups = pairs.group_by("key").aggregate([("id", "min"), ("id", "max")])
    unique = groups.filter(pc.equal(groups["id_min"], groups["id_max"]))
    return unique["id_min"].combine_chunks().take(pc.index_in(keys, unique["key"].combine_chunks()))
