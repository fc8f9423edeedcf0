"""A fixed search. Its node count is a signature: a change that keeps it has changed no play."""

from typing import NamedTuple

from chess_ai.engine.deepening import MAX_DEPTH, Limits
from chess_ai.engine.pool import borrowed_engine
from chess_rules import Game
from chess_rules.inner import read_integer

DEPTH = 16

_GAMES = (
    {"moves": "e4 e5 Nf3 Nc6 Bb5 a6 Ba4 Nf6 O-O Be7 Re1 b5 Bb3 d6 c3 O-O"},
    {"moves": "d4 Nf6 c4 g6 Nc3 Bg7 e4 d6 Nf3 O-O Be2 e5 O-O Nc6 d5 Ne7"},
    {"moves": "e4 c5 Nf3 d6 d4 cxd4 Nxd4 Nf6 Nc3 a6 Be3 e6 f3 b5 Qd2 Nbd7 g4"},
    {"fen": "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1"},
    {"fen": "2r2rk1/pp2qppp/4pn2/3p4/3P4/3BP2P/PP2QPP1/2R2RK1 w - - 0 20"},
    {"fen": "3r2k1/1p3pp1/p1n4p/8/2P5/1P2B1P1/P4P1P/4R1K1 b - - 0 30"},
    {"fen": "8/5pk1/6p1/R6p/P6P/6P1/r4PK1/8 w - - 0 45"},
    {"fen": "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1"},
)


class Measurement(NamedTuple):
    nodes: int
    time_ms: float


def bench(depth: int = DEPTH) -> Measurement:
    """Searches eight fixed positions to `depth`, and gives the nodes and the time they took."""
    read_integer(depth, 1, MAX_DEPTH, "depth")
    nodes, time_ms = 0, 0.0
    for members in _GAMES:
        game = Game(members.get("fen"), moves=members.get("moves"))
        with borrowed_engine() as engine:
            result = engine.think(game, Limits(depth=depth))
        nodes, time_ms = nodes + result.nodes, time_ms + result.time_ms
    return Measurement(nodes, time_ms)
