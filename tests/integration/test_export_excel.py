"""`cleansheet export excel`, read back by another library."""

import datetime

import duckdb
import fastexcel
import openpyxl
import pytest

import cleansheet
from cleansheet.errors import CleansheetError
from cleansheet.exports.excel import export_to_excel
from cleansheet.tabular.workbooks import MAX_SHEET_ROWS
from support.harness import fetch_rows, run_program


@pytest.fixture
def marts():
    with duckdb.connect() as connection:
        yield connection.execute("create table dim_models (model varchar primary key, is_simulated boolean)")


def test_sheets_contain_marts_and_column_descriptions(simulated_lake, tmp_path):
    out = tmp_path / "new" / "keepers.xlsx"
    output = run_program(
        "cleansheet", "export", "excel", "FBref", "dim_matches", "--out", out, "--home", simulated_lake
    ).stdout
    assert "SIMULATED" in output
    fbref, matches, notes = (list(sheet.values) for sheet in openpyxl.load_workbook(out))
    assert "Save%" in fbref[0]
    assert fbref[1:] == fetch_rows(simulated_lake, "from fct_fbref_goalkeeping")
    match_date = matches[1][matches[0].index("match_date")]
    assert match_date == datetime.datetime.combine(
        fetch_rows(simulated_lake, "select match_date from dim_matches")[0][0], datetime.time()
    )
    assert {note[1] for note in notes if note[3]} >= {*fbref[0], *matches[0]}


def test_long_sheet_preserves_row_order(marts, tmp_path):
    marts.execute("create table fct_many (n integer primary key); insert into fct_many from range(250000)")
    export_to_excel(marts, ["many"], tmp_path / "out.xlsx")
    assert fastexcel.read_excel(tmp_path / "out.xlsx").load_sheet(0).to_arrow()["n"].to_pylist() == list(range(250000))


def test_export_in_the_data_directory_is_skipped(simulated_lake, small_league, tmp_path):
    with cleansheet.connect(simulated_lake) as marts:
        for name in ("fbref", "fct_own_goals", "rejected"):
            export_to_excel(marts, [name], small_league / f"{name}.xlsx")
    assert "xlsx" not in run_program("cleansheet", "load", small_league, "--home", tmp_path / "lake").stdout


def test_oversized_mart_and_unknown_names_raise(marts, tmp_path):
    marts.execute(
        f"create table fct_many (n integer primary key); insert into fct_many from range({MAX_SHEET_ROWS + 1})"
    )
    for names, reason in [
        (["many"], "a sheet holds"),
        (["modles"], "nearest: dim_models"),
        ([], "dim_models, fct_many"),
    ]:
        with pytest.raises(CleansheetError, match=reason):
            export_to_excel(marts, names, tmp_path / "out.xlsx")
    assert not list(tmp_path.iterdir())
