"""A load with a Dask cluster or an object store equals a local load, or fails clearly and changes nothing."""

import contextlib
import os
import shutil
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

import duckdb
import pandas as pd
import pytest

import cleansheet
from cleansheet.common import project
from cleansheet.errors import CleansheetError, ClusterError, ObjectStoreError
from cleansheet.ingest import object_store
from cleansheet.ingest.load_state import read_load_state
from cleansheet.ingest.loading import load_files
from cleansheet.ingest.parquet_files import download_parquet_files
from cleansheet.ingest.providers.registry import ALL_PROVIDERS
from cleansheet.ingest.raw_tables import create_raw_tables
from cleansheet.lake.paths import LakePaths
from cleansheet.simulation import write_league
from support.cluster_servers import ACCESS_KEY, BUCKET, SECRET_KEY, Cluster, assert_no_credentials, wait_until
from support.harness import build_lake, fetch_rows, run_program
from support.tracking_files import WRITERS, simulate_tracking

# Workers inherit the store's credentials from the environment, so `bucket` must be set up before `cluster`.
pytestmark = pytest.mark.usefixtures("bucket")

EVENTS_PATH = "events/9000001.json"
STALL_AFTER_FIRST_UPLOAD = """
import pathlib, time
from cleansheet.ingest import object_store

def write_and_stall(url, content, write_object=object_store.write_object):
    write_object(url, content)
    pathlib.Path("uploaded").touch()
    time.sleep(600)

object_store.write_object = write_and_stall
"""


class League(NamedTuple):
    """A local input directory, the URL of its copy on the store, and the table hashes of a local load."""

    directory: Path
    url: str
    table_hashes: dict


def create_lake(root):
    lake = LakePaths.resolve(root)
    lake.private_directory.mkdir(parents=True)
    return lake


@pytest.fixture
def lake(tmp_path):
    return create_lake(tmp_path / "lake")


@pytest.fixture(scope="module")
def league(bucket, tmp_path_factory):
    root = tmp_path_factory.mktemp("league")
    write_league(root / "data", clubs=4, rounds=2)
    load_files(local_lake := create_lake(root / "lake"), root / "data")
    return League(root / "data", bucket.upload_directory(root / "data", "league"), hash_raw_tables(local_lake))


@pytest.fixture
def closed_port():
    """A port that this test has bound, and that refuses connections."""
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        yield reserved.getsockname()[1]


def hash_raw_tables(lake):
    """Return the row count and an order-independent hash of each raw table that dbt reads."""
    tables = ["rejections", *(f"{provider.NAME}_{table}" for provider in ALL_PROVIDERS for table in provider.SCHEMAS)]
    query = "select count(*), sum(hash(rows)) from (select columns(lambda name: name != 'file_id') from raw.{}) as rows"
    with duckdb.connect() as connection:
        create_raw_tables(connection, "raw", lake, read_load_state(lake), score_weights={})
        return {table: connection.sql(query.format(table)).fetchall()[0] for table in tables}


def get_parquet_prefix(lake):
    return read_load_state(lake).parquet_url.removeprefix(f"s3://{BUCKET}/")


def assert_store_matches_state(bucket, lake):
    prefix = get_parquet_prefix(lake)
    stored_names = {key.removeprefix(f"{prefix}/") for key in bucket.list_objects(prefix)}
    assert stored_names == read_load_state(lake).get_parquet_names()


