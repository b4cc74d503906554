"""Parse tracking data from Sportec, Tracab, SkillCorner, PFF and Hawk-Eye, through kloppy.

`detection` identifies each file's vendor and role, `pairing` finds the metadata of each frames file, `vendors` passes
the frames to kloppy in chunks, and `trimming` keeps only the frames that could belong to a shot.
"""

import importlib.util
from collections.abc import Mapping, Sequence
from pathlib import Path

from cleansheet.common.extras import format_install_hint
from cleansheet.ingest.providers.base import FileGroupMember, ParseResult
from cleansheet.ingest.providers.tracking.detection import NAME, get_vendor, identify_file
from cleansheet.ingest.providers.tracking.pairing import pair_files
from cleansheet.ingest.providers.tracking.trimming import SCHEMA

__all__ = ["FORMAT_DESCRIPTION", "NAME", "SCHEMAS", "group_files", "identify_file", "parse_file_group"]

FORMAT_DESCRIPTION = "tracking from Sportec, Tracab, SkillCorner, PFF or Hawk-Eye, with the events of the same match"
SCHEMAS = {"tracks": SCHEMA}


def group_files(members: Mapping[str, FileGroupMember]) -> tuple[dict[str, list[str]], dict[str, str]]:
    """Pair each frames file with its metadata, or reject every file if kloppy is not installed."""
    if importlib.util.find_spec("kloppy") is None:
        return {}, dict.fromkeys(members, f"it is tracking data, which {format_install_hint('tracking')}")
    return pair_files(members)


def parse_file_group(primary: FileGroupMember, files: Sequence[Path]) -> ParseResult:
    """Parse a frames file and its related files. See `FileGroupProvider.parse_file_group`."""
    # kloppy is an optional dependency, and slow to import.
    from cleansheet.ingest.providers.tracking.vendors import read_tracks

    return ParseResult({"tracks": read_tracks(get_vendor(primary), files)})
