"""Assign the rows of a plain shot table to matches. Copies and conflicts between files are resolved in staging."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from cleansheet.common.names import VARIANT_SEPARATOR
from cleansheet.errors import UnreadableFileError
from cleansheet.ingest.providers.shot_tables import matches, vocabulary
from cleansheet.tabular import Table


class Fixture(NamedTuple):
    """The values that identify a match within a table. `season_id` is set only if there is no date."""

    stated_id: str | None
    match_date: str | None
    first_team_id: str | None
    second_team_id: str | None
    competition_id: str | None
    season_id: str | None

    def get_match_id(self) -> str | None:
        """Return `stated_id`, or else an id made of the date and the teams, or None if one of those is missing."""
        if self.stated_id or not (self.match_date and self.first_team_id and self.second_team_id):
            return self.stated_id
        teams = sorted(team.partition(VARIANT_SEPARATOR)[0] for team in (self.first_team_id, self.second_team_id))
        return "_".join((self.match_date, *teams))


def read_fixtures(table: Table, outcomes: pa.Array) -> tuple[dict[str, pa.Array], list[Fixture]]:
    """Read the columns that name each row's match, teams and players, and reject the rows that contradict them.

    Parameters
    ----------
    table : Table
        A plain table of shots.
    outcomes : pyarrow.Array
        The outcome of each row, or null if it has none.

    Returns
    -------
    columns : dict of str to pyarrow.Array
        The columns of `matches.MATCH_FIELDS` that the table determines, and `gender`.
    fixtures : list of Fixture
        The match of each row.

    Raises
    ------
    UnreadableFileError
        If the table has no column for a team, or for the date or match id.
    """
    required_columns = (vocabulary.SHOOTING_TEAM, vocabulary.DEFENDING_TEAM, (*matches.DATE, *vocabulary.MATCH_ID))
    if missing_names := [names[0] for names in required_columns if not table.has_columns([names])]:
        raise UnreadableFileError(
            f"it has no column {' or '.join(missing_names)}: a build needs the columns date (or match_id), "
            "shooting_team and defending_team; `cleansheet score` does not need them"
        )
    columns = matches.read_named_entity(table, "team", *vocabulary.SHOOTING_TEAM, required=True)
    columns |= matches.read_named_entity(table, "opponent", *vocabulary.DEFENDING_TEAM, required=True)
    columns |= matches.read_named_entity(table, "shooter", *vocabulary.SHOOTER)
    columns |= matches.read_named_entity(table, "goalkeeper", *vocabulary.GOALKEEPER)
    has_keeper_id = (keeper_ids := table.read_ids("goalkeeper_id", "keeper_id")).is_valid()
    is_shot_at_self = pc.and_not(pc.equal(columns["shooter_id"], columns["goalkeeper_id"]), has_keeper_id)
    columns["goalkeeper_id"] = pc.coalesce(keeper_ids, columns["goalkeeper_id"])
    table.reject(
        pc.equal(columns["team_id"], columns["opponent_id"]), "the shooting team and the defending team are the same"
    )
    # A shirt number can belong to a player of each team.
    is_shot_at_self = pc.and_not(is_shot_at_self, pc.ascii_is_decimal(columns["shooter_id"]))
    table.reject(
        pc.and_(is_shot_at_self, pc.not_equal(outcomes, "own_goal")),
        "the shooter is also the keeper who faced the shot: correct one, or give the keeper a goalkeeper_id",
    )
    _fill_match_cells(table, _sort_teams(columns))
    columns |= matches.read_match_details(table)
    columns["gender"] = table.read_choices(vocabulary.GENDERS, "gender", "sex")
    if columns["gender"].null_count < len(table):
        is_female = pc.equal(columns["gender"], "female").fill_null(False)
        for name in ("team_id", "opponent_id", "competition_id"):
            suffixed_ids = pc.replace_substring_regex(columns[name], f"^[^{VARIANT_SEPARATOR}]+", r"\0-women")
            columns[name] = pc.if_else(is_female, suffixed_ids, columns[name])
    stated_ids, dates = table.read_ids(*vocabulary.MATCH_ID), columns["match_date"].cast(pa.string())
    meetings = list(zip(*(key.to_pylist() for key in (stated_ids, dates, *_sort_teams(columns))), strict=True))
    keeper_ids = columns["goalkeeper_id"].to_pylist()
    _unify_competitions(table, columns, meetings, keeper_ids)
    competitions, seasons = columns["competition_id"].to_pylist(), columns["season_id"].to_pylist()
    fixtures = [
        Fixture._make((*meeting, competition, None if meeting[1] else season))
        for meeting, competition, season in zip(meetings, competitions, seasons, strict=True)
    ]
    ids_by_fixture = {fixture: fixture.get_match_id() for fixture in set(fixtures)}
    columns["match_id"] = pa.array([ids_by_fixture[fixture] for fixture in fixtures], pa.string())
    table.reject(columns["match_id"].is_null(), "it has no date or match_id")
    _reject_matches_with_several_dates(table, fixtures, seasons)
    _reject_keepers_in_both_goals(table, fixtures, columns)
    is_paired = pc.and_(stated_ids.is_null(), pc.not_equal(columns["team_id"], columns["opponent_id"]))
    match_keys = [stated_ids, pc.if_else(stated_ids.is_null(), dates, None)]
    match_keys += [pc.if_else(is_paired, team, None) for team in _sort_teams(columns)]
    return columns | {"is_complete": matches.is_complete(table, match_keys, outcomes.is_valid())}, fixtures


def _sort_teams(columns: Mapping[str, pa.Array]) -> list[pa.Array]:
    sides = columns["team_id"], columns["opponent_id"]
    return [select_team(*sides, skip_nulls=False) for select_team in (pc.min_element_wise, pc.max_element_wise)]


def _fill_match_cells(table: Table, teams: Sequence[pa.Array]) -> None:
    """Fill down the cells that were typed only on a match's first row, as far as the next change of `teams`."""
    stated_ids = table.read_text(*vocabulary.MATCH_ID)
    # Where ids are on every row of some match, a row without one belongs to a different match.
    is_id_typed_once = not pc.any(pc.equal(stated_ids[1:], stated_ids[:-1])).as_py()
    filled_ids = [pc.fill_null_forward(stated_ids)]
    table.fill_down(*matches.DATE, group_keys=[*teams, *filled_ids])
    group_keys = [*teams, *filled_ids, table.read_text(*matches.DATE)]
    for names in (matches.COMPETITION, matches.SEASON, ("gender", "sex"), *[vocabulary.MATCH_ID] * is_id_typed_once):
        table.fill_down(*names, group_keys=group_keys)


