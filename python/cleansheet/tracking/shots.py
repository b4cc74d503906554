"""Measure the shots of every match that has both events and tracking."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from datetime import date
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from cleansheet.tracking.alignment import EventShot, Strike, TrackedPeriod, align_shots
from cleansheet.tracking.track import TRACK_COLUMNS, Track

_FLIGHT_FIELDS = ("shooter_right_m", "height_m", "speed_mps", "error_m", "residual_m")
SCHEMA = pa.schema(
    dict.fromkeys(("shot_key", "tracking_id", "flight_fit"), pa.string())
    | {"flight_frames": pa.int32()}
    | {f"flight_{name}": pa.float64() for name in (*_FLIGHT_FIELDS, "keeper_depth_m", "keeper_shooter_right_m")}
)

_MEASURED_OUTCOMES = ("goal", "saved", "saved_to_post", "post")
# These limits are one metre outside the goal frame.
_MAX_OFFSET_M, _MAX_HEIGHT_M = 4.66, 3.44
_MIN_SHOTS_FOR_HEIGHT_CHECK = 3
_MAX_MEDIAN_HEIGHT_DIFFERENCE_M = 0.6


def measure_shots(tracks: pa.Table, shots: pa.Table) -> pa.Table:
    """Align each tracked match with the event matches of about the same date, and measure their shots.

    Parameters
    ----------
    tracks : pyarrow.Table
        The staged tracks, with one row for each file, period and end of the pitch.
    shots : pyarrow.Table
        The columns `match_key` and `match_date`, and the fields of `EventShot`.

    Returns
    -------
    pyarrow.Table
        A table with `SCHEMA`. It has a row for each shot on target or off the woodwork in an aligned match.
    """
    match_dates = dict(zip(shots["match_key"].to_pylist(), shots["match_date"].to_pylist(), strict=True))
    rows: dict[str, dict[str, Any]] = {}
    for tracking_id in sorted(set(tracks["tracking_id"].to_pylist())):
        segments = tracks.filter(pc.field("tracking_id") == tracking_id).sort_by("path")
        periods, tracking_date = _merge_segments(segments), segments["match_date"][0].as_py()
        for match_key in (key for key, match_date in match_dates.items() if _is_same_date(tracking_date, match_date)):
            match_shots = shots.filter(pc.field("match_key") == match_key).select(EventShot._fields).sort_by("shot_key")
            for row in _measure_match(periods, [EventShot(**shot) for shot in match_shots.to_pylist()]):
                # If two vendors tracked the match, prefer a good fit for each shot.
                if rows.get(row["shot_key"], {}).get("flight_fit") != "good":
                    rows[row["shot_key"]] = row | {"tracking_id": tracking_id}
    return pa.Table.from_pylist(list(rows.values()), SCHEMA)


def _is_same_date(first: date | None, second: date | None) -> bool:
    """Return whether either date is unknown, or they differ by at most the one day that time zones can cause."""
    return first is None or second is None or abs((first - second).days) <= 1


def _merge_segments(segments: pa.Table) -> dict[int, TrackedPeriod]:
    """Concatenate the tracks of each period, which may come from several overlapping files."""
    frame_arrays, intervals = defaultdict(list), defaultdict(list)
    for index, row in enumerate(segments.select(["period", "pitch_end", "first_second", "last_second"]).to_pylist()):
        columns = [segments[name][index].values.to_numpy(zero_copy_only=False) for name in TRACK_COLUMNS]
        frame_arrays[row["period"], row["pitch_end"]].append(np.column_stack(columns))
        intervals[row["period"]].append((row["first_second"], row["last_second"]))
    tracks = {key: Track.from_array(np.concatenate(arrays)).remove_spikes() for key, arrays in frame_arrays.items()}
    return {
        period: TrackedPeriod({end: tracks[period, end] for end in (1, -1)}, intervals[period]) for period in intervals
    }


def _measure_match(periods: Mapping[int, TrackedPeriod], shots: Sequence[EventShot]) -> list[dict[str, Any]]:
    """Return the output rows of one match, or none if `shots` do not align with `periods`."""
    strikes = align_shots(periods, shots)
    rows, height_differences_m = [], []
    for shot in shots:
        if strikes and shot.outcome in _MEASURED_OUTCOMES:
            row = _measure_strike(strikes[shot.shot_key]) if shot.shot_key in strikes else {"flight_fit": "not_found"}
            rows.append(row | {"shot_key": shot.shot_key})
            if row["flight_fit"] == "good" and shot.end_height_m is not None:
                height_differences_m.append(abs(float(row["flight_height_m"]) - shot.end_height_m))
    # A feed's heights can be smooth but biased. Residuals cannot detect that, so compare with the events' heights.
    if (
        len(height_differences_m) >= _MIN_SHOTS_FOR_HEIGHT_CHECK
        and np.median(height_differences_m) > _MAX_MEDIAN_HEIGHT_DIFFERENCE_M
    ):
        return [row | {"flight_fit": "feed_disagrees"} if row["flight_fit"] == "good" else row for row in rows]
    return rows


def _measure_strike(strike: Strike) -> dict[str, Any]:
    # Import lazily, so that a build with no tracking does not load SciPy.
    from cleansheet.tracking.flight import measure_flight

    flight = measure_flight(*strike)
    is_off_target = abs(flight.shooter_right_m or 0) > _MAX_OFFSET_M or (flight.height_m or 0) > _MAX_HEIGHT_M
    row = {f"flight_{name}": getattr(flight, name) for name in _FLIGHT_FIELDS}
    row["flight_keeper_depth_m"], row["flight_keeper_shooter_right_m"] = strike.track.keeper[strike.frame_index]
    # Round to a millimetre, which is finer than any feed, to remove floating-point differences between processors.
    row = {name: round(float(value), 3) for name, value in row.items() if value is not None and np.isfinite(value)}
    status = "off_target" if flight.status == "good" and is_off_target else flight.status
    return row | {"flight_fit": status, "flight_frames": flight.frame_count}
