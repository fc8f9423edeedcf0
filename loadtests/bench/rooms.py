"""Live games with both players' streams open: memory, the wait for a move, and its cost."""

import json
import resource
import statistics
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from http import HTTPStatus
from http.client import HTTPConnection
from itertools import cycle, islice
from typing import Any

from chess_rules import Game
from loadtests.bench.games import PLIES, Games
from loadtests.bench.measuring import table
from loadtests.servers import SERVICE, Server, serving, store_of_rooms
from loadtests.streams import rooms_at

GAMES = 1000

_GAMES_FOR_COST = 300
_PLIES_PLAYED = range(PLIES - 3, PLIES)  # the last ones of each game; the clocks run for the third


@dataclass(frozen=True)
class _Table:
    game: Game
    path: str
    seats: list[str]
    streams: list[Iterator[dict[str, Any]]]

    def deliver(self, link: HTTPConnection, ply: int) -> None:
        """Plays a move, and waits until both streams have it."""
        sent = {"seat": self.seats[ply % 2], "move": self.game.history[ply], "ply": ply}
        version = _post(link, f"{self.path}/move", **sent)["room"]["version"]
        for stream in self.streams:
            next(room for room in stream if room["version"] == version)


def rooms_section(games: Games) -> str:
    heads = ["Store", "Peak, MiB", "p50, ms", "p99, ms", "p99, against `/v1/move`"]
    return table(heads, ([name, *_crowd(games, name.lower())] for name in ("SQLite", "Redis")))


def moves_a_core_second(games: Games) -> float:
    """As among many replicas, where a move and each of its streams meet a different worker."""
    with store_of_rooms("redis") as store, ExitStack() as stack:
        servers = [stack.enter_context(serving(1, (*SERVICE, "--rooms", store))) for _ in range(3)]
        link = stack.enter_context(closing(servers[0].connect()))
        tables = stack.enter_context(_tables(games, _GAMES_FOR_COST, link, servers[1:]))
        before_s = sum(each.worker_cpu_s() for each in servers)
        for ply in _PLIES_PLAYED:
            for each in tables:
                each.deliver(link, ply)
        spent_s = sum(each.worker_cpu_s() for each in servers) - before_s
    return len(tables) * len(_PLIES_PLAYED) / spent_s


def _crowd(games: Games, kind: str) -> list[float]:
    live_ms, stateless_ms = [], []
    with (
        store_of_rooms(kind) as store,
        serving(1, (*SERVICE, "--rooms", store)) as server,
        closing(server.connect()) as link,
        _tables(games, GAMES, link, [server, server]) as tables,
    ):
        for ply in _PLIES_PLAYED:
            for each in tables:
                history = each.game.history
                started = time.perf_counter()
                each.deliver(link, ply)
                delivered = time.perf_counter()
                _post(link, "/v1/move", history=history[:ply], move=history[ply], draw_rules="off")
                live_ms.append(1000 * (delivered - started))
                stateless_ms.append(1000 * (time.perf_counter() - delivered))
        peak_mib = server.worker_peak_mib()
    live, stateless = (statistics.quantiles(each, n=100) for each in (live_ms, stateless_ms))
    return [peak_mib, live[49], live[98], live[98] / stateless[98]]


@contextmanager
def _tables(
    games: Games, count: int, link: HTTPConnection, followed_on: Sequence[Server]
) -> Iterator[list[_Table]]:
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, 3 * count), hard))
    with ExitStack() as stack:
        tables = []
        for game in islice(cycle(games.games), count):
            start = {"history": game.history[: _PLIES_PLAYED[0]], "draw_rules": "off"}
            white = _post(link, "/v1/rooms", **start, colour="white", clock={"initial_s": 3600})
            path = f"/v1/rooms/{white['room']['id']}"
            seats = [white["seat"], _post(link, f"{path}/join")["seat"]]
            streams = [
                stack.enter_context(rooms_at(f"{on.url}{path}/events")) for on in followed_on
            ]
            for stream in streams:
                next(stream)
            tables.append(_Table(game, path, seats, streams))
        yield tables


def _post(link: HTTPConnection, path: str, **members: Any) -> Any:
    link.request("POST", path, json.dumps(members).encode())
    reply = link.getresponse()
    if reply.status not in (HTTPStatus.OK, HTTPStatus.CREATED):
        raise SystemExit(f"{path} gave {reply.status}: {reply.read().decode()}")
    return json.load(reply)
