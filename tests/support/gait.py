"""Synthetic run-ups and videos, and helpers that run the gait commands."""

from pathlib import Path

import av
import cv2
import numpy as np
import pyarrow.parquet as pq
from click.testing import CliRunner

from cleansheet.cli.gait import gait
from cleansheet.gait.batch import ExtractedClip
from cleansheet.gait.choices import SIDES
from cleansheet.gait.labels import Clip
from cleansheet.gait.paths import hash_values
from cleansheet.gait.run_up import RunUp
from cleansheet.gait.video.settings import Extraction, Summary

GRASS = (70, 130, 50)


def draw_stick_figure(lean, phase, limb_width=7):
    """Return a 128 × 128 mask of a runner whose shoulders are `lean` pixels to the right of the hips."""
    mask = np.zeros((128, 128), np.uint8)
    hip, neck, swing = np.array([64, 70]), np.array([64 + lean, 36]), np.array([14 * np.sin(phase), 0])
    limbs = [(hip, neck), *((hip, hip - [0, -38] + sign * swing) for sign in (-1, 1))]
    limbs += [(neck, neck - [sign * 10, -24] + sign * swing) for sign in (-1, 1)]
    for start, end in limbs:
        cv2.line(mask, start.astype(int), end.astype(int), 1, limb_width)
    return cv2.circle(mask, (neck - [0, 9]).astype(int), 7, 1, cv2.FILLED) > 0


def make_synthetic_run_up(rng, lean, cue_start_seconds=-9.0, frame_count=16):
    """Return a run-up with random build, kit, stride and baseline lean, plus `lean` from `cue_start_seconds` on."""
    seconds = np.linspace(-1, 0.5, frame_count)
    limb_width, phase, baseline_lean = int(rng.integers(5, 10)), rng.uniform(0, 6), rng.normal(0, 1.5)
    leans = baseline_lean + lean * (seconds >= cue_start_seconds) + rng.normal(0, 1, frame_count)
    masks = np.array(
        [
            draw_stick_figure(frame_lean, phase + 11 * second, limb_width)
            for frame_lean, second in zip(leans, seconds, strict=True)
        ]
    )
    images = masks[..., None] * rng.integers(180, 255, 3).astype(np.uint8)
    path = np.outer(seconds, [rng.choice([-1, 1]), -0.5])
    return RunUp(seconds, masks, images, path, np.array([0, -3.0]))


def make_synthetic_kicks(directory, kick_count, cue=14, match_size=None, **run_up_options):
    """Return extracted clips whose takers lean towards the labelled side. Kicks of one match share a run-up."""
    kicks = []
    for index in range(kick_count):
        match = index // (match_size or 1)
        file = directory / f"{index}.npz"
        run_up = make_synthetic_run_up(np.random.default_rng(match), cue * (match % 3 - 1), **run_up_options)
        run_up.save(file)
        clip = Clip(file, file.name, SIDES[match % 3], match=match_size and f"match {match}")
        kicks.append(
            ExtractedClip(clip, Extraction(Summary(silhouettes=len(run_up.seconds)), hash_values(index), file))
        )
    return kicks


def write_video(
    path, frames, fps=25, timestamps=None, codec="mpeg4", options=None, configure_stream=lambda stream: None
):
    """Encode `frames` to `path`. `timestamps` are in units of 1 / `fps`."""
    with av.open(str(path), "w") as container:
        stream = container.add_stream(codec, rate=fps, options=options)
        stream.cctx.height, stream.cctx.width = frames[0].shape[:2]
        stream.cctx.bit_rate = 4_000_000
        configure_stream(stream)
        for timestamp, image in zip(timestamps or range(len(frames)), frames, strict=True):
            frame = av.VideoFrame.from_ndarray(image, format="rgb24")
            frame.pts = timestamp
            container.mux(stream.encode(frame))
        container.mux(stream.encode())
    return path


def run_gait(*arguments):
    """Run a gait command in this process and return its output. A CleansheetError propagates to the caller."""
    result = CliRunner().invoke(gait, [str(argument) for argument in arguments], catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return " ".join(result.output.split())


def read_result_rows(home, name):
    return pq.read_table(Path(home) / "gait" / "results" / f"{name}.parquet").to_pylist()
