"""The benchmark groups for the CLI and the Python API. Each group yields rows of the results table."""

import shutil
import statistics
import sys
import timeit
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import pandas as pd

import cleansheet
from benchmarks.inputs import Inputs
from benchmarks.timing import Job, Timing, time_command, time_jobs

CLEANSHEET = Path(sys.executable).with_name("cleansheet")
PEERS_DIRECTORY = Path(__file__).with_name("peers")
FULL_SAMPLE, SHOTS_SAMPLE = "statsbomb-whole", "statsbomb-shots"


@dataclass(frozen=True)
class Row:
    """One row of the results table. The target is met if `peer_timing` / `timing` is at least `min_ratio`."""

    job_name: str
    timing: Timing
    peer_name: str = ""
    peer_timing: Timing | None = None
    min_ratio: float | None = None


def build_lake(inputs: Inputs, input_directory: Path) -> Path:
    """Build or update the lake of `input_directory`, and return its directory."""
    home = inputs.work_directory / f"lake-{input_directory.name}"
    time_command([CLEANSHEET, "build", input_directory, "--home", home])
    return home


def create_cold_job(inputs: Inputs, subcommand: str, input_directory: Path) -> Job:
    """Return a job that runs `subcommand` on `input_directory`, starting each run with no lake."""
    command = [CLEANSHEET, subcommand, input_directory, "--home", inputs.work_directory / "lake"]
    return Job(command, partial(inputs.remove_directory, "lake"))


def benchmark_load(inputs: Inputs, run_count: int) -> Iterator[Row]:
    """Time `cleansheet load` against duckstatsbomb and against parsing alone."""
    input_directory, python = inputs.replicate_matches(FULL_SAMPLE, 1500), inputs.install_peers()
    jobs = [
        create_cold_job(inputs, "load", input_directory),
        Job([python, PEERS_DIRECTORY / "duckstatsbomb_load.py", input_directory, inputs.work_directory / "peer"]),
        Job([python, PEERS_DIRECTORY / "simdjson_parse.py", input_directory]),
    ]
    timing, peer_timing, parse_timing = time_jobs(jobs, run_count)
    yield Row("load, 1,500 full matches", timing, "duckstatsbomb", peer_timing, min_ratio=2)
    yield Row("load, 1,500 full matches", timing, "simdjson's bare parse", parse_timing)


def benchmark_build(inputs: Inputs, run_count: int) -> Iterator[Row]:
    """Time a first `cleansheet build` against a statsbombpy notebook."""
    for match_count, min_ratio in ((382, 7), (1500, 20)):
        input_directory = inputs.replicate_matches(FULL_SAMPLE, match_count)
        peer_job = Job([inputs.install_peers(), PEERS_DIRECTORY / "statsbombpy_notebook.py", input_directory])
        timing, peer_timing = time_jobs([create_cold_job(inputs, "build", input_directory), peer_job], run_count)
        yield Row(f"build, {match_count:,} full matches", timing, "statsbombpy notebook", peer_timing, min_ratio)


def benchmark_rebuild(inputs: Inputs, run_count: int) -> Iterator[Row]:
    """Time a rebuild after one new match, and after no change, against the first build of a single match."""
    input_directory = inputs.replicate_matches(FULL_SAMPLE, 1500)
    rebuild_command = [CLEANSHEET, "build", "--home", build_lake(inputs, input_directory)]
    added_files: list[Path] = []

    def add_match() -> None:
        added_files.append(input_directory / "events" / f"{len(added_files) + 1}.json")
        shutil.copy(inputs.unpack_sample(FULL_SAMPLE) / "events" / "7581.json", added_files[-1])

    baseline_job = create_cold_job(inputs, "build", inputs.replicate_matches(FULL_SAMPLE, 1))
    jobs = [baseline_job, Job(rebuild_command, add_match), Job(rebuild_command)]
    try:
        baseline, incremental, unchanged = time_jobs(jobs, run_count)
    finally:
        for file in added_files:
            file.unlink()
    yield Row("build after one new match in 1,500", incremental, "a single match's build", baseline, min_ratio=1 / 1.5)
    yield Row("build with nothing changed", unchanged, "a single match's build", baseline, min_ratio=10)


