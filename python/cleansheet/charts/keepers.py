"""Name and identify the rows of charts that compare several keepers."""

import pandas as pd

from cleansheet.charts import tables
from cleansheet.common.football_labels import format_league
from cleansheet.errors import CleansheetError

_IDENTIFYING_COLUMNS = ("goalkeeper_season_key", "goalkeeper_key", "goalkeeper_name", "goalkeeper_known_as")


def get_league_label(frame: pd.DataFrame) -> str:
    """Return the competition and season that all rows share, or "" if they differ."""
    names = {column: tables.get_constant_value(frame, column) for column in ("competition_name", "season_name")}
    return format_league(names) if all(names.values()) else ""


def get_keeper_labels(frame: pd.DataFrame) -> list[str]:
    """Return the keeper's name for each row, with the team or season appended to duplicate names.

    If the rows have several competitions, every label names its own.
    """
    labels = frame[tables.get_name_column(frame)].astype(str)
    if (competitions := _get_competitions(frame)).nunique() > 1:
        labels += " (" + competitions.astype(str) + ")"
    for column in ("team_name", "season_name"):
        if column in frame and frame[column].nunique() > 1:
            labels = labels.mask(labels.duplicated(keep=False), labels + ", " + frame[column].astype(str))
    return list(labels)


def check_single_baseline(frame: pd.DataFrame) -> None:
    """Raise `CleansheetError` if skill in `frame` is measured against more than one baseline."""
    # A career has no is_fair_sample, but its peer_group includes that flag.
    baseline_column = "is_fair_sample" if "is_fair_sample" in frame else "peer_group"
    if _get_competitions(frame).nunique() > 1 or (baseline_column in frame and frame[baseline_column].nunique() > 1):
        raise CleansheetError(
            "Skill is measured against each league's own average, so these rows cannot be ranked together. "
            f"Filter on one competition and one value of {baseline_column}."
        )


def _get_competitions(frame: pd.DataFrame) -> pd.Series:
    """Return the competitions that each row covers, or nulls if `frame` does not name them."""
    names = frame.reindex(columns=["competition_names", "competition_name"]).astype(object)
    return names["competition_names"].where(names["competition_names"].notna(), names["competition_name"])


def is_highlighted(row: tables.Row, highlight: str | None) -> bool:
    """Return whether `highlight` is the key or the name of the keeper in `row`."""
    return highlight is not None and highlight in map(row.get, _IDENTIFYING_COLUMNS)
