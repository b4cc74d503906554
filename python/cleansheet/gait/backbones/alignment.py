"""Centre and scale silhouettes in the same way as the gait data sets."""

from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

_MIN_PIXEL_SUM = 10_000


def align_silhouette(silhouette: NDArray[np.uint8], size: int) -> NDArray[Any] | None:
    """Scale `silhouette` to the full height of a `size` × `size` image, centred on its median column.

    Return None if the silhouette is empty or too small.
    """
    if silhouette.sum() <= _MIN_PIXEL_SUM:
        return None
    filled_rows = np.flatnonzero(silhouette.any(axis=1))
    body = silhouette[filled_rows[0] : filled_rows[-1] + 1]
    width = int(size * (body.shape[1] / body.shape[0]))
    resized = cv2.resize(body, (width, size), interpolation=cv2.INTER_CUBIC)
    cumulative_mass = resized.sum(axis=0).cumsum()
    centre_column = int(np.argmax(cumulative_mass > cumulative_mass[-1] / 2))
    if centre_column == 0:
        return None
    return np.pad(resized, ((0, 0), (size // 2, size // 2)))[:, centre_column : centre_column + size]
