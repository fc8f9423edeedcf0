"""What it costs to stream an analysis, and to predict a move."""

import json
import statistics
import time
from contextlib import closing
from http import HTTPStatus
from http.client import HTTPConnection
from typing import Any, NamedTuple

from loadtests.bench.games import Games
from loadtests.bench.load import Bodies
from loadtests.bench.measuring import table
from loadtests.servers import serving

_ANALYSIS = "/v1/ai/analysis"
_ANALYSED_POSITIONS = 20
_DEPTH = 14
_ROUNDS = 5


class _Kind(NamedTuple):
    """Of request."""

    path: str
    members: dict[str, Any]
    accept: str = "application/json"


class _Waits(NamedTuple):
    first_ms: float  # for the first line of the reply's body
    whole_ms: float


def analysis_section(games: Games) -> str:
    positions, streams = games.at_every_stage(), []
    with serving(1) as server, closing(server.connect()) as link:
        for lines in (1, 3):
            plain = _Kind(_ANALYSIS, {"lines": lines, "depth": _DEPTH, "max_time_ms": 10_000})
            kinds = plain, plain._replace(accept="text/event-stream")
            whole, streamed = _side_by_side(link, positions[:_ANALYSED_POSITIONS], *kinds)
            ratio = streamed.whole_ms / whole.whole_ms
            streams.append([lines, whole.whole_ms, ratio, streamed.first_ms])
        kinds = _Kind("/v1/ai/predict", {}), _Kind("/v1/ai/move", {"level": 4, "seed": 1})
        prediction, move = _side_by_side(link, positions, *kinds)
    heads = ["Lines", "Plain, ms", "Streamed, against plain", "The first depth arrives after, ms"]
    predictions: list[str | float] = [
        "`/v1/ai/predict`",
        prediction.whole_ms,
        prediction.whole_ms / move.whole_ms,
    ]
    second = table(["Request", "Wait, ms", "Against a move at level 4"], [predictions])
    return f"{table(heads, streams)}\n\n{second}"


def _side_by_side(link: HTTPConnection, positions: Bodies, *kinds: _Kind) -> list[_Waits]:
    """For each kind, the mean over the positions of the shortest waits in several rounds.

    Each request does the same work in every round, so a longer wait is the machine's doing.
    """
    shortest: list[list[_Waits]] = [[] for _ in kinds]
    for position in positions:
        rounds = [[_ask(link, kind, position) for kind in kinds] for _ in range(_ROUNDS)]
        for found, tries in zip(shortest, zip(*rounds, strict=True), strict=True):
            found.append(_Waits(*map(min, zip(*tries, strict=True))))
    return [_Waits(*map(statistics.fmean, zip(*each, strict=True))) for each in shortest]


def _ask(link: HTTPConnection, kind: _Kind, position: dict[str, Any]) -> _Waits:
    body, started = json.dumps(position | kind.members).encode(), time.perf_counter()
    link.request("POST", kind.path, body, {"Accept": kind.accept})
    reply = link.getresponse()
    reply.readline()
    first_s = time.perf_counter() - started
    reply.read()
    if reply.status != HTTPStatus.OK:
        raise SystemExit(f"{kind.path} gave {reply.status}.")
    return _Waits(1000 * first_s, 1000 * (time.perf_counter() - started))
