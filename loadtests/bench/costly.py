"""The costliest requests that the limits allow, and callers who hang up on their searches."""

import json
import socket
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from http import HTTPStatus
from itertools import cycle
from typing import NamedTuple

from chess_rules import Game, write_pgn
from loadtests.bench.games import Games
from loadtests.bench.measuring import figure, table
from loadtests.servers import Server, serving

_BODY_BYTES = 1 << 20
_PGN_BYTES = 5 << 20
_MAX_PLIES = 20_000
_MAX_BATCH = 100
_MAX_TREE_MOVES = 30_000
_IMPORT_TREES = "/v1/pgn/import?annotations=true"

_LEAVERS = 8  # as many deep searches as one worker admits, running and queued
_SETTLE_S = 0.5
_PROBE_PAUSE_S = 0.01
_REPLY_TIMEOUT_S = 120
_SLOW_READER_WAIT_S = 6
_SLOW_READER_BUFFER_BYTES = 4096
_CHUNK_BYTES = 1 << 16


class Case(NamedTuple):
    name: str
    path: str
    body: bytes
    callers: int
    read_after_s: float = 0


def costly_section(games: Games) -> str:
    heads = ["Request", "At once", "Statuses", "Slowest probe, ms", "Peak, MiB"]
    return table(heads, map(_measure, _cases(games)))


def hangups_section(games: Games) -> str:
    with serving(1) as server:
        alone_ms = _wait_for_a_search_ms(server)
        with ExitStack() as callers:
            for _ in range(_LEAVERS):
                link = callers.enter_context(closing(server.connect()))
                link.request("POST", "/v1/ai/analysis", _json(max_time_ms=10_000))
            time.sleep(_SETTLE_S)
        after_ms = _wait_for_a_search_ms(server)
    return table(
        ["A short analysis is asked for", "Served after, ms"],
        [["on an idle worker", alone_ms], [f"when {_LEAVERS} callers have just hung up", after_ms]],
    )


