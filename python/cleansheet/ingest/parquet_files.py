"""Store, verify and delete the parsed Parquet files, named `<table>/<batch_id>.parquet`.

They are in the lake's local Parquet directory, or under the lake's own prefix on an object store. A file is never
modified. Its content is verified before use, because DuckDB can read corrupt Parquet as wrong values without an error.
"""

import contextlib
import os
import re
import uuid

import xxhash

from cleansheet.errors import LakeError, ObjectStoreError
from cleansheet.ingest import object_store
from cleansheet.ingest.load_state import LoadState
from cleansheet.lake.paths import PRIVATE_DIRECTORY, LakePaths

_LOCAL_LOCATION = "home"
_PARQUET_NAME_PATTERN = re.compile(r"\w+/[0-9a-f]{32}\.parquet")


def resolve_parquet_url(lake: LakePaths, state: LoadState, location: str | None) -> str | None:
    """Return the lake's own URL under `location`, or under the last location used. None means local storage."""
    location = location or (state.parquet_url or "").rpartition("/")[0] or _LOCAL_LOCATION
    if location.lower() == _LOCAL_LOCATION:
        return None
    if "://" not in location:
        raise LakeError(f"--landed (CLEANSHEET_LANDED) must be s3://bucket/prefix or the word {_LOCAL_LOCATION}.")
    id_file = lake.private_directory / "id"
    if not id_file.exists():
        id_file.write_text(uuid.uuid4().hex)
    # The id depends on the lake's path, so that a copy of a lake never deletes the original's files.
    lake_id = xxhash.xxh3_64_hexdigest(id_file.read_bytes() + os.fsencode(lake.root))
    # The name starts with a dot, so discovery skips it if it is inside an input directory.
    return f"{object_store.normalize_s3_url(location)}/{PRIVATE_DIRECTORY}-{lake_id}"


def list_remote_files(parquet_url: str) -> set[str]:
    """Return the names of the Parquet files under `parquet_url`, ignoring objects that cleansheet did not name."""
    return set(filter(_PARQUET_NAME_PATTERN.fullmatch, object_store.list_objects(parquet_url)))


def list_valid_local_files(lake: LakePaths, state: LoadState) -> set[str]:
    """Return the names of the Parquet files of `state` that exist locally with the expected content."""
    files = {name: lake.parquet_directory / name for name in state.get_parquet_names()}
    return {name for name, file in files.items() if file.exists() and _is_valid(state, name, file.read_bytes())}


def write_local_file(lake: LakePaths, name: str, content: bytes) -> None:
    """Write the Parquet file `name` in the lake's local Parquet directory."""
    (lake.parquet_directory / name).parent.mkdir(parents=True, exist_ok=True)
    (lake.parquet_directory / name).write_bytes(content)


def download_parquet_files(lake: LakePaths, state: LoadState) -> None:
    """Download each Parquet file that has no valid local copy, since DuckDB reads only local files.

    Parameters
    ----------
    lake
        The lake whose local Parquet directory receives the files.
    state
        Lists the files. If its `parquet_url` is None, they are already local and nothing is done.

    Raises
    ------
    ObjectStoreError
        If a file cannot be downloaded or is corrupt.
    """
    if not state.parquet_url:
        return
    for name in sorted(state.get_parquet_names() - list_valid_local_files(lake, state)):
        content = object_store.read_object(url := f"{state.parquet_url}/{name}")
        if not _is_valid(state, name, content):
            raise ObjectStoreError(f"{url} is corrupt: its digest does not match. Delete it, then build again.")
        write_local_file(lake, name, content)


def copy_parquet_files(lake: LakePaths, state: LoadState, target_url: str | None) -> None:
    """Copy the files of `state` to `target_url`, or to local storage if it is None.

    Parsing again would not be enough, because the last valid version of a rejected input file exists only here.
    """
    # The previous store may no longer exist. Input files whose rows are missing are then parsed again.
    with contextlib.suppress(ObjectStoreError):
        download_parquet_files(lake, state)
    if target_url:
        for name in sorted(list_valid_local_files(lake, state) - list_remote_files(target_url)):
            object_store.write_object(f"{target_url}/{name}", (lake.parquet_directory / name).read_bytes())


def delete_unused_local_files(lake: LakePaths, state: LoadState) -> None:
    """Delete the local Parquet files that `state` does not reference."""
    used_names = state.get_parquet_names()
    for file in lake.parquet_directory.glob("*/*.parquet"):
        if f"{file.parent.name}/{file.name}" not in used_names:
            file.unlink()


def delete_remote_files(parquet_url: str, names: set[str]) -> None:
    """Delete `names` under `parquet_url`. Errors are ignored: the load is committed, and the next one retries."""
    with contextlib.suppress(ObjectStoreError), object_store.open_filesystem(parquet_url, "delete") as filesystem:
        for name in names:
            filesystem.rm_file(f"{parquet_url}/{name}")


def _is_valid(state: LoadState, name: str, content: bytes) -> bool:
    expected_digest = state.parquet_digests.get(name)
    return xxhash.xxh3_128_hexdigest(content) == expected_digest if expected_digest else _is_valid_format_1(content)


def _is_valid_format_1(content: bytes) -> bool:
    """Verify a file that format 1 wrote. Its metadata has a label, then 32 hex digits that hash all other bytes."""
    head, label, tail = content.rpartition(b"cleansheet checksum ")
    return xxhash.xxh3_128_hexdigest(head + label + tail[32:]).encode() == tail[:32]
