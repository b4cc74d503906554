"""Find the file groups to parse: those in which any file was added, removed or changed."""

from collections.abc import Mapping
from typing import NamedTuple

from cleansheet.ingest.load_state import FileRecord, FileSignature


class FileGroup(NamedTuple):
    """The files to parse together with a primary file, and the signatures of all of them."""

    related_paths: list[str]
    signature: tuple[FileSignature | None, ...]


def plan_file_groups(records: Mapping[str, FileRecord]) -> tuple[dict[str, FileRecord], dict[str, FileGroup]]:
    """Return new records for the group members that are not primary files, and the changed groups by primary path."""
    members = {path: record.group_member for path, record in records.items() if record.group_member}
    if not members:
        return {}, {}
    # Imported lazily, so that a load with nothing to parse starts quickly.
    from cleansheet.ingest.providers.registry import FILE_GROUP_PROVIDERS

    secondary_records, changed_groups = {}, {}
    for name, provider in FILE_GROUP_PROVIDERS.items():
        provider_members = {path: member for path, member in members.items() if member.provider == name}
        related_paths, rejection_reasons = provider.group_files(provider_members)
        for path, member in provider_members.items():
            if path not in related_paths:
                secondary_records[path] = FileRecord(
                    records[path].signature, rejection_reason=rejection_reasons.get(path), group_member=member
                )
                continue
            signature = tuple(records[member_path].signature for member_path in (path, *related_paths[path]))
            if signature != records[path].group_signature:
                changed_groups[path] = FileGroup(related_paths[path], signature)
    return secondary_records, changed_groups
