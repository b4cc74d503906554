"""Build the report of one match: both keepers, every shot on target, and freeze frames of the decisive shots."""

from functools import partial
from itertools import batched

import pandas as pd

from cleansheet import charts
from cleansheet.charts import tables
from cleansheet.charts.tables import Row
from cleansheet.common import formatting
from cleansheet.common.football_labels import format_credit, format_league, format_scoreline
from cleansheet.common.formatting import UNKNOWN, format_number
from cleansheet.queries.match import MatchRecord
from cleansheet.reports import sentences
from cleansheet.reports.document import Block, Chart, Report, TableBlock, drop_empty_rows

_MAX_FREEZE_FRAMES = 4
_MAX_WARNINGS = 4


def build_match_report(record: MatchRecord) -> Report:
    """Build the report of one match.

    Parameters
    ----------
    record : MatchRecord
        The match with its keepers, shots and data warnings.

    Returns
    -------
    Report
        A report in which own goals and shoot-outs are mentioned but not counted.
    """
    match, shots = record.match, tables.read_shots_on_target(record.shots)
    records = list(map(sentences.describe_record, record.keepers)) or ["The data does not say who was in goal."]
    details = [format_league(match), match["stage"], formatting.format_date(match["match_date"])]
    return Report(
        title=format_scoreline(match),
        subtitle=" · ".join(filter(None, details)),
        credit=format_credit([match["provider"]], is_simulated=match["is_simulated"]),
        is_simulated=match["is_simulated"],
        summary=[*records, "One match says next to nothing about skill.", *_list_caveats(record, shots)],
        key_metrics=[],
        sections=drop_empty_rows(
            {
                "Keepers": [
                    [_build_keeper_table(record.keepers)] if record.keepers else [],
                    *_build_map_rows(shots, match),
                ],
                "Shots": [[_build_shot_table(shots)] if len(shots) else []],
                "Moments": _build_freeze_frame_rows(shots),
            }
        ),
        notes=[sentences.PSXG_NOTE],
    )


def _list_caveats(record: MatchRecord, shots_on_target: pd.DataFrame) -> list[str]:
    clauses = [
        f"an own goal against {goal['team_name']}{' at ' + goal['clock'] if goal['clock'] else ''} is not counted"
        for goal in record.own_goals
    ]
    shootout_goals = record.shots[record.shots["is_shootout"]].groupby("shooting_team_name")["is_goal"].sum()
    if len(shootout_goals):
        score = ", ".join(f"{team} {goals}" for team, goals in shootout_goals.items())
        clauses.append(f"the shoot-out ({score}) is not counted")
    clauses.append(sentences.describe_fallback_models(shots_on_target))
    if record.warnings:
        clauses.append(f"beware: {'; '.join(record.warnings[:_MAX_WARNINGS])}")
    return [sentences.to_sentence(clause) for clause in clauses if clause]


def _build_keeper_table(keepers: list[Row]) -> TableBlock:
    columns = {"Minutes": "minutes_played", "On target": "shots_on_target", "Saves": "saves", "Goals": "goals_conceded"}
    rows = [
        [
            keeper["goalkeeper_known_as"],
            keeper["team_name"],
            *(format_number(keeper[column]) for column in columns.values()),
            format_number(keeper["psxg_faced"], 1),
            formatting.format_signed(keeper["goals_prevented"]),
        ]
        for keeper in keepers
    ]
    return TableBlock("The keepers", "", ["Keeper", "Team", *columns, "PSxG", "Prevented"], rows, text_column_count=2)


def _build_map_rows(shots: pd.DataFrame, match: Row) -> list[list[Block]]:
    shots_by_team = [shots[shots["defending_team_key"] == match[f"{side}_team_key"]] for side in ("home", "away")]
    subjects = [
        (
            tables.get_constant_value(frame, "goalkeeper_known_as")
            or f"Against {frame['defending_team_name'].iloc[0]}",
            frame,
        )
        for frame in shots_by_team
        if len(frame)
    ]
    return [
        [Chart(partial(draw, frame, subject=subject), height_in) for subject, frame in subjects]
        for draw, height_in in ((charts.goal_mouth, 2.2), (charts.shot_map, 2.7))
    ]


def _build_shot_table(shots: pd.DataFrame) -> TableBlock:
    rows = [
        [
            *(shot[column] or UNKNOWN for column in ("clock", "shooter_name", "goalkeeper_known_as")),
            formatting.format_code(shot["outcome"]) + " (penalty)" * bool(shot["is_penalty"]),
            format_number(shot["distance_m"], unit=" m"),
            *(
                UNKNOWN if shot[column] is None else formatting.format_probability(shot[column])
                for column in ("xg", "psxg", "psxg_positioned")
            ),
        ]
        for shot in tables.to_records(shots)
    ]
    note = "xG is the chance before the strike. Positioned is PSxG from where the keeper stood."
    headings = ["Clock", "Shooter", "Keeper", "Outcome", "Distance", "xG", "PSxG", "Positioned"]
    return TableBlock("Every shot on target", note, headings, rows, text_column_count=4)


def _build_freeze_frame_rows(shots: pd.DataFrame) -> list[list[Block]]:
    """Build freeze frames, in match order, of the shots whose outcome was furthest from their PSxG."""
    located = shots.dropna(subset=["keeper_depth_m", "start_depth_m"])
    indices = sorted(located["goals_prevented"].abs().nlargest(_MAX_FREEZE_FRAMES).index)
    return [
        [Chart(partial(charts.freeze_frame, shots.loc[[index]]), 3.3) for index in pair]
        for pair in batched(indices, 2, strict=False)
    ]
