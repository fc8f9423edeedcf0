from pathlib import Path

from chess_rules.inner import Board

class Teacher:
    def __init__(self, path: Path) -> None: ...
    def score_cp(self, board: Board) -> int: ...
