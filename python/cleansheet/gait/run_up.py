"""The stored result of extraction, and the only input to the models: the segmented taker in each frame."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cleansheet.common.files import atomic_write
from cleansheet.gait.choices import Cut

REACTION_SECONDS = 0.2
_CONTACT_MARGIN_SECONDS = 0.06  # Two frames, because contact can be detected after the ball has moved.
_FOLLOW_THROUGH_SECONDS = 0.3
_ARRAY_KEYS = ("seconds", "masks", "pictures", "path", "goalward")  # Keys in cached .npz files, in field order.


@dataclass(frozen=True)
class RunUp:
    """A taker's run-up. Every array but `goalward` has a row for each frame that has a silhouette."""

    seconds: NDArray[Any]  # Time relative to contact, negative before it.
    masks: NDArray[Any]  # 128 × 128, true on the taker.
    images: NDArray[Any]  # The same crops in RGB, black outside the mask.
    path: NDArray[Any]  # Foot position relative to the ball's spot, in body heights (x right, y down).
    goalward: NDArray[Any]  # A single vector from the ball to the keeper before the kick. NaN if no keeper was found.

    def truncate(self, cut: Cut) -> RunUp:
        """Return the frames that `cut` includes."""
        if cut is Cut.WHOLE:
            return self
        is_kept = self.seconds < 1e-6 - (_CONTACT_MARGIN_SECONDS if cut is Cut.CONTACT else REACTION_SECONDS)
        return RunUp(
            self.seconds[is_kept], self.masks[is_kept], self.images[is_kept], self.path[is_kept], self.goalward
        )

    def find_frames_before_end(self, offsets: NDArray[Any]) -> NDArray[Any]:
        """Return the index of the frame nearest to each of `offsets`.

        The offsets are in seconds from the last frame, or from the end of the follow-through if that is earlier.
        """
        end = min(self.seconds[-1], _FOLLOW_THROUGH_SECONDS)
        return np.asarray(np.abs(self.seconds - (end + offsets[:, None])).argmin(axis=1))

    def mirror(self) -> RunUp:
        """Return a horizontally flipped copy."""
        flip = np.array([-1, 1])
        masks, images = self.masks[:, :, ::-1], self.images[:, :, ::-1]
        return replace(self, masks=masks, images=images, path=self.path * flip, goalward=self.goalward * flip)

    def save(self, file: Path) -> None:
        with atomic_write(file) as temp_path, temp_path.open("wb") as stream:
            np.savez_compressed(stream, **dict(zip(_ARRAY_KEYS, vars(self).values(), strict=True)))

    @classmethod
    def load(cls, file: Path) -> RunUp:
        with np.load(file) as arrays:
            return cls(*(arrays[key] for key in _ARRAY_KEYS))


def project_to_ground(vectors: NDArray[Any]) -> NDArray[Any]:
    """Roughly correct image vectors for a broadcast camera's foreshortening, with y pointing away from it."""
    return np.asarray(vectors * np.array([1, -3]))


def compute_approach_angle(run_up: RunUp) -> float | None:
    """Return the angle in degrees between the last second of the run-up and the line to goal.

    It is positive for an approach from the shooter's left, and None without a keeper or early frames. The sign is
    valid for any camera position. The magnitude is approximate, because the camera's height is unknown.
    """
    before_contact = run_up.truncate(Cut.BEFORE_CONTACT)
    if np.isnan(run_up.goalward).any() or not len(before_contact.seconds):
        return None
    last_strides = before_contact.path[before_contact.seconds >= before_contact.seconds[-1] - 0.8]
    heading, goalward = project_to_ground(-last_strides.mean(axis=0)), project_to_ground(run_up.goalward)
    return float(np.degrees(np.angle(complex(*goalward) * complex(*heading).conjugate())))
