"""Start a real object store (SeaweedFS) and a real Dask cluster on the loopback interface."""

import contextlib
import os
import shutil
import socket
import subprocess
import sys
import time
from pathlib import Path

from support.harness import find_free_port, skip_unless_ci, write_json

ACCESS_KEY, SECRET_KEY = "AKIAKEEPER0123456789", "s3cr3t/Gl0ves+0123456789"
BUCKET = "club"
_LOOPBACK_OPTIONS = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


def wait_until(condition, description, timeout=90):
    deadline = time.monotonic() + timeout
    while not condition():
        assert time.monotonic() < deadline, f"timed out after {timeout} s waiting for {description}"
        time.sleep(0.1)


def assert_no_credentials(content):
    assert ACCESS_KEY.encode() not in content
    assert SECRET_KEY.encode() not in content


@contextlib.contextmanager
def _start_process(command, log_file, **variables):
    with log_file.open("wb") as output:
        environment = os.environ | {name: str(value) for name, value in variables.items()}
        process = subprocess.Popen(
            list(map(str, command)), cwd=log_file.parent, env=environment, stdout=output, stderr=subprocess.STDOUT
        )
    try:
        yield process
    finally:
        process.kill()
        process.wait()


def configure_object_store(patch, port):
    """Point S3 clients at `port`, and hide the user's credentials, proxies and the EC2 metadata service from them."""
    for name in list(os.environ):
        if name.upper().startswith(("AWS_", "CLEANSHEET_DATA", "DASK_", "FSSPEC_")) or name.upper().endswith("_PROXY"):
            patch.delenv(name)
    settings = {
        "AWS_ENDPOINT_URL": f"http://127.0.0.1:{port}",
        "AWS_REGION": "us-east-1",
        "AWS_ACCESS_KEY_ID": ACCESS_KEY,
        "AWS_SECRET_ACCESS_KEY": SECRET_KEY,
        "AWS_EC2_METADATA_DISABLED": "true",
        "AWS_CONFIG_FILE": os.devnull,
        "AWS_SHARED_CREDENTIALS_FILE": os.devnull,
    }
    for name, value in settings.items():
        patch.setenv(name, value)


class Bucket:
    """Accesses the store through botocore, independently of the product's s3fs client."""

    def __init__(self, port):
        # Imported lazily, so that other tests start without it.
        import botocore.config
        import botocore.session

        self.client = botocore.session.get_session().create_client(
            "s3",
            region_name="us-east-1",
            endpoint_url=f"http://127.0.0.1:{port}",
            aws_access_key_id=ACCESS_KEY,
            aws_secret_access_key=SECRET_KEY,
            config=botocore.config.Config(retries={"total_max_attempts": 1}),
        )

    def try_create(self):
        """Create the bucket, and return whether the store accepts writes yet."""
        import botocore.exceptions

        try:
            with contextlib.suppress(self.client.exceptions.BucketAlreadyOwnedByYou):
                self.client.create_bucket(Bucket=BUCKET)
            self.upload_object("ready", b"yes")
        except botocore.exceptions.BotoCoreError, botocore.exceptions.ClientError:
            return False
        return True

    def upload_object(self, key, content):
        self.client.put_object(Bucket=BUCKET, Key=key, Body=content)

    def delete_object(self, key):
        self.client.delete_object(Bucket=BUCKET, Key=key)

    def upload_directory(self, directory, prefix):
        """Upload every file under `directory`, and return the URL of `prefix`."""
        for file in sorted(directory.rglob("*")):
            if file.is_file():
                self.upload_object(f"{prefix}/{file.relative_to(directory).as_posix()}", file.read_bytes())
        return f"s3://{BUCKET}/{prefix}"

    def list_objects(self, prefix):
        """Return `(ETag, LastModified)` by key."""
        pages = self.client.get_paginator("list_objects_v2").paginate(Bucket=BUCKET, Prefix=f"{prefix}/")
        return {
            item["Key"]: (item["ETag"], item["LastModified"]) for page in pages for item in page.get("Contents", [])
        }


@contextlib.contextmanager
def start_object_store(directory, port):
    weed = shutil.which("weed")
    if weed is None:
        skip_unless_ci("SeaweedFS (`weed`) is not installed")
    credentials = {"accessKey": ACCESS_KEY, "secretKey": SECRET_KEY}
    write_json(
        directory / "s3.json", {"identities": [{"name": "club", "credentials": [credentials], "actions": ["Admin"]}]}
    )
    ports = {port}
    while len(ports) < 8:
        ports.add(find_free_port())
    port_options = [
        "s3.port.grpc",
        *(f"{server}.port{grpc}" for server in ("master", "volume", "filer") for grpc in ("", ".grpc")),
    ]
    options = dict(zip(port_options, ports - {port}, strict=True)) | {
        "s3.port": port,
        "s3.port.iceberg": 0,
        "s3.config": "s3.json",
        "s3.localSocket": "s3.sock",
        "filer.localSocket": "filer.sock",
        "ip": "127.0.0.1",
        "ip.bind": "127.0.0.1",
        "dir": ".",
        "master.telemetry": "false",
        "master.volumeSizeLimitMB": 256,
        "volume.max": 40,
        "volume.minFreeSpace": "100MiB",
    }
    with _start_process(
        [weed, "server", "-s3", *(f"-{name}={value}" for name, value in options.items())], directory / "log"
    ):
        bucket = Bucket(port)
        wait_until(bucket.try_create, "the object store")
        yield bucket


def _is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


class Cluster:
    """A running `dask scheduler`. `directory` receives the log of every process."""

    def __init__(self, directory, stack):
        self.directory, port = directory, find_free_port()
        self.address = f"tcp://127.0.0.1:{port}"
        self._dask = Path(sys.executable).with_name("dask")
        command = [self._dask, "scheduler", "--port", port, *_LOOPBACK_OPTIONS]
        self.scheduler = stack.enter_context(_start_process(command, directory / "scheduler.log"))
        wait_until(lambda: _is_listening(port), "the scheduler")

    @contextlib.contextmanager
    def start_worker(self, name, preload="", **variables):
        """Yield a registered worker process. `preload` is Python code that it runs at startup."""
        log_file, script = self.directory / f"{name}.log", self.directory / f"{name}_preload.py"
        script.write_text(preload)
        options = ["--nthreads", 1, "--no-nanny", "--local-directory", self.directory, "--preload", script]
        with _start_process(
            [self._dask, "worker", self.address, *options, *_LOOPBACK_OPTIONS], log_file, **variables
        ) as process:
            wait_until(lambda: "Registered to" in log_file.read_text(), f"the worker {name}")
            yield process


def build_isolation_command(directory):
    """Return a preload script that hides `directory` from a worker, as if it were on another machine."""
    return f"""
import sys

def hide_directory(event, arguments):
    if event in ("open", "os.mkdir", "os.scandir") and str(arguments[0]).startswith({str(directory)!r}):
        raise FileNotFoundError(2, "No such file or directory")

sys.addaudithook(hide_directory)
"""
