"""Split a clip into shots at its cuts, and estimate the camera's pan and zoom within each shot."""

from dataclasses import dataclass
from itertools import pairwise

import cv2
import numpy as np

from cleansheet.gait.arrays import FloatArray, Image

_MIN_INLIERS = 12
_MIN_SAME_SHOT_INLIER_RATIO = 0.5
_CUT_THRESHOLD = 14  # Mean absolute grey-level difference between thumbnails of consecutive frames.


@dataclass(frozen=True)
class Camera:
    """Shots and camera motion. `transforms[n]` maps frame n's coordinates to those of its shot's first frame."""

    shots: list[range]
    transforms: FloatArray

    def transform(self, shapes: FloatArray, source_frame: int, target_frame: int) -> FloatArray:
        """Map stationary points or boxes from `source_frame` to `target_frame` of the same shot."""
        matrix = np.linalg.solve(self.transforms[target_frame], self.transforms[source_frame])
        return np.asarray((shapes.reshape(-1, 2) @ matrix[:2, :2].T + matrix[:2, 2]).reshape(shapes.shape))


def estimate_camera_motion(frames: list[Image]) -> Camera:
    grey_frames = [cv2.cvtColor(frame, cv2.COLOR_RGB2GRAY) for frame in frames]
    scene_mask = _compute_scene_mask(grey_frames)
    shot_starts, transforms = [0], [np.eye(3)]
    for index, (previous, current) in enumerate(pairwise(grey_frames), start=1):
        motion, inlier_ratio = _estimate_motion(previous, current, scene_mask)
        if inlier_ratio < _MIN_SAME_SHOT_INLIER_RATIO and _compute_frame_difference(previous, current) > _CUT_THRESHOLD:
            shot_starts.append(index)
            transforms.append(np.eye(3))
        else:
            transforms.append(transforms[-1] @ motion)
    return Camera([range(*bounds) for bounds in pairwise([*shot_starts, len(frames)])], np.array(transforms))


def _compute_scene_mask(grey_frames: list[Image]) -> Image:
    """Return a mask that excludes logos and side panels, whose static features would hide camera motion."""
    is_changing = np.ptp(np.array(grey_frames[:: max(1, len(grey_frames) // 16)]), axis=0) > 12
    closed = cv2.morphologyEx(is_changing.astype(np.uint8), cv2.MORPH_CLOSE, np.ones((3, 3), np.uint8))
    # With a static camera only the players change, and their motion is not the camera's. Use the entire frame.
    return np.asarray(closed if closed.mean() > 0.25 else np.ones_like(closed))


def _estimate_motion(previous: Image, current: Image, scene_mask: Image) -> tuple[FloatArray, float]:
    """Return the transform from `current` to `previous`, and its inlier ratio."""
    points = cv2.goodFeaturesToTrack(previous, 150, 0.005, 18, mask=scene_mask)
    if points is None or len(points) < _MIN_INLIERS:
        return np.eye(3), 0
    tracked_points, is_tracked, _ = cv2.calcOpticalFlowPyrLK(previous, current, points, points.copy(), winSize=(15, 15))
    is_tracked = is_tracked.ravel().astype(bool)
    if is_tracked.sum() < _MIN_INLIERS:
        return np.eye(3), 0
    matrix, inliers = cv2.estimateAffinePartial2D(
        tracked_points[is_tracked], points[is_tracked], ransacReprojThreshold=1.0
    )
    if matrix is None or inliers.sum() < _MIN_INLIERS or not 0.8 < np.hypot(*matrix[0, :2]) < 1.25:
        return np.eye(3), 0
    return np.vstack([matrix, [0, 0, 1]]), float(inliers.sum() / len(points))


def _compute_frame_difference(previous: Image, current: Image) -> float:
    thumbnails = [cv2.resize(grey, (32, 18), interpolation=cv2.INTER_AREA) for grey in (previous, current)]
    return float(cv2.absdiff(thumbnails[0], thumbnails[1]).mean())
