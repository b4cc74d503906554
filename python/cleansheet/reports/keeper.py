"""Build a keeper's scouting report. Blocks that the data cannot fill are omitted, and the summary says so."""

from collections.abc import Callable, Iterable
from functools import partial

import pandas as pd

from cleansheet import charts
from cleansheet.charts.tables import Row, to_records
from cleansheet.common import formatting
from cleansheet.common.football_labels import format_credit, format_league
from cleansheet.common.formatting import format_count, format_interval, format_number, format_signed
from cleansheet.modelling.skill import MIN_SHOTS_TO_RANK
from cleansheet.queries.keeper import KeeperRecord
from cleansheet.reports import sentences
from cleansheet.reports.document import Block, Chart, KeyMetric, Report, TableBlock, drop_empty_rows

_MAX_LISTED_GOALS = 6
_MAX_SIMILAR_KEEPERS = 10
_MAX_SUBTITLE_NAMES = 2


def build_keeper_report(record: KeeperRecord) -> Report:
    """Build the scouting report of one keeper.

    Parameters
    ----------
    record : KeeperRecord
        The keeper's rows for the selected matches.

    Returns
    -------
    Report
        A report of one or two printed pages.
    """
    totals = record.totals
    summary = (
        sentences.describe_record(totals),
        sentences.describe_skill(totals),
        sentences.describe_data_gaps(record) or sentences.describe_style(totals),
    )
    return Report(
        title=totals["goalkeeper_known_as"],
        subtitle=describe_sample(record),
        credit=format_credit([totals["provider"]], is_simulated=totals["is_simulated"]),
        is_simulated=totals["is_simulated"],
        summary=list(filter(None, summary)),
        key_metrics=_build_key_metrics(totals),
        sections=drop_empty_rows(
            {
                "Shot stopping": _build_shot_stopping_rows(record),
                "Goals and saves": [_build_goals_and_saves_row(record)],
                "Crosses, sweeping and passes": _build_action_rows(record),
                "Peers": [_build_peer_row(record)],
            }
        ),
        notes=[sentences.PSXG_NOTE, sentences.SKILL_NOTE],
    )


def describe_sample(record: KeeperRecord) -> str:
    """Return the teams, seasons, match count and date range of `record`."""
    dates = formatting.format_date_range(match["match_date"] for match in to_records(record.matches[["match_date"]]))
    matches = ", ".join(filter(None, [format_count(len(record.matches), "match", "matches"), dates]))
    return " · ".join([_summarize_names(record.matches["team_name"], "teams"), describe_seasons(record), matches])


def describe_seasons(record: KeeperRecord) -> str:
    """Return the names of the seasons in `record`, or their count if there are more than two."""
    seasons = record.matches[["competition_name", "season_name"]].drop_duplicates()
    return _summarize_names(map(format_league, to_records(seasons)), "seasons")


def build_similar_keepers_table(record: KeeperRecord) -> TableBlock:
    """Build the table of the keepers nearest in style. `record.similar_keepers` must not be empty."""
    keepers = to_records(record.similar_keepers.head(_MAX_SIMILAR_KEEPERS))
    rows = [
        [
            row["similar_known_as"],
            row["similar_team_name"],
            format_league({column: row[f"similar_{column}"] for column in ("competition_name", "season_name")}),
            f"{row['style_distance']:.2f}",
        ]
        for row in keepers
    ]
    note = (
        f"Nearest in style, not quality, to this keeper in {format_league(keepers[0])}. Gaps are standard deviations."
    )
    return TableBlock("Who plays like this?", note, ["Keeper", "Team", "Competition", "Gap"], rows, text_column_count=3)


def _summarize_names(names: Iterable[str], plural_noun: str) -> str:
    distinct = dict.fromkeys(names)
    return ", ".join(distinct) if len(distinct) <= _MAX_SUBTITLE_NAMES else f"{len(distinct)} {plural_noun}"


