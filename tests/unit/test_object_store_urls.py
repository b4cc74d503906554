"""An invalid object store URL or endpoint is rejected before a client is created, without echoing credentials."""

import pytest

from cleansheet.errors import CleansheetError, ObjectStoreError
from cleansheet.ingest import object_store
from cleansheet.ingest.loading import load_files
from cleansheet.lake.paths import LakePaths
from support.cluster_servers import ACCESS_KEY, SECRET_KEY, assert_no_credentials


@pytest.fixture
def lake(tmp_path, monkeypatch):
    monkeypatch.setattr(object_store, "_connect_filesystem", lambda endpoint: pytest.fail("a client was created"))
    monkeypatch.delenv("AWS_ENDPOINT_URL_S3", raising=False)
    lake = LakePaths.resolve(tmp_path)
    lake.private_directory.mkdir()
    return lake


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"data": f"s3://{ACCESS_KEY}:{SECRET_KEY}@club/league"}, "no credentials, host or query"),
        ({"parquet_location": f"s3://club/landed?secret={SECRET_KEY}"}, "no credentials, host or query"),
        ({"data": "gs://club/league"}, "s3://bucket/prefix"),
        ({"parquet_location": "some/directory"}, "s3://bucket/prefix or the word home"),
    ],
)
def test_invalid_url_is_rejected(lake, arguments, message):
    with pytest.raises(CleansheetError, match=message) as raised:
        load_files(lake, **{"data": "s3://club/league"} | arguments)
    assert_no_credentials(str(raised.value).encode())
    assert not lake.load_state_file.exists()


@pytest.mark.parametrize("endpoint", ["", f"http://{ACCESS_KEY}:{SECRET_KEY}@127.0.0.1:1"])
def test_there_is_no_default_endpoint(lake, monkeypatch, endpoint):
    monkeypatch.setenv("AWS_ENDPOINT_URL", endpoint)
    with pytest.raises(ObjectStoreError, match="Set AWS_ENDPOINT_URL") as raised:
        load_files(lake, "s3://club/league")
    assert_no_credentials(str(raised.value).encode())
