"""Build a penalty sheet: a strip for the water bottle, a map for each taker, and tables of kicks and keepers."""

from collections.abc import Sequence
from functools import partial
from itertools import batched

from cleansheet import charts
from cleansheet.charts.penalties import (
    DIVE_LABELS,
    MAX_NUMBERED_KICKS,
    STRIP_COLUMN_COUNT,
    get_strip_height_in,
    get_taker_label,
    sort_latest_first,
)
from cleansheet.charts.tables import Row
from cleansheet.common import formatting
from cleansheet.common.football_labels import format_credit
from cleansheet.common.formatting import UNKNOWN, format_code, format_count, format_date, format_number
from cleansheet.queries.penalties import PenaltyRecord
from cleansheet.reports.document import Block, Chart, Report, TableBlock

_MAX_MAPS = 6
_MAX_KICKS_FOR_SINGLE_TAKER = 18
_MAX_KICKS_PER_TAKER = 4
_MAX_OTHER_TAKERS = 20
_MAX_KEEPERS = 5


def build_penalty_report(record: PenaltyRecord) -> Report:
    """Build the penalty sheet of a team or of a list of takers.

    Parameters
    ----------
    record : PenaltyRecord
        The takers, with their kicks and forecasts.

    Returns
    -------
    Report
        A report whose first page has the bottle strip and the maps of up to six takers.
    """
    takers, generic_taker, is_single = record.takers, record.generic_takers[0], len(record.takers) == 1
    is_simulated = generic_taker["is_simulated"]
    maps: list[Block] = [
        Chart(
            partial(
                charts.penalty_map,
                taker,
                kicks=_filter_by_taker(record.kicks, taker),
                zones=_filter_by_taker(record.zones, taker),
            ),
            3.9 if is_single else 2.45,
        )
        for taker in takers[:_MAX_MAPS]
    ]
    if len(maps) % 2 and not is_single:
        # A blank chart keeps the last map at half width.
        maps.append(Chart(lambda ax: ax.set_axis_off(), 2.45))
    sections: dict[str, list[list[Block]]] = {
        "Sheet": [[build_bottle_strip(record)], *map(list, batched(maps, 2, strict=False))],
    }
    if kick_tables := _build_kick_tables(record, _MAX_KICKS_FOR_SINGLE_TAKER if is_single else _MAX_KICKS_PER_TAKER):
        sections["Kicks"] = [[table] for table in kick_tables]
    if takers[_MAX_MAPS:] or record.former_takers:
        sections["Other takers"] = [[_build_other_takers_table(takers[_MAX_MAPS:], record.former_takers)]]
    if record.keepers:
        sections["Keepers"] = [[build_keeper_table(f"{record.team}: keepers", record.keepers[:_MAX_KEEPERS])]]
    details = (
        "From the keeper’s view",
        format_count(len(record.kicks), "kick") + ", for any team" * bool(record.team),
        formatting.format_date_range(kick["match_date"] for kick in record.kicks),
    )
    summary = [*_describe_selection(record), _describe_forward_test(record.metrics)]
    if disputed_count := sum(kick["is_side_disputed"] for kick in record.kicks):
        summary.append(
            f"Sources disagree on the side of {format_count(disputed_count, 'kick')}: "
            "check whose view a typed table uses."
        )
    providers = (name for taker in (*takers, *record.former_takers) for name in taker["providers"].split(", "))
    return Report(
        title=f"Penalties: {record.team or formatting.join_words(map(get_taker_label, takers))}",
        subtitle=" · ".join(filter(None, details)),
        credit=format_credit(providers, is_simulated=is_simulated),
        is_simulated=is_simulated,
        summary=summary,
        key_metrics=[],
        sections=sections,
        notes=[_describe_method(generic_taker)],
    )


def build_bottle_strip(record: PenaltyRecord) -> Chart:
    """Build the strip, of at most two lines. The generic takers of each foot always come last."""
    takers = [taker for taker in record.takers if taker["kind"] == "named" or not taker["foot"]]
    takers = takers[: 2 * STRIP_COLUMN_COUNT - len(record.generic_takers)] + record.generic_takers
    return Chart(partial(charts.penalty_strip, takers), get_strip_height_in(len(takers)))


def build_keeper_table(title: str, keepers: Sequence[Row]) -> TableBlock:
    """Build a table of penalty records from rows of fct_penalty_keepers."""
    rows = [
        (
            keeper["goalkeeper_known_as"],
            format_number(keeper["kicks_faced"]),
            f"{format_number(keeper['goals_conceded'])} ({format_number(keeper['expected_goals'], 1)})",
            f"{format_number(keeper['saves'])} ({format_number(keeper['expected_saves'], 1)})",
            formatting.format_interval(keeper["saves_above_expected_low"], keeper["saves_above_expected_high"]),
            "{dives_keeper_left} / {dives_centre} / {dives_keeper_right}".format(**keeper)
            if keeper["dives"]
            else UNKNOWN,
        )
        for keeper in keepers
    ]
    headings = ("Keeper", "Kicks", "Goals (expected)", "Saves (expected)", "Extra saves, 95%", "Left / stay / right")
    # The table has its own credit, because its kicks may come from other providers than the takers' kicks.
    providers = (provider for keeper in keepers for provider in keeper["providers"].split(", "))
    credit = format_credit(providers, is_simulated=any(keeper["is_simulated"] for keeper in keepers))
    note = f"Their penalties for any team, shoot-outs included. Dives are to the keeper’s own side. {credit}"
    return TableBlock(title, note, headings, rows)


