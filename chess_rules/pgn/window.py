"""The part of a file's text that is in memory."""

import re
from collections.abc import Iterator

# A reader may look this far past its place without asking for more text.
LOOKAHEAD = 16 * 1024


class Window:
    """Offsets count within `text`. It only grows, so they stay true until `forget` is called."""

    def __init__(self, blocks: Iterator[str]) -> None:
        self.text = "\n"  # so that the first line too comes after a line end
        self._blocks = blocks
        self.is_whole = False  # whether `text` goes to the end of the file
        self._counted_to = self._line = 0

    def reach(self, offset: int) -> bool:
        """Reads on until the lookahead of `offset` is there. False if nothing was added."""
        size = len(self.text)
        if self.is_whole or offset + LOOKAHEAD < size:
            return False
        # Growing by a share of the whole keeps all the copying linear.
        missing, parts = offset + LOOKAHEAD - size + size // 4, []
        for block in self._blocks:
            parts.append(block)
            if (missing := missing - len(block)) < 0:
                break
        else:
            self.is_whole = True
        # CPython grows a string in place if a local variable is all that refers to it.
        text, self.text = self.text, ""
        text += "".join(parts)
        self.text = text
        return len(text) > size

    def find(self, pattern: re.Pattern[str], offset: int) -> int:
        """Where a short pattern next occurs, however far off, or else the end of the file."""
        while True:
            found = pattern.search(self.text, offset)
            place = found.start() if found else len(self.text)
            del found  # which would keep the text from growing in place
            if not self.reach(place):
                return place
            offset = max(offset, place - LOOKAHEAD)

    def line_at(self, offset: int) -> int:
        if offset >= self._counted_to:
            self._line += self.text.count("\n", self._counted_to, offset)
        else:
            self._line -= self.text.count("\n", offset, self._counted_to)
        self._counted_to = offset
        return self._line

    def forget(self, offset: int) -> int:
        """May drop what is before `offset`, and gives the new offset of that place."""
        if offset <= len(self.text) // 2 or offset <= LOOKAHEAD:
            return offset
        self.line_at(offset - 1)
        self.text, self._counted_to = self.text[offset - 1 :], 0
        return 1
