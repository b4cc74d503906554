"""Identify the taker and contact frame: the taker runs to a stationary ball and is next to it when it moves."""

from dataclasses import dataclass

import numpy as np

from cleansheet.gait.video import boxes
from cleansheet.gait.video.ball import StationaryBall
from cleansheet.gait.video.camera import Camera
from cleansheet.gait.video.decoding import Video
from cleansheet.gait.video.linking import Track

_RUN_UP_SECONDS = 2.0
_BALL_TO_BODY_RATIO = 0.13
_UNSTRUCK_DISCOUNT = 0.15


@dataclass(frozen=True)
class Kick:
    """A candidate kick. `contact_frame` is the last frame in which the ball is stationary.

    `is_struck` is false if the shot ends before the ball moves.
    """

    shot: range
    taker: Track
    ball: StationaryBall | None
    contact_frame: int
    is_struck: bool
    score: float


def rank_kicks(
    video: Video, camera: Camera, shot: range, people: list[Track], balls: list[StationaryBall]
) -> list[Kick]:
    """Return a kick for every pair of a person and a ball, in descending order of score."""
    kicks = [_score_kick(video, camera, shot, person, ball) for person in people for ball in balls]
    return sorted(kicks, key=lambda kick: -kick.score)


def _score_kick(video: Video, camera: Camera, shot: range, person: Track, ball: StationaryBall) -> Kick:
    contact_frame = ball.last_frame
    is_struck = contact_frame < shot[-1]
    start_frame = max(person.first_frame, contact_frame - video.to_frame_count(_RUN_UP_SECONDS))
    body_box = person.estimate_box(contact_frame, camera)
    body_height = float(boxes.get_height(body_box))
    spot = boxes.get_centre(ball.boxes_by_frame[contact_frame])
    distance = np.linalg.norm(boxes.get_bottom_centre(body_box) - spot) / body_height
    start_box = camera.transform(person.estimate_box(start_frame, camera), start_frame, contact_frame)
    approach = np.linalg.norm(boxes.get_bottom_centre(start_box) - spot) / body_height - distance
    unseen_seconds = max(0, contact_frame - person.last_frame, person.first_frame - contact_frame) / video.fps
    factors = [
        ball.score,
        min(1, len(ball.boxes_by_frame) / video.to_frame_count(0.8)),
        _compute_gaussian_weight(distance, 0.7 if is_struck else 1.5),
        _compute_gaussian_weight(
            float(np.log(boxes.get_height(ball.boxes_by_frame[contact_frame]) / body_height / _BALL_TO_BODY_RATIO)), 0.7
        ),
        _compute_gaussian_weight(unseen_seconds, 0.6),
        np.clip(approach, 0.02, 1),
        1 if is_struck else _UNSTRUCK_DISCOUNT,
    ]
    return Kick(shot, person, ball, contact_frame, is_struck, float(np.prod(factors)))


def _compute_gaussian_weight(value: float | np.floating, std_dev: float) -> float:
    return float(np.exp(-0.5 * (value / std_dev) ** 2))
