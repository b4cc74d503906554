"""The load state (`ledger.json`): what was parsed from each input file, or why the file was rejected.

Format 2 added `parquet_digests` and replaced the `stamp` and `set_stamp` strings with `FileSignature`. A format 1
state decodes with those fields empty: its input files count as changed, and `parquet_files` verifies its Parquet files
by their embedded checksum. Every other key keeps its format 1 spelling, through `msgspec.field(name=...)`.
"""

import os
from collections.abc import Iterator

import msgspec

from cleansheet.common.files import atomic_write
from cleansheet.errors import LakeError
from cleansheet.ingest.providers.base import FileGroupMember, MatchSummary
from cleansheet.lake.paths import LakePaths

FORMAT_VERSION = 2
# Prefixes `FileRecord.digest` if only an earlier version of the parsers has parsed that content.
OUTDATED_PREFIX = "outdated:"

# (provider, match_id)
type MatchKey = tuple[str, str]


def get_parquet_name(table: str, batch_id: str) -> str:
    """Return the path of a batch's Parquet file for `table`, relative to the Parquet directory."""
    return f"{table}/{batch_id}.parquet"


class FileSignature(msgspec.Struct, frozen=True, array_like=True, gc=False):
    """File metadata that changes whenever the content does. `change_token` is a ctime, a content hash or an ETag."""

    size: int
    modified_ns: int
    change_token: int | str | None


class LoadResult(msgspec.Struct, frozen=True, omit_defaults=True):
    """The last successful parse of a file. Its rows are those with `file_id` in `<table>/<batch_id>.parquet`."""

    file_id: str
    provider: str
    batch_id: str = msgspec.field(name="part")
    tables: tuple[str, ...]
    modified_ns: int
    matches: tuple[MatchSummary, ...] = ()
    rejected_rows: tuple[str, ...] = ()
    penalty_count: int = msgspec.field(default=0, name="penalties")
    season_count: int = 0

    def get_parquet_names(self) -> set[str]:
        """Return the names of the Parquet files that contain this file's rows."""
        return {get_parquet_name(table, self.batch_id) for table in self.tables}


class FileRecord(msgspec.Struct, frozen=True, omit_defaults=True):
    """Load state of one input file. A `signature` of None makes the next load read the file again.

    If both `load_result` and `rejection_reason` are set, the current version was rejected and the previous version's
    rows are still in use. Every file of a file group has a `group_member`, but only the group's primary file has a
    `load_result` and a `group_signature`.
    """

    signature: FileSignature | None = None
    digest: str = ""
    load_result: LoadResult | None = msgspec.field(default=None, name="landed")
    rejection_reason: str | None = msgspec.field(default=None, name="reason")
    group_member: FileGroupMember | None = msgspec.field(default=None, name="member")
    group_signature: tuple[FileSignature | None, ...] = ()


class MatchSource(msgspec.Struct, frozen=True):
    """One file's copy of a match. `selected_path` is the file whose copy is used."""

    path: str
    load_result: LoadResult
    match: MatchSummary
    selected_path: str


