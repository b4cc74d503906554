"""The wheel works in an empty environment, outside the checkout."""

import os
import shutil
import socket
import subprocess
import sys

import pytest

from cleansheet.lake.paths import LakePaths
from cleansheet.simulation import write_league
from support.harness import ROOT, build_lake, fetch_scalar, read_marts, run_program


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """A directory with a few built matches, and a function that runs the `cleansheet` of a wheel with no extras."""
    directory = tmp_path_factory.mktemp("installed")
    scripts = directory / "venv" / ("Scripts" if os.name == "nt" else "bin")
    subprocess.run([sys.executable, "-m", "venv", directory / "venv"], check=True)
    run_program(scripts / "pip", "wheel", "--quiet", "--no-deps", ROOT, cwd=directory)
    run_program(scripts / "pip", "install", "--quiet", "--no-compile", *directory.glob("*.whl"), cwd=directory)
    write_league(directory / "data", clubs=2, rounds=2)
    run_program(scripts / "cleansheet", "build", cwd=directory)
    return (
        directory,
        lambda *arguments, **options: run_program(scripts / "cleansheet", *arguments, cwd=directory, **options).stdout,
    )


def test_main_job_needs_no_extra(installed):
    directory, cleansheet = installed
    keeper = fetch_scalar(
        directory / "lake", "select arg_max(goalkeeper_name, minutes_played) from fct_goalkeeper_seasons"
    )
    assert keeper in cleansheet("keepers", "--format", "csv")
    cleansheet("report", keeper, "--out", "report.pdf")
    assert (directory / "report.pdf").read_bytes().startswith(b"%PDF")


def test_another_install_builds_the_lake_when_the_first_is_gone(installed):
    directory, _ = installed
    home = shutil.copytree(directory / "lake", directory / "copy")
    LakePaths(home).last_build_file.unlink()
    moved = (directory / "venv").rename(directory / "gone")
    try:
        assert read_marts(build_lake(directory / "data", home)) == read_marts(directory / "lake")
    finally:
        moved.rename(directory / "venv")


@pytest.mark.parametrize(
    ("extra", "command"),
    [
        ("app", "app"),
        ("postgres", "export postgres postgresql://{}/none"),
        ("cluster", "load --scheduler tcp://{}"),
        ("cluster", "load s3://bucket/matches"),
    ],
)
def test_command_whose_extra_is_missing_says_what_to_install(installed, extra, command):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{unused.getsockname()[1]}"
        output = installed[1](*command.format(address).split(), ok=False, AWS_ENDPOINT_URL=f"http://{address}")
    assert f'pip install -e ".[{extra}]"' in output
    assert f'pip install "cleansheet[{extra}] @ git+URL"' in output


def test_shipped_models_can_be_fitted_again_and_then_score(installed):
    """This overwrites the seeds of the installation that runs it, so it must not run in the checkout."""
    directory, cleansheet = installed
    hash_query = "select any_value(expected_completion_model_hash) from fct_goalkeeper_passes"
    before = fetch_scalar(directory / "lake", hash_query)
    assert "too little data" in cleansheet("seeds", "shots", "data", ok=False)
    write_league(directory / "more", clubs=6, rounds=6)
    assert "threat_grid.csv" in cleansheet("seeds", "actions", "more")
    cleansheet("build", "--studies", "--home", "refitted")
    assert fetch_scalar(directory / "refitted", hash_query) != before
    assert (
        fetch_scalar(directory / "refitted", "select count(*) from duckdb_tables() where table_name like 'fct_study%'")
        == 3
    )
