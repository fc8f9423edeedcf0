"""The transposition table. An entry is two words:

    tag   the key's upper half | the epoch, stored XOR the data
    data  move | score << 16 | evaluation << 32 | depth << 48 | bound << 56 | age << 59

An entry of another epoch counts as empty, so clearing the table costs nothing.

Threads share the words without a lock. If two write an entry at once, or one reads while another
writes, its words do not belong together: they then XOR to no valid tag, and it counts as empty too.
"""

import mmap

import cython

from chess_ai.engine import kernels, scores
from chess_rules.core import bits

_ENTRY_BYTES = 16
_LOW_HALF = 0xFFFFFFFF
_SIGN_OFFSET = 32768  # keeps stored scores positive
_KEPT_DEPTH_MARGIN = 4


class Table:
    """One thread's view of the entries in `memory`."""

    def __init__(self, memory: mmap.mmap) -> None:
        self._words = memoryview(memory).cast("Q")
        self._capacity = len(memory) // _ENTRY_BYTES
        self._epoch = 0
        self.clear(self._capacity)
        # What the last successful `probe` found.
        self.move = self.score = self.evaluation = self.depth = self.bound = 0

    def clear(self, entries: int) -> None:
        """Forgets everything. A small search asks for few `entries`, to stay in the cache."""
        self._entries = min(entries, self._capacity)
        self._age = 0
        self._epoch += 1
        if self._epoch >> 32:
            self._epoch = 1
            for index in range(2 * self._capacity):
                self._words[index] = 0

    def share_with(self, other: "Table") -> None:
        """Sees the same entries as `other`, which must be a view of the same memory."""
        self._entries, self._epoch, self._age = other._entries, other._epoch, other._age

    def new_search(self) -> None:
        """Lets a new search replace the entries of earlier ones, however deep."""
        self._age = (self._age + 1) & 31

    def prefetch(self, key: int) -> None:
        if cython.compiled:
            kernels.prefetch(cython.address(self._words[self._index(key)]))

    def probe(self, key: int, ply: int) -> bool:
        index = self._index(key)
        data = self._words[index + 1]
        if self._words[index] ^ data != self._tag(key):
            return False
        self.move = data & 0xFFFF
        self.score = data >> 16 & 0xFFFF
        self.score = _shift_mate(self.score - _SIGN_OFFSET, -ply)
        self.evaluation = data >> 32 & 0xFFFF
        self.evaluation -= _SIGN_OFFSET
        self.depth = data >> 48 & 0xFF
        self.bound = data >> 56 & 7
        return True

    def store(
        self, key: int, ply: int, move: int, score: int, evaluation: int, depth: int, bound: int
    ) -> None:
        index = self._index(key)
        old = self._words[index + 1]
        old_tag = self._words[index] ^ old
        old_depth = old >> 48 & 0xFF
        is_recent = old_tag & _LOW_HALF == self._epoch and old >> 59 == self._age
        is_exact = bound & scores.EXACT == scores.EXACT
        if is_recent and not is_exact and old_depth >= depth + _KEPT_DEPTH_MARGIN:
            return
        if move == bits.NO_MOVE and old_tag == self._tag(key):
            move = old & 0xFFFF
        data = self._age << 3 | bound
        data = data << 8 | depth
        data = data << 16 | evaluation + _SIGN_OFFSET
        data = data << 16 | _shift_mate(score, ply) + _SIGN_OFFSET
        data = data << 16 | move
        self._words[index] = self._tag(key) ^ data
        self._words[index + 1] = data

    def _index(self, key: int) -> int:
        return 2 * ((key & _LOW_HALF) * self._entries >> 32)

    def _tag(self, key: int) -> int:
        return key >> 32 << 32 | self._epoch


def _shift_mate(score: int, plies: int) -> int:
    """A mate is stored as its distance from the entry's position, not from the root."""
    if score == scores.NO_SCORE or not scores.is_mate(score):
        return score
    return score + plies if score > 0 else score - plies