def benchmark_commands(inputs: Inputs, run_count: int) -> Iterator[Row]:
    """Time `--help` and `cleansheet keepers` against a minimal DuckDB script."""
    home = build_lake(inputs, inputs.unpack_sample(SHOTS_SAMPLE))
    peer_job = Job([sys.executable, PEERS_DIRECTORY / "bare_query.py", home / "cleansheet.duckdb"])
    jobs = [Job([CLEANSHEET, "--help"]), Job([CLEANSHEET, "keepers", "--home", home]), peer_job]
    help_timing, keepers_timing, peer_timing = time_jobs(jobs, 3 * run_count)
    yield Row("--help", help_timing, "a bare DuckDB script", peer_timing, min_ratio=0.5)
    yield Row("keepers, 1,392 matches", keepers_timing, "a bare DuckDB script", peer_timing, min_ratio=0.5)


def benchmark_score(inputs: Inputs, run_count: int) -> Iterator[Row]:
    """Time `cleansheet score` against pandas and scikit-learn, and the latency of `cleansheet.score`."""
    shots_file, output_file = inputs.generate_shots_csv(1_000_000), inputs.work_directory / "scored.csv"
    home = build_lake(inputs, inputs.replicate_matches(FULL_SAMPLE, 1))
    model_file = max(home.glob("releases/*/psxg_model.json"))
    jobs = [
        Job([CLEANSHEET, "score", shots_file, "--out", output_file], partial(output_file.unlink, missing_ok=True)),
        Job([sys.executable, PEERS_DIRECTORY / "pandas_score.py", shots_file, model_file, output_file]),
    ]
    timing, peer_timing = time_jobs(jobs, run_count)
    yield Row("score, a million shots", timing, "pandas and scikit-learn", peer_timing, min_ratio=2)
    shot = pd.read_csv(shots_file, nrows=1)
    # The first call is a warm-up.
    latency = statistics.median(timeit.repeat(lambda: cleansheet.score(shot), number=1, repeat=41)[1:])
    yield Row("cleansheet.score, one shot, warm", Timing(latency), "20 ms", Timing(0.02), min_ratio=1)


def benchmark_growth(inputs: Inputs, run_count: int) -> Iterator[Row]:
    """Time how a first build scales from 1,500 to 15,000 matches."""
    jobs = [create_cold_job(inputs, "build", inputs.replicate_matches(SHOTS_SAMPLE, size)) for size in (1500, 15000)]
    small_timing, large_timing = time_jobs(jobs, run_count)
    yield Row("build, 15,000 shots-only matches", large_timing, "1,500 of them", small_timing, min_ratio=1 / 11)


def benchmark_others(inputs: Inputs, run_count: int) -> Iterator[Row]:
    """Time the interfaces that have no peer: other providers' loads, reports and the Excel export."""
    jobs = {
        f"load, the {provider} samples": create_cold_job(inputs, "load", inputs.unpack_sample("providers") / provider)
        for provider in ("opta", "fotmob", "wyscout")
    }
    pdf_file, excel_file = inputs.work_directory / "out.pdf", inputs.work_directory / "out.xlsx"
    for size_label, match_count in (("one match", 1), ("1,500 matches", 1500)):
        home = build_lake(inputs, inputs.replicate_matches(FULL_SAMPLE, match_count))
        with cleansheet.connect(home) as marts:
            ((keeper_name,),) = marts.sql("select arg_max(goalkeeper_name, matches) from dim_goalkeepers").fetchall()
        jobs[f"report, {size_label}"] = Job([CLEANSHEET, "report", keeper_name, "--out", pdf_file, "--home", home])
        jobs[f"export excel fct_shots, {size_label}"] = Job(
            [CLEANSHEET, "export", "excel", "fct_shots", "--out", excel_file, "--home", home],
            partial(excel_file.unlink, missing_ok=True),
        )
    yield from map(Row, jobs, time_jobs(list(jobs.values()), run_count), strict=True)


GROUPS: dict[str, Callable[[Inputs, int], Iterator[Row]]] = {
    "load": benchmark_load,
    "build": benchmark_build,
    "rebuild": benchmark_rebuild,
    "commands": benchmark_commands,
    "score": benchmark_score,
    "growth": benchmark_growth,
    "others": benchmark_others,
}
