"""Decide which matches a shot map covers in full, from its scores, its teams and its shooters."""

import math
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from cleansheet.ingest.providers import filtered
from cleansheet.ingest.providers.periods import SHOOTOUT_PERIOD

_CATEGORIES = ("is_goal", "is_save", "is_penalty", "is_header", "depth_m")
_TEAM_COLUMNS = ("team_id", "team_name", "home_id", "home_name", "away_id", "away_name", "home_score", "away_score")
# If this many matches, and this share of them, contradict their scores, the others agree with theirs only by chance.
_MIN_MISMATCH_COUNT, _MIN_MISMATCH_SHARE = 3, 0.25
_MIN_SHOTS_TO_COUNT_SHOOTERS = 20
# More shots than this in each match, all by one shooter, are taken for a team's shots with a placeholder shooter.
_MAX_PLAYER_SHOTS_PER_MATCH = 7


@dataclass
class Fixture:
    """What the rows of one match state about its teams, and what they cover.

    `team_ids` starts with the home team if `is_home_known`. `uncovered_team_id` is a team whose opponent's shots were
    left out, so that only the other team's keeper has totals.
    """

    team_ids: list[str] = field(default_factory=list)
    team_names: dict[str, str] = field(default_factory=dict)
    is_home_known: bool = False
    scores: set[tuple[int, int]] = field(default_factory=set)
    shooting_team_ids: set[str] = field(default_factory=set)
    goals_for: Counter[str] = field(default_factory=Counter)
    own_goals_by: Counter[str] = field(default_factory=Counter)
    goalkeeper_ids: dict[str, str] = field(default_factory=dict)
    is_complete: bool = True
    uncovered_team_id: str | None = None

    @property
    def score(self) -> tuple[int, int] | None:
        """The final score, or None if the rows have none or have a running score."""
        return next(iter(self.scores)) if len(self.scores) == 1 else None

    def get_opponent(self, team_id: str) -> str:
        """Return the id of the team that `team_id` played."""
        return self.team_ids[self.team_ids[0] == team_id]

    def count_goals(self) -> list[int]:
        """Return the goals for each of `team_ids`, including the opponent's own goals."""
        return [self.goals_for[team] + self.own_goals_by[self.get_opponent(team)] for team in self.team_ids]

    def describe_side(self, team_id: str) -> dict[str, Any]:
        """Return the raw table's match columns for a shot by `team_id`."""
        home_score, away_score = self.score if self.score and self.is_home_known else (None, None)
        return {
            "team_name": self.team_names.get(team_id),
            "opponent_id": self.get_opponent(team_id),
            "opponent_name": self.team_names.get(self.get_opponent(team_id)),
            "stated_home_id": self.team_ids[0] if self.is_home_known else None,
            "home_score": home_score,
            "away_score": away_score,
            "is_complete": self.is_complete,
            "uncovered_team_id": self.uncovered_team_id,
        }


def format_score_mismatch(match_id: str, goal_counts: Sequence[int], score: Sequence[int]) -> str:
    """Return the warning for a match whose shots do not add up to its score."""
    return (
        f"match {match_id}: its shots give {goal_counts[0]}-{goal_counts[1]} and its score is {score[0]}-{score[1]}, "
        "so keepers' totals are null until it has every shot"
    )


def assess_matches(shots: pa.Table) -> tuple[dict[str, Fixture], list[str]]:
    """Return the fixture of each match id in `shots`, and a warning for each piece of evidence that shots are missing.

    `shots` has the valid rows of one file, with the columns that `shot_maps.build_parse_result` describes.
    """
    shots = shots.filter(shots["match_id"].is_valid())
    if not len(shots):
        return {}, []
    fixtures = _collect_fixtures(shots)
    _infer_missing_teams(fixtures)
    _mark_missing_sides(fixtures.values())
    mismatches = {match_id: fixture for match_id, fixture in fixtures.items() if _contradicts_score(fixture)}
    scored_count = sum(fixture.score is not None for fixture in fixtures.values())
    attempts = shots.filter(pc.invert(shots["is_own_goal"].fill_null(False)))
    categories = {name: attempts[name].combine_chunks() for name in _CATEGORIES}
    evidence = filtered.detect_filtering(**categories, period=attempts["period_number"].combine_chunks())
    if len(mismatches) >= max(_MIN_MISMATCH_COUNT, _MIN_MISMATCH_SHARE * scored_count):
        summary = f"the shots of {len(mismatches):,} of its {scored_count:,} matches do not add up to the score"
        evidence = evidence or filtered.format_warning(summary)
    is_two_sided = any(fixture.uncovered_team_id is None for fixture in fixtures.values())
    if mismatches or scored_count < len(fixtures) or not is_two_sided:
        evidence = evidence or _detect_player_maps(attempts, len(fixtures))
    for match_id, fixture in fixtures.items():
        fixture.is_complete &= not evidence and match_id not in mismatches
    if evidence:
        return fixtures, [evidence]
    return fixtures, [
        format_score_mismatch(match_id, fixture.count_goals(), fixture.score)
        for match_id, fixture in mismatches.items()
        if fixture.score
    ]


