"""The CSV writer's quoting and formula escaping, for Python rows and Arrow tables."""

import csv

import pyarrow as pa
import pytest

from cleansheet.common.csv_output import write_csv

FORMULAS = ["=1+1", "+x", "-x", "@x", "\tx"]
PLAIN_TEXTS = ["Subašić", 'a "low", hard shot', "two\nlines"]


def round_trip(path, column_names, rows):
    with path.open("w", encoding="utf-8", newline="") as stream:
        write_csv(stream, column_names, rows)
    with path.open(encoding="utf-8", newline="") as stream:
        return list(csv.reader(stream))


@pytest.mark.parametrize("is_arrow", [False, True])
def test_formulas_are_escaped_and_other_values_preserved(tmp_path, is_arrow):
    texts = [*FORMULAS, *PLAIN_TEXTS, None]
    columns = {"=name": texts, "value": [-1.5] * len(texts)}
    rows = pa.table(columns) if is_arrow else zip(*columns.values(), strict=True)
    expected_texts = [*(f"'{formula}" for formula in FORMULAS), *PLAIN_TEXTS, ""]
    expected = [["'=name", "value"], *([text, "-1.5"] for text in expected_texts)]
    assert round_trip(tmp_path / "out.csv", columns, rows) == expected


def test_numeric_strings_in_an_arrow_table_are_not_escaped(tmp_path):
    table = pa.table({"numeric": ["-3", "-4."], "mixed": ["-3", "-3+x"]})
    assert round_trip(tmp_path / "out.csv", table.column_names, table)[1:] == [["-3", "-3"], ["-4.", "'-3+x"]]
