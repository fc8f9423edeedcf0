"""Real stores, nginx before two replicas on Redis, and two players of a room over HTTP."""

import contextlib
import http.client
import json
import os
import shutil
import signal
import socket
import subprocess
from dataclasses import dataclass
from pathlib import Path

import pytest
import yaml

from support.nginx import NGINX, proxy_before
from support.servers import Server, free_port, serving, wait_for

COMPOSE = Path(__file__).parents[2] / "deploy" / "compose.yaml"
REDIS = shutil.which("redis-server")

needs_redis = pytest.mark.skipif(not REDIS, reason="redis-server is not installed")
needs_cluster = pytest.mark.skipif(not (REDIS and NGINX), reason="needs redis-server and nginx")
STORES = ["sqlite", pytest.param("redis", marks=needs_redis)]


class Redis:
    """redis-server with the Compose file's options. It finds its rooms again after a `kill`."""

    def __init__(self, folder):
        self.port, self._folder = free_port(), folder
        self.url = f"redis://127.0.0.1:{self.port}/0"

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.kill()

    def start(self):
        command = yaml.safe_load(COMPOSE.read_text())["services"]["rooms"]["command"]
        command += ["--bind", "127.0.0.1", "--port", str(self.port), "--dir", self._folder]
        self.process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
        wait_for(self._answers)

    def kill(self):
        self.process.kill()
        self.process.wait()

    def _answers(self):
        with contextlib.suppress(OSError), socket.create_connection(("127.0.0.1", self.port)) as to:
            to.sendall(b"PING\r\n")
            return to.recv(100) == b"+PONG\r\n"
        return False


@contextlib.contextmanager
def store_url(kind, folder):
    if kind == "sqlite":
        yield f"sqlite:///{folder}/rooms.db"
    else:
        with Redis(folder) as redis:
            yield redis.url


@dataclass
class Cluster:
    proxy: Server
    replicas: list[Server]
    redis: Redis

    def kill(self, index):
        """That replica dies without warning, with its workers."""
        os.killpg(self.replicas[index].process.pid, signal.SIGKILL)
        self.replicas[index].process.wait()


@contextlib.contextmanager
def cluster(folder, **environment):
    """The Compose file's arrangement, on loopback. Mark its tests with `needs_cluster`."""
    with (
        Redis(folder) as redis,
        serving(CHESS_ROOMS=redis.url, **environment) as first,
        serving(CHESS_ROOMS=redis.url, **environment) as second,
        proxy_before([first, second], folder) as proxy,
    ):
        yield Cluster(proxy, [first, second], redis)


class Table:
    """A room with both seats taken. Set `server` to go on through another one."""

    def __init__(self, server, prefix="", headers=None, **members):
        self.server, self._headers = server, headers or {}
        self.path = f"{prefix}/v1/rooms"
        created = self.post("", colour="white", **members)
        assert created.status == 201, created.body
        self.id = created.json["room"]["id"]
        self.path += f"/{self.id}"
        self.seats = [created.json["seat"], self.post("/join").json["seat"]]

    def post(self, route, **members):
        return self.server.send("POST", self.path + route, json.dumps(members), self._headers)

    def room(self):
        return self.server.send("GET", self.path, headers=self._headers).json["room"]

    def move(self, move, ply):
        return self.post("/move", seat=self.seats[ply % 2], move=move, ply=ply)

    def play(self, moves):
        for ply, move in enumerate(moves.split(), len(self.room()["game"]["history"])):
            reply = self.move(move, ply)
            assert reply.status == 200, reply.body
        return reply.json["room"]

    @contextlib.contextmanager
    def events(self, server=None, query=""):
        """The rooms on a stream. Its timeout is shorter than any fallback for a lost wake-up."""
        server = server or self.server
        link = http.client.HTTPConnection("127.0.0.1", server.port, timeout=8)
        with contextlib.closing(link):
            link.request(
                "GET", f"{self.path}/events{query}", headers=server.headers | self._headers
            )
            with link.getresponse() as reply:
                assert reply.status == 200, reply.read()
                yield (json.loads(line[5:]) for line in reply if line.startswith(b"data:"))
