"""Refine the contact frame from the ball's flight, because a white sock on the spot can resemble a stationary ball."""

from dataclasses import replace

import cv2
import numpy as np

from cleansheet.gait.arrays import FloatArray, Image
from cleansheet.gait.video import boxes
from cleansheet.gait.video.camera import Camera
from cleansheet.gait.video.decoding import Video
from cleansheet.gait.video.taker import Kick

# The search window is centred on the spot and scaled so that the taker is _TAKER_PIXELS tall.
_WINDOW_PIXELS = 280
_TAKER_PIXELS = 24
# Image-plane speeds in taker heights per second, from a kick seen from behind to 35 m/s seen from the side.
_SPEEDS = np.geomspace(4, 22, 40)
_DIRECTIONS = np.exp(2j * np.pi * np.arange(180) / 180)
_SEARCH_SECONDS = 0.4
_FLIGHT_SECONDS = 0.24
_BACKGROUND_FRAME_OFFSET = 2  # A pixel equally bright this many frames before or after is not a ball in flight.
_MIN_BRIGHTNESS = 12  # Grey levels.
_JITTER_KERNEL = np.ones((3, 3), np.uint8)


def refine_contact_frame(video: Video, camera: Camera, kick: Kick) -> Kick:
    """Move the contact frame back to the start of the ball's flight, if that is earlier.

    It is never moved forward, because a late contact frame would expose the moving ball to the model. Only the time
    is used: the flight's direction is discarded.
    """
    flight_scores = _score_flights(video, camera, kick) if kick.is_struck else {}
    best_frame = max(flight_scores, key=flight_scores.__getitem__, default=kick.contact_frame)
    return (
        replace(kick, contact_frame=best_frame)
        if best_frame < kick.contact_frame and flight_scores[best_frame] >= _MIN_BRIGHTNESS
        else kick
    )


def _score_flights(video: Video, camera: Camera, kick: Kick) -> dict[int, float]:
    """Return, for each frame, the brightness of the best constant-velocity path that leaves the spot just after it."""
    margin = video.to_frame_count(_SEARCH_SECONDS) + _BACKGROUND_FRAME_OFFSET
    flight_frame_count = video.to_frame_count(_FLIGHT_SECONDS)
    start, stop = kick.contact_frame + 1 - margin, kick.contact_frame + 1 + margin + flight_frame_count
    transients = _extract_transients(video, camera, kick, range(max(start, kick.shot.start), min(stop, kick.shot.stop)))
    velocities = np.outer(_SPEEDS, _DIRECTIONS) * _TAKER_PIXELS / video.fps

    def score_flight(contact_frame: int, strike_offset: float) -> float:
        samples = [
            _sample_window(transients[contact_frame + step], velocities * (step - strike_offset))
            for step in range(1, flight_frame_count + 1)
        ]
        # Average the square roots, so that one bright boot scores less than a faint ball in every frame.
        return float(np.sqrt(samples).mean(axis=0).max() ** 2)

    return {
        frame - 1: max(score_flight(frame - 1, strike_offset) for strike_offset in (0.15, 0.5, 0.85))
        for frame in transients
        if frame - 1 + flight_frame_count in transients
    }


def _extract_transients(video: Video, camera: Camera, kick: Kick, frames: range) -> dict[int, FloatArray]:
    """Return the stabilized search window of each frame, with everything but transient bright pixels removed."""
    if kick.ball is None or not frames:
        return {}
    side = boxes.get_height(kick.taker.estimate_box(kick.contact_frame, camera)) * _WINDOW_PIXELS / _TAKER_PIXELS
    # Use an early frame, because the ball's last boxes may have drifted onto a boot.
    spot = camera.transform(
        boxes.get_centre(kick.ball.estimate_box(frames.start, camera)), frames.start, kick.contact_frame
    )
    grey_windows = {}
    for frame in frames:
        centre, edge = camera.transform(np.array([spot, spot + side * np.array([1, 0])]), kick.contact_frame, frame)
        window = boxes.make_square(centre, float(np.linalg.norm(edge - centre)))
        grey = boxes.crop_and_resize(video.frames[frame], window, _WINDOW_PIXELS).mean(axis=2, dtype=np.float32)
        grey_windows[frame] = cv2.GaussianBlur(grey, (0, 0), 0.8)
    transients = {}
    for frame in frames[_BACKGROUND_FRAME_OFFSET:-_BACKGROUND_FRAME_OFFSET]:
        background = cv2.dilate(
            np.maximum(grey_windows[frame - _BACKGROUND_FRAME_OFFSET], grey_windows[frame + _BACKGROUND_FRAME_OFFSET]),
            _JITTER_KERNEL,
        )
        transients[frame] = np.asarray(cv2.dilate(np.maximum(grey_windows[frame] - background, 0), _JITTER_KERNEL))
    return transients


def _sample_window(window: FloatArray, offsets: Image) -> FloatArray:
    """Sample `window` at `offsets`, which are complex numbers relative to its centre."""
    columns, rows = (
        (component + (_WINDOW_PIXELS - 1) / 2).astype(np.float32) for component in (offsets.real, offsets.imag)
    )
    return np.asarray(cv2.remap(window, columns, rows, cv2.INTER_LINEAR))
