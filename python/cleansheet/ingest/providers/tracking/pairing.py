"""Find the related files of each frames file. A frames file whose metadata is ambiguous is rejected."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import PurePosixPath
from posixpath import dirname

from cleansheet.errors import UnreadableFileError
from cleansheet.ingest.providers.base import FileGroupMember
from cleansheet.ingest.providers.tracking.detection import get_vendor

# A shorter number in a file name is more likely a period or a copy number than a match id.
_MATCH_ID_PATTERN = re.compile(r"\d{4,}")


def pair_files(members: Mapping[str, FileGroupMember]) -> tuple[dict[str, list[str]], dict[str, str]]:
    """Return the related paths of each frames file, metadata first, and a rejection reason for each unused file."""
    index = _FileIndex(members)
    related_paths, reasons = {}, {}
    for path, member in members.items():
        if member.kind.endswith("frames"):
            try:
                related_paths[path] = index.find_related_files(path)
            except UnreadableFileError as error:
                reasons[path] = str(error)
    for path in set(members).difference(related_paths, reasons, *related_paths.values()):
        reasons[path] = f"no frames file matches this {members[path].kind} file"
    return related_paths, reasons


class _FileIndex:
    """Tracking files, indexed by kind and by each attribute that can relate them."""

    def __init__(self, members: Mapping[str, FileGroupMember]) -> None:
        self._members = members
        self._paths: defaultdict[tuple[str, str, str], list[str]] = defaultdict(list)
        for path, member in sorted(members.items()):
            self._paths[member.kind, "directory", dirname(path)].append(path)
            self._paths[member.kind, "join_key", member.join_key].append(path)
            for match_id in member.match_ids:
                self._paths[member.kind, "match_id", match_id].append(path)
                self._paths[member.kind, "match_id_and_join_key", f"{match_id} {member.join_key}"].append(path)

    def find_related_files(self, frames_path: str) -> list[str]:
        """Return the metadata's path, and then any roster's or centroids' path, or raise `UnreadableFileError`."""
        frames = self._members[frames_path]
        vendor = get_vendor(frames)
        metadata_path = self._select_unique(frames_path, f"{vendor} metadata", self._find_metadata(frames_path, vendor))
        if vendor == "PFF":
            metadata = self._members[metadata_path]
            rosters = self._find_paths("PFF roster", "join_key", [metadata.join_key])
            rosters_by_id = [path for path in rosters if set(metadata.match_ids) & set(_MATCH_ID_PATTERN.findall(path))]
            return [metadata_path, self._select_unique(frames_path, "PFF roster", rosters_by_id or rosters)]
        minute_keys = [f"{match_id} {frames.join_key}" for match_id in frames.match_ids]
        if vendor == "Hawk-Eye" and (
            centroids := self._find_paths("Hawk-Eye players", "match_id_and_join_key", minute_keys)
        ):
            return [metadata_path, self._select_unique(frames_path, "Hawk-Eye players", centroids)]
        return [metadata_path]

    def _find_metadata(self, frames_path: str, vendor: str) -> list[str]:
        """Return the candidate metadata paths, by match id if possible, and otherwise by file name and directory."""
        kind, frames = f"{vendor} metadata", self._members[frames_path]
        paths_by_id = self._find_paths(kind, "match_id", frames.match_ids)
        # Hawk-Eye's metadata may have the competition organiser's match id, which its frames can lack.
        if paths_by_id or (frames.match_ids and vendor != "Hawk-Eye"):
            return paths_by_id
        file = PurePosixPath(frames_path)
        ids_in_name = _MATCH_ID_PATTERN.findall(file.name) or _MATCH_ID_PATTERN.findall(file.parent.name)
        paths_by_name = self._find_paths(kind, "match_id", ids_in_name)
        siblings = self._find_paths(kind, "directory", [dirname(frames_path)])
        sibling_frames = self._find_paths(frames.kind, "directory", [dirname(frames_path)])
        match_count = len({self._members[path].match_ids or path for path in sibling_frames})
        # Prefer the same directory, because a number in a name may be another vendor's match id.
        return (
            [path for path in siblings if path in paths_by_name]
            or [path for path in siblings if re.match(rf"{re.escape(file.stem)}[._ -]", PurePosixPath(path).name)]
            or [path for path in siblings if match_count == 1 and not _has_conflicting_ids(frames_path, path)]
            or paths_by_name
        )

    def _find_paths(self, kind: str, attribute: str, values: Sequence[str]) -> list[str]:
        return sorted({path for value in values for path in self._paths.get((kind, attribute, value), ())})

    def _select_unique(self, frames_path: str, kind: str, candidates: Sequence[str]) -> str:
        """Return one of `candidates`, preferring the frames' directory. Raise if there is none, or if they differ."""
        if not candidates:
            raise UnreadableFileError(
                f"no {kind} file can be paired with it: put each match's files in a separate directory"
            )
        preferred = [path for path in candidates if dirname(path) == dirname(frames_path)] or candidates
        if len({self._members[path].prefix_digest for path in preferred}) > 1:
            raise UnreadableFileError(f"its {kind} file is ambiguous: {preferred[0]} and {preferred[1]} both match")
        return preferred[0]


def _has_conflicting_ids(first_path: str, second_path: str) -> bool:
    """Return whether both file names contain match ids, and none in common."""
    first_ids, second_ids = (
        set(_MATCH_ID_PATTERN.findall(PurePosixPath(path).name)) for path in (first_path, second_path)
    )
    return bool(first_ids and second_ids and first_ids.isdisjoint(second_ids))
