"""`cleansheet score` on large inputs and invalid destinations."""

import shutil

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import xlsxwriter

import cleansheet
from cleansheet.scoring import score_file
from support.harness import require_command, run_program
from support.shot_files import SHEET, SHOT


def test_oversized_files_are_rejected_before_allocation(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "far.xlsx") as workbook:
        sheet = workbook.add_worksheet()
        sheet.write_row("A1", ["outcome", "start_depth_m"])
        sheet.write("XFD1048576", "stray value")
    pq.write_table(
        pa.table(dict.fromkeys(("outcome", "start_depth_m"), pa.nulls(20_000_001))), tmp_path / "long.parquet"
    )
    for name, reason in (("far.xlsx", "row 1,048,576 and column 16,384"), ("long.parquet", "over 20,000,000 rows")):
        resource_limits = ("prlimit", f"--data={2**30}", "--cpu=10") if shutil.which("prlimit") else ()
        process = run_program(
            "cleansheet", "score", tmp_path / name, "--out", tmp_path / "out.csv", ok=False, under=resource_limits
        )
        assert reason in process.stdout


def test_batched_scoring_preserves_rows_and_matches_small_inputs(tmp_path):
    shots = pd.DataFrame([SHOT] * 40_000).assign(start_depth_m=np.linspace(5, 30, 40_000), note="")
    shots.loc[39_999, "note"] = 'a "good", low one'
    for table in (shots, shots.drop(columns="note")):
        table.to_csv(tmp_path / "in.csv", index=False)
        score_file(tmp_path / "in.csv", tmp_path / "out.csv")
        output = pd.read_csv(tmp_path / "out.csv", keep_default_na=False)
        pd.testing.assert_frame_equal(output[list(table)], table)
        assert list(output.psxg[::9999]) == list(cleansheet.score(shots[::9999]).psxg)


def test_input_file_is_never_overwritten(tmp_path):
    (tmp_path / "in.csv").write_text(SHEET)
    (tmp_path / "link.csv").hardlink_to(tmp_path / "in.csv")
    assert (
        "never overwritten"
        in run_program("cleansheet", "score", "in.csv", "--out", "link.csv", cwd=tmp_path, ok=False).stdout
    )
    assert (tmp_path / "in.csv").read_text() == SHEET


def test_failed_write_of_a_temporary_worksheet_is_reported(tmp_path):
    pd.DataFrame([SHOT] * 200).to_csv(tmp_path / "in.csv", index=False)
    size_limit = require_command("prlimit", "--fsize=4000")
    arguments = ("score", "in.csv", "--out", "out.xlsx")
    process = run_program("cleansheet", *arguments, cwd=tmp_path, ok=False, under=size_limit)
    assert "out.xlsx cannot be written" in process.stdout
    assert [file.name for file in tmp_path.iterdir()] == ["in.csv"]
