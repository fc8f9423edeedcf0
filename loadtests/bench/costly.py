"""The costliest requests that the limits allow, and callers who hang up on their searches."""

import json
import socket
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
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
    path: str
    body: bytes
    callers: int
    read_after_s: float = 0


class _Outcome(NamedTuple):
    statuses: Counter[str]
    slowest_probe_ms: float
    peak_mib: float


def costly_section(games: Games) -> str:
    """The worst of each kind's cases."""
    kinds: dict[str, Iterable[Case]] = {
        "None": [Case("/v1/status", b"", 0)],
        "JSON of up to 5 MiB that is all empty or nested lists": _json_cases(),
        "Batches of about 250,000 `plies`": _batch_cases(),
        "5 MiB of PGN games, from up to 20 clients": _file_cases(games),
        "One PGN game with the largest tree, comment or tag": _game_cases(),
        "A PNG of 2,048 pixels with 64 arrows": _picture_cases(),
        f"{_MAX_PLIES:,} `plies`, left unread for {_SLOW_READER_WAIT_S} s": [
            Case("/v1/legal-moves", _json(**_long_game(_MAX_PLIES)), 60, _SLOW_READER_WAIT_S)
        ],
    }
    rows: list[list[str | float]] = []
    for kind, cases in kinds.items():
        each_statuses, waits_ms, peaks_mib = zip(*map(_measure, cases), strict=True)
        statuses = sum(each_statuses, Counter[str]())
        counts = ", ".join(f"{count} of {status}" for status, count in sorted(statuses.items()))
        rows.append([kind, counts, max(waits_ms), max(peaks_mib)])
    return table(["Requests", "Statuses", "Slowest probe, ms", "Peak, MiB"], rows)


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


def _json_cases() -> Iterator[Case]:
    room = _BODY_BYTES - len(b'{"moves":[]}')
    for depth in (1, 200, room // 2):
        nest = b"[" * depth + b"]" * depth
        arrays = b",".join([nest] * ((room + 1) // (len(nest) + 1)))
        yield Case("/v1/status", b'{"moves":[%b]}' % arrays, 4)
    arrays = b",".join([b"[]"] * (_PGN_BYTES // 3 - len(b'{"pgn":[]}')))
    yield Case("/v1/pgn/import", b'{"pgn":[%b]}' % arrays, 2)


def _batch_cases() -> Iterator[Case]:
    for plies, count in [(_MAX_PLIES, 12), (2_500, _MAX_BATCH)]:
        entry = {"path": "/v1/legal-moves", "body": _long_game(plies)}
        yield Case("/v1/batch", _json(requests=[entry] * count), 2)


def _file_cases(games: Games) -> Iterator[Case]:
    for comment in ("", "{[%eval 0.17] [%clk 0:03:00]}"):
        pgn = _largest_pgn(games, comment)
        for callers in (2, 20):
            yield Case("/v1/pgn/import", pgn, callers)
        yield Case(_IMPORT_TREES, pgn, 2)


def _game_cases() -> Iterator[Case]:
    """An emoji makes each character of the text take four bytes."""
    variation = f"(d4 $1 {{😀{'ab ' * 10}}})".encode()
    yield Case(_IMPORT_TREES, b"e4" + variation * (_MAX_TREE_MOVES - 1), 2)
    yield Case(_IMPORT_TREES, "e4 {😀".encode() + b"ab\n" * (_PGN_BYTES // 3 - 4) + b"}", 2)
    yield Case(_IMPORT_TREES, _json(pgn=f'[White "😀{"a" * (_PGN_BYTES - 100)}"] e4 *'), 2)
    line = [{"san": san, "comment": f"😀{'ab ' * 10}"} for san in ("d4", "d5", "c4")]
    tree = [{"san": "e4", "variations": [line] * (_MAX_TREE_MOVES // len(line) - 1)}]
    yield Case("/v1/pgn/export", _json(tree=tree), 2)


def _picture_cases() -> Iterator[Case]:
    arrows = ",".join(f"{origin}1{target}8" for origin in "abcdefgh" for target in "abcdefgh")
    yield Case(f"/v1/board.png?size=2048&arrows={arrows}", b"", 8)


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


def _measure(case: Case) -> _Outcome:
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
        return _Outcome(statuses, max(waits_ms), server.worker_peak_mib())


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
