import numpy as np
from numpy.typing import NDArray

from chess_rules.inner import Board

class SelfPlay:
    positions: NDArray[np.uint8]
    def __init__(self, size: int, seed: int) -> None: ...
    def is_full(self) -> bool: ...
    def play(self, start: Board) -> None: ...