def _unify_competitions(
    table: Table, columns: dict[str, pa.Array], meetings: Sequence[tuple[Any, ...]], keeper_ids: Sequence[str | None]
) -> None:
    """Replace a competition that is on only one of a keeper's rows in a meeting, because it would split the match."""
    competitions = columns["competition_id"].to_pylist()
    if len(set(competitions)) < 2:
        return
    indices: defaultdict[tuple[Any, ...], defaultdict[str, list[int]]] = defaultdict(lambda: defaultdict(list))
    for index, key in enumerate(zip(meetings, keeper_ids, strict=True)):
        indices[key][competitions[index]].append(index)
    sources = np.arange(len(table))
    for groups in indices.values():
        *others, largest = sorted(groups.values(), key=len)
        if len(largest) > 1 and competitions[largest[0]]:
            sources[[group[0] for group in others if len(group) == 1]] = largest[0]
    is_misspelt = pc.and_(pa.array(sources != np.arange(len(table))), columns["competition_id"].is_valid())
    table.optional.reject(is_misspelt, "the competition differs from the other rows of its match")
    columns |= {name: columns[name].take(sources) for name in ("competition_id", "competition_name")}


def _reject_matches_with_several_dates(table: Table, fixtures: Sequence[Fixture], seasons: Sequence[str]) -> None:
    """Reject the rows of a stated match id whose teams, competition and season agree, and whose dates do not."""
    dates: defaultdict[tuple[Fixture, str], set[str]] = defaultdict(set)
    for fixture, season in set(zip(fixtures, seasons, strict=True)):
        if fixture.stated_id and fixture.match_date:
            dates[fixture._replace(match_date=None), season].add(fixture.match_date)
    invalid_keys = {
        (fixture._replace(match_date=date), season)
        for (fixture, season), match_dates in dates.items()
        for date in match_dates
        if len(match_dates) > 1
    }
    table.reject(
        np.array([key in invalid_keys for key in zip(fixtures, seasons, strict=True)], bool),
        lambda row: (
            f"match {fixtures[row].stated_id} has more than one date: correct it, or give each match its own match_id"
        ),
    )


def _reject_keepers_in_both_goals(table: Table, fixtures: Sequence[Fixture], columns: Mapping[str, pa.Array]) -> None:
    """Reject the rows that put a keeper in one goal, if at least as many rows of the match put them in the other."""
    keys = list(
        zip(fixtures, *(columns[name].to_pylist() for name in ("goalkeeper_id", "opponent_id", "team_id")), strict=True)
    )
    counts = Counter(keys)
    invalid_keys = {key for key, count in counts.items() if key[1] and counts[*key[:2], key[3], key[2]] >= count}
    names = pc.coalesce(columns["goalkeeper_name"], columns["goalkeeper_id"])
    table.reject(
        np.array([key in invalid_keys for key in keys], bool),
        lambda row: (
            f"{names[row].as_py()} is in goal for both teams of this match: correct the keeper or the teams, or give "
            "two keepers of one name their own goalkeeper_id"
        ),
    )
