"""dbt's database is set aside when it is damaged, and only then."""

import subprocess
import sys

import duckdb
import pytest

from cleansheet.build.build_database import verify_build_database
from cleansheet.errors import LakeError
from cleansheet.ingest.locking import lock_lake
from cleansheet.lake.paths import LakePaths


@pytest.fixture
def lake(tmp_path):
    lake = LakePaths(tmp_path)
    lake.private_directory.mkdir()
    with duckdb.connect(lake.build_database) as connection:
        connection.execute("create table history as select hash(range) as value from range(300000)")
    return lake


def test_intact_database_stays(lake):
    verify_build_database(lake)
    assert lake.build_database.exists()


@pytest.mark.parametrize("relative_offset", [0, 0.5])
def test_damaged_header_or_data_block_is_set_aside_unchanged(lake, relative_offset):
    content = bytearray(lake.build_database.read_bytes())
    offset = int(relative_offset * len(content))
    content[offset : offset + 100] = b"\xa5" * 100
    lake.build_database.write_bytes(content)
    verify_build_database(lake)
    assert not lake.build_database.exists()
    assert [file.read_bytes() for file in lake.root.glob("build-damaged-*.duckdb")] == [content]


def test_database_open_in_another_program_is_not_set_aside(lake):
    script = "import duckdb, sys; connection = duckdb.connect(sys.argv[1]); print(flush=True); sys.stdin.read()"
    command = [sys.executable, "-c", script, lake.build_database]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        process.stdout.readline()
        with pytest.raises(LakeError, match="cannot be opened"):
            verify_build_database(lake)
    assert lake.build_database.exists()


def test_home_with_a_question_mark_is_rejected_before_anything_is_written(tmp_path):
    with pytest.raises(LakeError, match=r"contains '\?'"), lock_lake(LakePaths(tmp_path / "which?" / "lake")):
        pass
    assert list(tmp_path.iterdir()) == []
