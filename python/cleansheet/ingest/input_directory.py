"""Resolve the input directory of a lake: a local `Path`, or an `s3://` URL as a `str`."""

import contextlib
import json
import os
from pathlib import Path
from typing import Any

from cleansheet.ingest.object_store import normalize_s3_url
from cleansheet.lake.paths import LakePaths, decode_path

DEFAULT_INPUT_DIRECTORY = "data"


def get_configured_input_directory(lake: LakePaths, location: str | Path | None = None) -> Path | str | None:
    """Return `location`, else CLEANSHEET_DATA, else the directory of the lake's last real load, else None."""
    location = location or os.environ.get("CLEANSHEET_DATA")
    if not location and lake.load_state_file.exists():
        # The load that follows reports a corrupt state file.
        with contextlib.suppress(ValueError, LookupError, TypeError, AttributeError):
            location = _locate_last_input(lake, json.loads(lake.load_state_file.read_bytes()))
    if isinstance(location, str) and "://" in location:
        return normalize_s3_url(location)
    return Path(location).expanduser().resolve() if location else None


def get_input_directory(lake: LakePaths, location: str | Path | None = None) -> Path | str:
    """Return the configured input directory, or `./data` if there is none."""
    return get_configured_input_directory(lake, location) or Path(DEFAULT_INPUT_DIRECTORY).resolve()


def _locate_last_input(lake: LakePaths, state: dict[str, Any]) -> Path | str:
    """Return the input directory in the stored `state`, or its counterpart if the lake was copied or moved with it.

    The counterpart has the same path relative to the lake. An unrelated directory can have that path after the lake
    alone was moved, so it must hold a loaded file, unless the original lake still exists.
    """
    location = decode_path(state["data_folder"])
    if "://" in location:
        return location
    # A state without `lake_root` is taken to have the default layout, with the lake beside its input.
    original_root = Path(decode_path(state.get("lake_root") or "") or Path(location).parent / lake.root.name)
    if original_root == lake.root or original_root.anchor != Path(location).anchor:
        return location
    counterpart = lake.root / os.path.relpath(location, original_root)
    is_copy = "lake_root" in state and LakePaths(original_root).load_state_file.exists()
    has_loaded_file = any((counterpart / decode_path(path)).is_file() for path in state["files"])
    return counterpart if has_loaded_file or (is_copy and counterpart.is_dir()) else location
