"""Operations on boxes stored as (left, top, right, bottom) in pixels, singly or stacked along leading axes."""

import cv2
import numpy as np

from cleansheet.gait.arrays import FloatArray, Image


def get_height(boxes: FloatArray) -> FloatArray:
    return np.asarray(boxes[..., 3] - boxes[..., 1])


def get_centre(boxes: FloatArray) -> FloatArray:
    return (boxes[..., :2] + boxes[..., 2:]) / 2


def get_bottom_centre(boxes: FloatArray) -> FloatArray:
    """Return the midpoint of each box's bottom edge, which is the position of a person's feet."""
    return np.stack([get_centre(boxes)[..., 0], boxes[..., 3]], axis=-1)


def compute_area(boxes: FloatArray) -> FloatArray:
    return np.asarray(np.clip(boxes[..., 2:] - boxes[..., :2], 0, None).prod(axis=-1))


def compute_intersection_area(first: FloatArray, second: FloatArray) -> FloatArray:
    corners = [np.maximum(first[..., :2], second[..., :2]), np.minimum(first[..., 2:], second[..., 2:])]
    return compute_area(np.concatenate(corners, axis=-1))


def compute_iou(first: FloatArray, second: FloatArray) -> FloatArray:
    """Return the intersection over union."""
    intersection = compute_intersection_area(first, second)
    return intersection / np.maximum(compute_area(first) + compute_area(second) - intersection, 1e-6)


def make_square(centre: FloatArray, side: float | FloatArray) -> FloatArray:
    half_side = np.asarray(side)[..., None] / 2
    return np.concatenate([centre - half_side, centre + half_side], axis=-1)


def to_window_coordinates(boxes: FloatArray, window: FloatArray, size: int) -> FloatArray:
    """Convert `boxes` from frame coordinates to those of `crop_and_resize(frame, window, size)`."""
    return np.asarray((boxes - np.tile(window[..., :2], 2)) * size / get_height(window)[..., None])


def to_frame_coordinates(boxes: FloatArray, window: FloatArray, size: int) -> FloatArray:
    """Invert `to_window_coordinates`."""
    return np.asarray(boxes * get_height(window)[..., None] / size + np.tile(window[..., :2], 2))


def crop_and_resize(frame: Image, window: FloatArray, size: int) -> Image:
    """Crop the square `window` from `frame` with sub-pixel precision, and resize it to `size` pixels."""
    step = float(get_height(window)) / size
    if step > 2:  # Downsample first to avoid aliasing.
        return crop_and_resize(cv2.pyrDown(frame), window / 2, size)
    left, top = window[:2] + step / 2 - 0.5
    sampled: Image = cv2.warpAffine(
        frame,
        np.array([[step, 0, left], [0, step, top]]),
        (size, size),
        flags=cv2.INTER_CUBIC | cv2.WARP_INVERSE_MAP,
        borderMode=cv2.BORDER_REPLICATE,
    )
    return sampled


def crop(frame: Image, box: FloatArray) -> Image:
    """Return the pixels of `frame` inside `box`. The result is never empty, even if `box` is outside the frame."""
    limits = np.array(frame.shape[1::-1])
    left, top = np.clip(np.round(box[:2]).astype(int), 0, limits - 1)
    right, bottom = np.round(box[2:]).astype(int)
    return frame[top : max(bottom, top + 1), left : max(right, left + 1)]
