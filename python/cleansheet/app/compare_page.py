"""The Compare page: two keepers of one provider side by side, and the keepers most similar to the first."""

from dataclasses import replace
from functools import partial
from typing import get_args

import pandas as pd
from duckdb import DuckDBPyConnection

from cleansheet import charts
from cleansheet.app import pickers, views
from cleansheet.charts.intervals import Measure
from cleansheet.common import formatting
from cleansheet.queries.keeper import KeeperRecord, have_same_baseline
from cleansheet.queries.lake import fetch_keepers
from cleansheet.reports import sentences
from cleansheet.reports.document import Block, Chart, TableBlock
from cleansheet.reports.keeper import build_similar_keepers_table, describe_sample

# The label and number of decimals of each compared column.
_METRICS = {
    "minutes_played": ("Minutes", 0),
    "shots_on_target": ("Shots on target", 0),
    "goals_conceded": ("Goals conceded", 0),
    "psxg_faced": ("PSxG faced", 1),
    "save_percentage": ("Saved, %", 0),
    "held_percentage": ("Saves held, %", 0),
    "crosses_faced": ("Crosses faced", 0),
    "cross_stop_percentage": ("Crosses stopped, %", 1),
    "passes": ("Passes, goal kicks apart", 0),
    "launch_percentage": ("Passes hit long, %", 0),
    "actions_outside_box_per_90": ("Outside the box, per 90", 2),
}


def render_page(marts: DuckDBPyConnection) -> None:
    """Render the comparison of the two selected keepers."""
    first = pickers.select_keeper(marts)
    provider = first.totals["provider"]
    second = pickers.select_keeper(marts, "rival", provider, _choose_default_rival(marts, first))
    records = (first, second)
    names = _build_labels(first, second)
    totals = pd.DataFrame(
        [record.totals | {"goalkeeper_known_as": name} for record, name in zip(records, names, strict=True)]
    )
    subtitle = " | ".join(map(describe_sample, records))
    page = views.show_page_header(
        " and ".join(names), subtitle, [first.totals], sentences.describe_comparison(first, second)
    )
    measures = get_args(Measure) if have_same_baseline(first, second) else ("goals_prevented",)
    interval_charts: list[Block] = [
        Chart(partial(charts.ranking, totals, measure=measure, subject=""), 1.9) for measure in measures
    ]
    goal_mouth_charts: list[Block] = [
        Chart(partial(charts.goal_mouth, record.shots, subject=name), 2.3)
        for record, name in zip(records, names, strict=True)
    ]
    similar_row = [build_similar_keepers_table(first)] if len(first.similar_keepers) else []
    views.show_blocks(
        "compare",
        [
            interval_charts,
            [_build_metrics_table(records, names), _build_radar_chart(records, names)],
            goal_mouth_charts,
            similar_row,
        ],
    )
    if not similar_row:
        views.show_message(
            f"No list of keepers like {names[0]}: it needs 270 minutes in a season whose data has passes."
        )
    views.show_csv_download("comparison", totals)
    if similar_row:
        views.show_csv_download("similar_keepers", first.similar_keepers)
    views.show_footer(replace(page, notes=[sentences.PSXG_NOTE, sentences.SKILL_NOTE]))


def _choose_default_rival(marts: DuckDBPyConnection, record: KeeperRecord) -> str | None:
    """Return the key of the most similar keeper, or else of the peer with the most matches.

    A peer is another keeper of the same provider and gender. Return None if there is neither.
    """
    peer_keys = [
        row["goalkeeper_key"]
        for row in fetch_keepers(marts)
        if all(row[column] == record.totals[column] for column in ("provider", "gender"))
        and row["goalkeeper_key"] != record.totals["goalkeeper_key"]
    ]
    return next(iter([*record.similar_keepers["similar_goalkeeper_key"], *peer_keys]), None)


def _build_labels(*records: KeeperRecord) -> list[str]:
    """Return the keepers' names, with the season appended if the names are identical."""
    names = [record.totals["goalkeeper_known_as"] for record in records]
    if len(set(names)) > 1:
        return names
    return [f"{name}, {record.totals['season_name']}" for name, record in zip(names, records, strict=True)]


def _build_metrics_table(records: tuple[KeeperRecord, ...], names: list[str]) -> TableBlock:
    """Return a table of `_METRICS`, with one column per keeper."""
    rows = [
        [label, *(formatting.format_number(record.totals[column], decimals) for record in records)]
        for column, (label, decimals) in _METRICS.items()
    ]
    return TableBlock(
        "Side by side",
        "A dash is what the data does not cover. Small gaps in rates are mostly luck.",
        ["", *names],
        rows,
    )


def _build_radar_chart(records: tuple[KeeperRecord, ...], names: list[str]) -> Chart:
    """Return a radar chart of the score pillars. If only one keeper has a score, the title names that keeper."""
    pillars = pd.concat(
        record.pillars.assign(goalkeeper_known_as=name) for record, name in zip(records, names, strict=True)
    )
    pillars = pillars.drop_duplicates(["goalkeeper_season_key", "pillar"])
    unscored_names = [name for record, name in zip(records, names, strict=True) if record.pillars.empty]
    subject = f"{pillars['goalkeeper_known_as'].iloc[0]} only" if len(unscored_names) == 1 else ""
    return Chart(partial(charts.radar, pillars, subject=subject), 3.4)
