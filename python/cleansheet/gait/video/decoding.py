"""Decode a clip in display form: upright, with square pixels and a constant frame rate."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import av
import cv2
import numpy as np
from av.container import InputContainer
from av.stream import Disposition
from av.video.stream import VideoStream

from cleansheet.errors import UnreadableFileError
from cleansheet.gait.arrays import Image

_MAX_SECONDS = 30
_MIN_SECONDS = 0.8
_MIN_FPS, _MAX_FPS = 15, 240
_MAX_PIXELS = 4096 * 2304
_MAX_BYTES = 2 * 1024**3
_MAX_PIXEL_ASPECT_RATIO = 3
_WORKING_PIXELS = 640 * 360
_WORKING_FPS = 27.5
_DURATION_TOLERANCE_SECONDS = 0.5
_TOO_LONG_MESSAGE = f"the video is longer than {_MAX_SECONDS} s: trim it to one kick"
# Excludes playlist formats, which FFmpeg also opens and which would read other files or the network.
_ALLOWED_FORMATS = "mov,matroska,avi,mpeg,mpegts,flv,asf,ogg,mxf"


@dataclass(frozen=True)
class Video:
    """RGB frames of about 640×360 pixels at about 25 fps. `frame_numbers` has each frame's number in the file."""

    path: Path
    frames: list[Image]
    fps: float
    frame_numbers: list[int]
    file_fps: float

    def to_frame_count(self, seconds: float) -> int:
        return max(1, round(seconds * self.fps))

    def iter_full_size_frames(self) -> Iterator[Image]:
        """Decode the frames again at full resolution, one at a time, because an HD clip would fill gigabytes."""
        with _open_video(self.path) as (container, stream):
            yield from (image for _, image in _iter_resampled_frames(container, stream, self.fps))


def check_video(path: Path) -> None:
    """Validate the file's header without decoding, and raise UnreadableFileError if it is unusable."""
    with _open_video(path):
        pass


def read_video(path: Path) -> Video:
    """Decode `path` at the working resolution and frame rate. Raise UnreadableFileError if it is unusable."""
    with _open_video(path) as (container, stream):
        _check_packets(container, stream)
    frames: list[Image] = []
    frame_numbers = []
    with _open_video(path) as (container, stream):
        file_fps = _get_file_fps(stream)
        fps = file_fps / max(1, round(file_fps / _WORKING_FPS))
        for frame_number, image in _iter_resampled_frames(container, stream, fps):
            scale = (_WORKING_PIXELS / image[..., 0].size) ** 0.5
            size = round(image.shape[1] * scale), round(image.shape[0] * scale)
            frames.append(cv2.resize(image, size, interpolation=cv2.INTER_AREA))
            frame_numbers.append(frame_number)
            if len(frames) > (_MAX_SECONDS + _DURATION_TOLERANCE_SECONDS) * fps:
                raise UnreadableFileError(_TOO_LONG_MESSAGE)
    if len(frames) < max(_MIN_SECONDS * fps, 2):
        raise UnreadableFileError(
            f"the video is too short: {len(frames) / fps:.2f} s, but the minimum is {_MIN_SECONDS} s"
        )
    if (effective_fps := (frame_numbers[-1] + 1) / len(frames) * fps) < _MIN_FPS - 0.5:
        raise UnreadableFileError(f"the frame rate is {effective_fps:.0f} fps, but timing the contact needs {_MIN_FPS}")
    return Video(path, frames, fps, frame_numbers, file_fps)


@contextmanager
def _open_video(path: Path) -> Iterator[tuple[InputContainer, VideoStream]]:
    try:
        with path.open("rb") as file:
            if not file.peek(1):
                raise UnreadableFileError("the file is empty")
            if path.stat().st_size > _MAX_BYTES:
                raise UnreadableFileError("the file is over 2 GB: trim it to one kick, or compress it")
            with av.open(file, "r", options={"format_whitelist": _ALLOWED_FORMATS}) as container:
                stream = next(
                    (item for item in container.streams.video if Disposition.attached_pic not in item.disposition), None
                )
                if stream is None:
                    raise UnreadableFileError("the file has no video stream")
                if (container.duration or 0) > (_MAX_SECONDS + _DURATION_TOLERANCE_SECONDS) * av.time_base:
                    raise UnreadableFileError(_TOO_LONG_MESSAGE)
                if stream.cctx is None:
                    raise UnreadableFileError("the video codec is not supported")
                _check_size(stream.cctx.width, stream.cctx.height)
                yield container, stream
    except av.FFmpegError as error:
        raise UnreadableFileError("the file is corrupt or is not a video") from error
    except OSError as error:
        raise UnreadableFileError(f"the file cannot be opened: {error.strerror}") from error


