"""The benchmark group for the files that people save from free websites, and for many small tables."""

import sys
from collections.abc import Iterator

from benchmarks.inputs import Inputs
from benchmarks.rows import PEERS_DIRECTORY, Row, create_cold_job
from benchmarks.timing import Job, time_jobs

_SOURCES = ("worldfootballr", "fbref", "statsperform", "whoscored-csv", "sofascore", "understat")


def benchmark_free_data(inputs: Inputs, run_count: int) -> Iterator[Row]:
    """Time `cleansheet load` of FotMob's match details against pandas, of small tables, and of each other source."""
    samples_directory = inputs.unpack_sample("free-sources")
    league_directory = samples_directory / "fotmob-json" / "Premier_League"
    peer_command = [PEERS_DIRECTORY / "pandas_fotmob.py", league_directory, inputs.work_directory / "peer.parquet"]
    jobs = [create_cold_job(inputs, "load", league_directory), Job([sys.executable, *peer_command])]
    timing, peer_timing = time_jobs(jobs, run_count)
    yield Row("load, 1,520 FotMob matches", timing, "json and pandas, shots only", peer_timing, min_ratio=2)
    jobs = [create_cold_job(inputs, "load", inputs.generate_match_tables(file_count)) for file_count in (2000, 1)]
    timing, peer_timing = time_jobs(jobs, run_count)
    yield Row("load, 40,000 shots in 2,000 CSV files", timing, "the same in one file", peer_timing, min_ratio=1 / 3)
    jobs = [create_cold_job(inputs, "load", samples_directory / source) for source in _SOURCES]
    yield from map(Row, (f"load, the {source} samples" for source in _SOURCES), time_jobs(jobs, run_count), strict=True)
