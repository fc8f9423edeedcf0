"""Starts a server, runs a Locust scenario against it, and writes Locust's HTML report."""

import argparse
import subprocess
import sys
from contextlib import suppress
from itertools import pairwise
from pathlib import Path

from chess_service.settings import usable_cores
from loadtests.servers import SERVICE, Server, free_port, serving, store_of_rooms

# Each scenario's kinds of user, and how many there are for each of the server's workers.
SCENARIOS = {
    "players": (["Player"], 25),
    "backend": (["Backend"], 20),
    "overload": (["Swamper", "Backend"], 20),
    "rooms": (["Friends"], 25),
    "visitors": (["Visitor"], 2),
    "greedy": (["Visitor", "Greedy"], 200),
}
_MEMORY_STRETCHES = 5


def main() -> int:
    parser = argparse.ArgumentParser(
        prog="make loadtest ARGS=",
        description=__doc__,
        epilog="Other flags go to Locust, among them --think-s and --p99-ms.",
        allow_abbrev=False,
    )
    parser.add_argument("--scenario", choices=SCENARIOS, default="players")
    parser.add_argument("--seconds", type=int, default=60)
    parser.add_argument("--users", type=int, help="default: the scenario's for each worker")
    parser.add_argument("--workers", type=int, default=usable_cores(), help="of the server")
    parser.add_argument("--processes", type=int, help="run Locust distributed, with this many")
    parser.add_argument("--store", choices=["sqlite", "redis"], default="sqlite", help="of rooms")
    options, for_locust = parser.parse_known_args()

    kinds, users_per_worker = SCENARIOS[options.scenario]
    users = options.users or users_per_worker * max(options.workers, 2)
    report = Path("reports", f"{options.scenario}.html")
    report.parent.mkdir(exist_ok=True)
    command = [sys.executable, "-m", "locust", *kinds, "--headless", "--only-summary"]
    command += ["--locustfile", str(Path(__file__).with_name("locustfile.py"))]
    command += ["--users", str(users), "--spawn-rate", str(min(max(users / 2, 1), 100))]
    command += ["--run-time", str(options.seconds), "--html", str(report), "--loglevel", "WARNING"]
    if options.processes:
        port = str(free_port())
        command += ["--processes", str(options.processes), "--master-port", port]
        command += ["--master-bind-host", "127.0.0.1", "--master-bind-port", port]

    with (
        store_of_rooms(options.store) as store,
        serving(options.workers, (*SERVICE, "--rooms", store)) as server,
        subprocess.Popen([*command, "--host", server.url, *for_locust]) as locust,
    ):
        sizes = _watch_memory(server, locust)
    if len(sizes) >= _MEMORY_STRETCHES:
        bounds = [len(sizes) * n // _MEMORY_STRETCHES for n in range(_MEMORY_STRETCHES + 1)]
        peaks = [f"{max(sizes[start:end]):.1f}" for start, end in pairwise(bounds)]
        print(f"Peak MiB of the largest worker in each fifth of the run: {', '.join(peaks)}")
    print(f"{'Failed' if locust.returncode else 'Passed'}. The report is {report}.")
    return locust.returncode


def _watch_memory(server: Server, locust: subprocess.Popen[bytes]) -> list[float]:
    sizes = []
    while locust.returncode is None:
        sizes.append(server.worker_mib())
        with suppress(subprocess.TimeoutExpired):
            locust.wait(1)
    return sizes


if __name__ == "__main__":
    sys.exit(main())
