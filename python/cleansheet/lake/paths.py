"""The paths of a lake's files."""

import os
import re
from dataclasses import dataclass
from pathlib import Path

PRIVATE_DIRECTORY = ".cleansheet"
RELEASE_MANIFEST = "release.json"


@dataclass(frozen=True)
class LakePaths:
    """The paths of the lake at `root`. Users read `database` and `releases`; `private_directory` holds the rest."""

    root: Path

    @classmethod
    def resolve(cls, home: str | os.PathLike[str] | None = None) -> LakePaths:
        """Return the lake at `home`, which defaults to CLEANSHEET_HOME and then to ./lake."""
        return cls(Path(home or os.environ.get("CLEANSHEET_HOME") or "lake").expanduser().resolve())

    @property
    def database(self) -> Path:
        return self.root / "cleansheet.duckdb"

    @property
    def database_wal(self) -> Path:
        """The write-ahead log, which exists only if some program opened the published database for writing."""
        return self.root / "cleansheet.duckdb.wal"

    @property
    def releases(self) -> Path:
        return self.root / "releases"

    @property
    def gait_results(self) -> Path:
        return self.root / "gait" / "results"

    @property
    def private_directory(self) -> Path:
        return self.root / PRIVATE_DIRECTORY

    @property
    def load_state_file(self) -> Path:
        return self.private_directory / "ledger.json"

    @property
    def parquet_directory(self) -> Path:
        return self.private_directory / "landed"

    @property
    def simulated_directory(self) -> Path:
        return self.private_directory / "simulated"

    @property
    def build_database(self) -> Path:
        return self.private_directory / "build.duckdb"

    @property
    def build_state_file(self) -> Path:
        return self.private_directory / "build_state.json"

    @property
    def staging_directory(self) -> Path:
        return self.private_directory / "staged_release"

    @property
    def log_directory(self) -> Path:
        return self.private_directory / "logs"

    @property
    def last_build_file(self) -> Path:
        return self.private_directory / "last_build"

    def get_edited_database(self, release_id: str) -> Path:
        """Return the path of the backup of a modified published database that `release_id` replaced."""
        return self.root / f"cleansheet-edited-{release_id.replace('.', '')}.duckdb"

    def get_damaged_database(self, timestamp: str) -> Path:
        """Return the path to which dbt's database is moved if it is found damaged at `timestamp`."""
        return self.root / f"build-damaged-{timestamp}.duckdb"

    def list_release_manifests(self) -> list[Path]:
        """Return the manifest of each release that cleansheet wrote, oldest first."""
        return sorted(self.releases.glob(f"????????T??????.??????Z/{RELEASE_MANIFEST}"))


def encode_path(path: str | os.PathLike[str]) -> str:
    """Return `path` as valid Unicode in any locale. Bytes that are not UTF-8 become backslash escapes."""
    return os.fsencode(path).decode(errors="backslashreplace")


def decode_path(path: str) -> str:
    """Invert `encode_path`. On Windows a backslash is a separator, and no name needs an escape."""
    if os.name == "nt":
        return path
    return os.fsdecode(re.sub(rb"\\x([89a-f][0-9a-f])", lambda escape: bytes([int(escape[1], 16)]), path.encode()))
