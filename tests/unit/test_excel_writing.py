"""Excel exports and templates, read back with other libraries."""

import datetime

import duckdb
import fastexcel
import openpyxl
import pytest

from cleansheet.errors import CleansheetError
from cleansheet.exports.excel import export_to_excel
from cleansheet.ingest.providers.shot_tables.vocabulary import TEMPLATE
from cleansheet.tabular.templates import write_template

TEXTS = ["=1+1", "{=A1}", "@x", "007", "1-2", "TRUE", "<script>'; {{ x }}", "<r><t>x</t></r>", "mailto:a", " Subašić"]


@pytest.fixture
def marts():
    with duckdb.connect() as connection:
        yield connection.execute("create table dim_models (model varchar primary key, is_simulated boolean)")


def test_strings_are_written_as_text(marts, tmp_path):
    marts.execute("insert into dim_models select unnest(?), false", [TEXTS])
    export_to_excel(marts, ["models"], tmp_path / "out.xlsx")
    cells = openpyxl.load_workbook(tmp_path / "out.xlsx").active["A"][1:]
    assert [(cell.value, cell.data_type, cell.hyperlink) for cell in cells] == [(text, "s", None) for text in TEXTS]


def test_values_outside_excel_limits_are_converted(marts, tmp_path):
    marts.execute("create table fct_odd (n integer primary key, words varchar, day date, share double)")
    rows = [
        ("a\x00\x0b\uffff\r\n&amp;", "1872-11-30", "nan"),
        ("é" * 40_000, "1900-03-01", "1e-20"),
        ("_x0041_", None, None),
    ]
    marts.executemany("insert into fct_odd values (?, ?, ?, ?)", [(n, *cells) for n, cells in enumerate(rows)])
    export_to_excel(marts, ["odd"], tmp_path / "out.xlsx")
    _, first, second, _ = openpyxl.load_workbook(tmp_path / "out.xlsx", read_only=True).active.values
    assert (first[0], *first[2:]) == (0, "1872-11-30", "#NUM!")
    assert second == (1, "é" * 32_767, datetime.datetime(1900, 3, 1), 1e-20)
    # openpyxl does not decode the _xHHHH_ escapes of inline strings.
    texts = fastexcel.read_excel(tmp_path / "out.xlsx").load_sheet(0).to_arrow()["words"].to_pylist()
    assert (texts[0], texts[2]) == ("a\ufffd\ufffd\ufffd\r\n&amp;", "_x0041_")


def test_only_own_workbooks_are_overwritten(marts, tmp_path):
    for _ in range(2):
        export_to_excel(marts, ["models"], tmp_path / "ours.xlsx")
    openpyxl.Workbook().save(tmp_path / "theirs.xlsx")
    with pytest.raises(CleansheetError, match="did not write it"):
        export_to_excel(marts, ["models"], tmp_path / "theirs.xlsx")


def test_types_that_the_library_lacks_are_converted(marts, tmp_path):
    marts.execute("""
        create table fct_types (n hugeint primary key, fee decimal(4, 1), tags varchar[], foot enum('left'),
            kick_off time, recorded_at timestamp, is_home boolean);
        insert into fct_types values (1, 2.5, ['a'], 'left', '15:00', '2025-03-04 15:00', true)""")
    export_to_excel(marts, ["types"], tmp_path / "out.xlsx")
    sheet = openpyxl.load_workbook(tmp_path / "out.xlsx").active
    assert list(sheet.values)[1] == (1, 2.5, "['a']", "left", "15:00:00", datetime.datetime(2025, 3, 4, 15), True)
    assert (sheet.freeze_panes, sheet.auto_filter.ref, sheet["A1"].font.bold) == ("A2", "A1:G2", True)


def test_template_has_validation_rules_and_no_data_rows(tmp_path):
    write_template(TEMPLATE, tmp_path / "shots.xlsx")
    data_sheet, help_sheet = openpyxl.load_workbook(tmp_path / "shots.xlsx")
    assert list(data_sheet.values) == [tuple(column.name for column in TEMPLATE)]
    rules = data_sheet.data_validations.dataValidation
    assert {rule.prompt for rule in rules} == {column.help for column in TEMPLATE}
    (body_part_rule,) = (rule for rule in rules if "L5000" in rule.sqref)
    assert body_part_rule.formula1 == '"right_foot,left_foot,head,other"'
    assert [name for name, _ in help_sheet.values][1:] == [column.name for column in TEMPLATE]
