"""Pass each vendor's frames to kloppy in chunks, because it needs gigabytes of memory for a full match."""

import codecs
import json
import logging
import mmap
import warnings
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from io import BytesIO
from itertools import batched
from pathlib import Path
from typing import Any
from xml.etree import ElementTree
from xml.sax.saxutils import quoteattr

import msgspec
import pyarrow as pa
from kloppy import pff, skillcorner, sportec, tracab

from cleansheet.errors import UnreadableFileError
from cleansheet.ingest.providers.tracking.hawk_eye import load_hawk_eye
from cleansheet.ingest.providers.tracking.trimming import Chunk, build_tracks_table
from cleansheet.ingest.providers.typed_json import to_utf8

type Record = dict[str, Any]

_FRAMES_PER_CHUNK = 2000
# In Sportec's data, a player whose mean x is further than this from the halfway line may be a goalkeeper.
_MIN_KEEPER_MEAN_X_M = 30
_MAX_FRAME_COUNT = 1_000_000
_MAX_LINE_BYTES = 1024**2


class _TracabDocument(msgspec.Struct):
    frames: list[msgspec.Raw] = msgspec.field(name="FrameData")


def read_tracks(vendor: str, files: Sequence[Path]) -> pa.Table:
    """Read `files`, the frames file followed by its related files, or raise `UnreadableFileError`."""
    frames_file, *related_files = files
    # kloppy warns if a chunk does not show the direction of play, which the alignment with shots determines later.
    logging.getLogger("kloppy").setLevel(logging.ERROR)
    try:
        with warnings.catch_warnings(action="ignore"):
            chunks = _LOADERS[vendor](frames_file, *(to_utf8(file.read_bytes()) for file in related_files))
            return build_tracks_table(vendor, chunks)
    except OSError, MemoryError, UnreadableFileError:
        raise
    except Exception as error:
        # kloppy does not validate its input, so a corrupt file can raise any exception, there or in later code.
        related_names = " or ".join(file.name for file in related_files)
        raise UnreadableFileError(
            f"this file or {related_names} is corrupt or truncated, or is not in {vendor}'s format "
            f"({type(error).__name__}: {str(error)[:200]})"
        ) from error


def _load_tracab(frames_file: Path, metadata: bytes) -> Iterator[Chunk]:
    if _read_first_character(frames_file) == "{":
        frames = msgspec.json.decode(_map_file(frames_file), type=_TracabDocument).frames
        _validate_frame_count(len(frames))
        documents = (b'{"FrameData":[%b]}' % b",".join(batch) for batch in _split_into_batches(frames))
    else:
        documents = (b"\n".join(batch) for batch in _split_into_batches(_read_lines(frames_file)))
    for document in documents:
        dataset = tracab.load(BytesIO(metadata), BytesIO(document), coordinates="tracab", only_alive=False)
        yield Chunk(dataset, metres_per_unit=0.01)


def _load_skillcorner(frames_file: Path, metadata: bytes) -> Iterator[Chunk]:
    lines: Iterable[bytes] = _read_lines(frames_file)
    if _read_first_character(frames_file) == "[":
        frames = msgspec.json.decode(_map_file(frames_file), type=list[msgspec.Raw])
        _validate_frame_count(len(frames))
        lines = map(bytes, frames)
    for stream in _encode_batches(map(_parse_skillcorner_frame, lines)):
        yield Chunk(skillcorner.load(BytesIO(metadata), stream, coordinates="skillcorner", only_alive=False))


def _parse_skillcorner_frame(line: bytes) -> Record:
    """Parse a frame, and drop undetected objects. Their extrapolated positions would look like measurements."""
    record: Record = json.loads(line)
    if "player_data" in record:
        record["player_data"] = [player for player in record["player_data"] if player.get("is_detected") is not False]
        if record["ball_data"].get("is_detected") is False:
            record["ball_data"] = dict.fromkeys("xyz")
    return record


def _load_pff(frames_file: Path, metadata: bytes, roster: bytes) -> Iterator[Chunk]:
    for stream in _encode_batches(map(_parse_pff_frame, _read_lines(frames_file))):
        yield Chunk(pff.load_tracking(BytesIO(metadata), BytesIO(roster), stream, coordinates="pff", only_alive=False))


def _parse_pff_frame(line: bytes) -> Record:
    """Parse a frame, and drop estimated objects. Keep only the fields that kloppy needs, since it parses each twice."""
    record = json.loads(line)
    frame = {key: record[key] for key in ("frameNum", "period", "periodElapsedTime")}
    for key in ("homePlayersSmoothed", "awayPlayersSmoothed"):
        frame[key] = [player for player in record.get(key) or [] if player.get("visibility") != "ESTIMATED"]
    ball = record.get("ballsSmoothed")
    return frame | {"ballsSmoothed": ball if ball and ball.get("visibility") != "ESTIMATED" else None}