def _filter_by_taker(rows: Sequence[Row], taker: Row) -> list[Row]:
    return [row for row in rows if row["taker_key"] == taker["taker_key"]]


def _describe_selection(record: PenaltyRecord) -> list[str]:
    sentences = []
    if former_count := len(record.former_takers):
        sentences.append(f"The current squad, without {format_count(former_count, 'former taker')}.")
    if count := record.undated_taker_count:
        sentences.append(f"The data has no dates for {format_count(count, 'taker')}, who may have left.")
    if count := record.undated_kick_count:
        sentences.append(f"The date range leaves out {format_count(count, 'undated kick')}.")
    return [" ".join(sentences)] if sentences else []


def _describe_forward_test(metrics: Sequence[Row]) -> str:
    results = {
        row["model"]: row for row in metrics if (row["ordering"], row["subset"]) == ("by_date", "taker_seen_before")
    }
    history = results.get("taker_history")
    if history is None or history["gain_over_foot_low"] is None:
        return "This lake has too few dated kicks to test whether a taker’s history predicts the next one."
    comparison = "better than" if history["gain_over_foot_low"] > 0 else "not clearly better than"
    comparison = "worse than" if history["gain_over_foot_high"] < 0 else comparison
    return (
        f"Tested on {format_count(history['kicks'], 'later kick')} by takers seen before, history was {comparison} "
        f"foot alone: the likeliest side was correct {history['accuracy']:.0%} of the time, against "
        f"{results['foot_alone']['accuracy']:.0%}."
    )


def _describe_method(taker: Row) -> str:
    dive_count = taker["dives_learnt_from"]
    return (
        "Percentages are for the next kick, with 95% intervals: the taker’s record, plus about "
        f"{taker['prior_strength_kicks']:.0f} kicks at the rates of that foot. Darker is likelier. Mark 1 is the "
        "latest dated kick, and marks under the goal have no height. Save chances are "
        + (
            f"learnt from {format_count(dive_count, 'recorded dive')}."
            if dive_count
            else "assumed, since no dives are recorded."
        )
    )


def _build_kick_tables(record: PenaltyRecord, max_kicks_per_taker: int) -> list[TableBlock]:
    """Build a table of the dated kicks and one of the undated, omitting an empty table."""
    dated_rows, undated_rows = [], []
    for taker in record.takers[:_MAX_MAPS]:
        for number, kick in enumerate(
            sort_latest_first(_filter_by_taker(record.kicks, taker))[:max_kicks_per_taker], 1
        ):
            label = get_taker_label(taker)
            details = (
                kick["goalkeeper_known_as"] or kick["opponent_name"] or UNKNOWN,
                _describe_situation(kick),
                format_code(", ".join(filter(None, (kick["side_keeper_view"], kick["height"])))),
                format_code(kick["outcome"]),
            )
            if kick["match_date"]:
                mark = str(number) if number <= MAX_NUMBERED_KICKS else ""
                dated_rows.append((label, mark, format_date(kick["match_date"]), *details))
            else:
                undated_rows.append((label, kick["season_name"] if kick["earliest_day"] else UNKNOWN, *details))
    headings = ("Against", "Situation", "Keeper’s view", "Outcome")
    note = f"Up to {max_kicks_per_taker} for each taker."
    tables = (
        TableBlock("Latest kicks", note, ("Taker", "Mark", "When", *headings), dated_rows, text_column_count=7),
        TableBlock(
            "Undated kicks",
            f"{note} Their order in time is not known.",
            ("Taker", "Season", *headings),
            undated_rows,
            text_column_count=6,
        ),
    )
    return [table for table in tables if table.rows]


def _describe_situation(kick: Row) -> str:
    if kick["is_shootout"]:
        return "Shoot-out" + (f", kick {kick['kick_number']}" if kick["kick_number"] else "")
    lead = kick["taker_lead"]
    score = None if lead is None else f"{abs(lead)} {'up' if lead > 0 else 'down'}" if lead else "level"
    return ", ".join(filter(None, (kick["match_minute"] and f"{kick['match_minute']}′", score))) or UNKNOWN


def _build_other_takers_table(current_takers: Sequence[Row], former_takers: Sequence[Row]) -> TableBlock:
    takers = [*current_takers, *former_takers]
    rows = [
        (
            get_taker_label(taker) + " (former)" * (index >= len(current_takers)),
            format_code(taker["foot"]),
            format_date(taker["last_kick_date"]),
            DIVE_LABELS[taker["recommended_dive_keeper_view"]],
            "{kicks_keeper_left} / {kicks_centre} / {kicks_keeper_right}".format(**taker),
        )
        for index, taker in enumerate(takers[:_MAX_OTHER_TAKERS])
    ]
    note = f"{len(rows)} of {len(takers)}. Name takers, with commas between them, for a sheet of just those."
    headings = ("Taker", "Foot", "Latest dated kick", "Dive", "Kicks to keeper’s left / centre / right")
    return TableBlock("Other takers", note, headings, rows, text_column_count=4)
