"""Backbones without a network: pose statistics for each body strip, and the geometry of the approach."""

import numpy as np

from cleansheet.gait.arrays import FloatArray, Image
from cleansheet.gait.choices import Cut
from cleansheet.gait.run_up import RunUp, compute_approach_angle, project_to_ground

_STRIP_COUNT = 8
_TIME_OFFSETS = np.array([-0.8, -0.6, -0.45, -0.32, -0.24, -0.16, -0.08, 0])


def embed_posture(run_up: RunUp) -> FloatArray:
    """Return each strip's mean, minimum and maximum horizontal offset and its area, over the last strides."""
    poses = np.array([_compute_pose_features(mask) for mask in run_up.masks])
    return np.hstack([poses.mean(axis=0), poses.std(axis=0), *poses[run_up.find_frames_before_end(_TIME_OFFSETS)]])


def embed_path(run_up: RunUp) -> FloatArray:
    """Return a single part: the approach angle, then distance to the ball and speed in the last strides.

    Frames after contact are excluded, because the camera then follows the ball.
    """
    before_contact = run_up.truncate(Cut.CONTACT)
    angle = np.radians(compute_approach_angle(run_up) or 0)
    distances = np.linalg.norm(
        project_to_ground(before_contact.path[before_contact.find_frames_before_end(_TIME_OFFSETS[::2])]), axis=1
    )
    return np.array([[np.sign(angle), np.sin(angle), np.cos(angle), *distances, *np.diff(distances)]])


def _compute_pose_features(mask: Image) -> FloatArray:
    rows, columns = np.nonzero(mask)
    body_height = rows[-1] + 1 - rows[0]
    x_offsets, strips = (columns - columns.mean()) / body_height, (rows - rows[0]) * _STRIP_COUNT // body_height
    pose = np.zeros((_STRIP_COUNT, 4))
    for strip in np.unique(strips):
        offsets = x_offsets[strips == strip]
        pose[strip] = offsets.mean(), offsets.min(), offsets.max(), len(offsets) / body_height**2
    return pose
