"""What a load and `score` do with tables that are misnamed, emptied, oversized or saved again."""

import gzip
import io
import json
import shutil
import zipfile

import pandas as pd
import pytest
import xlsxwriter

import cleansheet
from cleansheet.errors import CleansheetError, UnreadableFileError
from cleansheet.ingest.input_directory import get_input_directory
from cleansheet.ingest.loading import load_files
from cleansheet.lake.paths import LakePaths
from cleansheet.scoring import score_file
from cleansheet.tabular import read_table
from cleansheet.tabular.sheets import load_sheets
from support.harness import ROOT

CASES = ROOT / "tests" / "cases" / "tabular"
SHOTS = (CASES / "resave.csv").read_text()
HEADER = SHOTS.partition("\n")[0]
UNREAD_FILES = {
    "typo.csv": (SHOTS.replace("outcome", "outcmoe"), "the column outcome is missing (the nearest is outcmoe)"),
    "tabs.txt": (SHOTS.replace("outcome", "verdict").replace(",", "\t"), "missing; its other columns are verdict"),
    "sales.csv": ("ticket,price\n1,2\n", "the column outcome is missing"),
    "fotmob.csv": ("event,x,y,goalCrossedY\nGoal,1,2,3\n", "the column eventType is missing (the nearest is event)"),
    "wide.csv": (HEADER + "".join(f",c{index}" for index in range(2000)), "more than 2,000 columns"),
    "header.csv": (HEADER, "it has no rows"),
    "shots.rds": (gzip.compress(b"X\n"), "R data file"),
    "spadl.csv": ("game_id,period_id,time_seconds,start_x,start_y,type_id\n1,1,0,52,34,0\n", "SPADL"),
    "sportec.xml": ('<PutDataRequest><Event MatchId="DFL-MAT-1"><Play/></Event></PutDataRequest>', "Sportec events"),
    "codes.xml": ("<file><ALL_INSTANCES><instance/></ALL_INSTANCES></file>".encode("utf-16"), "Sportscode XML"),
    "far.xlsx": ((CASES / "far_no_dimension.xlsx").read_bytes(), "row 1,048,576 and column 16,384"),
    "cut.csv": ((CASES / "cut.csv").read_bytes(), "row 4: the file ends in the middle of this row"),
}


