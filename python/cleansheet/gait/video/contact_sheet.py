"""Draw a clip's contact sheet, on which the user checks the taker, contact frame and silhouettes."""

from dataclasses import dataclass

import cv2
import numpy as np

from cleansheet.gait.arrays import FloatArray, Image
from cleansheet.gait.video import boxes
from cleansheet.gait.video.scene import Scene
from cleansheet.gait.video.silhouettes import CROP_PIXELS, Silhouettes
from cleansheet.gait.video.taker import Kick
from cleansheet.gait.video.tracking import Detection

_COLUMN_COUNT = 12
_WIDTH = _COLUMN_COUNT * CROP_PIXELS
_PANELS_PER_ROW = 3
_TAKER_COLOUR, _DEFAULT_COLOUR, _GOAL_DIRECTION_COLOUR = (255, 230, 0), (255, 255, 255), (0, 220, 255)


@dataclass(frozen=True)
class TrackedKick:
    """A kick with its taker's detections and silhouettes. `keeper` is a box in the contact frame."""

    kick: Kick
    detections: dict[int, Detection]
    silhouettes: Silhouettes
    keeper: FloatArray | None


def draw_contact_sheet(scene: Scene, tracked_kick: TrackedKick | None, problem: str | None) -> bytes:
    """Return the sheet as PNG data. People are numbered even without a taker, so that the user can select one."""
    clip_frames = np.linspace(0, len(scene.video.frames) - 1, 8)[1:-1].astype(int).tolist()
    if tracked_kick is None:
        rows = [_draw_banner(f"Not used: {problem}"), *_draw_panels(scene, clip_frames, None)]
    else:
        kick, detections, frame_numbers = tracked_kick.kick, tracked_kick.detections, scene.video.frame_numbers
        contact_label = "contact at frame" if kick.is_struck else "no contact seen, the run-up ends at frame"
        taker_number = scene.get_track_number(kick.taker)
        title = f"Taker: person {taker_number} (yellow), {contact_label} {frame_numbers[kick.contact_frame]}"
        contact_frames = kick.contact_frame + np.array([-6, -4, -3, -2, -1, 0, 1, 2, 3, 4, 6, 8])
        track_frames = np.linspace(min(detections), max(detections), _COLUMN_COUNT).round().astype(int)
        rows = [
            _draw_banner(f"{title}, confidence {kick.score:.2f}. The blue line runs to the keeper."),
            *_draw_panels(
                scene, [min(detections), kick.contact_frame, max(detections), *clip_frames[::2]], tracked_kick
            ),
            _draw_banner("Around contact. The yellow frame should be the last with the ball at rest."),
            *_draw_strips(scene, tracked_kick, np.clip(contact_frames, min(detections), max(detections)).tolist()),
            _draw_banner("Full track. A frame has no silhouette, and is excluded, if the ball or a person is near."),
            *_draw_strips(scene, tracked_kick, track_frames.tolist()),
        ]
    return cv2.imencode(".png", np.vstack(rows)[..., ::-1])[1].tobytes()


def _draw_banner(text: str) -> Image:
    return _draw_text(np.full((26, _WIDTH, 3), 30, np.uint8), text, (6, 18), _DEFAULT_COLOUR)


def _draw_text(image: Image, text: str, origin: tuple[int, int], colour: tuple[int, int, int]) -> Image:
    (width, height), _ = cv2.getTextSize(text, cv2.FONT_HERSHEY_SIMPLEX, 0.5, 1)
    cv2.rectangle(
        image, (origin[0] - 1, origin[1] - height), (origin[0] + width, origin[1] + 2), (30, 30, 30), cv2.FILLED
    )
    cv2.putText(image, text, origin, cv2.FONT_HERSHEY_SIMPLEX, 0.5, colour, 1, cv2.LINE_AA)
    return image


def _draw_panels(scene: Scene, frames: list[int], tracked_kick: TrackedKick | None) -> list[Image]:
    panels = [_draw_panel(scene, frame, tracked_kick) for frame in frames]
    return [np.hstack(panels[start : start + _PANELS_PER_ROW]) for start in range(0, len(panels), _PANELS_PER_ROW)]


def _draw_panel(scene: Scene, frame: int, tracked_kick: TrackedKick | None) -> Image:
    source, width = scene.video.frames[frame], _WIDTH // _PANELS_PER_ROW
    scale = width / source.shape[1]
    panel = cv2.resize(source, (width, round(source.shape[0] * scale)), interpolation=cv2.INTER_AREA)
    shot, margin = scene.find_shot(frame), scene.video.to_frame_count(0.25)
    visible_boxes = {
        person: person.estimate_box(frame, scene.camera)
        for person in scene.people
        if person.first_frame in shot and person.first_frame - margin <= frame <= person.last_frame + margin
    }
    if tracked_kick and frame in tracked_kick.detections:
        visible_boxes[tracked_kick.kick.taker] = tracked_kick.detections[frame].box
    for person, box in visible_boxes.items():
        colour = _TAKER_COLOUR if tracked_kick and person is tracked_kick.kick.taker else _DEFAULT_COLOUR
        left, top, right, bottom = (box * scale).round().astype(int).tolist()
        cv2.rectangle(panel, (left - 2, top - 2), (right + 2, bottom + 2), colour, 2 if colour == _TAKER_COLOUR else 1)
        _draw_text(panel, str(scene.get_track_number(person)), (left, top - 6), colour)
    if tracked_kick and frame == tracked_kick.kick.contact_frame and tracked_kick.keeper is not None:
        taker, keeper = (
            boxes.get_bottom_centre(np.array([tracked_kick.detections[frame].box, tracked_kick.keeper])) * scale
        )
        cv2.line(panel, taker.astype(int), keeper.astype(int), _GOAL_DIRECTION_COLOUR, lineType=cv2.LINE_AA)
    return _draw_text(panel, f"frame {scene.video.frame_numbers[frame]}", (4, 16), _DEFAULT_COLOUR)


def _draw_strips(scene: Scene, tracked_kick: TrackedKick, frames: list[int]) -> list[Image]:
    crops, masks = [], []
    for frame in frames:
        index = frame - min(tracked_kick.detections)
        crop = boxes.crop_and_resize(scene.video.frames[frame], tracked_kick.silhouettes.windows[index], CROP_PIXELS)
        if frame == tracked_kick.kick.contact_frame:
            cv2.rectangle(crop, (0, 0), (CROP_PIXELS - 1, CROP_PIXELS - 1), _TAKER_COLOUR, 2)
        crops.append(_draw_text(crop, str(scene.video.frame_numbers[frame]), (4, 16), _DEFAULT_COLOUR))
        masks.append(np.dstack([tracked_kick.silhouettes.masks[index].astype(np.uint8) * 255] * 3))
    return [np.hstack(crops), np.hstack(masks)]