def _build_key_metrics(totals: Row) -> list[KeyMetric]:
    clean_sheets = "" if totals["clean_sheets"] is None else format_count(totals["clean_sheets"], "clean sheet")
    metrics = [KeyMetric("Minutes", format_number(totals["minutes_played"]), clean_sheets)]
    if not totals["shots_on_target"]:
        return [*metrics, KeyMetric("Shots on target", format_number(totals["shots_on_target"]))]
    own_goals = totals["own_goals_conceded"]
    metrics += [
        KeyMetric(
            "Saved",
            format_number(totals["save_percentage"], unit="%"),
            f"{totals['saves']:,} of {totals['shots_on_target']:,}",
        ),
        KeyMetric(
            "Conceded",
            format_number(totals["goals_conceded"]),
            f"and {format_count(own_goals, 'own goal')}" if own_goals else f"from {totals['psxg_faced']:,.1f} PSxG",
        ),
        KeyMetric(
            "Goals prevented",
            format_signed(totals["goals_prevented"]),
            f"range {format_interval(totals['goals_prevented_low'], totals['goals_prevented_high'])}",
        ),
    ]
    if totals["shots_on_target"] >= MIN_SHOTS_TO_RANK:
        skill, low, high = sentences.format_skill_per_100(totals)
        metrics.append(KeyMetric("Skill per 100 shots", format_signed(skill), f"range {format_interval(low, high)}"))
    if totals["skill_rank"]:
        metrics.append(
            KeyMetric(
                f"Skill rank ({MIN_SHOTS_TO_RANK}+ shots)" if totals["is_fair_sample"] else "Rank in partial data",
                f"{formatting.format_ordinal(totals['skill_rank'])} of {totals['ranked_keepers']:,}",
                f"range {sentences.format_rank_range(totals)}",
            )
        )
    return metrics


def _build_chart(
    draw: Callable[..., object], frame: pd.DataFrame, height_in: float, width_ratio: float = 1, min_rows: int = 1
) -> list[Block]:
    """Return a list of one chart, or [] if `frame` has fewer than `min_rows` rows.

    The chart has no subject, because the report's title names the keeper.
    """
    return [Chart(partial(draw, frame, subject=""), height_in, width_ratio)] if len(frame) >= min_rows else []


def _build_shot_stopping_rows(record: KeeperRecord) -> list[list[Block]]:
    if record.shots.empty:
        return []
    ranking = partial(charts.ranking, highlight=record.totals.get("goalkeeper_season_key"))
    plots = _build_chart(ranking, record.league[record.league["shots_on_target"] > 0], 2.9, min_rows=3)
    if not plots and len(record.seasons) > 1 and record.seasons["matches"].sum() == len(record.matches):
        plots = _build_chart(charts.seasons, record.seasons, 2.9)
    plots += _build_chart(charts.luck_histogram, record.shots, 2.7)
    # Splits of a smaller sample are only noise.
    if len(record.shots) >= MIN_SHOTS_TO_RANK:
        plots += _build_chart(charts.situations, record.splits, 2.6)
    plots += _build_chart(charts.form, record.form, 2.6, min_rows=2)
    maps = _build_chart(charts.goal_mouth, record.shots, 2.5) + _build_chart(charts.shot_map, record.shots, 2.5)
    return [plots[:2], maps, plots[2:]]


def _build_goals_and_saves_row(record: KeeperRecord) -> list[Block]:
    row: list[Block] = [_build_goals_table(record.shots)] if record.totals["goals_conceded"] else []
    if record.totals["held_percentage"] is not None:
        row += _build_chart(charts.handling, pd.DataFrame([record.totals]), 2.0, 0.62)
    return row + _build_chart(charts.rebound_map, record.rebounds, 2.0, 0.8)


def _build_goals_table(shots: pd.DataFrame) -> TableBlock:
    goals = to_records(shots[shots["is_goal"]].sort_values("psxg", kind="stable"))
    first_column = 0 if shots["match_date"].notna().any() else 1
    headings = ["Date", "Clock", "Against", "PSxG"][first_column:]
    rows = [
        [
            formatting.format_date(goal["match_date"]),
            goal["clock"] or "",
            goal["shooting_team_name"],
            formatting.format_probability(goal["psxg"]),
        ][first_column:]
        for goal in goals[:_MAX_LISTED_GOALS]
    ]
    scope = f"The {len(rows)} most saveable of {len(goals):,} goals" if len(rows) < len(goals) else "Every goal"
    note = f"{scope}, by how often an average keeper concedes the shot."
    return TableBlock("Was it saveable?", note, headings, rows, len(headings) - 1)


def _build_action_rows(record: KeeperRecord) -> list[list[Block]]:
    actions = record.actions[record.actions["is_defensive_action"] & record.actions["depth_m"].notna()]
    return [
        _build_chart(charts.cross_map, record.crosses, 2.6) + _build_chart(charts.sweeping_map, actions, 2.6),
        _build_chart(charts.pass_map, record.passes, 2.5),
    ]


def _build_peer_row(record: KeeperRecord) -> list[Block]:
    row = _build_chart(charts.radar, record.pillars, 2.9)
    return [*row, build_similar_keepers_table(record)] if len(record.similar_keepers) else row
