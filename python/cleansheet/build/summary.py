"""Format the summary that ends a build."""

from collections import defaultdict
from collections.abc import Sequence

from cleansheet.common.formatting import format_count
from cleansheet.lake.connection import connect
from cleansheet.lake.paths import LakePaths, encode_path

SIMULATED_NOTICE = "SIMULATED DATA: these clubs and keepers are invented. `cleansheet fetch` gets real matches."
_MAX_LIST_LENGTH, _MAX_LINES_PER_FILE = 50, 3
# Hundreds of matches may fail the same check, so only the first failure of each is shown.
_WARNINGS = """
    select
        min(source_path || ': ' || detail) || if(count(*) > 1, format(' (and {} more like it)', count(*) - 1), '')
    from rpt_checks group by check_name order by all
"""
_MODEL_SOURCES = """
    select psxg_source, reason, string_agg(distinct model, ', ' order by model), count(*) as shot_count
    from fct_shots inner join dim_models on psxg_model = model
    group by all order by shot_count desc, psxg_source, reason
"""


def describe_release(lake: LakePaths) -> list[str]:
    """Return lines that give the release's match count, model sources, warnings, rejections and backup files."""
    with connect(lake.root) as marts:
        ((match_count, is_simulated),) = marts.sql("select count(*), bool_or(is_simulated) from dim_matches").fetchall()
        ((total_count,),) = marts.sql("select count(*) from fct_goalkeeper_seasons where is_reported_total").fetchall()
        model_sources = marts.sql(_MODEL_SOURCES).fetchall()
        warnings = marts.sql(_WARNINGS).fetchall()
        rejections = marts.sql("select path, reason, is_earlier_version_used from rpt_rejected_inputs").fetchall()
    edited, damaged = (
        sorted(map(encode_path, lake.root.glob(pattern.name)))
        for pattern in (lake.get_edited_database("*"), lake.get_damaged_database("*"))
    )
    totals = f" and {format_count(total_count, 'keeper-season')} of reported totals" * bool(total_count)
    return [
        f"Published {format_count(match_count, 'match', 'matches')}{totals} to {encode_path(lake.database)}",
        *(
            f"PSxG is from the {source} model: {reason} ({format_count(shot_count, 'shot')}, by {model_names})."
            for source, reason, model_names, shot_count in model_sources
        ),
        *_format_list("Loaded with a warning (rpt_checks)", [row[0] for row in warnings]),
        *describe_rejections(rejections),
        *_format_list("Earlier published databases, kept because they were modified or unreadable", edited),
        *_format_list("Damaged dbt databases, set aside. Snapshots and incremental models started again", damaged),
        *([SIMULATED_NOTICE] if is_simulated else []),
    ]


def describe_rejections(rejections: Sequence[tuple[str, str, bool]]) -> list[str]:
    """Return lines that list `rejections`, each a path, a reason, and whether an earlier version is in use.

    If the list is too long, each file's lines are truncated first, so that one file's rows do not hide another file.
    """
    lines_by_path = defaultdict(list)
    for path, reason, is_earlier_version_used in rejections:
        suffix = " (its last good version stays in use)" if is_earlier_version_used else ""
        lines_by_path[path].append(f"{path}: {reason}{suffix}")
    if len(rejections) > _MAX_LIST_LENGTH and len(lines_by_path) > 1:
        for path, file_lines in lines_by_path.items():
            if (excess_count := len(file_lines) - _MAX_LINES_PER_FILE) > 1:
                file_lines[_MAX_LINES_PER_FILE:] = [f"{path}: and {excess_count:,} more"]
    lines = [line for file_lines in lines_by_path.values() for line in file_lines]
    return _format_list("Rejected (rpt_rejected_inputs)", lines)


def _format_list(heading: str, lines: Sequence[str]) -> list[str]:
    remainder = [f"and {len(lines) - _MAX_LIST_LENGTH:,} more"] if len(lines) > _MAX_LIST_LENGTH else []
    return [f"{heading}:", *(f"  {line}" for line in [*lines[:_MAX_LIST_LENGTH], *remainder])] if lines else []
