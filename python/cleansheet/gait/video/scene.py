"""Analyse a clip's shots, the people in them, and all candidate kicks."""

from dataclasses import dataclass
from pathlib import Path

import cv2
import msgspec
import numpy as np

from cleansheet.gait.paths import atomic_write_bytes
from cleansheet.gait.video.ball import find_stationary_balls
from cleansheet.gait.video.camera import Camera, estimate_camera_motion
from cleansheet.gait.video.decoding import Video
from cleansheet.gait.video.detector import DetectorOutput, detect
from cleansheet.gait.video.linking import Track, is_grass, link_detections
from cleansheet.gait.video.settings import MIN_CONFIDENT_SCORE
from cleansheet.gait.video.taker import Kick, rank_kicks

_KEY_FRAME_SECONDS = 0.5
_MIN_SHOT_SECONDS = 0.6
_MIN_GRASS_FRACTION = 0.12
_ZOOMS = (1.0, 1.6)


@dataclass(frozen=True)
class Scene:
    """A clip's analysis. `people` are in contact sheet order, and `kicks` in descending order of score."""

    video: Video
    camera: Camera
    people: list[Track]
    kicks: list[Kick]

    def get_track_number(self, person: Track) -> int:
        return 1 + self.people.index(person)

    def find_shot(self, frame: int) -> range:
        return next(shot for shot in self.camera.shots if frame in shot)


class _KeyFrameCache:
    """Detector output for full frames, cached on disk so that a correction does not repeat the detection."""

    def __init__(self, video: Video, detector: str, file: Path) -> None:
        self._video, self._detector, self._file = video, detector, file
        self._detections = msgspec.json.decode(file.read_bytes()) if file.exists() else {}

    def get_detections(self, frame: int, zoom: float) -> DetectorOutput:
        key = f"{frame}x{zoom}"
        if key not in self._detections:
            image = cv2.resize(self._video.frames[frame], None, fx=zoom, fy=zoom, interpolation=cv2.INTER_CUBIC)
            self._detections[key] = [rows.tolist() for rows in detect(image, self._detector)]
        return DetectorOutput(
            *(np.reshape(rows, (-1, 5)) / [zoom, zoom, zoom, zoom, 1] for rows in self._detections[key])
        )

    def save(self) -> None:
        atomic_write_bytes(self._file, msgspec.json.encode(self._detections))


def build_scene(video: Video, detector: str, detections_file: Path) -> Scene:
    """Find the shots, people and candidate kicks in `video`. Detections are cached in `detections_file`."""
    camera = estimate_camera_motion(video.frames)
    key_frames = _KeyFrameCache(video, detector, detections_file)
    shots = [shot for shot in camera.shots if len(shot) >= max(3, video.to_frame_count(_MIN_SHOT_SECONDS))]
    scenes = []
    # Run the more expensive zoomed pass only if the first pass has low confidence.
    for zoom in _ZOOMS:
        shot_results = [_find_people_and_kicks(video, camera, shot, key_frames, zoom) for shot in shots]
        kicks = sorted((kick for _, kicks in shot_results for kick in kicks), key=lambda kick: -kick.score)
        scenes.append(Scene(video, camera, [person for people, _ in shot_results for person in people], kicks))
        if _get_best_score(scenes[-1]) >= MIN_CONFIDENT_SCORE:
            break
    key_frames.save()
    return max(scenes, key=_get_best_score)


def _get_best_score(scene: Scene) -> float:
    return scene.kicks[0].score if scene.kicks else 0


def _find_people_and_kicks(
    video: Video, camera: Camera, shot: range, key_frames: _KeyFrameCache, zoom: float
) -> tuple[list[Track], list[Kick]]:
    key_frame_count = 1 + -(-len(shot) // video.to_frame_count(_KEY_FRAME_SECONDS))
    # Skip the frames next to a cut, which often blend both shots.
    uniform_frames = np.linspace(shot[1], shot[-2], key_frame_count).round().astype(int).tolist()
    frames = [
        frame for frame in uniform_frames if is_grass(video.frames[frame][::4, ::4]).mean() >= _MIN_GRASS_FRACTION
    ]
    balls = find_stationary_balls(
        video, camera, shot, {frame: key_frames.get_detections(frame, zoom).balls for frame in frames}
    )
    # Add a key frame just before the best ball moves, when the taker is next to it.
    frames += [max(shot.start, ball.last_frame - 1) for ball in balls if ball.last_frame < shot[-1]][:1]
    people = link_detections(video, camera, {frame: key_frames.get_detections(frame, zoom).people for frame in frames})
    return people, rank_kicks(video, camera, shot, people, balls)
