"""Reduce kloppy's frames to the positions of the ball and the goalkeeper while the ball moves toward a goal."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa

from cleansheet.errors import UnreadableFileError
from cleansheet.modelling.terms import FloatArray
from cleansheet.tracking.track import TRACK_COLUMNS, Track

SCHEMA = pa.schema(
    {
        "match_id": pa.string(),
        "match_date": pa.date32(),
        "title": pa.string(),
        "period": pa.int32(),
        "pitch_end": pa.int32(),
        "first_second": pa.float64(),
        "last_second": pa.float64(),
    }
    | dict.fromkeys(TRACK_COLUMNS, pa.list_(pa.float64()))
)

_TRIM_MARGIN_S = 0.6
_MIN_PITCH_LENGTH_M, _MAX_PITCH_LENGTH_M = 45, 130
_MAX_KEEPER_DISTANCE_M = 30
# While the ball is within the first distance of a goal, the goalkeeper is usually within the second.
_ATTACK_RADIUS_M, _KEEPER_RADIUS_M = 25, 10
_MAX_BALL_COORDINATE_M = 100
# Shoot-outs are excluded: every kick is from the same spot, so location cannot distinguish them.
_PERIODS = (1, 2, 3, 4)


class Chunk(NamedTuple):
    """About a minute of frames as a kloppy dataset. The origin is the centre spot, and +y is to the left of +x."""

    dataset: Any
    metres_per_unit: float = 1.0


class _PlayerKey(NamedTuple):
    player_id: str
    is_listed_goalkeeper: bool


def build_tracks_table(vendor: str, chunks: Iterable[Chunk]) -> pa.Table:
    """Build a table with `SCHEMA`, with one row for each period and end of the pitch."""
    frame_arrays: defaultdict[tuple[int, int], list[FloatArray]] = defaultdict(list)
    for chunk in chunks:
        metadata = chunk.dataset.metadata
        for period, pitch_end, frames in _transform_to_goal_coordinates(chunk):
            frame_arrays[period, pitch_end].append(frames)
    if not frame_arrays:
        raise UnreadableFileError("none of its frames has the ball on the pitch, in a period that its metadata lists")
    date = metadata.date.date() if metadata.date else None
    home, away = sorted(metadata.teams, key=lambda team: str(team.ground) != "home")
    match_values = (f"{vendor}:{metadata.game_id}:{date}", date, f"{home.name} v {away.name}")
    rows = []
    for (period, pitch_end), arrays in sorted(frame_arrays.items()):
        track = Track.from_array(np.concatenate(arrays))
        values = (*match_values, period, pitch_end, track.seconds[0], track.seconds[-1], *_trim(track).to_array().T)
        rows.append(dict(zip(SCHEMA.names, values, strict=True)))
    return pa.Table.from_pylist(rows, SCHEMA)


def _trim(track: Track) -> Track:
    """Keep the frames near a goalward frame or either end of `track`, since a shot can continue in the next file."""
    anchors_s = np.concatenate([track.seconds[:1], track.seconds[track.is_goalward], track.seconds[-1:]])
    starts, stops = (np.searchsorted(anchors_s, track.seconds + sign * _TRIM_MARGIN_S) for sign in (-1, 1))
    return track.select_frames(stops > starts)


def _transform_to_goal_coordinates(chunk: Chunk) -> Iterator[tuple[int, int, FloatArray]]:
    """Yield the period, the pitch end (1 or -1), and rows of `TRACK_COLUMNS` relative to the goal at that end."""
    length_m = float(chunk.dataset.metadata.pitch_dimensions.pitch_length)
    if not _MIN_PITCH_LENGTH_M <= length_m <= _MAX_PITCH_LENGTH_M:
        raise UnreadableFileError(
            f"the pitch length in its metadata is {length_m:g} m, "
            f"outside {_MIN_PITCH_LENGTH_M} to {_MAX_PITCH_LENGTH_M} m"
        )
    for period in _PERIODS:
        frames = [frame for frame in chunk.dataset.records if frame.period.id == period and frame.ball_coordinates]
        points = [frame.ball_coordinates for frame in frames]
        ball = np.array([(point.x, point.y, getattr(point, "z", None)) for point in points], float).reshape(-1, 3)
        ball[np.abs(ball) * chunk.metres_per_unit > _MAX_BALL_COORDINATE_M] = np.nan
        has_ball = np.isfinite(ball[:, :2]).all(axis=1)
        if not has_ball.any():
            continue
        seconds = np.array([frame.timestamp.total_seconds() for frame in frames])
        candidates = _collect_keeper_candidates(frames)
        for pitch_end in (1, -1):
            offset, scale = (
                np.array([length_m / 2, 0, 0]),
                np.array([-pitch_end, -pitch_end, 1]) * chunk.metres_per_unit,
            )
            ball_m = offset + scale * ball
            keeper_m = _locate_keeper({key: offset[:2] + scale[:2] * path for key, path in candidates.items()}, ball_m)
            yield period, pitch_end, Track(seconds, ball_m, keeper_m).select_frames(has_ball).to_array()


def _collect_keeper_candidates(frames: Sequence[Any]) -> dict[_PlayerKey, FloatArray]:
    """Return the trajectory of each player whose position in the roster is goalkeeper or unknown."""
    trajectories: defaultdict[tuple[str, bool], FloatArray] = defaultdict(lambda: np.full((len(frames), 2), np.nan))
    positions: dict[str, str] = {}
    for index, frame in enumerate(frames):
        for player, data in frame.players_data.items():
            position = positions.get(player.player_id) or positions.setdefault(
                player.player_id, str(player.starting_position)
            )
            if position in ("Goalkeeper", "Unknown", "None") and data.coordinates:
                trajectories[player.player_id, position == "Goalkeeper"][index] = data.coordinates.x, data.coordinates.y
    return {_PlayerKey(*key): trajectory for key, trajectory in trajectories.items()}


def _locate_keeper(trajectories: Mapping[_PlayerKey, FloatArray], ball: FloatArray) -> FloatArray:
    """Return the trajectory of the roster's goalkeeper at this end, or else of the player nearest the goal on average.

    The average is used because in a single frame the nearest player may be a defender.
    """
    distances = {key: np.hypot(*trajectory.T) for key, trajectory in trajectories.items()}
    mean_distances = {key: np.nanmean(values) for key, values in distances.items()}
    nearby = sorted(
        (key for key in trajectories if mean_distances[key] < _MAX_KEEPER_DISTANCE_M), key=mean_distances.__getitem__
    )
    is_under_attack = np.hypot(*ball[:, :2].T) < _ATTACK_RADIUS_M
    # If the camera never shows the goalkeeper, the nearest player is a defender, who fails this test.
    inferred = [key for key in nearby[:1] if _is_usually_in_goal(distances[key][is_under_attack])]
    keeper = np.full((len(ball), 2), np.nan)
    for key in [key for key in nearby if key.is_listed_goalkeeper] or inferred:
        is_in_range = distances[key][:, None] < _MAX_KEEPER_DISTANCE_M
        keeper = np.where(np.isnan(keeper) & is_in_range, trajectories[key], keeper)
    return keeper


def _is_usually_in_goal(distances: FloatArray) -> bool:
    """Return whether at least half of the `distances` that are not NaN are under `_KEEPER_RADIUS_M`."""
    return bool((distances < _KEEPER_RADIUS_M).sum() >= (distances >= _KEEPER_RADIUS_M).sum())
