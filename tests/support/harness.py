"""Run cleansheet and dbt as subprocesses, and query the published marts."""

import json
import os
import shutil
import socket
import subprocess
import sys
from pathlib import Path
from textwrap import dedent

import pytest

import cleansheet

ROOT = Path(__file__).resolve().parents[2]
MARKUP_NAME = "<script>'; {{ x }}"
FORMULA_NAME = "=1+1"
LONG_NAME = r"$\frac{$ **Ñuño** :smile: Subašić-Fabiański de la Santísima Trinidad y Wolfeschlegelsteinhausen"
ODD_NAMES = (MARKUP_NAME, FORMULA_NAME, LONG_NAME)


def skip_unless_ci(reason):
    """Skip the test for a missing prerequisite, such as the real data, a server or a browser. In CI, fail it."""
    if os.environ.get("CI"):
        pytest.fail(reason)
    pytest.skip(reason)


def require_command(*command):
    """Return `command` for use as `under`, after checking that it works on this machine."""
    if not shutil.which(command[0]) or subprocess.run([*command, "true"]).returncode:
        skip_unless_ci(f"{command[0]} does not work here")
    return command


def get_samples_directory():
    directory = Path(os.environ.get("CLEANSHEET_SAMPLES") or ROOT.parent / "shared" / "data")
    if not (directory / "statsbomb-whole.tar.xz").exists():
        skip_unless_ci(f"the real data is not in {directory}; set CLEANSHEET_SAMPLES")
    return directory


def start_program(program, *arguments, cwd=ROOT, under=(), **variables):
    """Start `program`, optionally `under` a wrapper command, with standard error merged into standard output."""
    # dbt behaves differently if it sees pytest's variables.
    environment = {name: value for name, value in os.environ.items() if not name.startswith(("CLEANSHEET_", "PYTEST_"))}
    return subprocess.Popen(
        [*under, Path(sys.executable).parent / program, *map(str, arguments)],
        cwd=cwd,
        env=environment | {name: str(value) for name, value in variables.items()},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
    )


def run_program(program, *arguments, ok=True, **options):
    """Run `program` to completion, and assert that it succeeded if `ok` and printed no traceback."""
    with start_program(program, *arguments, **options) as process:
        output, _ = process.communicate()
    result = subprocess.CompletedProcess(process.args, process.returncode, output)
    assert (result.returncode == 0) == ok, result.stdout
    assert "Traceback" not in result.stdout, result.stdout
    return result


def find_free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def build_lake(data, home, *options):
    run_program("cleansheet", "build", data, "--home", home, *options)
    return home


def fetch_rows(home, query, *parameters):
    with cleansheet.connect(home) as marts:
        return marts.execute(query, parameters).fetchall()


def fetch_row(home, query, *parameters):
    (single,) = fetch_rows(home, query, *parameters)
    return single


def fetch_scalar(home, query, *parameters):
    (single,) = fetch_row(home, query, *parameters)
    return single


def read_marts(home):
    """Return every row of every mart in the published release."""
    with cleansheet.connect(home) as marts:
        names = marts.sql("select table_name from duckdb_tables()").fetchall()
        return {name: marts.sql(f"from {name}").fetchall() for (name,) in names}


def read_json(file):
    return json.loads(file.read_bytes())


def write_json(file, content):
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(json.dumps(content), encoding="utf-8")


def corrupt_file(file):
    """Overwrite all of `file` but its first and last 20 bytes."""
    content = file.read_bytes()
    file.write_bytes(content[:20] + b"\xa5" * (len(content) - 40) + content[-20:])


def wait_for_output(process, text):
    """Read the output of `process` up to the first line that contains `text`."""
    assert any(text in line for line in process.stdout), f"the process ended without printing {text!r}"


def copy_dbt_project(destination):
    """Copy the files of the dbt project to `destination`, as a user's clone has them."""
    for name in ("models", "macros", "seeds", "tests/data"):
        shutil.copytree(ROOT / name, destination / name)
    for name in ("dbt_project.yml", "profiles.yml", "selectors.yml"):
        shutil.copy(ROOT / name, destination)
    return destination


def write_files(directory, contents):
    """Write each text in `contents` to its relative path under `directory`."""
    for name, text in contents.items():
        (directory / name).parent.mkdir(parents=True, exist_ok=True)
        (directory / name).write_text(dedent(text), encoding="utf-8")
