"""Benchmark the app's pages on a real server, from the client's request to the last message of the response."""

import contextlib
import socket
import statistics
import subprocess
import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks.inputs import Inputs
from benchmarks.rows import CLEANSHEET, FULL_SAMPLE, SHOTS_SAMPLE, Row, build_lake
from benchmarks.timing import Timing

_PAGES = ("league", "keeper", "compare", "match", "penalties", "shot", "models", "data")
_TARGET = Timing(1.0)
_RESPONSE_TIMEOUT_S = 60


def benchmark_app(inputs: Inputs, run_count: int) -> Iterator[Row]:
    """Time each page on a small and a large lake."""
    input_directories = {
        "one match": inputs.replicate_matches(FULL_SAMPLE, 1),
        "1,392 matches": inputs.unpack_sample(SHOTS_SAMPLE),
    }
    for size_label, input_directory in input_directories.items():
        with _serve_app(build_lake(inputs, input_directory)) as port:
            for page in _PAGES:
                # Charts are cached by URL, so each run uses a different query string.
                seconds = statistics.median(_time_page(port, page, f"run={index}") for index in range(run_count))
                yield Row(f"app, the {page} page, {size_label}", Timing(seconds), "1 s", _TARGET, min_ratio=1)


@contextlib.contextmanager
def _serve_app(home: Path) -> Iterator[int]:
    """Serve the lake in `home` on a free loopback port, and yield the port."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = [str(CLEANSHEET), "app", "--home", str(home), "--port", str(port), "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            if not any(f":{port}" in line for line in server.stdout or ()):
                raise RuntimeError(f"The app exited before it listened on port {port}.")
            yield port
        finally:
            server.kill()


def _time_page(port: int, page: str, query_string: str) -> float:
    """Request `page` over Streamlit's WebSocket protocol, and return the seconds until its script finishes."""
    from streamlit.proto.BackMsg_pb2 import BackMsg
    from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
    from websockets.sync.client import connect

    request = BackMsg(rerun_script={"page_name": page, "query_string": query_string})
    with connect(f"ws://127.0.0.1:{port}/_stcore/stream", proxy=None, max_size=None) as websocket:
        start_time = time.perf_counter()
        websocket.send(request.SerializeToString())
        while True:
            message = ForwardMsg.FromString(websocket.recv(_RESPONSE_TIMEOUT_S, decode=False))
            if message.HasField("script_finished"):
                return time.perf_counter() - start_time
            if message.delta.new_element.HasField("exception"):
                raise RuntimeError(f"The {page} page failed: {message.delta.new_element.exception.message}")
