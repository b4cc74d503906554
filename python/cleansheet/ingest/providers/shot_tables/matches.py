"""Derive matches from a shot table: their teams, their completeness and unique shot ids."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Mapping, Sequence
from functools import lru_cache
from itertools import compress
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from cleansheet.common.names import make_identity_key, normalize_name
from cleansheet.ingest.providers.base import MatchSummary, ParseResult
from cleansheet.ingest.providers.shot_tables.repeats import assign_shot_ids, find_repeats
from cleansheet.tabular import Table, values

MATCH_FIELDS = (
    dict.fromkeys(("match_id", "shot_id", "team_id", "team_name", "opponent_id", "opponent_name"), pa.string())
    | dict.fromkeys(("shooter_id", "shooter_name", "goalkeeper_id", "goalkeeper_name"), pa.string())
    | dict.fromkeys(("competition_id", "competition_name", "season_id", "season_name"), pa.string())
    | {"match_date": pa.date32(), "event_order": pa.int64(), "has_match": pa.bool_(), "is_complete": pa.bool_()}
)
DATE = ("date", "match_date", "game_date")
COMPETITION = ("competition", "competition_name", "league_name", "league", "tournament", "age_group")
SEASON = ("season", "season_name", "league_season")


@lru_cache(maxsize=4096)
def derive_id(name: str) -> str:
    """Return an id made from `name`, such as "sam-ng"."""
    return make_identity_key(name).replace(" ", "-") or name


def read_named_entity(table: Table, entity: str, *names: str, required: bool = False) -> dict[str, pa.Array]:
    """Return the columns `<entity>_id` and `<entity>_name` for an entity that the table identifies only by name."""

    def parse_id(name: str) -> str | None:
        if values.is_unknown(name) and not required:
            return None
        # Accents distinguish only people and teams.
        return derive_id(normalize_name(name) or name) if entity in ("competition", "season") else derive_id(name)

    ids = table.convert(parse_id, pa.string(), *names, required=required)
    return {f"{entity}_id": ids, f"{entity}_name": pc.if_else(ids.is_valid(), table.read_text(*names), None)}


def read_match_details(table: Table) -> dict[str, pa.Array]:
    """Return each row's match date, competition and season."""
    return {
        "match_date": table.read_dates(*DATE),
        **read_named_entity(table, "competition", *COMPETITION),
        **read_named_entity(table, "season", *SEASON),
    }


def reject_third_teams(table: Table, match_ids: pa.Array, *teams: pa.Array) -> dict[str, list[str]]:
    """Return the two most frequent teams of each match, and reject the rows that name any other team."""
    rows = list(zip(match_ids.to_pylist(), *(column.to_pylist() for column in teams), strict=True))
    counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for (match_id, *sides), count in Counter(rows).items():
        if match_id is not None and None not in sides:
            counts[match_id].update(dict.fromkeys(sides, count))
    pairs = {match_id: [team for team, _ in count.most_common(2)] for match_id, count in counts.items()}
    has_third_team = np.array([row[0] in pairs and not set(row[1:]) <= set(pairs[row[0]]) for row in rows], bool)
    table.reject(has_third_team, lambda row: f"match {rows[row][0]} is between {' and '.join(pairs[rows[row][0]])}")
    return pairs


def is_complete(table: Table, match_keys: Sequence[pa.Array], is_shot: pa.Array) -> pa.Array:
    """Return false for every row whose `match_keys` agree with the non-null keys of a rejected row.

    A rejected row with no keys could belong to any match, unless it is not a shot, such as a note below the table.
    """
    if not table.is_rejected.any():
        return pa.repeat(True, len(table))
    rows = list(zip(*(key.to_pylist() for key in match_keys), strict=True))
    rejected_keys: defaultdict[tuple[int, ...], set[tuple[Any, ...]]] = defaultdict(set)
    for index in np.flatnonzero(table.is_rejected):
        known_indices = tuple(key_index for key_index, key in enumerate(rows[index]) if key is not None)
        if known_indices or is_shot[index].as_py():
            rejected_keys[known_indices].add(tuple(rows[index][key_index] for key_index in known_indices))
    is_complete_by_key = {
        row: not any(
            tuple(row[key_index] for key_index in known_indices) in keys
            for known_indices, keys in rejected_keys.items()
        )
        for row in set(rows)
    }
    return pa.array([is_complete_by_key[row] for row in rows], pa.bool_())


def build_parse_result(
    table: Table, columns: Mapping[str, pa.Array], schema: pa.Schema, notes: Sequence[str] = ()
) -> ParseResult:
    """Return the valid rows of `columns`, deduplicated and with unique shot ids, and a summary of each match."""
    shots = select_unique_shots(table, columns, columns["match_id"].to_pylist())
    counts = shots.group_by(["match_id", "has_match"], use_threads=False).aggregate([([], "count_all")]).to_pylist()
    summaries = (
        MatchSummary(entry["match_id"], entry["count_all"], is_placeholder=not entry["has_match"]) for entry in counts
    )
    rejections = (*table.list_rejections(), *notes)
    return ParseResult({"shots": shots.select(schema.names).cast(schema)}, tuple(summaries), rejections)


def select_unique_shots(table: Table, columns: Mapping[str, pa.Array], match_keys: Sequence[Hashable]) -> pa.Table:
    """Return the valid rows of `columns` without duplicates, with unique shot ids and the row index as `event_order`.

    `match_keys` identifies the match of each row of `table`. Repeated rows are reported in `table.notes`.
    """
    shots = table.select_valid_rows({**columns, "event_order": pa.array(np.arange(len(table)))})
    keys = list(compress(match_keys, ~table.is_rejected))
    repeats = find_repeats(table, shots, keys)
    table.notes += repeats.messages
    if repeats.messages:
        is_kept = [index not in repeats.duplicate_indices for index in range(len(shots))]
        shots = mark_incomplete(shots, [index in repeats.ambiguous_indices for index in range(len(shots))])
        shots, keys = shots.filter(is_kept), list(compress(keys, is_kept))
    return shots.drop_columns("shot_id").append_column("shot_id", assign_shot_ids(shots, keys))


def mark_incomplete(shots: pa.Table, is_incomplete: Sequence[bool]) -> pa.Table:
    """Return `shots` with `is_complete` false in the rows where `is_incomplete` is true."""
    is_still_complete = pc.and_not(shots["is_complete"], pa.array(is_incomplete, pa.bool_()))
    return shots.drop_columns("is_complete").append_column("is_complete", is_still_complete)
