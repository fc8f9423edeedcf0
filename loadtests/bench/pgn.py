"""Reading PGN with annotations, and the memory that a large file takes."""

import io
import subprocess
import sys
import tempfile
from pathlib import Path

import chess.pgn

from chess_rules import PgnNode, read_pgn, write_pgn
from loadtests.bench.games import Games
from loadtests.bench.measuring import comparison, interleaved, per_second, table

_LARGE_BYTES = 100_000_000
_READ_A_FILE = r"""
import pathlib, re, sys, chess_rules
entries = chess_rules.read_pgn(pathlib.Path(sys.argv[1]), annotations=sys.argv[2] == "True")
games = sum(entry.game is not None for entry in entries)
print(games, re.search(r"VmHWM:\s+(\d+)", pathlib.Path("/proc/self/status").read_text())[1])
"""


def pgn_section(games: Games) -> str:
    text, count = _annotated(games), len(games.games)
    assert _our_clocks(text) == _peer_clocks(text)
    ours, peer = interleaved(
        per_second(count, lambda: _our_clocks(text)), per_second(count, lambda: _peer_clocks(text))
    )
    speed = comparison([("annotated games read", ours, f"python-chess {chess.__version__}", peer)])

    copies, rows = _LARGE_BYTES // len(text) + 1, []
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "large.pgn")
        path.write_text(text * copies)
        for name, annotations in [("main lines", False), ("annotations", True)]:
            command = [sys.executable, "-c", _READ_A_FILE, str(path), str(annotations)]
            read, peak_kib = map(int, subprocess.check_output(command).split())
            assert read == count * copies
            rows.append((name, read, peak_kib / 1024))
    return f"{speed}\n\n{table(['A file of 100 MB, read for', 'Games', 'Peak, MiB'], rows)}"


def _annotated(games: Games) -> str:
    """No two comments are alike, so that the reader's cache of them gives it no help."""
    texts = []
    for number, game in enumerate(games.games):
        tree = [
            PgnNode(uci=uci, clock_ms=1000 * (100 * number + ply), score_cp=ply)
            for ply, uci in enumerate(game.history)
        ]
        texts.append(write_pgn(game, tree=tree))
    return "".join(texts)


def _our_clocks(text: str) -> list[list[int | None]]:
    entries = read_pgn(text, annotations=True)
    return [[node.clock_ms for node in entry.tree or ()] for entry in entries]


def _peer_clocks(text: str) -> list[list[int]]:
    file, clocks = io.StringIO(text), []
    while game := chess.pgn.read_game(file):
        clocks.append([round(1000 * (node.clock() or 0)) for node in game.mainline()])
    return clocks
