"""Find the keeper before the kick, to determine the direction of the goal."""

import numpy as np

from cleansheet.gait.arrays import FloatArray, Image
from cleansheet.gait.run_up import project_to_ground
from cleansheet.gait.video import boxes
from cleansheet.gait.video.scene import Scene
from cleansheet.gait.video.taker import Kick

_PRE_DIVE_SECONDS = 0.6
_MIN_COSINE = 0.2


def find_keeper(scene: Scene, kick: Kick, start_position: FloatArray, spot: FloatArray) -> FloatArray | None:
    """Return the box of the person ahead of the taker who is most clearly under a crossbar, or None.

    `start_position`, `spot` and the result are in the contact frame's coordinates.
    """
    heading = project_to_ground(spot - start_position)
    latest_frame = kick.contact_frame - scene.video.to_frame_count(_PRE_DIVE_SECONDS)
    best_score, best_box = 0.0, None
    for person in scene.people:
        frames = [
            frame for frame in person.boxes_by_frame if kick.shot.start <= frame <= max(latest_frame, kick.shot[1])
        ][-3:]
        if person is kick.taker or not frames:
            continue
        box = scene.camera.transform(person.boxes_by_frame[frames[-1]], frames[-1], kick.contact_frame)
        direction = project_to_ground(boxes.get_bottom_centre(box) - spot)
        cosine = float(heading @ direction / max(float(np.linalg.norm(heading) * np.linalg.norm(direction)), 1e-6))
        crossbar_score = np.mean(
            [_score_crossbar(scene.video.frames[frame], person.boxes_by_frame[frame]) for frame in frames]
        )
        score = float(crossbar_score * (2 + cosine))
        if cosine > _MIN_COSINE and score > best_score:
            best_score, best_box = score, box
    return best_box


def _score_crossbar(image: Image, body_box: FloatArray) -> float:
    """Return the whiteness of the whitest continuous line that passes slightly above `body_box`."""
    body_height, (x, y) = float(boxes.get_height(body_box)), boxes.get_bottom_centre(body_box)
    slopes, heights, x_offsets = np.meshgrid(
        np.linspace(-0.45, 0.45, 37), np.linspace(1.05, 1.9, 35), np.linspace(-1, 1, 20), indexing="ij", sparse=True
    )
    rows = np.clip(np.round(y + (slopes * x_offsets - heights) * body_height), 0, image.shape[0] - 1).astype(int)
    columns = np.clip(np.round(x + x_offsets * body_height), 0, image.shape[1] - 1).astype(int)
    return float(np.quantile(image[rows, columns].min(axis=-1), 0.2, axis=-1).max())
