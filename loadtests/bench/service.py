"""The service over HTTP: beside its peers, under overload, at each level, and sized for a crowd."""

import math
import time
from functools import cache
from http import HTTPStatus

from chess_ai import LEVELS
from loadtests.bench import load, rooms
from loadtests.bench.games import Games
from loadtests.bench.measuring import Rate, comparison, interleaved, table
from loadtests.mix import LEVEL_SHARES
from loadtests.servers import Server, serving

PLAYERS = 100_000
SECONDS_A_MOVE = 10
UTILISATION = 0.6  # the autoscaler's target
CORES_A_POD = 2

_RULES = "/v1/legal-moves"
_PEER = ("gunicorn", "loadtests.bench.peer_app:app", "--worker-class=gevent", "--log-level=error")
_CONNECTIONS = 8
_OVERLOAD = 3
_QUEUE_FILLS_S = 2


def http_section(games: Games) -> str:
    ours, peer, bare = _beside_peers(games)
    return comparison(
        [
            ("requests", ours, "Flask with python-chess", peer),
            ("requests", ours, "Flask doing no chess", bare),
        ]
    )


def overload_section(games: Games) -> str:
    bodies = games.requests()
    rows: list[list[str | float]] = []
    searches = [game | {"level": len(LEVELS)} for game in games.at_every_stage()]
    for workers in (1, 2):
        demand = _OVERLOAD * workers * _levels(games)[len(LEVELS)].per_second
        with serving(workers) as server:
            rows.append([workers, "idle", *_rules_figures(server, bodies, workers), ""])
            with load.searches_arriving(server, searches, demand) as statuses:
                time.sleep(_QUEUE_FILLS_S)
                figures = _rules_figures(server, bodies, workers)
            refused = f"{statuses[HTTPStatus.SERVICE_UNAVAILABLE]} of {statuses.total()}"
            rows.append([workers, "saturated", *figures, refused])
    heads = ["Workers", "AI", "Paced p50, ms", "Paced p99, ms", "Flat out, per second"]
    heads += ["Per worker", "p50, ms", "p99, ms", "Searches refused"]
    return table(heads, rows)


def levels_section(games: Games) -> str:
    return table(
        ["Level", "Moves per second", "p50, ms", "p99, ms"],
        ([level, *result] for level, result in _levels(games).items()),
    )


def capacity_section(games: Games) -> str:
    moves = PLAYERS / SECONDS_A_MOVE
    loads = [("the players' own moves", moves, _beside_peers(games)[0])]
    for level, result in _levels(games).items():
        share = LEVEL_SHARES[level]
        loads.append((f"level {level}, {share}% of games", moves * share / 100, result.per_second))
    cores = sum(demand / rate for _, demand, rate in loads)
    pods = math.ceil(cores / UTILISATION / CORES_A_POD)
    rows: list[list[str | float]] = [[name, demand, demand / rate] for name, demand, rate in loads]
    rows.append(["**all**", 2 * moves, cores])
    rows.append(["instead, all in rooms", moves, moves / rooms.moves_a_core_second(games)])
    return (
        table(["Work", "Requests per second", "Busy cores"], rows)
        + f"\n\nAt {UTILISATION:.0%} utilisation, games against the AI need "
        + f"**{pods} pods** of {CORES_A_POD} cores."
    )


def _rules_figures(server: Server, bodies: load.Bodies, workers: int) -> list[float]:
    paced = load.one_at_a_time(server, _RULES, bodies, 6)
    rate, p50_ms, p99_ms = load.flat_out(server, _RULES, bodies, 3, _CONNECTIONS)
    return [paced.p50_ms, paced.p99_ms, rate, rate / workers, p50_ms, p99_ms]


@cache
def _beside_peers(games: Games) -> list[float]:
    bodies = games.requests()

    def rate(server: Server, path: str) -> Rate:
        return lambda: load.flat_out(server, path, bodies, 2, _CONNECTIONS).per_second

    with serving(1) as ours, serving(1, _PEER) as peer:
        return interleaved(rate(ours, _RULES), rate(peer, _RULES), rate(peer, "/bare"))


@cache
def _levels(games: Games) -> dict[int, load.Result]:
    results, stages = {}, games.at_every_stage()
    with serving(1) as server:
        for level in (each.level for each in LEVELS):
            bodies = [game | {"level": level, "seed": 1} for game in stages]
            seconds = 8 if level == len(LEVELS) else 2
            results[level] = load.one_at_a_time(server, "/v1/ai/move", bodies, seconds, pause_s=0)
    return results
