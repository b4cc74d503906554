"""After any fault, the last release is intact, the cause is named, and the next build equals a clean one.

CLEANSHEET_ALL_FAULTS=1 also kills twenty builds at random times, and reads concurrently with ten builds.
"""

import os
import random
import shutil
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import duckdb
import pytest

from cleansheet.lake.paths import LakePaths
from support.harness import (
    build_lake,
    corrupt_file,
    fetch_row,
    read_marts,
    require_command,
    run_program,
    start_program,
    wait_for_output,
    write_json,
)

RANDOM_KILL_COUNT, BUILD_COUNT = (20, 10) if os.environ.get("CLEANSHEET_ALL_FAULTS") else (0, 1)
ASCII_LOCALE = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": 0, "PYTHONUTF8": 0}


@pytest.fixture
def lake(baseline_build, tmp_path):
    """A copy of the baseline lake, at a path that needs quoting in SQL, URLs and Jinja."""
    return LakePaths(shutil.copytree(baseline_build.home, tmp_path / """Zoë's "lake" #1 {{ x }}"""))


def test_interrupted_builds_keep_a_complete_release(baseline_build, simulated_lake, tmp_path):
    lake = LakePaths(shutil.copytree(simulated_lake, tmp_path / "lake"))
    previous_marts = read_marts(lake.root)
    # A background job ignores SIGINT, and its children would inherit that.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    # Each signal is sent when the verbose log shows that the build has reached a stage, after a delay in seconds.
    interruptions = [
        (signal.SIGKILL, "cleansheet.ingest", 0),
        (signal.SIGINT, "START sql table model", 0),
        (signal.SIGKILL, ".fct_shots", 0),
        (signal.SIGINT, "Writing release", 0),
        (signal.SIGKILL, "Writing release", 0.2),
    ]
    rng = random.Random(9)
    interruptions += [(signal.SIGKILL, "Concurrency", rng.uniform(0, 8)) for _ in range(RANDOM_KILL_COUNT)]
    for signal_number, log_text, delay_s in interruptions:
        lake.last_build_file.unlink(missing_ok=True)
        with start_program("cleansheet", "build", baseline_build.data, "--home", lake.root, "--verbose") as process:
            wait_for_output(process, log_text)
            time.sleep(delay_s)
            process.send_signal(signal_number)
            output = process.stdout.read()
        assert "Traceback" not in output
        if signal_number == signal.SIGINT:
            assert output.endswith("Aborted!\n")
            assert not lake.staging_directory.exists()
        assert read_marts(lake.root) in ([previous_marts, baseline_build.marts] if delay_s else [previous_marts])
    assert read_marts(build_lake(baseline_build.data, lake.root)) == baseline_build.marts
    assert list(lake.root.glob("build-damaged-*")) == []


def test_readers_see_complete_releases_and_a_second_build_is_rejected(baseline_build, lake, tmp_path):
    reduced_data = shutil.copytree(baseline_build.data, tmp_path / "reduced")
    (reduced_data / "events/9000001.json").unlink()
    query = "select (select count(*) from dim_matches), count(distinct match_id) from fct_shots"
    is_finished = threading.Event()

    def collect_counts():
        counts = set()
        while not is_finished.wait(0.2):
            counts.add(fetch_row(lake.root, query))
        return counts | {fetch_row(lake.root, query)}

    with ThreadPoolExecutor() as pool:
        readers = [pool.submit(collect_counts) for _ in range(2)]
        try:
            for build_index in range(BUILD_COUNT):
                data = baseline_build.data if build_index % 2 else reduced_data
                with start_program("cleansheet", "build", data, "--home", lake.root, "--allow-removals") as process:
                    wait_for_output(process, "matches from")
                    assert "Another build" in run_program("cleansheet", "build", "--home", lake.root, ok=False).stdout
                    assert "Published" in process.stdout.read()
        finally:
            is_finished.set()
    assert [reader.result() for reader in readers] == [{(3, 3), (2, 2)}] * 2


@pytest.mark.parametrize("max_file_bytes", [pytest.param(1000, id="load"), pytest.param(100_000, id="dbt")])
def test_full_disk_is_reported(baseline_build, lake, max_file_bytes):
    shutil.rmtree(lake.parquet_directory)
    under = require_command("prlimit", f"--fsize={max_file_bytes}")
    arguments = (baseline_build.data, "--home", lake.root)
    assert "File too large" in run_program("cleansheet", "build", *arguments, ok=False, under=under).stdout
    assert read_marts(lake.root) == baseline_build.marts
    assert list(lake.root.glob("build-damaged-*")) == []
    assert "3 matches" in run_program("cleansheet", "load", *arguments).stdout


@pytest.mark.parametrize("suffix", [".csv", ".xlsx", ".parquet"])
def test_full_disk_leaves_no_partial_scored_table(tmp_path, suffix):
    (tmp_path / "in.csv").write_text("outcome,start_depth_m,start_shooter_right_m\ngoal,10,0\n")
    under = require_command("prlimit", f"--fsize={4000 if suffix == '.xlsx' else 100}")
    result = run_program("cleansheet", "score", "in.csv", "--out", f"out{suffix}", cwd=tmp_path, ok=False, under=under)
    assert "File too large" in result.stdout
    assert [file.name for file in tmp_path.iterdir()] == ["in.csv"]


