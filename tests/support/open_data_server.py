"""Serve a directory over HTTP on loopback as a mock of StatsBomb's open data, with fault injection."""

import threading
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

DISCONNECT = "disconnect"  # Declare the full Content-Length, send half of the body and close the connection.
TRUNCATE = "truncate"  # Send half of the body, with a Content-Length that matches it.
STALL = "stall"  # Send half of the body, then block until the server stops.


class _Server(ThreadingHTTPServer):
    request_queue_size = 64


@contextmanager
def serve_open_data(
    directory: Path, faults: Mapping[str, Iterable[int | str]] | None = None, request_log: list[str] | None = None
) -> Iterator[str]:
    """Yield the base URL.

    `faults` maps a path such as "events/1.json" to the responses to its successive requests: an HTTP status,
    DISCONNECT, TRUNCATE or STALL. After the last fault, the file is served. Each requested path is appended to
    `request_log`.
    """
    pending_faults = {path: iter(sequence) for path, sequence in (faults or {}).items()}
    stop_event = threading.Event()

    class Handler(SimpleHTTPRequestHandler):
        def __init__(self, *args):
            with suppress(ConnectionError):
                super().__init__(*args, directory=directory)

        def do_GET(self):
            path = self.path.removeprefix("/")
            if request_log is not None:
                request_log.append(path)
            fault = next(pending_faults.get(path, iter(())), None)
            if fault is None:
                super().do_GET()
            elif isinstance(fault, int):
                self.send_error(fault)
            else:
                body = (directory / path).read_bytes()
                partial_body = body[: len(body) // 2]
                self.send_response(200)
                self.send_header("Content-Length", str(len(partial_body if fault == TRUNCATE else body)))
                self.end_headers()
                self.wfile.write(partial_body)
                if fault == STALL:
                    stop_event.wait()

        def log_message(self, *args):
            pass

    with _Server(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, kwargs={"poll_interval": 0.01}, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            stop_event.set()
            server.shutdown()