def _check_size(width: int, height: int) -> None:
    if width * height > _MAX_PIXELS:
        raise UnreadableFileError(f"the frame size {width}x{height} is larger than 4K")


def _check_packets(container: InputContainer, stream: VideoStream) -> None:
    """Check the length from the packets, because a header may omit it or describe a file since truncated."""
    frame_count, end_seconds = 0, 0.0
    for packet in container.demux():
        frame_count += packet.stream is stream
        if frame_count > (_MAX_SECONDS + _DURATION_TOLERANCE_SECONDS) * _MAX_FPS:
            raise UnreadableFileError(f"the video has more frames than {_MAX_SECONDS} s at {_MAX_FPS} fps: trim it")
        if (timestamp := packet.pts or packet.dts) is not None:
            end_seconds = max(end_seconds, float((timestamp + (packet.duration or 0)) * packet.time_base))
    declared_seconds = (container.duration or 0) / av.time_base
    if end_seconds < declared_seconds - _DURATION_TOLERANCE_SECONDS:
        raise UnreadableFileError(f"the file is truncated: it has {end_seconds:.1f} s of {declared_seconds:.1f} s")


def _get_file_fps(stream: VideoStream) -> float:
    return float(stream.average_rate or stream.guessed_rate or 25)


def _iter_resampled_frames(container: InputContainer, stream: VideoStream, fps: float) -> Iterator[tuple[int, Image]]:
    """Yield the frame number and image displayed at each tick of a constant `fps` clock.

    Phones and screen recorders use a variable frame rate.
    """
    nominal_step, elapsed, tick = 1 / _get_file_fps(stream), 0.0, 0
    # AVI has a constant frame rate, and its timestamps are in storage order, not presentation order.
    has_timestamps = container.format.name != "avi"
    frames = container.decode(stream)
    if (frame := next(frames, None)) is None:
        return
    display, frame_number = _DisplayTransform(stream, frame), 0
    while frame is not None:
        next_frame = next(frames, None)
        step = nominal_step
        if has_timestamps and next_frame is not None and frame.time is not None and next_frame.time is not None:
            step = next_frame.time - frame.time
        # Timestamps are discontinuous where two recordings were concatenated.
        step = step if 0 < step < _MAX_SECONDS else nominal_step
        while tick / fps < elapsed + step - min(step, nominal_step) / 2:
            yield frame_number, display.apply(frame)
            tick += 1
        frame, frame_number, elapsed = next_frame, frame_number + 1, elapsed + step


class _DisplayTransform:
    """The aspect ratio and orientation corrections that the first frame's metadata specifies."""

    def __init__(self, stream: VideoStream, first_frame: av.VideoFrame) -> None:
        # DVD, HDV and standard-definition broadcasts store pixels that are not square.
        pixel_aspect_ratio = np.clip(
            float(stream.sample_aspect_ratio or 1), 1 / _MAX_PIXEL_ASPECT_RATIO, _MAX_PIXEL_ASPECT_RATIO
        )
        self._size = round(first_frame.width * pixel_aspect_ratio), first_frame.height
        # Phones store frames rotated or mirrored, with a display matrix that corrects them.
        matrix = first_frame.side_data.get("DISPLAYMATRIX")
        self._orientation = (
            np.eye(2) if matrix is None else np.frombuffer(bytes(matrix), np.int32).reshape(3, 3)[:2, :2]
        )

    def apply(self, frame: av.VideoFrame) -> Image:
        _check_size(frame.width, frame.height)
        # Use one field of an interlaced frame. The other is from a later time and causes combing artefacts.
        image = frame.to_ndarray(format="rgb24")[:: 2 if frame.interlaced_frame else 1]
        if image.shape[1::-1] != self._size:
            image = cv2.resize(image, self._size, interpolation=cv2.INTER_CUBIC)
        (x_sign, y_from_x), (x_from_y, y_sign) = self._orientation.astype(float)
        if abs(y_from_x) > abs(x_sign):
            image, x_sign, y_sign = image.swapaxes(0, 1), x_from_y, y_from_x
        return np.ascontiguousarray(image[:: -1 if y_sign < 0 else 1, :: -1 if x_sign < 0 else 1])
