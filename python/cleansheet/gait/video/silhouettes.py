"""Segment the taker in each frame, excluding the ball and other people."""

from itertools import islice
from typing import NamedTuple

import cv2
import numpy as np
from scipy import ndimage

from cleansheet.gait.arrays import FloatArray, Image
from cleansheet.gait.video import boxes
from cleansheet.gait.video.camera import Camera
from cleansheet.gait.video.decoding import Video
from cleansheet.gait.video.segmenter import segment
from cleansheet.gait.video.taker import Kick
from cleansheet.gait.video.tracking import Detection

CROP_PIXELS = 128
_WINDOW_HEIGHTS = 1.45
_LIMB_REACH_KERNEL = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (25, 25))
_LIMB_WIDTH_KERNEL = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (13, 13))
_PITCH_LINE_KERNEL = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (7, 7))
_GAP_CLOSING_KERNEL = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (5, 5))
_MIN_LINE_PIXELS = 28
_MIN_BODY_PIXELS = 500
_MAX_BALL_PIXELS = 200
_LAB_WEIGHTS = np.array([1, 0.85, 0.85], np.float32)  # Video compression blurs chroma more than luma.
_MIN_CONTRAST = 14  # In 8-bit Lab.
_MAX_BACKGROUND_CLUTTER = 14
_POST_CONTACT_GAP_SECONDS = 0.1
_MAX_OVERLAP_FRACTION = 0.01


class Silhouettes(NamedTuple):
    """A crop window, mask and RGB image for each frame. An excluded frame has an empty mask.

    Images are black outside the mask.
    """

    windows: FloatArray
    masks: Image
    images: Image


def extract_silhouettes(
    video: Video, camera: Camera, kick: Kick, detections: dict[int, Detection], segmenter: str
) -> Silhouettes:
    body_boxes = np.array([detection.box for detection in detections.values()])
    # The detector's boxes jitter and sometimes omit the legs.
    smoothed_boxes = ndimage.median_filter(body_boxes, (5, 1), mode="nearest")
    prompts = np.hstack([np.minimum(body_boxes, smoothed_boxes)[:, :2], np.maximum(body_boxes, smoothed_boxes)[:, 2:]])
    sides = ndimage.gaussian_filter1d(ndimage.maximum_filter1d(boxes.get_height(smoothed_boxes), 7), 3)
    windows = boxes.make_square(
        ndimage.gaussian_filter1d(boxes.get_centre(smoothed_boxes), 1, axis=0), _WINDOW_HEIGHTS * sides
    )
    full_frames = islice(video.iter_full_size_frames(), min(detections), None)
    crops = np.array(
        [_crop_full_frame(video, frame, window) for window, frame in zip(windows, full_frames, strict=False)]
    )
    coarse_masks = segment(crops, boxes.to_window_coordinates(prompts, windows, CROP_PIXELS), segmenter) > 0
    masks = np.zeros_like(coarse_masks)
    for index, (frame, detection) in enumerate(detections.items()):
        mask, window = refine_mask(crops[index], coarse_masks[index]), windows[index]
        other_people_mask = _draw_box_mask(detection.other_people, window)
        mask &= coarse_masks[index] | ~other_people_mask
        if frame <= kick.contact_frame:
            ball = np.array([kick.ball.estimate_box(frame, camera)] if kick.ball else np.empty((0, 4)))
            masks[index] = mask & ~_draw_box_mask(ball, window, padding=1)
        elif frame > kick.contact_frame + video.to_frame_count(_POST_CONTACT_GAP_SECONDS):
            # Exclude a frame with an overlap: a hole where the ball or keeper was would reveal their direction.
            balls = detection.balls[_is_away_from_feet(detection.balls, detection.box)]
            if (mask & (other_people_mask | _draw_box_mask(balls, window))).sum() <= _MAX_OVERLAP_FRACTION * mask.sum():
                masks[index] = mask
    masks = np.array([_remove_small_components(mask) for mask in masks])
    return Silhouettes(windows, masks, crops * masks[..., None])


