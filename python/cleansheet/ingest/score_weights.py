"""Read a user's weights for the pillars of goalkeeper_score."""

import csv
from pathlib import Path

from cleansheet.common import project
from cleansheet.errors import CleansheetError, UnreadableFileError
from cleansheet.tabular import read_table


def read_score_weights(path: str | None) -> dict[str, float]:
    """Return the weight of each pillar in the file at `path`, or no weights if `path` is None.

    Any invalid row raises `CleansheetError`, because a score from some of the weights would look plausible.
    """
    if not path:
        return {}
    defaults = csv.DictReader((project.SEEDS / "score_weights.csv").read_text(encoding="utf-8").splitlines())
    try:
        table = read_table(Path(path).expanduser().read_bytes(), ("pillar", "weight"))
        pillars = table.read_choices({row["pillar"]: row["pillar"] for row in defaults}, "pillar", required=True)
        weights = table.read_numbers("weight", low=0, required=True)
    except UnreadableFileError as error:
        raise CleansheetError(f"{path}: {error}") from error
    weights_by_pillar = dict(zip(pillars.to_pylist(), weights.to_pylist(), strict=True))
    if rejections := table.list_rejections():
        raise CleansheetError(f"{path}: {'; '.join(rejections)}")
    if len(weights_by_pillar) < len(table):
        raise CleansheetError(f"{path}: a pillar is listed twice")
    if not any(weights_by_pillar.values()):
        raise CleansheetError(f"{path}: no pillar has a weight above zero")
    return weights_by_pillar
