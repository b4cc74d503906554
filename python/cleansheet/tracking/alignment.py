"""Align a match's tracking with an event feed's shots, or determine that they are different matches.

Names and ids differ between vendors, so only the shots are compared. With one clock offset and one direction of play
for each period, most shots must have a strike in the tracking at their time and location.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from cleansheet.modelling.terms import FloatArray
from cleansheet.tracking.track import Track

_MAX_OFFSET_S = 300.0
_TIME_TOLERANCE_S = 2.0
_DISTANCE_TOLERANCE_M = 6.0
_MIN_STRIKES_PER_PERIOD, _MIN_STRIKES_PER_MATCH = 3, 6
_MIN_MATCHED_FRACTION = 0.5
# Some offset always fits a few shots by chance, so the best score must exceed every other by a margin.
# A perfectly matched shot scores 1.
_MIN_MARGIN_PER_PERIOD, _MIN_MARGIN_PER_MATCH = 0.75, 2.5


class EventShot(NamedTuple):
    """A shot as the event feed records it."""

    shot_key: str
    period: int
    period_seconds: float
    is_home: bool
    outcome: str
    start_depth_m: float
    start_shooter_right_m: float
    end_height_m: float | None = None


@dataclass(frozen=True)
class TrackedPeriod:
    """A track for each end of the pitch (1 and -1), and the time intervals that the tracking covers."""

    tracks: Mapping[int, Track]
    intervals: Sequence[tuple[float, float]]

    def mirror(self) -> TrackedPeriod:
        """Return a copy with left and right swapped."""
        return TrackedPeriod({end: track.mirror() for end, track in self.tracks.items()}, self.intervals)

    def contains_time(self, seconds: float) -> bool:
        """Return whether `seconds` is in one of the intervals."""
        return any(start <= seconds <= end for start, end in self.intervals)


class Strike(NamedTuple):
    """The frame of a track at which a shot was struck."""

    track: Track
    frame_index: int


class _Alignment(NamedTuple):
    """A candidate alignment. `margin` is its lead in `score` over the next best."""

    score: float
    strikes: dict[str, Strike]
    expected_count: int
    margin: float

    def is_accepted(self, min_strike_count: int, min_margin: float) -> bool:
        required_count = max(min_strike_count, _MIN_MATCHED_FRACTION * self.expected_count)
        return self.margin >= min_margin and len(self.strikes) >= required_count


def align_shots(periods: Mapping[int, TrackedPeriod], shots: Sequence[EventShot]) -> dict[str, Strike]:
    """Find each shot's strike in the tracking.

    Parameters
    ----------
    periods : mapping of int to TrackedPeriod
        One match's tracking, by period number.
    shots : sequence of EventShot
        The shots of the candidate match.

    Returns
    -------
    dict of str to Strike
        The strikes that were found, by `shot_key`. It is empty unless the two are clearly the same match.
    """
    # Vendors differ in the direction of y, and a mirrored feed would swap the posts, so try both.
    orientations = (periods, {number: period.mirror() for number, period in periods.items()})
    best = max((_align_match(orientation, shots) for orientation in orientations), key=attrgetter("score"))
    return best.strikes if best.is_accepted(_MIN_STRIKES_PER_MATCH, _MIN_MARGIN_PER_MATCH) else {}


def _align_match(periods: Mapping[int, TrackedPeriod], shots: Sequence[EventShot]) -> _Alignment:
    """Align each period in its better direction of play, and combine the periods that are accepted."""
    strikes: dict[str, Strike] = {}
    score, expected_count, margin = 0.0, 0, 0.0
    for number, period in periods.items():
        if period_shots := [shot for shot in shots if shot.period == number]:
            alignments = [_align_period(period, period_shots, home_end) for home_end in (1, -1)]
            opposite, best = sorted(alignments, key=attrgetter("score"))
            best = best._replace(margin=min(best.margin, best.score - opposite.score))
            expected_count += best.expected_count
            if best.is_accepted(_MIN_STRIKES_PER_PERIOD, _MIN_MARGIN_PER_PERIOD):
                margin += best.margin
                score += best.score
                strikes |= best.strikes
    return _Alignment(score, strikes, expected_count, margin)


def _align_period(period: TrackedPeriod, shots: Sequence[EventShot], home_end: int) -> _Alignment:
    """Choose the best clock offset, and then assign strikes to shots greedily.

    The candidate offsets are the time lags between each shot and the strikes near its location. `home_end` is the end
    of the pitch that the home team attacks.
    """
    pairs = []
    for shot_index, shot in enumerate(shots):
        pitch_end = home_end if shot.is_home else -home_end
        track = period.tracks[pitch_end]
        lags = track.seconds[track.strikes] - shot.period_seconds
        location = [shot.start_depth_m, shot.start_shooter_right_m]
        distances = np.linalg.norm(track.ball[track.strikes, :2] - location, axis=1)
        nearby = np.flatnonzero((np.abs(lags) <= _MAX_OFFSET_S) & (distances < _DISTANCE_TOLERANCE_M))
        pairs += [(shot_index, pitch_end, int(track.strikes[index]), lags[index], distances[index]) for index in nearby]
    if not pairs:
        return _Alignment(0.0, {}, _count_expected_strikes(period, shots, 0.0), 0.0)
    shot_indexes, _, _, lags, distances = np.array(pairs).T
    scores_by_offset = _score_pairs(lags - lags[:, None], distances)
    offset_totals = np.sum(
        [scores_by_offset[:, shot_indexes == index].max(axis=1) for index in np.unique(shot_indexes)], axis=0
    )
    offset_s = float(np.average(lags, weights=scores_by_offset[np.argmax(offset_totals)]))

    scores = _score_pairs(lags - offset_s, distances)
    strikes: dict[str, Strike] = {}
    assigned_frames, total_score = set(), 0.0
    for pair_index in np.argsort(-scores, kind="stable")[: np.count_nonzero(scores)]:
        shot_index, pitch_end, frame_index, *_ = pairs[pair_index]
        if shots[shot_index].shot_key not in strikes and (pitch_end, frame_index) not in assigned_frames:
            strikes[shots[shot_index].shot_key] = Strike(period.tracks[pitch_end], frame_index)
            assigned_frames.add((pitch_end, frame_index))
            total_score += scores[pair_index]
    next_best_score = offset_totals[np.abs(lags - offset_s) > 2 * _TIME_TOLERANCE_S].max(initial=0)
    expected_count = _count_expected_strikes(period, shots, offset_s)
    return _Alignment(total_score, strikes, expected_count, total_score - next_best_score)


def _score_pairs(lags: FloatArray, distances: FloatArray) -> FloatArray:
    """Return 1 for a strike at a shot's exact time and location, decreasing to 0 at either tolerance."""
    return np.maximum(1 - (lags / _TIME_TOLERANCE_S) ** 2, 0) * (1 - (distances / _DISTANCE_TOLERANCE_M) ** 2)


def _count_expected_strikes(period: TrackedPeriod, shots: Sequence[EventShot], offset_s: float) -> int:
    """Count the shots that the tracking covers, except blocked shots, whose flight may be too short to detect."""
    return sum(shot.outcome != "blocked" and period.contains_time(shot.period_seconds + offset_s) for shot in shots)
