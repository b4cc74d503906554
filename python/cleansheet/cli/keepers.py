"""The `cleansheet keepers` command."""

from pathlib import Path
from typing import Any

import click

from cleansheet.cli.options import format_option, home_option, selection_options
from cleansheet.cli.output import format_cell, format_range, print_records, print_table
from cleansheet.common import formatting
from cleansheet.common.football_labels import (
    NO_PSXG_NOTE,
    UNNAMED_KEEPERS_NOTE,
    format_gender_prefix,
    format_season_span,
)

type _Row = dict[str, Any]

_PREVENTED_LEGEND = "Prevented: PSxG faced minus goals conceded. Ranges are 95% intervals."
_SKILL_LEGEND = """\
Avg as good: the chance that the league's average keeper does at least as well on these shots. Lower is better.
Skill: goals prevented per 100 shots on target, against that keeper and allowing for luck.
A rank needs 20 shots on target, and another keeper with 20. Ranks and skill do not compare between tables."""
_MODEL_BASELINE_NOTE = "Against the model: the lake holds too little of that league to know its average keeper."
_PARTIAL_COVERAGE_NOTE = "* Not every match: in others the data lacks the shots, or does not say who was in goal."


@click.command()
@selection_options
@click.option("--minutes", type=click.IntRange(min=0), default=0, metavar="N", help="Hide keepers with fewer minutes.")
@format_option
@home_option
def keepers(minutes: int, output_format: str, home: Path | None, **filters: Any) -> None:
    """Rank the keepers of each competition by skill, with 95% intervals.

    Each row is one keeper's season for one team. With --since, --until or --last, it aggregates the selected matches
    for that team in that competition. --team and --minutes hide rows, and do not change ranks. Where the data does not
    say who was in goal, each row is a team.
    """
    from cleansheet.build.summary import SIMULATED_NOTICE
    from cleansheet.lake.connection import connect
    from cleansheet.queries import ranking
    from cleansheet.queries.selection import Selection, describe_undated_matches

    selection = Selection(**filters, min_minutes=minutes)
    with connect(home) as marts:
        keeper_rows = ranking.rank_keepers(marts, selection)
        team_rows = ranking.fetch_unattributed_teams(marts, selection)
        if not keeper_rows and not team_rows:
            raise ranking.build_empty_ranking_error(marts, selection)
        if undated_note := describe_undated_matches(marts, selection):
            click.echo(undated_note, err=True)
    if output_format != "table":
        # Omit the teams that have keepers' rows, so that no shot is in two rows.
        team_records = [
            {column: row.get(column) for column in ranking.RANKING_COLUMNS}
            for row in team_rows
            if not (keeper_rows and row["has_keeper_totals"])
        ]
        print_records([*keeper_rows, *team_records], output_format)
        if team_records:
            click.echo(f"{UNNAMED_KEEPERS_NOTE} Those rows have no goalkeeper_id.", err=True)
        return
    for group in ranking.split_peer_groups(keeper_rows):
        title = _format_title(group, keeper_rows) + ("" if group[0]["is_fair_sample"] else ", against the model")
        cells = [_format_keeper(row, is_partial=ranking.has_partial_coverage(row)) for row in group]
        print_table(title, cells, left=("Keeper", "Team"))
    for group in ranking.split_peer_groups(team_rows):
        cells = [_format_totals(row, is_partial=row["matches_with_shots"] < row["matches"]) for row in group]
        print_table(f"{_format_title(group, team_rows)}, by team", cells, left=("Team",))
    notes = {
        UNNAMED_KEEPERS_NOTE: team_rows,
        _PREVENTED_LEGEND: True,
        _SKILL_LEGEND: keeper_rows,
        NO_PSXG_NOTE: keeper_rows and all(row["psxg_faced"] is None for row in keeper_rows),
        _MODEL_BASELINE_NOTE: not all(row["is_fair_sample"] for row in keeper_rows),
        _PARTIAL_COVERAGE_NOTE: any(map(ranking.has_partial_coverage, keeper_rows))
        or any(row["matches_with_shots"] < row["matches"] for row in team_rows),
        SIMULATED_NOTICE: (keeper_rows or team_rows)[0]["is_simulated"],
    }
    click.echo("\n".join(note for note, applies in notes.items() if applies))


def _format_title(group: list[_Row], all_rows: list[_Row]) -> str:
    """Return the competition, seasons and provider of `group`, and its gender if `all_rows` has both for that name."""
    name, gender = group[0]["competition_name"], group[0]["gender"]
    is_ambiguous = any(row["competition_name"] == name and row["gender"] != gender for row in all_rows)
    prefix = format_gender_prefix(gender).capitalize() if is_ambiguous else ""
    return f"{prefix}{name}, {format_season_span(group)} ({group[0]['provider']})"


def _format_totals(row: _Row, *, is_partial: bool) -> dict[str, str]:
    """Return the cells that keepers and teams have in common, by heading."""
    return {
        "Team": row["team_name"],
        "Matches": format_cell(row["matches_with_shots"], "d") + "*" * is_partial,
        "Shots": format_cell(row["shots_on_target"], "d"),
        "Goals": format_cell(row["goals_conceded"], "d"),
        "PSxG": format_cell(row["psxg_faced"], ".1f"),
        "Prevented": format_cell(row["goals_prevented"], "+.1f"),
        "(range) ": format_range(row["goals_prevented_low"], row["goals_prevented_high"], "+.1f"),
    }


def _format_keeper(row: _Row, *, is_partial: bool) -> dict[str, str]:
    """Return the cells of a ranking row by heading."""
    probability = row["chance_league_does_as_well"]
    return {
        "Rank": format_cell(row["skill_rank"], "d"),
        "(range)": format_range(row["skill_rank_best"], row["skill_rank_worst"], "d"),
        "Keeper": row["goalkeeper_known_as"],
        **_format_totals(row, is_partial=is_partial),
        "Avg as good": "-" if probability is None else formatting.format_probability(probability),
        "Skill": format_cell(row["skill_per_shot"], "+.1f", scale=100),
        "(range)  ": format_range(row["skill_per_shot_low"], row["skill_per_shot_high"], "+.1f", scale=100),
    }
