"""Link the people detected in a shot's key frames into tracks."""

from dataclasses import dataclass, field

import cv2
import numpy as np
from scipy.optimize import linear_sum_assignment

from cleansheet.gait.arrays import FloatArray, Image
from cleansheet.gait.video import boxes
from cleansheet.gait.video.camera import Camera
from cleansheet.gait.video.decoding import Video

_MAX_HEIGHT_RATIO = 0.75  # Of the frame height. A taller person is in a close-up, with the feet out of view.
_MIN_HEIGHT_PIXELS = 14
_MAX_GRASS_ROUGHNESS = 5  # Grey-level difference between adjacent pixels.
_MAX_UNSEEN_SECONDS = 1.2
_SPRINT_SPEED = 3.0  # Body heights per second.
_KIT_DISTANCE_SCALE = 45  # In 8-bit Lab.
_MAX_LINK_COST = 2.2


@dataclass(eq=False)
class Track:
    """One person's box in each frame in which they were detected."""

    kit_colours: FloatArray
    boxes_by_frame: dict[int, FloatArray] = field(default_factory=dict)

    @property
    def first_frame(self) -> int:
        return min(self.boxes_by_frame)

    @property
    def last_frame(self) -> int:
        return max(self.boxes_by_frame)

    def estimate_box(self, frame: int, camera: Camera) -> FloatArray:
        """Interpolate the box at `frame` linearly between detections, after compensating for camera motion."""
        frames = sorted(self.boxes_by_frame)
        transformed_boxes = np.array(
            [camera.transform(self.boxes_by_frame[key_frame], key_frame, frame) for key_frame in frames]
        )
        return np.array([np.interp(frame, frames, coordinates) for coordinates in transformed_boxes.T])


def is_grass(pixels: Image) -> Image:
    """Return a mask of grass-coloured pixels, from worn yellow to floodlit blue-green."""
    hue, saturation, _ = cv2.split(cv2.cvtColor(pixels, cv2.COLOR_RGB2HSV))
    return np.asarray((hue >= 15) & (hue <= 90) & (saturation >= 30))


def extract_kit_colours(image: Image, box: FloatArray) -> FloatArray:
    """Return the mean Lab colours of the shirt and shorts."""
    body = cv2.resize(boxes.crop(image, box), (6, 10), interpolation=cv2.INTER_AREA)
    lab = cv2.cvtColor(body, cv2.COLOR_RGB2LAB)[:, 2:4].astype(float)
    return np.asarray(np.array([lab[2:4].mean(axis=(0, 1)), lab[4:6].mean(axis=(0, 1))]) * [0.5, 1, 1])


def compute_kit_distance(first: FloatArray, second: FloatArray) -> float:
    """Return a colour distance that is about 1 or more for different kits."""
    return float(np.linalg.norm(first - second)) / _KIT_DISTANCE_SCALE


def link_detections(video: Video, camera: Camera, detections_by_frame: dict[int, FloatArray]) -> list[Track]:
    """Assign each key frame's detections to tracks, and return the tracks that have at least two."""
    tracks: list[Track] = []
    for frame, rows in sorted(detections_by_frame.items()):
        person_boxes = [row[:4] for row in rows if _is_on_pitch(video.frames[frame], row[:4])]
        kits = [extract_kit_colours(video.frames[frame], box) for box in person_boxes]
        active_tracks = [
            track for track in tracks if frame - track.last_frame <= video.to_frame_count(_MAX_UNSEEN_SECONDS)
        ]
        link_costs = [
            min(_compute_link_cost(track, frame, box, kit, camera, video.fps), _MAX_LINK_COST)
            for box, kit in zip(person_boxes, kits, strict=True)
            for track in active_tracks
        ]
        costs = np.reshape(link_costs, (len(person_boxes), len(active_tracks)))
        pairs = zip(*linear_sum_assignment(costs), strict=True)
        track_by_row = {row: active_tracks[column] for row, column in pairs if costs[row, column] < _MAX_LINK_COST}
        for row, (box, kit) in enumerate(zip(person_boxes, kits, strict=True)):
            if row not in track_by_row:
                track_by_row[row] = Track(kit)
                tracks.append(track_by_row[row])
            track_by_row[row].boxes_by_frame[frame] = box
            track_by_row[row].kit_colours = (2 * track_by_row[row].kit_colours + kit) / 3
    return [track for track in tracks if len(track.boxes_by_frame) > 1]


def _is_on_pitch(image: Image, box: FloatArray) -> bool:
    body_height = float(boxes.get_height(box))
    if not _MIN_HEIGHT_PIXELS <= body_height <= _MAX_HEIGHT_RATIO * image.shape[0]:
        return False
    ground = boxes.crop(
        image, np.tile(boxes.get_bottom_centre(box), 2) + body_height * np.array([-0.6, -0.05, 0.6, 0.3])
    )
    # A crowd in yellow or green has the colour of grass, but not its smoothness.
    roughness = np.abs(np.diff(ground[..., 1].astype(int), axis=1, prepend=0))
    return bool(is_grass(ground).mean() > 0.4 and np.median(roughness) <= _MAX_GRASS_ROUGHNESS)


def _compute_link_cost(track: Track, frame: int, box: FloatArray, kit: FloatArray, camera: Camera, fps: float) -> float:
    predicted_box = track.estimate_box(frame, camera)
    seconds = (frame - track.last_frame) / fps
    heights = boxes.get_height(np.array([box, predicted_box]))
    displacement = np.linalg.norm(boxes.get_centre(box) - boxes.get_centre(predicted_box)) / heights.max()
    scale_change = abs(np.log(heights[0] / heights[1]))
    max_displacement = _SPRINT_SPEED * min(seconds, 0.8)
    # The last term prefers an active track to one that was lost.
    return float(
        displacement / max_displacement + scale_change + compute_kit_distance(track.kit_colours, kit) + 0.3 * seconds
    )
