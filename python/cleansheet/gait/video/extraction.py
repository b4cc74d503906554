"""Extract and cache one clip's run-up, contact sheet and summary."""

import time
from bisect import bisect_right
from dataclasses import replace
from pathlib import Path

import cv2
import msgspec
import numpy as np
from msgspec import structs

from cleansheet.common.files import compute_file_digest
from cleansheet.errors import UnreadableFileError
from cleansheet.gait.arrays import FloatArray
from cleansheet.gait.choices import Cut
from cleansheet.gait.paths import atomic_write_bytes, hash_values
from cleansheet.gait.run_up import RunUp, compute_approach_angle
from cleansheet.gait.video import boxes
from cleansheet.gait.video.ball_flight import refine_contact_frame
from cleansheet.gait.video.contact_sheet import TrackedKick, draw_contact_sheet
from cleansheet.gait.video.decoding import check_video, read_video
from cleansheet.gait.video.keeper import find_keeper
from cleansheet.gait.video.scene import Scene, build_scene
from cleansheet.gait.video.settings import METHOD_VERSION, Correction, Extraction, Settings, Summary
from cleansheet.gait.video.silhouettes import extract_silhouettes
from cleansheet.gait.video.taker import Kick
from cleansheet.gait.video.tracking import Detection, track_person

_MIN_KICK_SCORE = 0.03
_MIN_EARLY_SILHOUETTES = 2


def extract_clip(clip: Path, settings: Settings, cache_directory: Path) -> Extraction:
    """Extract `clip`, or return its cached result. An unusable clip gives a summary with a `problem`.

    The function depends only on its arguments and writes only in `cache_directory`, so calls can run concurrently.
    """
    try:
        stem = get_cache_stem(clip, settings, cache_directory)
        was_cached = is_cached(stem)
        if not was_cached:
            _extract_to_cache(clip, settings, stem)
    except UnreadableFileError as error:
        return Extraction(Summary(problem=str(error)))
    except (cv2.error, ValueError, IndexError) as error:
        # Unexpected footage must not stop the other clips. The failure is not cached, so a later version retries it.
        return Extraction(Summary(problem=f"the video could not be analysed ({' '.join(str(error).split())})"))
    summary = _read_summary(stem)
    run_up_file = None if summary.problem else stem.with_suffix(".npz")
    return Extraction(summary, stem.parent.name, run_up_file, stem.with_suffix(".png"), was_cached)


def get_cache_stem(clip: Path, settings: Settings, cache_directory: Path) -> Path:
    """Validate `clip`, and return the extensionless path of its cache files, under its content digest."""
    check_video(clip)
    return cache_directory / "clips" / compute_file_digest(clip) / hash_values(METHOD_VERSION, settings)


def is_cached(stem: Path) -> bool:
    """Return whether the cache entry is complete. Any of its files may have been deleted."""
    try:
        extensions = [".png"] if _read_summary(stem).problem else [".png", ".npz"]
    except FileNotFoundError, msgspec.DecodeError:
        return False
    return all(stem.with_suffix(extension).exists() for extension in extensions)


def _read_summary(stem: Path) -> Summary:
    return msgspec.json.decode(stem.with_suffix(".json").read_bytes(), type=Summary)


def _extract_to_cache(clip: Path, settings: Settings, stem: Path) -> None:
    start_time = time.process_time()
    video = read_video(clip)
    scene = build_scene(
        video, settings.detector, stem.with_name(f"{hash_values(METHOD_VERSION, settings.detector)}.found")
    )
    summary = Summary(frames=video.frame_numbers[-1] + 1, fps=video.file_fps, shots=len(scene.camera.shots))
    tracked_kick: TrackedKick | None
    try:
        tracked_kick = _track_kick(scene, _select_kick(scene, settings.correction), settings)
        run_up = _build_run_up(scene, tracked_kick)
        run_up.save(stem.with_suffix(".npz"))
        summary = _add_kick_details(summary, scene, tracked_kick, run_up)
    except UnreadableFileError as error:
        tracked_kick, summary = None, structs.replace(summary, problem=str(error))
    atomic_write_bytes(stem.with_suffix(".png"), draw_contact_sheet(scene, tracked_kick, summary.problem))
    summary = structs.replace(summary, cpu_seconds=time.process_time() - start_time)
    # Write the summary last, because it marks the cache entry as complete.
    atomic_write_bytes(stem.with_suffix(".json"), msgspec.json.encode(summary))


