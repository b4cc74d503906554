"""Gait results are published as marts, and the commands report a missing extra. Neither test needs torch."""

import subprocess
import sys

import pyarrow as pa
import pyarrow.parquet as pq

from cleansheet.lake.gait_results import SCHEMAS
from cleansheet.lake.paths import LakePaths
from support.harness import fetch_rows, fetch_scalar, run_program


def test_gait_results_alone_build_a_lake_without_simulated_data(tmp_path):
    lake = LakePaths.resolve(tmp_path / "lake")
    lake.gait_results.mkdir(parents=True)
    result = {"result_id": "a", "method": "dinov2", "accuracy": 0.5, "beats_guessing": False}
    pq.write_table(pa.Table.from_pylist([result], SCHEMAS["results"]), lake.gait_results / "results.parquet")
    assert "SIMULATED" not in run_program("cleansheet", "build", cwd=tmp_path).stdout
    assert fetch_rows(lake.root, "select method, accuracy, is_simulated from fct_gait_results") == [
        ("dinov2", 0.5, False)
    ]
    assert fetch_scalar(lake.root, "select count(*) from dim_matches") == 0
    (lake.gait_results / "results.parquet").write_text("truncated")
    assert "results.parquet is damaged" in run_program("cleansheet", "build", cwd=tmp_path, ok=False).stdout


def test_missing_extra_error_gives_install_command(tmp_path):
    script = (
        "import sys; sys.modules.update(torch=None, cv2=None, av=None); import cleansheet.gait.tables;"
        "from cleansheet.cli.gait import gait; gait(['extract', '.'])"
    )
    process = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, capture_output=True, text=True)
    assert 'pip install -e ".[gait]"' in process.stderr
