"""Parsing of CSV, Excel and Parquet input tables."""

import csv
import datetime
import io

import pandas as pd
import pytest
import xlsxwriter
from hypothesis import given
from hypothesis import strategies as st

from cleansheet.errors import UnreadableFileError
from cleansheet.ingest.providers.shot_tables.matches import read_named_entity
from cleansheet.tabular import has_columns, is_own_output, read_file_prefix, read_table

COLUMNS = ("keeper_name", ("height_m", "height"))
VALID_CSV = "keeper_name,height_m\nMüller,1.5\nO'Neil,0.25\n"
EXPECTED = [{"keeper": "Müller", "height": 1.5}, {"keeper": "O'Neil", "height": 0.25}]


def read_keepers(content):
    table = read_table(content, COLUMNS)
    columns = {
        "keeper": table.read_text("keeper_name"),
        "height": table.read_numbers("height_m", "height", low=0, high=3),
    }
    return table.select_valid_rows(columns).to_pylist(), table.list_rejections()


@pytest.mark.parametrize(
    "content",
    [
        *(VALID_CSV.encode(encoding) for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252")),
        VALID_CSV.replace(",", ";").replace(".", ",").encode(),
        VALID_CSV.replace(",", "\t").replace("\n", "\r\n").encode(),
        VALID_CSV.replace(",", " | ").replace("\n", "\r").encode(),
        VALID_CSV.replace("keeper_name,height_m", " Keeper Name ,Height (m)").encode(),
        VALID_CSV.replace("\n", "\n\n,\n").encode(),
        VALID_CSV.replace("_m\n", "_m,,\n").encode(),
        VALID_CSV.replace("1.5", ' "1,5"').encode(),
        VALID_CSV.replace("O'", "keeper_name,height_m\nO'").encode(),
        f'Our "keepers; 2025\n\n{VALID_CSV}'.encode(),
    ],
)
def test_encoding_delimiter_and_layout_do_not_change_the_result(content):
    assert has_columns(content, COLUMNS)
    assert read_keepers(content) == (EXPECTED, ())


def test_rejected_rows_have_spreadsheet_row_numbers():
    content = b'Title\n\nkeeper_name,height_m\n"two\nlines",1\n\nB,tall\nC,4\nD,1,5\nE\n'
    assert read_keepers(content) == (
        [{"keeper": "two\nlines", "height": 1}, {"keeper": "E", "height": None}],
        (
            "row 6: height_m is 'tall', not a number",
            "row 7: height_m is 4, outside 0 to 3",
            "row 8: it has more cells than the header; quote any cell containing ','",
        ),
    )


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (b'height_m,keeper_name\n1,A\n1,"B\n2,C\n', "row 3 has a quote that is not closed"),
        (b"keeper_name,height_m,Height M\nA,1,2\n", "two columns are named height_m"),
        (b"name,height_m\n", "header with the columns keeper_name, height_m"),
        (b"PAR1 and no more", "damaged"),
        (b"PK\x03\x04 and no more", "damaged"),
    ],
)
def test_unreadable_file_raises_with_the_reason(content, reason):
    with pytest.raises(UnreadableFileError, match=reason):
        read_keepers(content)


def test_workbook_sheets_with_the_header_are_concatenated(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "book") as workbook:
        workbook.add_worksheet("Empty")
        workbook.add_worksheet("Notes").write_row("A1", ["Typed by", "the coach"])
        for name, header_row, rows in [
            ("May", 3, [["Müller", 1.5]]),
            ("June", 0, [["O'Neil", "0,25"], [], ["C", "tall"]]),
        ]:
            sheet = workbook.add_worksheet(name)
            for index, row in enumerate([["Keeper name", "height_m"], *rows]):
                sheet.write_row(header_row + index, 1, row)
    assert has_columns(read_file_prefix(tmp_path / "book"), COLUMNS)
    content = (tmp_path / "book").read_bytes()
    assert read_keepers(content) == (EXPECTED, ("sheet June, row 4: height_m is 'tall', not a number",))
    assert read_table(content, COLUMNS).describe_row(0) == "sheet May, row 5"


def test_parquet_is_detected_and_read(tmp_path):
    pd.read_csv(io.StringIO(VALID_CSV)).assign(id=[12345678901.0, None]).to_parquet(tmp_path / "shots")
    content = (tmp_path / "shots").read_bytes()
    assert has_columns(read_file_prefix(tmp_path / "shots"), COLUMNS)
    assert read_keepers(content) == (EXPECTED, ())
    assert read_table(content, COLUMNS).read_ids("id").to_pylist() == ["12345678901", None]


@pytest.mark.parametrize(
    "cells",
    [
        *([text] for text in ("2025-03-04", "2025/03/04 15:00", "4.3.2025", "4 Mar 2025", "March 4, 2025", "45720")),
        ["04/03/2025", "25/03/2025"],
        ["3/4/25", "3/25/25"],
    ],
)
def test_date_formats_are_parsed(cells):
    table = read_table("".join(f"{cell};\n" for cell in ["date", *cells]).encode(), ["date"])
    assert table.read_dates("date")[0].as_py() == datetime.date(2025, 3, 4)


@pytest.mark.parametrize(
    ("cell", "reason"), [("04/03/2025", "day or month first"), ("March 2025", "not a complete date")]
)
def test_ambiguous_or_partial_date_is_rejected(cell, reason):
    table = read_table(f"date;\n{cell};".encode(), ["date"])
    assert table.read_dates("date").to_pylist() == [None]
    assert reason in table.list_rejections()[0]


def test_own_output_is_detected():
    assert is_own_output(b"outcome,psxg,psxg_model_hash\n")
    assert is_own_output(b'[{"goalkeeper_id": "1", "is_simulated": false}]')
    assert not is_own_output(b"outcome,psxg\n")
    assert not is_own_output(b"shot_key,is_simulated,Corrected outcome\n")


def test_truncated_last_row_is_rejected():
    assert read_keepers(b"keeper_name,height_m,note\nA,1.5,\nB,1.") == (
        [{"keeper": "A", "height": 1.5}],
        ("row 3: the file ends in the middle of this row, so it may be truncated",),
    )


@given(
    st.lists(st.tuples(st.text('ab,;"\n\té', max_size=6).map("k{}k".format), st.floats(0, 3)), min_size=1),
    st.sampled_from(",;\t|"),
)
def test_csv_module_output_round_trips(rows, separator):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows([["keeper_name", "height"], *rows])
    assert read_keepers(text.getvalue().encode()) == ([{"keeper": name, "height": height} for name, height in rows], ())


def test_single_column_header_is_accepted_but_not_preferred():
    assert read_table(b"clip\na.mp4\nb.mp4\n", ["clip"]).read_text("clip").to_pylist() == ["a.mp4", "b.mp4"]
    assert read_table(b"Clip\nclip;side\na.mp4;left\n", ["clip"]).read_text("clip").to_pylist() == ["a.mp4"]


def test_unknown_is_null_for_names_and_choices():
    table = read_table(b"keeper,dive\nUnknown,unknown\nAda,left\n", ["keeper"])
    assert [cells.to_pylist() for cells in read_named_entity(table, "keeper", "keeper").values()] == [
        [None, "ada"],
        [None, "Ada"],
    ]
    assert table.read_choices({"left": "left"}, "dive").to_pylist() == [None, "left"]
    assert not table.list_rejections()
