"""Starts servers on loopback, and reads their workers' memory."""

import http.client
import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

SERVICE = ("chess_service", "serve")


@dataclass(frozen=True)
class Server:
    port: int
    pid: int

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}"

    def connect(self) -> http.client.HTTPConnection:
        return http.client.HTTPConnection("127.0.0.1", self.port, timeout=30)

    def worker_mib(self) -> float:
        """The resident memory of the largest worker."""
        sizes = [worker.memory_info().rss for worker in psutil.Process(self.pid).children()]
        return float(max(sizes, default=0)) / (1 << 20)

    def worker_cpu_s(self) -> float:
        """The processor time that all workers have used."""
        return float(sum(sum(each.cpu_times()[:2]) for each in psutil.Process(self.pid).children()))

    def worker_peak_mib(self) -> float:
        """The most resident memory that the only worker has ever had. Only Linux records it."""
        (worker,) = psutil.Process(self.pid).children()
        status = Path(f"/proc/{worker.pid}/status").read_text()
        return int(re.findall(r"VmHWM:\s*(\d+) kB", status)[0]) / 1024


def free_port() -> int:
    """It is left in TIME_WAIT, so that no outgoing connection takes it before a server does."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        address = listener.getsockname()
        with socket.create_connection(address):
            listener.accept()[0].close()
        return int(address[1])


@contextmanager
def serving(workers: int, module: tuple[str, ...] = SERVICE) -> Iterator[Server]:
    """With default settings, and any flags in `module`. The access log is written to nowhere."""
    port = free_port()
    process = subprocess.Popen(
        [sys.executable, "-m", *module, "--bind", f"127.0.0.1:{port}", "--workers", str(workers)],
        env={name: value for name, value in os.environ.items() if not name.startswith("CHESS_")},
        stdout=subprocess.DEVNULL,
    )
    try:
        server = Server(port, process.pid)
        while not _is_ready(server):
            if process.poll() is not None:
                raise SystemExit("The server did not start.")
            time.sleep(0.1)
        yield server
    finally:
        process.send_signal(signal.SIGINT)
        process.wait()


@contextmanager
def store_of_rooms(kind: str) -> Iterator[str]:
    """The URL of a new store, `sqlite` or `redis`. Redis syncs each write, as in deploy/."""
    with tempfile.TemporaryDirectory() as folder:
        if kind == "sqlite":
            yield f"sqlite:///{folder}/rooms.db"
            return
        if not shutil.which("redis-server"):
            raise SystemExit("This needs the program redis-server.")
        port = free_port()
        command = ["redis-server", "--bind", "127.0.0.1", "--port", str(port), "--dir", folder]
        command += ["--appendonly", "yes", "--appendfsync", "always", "--save", ""]
        with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
            try:  # it is ready long before a server is
                yield f"redis://127.0.0.1:{port}"
            finally:
                process.kill()


def _is_ready(server: Server) -> bool:
    with suppress(ConnectionError), closing(server.connect()) as link:
        link.request("GET", "/readyz")
        return link.getresponse().status == 200
    return False
