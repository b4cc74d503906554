"""Check that a plain shot table lists every shot on target, against its scores and its mix of outcomes."""

import operator
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence

import pyarrow as pa
import pyarrow.compute as pc

from cleansheet.ingest.providers import filtered
from cleansheet.ingest.providers.periods import SHOOTOUT_PERIOD
from cleansheet.ingest.providers.shot_tables import matches, vocabulary
from cleansheet.ingest.providers.shot_tables.fixtures import Fixture
from cleansheet.tabular import Table

# A smaller file can be the complete record of one keeper's match. Staging checks such files together.
_MIN_SHOTS_TO_CHECK = 3
_MAX_GOALS = 99

# The id of the team that scored, or None if the table does not say which it was, and its goals.
type _TeamScore = tuple[str | None, int]


def detect_filtering(table: Table, shots: Mapping[str, pa.Array]) -> str | None:
    """Return a warning if the valid rows of `shots` lack goals, saves or one half, and otherwise None.

    The shares of penalties, headers and long shots are not tested, because they differ outside professional football.
    """
    periods = table.optional.read_choices(vocabulary.PERIODS, *vocabulary.PERIOD).cast(pa.int64())
    rows = table.select_valid_rows({"outcome": shots["outcome"], "period": periods})
    outcomes = (rows := rows.filter(pc.not_equal(rows["outcome"], "own_goal")))["outcome"].combine_chunks()
    if len(rows) < _MIN_SHOTS_TO_CHECK:
        return None
    return filtered.detect_filtering(
        is_goal=pc.equal(outcomes, "goal"),
        is_save=pc.is_in(outcomes, pa.array(["saved", "saved_to_post"])),
        is_penalty=pa.nulls(len(rows), pa.bool_()),
        is_header=pa.nulls(len(rows), pa.bool_()),
        period=rows["period"].combine_chunks(),
        depth_m=pa.nulls(len(rows), pa.float64()),
    )


def has_every_category(outcomes: Sequence[str], periods: Sequence[str | None]) -> bool:
    """Return whether the shots have every category that `detect_filtering` tests, which is far slower to call."""
    stated_periods = {period for outcome, period in zip(outcomes, periods, strict=True) if outcome in ("goal", "saved")}
    return {"goal", "saved"} <= set(outcomes) and (not any(periods) or {"1", "2"} <= stated_periods)


def read_scores(table: Table, shots: Mapping[str, pa.Array]) -> list[tuple[_TeamScore, ...]] | None:
    """Return the score that each row of `table` states, or None if the table has no score."""
    cells = table.optional
    teams, opponents = shots["team_id"].to_pylist(), shots["opponent_id"].to_pylist()
    goals = [cells.read_numbers(*names, low=0, high=_MAX_GOALS) for names in vocabulary.TEAM_SCORES]
    if any(column.null_count < len(table) for column in goals):
        owners = list(zip(teams, opponents, strict=True))
    else:
        goals = [cells.read_numbers(*names, low=0, high=_MAX_GOALS) for names in vocabulary.HOME_AND_AWAY_SCORES]
        if all(column.null_count == len(table) for column in goals):
            scorelines = cells.convert(_parse_scoreline, pa.list_(pa.int64()), *vocabulary.SCORELINE)
            if scorelines.null_count == len(table):
                return None
            goals = [pc.list_element(scorelines, index) for index in (0, 1)]
        home_ids = matches.read_named_entity(table, "home", "home_team", "home")["home_id"].to_pylist()
        table.read_raw("away_team", "away")
        owners = [
            {team: (team, opponent), opponent: (opponent, team)}.get(home_id, (None, None))
            for team, opponent, home_id in zip(teams, opponents, home_ids, strict=True)
        ]
    return [
        tuple((team, int(count)) for team, count in zip(pair, counts, strict=True) if count is not None)
        for pair, *counts in zip(owners, *(column.to_pylist() for column in goals), strict=True)
    ]


def find_score_mismatches(
    shots: pa.Table, fixtures: Sequence[Fixture], scores: Sequence[tuple[_TeamScore, ...]]
) -> Iterator[tuple[Fixture, str]]:
    """Yield each match whose goals in `shots` contradict its stated score, with a message.

    `fixtures` and `scores` are indexed by the `event_order` of `shots`. Only teams that have a row are compared.
    """
    counted: defaultdict[Fixture, Counter[str]] = defaultdict(Counter)
    stated: defaultdict[Fixture, set[tuple[_TeamScore, ...]]] = defaultdict(set)
    columns = (shots[name].to_pylist() for name in ("event_order", "team_id", "outcome", "period"))
    for index, team_id, outcome, period in zip(*columns, strict=True):
        counted[fixtures[index]][team_id] += outcome in ("goal", "own_goal") and period != SHOOTOUT_PERIOD
        if scores[index] and period != SHOOTOUT_PERIOD:
            stated[fixtures[index]].add(tuple(sorted(scores[index], key=lambda score: (score[0] or "", score[1]))))
    for fixture, match_scores in stated.items():
        goals = counted[fixture]
        if invalid_scores := [score for score in match_scores if not _allows_goals(score, goals, match_scores)]:
            counts = " and ".join(f"{count} for {team_id}" for team_id, count in sorted(goals.items()))
            score_text = "-".join(str(count) for _, count in max(invalid_scores, key=str))
            yield (
                fixture,
                f"match {fixture.get_match_id()} has the score {score_text}, but the goals in its rows are {counts}: "
                "its totals are null until it has every goal and own goal",
            )


def _allows_goals(
    score: tuple[_TeamScore, ...], goals: Counter[str], match_scores: set[tuple[_TeamScore, ...]]
) -> bool:
    """Return whether `score` allows the counted `goals`. A score that varies in `match_scores` is a lower bound."""
    entries = {entry for other_score in match_scores for entry in other_score}
    is_running = len(entries) > len({team_id for team_id, _ in entries})
    if score[0][0] is None:
        if len(score) < 2:
            return True
        counts, is_running = [count for _, count in score], len(match_scores) > 1
        orderings = [dict(zip(goals, ordering, strict=False)) for ordering in (counts, counts[::-1])]
    else:
        orderings = [{team_id: count for team_id, count in score if team_id and team_id in goals}]
    compare = operator.ge if is_running else operator.eq
    return any(all(compare(goals[team_id], count) for team_id, count in ordering.items()) for ordering in orderings)


def _parse_scoreline(text: str) -> list[int]:
    if not (match := re.fullmatch(r"(?:[A-Za-z] )?'?(\d{1,2}) ?[-–:] ?(\d{1,2})(?: ?\(.*\)| ?[A-Za-z.]+)?", text)):
        raise ValueError("not a score such as 2-1")
    return [int(match[1]), int(match[2])]
