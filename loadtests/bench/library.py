"""The packages called directly, beside python-chess and Stockfish."""

import io
import os
import re
import shutil
import subprocess
import time
from collections import deque
from collections.abc import Callable
from functools import cache
from itertools import repeat
from operator import methodcaller
from typing import Any

import chess
import chess.pgn

from chess_ai.engine.bench import bench
from chess_rules import Game, perft, read_pgn
from loadtests.bench.games import PLIES, Games
from loadtests.bench.measuring import (
    Comparison,
    Rate,
    comparison,
    figure,
    interleaved,
    per_second,
    table,
)

_KIWIPETE = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1"
_LEAVES = {3: 97_862, 5: 193_690_690}
_WALK_DEPTH = 4
_STEPS = 100_000
_SEARCH_DEPTH = 13
_PYTHON_CHESS = f"python-chess {chess.__version__}"


def perft_section(games: Games) -> str:
    ours, *_ = rates = _perft_rates()
    names = ["chess-service", _PYTHON_CHESS, _stockfish_name()]
    return table(
        ["Perft", "Leaves per second", "Ours against it"],
        ([name, rate, ours / rate] for name, rate in zip(names, rates, strict=True)),
    )


def perft_headline(games: Games) -> str:
    ours, peer, stockfish = _perft_rates()
    return (
        f"{figure(ours / peer)} times python-chess, and "
        f"{figure(ours / stockfish)} times {_stockfish_name()}"
    )


def library_section(games: Games) -> str:
    return comparison([*_turns_and_imports(games), *_loops(), _searches()])


def _turns_and_imports(games: Games) -> list[Comparison]:
    requests, text = games.requests() * 3, games.pgn()
    assert all(_our_turn(members) == _peer_turn(members) for members in games.requests())
    assert _our_import(text) == _peer_import(text)
    turns = interleaved(
        per_second(len(requests), lambda: list(map(_our_turn, requests))),
        per_second(len(requests), lambda: list(map(_peer_turn, requests))),
    )
    imports = interleaved(
        per_second(len(games.games), lambda: _our_import(text)),
        per_second(len(games.games), lambda: _peer_import(text)),
    )
    return [
        (f"turns after {PLIES} plies", turns[0], _PYTHON_CHESS, turns[1]),
        ("PGN games read", imports[0], _PYTHON_CHESS, imports[1]),
    ]


def _loops() -> list[Comparison]:
    leaves = _our_walk(Game(), _WALK_DEPTH)
    assert leaves == _peer_walk(chess.Board(), _WALK_DEPTH)
    walks = interleaved(
        per_second(leaves, lambda: _our_walk(Game(), _WALK_DEPTH)),
        per_second(leaves, lambda: _peer_walk(chess.Board(), _WALK_DEPTH)),
    )
    rows = [("leaves of a tree walk", walks[0], _PYTHON_CHESS, walks[1])]
    late, early = (
        Game(history="Nf3 Nf6 Ng1 Ng8 " * (plies // 4), draw_rules="off") for plies in (18_000, 20)
    )
    for name, step in (("play", methodcaller("play", "e4")), ("undo", methodcaller("undo"))):
        rates = interleaved(_steps(step, late), _steps(step, early))
        rows.append((f"`{name}` at ply 18,000", rates[0], "the same at ply 20", rates[1]))
    return rows


def _searches() -> Comparison:
    def ours() -> float:
        nodes, time_ms = bench(_SEARCH_DEPTH)
        return 1000 * nodes / time_ms

    def stockfish() -> float:
        report = _stockfish("bench 16 1 11")
        return float(re.findall(r"Nodes/second\s*:\s*(\d+)", report)[0])

    rates = interleaved(ours, stockfish)
    return "nodes searched", rates[0], _stockfish_name(), rates[1]


@cache
def _perft_rates() -> list[float]:
    def ours() -> None:
        assert perft(Game(_KIWIPETE), 5) == _LEAVES[5]

    def peer() -> None:
        assert _peer_perft(chess.Board(_KIWIPETE), 3) == _LEAVES[3]

    def stockfish() -> float:
        start_up_s, whole_s = (_stockfish_perft_s(depth) for depth in (1, 5))
        return _LEAVES[5] / (whole_s - start_up_s)

    return interleaved(per_second(_LEAVES[5], ours), per_second(_LEAVES[3], peer), stockfish)


def _our_turn(members: dict[str, Any]) -> tuple[str, bool, set[str]]:
    game = Game(**members)
    return game.fen, game.status.over, {move.san for move in game.legal_moves()}


def _peer_turn(members: dict[str, Any]) -> tuple[str, bool, set[str]]:
    board = chess.Board()
    for move in members["history"]:
        board.push_uci(move)
    over = board.is_game_over() or board.is_repetition(3)
    return board.fen(), over, {board.san(move) for move in board.legal_moves}


def _our_walk(game: Game, depth: int) -> int:
    return sum(_our_walk(game.play(move), depth - 1) for move in game.legal_moves()) if depth else 1


def _peer_walk(board: chess.Board, depth: int) -> int:
    if not depth:
        return 1
    leaves = 0
    for move in list(board.legal_moves):
        board.push(move)
        leaves += _peer_walk(board, depth - 1)
        board.pop()
    return leaves


def _steps(step: Callable[[Game], Game], game: Game) -> Rate:
    return per_second(_STEPS, lambda: deque(map(step, repeat(game, _STEPS)), maxlen=0))


def _our_import(text: str) -> list[int]:
    return [len(entry.game.history) for entry in read_pgn(text) if entry.game]


def _peer_import(text: str) -> list[int]:
    file, plies = io.StringIO(text), []
    while game := chess.pgn.read_game(file):
        plies.append(len(list(game.mainline_moves())))
    return plies


def _peer_perft(board: chess.Board, depth: int) -> int:
    if depth == 1:
        return board.legal_moves.count()
    leaves = 0
    for move in board.legal_moves:
        board.push(move)
        leaves += _peer_perft(board, depth - 1)
        board.pop()
    return leaves


def _stockfish_perft_s(depth: int) -> float:
    started = time.perf_counter()
    _stockfish(f"position fen {_KIWIPETE}\ngo perft {depth}")
    return time.perf_counter() - started


def _stockfish_name() -> str:
    return _stockfish("").partition(" by ")[0]


def stockfish_program() -> str:
    program = shutil.which("stockfish", path=os.pathsep.join([*os.get_exec_path(), "/usr/games"]))
    if not program:
        raise SystemExit("This section needs the program stockfish.")
    return program


def _stockfish(commands: str) -> str:
    program = stockfish_program()
    script = f"{commands}\nquit\n"
    done = subprocess.run([program], input=script, text=True, capture_output=True, check=True)
    return done.stdout + done.stderr
