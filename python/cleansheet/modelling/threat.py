"""Fit expected threat (xT): the probability that a possession in a cell of the pitch ends in a goal."""

import numpy as np
from numpy.typing import NDArray

from cleansheet.modelling.terms import FloatArray

_LENGTH_CELLS, _WIDTH_CELLS = 16, 12


def fit_threat_grid(starts: FloatArray, ends: FloatArray, goals: FloatArray) -> FloatArray:
    """Solve threat = P(goal) + Σ P(move to cell) · threat(cell), pooling the two wings.

    Parameters
    ----------
    starts, ends : ndarray of shape (action_count, 2)
        The (length, width) coordinates of passes, carries and shots, as fractions of the pitch from the team's own
        goal line. `ends` is NaN for a shot or a lost ball.
    goals : ndarray of shape (action_count,)
        1 for a goal, otherwise 0.

    Returns
    -------
    ndarray of shape (16, 12)
        The threat of each cell, indexed by length and width.
    """
    cell_count = _LENGTH_CELLS * _WIDTH_CELLS
    action_counts, goal_counts = np.zeros(cell_count), np.zeros(cell_count)
    move_counts = np.zeros((cell_count, cell_count))
    is_retained = np.isfinite(ends).all(axis=1)
    for is_mirrored in (False, True):
        start_cells, end_cells = _locate_cells(starts, is_mirrored), _locate_cells(ends[is_retained], is_mirrored)
        action_counts += np.bincount(start_cells, minlength=cell_count)
        goal_counts += np.bincount(start_cells, goals, minlength=cell_count)
        np.add.at(move_counts, (start_cells[is_retained], end_cells), 1)
    action_counts = np.maximum(action_counts, 1)
    threat = np.linalg.solve(np.eye(cell_count) - move_counts / action_counts[:, None], goal_counts / action_counts)
    return np.asarray(threat, np.float64).reshape(_LENGTH_CELLS, _WIDTH_CELLS)


def _locate_cells(points: FloatArray, is_mirrored: bool) -> NDArray[np.intp]:
    """Return the flat grid index of each point, reflected across the long axis if `is_mirrored`."""
    shape = np.array([_LENGTH_CELLS, _WIDTH_CELLS])
    length_index, width_index = np.clip((points * shape).astype(np.intp), 0, shape - 1).T
    return np.asarray(length_index * _WIDTH_CELLS + (_WIDTH_CELLS - 1 - width_index if is_mirrored else width_index))
