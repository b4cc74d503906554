"""Compare the CPU time of extraction with that of running the detector, as published, on every frame.

The detector's cost is the same for every frame, so it is timed on a few frames of each clip and extrapolated.
"""

import tempfile
import time
from pathlib import Path

import click
import cv2
import torch

from cleansheet.gait import runtime
from cleansheet.gait.arrays import Image
from cleansheet.gait.labels import list_clips
from cleansheet.gait.video.decoding import read_video
from cleansheet.gait.video.detector import load_detector
from cleansheet.gait.video.extraction import extract_clip
from cleansheet.gait.video.settings import Settings

PUBLISHED_SHORT_SIDE, PUBLISHED_LONG_SIDE = 800, 1333


@torch.inference_mode()
def time_detector(detector: torch.nn.Module, frame: Image) -> float:
    start_time = time.process_time()
    scale = min(PUBLISHED_SHORT_SIDE / min(frame.shape[:2]), PUBLISHED_LONG_SIDE / max(frame.shape[:2]))
    pixels = runtime.to_network_input([cv2.resize(frame, None, fx=scale, fy=scale)]).float().contiguous()
    detector(pixel_values=pixels).logits.cpu()
    return time.process_time() - start_time


@click.command(help=__doc__)
@click.argument("clips", type=click.Path(exists=True, path_type=Path))
@click.option("--every", default=24, help="Time every Nth clip.")
@click.option("--frames", default=1, help="Frames of each clip to time the detector on.")
def main(clips: Path, every: int, frames: int) -> None:
    paths = [clip.path for clip in list_clips(clips)[::every]]
    detector = load_detector(Settings().detector)
    time_detector(detector, read_video(paths[0]).frames[0])
    extraction_seconds = detector_seconds = 0.0
    with tempfile.TemporaryDirectory() as cache_directory:
        for path in paths:
            start_time = time.process_time()
            extract_clip(path, Settings(), Path(cache_directory))
            extraction_seconds += time.process_time() - start_time
            video = read_video(path)
            detector_seconds += len(video.frames) * min(
                time_detector(detector, frame) for frame in video.frames[:frames]
            )
    click.echo(
        f"{len(paths)} clips, {runtime.get_device()}, {runtime.get_inference_dtype()}. CPU seconds per clip: "
        f"extraction {extraction_seconds / len(paths):.1f}, the detector on every frame "
        f"{detector_seconds / len(paths):.0f}. Ratio: {detector_seconds / extraction_seconds:.1f}."
    )


if __name__ == "__main__":
    main()