def test_dbt_build_on_a_cluster_gives_the_local_marts_and_leaks_no_credentials(bucket, cluster, small_league, tmp_path):
    WRITERS["Tracab"](small_league / "feed", simulate_tracking(small_league, 9000001))
    (small_league / "events/77.json").write_text("[{")
    local_home, home = build_lake(small_league, tmp_path / "local"), tmp_path / "remote"
    variables = {
        "CLEANSHEET_DATA": bucket.upload_directory(small_league, "dbt/data"),
        "CLEANSHEET_LANDED": f"s3://{BUCKET}/dbt/landed",
        "CLEANSHEET_SCHEDULER": cluster.address,
        "CLEANSHEET_HOME": home,
        "DBT_TARGET_PATH": home / "target",
        "DBT_LOG_PATH": home / "logs",
    }
    output = run_program("dbt", "build", "--debug", **variables).stdout
    marts = fetch_rows(local_home, "select table_name from duckdb_tables()")
    assert ("fct_shots",) in marts
    with cleansheet.connect(local_home) as expected, cleansheet.connect(home) as actual:
        for (mart,) in marts:
            query = f"from {mart} order by all"
            pd.testing.assert_frame_equal(actual.sql(query).df(), expected.sql(query).df())
    assert_store_matches_state(bucket, LakePaths.resolve(home))
    assert_no_credentials(output.encode())
    for file in [*home.rglob("*"), *cluster.directory.glob("*.log")]:
        assert_no_credentials(file.read_bytes() if file.is_file() else b"")


def test_every_provider_gives_the_same_rows_from_the_store_as_from_disk(bucket, cluster, sample, lake, tmp_path):
    directory = shutil.copytree(sample("providers"), tmp_path / "data")
    write_league(directory / "l'équipe [1]", clubs=2, rounds=1)
    (directory / "three-sixty").mkdir()
    (directory / "three-sixty/1.json").write_text("[{")
    url = bucket.upload_directory(directory, "providers")
    # The mtime breaks ties between duplicate matches, and the store sets it at upload.
    for key, (_, upload_time) in bucket.list_objects("providers").items():
        os.utime(directory / key.removeprefix("providers/"), (upload_time.timestamp(),) * 2)
    load_files(local_lake := create_lake(tmp_path / "local"), directory)
    run_program("cleansheet", "load", url, "--home", lake.root, "--scheduler", cluster.address)
    expected_hashes = hash_raw_tables(local_lake)
    assert hash_raw_tables(lake) == expected_hashes
    loaded_providers = {table.split("_")[0] for table, (row_count, _) in expected_hashes.items() if row_count}
    assert {"statsbomb", "opta", "wyscout", "tracking"} <= loaded_providers


def test_large_objects_are_identified_with_range_requests(bucket, sample, lake, tmp_path, monkeypatch):
    directory = tmp_path / "data"
    write_league(directory, clubs=2, rounds=1)
    shutil.copytree(next(sample("providers").rglob("hawk*")), directory / "feed")
    for suffix, write_table in {"xlsx": pd.DataFrame.to_excel, "parquet": pd.DataFrame.to_parquet}.items():
        write_table(pd.DataFrame({"ticket": [1]}), directory / f"sales.{suffix}")
    monkeypatch.setattr(object_store, "_MAX_PREFETCH_BYTES", 0)
    load_files(lake, bucket.upload_directory(directory, "ranges"))
    load_files(local_lake := create_lake(tmp_path / "local"), directory)
    assert hash_raw_tables(lake) == hash_raw_tables(local_lake)


def test_failed_range_request_is_an_object_store_error(bucket, monkeypatch):
    monkeypatch.setattr(object_store, "_MAX_PREFETCH_BYTES", 0)
    bucket.upload_object("deleted/1.json", b"[{}]")
    with object_store.S3InputFile(f"s3://{BUCKET}/deleted/1.json", size=4).open("rb") as stream:
        bucket.delete_object("deleted/1.json")
        with pytest.raises(ObjectStoreError, match=r"Cannot read .*1\.json.*does not exist"):
            stream.read(2)


def test_lake_remembers_and_mirrors_the_store(bucket, league, lake):
    url = bucket.upload_directory(league.directory, "mirror")
    load_files(lake, url, parquet_location=f"{url}/landed/")
    assert not list(lake.parquet_directory.glob("*/*"))
    assert load_files(lake).files_read == 0
    edited_content = (league.directory / EVENTS_PATH).read_bytes().replace(b"Right Foot", b"Right Boot")
    bucket.upload_object(f"mirror/{EVENTS_PATH}", edited_content)
    bucket.delete_object("mirror/events/9000002.json")
    summary = load_files(lake)
    assert (summary.files_read, summary.matches_removed, summary.state.list_rejections()) == (1, 1, [])
    assert_store_matches_state(bucket, lake)


