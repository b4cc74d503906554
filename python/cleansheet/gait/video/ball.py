"""Find stationary balls, and the last frame in which each one is stationary."""

from dataclasses import dataclass
from typing import NamedTuple

import cv2
import numpy as np

from cleansheet.gait.arrays import FloatArray, Image
from cleansheet.gait.video import boxes
from cleansheet.gait.video.camera import Camera
from cleansheet.gait.video.decoding import Video
from cleansheet.gait.video.linking import is_grass

# A ball is analysed in a window 3 diameters wide, resized so that the ball is 12 pixels wide.
_WINDOW_DIAMETERS = 3.0
_WINDOW_PIXELS = 36
_MARGIN_PIXELS = 12
_SEARCH_RADIUS_PIXELS = 4  # Maximum correction per frame to the position predicted from camera motion.
_SEARCH_MASK = np.pad(np.ones((2 * _SEARCH_RADIUS_PIXELS + 1,) * 2, bool), _MARGIN_PIXELS - _SEARCH_RADIUS_PIXELS)
_MIN_BRIGHTNESS_RATIO = 0.5
_PITCH_MARKING_KERNEL = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (5, 7))

_MIN_DIAMETER = 3.5
_MIN_SIMILARITY = 0.55
_CONFIDENT_SIMILARITY = 0.75
_MIN_ROUNDNESS_RATIO = 0.55
_MIN_ROUNDNESS = 8  # Grey levels.
_MIN_ISOLATION_RATIO = 0.75
_EMPTY_SPOT_ISOLATION = 0.6
_MAX_OCCLUSION_SECONDS = 1.0
_MAX_EXTENSION_SECONDS = 0.3
_MIN_STATIONARY_SECONDS = 0.15
_MAX_CANDIDATES = 16


@dataclass(frozen=True)
class StationaryBall:
    """A ball's box in each frame in which it was seen stationary, and a detection `score` from 0 to 1."""

    boxes_by_frame: dict[int, FloatArray]
    score: float

    @property
    def last_frame(self) -> int:
        return max(self.boxes_by_frame)

    def estimate_box(self, frame: int, camera: Camera) -> FloatArray:
        nearest = min(self.boxes_by_frame, key=lambda known_frame: abs(known_frame - frame))
        return camera.transform(self.boxes_by_frame[nearest], nearest, frame)


class _Candidate(NamedTuple):
    frame: int
    box: FloatArray
    score: float


def find_stationary_balls(
    video: Video, camera: Camera, shot: range, detections_by_frame: dict[int, FloatArray]
) -> list[StationaryBall]:
    candidates = [_score_candidate(video, frame, row) for frame, rows in detections_by_frame.items() for row in rows]
    balls: list[StationaryBall] = []
    tried_count = 0
    for frame, box, score in sorted(filter(None, candidates), key=lambda candidate: -candidate.score):
        if any(
            frame in ball.boxes_by_frame and boxes.compute_iou(ball.boxes_by_frame[frame], box) > 0.1 for ball in balls
        ):
            continue
        if (tried_count := tried_count + 1) > _MAX_CANDIDATES:
            break
        boxes_by_frame = _track_stationary_ball(video, camera, frame, box, range(frame - 1, shot.start - 1, -1))
        boxes_by_frame |= _track_stationary_ball(video, camera, frame, box, range(frame + 1, shot.stop))
        if len(boxes_by_frame) >= video.to_frame_count(_MIN_STATIONARY_SECONDS):
            balls.append(StationaryBall(boxes_by_frame, score))
    return balls


def _score_candidate(video: Video, frame: int, row: FloatArray) -> _Candidate | None:
    """Score the detection `row`, or return None unless it is round and surrounded by grass.

    The detector also classifies boots and the penalty spot as balls.
    """
    box = _fit_to_bright_patch(video.frames[frame], row[:4])
    window = _crop_window(video.frames[frame], box)
    foreground = _subtract_background(window)
    roundness = _compute_roundness(foreground)
    if is_grass(window).mean() < 0.5 or roundness < _MIN_ROUNDNESS:
        return None
    return _Candidate(frame, box, float(row[4] * _compute_isolation(foreground) * roundness / (roundness + 20)))


def _fit_to_bright_patch(image: Image, detected_box: FloatArray) -> FloatArray:
    """Tighten `detected_box`, whose error of 1 or 2 pixels is half the diameter of a distant ball."""
    centre, width = boxes.get_centre(detected_box), max(float(np.sqrt(boxes.compute_area(detected_box))), _MIN_DIAMETER)
    window = _crop_window(image, boxes.make_square(centre, width))
    brightness = _compute_brightness(_subtract_background(window))[9:-9, 9:-9]
    _, peak, _, (column, row) = cv2.minMaxLoc(brightness)
    _, component_labels, sizes, centres = cv2.connectedComponentsWithStats(
        (brightness >= min(peak, 0.4 * peak)).astype(np.uint8)
    )
    component, step = component_labels[row, column], _WINDOW_DIAMETERS * width / _WINDOW_PIXELS
    diameter = 1.15 * np.sqrt(sizes[component, cv2.CC_STAT_AREA]) * step
    offset = (centres[component] - (len(brightness) - 1) / 2) * step
    return boxes.make_square(centre + offset, np.clip(diameter, _MIN_DIAMETER, width))


def _crop_window(image: Image, box: FloatArray) -> Image:
    side = _WINDOW_DIAMETERS * float(boxes.get_height(box))
    return boxes.crop_and_resize(image, boxes.make_square(boxes.get_centre(box), side), _WINDOW_PIXELS)


def _subtract_background(window: Image) -> FloatArray:
    return np.asarray(window - np.median(window[::3, ::3], axis=(0, 1)), dtype=np.float32)