def _select_kick(scene: Scene, correction: Correction) -> Kick:
    """Return the highest-scoring kick that is consistent with `correction`."""
    if correction.leave_out:
        raise UnreadableFileError("the corrections file skips this clip")
    if not scene.people:
        raise UnreadableFileError("no taker was found: nobody is fully visible on a pitch")
    kicks = [kick for kick in scene.kicks if kick.score >= _MIN_KICK_SCORE]
    if correction.person is not None:
        if not 1 <= correction.person <= len(scene.people):
            raise UnreadableFileError(f"the correction names person {correction.person} of {len(scene.people)}")
        person = scene.people[correction.person - 1]
        kicks = [kick for kick in scene.kicks if kick.taker is person and kick.ball and kick.ball.score >= 0.2]
        if not kicks and correction.contact_frame is None:
            raise UnreadableFileError("no stationary ball was found, so the correction also needs a contact_frame")
        kicks = kicks or [
            Kick(scene.find_shot(person.first_frame), person, None, person.last_frame, is_struck=True, score=0)
        ]
    if not kicks:
        raise UnreadableFileError("no taker was found: nobody runs up to a stationary ball")
    if correction.contact_frame is None:
        return refine_contact_frame(scene.video, scene.camera, kicks[0])
    frame_numbers = scene.video.frame_numbers
    contact_frame = bisect_right(frame_numbers, correction.contact_frame) - 1
    kicks = [kick for kick in kicks if contact_frame in kick.shot and correction.contact_frame <= frame_numbers[-1]]
    if not kicks:
        raise UnreadableFileError(f"the correction's frame {correction.contact_frame} is outside the taker's shot")
    return replace(kicks[0], contact_frame=contact_frame, is_struck=True)


def _track_kick(scene: Scene, kick: Kick, settings: Settings) -> TrackedKick:
    video, camera = scene.video, scene.camera
    detections = track_person(video, camera, kick.shot, kick.taker, kick.contact_frame, settings.detector)
    if kick.contact_frame not in detections:
        raise UnreadableFileError("the taker is not visible in the contact frame")
    start_frame = max(min(detections), kick.contact_frame - video.to_frame_count(1))
    start_position = camera.transform(
        boxes.get_bottom_centre(detections[start_frame].box), start_frame, kick.contact_frame
    )
    keeper = find_keeper(scene, kick, start_position, _locate_spot(scene, kick, detections))
    return TrackedKick(
        kick, detections, extract_silhouettes(video, camera, kick, detections, settings.segmenter), keeper
    )


def _locate_spot(scene: Scene, kick: Kick, detections: dict[int, Detection]) -> FloatArray:
    """Return the position from which the ball was kicked, in the contact frame's coordinates."""
    return boxes.get_bottom_centre(
        kick.ball.estimate_box(kick.contact_frame, scene.camera) if kick.ball else detections[kick.contact_frame].box
    )


def _build_run_up(scene: Scene, tracked_kick: TrackedKick) -> RunUp:
    kick, detections, silhouettes = tracked_kick.kick, tracked_kick.detections, tracked_kick.silhouettes
    frames = np.array(list(detections))
    body_boxes = np.array(
        [scene.camera.transform(detection.box, frame, kick.contact_frame) for frame, detection in detections.items()]
    )
    spot = _locate_spot(scene, kick, detections)
    body_height = np.median(boxes.get_height(body_boxes[frames <= kick.contact_frame]))
    goalward = (
        np.full(2, np.nan)
        if tracked_kick.keeper is None
        else (boxes.get_bottom_centre(tracked_kick.keeper) - spot) / body_height
    )
    seconds = (frames - kick.contact_frame) / scene.video.fps
    has_silhouette = silhouettes.masks.sum(axis=(1, 2)) > 100
    path = (boxes.get_bottom_centre(body_boxes) - spot) / body_height
    run_up = RunUp(
        seconds[has_silhouette],
        silhouettes.masks[has_silhouette],
        silhouettes.images[has_silhouette],
        path[has_silhouette],
        goalward,
    )
    if len(run_up.truncate(Cut.BEFORE_CONTACT).seconds) < _MIN_EARLY_SILHOUETTES:
        raise UnreadableFileError(
            f"the run-up is too short: the taker is visible for {-seconds[0]:.2f} s before contact"
        )
    return run_up


def _add_kick_details(summary: Summary, scene: Scene, tracked_kick: TrackedKick, run_up: RunUp) -> Summary:
    kick, detections, frame_numbers = tracked_kick.kick, tracked_kick.detections, scene.video.frame_numbers
    return structs.replace(
        summary,
        person=scene.get_track_number(kick.taker),
        confidence=kick.score,
        contact_frame=frame_numbers[kick.contact_frame] if kick.is_struck else None,
        first_frame=frame_numbers[min(detections)],
        last_frame=frame_numbers[max(detections)],
        silhouettes=len(run_up.seconds),
        taker_height_px=float(np.median([boxes.get_height(detection.box) for detection in detections.values()])),
        approach_angle_deg=compute_approach_angle(run_up),
    )
