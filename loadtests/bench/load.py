"""Three kinds of load: flat out with wrk, a paced probe, and searches that arrive at a set rate."""

import json
import re
import shutil
import statistics
import subprocess
import tempfile
import threading
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from http import HTTPStatus
from http.client import HTTPConnection
from itertools import cycle
from typing import Any, NamedTuple

from loadtests.servers import Server

Bodies = Sequence[dict[str, Any]]

_PROBE_PAUSE_S = 0.004
_MAX_SEARCHERS = 64
_WRK_SCRIPT = """
local bodies, index = {%s}, 0
function request()
  index = index %% #bodies + 1
  return wrk.format("POST", nil, {["Content-Type"] = "application/json"}, bodies[index])
end
function done(summary)
  local e = summary.errors
  print("RESULT", summary.requests / summary.duration * 1e6,
    e.connect + e.read + e.write + e.status + e.timeout)
end
"""


class Result(NamedTuple):
    per_second: float
    p50_ms: float
    p99_ms: float


def flat_out(server: Server, path: str, bodies: Bodies, seconds: int, connections: int) -> float:
    """Requests per second."""
    if not shutil.which("wrk"):
        raise SystemExit("This section needs the program wrk.")
    with tempfile.NamedTemporaryFile("w", suffix=".lua") as script:
        script.write(_WRK_SCRIPT % ",".join(f"[==[{json.dumps(body)}]==]" for body in bodies))
        script.flush()
        command = ["wrk", "-t1", f"-c{connections}", f"-d{seconds}s", "--timeout", "30s"]
        report = subprocess.check_output(
            [*command, "-s", script.name, server.url + path], text=True
        )
    per_second, errors = map(float, re.findall(r"RESULT(.*)", report)[0].split())
    if errors:
        raise SystemExit(f"Requests to {path} failed:\n{report}")
    return per_second


def one_at_a_time(
    server: Server, path: str, bodies: Bodies, seconds: float, pause_s: float = _PROBE_PAUSE_S
) -> Result:
    """`per_second` leaves the pauses out."""
    waits_ms: list[float] = []
    until = time.monotonic() + seconds
    with closing(server.connect()) as link:
        for body in cycle(bodies):
            started = time.perf_counter()
            if (status := post(link, path, body)) != HTTPStatus.OK:
                raise SystemExit(f"{path} gave {status}.")
            waits_ms.append(1000 * (time.perf_counter() - started))
            if time.monotonic() > until and len(waits_ms) > 1:
                break
            time.sleep(pause_s)
    percentiles = statistics.quantiles(waits_ms, n=100, method="inclusive")
    return Result(1000 / statistics.mean(waits_ms), percentiles[49], percentiles[98])


@contextmanager
def searches_arriving(server: Server, bodies: Bodies, per_second: float) -> Iterator[Counter[int]]:
    """Sends them whether or not earlier ones were answered. Their statuses are counted on exit."""
    statuses: Counter[int] = Counter()
    stop = threading.Event()

    def ask(body: dict[str, Any]) -> int:
        with closing(server.connect()) as link:
            return post(link, "/v1/ai/move", body)

    def arrivals() -> Iterator[dict[str, Any]]:
        for body in cycle(bodies):
            yield body
            if stop.wait(1 / per_second):
                return

    with ThreadPoolExecutor(_MAX_SEARCHERS) as pool:
        sending = pool.submit(lambda: statuses.update(pool.map(ask, arrivals())))
        try:
            yield statuses
        finally:
            stop.set()
            sending.result()
    if unexpected := set(statuses) - {HTTPStatus.OK, HTTPStatus.SERVICE_UNAVAILABLE}:
        raise SystemExit(f"Searches got {unexpected}.")


def post(link: HTTPConnection, path: str, body: dict[str, Any]) -> int:
    link.request("POST", path, json.dumps(body).encode())
    reply = link.getresponse()
    reply.read()
    return reply.status