def test_lakes_that_share_a_prefix_modify_only_their_own_files(bucket, league, lake, tmp_path):
    location = f"s3://{BUCKET}/shared"
    bucket.upload_object(f"shared/statsbomb_events/{'0' * 32}.parquet", b"unrelated")
    load_files(lake, league.url, parquet_location=location)
    bucket.upload_object(f"{get_parquet_prefix(lake)}/statsbomb_events/notes.parquet", b"unrelated")
    shared_objects, input_objects = bucket.list_objects("shared"), bucket.list_objects("league")
    write_league(tmp_path / "other", clubs=2, rounds=1)
    copied_lake = LakePaths.resolve(shutil.copytree(lake.root, tmp_path / "copy"))
    for other_lake in (copied_lake, create_lake(tmp_path / "new")):
        load_files(other_lake, league.url, parquet_location=location)
        load_files(other_lake, tmp_path / "other", allow_removals=True)
        assert_store_matches_state(bucket, other_lake)
    assert load_files(lake).files_read == 0
    assert shared_objects.items() <= bucket.list_objects("shared").items()
    assert input_objects == bucket.list_objects("league")
    assert hash_raw_tables(lake) == league.table_hashes


def test_parquet_files_move_to_the_store_and_back_and_are_regenerated_if_missing(bucket, league, lake):
    load_files(lake, league.directory)
    assert load_files(lake, parquet_location=f"s3://{BUCKET}/moved").files_read == 0
    shutil.rmtree(lake.parquet_directory)
    bucket.delete_object(min(bucket.list_objects("moved")))
    assert load_files(lake).files_read > 0
    assert load_files(lake, parquet_location="home").files_read == 0
    assert read_load_state(lake).parquet_url is None
    assert hash_raw_tables(lake) == league.table_hashes


def test_corrupt_parquet_file_on_the_store_is_reported(bucket, league, lake):
    state = load_files(lake, league.directory, parquet_location=f"s3://{BUCKET}/corrupt").state
    bucket.upload_object(key := min(bucket.list_objects("corrupt")), b"PAR1")
    with pytest.raises(ObjectStoreError, match=f"{key} is corrupt"):
        download_parquet_files(lake, state)


def test_batches_of_a_killed_worker_are_retried(bucket, cluster, league, lake):
    options = ["--home", lake.root, "--scheduler", cluster.address, "--landed", f"s3://{BUCKET}/killed"]
    with ThreadPoolExecutor() as pool, cluster.start_worker("stalling", STALL_AFTER_FIRST_UPLOAD) as worker:
        load = pool.submit(run_program, "cleansheet", "load", league.url, *options)
        wait_until((cluster.directory / "uploaded").exists, "the worker's first upload")
        worker.kill()
        load.result()
    assert hash_raw_tables(lake) == league.table_hashes
    assert_store_matches_state(bucket, lake)


def test_worker_without_the_local_directory_is_an_error(cluster, league, lake):
    with pytest.raises(ClusterError, match=r"differs on the worker.*found None\. Mount the input directory"):
        load_files(lake, league.directory, scheduler=cluster.address)
    assert not lake.load_state_file.exists()


def test_worker_with_different_code_is_an_error(cluster, league, lake):
    package = shutil.copytree(project.PACKAGE, cluster.directory / "modified" / "cleansheet")
    with (package / "ingest/parsing.py").open("a") as file:
        file.write("# changed\n")
    with (
        cluster.start_worker("modified", PYTHONPATH=package.parent),
        pytest.raises(ClusterError, match="another version"),
    ):
        load_files(lake, league.url, scheduler=cluster.address)
    assert not lake.load_state_file.exists()