def write_files(directory, **contents):
    directory.mkdir(parents=True, exist_ok=True)
    for name, content in contents.items():
        (directory / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return directory


def load(project, **contents):
    return load_files(LakePaths(project / "lake"), write_files(project / "data", **contents)).state


def test_each_unread_file_is_listed_with_its_cause(tmp_path):
    contents = {name: content for name, (content, _) in UNREAD_FILES.items()}
    state = load(
        tmp_path, **contents, **{"good.csv": SHOTS, "README.txt": "Columns: team, date, season, minute, period\n"}
    )
    reasons = {path: reason for path, reason, _ in state.list_rejections()}
    assert reasons.keys() == UNREAD_FILES.keys()
    assert [(name, reasons[name]) for name, (_, cause) in UNREAD_FILES.items() if cause not in reasons[name]] == []


@pytest.mark.parametrize(
    ("content", "cause"), [((CASES / "resave_v2.csv").read_text(), "day or month first"), (HEADER, "no rows")]
)
def test_file_saved_again_without_a_valid_row_keeps_its_last_version(content, cause, tmp_path):
    match_keys = load(tmp_path, **{"shots.csv": SHOTS}).get_match_keys()
    for _ in range(2):
        state = load(tmp_path, **{"shots.csv": content})
        [(_, reason, is_earlier_version_used)] = state.list_rejections()
        assert (state.get_match_keys(), cause in reason, is_earlier_version_used) == (match_keys, True, True)
    assert not load(tmp_path, **{"shots.csv": SHOTS}).list_rejections()


def test_deleting_every_correction_removes_them(tmp_path):
    header = "shot_id,corrected_outcome\n"
    load(tmp_path, **{"shots.csv": SHOTS, "fix.csv": f"{header}1,saved\n"})
    assert not load(tmp_path, **{"fix.csv": header}).files["fix.csv"].load_result.tables


@pytest.mark.parametrize("has_lake_root", [True, False])
def test_copy_of_a_project_reads_its_own_data(has_lake_root, tmp_path):
    load(tmp_path / "original", **{"shots.csv": SHOTS})
    lake = LakePaths(shutil.copytree(tmp_path / "original", tmp_path / "copy") / "lake")
    if not has_lake_root:
        state = json.loads(lake.load_state_file.read_text())
        lake.load_state_file.write_text(json.dumps({key: state[key] for key in state.keys() - {"lake_root"}}))
    write_files(tmp_path / "copy" / "data", **{"more.csv": SHOTS.replace("2025-09-06", "2025-09-13")})
    assert len(load_files(lake).state.get_match_keys()) == 2
    assert get_input_directory(LakePaths(tmp_path / "original" / "lake")) == tmp_path / "original" / "data"


def test_moved_lake_keeps_its_outside_data(tmp_path):
    load(tmp_path / "original", **{"shots.csv": SHOTS})
    write_files(tmp_path / "other" / "data", **{"unrelated.csv": SHOTS})
    lake = LakePaths((tmp_path / "original" / "lake").rename(tmp_path / "other" / "lake"))
    assert load_files(lake).state.input_directory == str(tmp_path / "original" / "data")


def test_hidden_backup_sheet_is_not_read():
    content = io.BytesIO()
    with xlsxwriter.Workbook(content) as workbook:
        for name in ("Shots", "Backup"):
            (sheet := workbook.add_worksheet(name)).write_column("A1", ["outcome", "goal"])
        sheet.hide()
    table = read_table(content.getvalue(), ["outcome"])
    assert (len(table), table.list_rejections()) == (1, ("sheet Backup is hidden, so it is not read",))


def test_empty_rows_before_a_stray_cell_are_not_loaded(tmp_path):
    [sheet] = load_sheets((CASES / "stray_cell.xlsx").read_bytes())
    assert sheet.row_numbers.tolist() == [*range(1, 8), 1_048_576]
    summary = score_file(CASES / "stray_cell.xlsx", tmp_path / "out.csv")
    assert "  row 1048576: outcome is empty" in summary
    assert pd.read_csv(tmp_path / "out.csv").rejected_reason.isna().sum() == 6


def test_far_cell_in_an_opendocument_sheet_is_rejected():
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        row = '<table:table-row table:number-rows-repeated="999999"><table:table-cell office:value-type="float"/>'
        archive.writestr("content.xml", f"<table:table>{row}")
    with pytest.raises(UnreadableFileError, match="as far as row 999,999"):
        load_sheets(content.getvalue())


@pytest.mark.parametrize(("file_name", "expected"), [("minute_as_time.xlsx", 12.5), ("minute_resaved.csv", 67.5)])
def test_times_as_excel_saves_them_are_minutes(file_name, expected):
    table = read_table((CASES / file_name).read_bytes(), ["minute"])
    assert table.read_minutes("minute").to_pylist() == [expected] * 4


def test_dates_with_a_weekday_start_with_the_day():
    dates = read_table((CASES / "date_weekday.csv").read_bytes(), ["date"]).read_dates("date")
    assert list(map(str, dates.unique().to_pylist())) == ["2025-09-06", "2025-09-13"]


def test_score_names_unread_and_missing_columns(tmp_path):
    misspelt = SHOTS.replace("goal_mouth_height_m", "goal_mouth_hieght_m")
    write_files(tmp_path, **{"in.csv": misspelt, "typo.csv": UNREAD_FILES["typo.csv"][0]})
    message = "the column goal_mouth_hieght_m is not read; the nearest known column is goal_mouth_height_m"
    assert score_file(tmp_path / "in.csv", tmp_path / "out.csv")[2:] == [f"  {message}"]
    with pytest.warns(UserWarning, match=message):
        cleansheet.score(pd.read_csv(tmp_path / "in.csv"))
    with pytest.raises(CleansheetError, match=r"outcome is missing \(the nearest is outcmoe\)"):
        score_file(tmp_path / "typo.csv", tmp_path / "out.csv")


def test_score_checks_the_file_size_before_reading(tmp_path):
    with (tmp_path / "in.csv").open("w") as file:
        file.write(SHOTS)
        file.truncate(2**30 + 1)
    with pytest.raises(CleansheetError, match="over 1 GB"):
        score_file(tmp_path / "in.csv", tmp_path / "out.csv")
