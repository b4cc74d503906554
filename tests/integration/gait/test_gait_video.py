"""The extraction steps that need no network, on synthetic footage with known ground truth."""

from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np
import pytest

from cleansheet.gait.video import scene, silhouettes
from cleansheet.gait.video.ball import StationaryBall, find_stationary_balls
from cleansheet.gait.video.ball_flight import refine_contact_frame
from cleansheet.gait.video.camera import estimate_camera_motion
from cleansheet.gait.video.decoding import Video
from cleansheet.gait.video.extraction import extract_clip
from cleansheet.gait.video.linking import link_detections
from cleansheet.gait.video.settings import Settings
from cleansheet.gait.video.taker import Kick, rank_kicks
from cleansheet.gait.video.tracking import Detection
from support.gait import GRASS, draw_stick_figure, write_video

CONTACT_FRAME = 36


def draw_stadium(seed):
    image = np.full((360, 800, 3), GRASS, np.uint8)
    crowd = np.random.default_rng(seed).integers(0, 255, (12, 80, 3), np.uint8)
    image[:120] = cv2.resize(crowd // (1 + seed), (800, 120), interpolation=cv2.INTER_NEAREST)
    return image


def get_body_boxes(frame):
    """Return the boxes of the taker, a referee who is lower in the frame, and an official who runs further."""
    feet = np.array([[260 + 3.5 * min(frame, CONTACT_FRAME), 252], [500, 340], [150 + 6 * frame, 180]]) - [frame, 0]
    return np.hstack([feet - [9, 56], feet + np.array([9, 0])])


@pytest.fixture(scope="module")
def penalty_video():
    """A video that pans 1 pixel per frame. The ball moves after CONTACT_FRAME and uncovers the penalty spot."""
    frames = []
    for frame in range(50):
        image = draw_stadium(0)[:, frame : frame + 640].copy()
        cv2.ellipse(image, (400 - frame, 252), (5, 1), 0, 0, 360, (235, 235, 235), cv2.FILLED)
        flight_frames = max(0, frame - CONTACT_FRAME)
        cv2.circle(image, (400 - frame + 14 * flight_frames, 248 - 6 * flight_frames), 4, (245, 245, 245), cv2.FILLED)
        for box, kit in zip(get_body_boxes(frame).astype(int), [(200, 0, 0), (0, 0, 0), (0, 0, 200)], strict=True):
            cv2.rectangle(image, box[:2], box[2:], kit, cv2.FILLED)
        frames.append(cv2.GaussianBlur(image, (0, 0), 0.7))
    return Video(Path("drawn"), frames, 25, list(range(50)), 25)


def test_cuts_and_pan_are_estimated(penalty_video):
    camera = estimate_camera_motion([draw_stadium(2)[::-1, :640].copy()] * 5 + penalty_video.frames)
    assert camera.shots == [range(5), range(5, 55)]
    assert camera.transform(np.array([400.0, 250]), 5, 45) == pytest.approx([360, 250], abs=1.5)


def test_best_kick_has_correct_taker_and_contact_frame(penalty_video):
    camera = estimate_camera_motion(penalty_video.frames)
    people = link_detections(penalty_video, camera, {frame: get_body_boxes(frame) for frame in range(0, 50, 12)})
    spots = {frame: np.array([[395 - frame, 244, 405 - frame, 254, 0.9]]) for frame in (12, 48)}
    balls = find_stationary_balls(penalty_video, camera, range(50), spots)
    best, second, *_ = rank_kicks(penalty_video, camera, range(50), people, balls)
    assert len(people) == 3
    assert (best.taker, best.contact_frame, best.is_struck) == (people[0], CONTACT_FRAME, True)
    assert best.score > 5 * second.score


@pytest.mark.parametrize(
    ("detected_frame", "expected_frame"),
    [(CONTACT_FRAME + 6, CONTACT_FRAME), (CONTACT_FRAME, CONTACT_FRAME), (CONTACT_FRAME - 4, CONTACT_FRAME - 4)],
)
def test_ball_flight_only_moves_contact_frame_earlier(penalty_video, detected_frame, expected_frame):
    camera = estimate_camera_motion(penalty_video.frames)
    taker = link_detections(penalty_video, camera, {frame: get_body_boxes(frame) for frame in range(0, 50, 12)})[0]
    ball = StationaryBall(
        {frame: np.array([396.0 - frame, 244, 404 - frame, 252]) for frame in range(detected_frame + 1)}, 1
    )
    kick = Kick(range(50), taker, ball, detected_frame, True, 1)
    assert expected_frame - 1 <= refine_contact_frame(penalty_video, camera, kick).contact_frame <= expected_frame
    truncated_video = replace(penalty_video, frames=penalty_video.frames[: CONTACT_FRAME + 1])
    assert (
        refine_contact_frame(
            truncated_video, camera, replace(kick, shot=range(CONTACT_FRAME + 1), contact_frame=30)
        ).contact_frame
        == 30
    )


def test_refine_mask_separates_limbs_and_removes_pitch_line():
    body = draw_stick_figure(5, 1.5, limb_width=8)
    crop = cv2.line(np.full((128, 128, 3), GRASS, np.uint8), (0, 115), (127, 80), (230, 230, 230), 3)
    crop[body] = (200, 30, 30)
    coarse_mask = (
        cv2.fillConvexPoly(np.zeros((128, 128), np.uint8), cv2.convexHull(np.argwhere(body)[:, ::-1].copy()), 1) > 0
    )
    mask = silhouettes.refine_mask(crop, coarse_mask)
    assert body.sum() / coarse_mask.sum() < 0.7
    assert (mask & body).sum() / (mask | body).sum() > 0.85


def test_frames_where_ball_or_keeper_overlaps_taker_are_excluded(penalty_video, monkeypatch):
    monkeypatch.setattr(Video, "iter_full_size_frames", lambda video: iter(video.frames))
    monkeypatch.setattr(silhouettes, "segment", lambda crops, *_: (crops[..., 0] > 150) - 0.5)
    no_boxes, body = np.empty((0, 4)), [get_body_boxes(frame)[0] for frame in range(50)]
    detections = {frame: Detection(body[frame], no_boxes, no_boxes) for frame in range(30, 50)}
    detections[42] = Detection(body[42], no_boxes, (np.tile(body[42][:2], 2) + np.array([2, 10, 10, 18]))[None])
    detections[45] = Detection(body[45], (body[45] - [0, 45, 0, 45])[None], no_boxes)
    kick = Kick(range(50), None, None, CONTACT_FRAME, True, 1)
    result = silhouettes.extract_silhouettes(
        penalty_video, estimate_camera_motion(penalty_video.frames), kick, detections, "unused"
    )
    assert [frame for frame, mask in zip(detections, result.masks, strict=True) if not mask.any()] == [37, 38, 42, 45]
    assert not result.images[~result.masks].any()


def test_analysis_error_is_reported_as_problem(tmp_path, monkeypatch):
    file = write_video(tmp_path / "odd.mp4", [np.zeros((36, 64, 3), np.uint8)] * 25)
    monkeypatch.setattr("cleansheet.gait.video.extraction.build_scene", lambda *_: np.empty(0).max())
    assert "could not be analysed" in extract_clip(file, Settings(), tmp_path).summary.problem


def test_incomplete_cache_entry_is_extracted_again(tmp_path, monkeypatch):
    monkeypatch.setattr(scene, "detect", lambda *_: (np.empty((0, 5)),) * 2)
    file = write_video(tmp_path / "lawn.mp4", [np.full((36, 64, 3), GRASS, np.uint8)] * 21)
    sheet = extract_clip(file, Settings(), tmp_path).contact_sheet_file
    assert extract_clip(file, Settings(), tmp_path).was_cached
    for corrupt_cache in (sheet.unlink, lambda: sheet.with_suffix(".json").write_bytes(b"")):
        corrupt_cache()
        assert not extract_clip(file, Settings(), tmp_path).was_cached
        assert sheet.exists()