def _compute_brightness(foreground: FloatArray) -> FloatArray:
    """Return the brightness, blurred so that a ball's dark panels do not split it into several regions."""
    return np.asarray(cv2.GaussianBlur(foreground.mean(axis=2), (0, 0), 1))


def _compute_roundness(foreground: FloatArray) -> float:
    """Return the peak brightness that remains after eroding flat markings, such as lines and the penalty spot."""
    return float(cv2.erode(_compute_brightness(foreground), _PITCH_MARKING_KERNEL)[15:-15, 15:-15].max())


def _compute_isolation(foreground: FloatArray) -> float:
    """Return the fraction of the foreground's energy that is in the centre of the window."""
    return float(np.square(_crop_centre(foreground, padding=3)).sum() / max(float(np.square(foreground).sum()), 1))


def _track_stationary_ball(
    video: Video, camera: Camera, start_frame: int, box: FloatArray, frame_range: range
) -> dict[int, FloatArray]:
    """Track the ball over `frame_range` by template matching, tolerating temporary occlusion by legs."""
    reference = _subtract_background(_crop_window(video.frames[start_frame], box))
    roundness, isolation = _compute_roundness(reference), _compute_isolation(reference)
    template, boxes_by_frame = _crop_centre(reference), {start_frame: box}
    unconfirmed: dict[int, FloatArray] = {}
    confirmed_frame = start_frame
    for frame in frame_range:
        gap = abs(frame - confirmed_frame)
        if gap > video.to_frame_count(_MAX_OCCLUSION_SECONDS):
            break
        expected_box = camera.transform(boxes_by_frame[confirmed_frame], confirmed_frame, frame)
        current_box, similarity = _match_template(video.frames[frame], expected_box, template, is_lost=gap > 1)
        foreground = _subtract_background(_crop_window(video.frames[frame], current_box))
        is_round = _compute_roundness(foreground) >= _MIN_ROUNDNESS_RATIO * roundness
        is_isolated = _compute_isolation(foreground) >= _MIN_ISOLATION_RATIO * isolation
        # After a gap, accept only an isolated match. A false match on a boot has a leg next to it.
        if similarity < _MIN_SIMILARITY or not is_round or (gap > 2 and not is_isolated):
            unconfirmed.clear()
            continue
        if similarity > _CONFIDENT_SIMILARITY and is_isolated:  # Adapt the template to gradual zoom.
            template = 0.85 * template + 0.15 * _crop_centre(foreground)
        # Near legs, weight the camera-based prediction over the match, or the track would drift onto a boot.
        unconfirmed[frame] = current_box if is_isolated else 0.8 * expected_box + 0.2 * current_box
        # After a gap, require a sustained match, because a white boot over the empty spot matches briefly.
        if gap == 1 or len(unconfirmed) >= video.to_frame_count(_MIN_STATIONARY_SECONDS):
            boxes_by_frame |= unconfirmed
            confirmed_frame = frame
            unconfirmed.clear()
    extension_frames = frame_range[abs(confirmed_frame - start_frame) :][: video.to_frame_count(_MAX_EXTENSION_SECONDS)]
    return boxes_by_frame | _extend_stationary_track(
        video, camera, confirmed_frame, boxes_by_frame[confirmed_frame], extension_frames
    )


def _extend_stationary_track(
    video: Video, camera: Camera, start_frame: int, box: FloatArray, frame_range: range
) -> dict[int, FloatArray]:
    """Extend the stationary ball's track over `frame_range` until the brightness in `box` drops.

    Template matching fails just before contact, when the taker's legs partly occlude the ball.
    """
    reference = _subtract_background(_crop_window(video.frames[start_frame], box))
    boxes_by_frame: dict[int, FloatArray] = {}
    for frame in frame_range:
        current_box = camera.transform(box, start_frame, frame)
        foreground = _subtract_background(_crop_window(video.frames[frame], current_box))
        if _compute_peak_brightness(foreground) < _MIN_BRIGHTNESS_RATIO * _compute_peak_brightness(reference):
            return boxes_by_frame
        if (
            _compute_isolation(foreground) > _EMPTY_SPOT_ISOLATION
            and _compute_roundness(foreground) < _compute_roundness(reference) / 2
        ):
            break
        boxes_by_frame[frame] = current_box
    # The brightness never dropped, so it comes from a white boot or the penalty spot and does not time the kick.
    return {}


def _compute_peak_brightness(foreground: FloatArray) -> float:
    return float(_crop_centre(_compute_brightness(foreground), padding=-2).max())


def _crop_centre(foreground: FloatArray, padding: int = 0) -> FloatArray:
    inner = slice(_MARGIN_PIXELS - padding, padding - _MARGIN_PIXELS)
    return foreground[inner, inner]


def _match_template(
    image: Image, expected_box: FloatArray, template: FloatArray, *, is_lost: bool
) -> tuple[FloatArray, float]:
    """Return the best match near `expected_box` and its similarity: 1 for a perfect match, 0 for plain grass."""
    errors = cv2.matchTemplate(_subtract_background(_crop_window(image, expected_box)), template, cv2.TM_SQDIFF)
    similarity = 1 - errors / np.square(template).sum()
    # After a sudden camera movement the ball may be outside the search radius. Accept only a confident match there.
    allowed = _SEARCH_MASK | (is_lost & (similarity > _CONFIDENT_SIMILARITY))
    _, best_similarity, _, corner = cv2.minMaxLoc(np.where(allowed, similarity, 0))
    shift = (np.array(corner) - _MARGIN_PIXELS) * _WINDOW_DIAMETERS * boxes.get_height(expected_box) / _WINDOW_PIXELS
    return expected_box + np.tile(shift, 2), best_similarity