def test_read_only_home_is_reported_and_still_readable(lake):
    # Root may write anywhere, except from its own user namespace.
    under = require_command("unshare", "--user") if os.geteuid() == 0 else ()
    for path in [lake.root, *lake.root.rglob("*")]:
        path.chmod(0o555)
    assert "cannot be written" in run_program("cleansheet", "build", "--home", lake.root, ok=False, under=under).stdout
    ranking = run_program("cleansheet", "keepers", "--home", lake.root, "--format", "csv", under=under).stdout
    assert "goals_prevented" in ranking
    for path in [lake.root, *lake.root.rglob("*")]:
        path.chmod(0o755)


def test_plain_dbt_recovers_from_damaged_private_files_at_an_unusual_path(baseline_build, lake, tmp_path):
    target = shutil.copytree(lake.private_directory / "dbt", tmp_path / "target")
    for file in [lake.build_database, target / "partial_parse.msgpack", *lake.parquet_directory.glob("*/*")]:
        corrupt_file(file)
    damaged_content = lake.build_database.read_bytes()
    paths = {"HOME": lake.root.parent, "CLEANSHEET_HOME": f"~/{lake.root.name}", "CLEANSHEET_DATA": baseline_build.data}
    output = run_program("dbt", "build", **paths, DBT_TARGET_PATH=target, DBT_LOG_PATH=target).stdout
    assert "corrupt or missing" in output
    assert len(lake.list_release_manifests()) == 2
    assert read_marts(lake.root) == baseline_build.marts
    (backup,) = lake.root.glob("build-damaged-*.duckdb")
    assert backup.name in output
    assert backup.read_bytes() == damaged_content


def test_damaged_load_state_never_lets_the_simulation_replace_real_matches(baseline_build, lake, tmp_path):
    corrupt_file(lake.load_state_file)
    arguments = ("build", "--home", lake.root)
    assert "ledger.json is damaged" in run_program("cleansheet", *arguments, cwd=tmp_path, ok=False).stdout
    lake.load_state_file.unlink()
    assert "cleansheet build DATA" in run_program("cleansheet", *arguments, cwd=tmp_path, ok=False).stdout
    assert "cleansheet build DATA" in (lake.log_directory / "cleansheet.log").read_text(encoding="utf-8")
    assert read_marts(lake.root) == baseline_build.marts
    assert "3 added" in run_program("cleansheet", "load", baseline_build.data, "--home", lake.root).stdout


@pytest.mark.parametrize("is_database", [True, False])
def test_foreign_database_is_rejected_and_unchanged(baseline_build, tmp_path, is_database):
    foreign_file = LakePaths(tmp_path).database
    if is_database:
        duckdb.connect(foreign_file).execute("create table notes as select 1").close()
    else:
        foreign_file.write_text("notes")
    content = foreign_file.read_bytes()
    output = run_program("cleansheet", "build", baseline_build.data, "--home", tmp_path, ok=False).stdout
    assert "not a lake that cleansheet wrote" in output
    assert foreign_file.read_bytes() == content


def test_build_prunes_its_own_releases_and_deletes_nothing_else(baseline_build, lake):
    (first,) = lake.releases.iterdir()
    old = [shutil.copytree(first, lake.releases / f"2020010{day}T000000.000000Z") for day in range(1, 7)]
    user_files = [lake.root / "notes.json", lake.releases / "20190101T000000.000000Z/a.parquet", old[0] / "a.json"]
    for file in user_files:
        write_json(file, "mine")
    # A program opens the marts for writing, and dies with its changes still in the write-ahead log.
    script = """if True:
        import duckdb, os, sys
        marts = duckdb.connect(sys.argv[1])
        marts.execute("create table notes as select 7; delete from fct_shots")
        os._exit(0)
    """
    subprocess.run([sys.executable, "-c", script, lake.database], check=True)
    assert lake.database_wal.exists()

    # DBT_EMPTY is meant for some other dbt project, and must be ignored.
    arguments = (baseline_build.data, "--home", lake.root)
    output = run_program("cleansheet", "build", *arguments, **ASCII_LOCALE, DBT_EMPTY="true").stdout

    assert read_marts(lake.root) == baseline_build.marts
    (backup,) = lake.root.glob("cleansheet-edited-*.duckdb")
    assert str(backup) in output
    with duckdb.connect(backup) as edited:
        assert edited.sql("from notes").fetchall() == [(7,)]
    assert [manifest.parent for manifest in lake.list_release_manifests()][:-1] == [*old[3:], first]
    assert not old[1].exists() and list(old[0].iterdir()) == user_files[2:]
    assert {file.read_text() for file in user_files} == {'"mine"'}


def test_files_past_the_limits_are_rejected_in_little_time_and_memory(baseline_build, tmp_path):
    data = shutil.copytree(baseline_build.data, tmp_path / "data")
    match = (data / "events/9000001.json").read_bytes()
    (data / "deep.json").write_bytes(match.replace(b'"shot":', b'"x":' + b"[" * 5_000_000, 1))
    (data / "wide.csv").write_bytes(b"a," * 5_000_000)
    for name, prefix in {"huge.json": match, "huge.xml": b""}.items():
        with (data / name).open("wb") as sparse_file:
            sparse_file.write(prefix)
            sparse_file.truncate(3 * 1024**3)
    under = require_command("prlimit", f"--data={1024**3}", "--cpu=10")
    output = run_program("cleansheet", "load", data, "--home", tmp_path / "lake", under=under).stdout
    assert "3 added" in output
    assert all(f"{name}: " in output for name in ("huge.json", "deep.json", "wide.csv", "huge.xml"))
    assert "1 GB" in output
    assert "nested" in output
