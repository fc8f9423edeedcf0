"""Starts the real service, or a real host of it, on loopback."""

import contextlib
import http.client
import json
import os
import re
import signal
import socket
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass, replace
from pathlib import Path


@dataclass
class Reply:
    status: int
    headers: http.client.HTTPMessage
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)


@dataclass
class Server:
    port: int
    process: subprocess.Popen
    log_path: Path
    caller: str | None = None

    def called_by(self, address):
        """As through a proxy, which loopback is by default."""
        return replace(self, caller=address)

    @property
    def headers(self):
        return {"X-Forwarded-For": self.caller} if self.caller else {}

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    def send(self, method, path, body=None, headers=None):
        with contextlib.closing(
            http.client.HTTPConnection("127.0.0.1", self.port, timeout=60)
        ) as link:
            link.request(method, path, body, self.headers | (headers or {}))
            reply = link.getresponse()
            return Reply(reply.status, reply.headers, reply.read())

    def get(self, path):
        return self.send("GET", path)

    def post(self, path, **members):
        return self.send("POST", path, json.dumps(members).encode())

    def connect(self):
        return socket.create_connection(("127.0.0.1", self.port), timeout=30)

    def send_raw(self, data):
        with self.connect() as link:
            link.sendall(data)
            return read_reply(link)

    def log_entries(self):
        return [json.loads(line) for line in self.log_path.read_text().splitlines()]

    def metric(self, name):
        found = re.search(rf"^{re.escape(name)} (.*)$", self.get("/metrics").body.decode(), re.M)
        return float(found[1]) if found else None

    def worker_ids(self):
        listing = subprocess.check_output(["ps", "-A", "-o", "pid=", "-o", "ppid="], text=True)
        pairs = [line.split() for line in listing.splitlines()]
        return [int(pid) for pid, parent in pairs if int(parent) == self.process.pid]


def read_reply(link):
    with contextlib.closing(http.client.HTTPResponse(link)) as reply:
        reply.begin()
        return Reply(reply.status, reply.headers, reply.read())


def wait_for(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.02)


def free_port():
    """Left in TIME_WAIT, so that for a minute only a server that names it can get it."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        address = listener.getsockname()
        with socket.create_connection(address):
            listener.accept()[0].close()
    return address[1]


def serving(*flags, workers=1, port=None, preexec_fn=None, **environment):
    port = port or free_port()
    command = [sys.executable, "-m", "chess_service", "serve", "--bind", f"127.0.0.1:{port}"]
    return running([*command, "--workers", str(workers), *flags], port, preexec_fn, **environment)


def host_site(*flags):
    """`support/host_site.py` under Gunicorn as it comes."""
    port = free_port()
    command = [sys.executable, "-m", "gunicorn", "support.host_site:app", f"-b127.0.0.1:{port}"]
    tests = str(Path(__file__).parents[1])
    return running([*command, "--no-control-socket", *flags], port, PYTHONPATH=tests)


@contextlib.contextmanager
def running(command, port, preexec_fn=None, **environment):
    with tempfile.TemporaryDirectory() as folder, Path(folder, "log").open("ab") as log:
        process = subprocess.Popen(
            command,
            env=os.environ | {"TMPDIR": folder} | environment,
            cwd=folder,
            stdout=log,
            stderr=log,
            start_new_session=True,
            preexec_fn=preexec_fn,
        )
        server = Server(port, process, Path(log.name))
        try:
            _wait_until_ready(server, environment.get("SCRIPT_NAME", ""))
            yield server
        finally:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()


def _wait_until_ready(server, prefix):
    deadline = time.monotonic() + 60
    while server.process.poll() is None and time.monotonic() < deadline:
        with contextlib.suppress(OSError):
            if server.get(f"{prefix}/readyz").status in (200, 404):  # a host has no such route
                return
        time.sleep(0.05)
    raise RuntimeError(f"The server did not start: {server.log_path.read_text()[-2000:]}")
