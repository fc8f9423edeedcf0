"""The review of a whole game: beside Stockfish, and as other callers feel it."""

import statistics
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from http import HTTPStatus
from itertools import cycle
from threading import Event
from typing import Any

import chess
import chess.engine
import psutil

from loadtests.bench import load
from loadtests.bench.games import PLIES, Games
from loadtests.bench.library import stockfish_program
from loadtests.bench.measuring import table
from loadtests.servers import Server, serving

_PATH = "/v1/ai/game-review"
_GAMES = 5
_PEER_NODES = 40_000
_REVIEWERS = 3
_PROBE_S = 2


def review_section(games: Games) -> str:
    return f"{_cost(games)}\n\n{_neighbours(games)}"


def _cost(games: Games) -> str:
    ours, with_puzzles, theirs = [], [], []
    with serving(1) as server, chess.engine.SimpleEngine.popen_uci(stockfish_program()) as peer:
        for body in games.requests()[:_GAMES]:
            ours.append(_seconds(server, body))
            with_puzzles.append(_seconds(server, body | {"puzzles": True}))
            theirs.append(_peer_seconds(peer, body["history"]))
        name = peer.id["name"]
    rows = {"chess-service": ours, "chess-service, with `puzzles`": with_puzzles, name: theirs}
    medians = {label: statistics.median(seconds) for label, seconds in rows.items()}
    return table(
        [f"Seconds for {PLIES} plies", "Median", "Slowest", "Against the peer"],
        ([label, each, max(rows[label]), each / medians[name]] for label, each in medians.items()),
    )


def _seconds(server: Server, body: dict[str, Any]) -> float:
    started = time.perf_counter()
    _review(server, body)
    return time.perf_counter() - started


def _peer_seconds(peer: chess.engine.SimpleEngine, history: list[str]) -> float:
    board, game = chess.Board(), object()
    for move in history:
        board.push_uci(move)
    started = time.perf_counter()
    while board.move_stack:
        peer.analyse(board, chess.engine.Limit(nodes=_PEER_NODES), game=game)
        board.pop()
    return time.perf_counter() - started


def _neighbours(games: Games) -> str:
    stages = games.at_every_stage()
    probes = {"`/v1/legal-moves`": ("/v1/legal-moves", games.requests())}
    for level in (4, 6, 8):
        probes[f"A move at level {level}"] = (
            "/v1/ai/move",
            [stages[1] | {"level": level, "seed": 1}],
        )

    def waits_ms(server: Server) -> list[float]:
        return [load.one_at_a_time(server, *probe, _PROBE_S).p50_ms for probe in probes.values()]

    with serving(1) as server:
        (worker,) = psutil.Process(server.pid).children()
        worker.cpu_affinity(worker.cpu_affinity()[:1])  # its threads start later, and inherit this
        idle = waits_ms(server)
        with _reviews_arriving(server, games.requests()):
            busy = waits_ms(server)
    return table(
        ["Request", "Median wait beside reviews, against alone"],
        ([name, beside / alone] for name, alone, beside in zip(probes, idle, busy, strict=True)),
    )


@contextmanager
def _reviews_arriving(server: Server, bodies: list[dict[str, Any]]) -> Iterator[None]:
    stop = Event()

    def keep_asking() -> None:
        games = cycle(bodies)
        while not stop.is_set():
            _review(server, next(games))

    with ThreadPoolExecutor(_REVIEWERS) as pool:
        reviewers = [pool.submit(keep_asking) for _ in range(_REVIEWERS)]
        try:
            yield
        finally:
            stop.set()
    for reviewer in reviewers:
        reviewer.result()


def _review(server: Server, body: dict[str, Any]) -> None:
    with closing(server.connect()) as link:
        if (status := load.post(link, _PATH, body)) != HTTPStatus.OK:
            raise SystemExit(f"{_PATH} gave {status}.")