def _cases(games: Games) -> Iterator[Case]:
    yield Case("None", "/v1/status", b"", 0)

    room = _BODY_BYTES - len(b'{"moves":[]}')
    for name, depth in [("Empty JSON arrays", 1), ("JSON arrays nested 200 deep", 200)]:
        nest = b"[" * depth + b"]" * depth
        arrays = b",".join([nest] * (room // (len(nest) + 1)))
        yield Case(f"{name}, 1 MiB", "/v1/status", b'{"moves":[%b]}' % arrays, 4)
    arrays = b",".join([b"[]"] * (_PGN_BYTES // 3 - len(b'{"pgn":[]}')))
    yield Case("Empty JSON arrays, 5 MiB", "/v1/pgn/import", b'{"pgn":[%b]}' % arrays, 2)
    deepest = b"[" * (room // 2) + b"]" * (room // 2)
    yield Case("One nest of JSON arrays, 1 MiB", "/v1/status", b'{"moves":%b}' % deepest, 4)

    for plies, count in [(_MAX_PLIES, 12), (2_500, _MAX_BATCH)]:
        entry = {"path": "/v1/legal-moves", "body": _long_game(plies)}
        name = f"A batch of {count} games of {plies:,} `plies`"
        yield Case(name, "/v1/batch", _json(requests=[entry] * count), 2)

    for kind, comment in [("bare", ""), ("annotated", "{[%eval 0.17] [%clk 0:03:00]}")]:
        pgn = _largest_pgn(games, comment)
        for callers in (2, 20):
            yield Case(f"5 MiB of {kind} PGN games", "/v1/pgn/import", pgn, callers)
        yield Case(f"5 MiB of {kind} PGN games, as trees", _IMPORT_TREES, pgn, 2)
    # An emoji makes each character of the text take four bytes.
    variation = f"(d4 $1 {{😀{'ab ' * 10}}})".encode()
    widest = b"e4" + variation * (_MAX_TREE_MOVES - 1)
    yield Case(f"One PGN game with a tree of {_MAX_TREE_MOVES:,} moves", _IMPORT_TREES, widest, 2)
    wordiest = "e4 {😀".encode() + b"ab\n" * (_PGN_BYTES // 3 - 4) + b"}"
    yield Case("One PGN game with a comment of 5 MiB", _IMPORT_TREES, wordiest, 2)
    tagged = {"pgn": f'[White "😀{"a" * (_PGN_BYTES - 100)}"] e4 *'}
    yield Case("One PGN game with a tag of 5 MiB, in JSON", _IMPORT_TREES, _json(**tagged), 2)

    arrows = ",".join(f"{origin}1{target}8" for origin in "abcdefgh" for target in "abcdefgh")
    picture = f"/v1/board.png?size=2048&arrows={arrows}"
    yield Case("A PNG of 2,048 pixels with 64 arrows", picture, b"", 8)

    name = f"{_MAX_PLIES:,} `plies`, left unread for {_SLOW_READER_WAIT_S} s"
    yield Case(name, "/v1/legal-moves", _json(**_long_game(_MAX_PLIES)), 60, _SLOW_READER_WAIT_S)


def _long_game(plies: int) -> dict[str, object]:
    return {"history": "Nf3 Nf6 Ng1 Ng8 " * (plies // 4), "draw_rules": "off", "plies": True}


def _largest_pgn(games: Games, comment: str) -> bytes:
    """Each game has its tags, and `comment` after every move."""

    def written(game: Game) -> bytes:
        tags = write_pgn(game).partition("\n\n")[0]
        moves = (
            f"{'' if ply % 2 else f'{ply // 2 + 1}. '}{san}{comment}"
            for ply, san in enumerate(game.history_san)
        )
        return f"{tags}\n\n{' '.join(moves)} *\n\n".encode()

    file = bytearray()
    for text in cycle(map(written, games.games)):
        if len(file) + len(text) > _PGN_BYTES:
            break
        file += text
    return bytes(file)


def _measure(case: Case) -> list[str | float]:
    """On a fresh worker, since a peak never falls."""
    with serving(1) as server, _searches_in_every_lane(server):
        waits_ms: list[float] = []

        def probe() -> None:
            started = time.perf_counter()
            if (status := _ask(server, "GET", "/healthz")) != HTTPStatus.OK:
                raise SystemExit(f"/healthz gave {status}.")
            waits_ms.append(1000 * (time.perf_counter() - started))
            time.sleep(_PROBE_PAUSE_S)

        def call(_: int) -> str:
            try:
                method = "POST" if case.body else "GET"
                return str(_ask(server, method, case.path, case.body, case.read_after_s))
            except ConnectionError:
                return "closed"

        with _repeating(probe), ThreadPoolExecutor(max(case.callers, 1)) as pool:
            time.sleep(_SETTLE_S)
            statuses = Counter(pool.map(call, range(case.callers)))
        counts = ", ".join(f"{count} of {status}" for status, count in sorted(statuses.items()))
        return [case.name, case.callers, counts, max(waits_ms), server.worker_peak_mib()]


@contextmanager
def _searches_in_every_lane(server: Server) -> Iterator[None]:
    def searching(path: str, **members: object) -> Callable[[], None]:
        def search() -> None:
            status = _ask(server, "POST", path, _json(moves="e4 e5", **members))
            if status not in (HTTPStatus.OK, HTTPStatus.SERVICE_UNAVAILABLE):
                raise SystemExit(f"{path} gave {status}.")
            time.sleep(_PROBE_PAUSE_S)

        return search

    deep = searching("/v1/ai/analysis", max_time_ms=300)
    light = searching("/v1/ai/move", level=1), searching("/v1/ai/hint")
    review = searching("/v1/ai/game-review")
    with _repeating(*light, deep, deep, review, review):
        yield


@contextmanager
def _repeating(*steps: Callable[[], None]) -> Iterator[None]:
    """Each step runs again and again in a thread of its own."""
    stop = threading.Event()

    def repeat(step: Callable[[], None]) -> None:
        while not stop.is_set():
            step()

    with ThreadPoolExecutor(len(steps)) as pool:
        running = [pool.submit(repeat, step) for step in steps]
        try:
            yield
        finally:
            stop.set()
    for each in running:
        each.result()


def _wait_for_a_search_ms(server: Server) -> float:
    """It asks again while the service is busy."""
    started = time.perf_counter()
    while (status := _ask(server, "POST", "/v1/ai/analysis", _json(depth=2))) != HTTPStatus.OK:
        waited_s = time.perf_counter() - started
        if status != HTTPStatus.SERVICE_UNAVAILABLE or waited_s > _REPLY_TIMEOUT_S:
            raise SystemExit(f"An analysis gave {status} after {figure(waited_s)} s.")
        time.sleep(_PROBE_PAUSE_S)
    return 1000 * (time.perf_counter() - started)


def _ask(server: Server, method: str, path: str, body: bytes = b"", read_after_s: float = 0) -> int:
    with closing(server.connect()) as link:
        link.timeout = _REPLY_TIMEOUT_S
        link.connect()
        if read_after_s:  # or the kernel would take much of the reply off the server's hands
            link.sock.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, _SLOW_READER_BUFFER_BYTES)
        link.request(method, path, body)
        time.sleep(read_after_s)
        reply = link.getresponse()
        # A slow reader gives up once it has seen the status.
        while not read_after_s and reply.read(_CHUNK_BYTES):
            pass
        return reply.status


def _json(**members: object) -> bytes:
    return json.dumps(members, separators=(",", ":")).encode()
