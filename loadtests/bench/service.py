"""The service over HTTP: beside its peers, under overload, at each level, and sized for a crowd."""

import math
import time
from functools import cache
from http import HTTPStatus
from typing import NamedTuple

from chess_ai import LEVELS
from loadtests.bench import load, rooms
from loadtests.bench.games import Games
from loadtests.bench.measuring import Rate, figure, interleaved, table
from loadtests.mix import LEVEL_SHARES
from loadtests.servers import Server, serving

PLAYERS = 100_000
SECONDS_A_MOVE = 10
UTILISATION = 0.6  # the autoscaler's target
CORES_A_POD = 2

_RULES = "/v1/legal-moves"
_OUR_WORKER = ("loadtests.bench.peer_server", "serve")
_GUNICORNS = ("gunicorn", "loadtests.bench.peer_app:app", "-k", "gevent", "--log-level=error")
_CONNECTIONS = 8
_OVERLOAD = 3
_QUEUE_FILLS_S = 2


class _Rates(NamedTuple):
    """Of one worker, in requests per second."""

    ours: float
    python_chess: float
    no_chess: float


def http_section(games: Games) -> str:
    rows: list[list[str | float]] = []
    names = [("Ours", "`chess-service serve`"), ("Gunicorn's", "Flask with our blueprint")]
    for (worker, ours), rates in zip(names, _beside_peers(games), strict=True):
        rows += [
            [worker, ours, rates.ours, 1],
            [
                worker,
                "Flask with python-chess",
                rates.python_chess,
                rates.ours / rates.python_chess,
            ],
            [worker, "Flask doing no chess", rates.no_chess, rates.ours / rates.no_chess],
        ]
    return table(["Worker", "Application", "Requests per second", "Ours against it"], rows)


def http_headline(games: Games) -> str:
    rates, _ = _beside_peers(games)
    rate, ratio = figure(rates.ours), figure(rates.ours / rates.python_chess)
    return f"{rate} requests a second on one core, {ratio} times Flask with python-chess"


def overload_section(games: Games) -> str:
    bodies = games.requests()
    searches = [game | {"level": len(LEVELS)} for game in games.at_every_stage()]
    runs = []
    for workers in (1, 2):
        demand = _OVERLOAD * workers * _levels(games)[len(LEVELS)].per_second
        with serving(workers) as server:
            runs.append((workers, "idle", _waits_and_rate(server, bodies), ""))
            with load.searches_arriving(server, searches, demand) as statuses:
                time.sleep(_QUEUE_FILLS_S)
                result = _waits_and_rate(server, bodies)
            refused = f"{statuses[HTTPStatus.SERVICE_UNAVAILABLE]} of {statuses.total()}"
            runs.append((workers, "saturated", result, refused))
    first_rate = runs[0][2].per_second
    return table(
        ["Workers", "AI", "p50, ms", "p99, ms", "Rate, against the first row", "Searches refused"],
        (
            [workers, state, result.p50_ms, result.p99_ms, result.per_second / first_rate, refused]
            for workers, state, result, refused in runs
        ),
    )


def levels_section(games: Games) -> str:
    return table(
        ["Level", "Moves per second", "p50, ms", "p99, ms"],
        ([level, *result] for level, result in _levels(games).items()),
    )


def capacity_section(games: Games) -> str:
    moves = PLAYERS / SECONDS_A_MOVE
    cores = {
        level: moves * LEVEL_SHARES[level] / 100 / result.per_second
        for level, result in _levels(games).items()
    }
    *lower, top = cores
    own_cores = moves / _beside_peers(games)[0].ours
    all_cores = own_cores + sum(cores.values())
    pods = math.ceil(all_cores / UTILISATION / CORES_A_POD)
    shares = ", ".join(f"{LEVEL_SHARES[level]}%" for level in lower)
    rows: list[list[str | float]] = [
        ["The players' own moves", own_cores],
        [f"Levels 1 to {lower[-1]}, in {shares} of games", sum(cores[each] for each in lower)],
        [f"Level {top}, in {LEVEL_SHARES[top]}% of games", cores[top]],
        [f"**All: {pods} pods** of {CORES_A_POD} cores, at {UTILISATION:.0%} load", all_cores],
        ["Instead, all in rooms", moves / rooms.moves_a_core_second(games)],
    ]
    return table(["Work", "Busy cores"], rows)


def _waits_and_rate(server: Server, bodies: load.Bodies) -> load.Result:
    """A paced client gives the waits, since those of wrk are mostly time in its own queue."""
    paced = load.one_at_a_time(server, _RULES, bodies, 6)
    return paced._replace(per_second=load.flat_out(server, _RULES, bodies, 3, _CONNECTIONS))


@cache
def _beside_peers(games: Games) -> tuple[_Rates, _Rates]:
    """On our worker, and on Gunicorn's."""
    bodies = games.requests()

    def rate(server: Server, path: str) -> Rate:
        return lambda: load.flat_out(server, path, bodies, 2, _CONNECTIONS)

    with serving(1) as ours, serving(1, _OUR_WORKER) as peers, serving(1, _GUNICORNS) as stock:
        rates = interleaved(
            rate(ours, _RULES),
            rate(peers, _RULES),
            rate(peers, "/bare"),
            rate(stock, f"/chess{_RULES}"),
            rate(stock, _RULES),
            rate(stock, "/bare"),
        )
    return _Rates(*rates[:3]), _Rates(*rates[3:])


@cache
def _levels(games: Games) -> dict[int, load.Result]:
    results, stages = {}, games.at_every_stage()
    with serving(1) as server:
        for level in (each.level for each in LEVELS):
            bodies = [game | {"level": level, "seed": 1} for game in stages]
            seconds = 8 if level == len(LEVELS) else 2
            results[level] = load.one_at_a_time(server, "/v1/ai/move", bodies, seconds, pause_s=0)
    return results