def test_cluster_with_no_workers_then_a_shared_mount_then_a_lost_scheduler(league, lake, tmp_path, monkeypatch):
    monkeypatch.setattr("cleansheet.ingest.cluster._WORKER_TIMEOUT_S", 0.5)
    with ThreadPoolExecutor() as pool, contextlib.ExitStack() as stack:
        cluster = Cluster(tmp_path, stack)
        with pytest.raises(ClusterError, match="no workers"):
            load_files(lake, league.directory, scheduler=cluster.address)
        stack.enter_context(cluster.start_worker("mounted", STALL_AFTER_FIRST_UPLOAD))
        load_files(lake, league.directory, scheduler=cluster.address)
        assert hash_raw_tables(lake) == league.table_hashes
        options = ["--home", tmp_path / "new", "--scheduler", cluster.address, "--landed", f"s3://{BUCKET}/lost"]
        load = pool.submit(run_program, "cleansheet", "load", league.directory, *options, ok=False)
        wait_until((tmp_path / "uploaded").exists, "the worker's first upload")
        cluster.scheduler.kill()
        assert "was lost" in load.result(30).stdout


@pytest.mark.parametrize(
    ("options", "variables", "message"),
    [
        (["--scheduler", "tcp://127.0.0.1:{closed}"], {}, "No Dask scheduler responds at tcp://127.0.0.1:"),
        (["--scheduler", "tcp://127.0.0.1:{silent}"], {}, "No Dask scheduler responds"),
        ([], {"AWS_ENDPOINT_URL": "http://127.0.0.1:{closed}"}, "does not respond"),
        ([], {"AWS_ENDPOINT_URL": "http://127.0.0.1:{silent}"}, "does not respond"),
    ],
)
def test_unreachable_server_is_an_error_within_seconds(league, lake, closed_port, options, variables, message):
    load_files(lake, league.url)
    expected_state, start_time = lake.load_state_file.read_bytes(), time.monotonic()
    with socket.create_server(("127.0.0.1", 0)) as silent_server:
        ports = {"closed": closed_port, "silent": silent_server.getsockname()[1]}
        variables = {name: value.format(**ports) for name, value in variables.items()}
        options = [option.format(**ports) for option in options]
        output = run_program("cleansheet", "load", "--home", lake.root, *options, ok=False, **variables).stdout
    assert message in output
    assert time.monotonic() - start_time < 30
    assert lake.load_state_file.read_bytes() == expected_state


@pytest.mark.parametrize(
    ("variables", "message"),
    [
        ({"AWS_SECRET_ACCESS_KEY": f"{SECRET_KEY}x"}, "access denied"),
        ({"AWS_ACCESS_KEY_ID": f"{ACCESS_KEY}\nx"}, "Cannot list"),
        ({"AWS_ACCESS_KEY_ID": "", "AWS_SECRET_ACCESS_KEY": ""}, "no credentials were found"),
    ],
)
def test_invalid_credentials_are_reported_but_not_shown(league, lake, variables, message):
    output = run_program("cleansheet", "load", league.url, "--home", lake.root, ok=False, **variables).stdout
    assert message in output
    assert_no_credentials(output.encode())


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"scheduler": f"tcp://{ACCESS_KEY}:{SECRET_KEY}@127.0.0.1:{{closed}}"}, "must not contain credentials"),
        ({"data": "s3://no-such-bucket/league"}, "does not exist"),
        ({"data": f"s3://{BUCKET}/leag"}, "has no usable match"),
    ],
)
def test_wrong_address_is_reported(league, lake, closed_port, arguments, message):
    arguments = {name: value.format(closed=closed_port) for name, value in arguments.items()}
    with pytest.raises(CleansheetError, match=message) as raised:
        load_files(lake, **{"data": league.url} | arguments)
    assert_no_credentials(str(raised.value).encode())
    assert not lake.load_state_file.exists()


def test_local_load_with_no_changes_imports_no_heavy_module(league, lake):
    load_files(lake, league.directory)
    output = run_program("cleansheet", "load", "--home", lake.root, PYTHONPROFILEIMPORTTIME=1).stdout
    imported_packages = {line.rpartition("|")[2].strip().partition(".")[0] for line in output.splitlines()}
    assert "msgspec" in imported_packages
    assert not imported_packages & {"dask", "distributed", "fsspec", "s3fs", "pyarrow", "loky"}
