"""Input and output types of extraction. They are plain values, so they can be sent to another process.

Cache file names hash the `repr` of `Settings`, so renaming its class or fields, or those of `Correction`,
invalidates every cached clip.
"""

from dataclasses import dataclass
from pathlib import Path

import msgspec

METHOD_VERSION = 2
"""Increment when a change to extraction must invalidate all cached clips."""
MIN_CONFIDENT_SCORE = 0.15
"""A kick with a lower score is reported as low-confidence."""


@dataclass(frozen=True)
class Correction:
    """The user's overrides for one clip, using the person and frame numbers on its contact sheet."""

    person: int | None = None
    contact_frame: int | None = None
    leave_out: bool = False


@dataclass(frozen=True)
class Settings:
    detector: str = "facebook/detr-resnet-50"
    segmenter: str = "facebook/sam2.1-hiera-tiny"
    correction: Correction = Correction()


class Summary(msgspec.Struct, frozen=True):
    """A clip's columns in the clips table, also cached as JSON.

    `problem` is the reason that the clip is unusable. Frame numbers are those of the file, starting at 0.
    """

    problem: str | None = None
    frames: int | None = None
    fps: float | None = None
    shots: int | None = None
    person: int | None = None
    confidence: float | None = None
    contact_frame: int | None = None
    first_frame: int | None = None
    last_frame: int | None = None
    silhouettes: int | None = None
    taker_height_px: float | None = None
    approach_angle_deg: float | None = None
    cpu_seconds: float | None = None


@dataclass(frozen=True)
class Extraction:
    """The result for one clip. `digest` is the hash of its content, and the files are in the cache."""

    summary: Summary
    digest: str | None = None
    run_up_file: Path | None = None
    contact_sheet_file: Path | None = None
    was_cached: bool = False
