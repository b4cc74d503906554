"""Label the points of a scatter plot without overlaps. Bounding boxes are in typographic points."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.transforms import Bbox

from cleansheet.charts.panel import POINTS_PER_INCH
from cleansheet.charts.theme import MUTED, SMALL_PT
from cleansheet.charts.typography import draw_text, measure_text, truncate_text

_CANDIDATE_OFFSETS = [(x, y) for y in (0, 8, -8, 16, -16) for x in (7, -7)]


def label_points(ax: Axes, points: np.ndarray, labels: dict[int, str], is_bold: np.ndarray) -> None:
    """Draw `labels`, which are keyed by index into `points`, each with a leader line to its point.

    A label is skipped if, at every offset, it or its leader would overlap a point, a label or the diagonal y = x.
    """
    scale = POINTS_PER_INCH / ax.figure.dpi
    ax.apply_aspect(ax.get_axes_locator()(ax, None))  # type: ignore[arg-type]
    positions = ax.transData.transform(points) * scale
    bounds = Bbox(ax.get_window_extent().get_points() * scale)
    point_boxes = [_create_square(position, 2.5) for position in positions]
    diagonal = np.linspace((0, 0), (ax.get_ylim()[1],) * 2, 80)
    occupied = [_create_square(position, 0.5) for position in ax.transData.transform(diagonal) * scale]
    for index, label in labels.items():
        bold, position = bool(is_bold[index]), positions[index]
        obstacles = point_boxes[:index] + point_boxes[index + 1 :] + occupied
        text = truncate_text(label, bounds.width * 0.45, SMALL_PT, bold)
        width = measure_text(text, SMALL_PT, bold)
        for offset in _CANDIDATE_OFFSETS:
            anchor, alignment = position + offset, "right" if offset[0] < 0 else "left"
            box = Bbox.from_bounds(anchor[0] - width * (alignment == "right"), anchor[1] - 4, width, 8)
            leader = Bbox.union([_create_square(position + np.multiply(offset, 0.4), 0), _create_square(anchor, 0)])
            is_inside = bounds.contains(*box.p0) and bounds.contains(*box.p1)
            if is_inside and not box.count_overlaps(obstacles) and not leader.count_overlaps(obstacles):
                occupied += [box.padded(0.5), leader]
                endpoints = ax.transData.inverted().transform(np.array([position, anchor]) / scale)
                ax.plot(*endpoints.T, color=MUTED, linewidth=0.4, zorder=2)
                draw_text(ax, endpoints[1, 0], endpoints[1, 1], text, SMALL_PT, bold, ha=alignment)
                break


def _create_square(centre: np.ndarray, half_side: float) -> Bbox:
    return Bbox(np.array([centre - half_side, centre + half_side]))
