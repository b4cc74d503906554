"""Track one person through every frame of a shot.

The detector's cost grows with image area, so small windows around the person from nine frames are tiled into one
image and detected together.
"""

from typing import NamedTuple

import numpy as np

from cleansheet.gait.arrays import FloatArray
from cleansheet.gait.video import boxes
from cleansheet.gait.video.camera import Camera
from cleansheet.gait.video.decoding import Video
from cleansheet.gait.video.detector import DetectorOutput, detect
from cleansheet.gait.video.linking import Track, compute_kit_distance, extract_kit_colours

_GRID_SIZE = 3
_TILE_PIXELS = 128
_WINDOW_HEIGHTS = 2.2
_MAX_UNSEEN_SECONDS = 0.5
_MAX_STEP_COST = 1.6
_NO_BOXES = np.empty((0, 4))


class Detection(NamedTuple):
    """The tracked person's box in one frame, with the boxes of nearby people and balls."""

    box: FloatArray
    other_people: FloatArray
    balls: FloatArray


def track_person(
    video: Video, camera: Camera, shot: range, person: Track, reference_frame: int, detector: str
) -> dict[int, Detection]:
    """Track `person` in both directions from `reference_frame`, until the shot ends or the person is lost.

    The returned frames are consecutive: gaps are interpolated.
    """
    anchor_frame = min(person.boxes_by_frame, key=lambda frame: abs(frame - reference_frame))
    detections: dict[int, Detection] = {}
    for frame_range in (range(anchor_frame, shot.start - 1, -1), range(anchor_frame + 1, shot.stop)):
        detections |= _track_over_range(video, camera, person, anchor_frame, frame_range, detector)
        # If tracking lost the person, resume from the next key frame that has a detection.
        while resume_frames := [
            frame
            for frame in frame_range
            if frame in person.boxes_by_frame and _is_beyond(frame, detections, frame_range)
        ]:
            detections[resume_frames[0]] = Detection(person.boxes_by_frame[resume_frames[0]], _NO_BOXES, _NO_BOXES)
            remaining_frames = frame_range[frame_range.index(resume_frames[0]) + 1 :]
            detections |= _track_over_range(video, camera, person, resume_frames[0], remaining_frames, detector)
    dense_track = Track(person.kit_colours, {frame: detection.box for frame, detection in detections.items()})
    return {
        frame: detections.get(frame) or Detection(dense_track.estimate_box(frame, camera), _NO_BOXES, _NO_BOXES)
        for frame in range(dense_track.first_frame, dense_track.last_frame + 1)
    }


def _is_beyond(frame: int, detections: dict[int, Detection], frame_range: range) -> bool:
    return all((frame - tracked_frame) * frame_range.step > 0 for tracked_frame in detections)


def _track_over_range(
    video: Video, camera: Camera, person: Track, anchor_frame: int, frame_range: range, detector: str
) -> dict[int, Detection]:
    history = [(anchor_frame, person.boxes_by_frame[anchor_frame])]
    kit = extract_kit_colours(video.frames[anchor_frame], person.boxes_by_frame[anchor_frame])
    detections: dict[int, Detection] = {}
    for start in range(0, len(frame_range), _GRID_SIZE**2):
        frames = frame_range[start : start + _GRID_SIZE**2]
        predicted = np.array([_predict_box(history, frame, camera) for frame in frames])
        windows = boxes.make_square(boxes.get_centre(predicted), _WINDOW_HEIGHTS * boxes.get_height(predicted))
        for frame, (people, balls) in zip(frames, _detect_in_windows(video, frames, windows, detector), strict=True):
            if abs(frame - history[-1][0]) > video.to_frame_count(_MAX_UNSEEN_SECONDS):
                return detections
            predicted_box, image = _predict_box(history, frame, camera), video.frames[frame]
            costs = [
                _compute_step_cost(predicted_box, box) + compute_kit_distance(kit, extract_kit_colours(image, box)) / 2
                for box in people
            ]
            if costs and min(costs) < _MAX_STEP_COST and _is_in_view(box := people[np.argmin(costs)], image.shape):
                # A box that is mostly inside the person's box is a duplicate detection.
                is_other = boxes.compute_intersection_area(people, box) < 0.7 * boxes.compute_area(people)
                detections[frame] = Detection(box, people[is_other], balls)
                history.append((frame, box))
                kit = 0.9 * kit + 0.1 * extract_kit_colours(image, box)
    return detections


def _predict_box(history: list[tuple[int, FloatArray]], frame: int, camera: Camera) -> FloatArray:
    """Extrapolate the last few detections to `frame`, with their velocity and median size."""
    recent = history[-6:]
    transformed_boxes = np.array([camera.transform(box, known_frame, frame) for known_frame, box in recent])
    centres, elapsed = boxes.get_centre(transformed_boxes), recent[-1][0] - recent[0][0]
    velocity = (centres[-1] - centres[0]) / elapsed if abs(elapsed) > 2 else 0
    centre = centres[-1] + 0.8 * velocity * (frame - recent[-1][0])
    half_size = np.median(transformed_boxes[:, 2:] - transformed_boxes[:, :2], axis=0) / 2
    return np.concatenate([centre - half_size, centre + half_size])


def _compute_step_cost(predicted: FloatArray, box: FloatArray) -> float:
    displacement = np.linalg.norm(boxes.get_centre(box) - boxes.get_centre(predicted)) / boxes.get_height(predicted)
    return float(2 * displacement + 1.5 * abs(np.log(boxes.get_height(box) / boxes.get_height(predicted))))


def _is_in_view(box: FloatArray, shape: tuple[int, ...]) -> bool:
    return bool(
        boxes.compute_intersection_area(box, np.array([0.0, 0, shape[1], shape[0]])) > 0.8 * boxes.compute_area(box) > 0
    )


def _detect_in_windows(video: Video, frames: range, windows: FloatArray, detector: str) -> list[DetectorOutput]:
    """Return the boxes, without scores, that are detected in each window, in frame coordinates."""
    corners = [np.array(divmod(tile, _GRID_SIZE))[::-1] * _TILE_PIXELS for tile in range(len(frames))]
    mosaic = np.zeros((_GRID_SIZE * _TILE_PIXELS, _GRID_SIZE * _TILE_PIXELS, 3), np.uint8)
    for frame, window, (left, top) in zip(frames, windows, corners, strict=True):
        tile = boxes.crop_and_resize(video.frames[frame], window, _TILE_PIXELS)
        mosaic[top : top + _TILE_PIXELS, left : left + _TILE_PIXELS] = tile
    output = detect(mosaic, detector)

    def select_tile_boxes(rows: FloatArray, corner: FloatArray, window: FloatArray) -> FloatArray:
        tile_boxes = rows[:, :4] - np.tile(corner, 2)
        is_inside = ((boxes.get_centre(tile_boxes) >= 0) & (boxes.get_centre(tile_boxes) < _TILE_PIXELS)).all(axis=1)
        return boxes.to_frame_coordinates(tile_boxes[is_inside], window, _TILE_PIXELS)

    return [
        DetectorOutput(
            select_tile_boxes(output.people, *tile), select_tile_boxes(output.balls[output.balls[:, 4] > 0.5], *tile)
        )
        for tile in zip(corners, windows, strict=True)
    ]
