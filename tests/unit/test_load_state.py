"""The load state is versioned, and detects changed parsers and corrupt Parquet files."""

import re
import shutil

import pytest

from cleansheet.common import project
from cleansheet.errors import LakeError
from cleansheet.ingest.load_state import read_load_state
from cleansheet.ingest.loading import READER_SOURCES
from cleansheet.ingest.locking import lock_lake
from cleansheet.ingest.parquet_files import list_valid_local_files
from cleansheet.lake.paths import LakePaths
from support.harness import ROOT, write_json


def test_newer_format_is_rejected_before_anything_is_written(tmp_path):
    lake = LakePaths.resolve(tmp_path)
    write_json(lake.load_state_file, {"format_version": 99, "files": "a different schema"})
    with pytest.raises(LakeError, match="newer"), lock_lake(lake):
        pass
    assert [file.name for file in tmp_path.rglob("*.*") if file.is_file()] == ["ledger.json"]


def test_format_1_parquet_files_are_verified_by_their_embedded_checksum(tmp_path):
    shutil.unpack_archive(next((ROOT / "tests").rglob("format_1.tar.xz")), tmp_path)
    lake = LakePaths.resolve(tmp_path / "lake")
    state = read_load_state(lake)
    modified_name, truncated_name, *valid_names = state.get_parquet_names()
    assert list_valid_local_files(lake, state) == state.get_parquet_names()
    modified_file, truncated_file = lake.parquet_directory / modified_name, lake.parquet_directory / truncated_name
    modified_file.write_bytes(b"?" + modified_file.read_bytes()[1:])
    truncated_file.write_bytes(b"")
    assert list_valid_local_files(lake, state) == set(valid_names)


def test_reader_digest_covers_every_package_that_the_parsers_import():
    sources = [project.PACKAGE / source for source in READER_SOURCES]
    assert all(source.exists() for source in sources)
    code = "\n".join(file.read_text(encoding="utf-8") for source in sources for file in source.rglob("*.py"))
    imported_modules = set(re.findall(r"^\s*(?:from|import) cleansheet\.([\w.]+)", code, re.MULTILINE))
    # The parsers import only exception classes from `errors`, and only type aliases from `modelling`.
    allowed_prefixes = ("errors", "modelling", *(source.replace("/", ".") for source in READER_SOURCES))
    assert {module for module in imported_modules if not module.startswith(allowed_prefixes)} == set()
