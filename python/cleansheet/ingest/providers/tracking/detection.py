"""Detect a tracking file's vendor, role and match id from its first bytes."""

import os
import re

import xxhash

from cleansheet.common.input_file import InputFile
from cleansheet.errors import UnreadableFileError
from cleansheet.ingest.providers.base import FileGroupMember
from cleansheet.ingest.providers.typed_json import to_utf8

NAME = "tracking"

_SUFFIX_SIZE_BYTES = 16384
# A match's frames are streamed in chunks. The other files are read into memory.
_MAX_SIZE_MB = {"match": 8192, "minute": 500, "metadata": 20}
# The end of a JSON key, followed by an id as a string or a number.
_JSON_VALUE_PATTERN = rb'"\s*:\s*"?([\w-]+)'
_SPORTEC_ID_PATTERN = rb'MatchId="([^"]+)'
_HAWK_EYE_IDS_PATTERN = re.compile(rb'"match"\s*:\s*\{\s*"id"\s*:\s*\{([^}]*)')
_TRACAB_LINE_PATTERN = re.compile(rb"\s*\d+:(-?\d+,-?\d+,-?\d+,[-\d.,]+;)*:-?\d+,-?\d+,-?\d+,")
_LAST_ROW_COLUMNS = {b"player", b"frame", b"x", b"y", b"z", b"dx", b"dy"}

# Each entry has a kind ("<vendor> <role>"), the substrings that all such files contain, and a pattern for the match id.
_SIGNATURES: tuple[tuple[str, tuple[bytes, ...], bytes | None], ...] = (
    ("Sportec frames", (b"<Positions", b"<FrameSet"), _SPORTEC_ID_PATTERN),
    ("Sportec metadata", (b"<MatchInformation", b"<General"), _SPORTEC_ID_PATTERN),
    ("Tracab frames", (b'"FrameData"', b'"PlayerPositions"'), None),
    ("Tracab metadata", (b"<match", b"iFrameRateFps"), rb'<match\b[^>]*?\biId="([^"]+)'),
    ("Tracab metadata", (b"<Phase1StartFrame",), rb"<GameID>([^<]+)"),
    ("Tracab metadata", (b'"Phase1StartFrame"',), rb'"GameID' + _JSON_VALUE_PATTERN),
    ("SkillCorner frames", (b'"frame"', b'"possession"', b'"player_data"'), None),
    ("SkillCorner frames", (b'"frame"', b'"possession"', b'"trackable_object"', b'"data"'), None),
    ("SkillCorner metadata", (b'"home_team"', b'"trackable_object"'), rb'^\s*\{[^{]*?"id' + _JSON_VALUE_PATTERN),
    ("PFF frames", (b'"frameNum"', b'"periodElapsedTime"'), rb'"gameRefId"\s*:\s*"?(\d+)'),
    ("PFF metadata", (b'"homeTeamStartLeft"', b'"fps"'), None),
    ("PFF roster", (b'"positionGroupType"', b'"shirtNumber"', b'"started"'), None),
    ("Hawk-Eye players", (b'"heId"', b'"samples"', b'"centroid"'), None),
    ("Hawk-Eye frames", (b'"heId"', b'"samples"', b'"ball"'), None),
    ("Hawk-Eye metadata", (b'"MatchId"', b'"KickOffTime"'), rb'"MatchId' + _JSON_VALUE_PATTERN),
    ("Hawk-Eye metadata", (b"<kickOffTime", b"<stadium", b"<pitch"), rb"<id>([^<]+)"),
)


def identify_file(file: InputFile, prefix: bytes) -> FileGroupMember | None:
    """Describe a tracking file, or return None for any other. Raise `UnreadableFileError` if it is too large."""
    if member := _detect_member(file, to_utf8(prefix)):
        vendor, _, role = member.kind.partition(" ")
        scope = "metadata" if role in ("metadata", "roster") else "minute" if vendor == "Hawk-Eye" else "match"
        with file.open("rb") as stream:
            if stream.seek(0, os.SEEK_END) > _MAX_SIZE_MB[scope] * 1024**2:
                raise UnreadableFileError(f"it is over {_MAX_SIZE_MB[scope]:,} MB, the limit for a {member.kind} file")
    return member


def get_vendor(member: FileGroupMember) -> str:
    """Return the vendor's name, which is the first word of `member.kind`."""
    return member.kind.partition(" ")[0]


def _detect_member(file: InputFile, prefix: bytes) -> FileGroupMember | None:
    if set(re.split(rb"\W+", prefix[:200].lower().partition(b"\n")[0])) >= _LAST_ROW_COLUMNS:
        raise UnreadableFileError("it is a Last Row clip, which has no match id or clock to align with a shot")
    if _TRACAB_LINE_PATTERN.match(prefix):
        return FileGroupMember(NAME, "Tracab frames")
    for kind, substrings, id_pattern in _SIGNATURES:
        if all(substring in prefix for substring in substrings):
            raw_ids, join_key = (re.findall(id_pattern, prefix)[:1] if id_pattern else []), b""
            if kind in ("Hawk-Eye frames", "Hawk-Eye players"):
                raw_ids, join_key = _read_hawk_eye_keys(file, prefix)
            elif kind in ("PFF metadata", "PFF roster"):
                raw_ids, join_key = _parse_pff_keys(prefix)
            match_ids = tuple(raw_id.decode(errors="replace") for raw_id in raw_ids)
            return FileGroupMember(NAME, kind, match_ids, join_key.decode(), xxhash.xxh3_64_hexdigest(prefix))
    return None


def _read_hawk_eye_keys(file: InputFile, prefix: bytes) -> tuple[list[bytes], bytes]:
    """Return the match ids, and a join key for the file's minute of play, which is stated at the end of the file."""
    with file.open("rb") as stream:
        stream.seek(max(stream.seek(0, os.SEEK_END) - _SUFFIX_SIZE_BYTES, 0))
        excerpt = prefix + stream.read()
    raw_ids = re.findall(_JSON_VALUE_PATTERN, b"".join(_HAWK_EYE_IDS_PATTERN.findall(prefix)[:1]))
    sequences = b"".join(re.findall(rb'"sequences"\s*:\s*\{([^}]*)', excerpt)[:1])
    clock = [b"".join(re.findall(key + _JSON_VALUE_PATTERN, sequences)) for key in (b'"segment', b'"match-minute')]
    start_time = re.findall(rb'"startUTC"\s*:\s*"([\d-]+T[\d:]+)', excerpt)[:1]
    return [raw_id for raw_id in raw_ids if raw_id != b"null"], b" ".join(clock + start_time)


def _parse_pff_keys(prefix: bytes) -> tuple[list[bytes], bytes]:
    """Return the match id, which a roster lacks, and the two team ids as the join key."""
    team_ids = re.findall(rb'"(?:team|homeTeam|awayTeam)"\s*:\s*\{[^{}]*?"id' + _JSON_VALUE_PATTERN, prefix)
    # Remove three levels of nested objects, which have ids of their own.
    top_level = prefix
    for _ in range(3):
        top_level = re.sub(rb":\s*\[?\s*\{[^{}]*\}", b":0", top_level)
    raw_ids = re.findall(rb'"id' + _JSON_VALUE_PATTERN, top_level)[:1] if b'"fps"' in prefix else []
    return raw_ids, b" ".join(sorted(set(team_ids)))
