"""Benchmark the load of a tracked match that is generated from the short samples. This needs the `tracking` extra."""

import itertools
import json
import shutil
from collections.abc import Iterator
from pathlib import Path

from benchmarks.inputs import Inputs
from benchmarks.rows import CLEANSHEET, Row
from benchmarks.timing import Job, time_jobs

# The first frame of each half, in the sample's metadata.
_KICK_OFF_FRAMES = (1_848_508, 1_942_114)
_FRAMES_PER_MINUTE = 25 * 60


def benchmark_tracking(inputs: Inputs, run_count: int) -> Iterator[Row]:
    """Time `cleansheet load` on 2 and on 90 minutes of Tracab frames."""
    for minutes in (2, 90):
        command = (
            CLEANSHEET,
            "load",
            _generate_tracab_match(inputs, minutes),
            "--home",
            inputs.work_directory / "lake",
        )
        (timing,) = time_jobs([Job(command, lambda: inputs.remove_directory("lake"))], run_count)
        yield Row(f"load, {minutes} minutes of Tracab", timing)


def _generate_tracab_match(inputs: Inputs, minutes: int) -> Path:
    """Write a match with the Tracab sample's 22 players, stationary, and the Hawk-Eye sample's ball, on a loop."""
    samples, directory = inputs.unpack_sample("providers") / "tracking", inputs.work_directory / f"tracab-{minutes}"
    if directory.exists():
        return directory
    directory.mkdir()
    # The load rejects a directory that contains only tracking.
    (directory / "penalties.csv").write_text("team,side_keeper_view\nHome,left\n")
    shutil.copy(samples / "tracab/tracab_meta.xml", directory)
    players = (samples / "tracab/tracab_raw.dat").read_text().split(":")[1]
    ball_positions = itertools.cycle(
        ",".join(f"{100 * metres:.0f}" for metres in ball["pos"])
        for file in sorted(samples.glob("hawkeye/*.ball"))
        for ball in json.loads(file.read_bytes())["samples"]["ball"][::2]
    )
    with (directory / "frames.dat").open("w") as stream:
        for kick_off, frame in itertools.product(_KICK_OFF_FRAMES, range(minutes * _FRAMES_PER_MINUTE // 2)):
            stream.write(f"{kick_off + frame}:{players}:{next(ball_positions)},1,H,Alive;:\n")
    return directory
