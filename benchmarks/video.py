"""The benchmark group for video extraction. It needs the `gait` extra."""

from collections.abc import Iterator
from functools import partial
from importlib.util import find_spec

import click

from benchmarks.inputs import Inputs
from benchmarks.rows import CLEANSHEET, Row
from benchmarks.timing import Job, time_jobs

_CLIP_COUNT = 4


def benchmark_video(inputs: Inputs, run_count: int) -> Iterator[Row]:
    """Time the `cleansheet gait extract` process on one clip, and on several with and without the cache."""
    if not find_spec("torch"):
        click.echo("Skipping the video benchmark, because the gait extra is not installed.", err=True)
        return
    clips = sorted((inputs.samples_directory / "penalty-clips").glob("*/*.mp4"))
    shortest_clip = min(clips, key=lambda clip: clip.stat().st_size)
    label_file = inputs.work_directory / "clips.csv"
    label_rows = "".join(f'"{clip}",\n' for clip in clips[:: len(clips) // _CLIP_COUNT])
    label_file.write_text(f"clip,side\n{label_rows}", "utf-8")
    command = [CLEANSHEET, "gait", "extract", "--home", inputs.work_directory / "lake"]
    remove_lake = partial(inputs.remove_directory, "lake")
    jobs = {
        "gait extract, one short clip": Job([*command, shortest_clip], remove_lake),
        f"gait extract, {_CLIP_COUNT} clips": Job([*command, label_file], remove_lake),
    }
    yield from map(Row, jobs, time_jobs(list(jobs.values()), run_count), strict=True)
    # Timed separately, because it needs the cache that the previous job wrote.
    yield Row(f"gait extract, {_CLIP_COUNT} cached clips", *time_jobs([Job([*command, label_file])], run_count))
