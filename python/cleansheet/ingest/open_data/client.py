"""Download JSON files from the open-data server, retrying transient failures."""

import time

import msgspec
import requests
from requests.adapters import HTTPAdapter, Retry

from cleansheet.errors import CleansheetError

MAX_CONNECTIONS = 8
MAX_RETRIES = 3
BACKOFF_S = 0.5
CONNECT_TIMEOUT_S = 4
READ_TIMEOUT_S = 10
RETRY_STATUSES = (408, 429, 500, 502, 503, 504)


class DownloadError(CleansheetError):
    """One file cannot be downloaded. The message is the reason, without the file's name."""


class ServerUnavailableError(DownloadError):
    """The server or the network failed, so other downloads are likely to fail too."""


def is_json_list(content: bytes) -> bool:
    """Return whether `content` is a complete JSON list, as every open-data file is."""
    try:
        msgspec.json.decode(content, type=list[msgspec.Raw])
    except msgspec.DecodeError:
        return False
    return True


class OpenDataClient(requests.Session):
    """An HTTP session for `url`, which is open-data's `data` directory or a mirror of it."""

    def __init__(self, url: str) -> None:
        super().__init__()
        self.url = url.rstrip("/")
        retry = Retry(
            total=MAX_RETRIES,
            # Each of these retries can take a full timeout, and an unreachable server should be reported quickly.
            connect=1,
            read=1,
            backoff_factor=BACKOFF_S,
            status_forcelist=RETRY_STATUSES,
            raise_on_status=False,
            # Retry-After can be an hour, which would look like a hang. Running the command again loses nothing.
            respect_retry_after_header=False,
        )
        for scheme in ("http://", "https://"):
            self.mount(scheme, HTTPAdapter(max_retries=retry, pool_maxsize=MAX_CONNECTIONS))

    def fetch_file(self, path: str) -> bytes:
        """Return the content of the JSON list at `path`, or raise DownloadError once the retries are exhausted."""
        # urllib3's Retry ends when the headers arrive, so a truncated body needs its own retry loop.
        for attempt in range(MAX_RETRIES + 1):
            time.sleep(BACKOFF_S * attempt)
            with self._open_response(path) as response:
                try:
                    if is_json_list(response.content):
                        return response.content
                    reason = "the response is not a JSON list"
                except requests.RequestException:
                    reason = "the response was truncated"
        raise DownloadError(reason)

    def _open_response(self, path: str) -> requests.Response:
        try:
            response = self.get(f"{self.url}/{path}", stream=True, timeout=(CONNECT_TIMEOUT_S, READ_TIMEOUT_S))
        except requests.exceptions.SSLError as error:
            raise ServerUnavailableError("the TLS connection to the server failed") from error
        except ValueError as error:
            raise DownloadError("the URL is not a valid http:// or https:// URL") from error
        except requests.RequestException as error:
            raise ServerUnavailableError("the server cannot be reached") from error
        if response.ok:
            return response
        response.close()
        error_type = ServerUnavailableError if response.status_code in RETRY_STATUSES else DownloadError
        raise error_type(f"the server returned HTTP {response.status_code} {response.reason}")
