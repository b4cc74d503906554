"""Access an S3-compatible object store through s3fs. Objects and prefixes are addressed by `s3://` URL strings.

Each process reads the endpoint and credentials from its own environment, so a URL is safe to store, log or send to a
worker. s3fs is imported on first use, so a local load never imports it.
"""

import contextlib
import io
import os
import re
import threading
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import batched
from pathlib import PurePosixPath
from typing import IO, Any, Literal, cast
from urllib.parse import urlsplit

from cleansheet.common.extras import require_extra
from cleansheet.errors import ObjectStoreError
from cleansheet.ingest.load_state import FileSignature

_PROBE_TIMEOUT_S = 8
_MAX_CONCURRENT_REQUESTS = 8
_MAX_PREFETCH_BYTES = 16 * 1024**2
_RANGE_BLOCK_BYTES = 256 * 1024
_CONNECT_LOCK = threading.Lock()


def normalize_s3_url(url: str) -> str:
    """Return `url` as `s3://bucket/prefix`, without a trailing slash. Raise ObjectStoreError for any other form."""
    if match := re.fullmatch(r"s3://([\w.-]+(/[^?]*)?)", url, re.IGNORECASE):
        return f"s3://{match[1].rstrip('/')}"
    # The message omits `url`, which may contain credentials.
    raise ObjectStoreError(
        "An object store URL must have the form s3://bucket/prefix, with no credentials, host or query. "
        "Set those in AWS_ACCESS_KEY_ID, AWS_SECRET_ACCESS_KEY and AWS_ENDPOINT_URL."
    )


@contextlib.contextmanager
def open_filesystem(url: str, action: str) -> Iterator[Any]:
    """Yield the shared `S3FileSystem`, and convert any exception in the block to "Cannot `action` `url`: cause"."""
    endpoint = _get_endpoint()
    require_extra("cluster", "An s3:// URL", "s3fs")
    try:
        with _CONNECT_LOCK:
            filesystem = _connect_filesystem(endpoint)
        yield filesystem
    except Exception as error:
        # The client's exceptions have no common base class, and their text can quote the request's credentials.
        host = urlsplit(endpoint).netloc
        raise ObjectStoreError(f"Cannot {action} {url} at {host}: {_describe_error(error)}.") from None


def list_objects(url: str) -> dict[str, FileSignature]:
    """Return the signature of each object under the prefix `url`, by path relative to it."""
    root = f"{url.removeprefix('s3://')}/"
    bucket, _, prefix = root.partition("/")
    with open_filesystem(url, "list") as filesystem:
        # Probe with a timeout first, because `find` would exhaust every retry on an endpoint that never responds.
        filesystem.call_s3("list_objects_v2", Bucket=bucket, Prefix=prefix, MaxKeys=1, timeout=_PROBE_TIMEOUT_S)
        objects = filesystem.find(url, detail=True)
    return {
        key.removeprefix(root): FileSignature(
            metadata["size"], int(metadata["LastModified"].timestamp() * 1e9), metadata.get("ETag")
        )
        for key, metadata in objects.items()
        if key.startswith(root) and not key.endswith("/")
    }


def read_object(url: str) -> bytes:
    """Download an object in a single request."""
    with open_filesystem(url, "read") as filesystem:
        return bytes(filesystem.cat_file(url, max_concurrency=1))


def write_object(url: str, content: bytes) -> None:
    """Upload `content` as the object `url`."""
    with open_filesystem(url, "write") as filesystem:
        filesystem.pipe_file(url, content)


class S3InputFile:
    """An `InputFile` for an object. The constructor downloads a small object; `open` reads a large one in ranges."""

    def __init__(self, url: str, size: int) -> None:
        self._url, self._size = url, size
        self.name, self.suffix = PurePosixPath(url).name, PurePosixPath(url).suffix
        self._content = self._download() if size <= _MAX_PREFETCH_BYTES else None

    def read_bytes(self) -> bytes:
        return self._download() if self._content is None else self._content

    def open(self, mode: Literal["rb"]) -> IO[bytes]:
        if self._content is not None:
            return io.BytesIO(self._content)
        with open_filesystem(self._url, "read") as filesystem:
            stream = filesystem.open(self._url, mode, block_size=_RANGE_BLOCK_BYTES, size=self._size)
        # Convert the errors of later range requests too, or a parser would report an outage as a corrupt file.
        stream.cache.fetcher = open_filesystem(self._url, "read")(stream.cache.fetcher)
        return cast("IO[bytes]", stream)

    def _download(self) -> bytes:
        content = read_object(self._url)
        if len(content) != self._size:
            raise ObjectStoreError(
                f"{self._url} has {len(content):,} bytes, but was listed with {self._size:,}. "
                "If it was replaced during the load, load again."
            )
        return content


def fetch_files(objects: Sequence[tuple[str, int]]) -> Iterator[S3InputFile]:
    """Yield a file for each `(url, size)`, in order. Requests run concurrently, since they take longer than parsing."""
    from concurrent.futures import ThreadPoolExecutor

    with ThreadPoolExecutor(_MAX_CONCURRENT_REQUESTS) as pool:
        for chunk in batched(objects, _MAX_CONCURRENT_REQUESTS, strict=False):
            yield from pool.map(S3InputFile, *zip(*chunk, strict=True))


def _get_endpoint() -> str:
    """Return the configured endpoint. There is no default, which could send a private store's credentials to AWS."""
    endpoint = os.environ.get("AWS_ENDPOINT_URL_S3") or os.environ.get("AWS_ENDPOINT_URL") or ""
    if not re.fullmatch(r"https?://[\w.:\[\]-]+(/[\w./-]*)?", endpoint):
        raise ObjectStoreError(
            "Set AWS_ENDPOINT_URL to the object store's URL, without credentials, "
            "such as https://s3.eu-west-1.amazonaws.com or http://127.0.0.1:8333."
        )
    return endpoint


@cache
def _connect_filesystem(endpoint: str) -> Any:
    import s3fs

    # Without credentials, the client would otherwise query the EC2 instance metadata service for them.
    os.environ.setdefault("AWS_EC2_METADATA_DISABLED", "true")
    filesystem = s3fs.S3FileSystem(
        endpoint_url=endpoint,
        use_listings_cache=False,
        client_kwargs={"region_name": os.environ.get("AWS_REGION")},
        config_kwargs={"retries": {"mode": "standard", "total_max_attempts": 2}},
    )
    filesystem.connect()
    return filesystem


def _describe_error(error: Exception) -> str:
    """Describe `error` from its type and errno only, never from its text."""
    type_name = type(error).__name__
    if type_name in ("NoCredentialsError", "PartialCredentialsError"):
        return "no credentials were found. Set AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY"
    if isinstance(error, PermissionError):
        return "access denied. Check the credentials and their permissions"
    if isinstance(error, FileNotFoundError):
        return "the bucket or object does not exist"
    if "Connect" in type_name or "Timeout" in type_name:
        return "the endpoint does not respond"
    return os.strerror(error.errno) if isinstance(error, OSError) and error.errno else type_name
