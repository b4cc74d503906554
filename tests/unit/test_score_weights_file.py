"""Validate a user's file of goalkeeper score weights."""

import pytest

from cleansheet.errors import CleansheetError
from cleansheet.ingest.score_weights import read_score_weights


@pytest.mark.parametrize(
    ("lines", "expected_message"),
    [
        ("heading,1", "row 2.*not one of"),
        ("errors,-1", "outside"),
        ("errors,0", "above zero"),
        ("errors,1\nerrors,2", "twice"),
    ],
)
def test_invalid_weights_are_rejected(tmp_path, lines, expected_message):
    (tmp_path / "weights.csv").write_text(f"pillar,weight\n{lines}\n")
    with pytest.raises(CleansheetError, match=f"weights.csv: .*{expected_message}"):
        read_score_weights(str(tmp_path / "weights.csv"))