class LoadState(msgspec.Struct, frozen=True):
    """The result of the last committed load.

    Attributes
    ----------
    reader_digest
        Digest of the parsers' source code at that load.
    input_directory
        Local path or S3 URL of the input, or None if the simulated league was loaded.
    files
        Records by path relative to `input_directory`, so that moving the directory invalidates nothing.
    parquet_url
        S3 URL of the Parquet directory, or None if it is local.
    parquet_digests
        Content digest by Parquet file name. Files written in format 1 have none.
    lake_root
        The lake's path at that load, if the input is local. It locates the input of a lake that was copied with it.
    """

    format_version: int = FORMAT_VERSION
    reader_digest: str = msgspec.field(default="", name="readers")
    input_directory: str | None = msgspec.field(default=None, name="data_folder")
    files: dict[str, FileRecord] = {}
    parquet_url: str | None = msgspec.field(default=None, name="landed_on")
    parquet_digests: dict[str, str] = {}
    lake_root: str | None = None

    @property
    def is_simulated(self) -> bool:
        return self.input_directory is None

    def iter_load_results(self) -> Iterator[tuple[str, LoadResult]]:
        """Yield `(path, load_result)` for each file that has rows in use, ordered by path."""
        return ((path, record.load_result) for path, record in sorted(self.files.items()) if record.load_result)

    def iter_match_sources(self) -> Iterator[MatchSource]:
        """Yield every copy of every match, each with the path of the copy that is used.

        The used copy is the one with the most events, then the newest. A copy whose id was guessed ranks last, and is
        matched to the others by fingerprint. Every copy with a `fixture_key` is used, and each further fixture with the
        same id gets a suffix, so that it is counted as a match.
        """
        copies = [(path, result, match) for path, result in self.iter_load_results() for match in result.matches]
        copies.sort(key=lambda copy: (copy[2].has_guessed_id, -copy[2].event_count, -copy[1].modified_ns))
        path_by_key: dict[tuple[str, str, bool], str] = {}
        path_by_fingerprint: dict[str | None, str] = {}
        fixture_indices: dict[MatchKey, dict[str, int]] = {}
        for path, result, match in copies:
            if match.fixture_key:
                indices = fixture_indices.setdefault((result.provider, match.match_id), {})
                index = indices.setdefault(match.fixture_key, len(indices))
                match_id = f"{match.match_id}#{index}" if index else match.match_id
                yield MatchSource(path, result, msgspec.structs.replace(match, match_id=match_id), path)
                continue
            original_path = match.has_guessed_id and match.fingerprint and path_by_fingerprint.get(match.fingerprint)
            key = (result.provider, match.match_id, match.is_supplement)
            selected_path = original_path or path_by_key.setdefault(key, path)
            path_by_fingerprint.setdefault(match.fingerprint, selected_path)
            yield MatchSource(path, result, match, selected_path)

    def get_parquet_names(self) -> set[str]:
        """Return the names of all Parquet files that contain rows in use."""
        batches = {(result.batch_id, result.tables) for result in self._iter_unordered_results()}
        return {get_parquet_name(table, batch_id) for batch_id, tables in batches for table in tables}

    def get_match_keys(self) -> set[MatchKey]:
        """Return the keys of the deduplicated matches, including placeholders."""
        sources = (source for source in self.iter_match_sources() if source.path == source.selected_path)
        return {(source.load_result.provider, source.match.match_id) for source in sources}

    def get_placeholder_keys(self) -> set[MatchKey]:
        """Return the keys of placeholder matches, which group shots without a match and are not reported to users."""
        return {
            (result.provider, match.match_id)
            for result in self._iter_unordered_results()
            for match in result.matches
            if match.is_placeholder
        }

    def count_penalties(self) -> int:
        """Return the number of rows loaded from penalty tables."""
        return sum(result.penalty_count for result in self._iter_unordered_results())

    def count_season_totals(self) -> int:
        """Return the number of rows loaded from tables of keepers' season totals."""
        return sum(result.season_count for result in self._iter_unordered_results())

    def list_rejections(self) -> list[tuple[str, str, bool]]:
        """Return sorted `(path, reason, is_earlier_version_used)` for rejected files, rows and duplicate matches."""
        rejections = {
            (path, record.rejection_reason, record.load_result is not None)
            for path, record in self.files.items()
            if record.rejection_reason
        }
        rejections |= {
            (path, reason, False) for path, result in self.iter_load_results() for reason in result.rejected_rows
        }
        rejections |= {
            (copy.path, f"match {copy.match.match_id} is also in {copy.selected_path}, which is used instead", False)
            for copy in self.iter_match_sources()
            if copy.path != copy.selected_path
        }
        return sorted(rejections)

    def _iter_unordered_results(self) -> Iterator[LoadResult]:
        return (record.load_result for record in self.files.values() if record.load_result)


class _VersionHeader(msgspec.Struct):
    format_version: int


def read_load_state(lake: LakePaths) -> LoadState:
    """Read a lake's load state.

    Parameters
    ----------
    lake
        The lake, which need not exist yet.

    Returns
    -------
    LoadState
        The last committed state, or an empty state if nothing has been loaded.

    Raises
    ------
    LakeError
        If the state file is corrupt or its format is newer than `FORMAT_VERSION`.
    """
    if not lake.load_state_file.exists():
        return LoadState()
    content = lake.load_state_file.read_bytes()
    try:
        version = msgspec.json.decode(content, type=_VersionHeader).format_version
        if version > FORMAT_VERSION:
            raise LakeError(
                f"A newer cleansheet wrote the lake in {lake.root} (format {version}; this version reads up to "
                f"{FORMAT_VERSION}). Upgrade cleansheet to use it."
            )
        return msgspec.json.decode(content, type=LoadState)
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise LakeError(
            f"{lake.load_state_file} is damaged ({error}). Delete it, then run `cleansheet build DATA`."
        ) from error


def write_load_state(lake: LakePaths, state: LoadState) -> None:
    """Replace the state file atomically. This commits a load: until then, its new Parquet files are unreferenced."""
    with atomic_write(lake.load_state_file) as temp_path, temp_path.open("wb") as stream:
        stream.write(msgspec.json.encode(state))
        stream.flush()
        os.fsync(stream.fileno())