def _load_sportec(frames_file: Path, metadata: bytes) -> Iterator[Chunk]:
    """Regroup the ball's and goalkeepers' frames by time. The file has one FrameSet for each player and half."""
    frame_sets_by_chunk: defaultdict[int, list[str]] = defaultdict(list)
    frames: list[dict[str, str]] = []
    with frames_file.open("rb") as stream:
        for _, element in ElementTree.iterparse(stream):
            if element.tag == "Frame":
                frames.append(element.attrib)
                _validate_frame_count(len(frames))
            elif element.tag == "FrameSet":
                mean_x_m = sum(float(frame.get("X", 0)) for frame in frames) / max(len(frames), 1)
                if element.get("TeamId") == "BALL" or abs(mean_x_m) > _MIN_KEEPER_MEAN_X_M:
                    for chunk_index, frame_set in _split_frame_set(element.attrib, frames):
                        frame_sets_by_chunk[chunk_index].append(frame_set)
                frames = []
                element.clear()
    for _, frame_sets in sorted(frame_sets_by_chunk.items()):
        document = BytesIO(f"<Positions>{''.join(frame_sets)}</Positions>".encode())
        yield Chunk(sportec.load_tracking(BytesIO(metadata), document, coordinates="sportec", only_alive=False))


def _split_frame_set(attributes: Mapping[str, str], frames: Sequence[Mapping[str, str]]) -> Iterator[tuple[int, str]]:
    """Yield the index of each chunk that `frames` spans, with the XML of a FrameSet for that chunk."""
    elements_by_chunk = defaultdict(list)
    for frame in frames:
        elements_by_chunk[int(frame["N"]) // _FRAMES_PER_CHUNK].append(f"<Frame {_format_attributes(frame, 'NXYZ')}/>")
    start_tag = f"<FrameSet {_format_attributes(attributes, ('GameSection', 'TeamId', 'PersonId'))}>"
    for chunk_index, elements in elements_by_chunk.items():
        yield chunk_index, f"{start_tag}{''.join(elements)}</FrameSet>"


def _format_attributes(attributes: Mapping[str, str], names: Iterable[str]) -> str:
    return " ".join(f"{name}={quoteattr(attributes[name])}" for name in names if name in attributes)


def _encode_batches(records: Iterable[Record]) -> Iterator[BytesIO]:
    """Yield `records` as batches of JSON lines.

    Each batch starts with the first frame of every period so far, from which kloppy infers the direction of play.
    """
    first_frames: dict[int, Record] = {}
    for batch in _split_into_batches(record for record in records if record["period"] is not None):
        for record in batch:
            first_frames.setdefault(record["period"], record)
        yield BytesIO(b"\n".join(map(msgspec.json.encode, [*first_frames.values(), *batch])))


def _split_into_batches[T](frames: Iterable[T]) -> Iterator[tuple[T, ...]]:
    return batched(frames, _FRAMES_PER_CHUNK, strict=False)


def _read_lines(file: Path) -> Iterator[bytes]:
    """Yield the non-blank lines. Check the limits in a first pass, because kloppy would take minutes to reach them."""
    with file.open("rb") as binary_stream:
        frame_count = 0
        while line := binary_stream.readline(_MAX_LINE_BYTES):
            if len(line) == _MAX_LINE_BYTES:
                raise UnreadableFileError("it has a line of over 1 MB, the limit for one frame")
            frame_count += not line.isspace()
            _validate_frame_count(frame_count)
    with file.open(encoding="utf-8-sig") as text_stream:
        yield from (text.strip().encode() for text in text_stream if not text.isspace())


def _validate_frame_count(frame_count: int) -> None:
    if frame_count > _MAX_FRAME_COUNT:
        raise UnreadableFileError(f"it has over {_MAX_FRAME_COUNT:,} frames, the limit for one match")


def _read_first_character(file: Path) -> str:
    with file.open(encoding="utf-8-sig") as stream:
        return stream.read(1024).lstrip()[:1]


def _map_file(file: Path) -> memoryview:
    """Memory-map a large JSON document, and skip its byte-order mark."""
    with file.open("rb") as stream:
        content = memoryview(mmap.mmap(stream.fileno(), 0, access=mmap.ACCESS_READ))
    return content[3:] if bytes(content[:3]) == codecs.BOM_UTF8 else content


_LOADERS: dict[str, Callable[..., Iterator[Chunk]]] = {
    "Sportec": _load_sportec,
    "Tracab": _load_tracab,
    "SkillCorner": _load_skillcorner,
    "PFF": _load_pff,
    "Hawk-Eye": load_hawk_eye,
}
