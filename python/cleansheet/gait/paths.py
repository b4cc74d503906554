"""Paths and names of the gait commands' files within a lake, and a helper that writes them."""

import re
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

import xxhash

from cleansheet.common.files import atomic_write
from cleansheet.lake.paths import LakePaths


@dataclass(frozen=True)
class GaitPaths:
    """Gait files and directories. All are user-facing except `cache`, which can be deleted at any time."""

    contact_sheets: Path
    confusion_matrices: Path
    checkpoints: Path
    corrections: Path
    split: Path
    model: Path
    results: Path
    cache: Path

    @classmethod
    def from_lake(cls, lake: LakePaths) -> GaitPaths:
        root = lake.root / "gait"
        return cls(
            contact_sheets=root / "sheets",
            confusion_matrices=root / "confusion",
            checkpoints=root / "checkpoints",
            corrections=root / "corrections.csv",
            split=root / "split.csv",
            model=root / "model.safetensors",
            results=lake.gait_results,
            cache=lake.private_directory / "gait",
        )

    def get_contact_sheet_file(self, clip_name: str, digest: str) -> Path:
        """Return a clip's contact sheet path. `digest` distinguishes clips that have the same name.

        The name is reduced to word characters and hyphens, so that it is portable and cannot traverse directories.
        """
        stem = re.sub(r"[^\w-]+", "-", PurePosixPath(clip_name).stem).strip("-")[:48] or "clip"
        return self.contact_sheets / f"{stem}-{digest[:6]}.png"


def atomic_write_bytes(path: Path, content: bytes) -> None:
    with atomic_write(path) as temp_path:
        temp_path.write_bytes(content)


def hash_values(*values: object) -> str:
    """Hash the `repr` of `values`. Cache file names and result IDs depend on it, so it must stay stable."""
    return xxhash.xxh3_64_hexdigest(repr(values).encode())
