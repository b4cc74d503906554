"""Load one minute of Hawk-Eye tracking, after correcting the values that kloppy would misread."""

import json
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import msgspec
import numpy as np
from kloppy import hawkeye

from cleansheet.ingest.providers.tracking.trimming import Chunk
from cleansheet.ingest.providers.typed_json import to_utf8

_PERIOD_MINUTE_RANGES = {1: (0, 45), 2: (45, 90), 3: (90, 105), 4: (105, 120)}
_DEFAULT_FRAME_INTERVAL_S = 0.02
# kloppy infers the frame rate from this many samples.
_PADDING_SAMPLE_COUNT = 26


def load_hawk_eye(ball_file: Path, metadata: bytes, centroids: bytes | None = None) -> Iterator[Chunk]:
    """Yield the minute in `ball_file` as a single chunk, with the players' `centroids` if there are any."""
    ball_feed = json.loads(to_utf8(ball_file.read_bytes()))
    ball_feed["samples"]["ball"] = _pad_samples(ball_feed["samples"]["ball"])
    player_feed = (
        msgspec.json.decode(centroids, type=dict[str, msgspec.Raw]) if centroids else _build_stub_player_feed(ball_feed)
    )
    clock = {"sequences": ball_feed["sequences"] | {"match-minute": _compute_match_minute(ball_feed)}}
    dataset = hawkeye.load(
        json.dumps(ball_feed | clock).encode(),
        msgspec.json.encode(player_feed | clock),
        pitch_length=_parse_pitch_length_m(metadata),
        coordinates="hawkeye",
    )
    dataset.metadata.date = min(period.start_timestamp for period in dataset.metadata.periods)
    # The id that kloppy chooses depends on the centroids file, which some minutes may lack.
    dataset.metadata.game_id = ball_feed["details"]["match"]["id"]["heId"]
    yield Chunk(dataset)


def _parse_pitch_length_m(metadata: bytes) -> float:
    """Parse XML or JSON `metadata` according to its content. kloppy would choose the format by file name."""
    if metadata.lstrip().startswith(b"<"):
        return float(ElementTree.fromstring(metadata).findtext("stadium/pitch/length", ""))
    return float(json.loads(metadata)["Stadium"]["PitchLength"])


def _pad_samples(samples: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """Prepend evenly spaced samples with a NaN position.

    kloppy infers the frame rate from the first samples. A gap among those would make it drop most of the minute.
    """
    times = [sample["time"] for sample in samples]
    interval_s = np.median(np.diff(times)) if len(times) > 1 else _DEFAULT_FRAME_INTERVAL_S
    # Add 0.5, because kloppy rounds the rate down.
    frame_rate = round(1 / interval_s) + 0.5
    empty_sample = {"pos": [np.nan] * 3, "speed": {"mps": 0}}
    return [empty_sample | {"time": index / frame_rate} for index in range(_PADDING_SAMPLE_COUNT)] + samples


def _compute_match_minute(ball_feed: dict[str, Any]) -> int:
    """Return the feed's minute of the match.

    Added time is numbered 45+1, 45+2 and so on, so from a period's last minute it is derived from the UTC time.
    """
    period, stated_minute = ball_feed["sequences"]["segment"], int(ball_feed["sequences"]["match-minute"])
    start_minute, end_minute = _PERIOD_MINUTE_RANGES.get(period, (0, 0))
    if stated_minute != end_minute or "time" not in ball_feed:
        return stated_minute
    kick_off = next(segment["startTimeUTC"] for segment in ball_feed["segments"] if segment["segment"] == period)
    elapsed = datetime.fromisoformat(ball_feed["time"]["startUTC"]) - datetime.fromisoformat(kick_off)
    return max(stated_minute, start_minute + 1 + round(elapsed.total_seconds() / 60))


def _build_stub_player_feed(ball_feed: dict[str, Any]) -> dict[str, Any]:
    """Build a centroids feed with one player and no samples. kloppy does not load the ball without one."""
    team_id = ball_feed["details"]["teams"][0]["id"]
    player = {"id": {"heId": "stub"}, "teamId": team_id, "jerseyNumber": 0, "role": {"name": "Outfielder"}}
    return {"details": {"players": [player]}, "samples": {"people": []}}
