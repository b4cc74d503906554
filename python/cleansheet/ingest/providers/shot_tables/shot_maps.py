"""Group the shots of a website's shot map into matches. FotMob, Sofascore and Understat tables share this path."""

import re
from collections.abc import Mapping
from dataclasses import replace

import pyarrow as pa
import pyarrow.compute as pc
import xxhash

from cleansheet.errors import UnreadableFileError
from cleansheet.ingest.providers.base import ParseResult
from cleansheet.ingest.providers.shot_tables import coverage, matches
from cleansheet.tabular import Table

MAP_FIELDS = (
    matches.MATCH_FIELDS
    | dict.fromkeys(("stated_home_id", "uncovered_team_id", "stage", "competition_region", "gender"), pa.string())
    | dict.fromkeys(("home_score", "away_score", "round_number", "last_minute"), pa.int64())
    | dict.fromkeys(("is_finished", "has_lineups"), pa.bool_())
)
MATCH_ID_NAMES = ("match_id", "game_id", "fixture_id")


def get_team_names(side: str) -> tuple[str, ...]:
    """Return the aliases of the column that names the team on `side`, which is "home" or "away"."""
    return f"{side}_team_name", f"{side}_team", f"{side[0]}_team", f"{side}_name"


def parse_round_number(text: str | int | None) -> int | None:
    """Return 12 for "12" or "Round 12", and None for a round such as "1/8" or "final"."""
    match = re.fullmatch(r"(?:round )?(\d{1,2})(?:\.0)?", str(text), re.IGNORECASE)
    return int(match[1]) if match else None


def read_named_sides(table: Table, is_home: pa.Array) -> dict[str, pa.Array]:
    """Return the team columns for a site that marks each shot as home or away, and may name the teams."""
    match_ids = table.read_ids(*MATCH_ID_NAMES)
    sides: dict[str, pa.Array] = {}
    for side in ("home", "away"):
        sides |= matches.read_named_entity(table, side, *get_team_names(side))
        sides[f"{side}_id"] = pc.coalesce(table.read_ids(f"{side}_team_id"), sides[f"{side}_id"])
    team = matches.read_named_entity(table, "team", "team_name", "team")
    for side in ("home", "away"):
        # A side that no column names is a different team in each match.
        anonymous_ids = pc.binary_join_element_wise(match_ids, side, "-")
        is_anonymous = pc.and_(team["team_id"].is_null(), is_home.is_valid())
        sides[f"{side}_id"] = pc.coalesce(sides[f"{side}_id"], pc.if_else(is_anonymous, anonymous_ids, None))
    side_ids = pc.if_else(is_home, sides["home_id"], sides["away_id"])
    return sides | team | {"team_id": pc.coalesce(side_ids, team["team_id"])}


def build_parse_result(
    table: Table,
    columns: Mapping[str, pa.Array],
    categories: Mapping[str, pa.Array],
    schema: pa.Schema,
    provider: str,
) -> ParseResult:
    """Assign the shots of `table` to matches, and decide which matches they cover.

    Parameters
    ----------
    table : Table
        The shot map. Its match ids and scores are read here.
    columns : mapping of str to pyarrow.Array
        The site's own columns of `schema`, and `home_id`, `home_name`, `away_id` and `away_name`. An own goal has the
        `team_id` of its scorer. A column of `schema` that is omitted is null.
    categories : mapping of str to pyarrow.Array
        `is_own_goal`, and the arguments of `filtered.detect_filtering`, with `period` named `period_number`.
    schema : pyarrow.Schema
        The schema of the raw table.
    provider : str
        The site that issued the ids.

    Returns
    -------
    ParseResult

    Raises
    ------
    UnreadableFileError
        If `table` has no rows.
    """
    if not len(table):
        raise UnreadableFileError("it holds no shots")
    match_ids, teams = table.read_ids(*MATCH_ID_NAMES), columns["team_id"]
    table.reject(pc.and_(match_ids.is_valid(), teams.is_null()), "the shooter's team is empty")
    table.reject(
        pc.and_(pc.not_equal(teams, columns["home_id"]), pc.not_equal(teams, columns["away_id"])),
        "the shooter's team is neither the home team nor the away team",
    )
    matches.reject_third_teams(table, match_ids, teams)
    is_shot = pc.or_(categories["is_goal"].is_valid(), categories["depth_m"].is_valid())
    is_intact = matches.is_complete(table, [match_ids], is_shot)
    if 0 < match_ids.null_count < len(table):
        # A valid row without a match_id may be missing from any match of its team.
        affected_matches = match_ids.filter(pc.is_in(teams, teams.filter(match_ids.is_null()))).drop_null()
        is_intact = pc.and_not(is_intact, pc.is_in(match_ids, affected_matches))
    rows = {**columns, **categories, **_read_scores(table), "match_id": match_ids, "is_intact": is_intact}
    fixtures, notes = coverage.assess_matches(table.select_valid_rows(rows))
    side_indices = {side: index for index, side in enumerate(_list_sides(fixtures))}
    side_rows = pa.Table.from_pylist([fixtures[match_id].describe_side(team) for match_id, team in side_indices])
    keys = zip(match_ids.to_pylist(), teams.to_pylist(), strict=True)
    side_rows = side_rows.take(pa.array([side_indices.get(key) for key in keys], pa.int64())) if fixtures else side_rows
    identifying_columns = (columns[name] for name in ("shot_id", "x", "y"))
    output = (
        {field.name: table.get_null_column(field.type) for field in schema}
        | {name: column for name, column in columns.items() if name in schema.names}
        | {name: side_rows[name].combine_chunks() for name in side_rows.column_names}
        | {
            "match_id": match_ids.fill_null(_make_placeholder_id(match_ids, *identifying_columns)),
            "has_match": match_ids.is_valid(),
        }
    )
    return replace(matches.build_parse_result(table, output, schema, notes=notes), provider=provider)


def _list_sides(fixtures: Mapping[str, coverage.Fixture]) -> list[tuple[str, str]]:
    return [(match_id, team) for match_id, fixture in fixtures.items() for team in fixture.team_ids]


def _read_scores(table: Table) -> dict[str, pa.Array]:
    """Return `home_score` and `away_score`, from a column each or from one column such as "4 - 2"."""
    scorelines = pc.extract_regex(table.read_text("scoreStr", "score"), r"^(?P<home>\d\d?) ?[-–:] ?(?P<away>\d\d?)$")
    scores = {}
    for side in ("home", "away"):
        names = (f"{side}_score", f"{side}_team_score", f"{side}_goals", f"{side[0]}_goals")
        goal_counts = pc.round(table.optional.read_numbers(*names, low=0, high=200)).cast(pa.int64())
        scores[f"{side}_score"] = pc.coalesce(goal_counts, pc.struct_field(scorelines, side).cast(pa.int64()))
    return scores


def _make_placeholder_id(match_ids: pa.Array, *identifying_columns: pa.Array) -> str:
    """Return an id for the shots without a match_id.

    It is a hash of the first such shot, so a later export with more rows replaces the earlier one.
    """
    first_shot = [column.filter(match_ids.is_null())[:1].to_pylist() for column in identifying_columns]
    return f"unknown-{xxhash.xxh32_hexdigest(repr(first_shot).encode())}"