def _collect_fixtures(shots: pa.Table) -> dict[str, Fixture]:
    fixtures: defaultdict[str, Fixture] = defaultdict(Fixture)
    counted_goals = pc.and_(shots["is_goal"], pc.not_equal(shots["period_number"].fill_null(0), SHOOTOUT_PERIOD))
    keys = ["match_id", *_TEAM_COLUMNS, "goalkeeper_id", "is_own_goal", "is_intact"]
    # A repeated row counts once.
    distinct_shots = (
        shots.append_column("is_counted_goal", counted_goals)
        .group_by([*keys, "is_counted_goal", "shot_id", "shooter_id", "x", "y", "minute"], use_threads=False)
        .aggregate([])
    )
    for row in distinct_shots.group_by(keys, use_threads=False).aggregate([("is_counted_goal", "sum")]).to_pylist():
        fixture, team_id = fixtures[row["match_id"]], row["team_id"]
        _add_teams(fixture, row)
        fixture.is_complete &= row["is_intact"]
        if None not in (score := (row["home_score"], row["away_score"])):
            fixture.scores.add(score)
        (fixture.own_goals_by if row["is_own_goal"] else fixture.goals_for)[team_id] += row["is_counted_goal_sum"] or 0
        if not row["is_own_goal"]:
            fixture.shooting_team_ids.add(team_id)
            if row["goalkeeper_id"]:
                fixture.goalkeeper_ids.setdefault(team_id, row["goalkeeper_id"])
    return dict(fixtures)


def _add_teams(fixture: Fixture, row: dict[str, Any]) -> None:
    team_id, home_id, away_id = row["team_id"], row["home_id"], row["away_id"]
    if home_id and away_id and home_id != away_id and set(fixture.team_ids) <= {home_id, away_id}:
        fixture.team_ids, fixture.is_home_known = [home_id, away_id], True
    elif team_id not in fixture.team_ids and len(fixture.team_ids) < 2:
        is_home = row["team_name"] is not None and row["team_name"] == row["home_name"]
        fixture.team_ids.insert(0 if is_home else 1, team_id)
        fixture.is_home_known |= is_home
    elif team_id not in fixture.team_ids:
        fixture.is_complete = False
    names = ((team_id, row["team_name"]), (home_id, row["home_name"]), (away_id, row["away_name"]))
    fixture.team_names |= {named_id: name for named_id, name in names if named_id and name}


def _infer_missing_teams(fixtures: dict[str, Fixture]) -> None:
    """Give each match with one known team an opponent: the team of its keeper in other matches, or a placeholder."""
    teams_by_goalkeeper = defaultdict(set)
    for fixture in fixtures.values():
        for team_id, goalkeeper_id in fixture.goalkeeper_ids.items() if len(fixture.team_ids) == 2 else ():
            teams_by_goalkeeper[goalkeeper_id].add(fixture.get_opponent(team_id))
    for match_id, fixture in fixtures.items():
        if len(fixture.team_ids) == 1:
            opposing_goalkeeper_id = fixture.goalkeeper_ids.get(fixture.team_ids[0], "")
            candidates = teams_by_goalkeeper[opposing_goalkeeper_id] - set(fixture.team_ids)
            placeholder_id = f"unknown-{opposing_goalkeeper_id or match_id}"
            fixture.team_ids.append(candidates.pop() if len(candidates) == 1 else placeholder_id)


def _mark_missing_sides(fixtures: Collection[Fixture]) -> None:
    """Set `uncovered_team_id` where only one team has shots, unless the rest of the file shows the other had none.

    That takes a file in which at least half of the matches have both teams' shots, and that team shoots in another.
    """
    shooting_team_ids = {team_id for fixture in fixtures for team_id in fixture.shooting_team_ids}
    has_both_sides = 2 * sum(len(fixture.shooting_team_ids) == 2 for fixture in fixtures) >= len(fixtures)
    for fixture in fixtures:
        if len(fixture.shooting_team_ids) < 2:
            team_id = next(iter(fixture.shooting_team_ids), fixture.team_ids[0])
            if not has_both_sides or fixture.get_opponent(team_id) not in shooting_team_ids:
                fixture.uncovered_team_id = team_id


def _contradicts_score(fixture: Fixture) -> bool:
    if fixture.score is None:
        return False
    goal_counts = fixture.count_goals()
    # The goals of a team whose shots were left out are not compared.
    indices = [index for index, team_id in enumerate(fixture.team_ids) if fixture.uncovered_team_id in (None, team_id)]
    candidates = [fixture.score] if fixture.is_home_known else [fixture.score, fixture.score[::-1]]
    return not any(all(goal_counts[index] == score[index] for index in indices) for score in candidates)


def _detect_player_maps(shots: pa.Table, match_count: int) -> str | None:
    """Return a warning if most teams have too few shooters for their number of shots."""
    named_shots = shots.filter(shots["shooter_id"].is_valid())
    teams = named_shots.group_by("team_id").aggregate([("shooter_id", "count"), ("shooter_id", "count_distinct")])
    # A real team has over 10 shooters in 100 shots.
    has_few_shooters = [
        team["shooter_id_count_distinct"] < min(0.75 * math.sqrt(team["shooter_id_count"]), 10)
        for team in teams.to_pylist()
        if team["shooter_id_count"] >= _MIN_SHOTS_TO_COUNT_SHOOTERS
    ]
    if len(named_shots["shooter_id"].unique()) == 1 and len(shots) <= _MAX_PLAYER_SHOTS_PER_MATCH * match_count:
        return filtered.format_warning("all its shots are by one player")
    if 2 * sum(has_few_shooters) > len(has_few_shooters):
        return filtered.format_warning("most of its teams have shots by only a few players")
    return None