def refine_mask(crop: Image, coarse_mask: Image) -> Image:
    """Refine the segmenter's `coarse_mask`, which merges limbs at this size, by colour contrast with plain grass."""
    lab = cv2.cvtColor(crop, cv2.COLOR_RGB2LAB) * _LAB_WEIGHTS
    # Advertising boards, lines and mown stripes are horizontal, so estimate the background for each row.
    contrast = np.linalg.norm(lab - _compute_row_medians(lab, coarse_mask), axis=2)
    clutter = ndimage.maximum_filter1d(_compute_row_medians(contrast[..., None], coarse_mask)[..., 0], 5, axis=0)
    # Threshold about halfway between the grass and the strongest nearby contrast.
    edge_threshold = np.clip(0.4 * cv2.dilate(contrast, _LIMB_WIDTH_KERNEL), _MIN_CONTRAST, 3 * _MIN_CONTRAST)
    is_plain = clutter < _MAX_BACKGROUND_CLUTTER
    foreground = (contrast > np.maximum(edge_threshold, 3 * clutter)) & is_plain
    limb_region = cv2.dilate(coarse_mask.astype(np.uint8), _LIMB_REACH_KERNEL) > 0
    mask = np.where(is_plain, _remove_pitch_lines(foreground, limb_region) & limb_region, coarse_mask).astype(np.uint8)
    return _select_body_components(
        cv2.medianBlur(cv2.morphologyEx(mask, cv2.MORPH_CLOSE, _GAP_CLOSING_KERNEL), 3), coarse_mask
    )


def _compute_row_medians(values: FloatArray, is_excluded: Image) -> FloatArray:
    """Return each row's median over the pixels that are not excluded."""
    sorted_values = np.sort(
        np.where(is_excluded[..., None] & ~is_excluded[..., None].all(axis=1, keepdims=True), np.inf, values), axis=1
    )
    return np.take_along_axis(sorted_values, (~is_excluded).sum(axis=1)[:, None, None] // 2, axis=1)


def _remove_pitch_lines(foreground: Image, limb_region: Image) -> Image:
    """Remove pitch lines from `foreground`. They are straight and thin, and extend beyond `limb_region`."""
    lines = cv2.HoughLines((foreground & ~limb_region).astype(np.uint8), 1, np.pi / 120, _MIN_LINE_PIXELS)
    if lines is None:
        return foreground
    rows, columns = np.indices(foreground.shape)
    offsets, angles = lines.reshape(-1, 2)[:4].T[..., None, None]
    on_line = (np.abs(columns * np.cos(angles) + rows * np.sin(angles) - offsets) < 4.5).any(axis=0)
    is_thick = cv2.morphologyEx(foreground.astype(np.uint8), cv2.MORPH_OPEN, _PITCH_LINE_KERNEL) > 0
    return np.asarray(foreground & (is_thick | ~on_line))


def _crop_full_frame(video: Video, full_frame: Image, window: FloatArray) -> Image:
    return boxes.crop_and_resize(full_frame, window * len(full_frame) / len(video.frames[0]), CROP_PIXELS)


def _select_body_components(mask: Image, coarse_mask: Image) -> Image:
    """Keep the component that overlaps `coarse_mask` most, and any other that overlaps it substantially."""
    component_labels, component_count = ndimage.label(mask)
    sizes = np.bincount(component_labels.ravel(), minlength=component_count + 1)
    overlap_sizes = np.bincount(component_labels[coarse_mask], minlength=component_count + 1)
    overlap_sizes[0] = 0
    is_body = (overlap_sizes == max(overlap_sizes.max(), 1)) | (overlap_sizes > np.maximum(0.3 * sizes, 12))
    body = is_body[component_labels]
    # A grass-coloured kit leaves too few pixels. Fall back to the segmenter's mask.
    return np.asarray(body if body.sum() > _MIN_BODY_PIXELS else coarse_mask.copy())


def _remove_small_components(mask: Image) -> Image:
    """Remove ball-sized components, because the detector misses a blurred ball. This can remove a boot."""
    component_labels, _ = ndimage.label(mask)
    return np.asarray(mask & (np.bincount(component_labels.ravel()) > _MAX_BALL_PIXELS)[component_labels])


def _is_away_from_feet(balls: FloatArray, body: FloatArray) -> Image:
    """Return which `balls` are small and above the feet. The detector also classifies boots and shirts as balls."""
    body_height = boxes.get_height(body)
    return np.asarray(
        (boxes.get_height(balls) < 0.25 * body_height) & (boxes.get_centre(balls)[:, 1] < body[3] - 0.25 * body_height)
    )


def _draw_box_mask(shapes: FloatArray, window: FloatArray, padding: int = 0) -> Image:
    mask = np.zeros((CROP_PIXELS, CROP_PIXELS), bool)
    padded = boxes.to_window_coordinates(shapes, window, CROP_PIXELS) + np.array([-padding, -padding, padding, padding])
    for left, top, right, bottom in np.clip(padded.round().astype(int), 0, CROP_PIXELS):
        mask[top:bottom, left:right] = True
    return mask
