"""Makes a file into text, of which only a part is in memory."""

import codecs
import io
import os
import re
from array import array
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import chain, groupby, repeat
from operator import itemgetter
from pathlib import Path
from typing import Any, Protocol

from chess_rules.errors import InvalidPgn, InvalidRequest, quoted

BLOCK_SIZE = 64 * 1024
GUESSED_ENCODING = "Windows-1252"  # which includes Latin-1, the standard's own

# Clients say these of any text, and a file in one of them is read the same without being told.
_NO_NEWS = {"ascii", "utf-8", "utf-8-sig", "utf-16"}
# Python counts these among its text encodings, but no file is in them, and some are very slow.
_NOT_FOR_FILES = {"idna", "punycode", "raw-unicode-escape", "undefined", "unicode-escape", "utf-7"}

_LONGEST_GAME_BYTES = 256 * 1024  # of one that is decoded as a whole
# After a result or a byte order mark, and before the first of some tags or a first move.
_BETWEEN_GAMES = re.compile(rb"-[01]\s|/2\s|\*\s|\xef\xbb\xbf|\n(?<!\]\n)(?<!\]\r\n)(?=\[|1\.)")
_ONE_UNLESS_ASCII = bytes(byte >> 7 for byte in range(256))  # far quicker to find than by pattern
_ASCII = re.compile(rb"[\0-\x7f]")  # after which no character is cut in two

# How a file begins, or one that was joined to another.
_UTF_16 = re.compile(rb"(?P<utf_16_le>\xff\xfe|[^\0]\0)|(?P<utf_16_be>\xfe\xff|\0[^\0])")
_TAG = re.compile(rb'\[\w\w++ "')
_JOINT = re.compile(rb"\xff\xfe[^\0]\0|\xfe\xff\0|\xef\xbb\xbf\[|" + _TAG.pattern)
_LONGEST_JOINT = 32


class OpenFile(Protocol):
    def read(self, size: int, /) -> bytes | str: ...


Source = bytes | str | os.PathLike[str] | OpenFile
_Piece = tuple[str, bool]  # text, and whether its encoding was guessed


class Window:
    """`text` is the part of the file that is in memory. Its lines end in a line feed."""

    def __init__(
        self, source: Source, encoding: str | None, checkpoint: Callable[[], object]
    ) -> None:
        self.text = "\n"  # so that the first line too comes after a line end
        self.is_whole = False  # whether `text` goes to the end of the file
        self._pieces = _pieces(source, encoding)
        self._checkpoint = checkpoint
        self._line_ends = io.IncrementalNewlineDecoder(None, translate=True)
        self._guesses = array("q")  # where each piece whose encoding was guessed starts

    def move(self, offset: int, length: int) -> None:
        """Drops text until `offset` is 1, and reads on until that many characters follow it."""
        kept = self._guesses[bisect_left(self._guesses, offset) :]
        self._guesses = array("q", (each + 1 - offset for each in kept))
        # CPython grows a string in place if a local variable is all that refers to it.
        text, self.text = self.text[offset - 1 :], ""
        for piece, is_guess in self._pieces:
            self._checkpoint()
            if is_guess:
                self._guesses.append(len(text))
            text += self._line_ends.decode(piece)
            if len(text) > length:
                break
        else:
            self.is_whole = True
        self.text = text

    def first_guess(self, start: int, end: int) -> int | None:
        """Where, between those offsets, a character first depends on a guessed encoding."""
        index = bisect_left(guesses := self._guesses, start)
        return guesses[index] if index < len(guesses) and guesses[index] < end else None


def _codec_named(encoding: object) -> str | None:
    if encoding is None or encoding == "":
        return None
    try:
        if isinstance(encoding, str) and len(encoding) < 32:
            io.TextIOWrapper(io.BytesIO(), encoding)  # refuses such codecs as "zlib"
            if (name := codecs.lookup(encoding).name) not in _NOT_FOR_FILES:
                return None if name in _NO_NEWS else name
    except (LookupError, ValueError):
        pass
    detail = f'{quoted(encoding)} is not an encoding, such as "utf-8" or "windows-1251".'
    raise InvalidRequest(detail, field="encoding")


def _pieces(source: Source, encoding: str | None) -> Iterator[_Piece]:
    try:
        blocks = _blocks(source)
        head = next(blocks, "")
        blocks = chain([head], blocks)
        if isinstance(head, str):
            yield from zip(blocks, repeat(False))
            return
        if encoding := _codec_named(encoding):
            yield from zip(codecs.iterdecode(blocks, encoding), repeat(False))
            return
        for utf_16, parts in groupby(_parts(head, blocks), itemgetter(0)):
            blocks = map(itemgetter(1), parts)
            if utf_16:
                yield from zip(codecs.iterdecode(blocks, utf_16, "replace"), repeat(False))
            else:
                yield from chain.from_iterable(map(_decoded, _whole_games(blocks)))
    except UnicodeError as error:
        named = encoding or getattr(error, "encoding", "that encoding")
        advice = "Name its own encoding, or none." if encoding else 'Open it with "rb".'
        raise InvalidPgn(f"The file is not in {named}. {advice}") from None


def _blocks(source: Source) -> Iterator[Any]:
    if isinstance(source, bytes | str):
        yield from (source[at : at + BLOCK_SIZE] for at in range(0, len(source), BLOCK_SIZE))
    elif isinstance(source, os.PathLike):
        with Path(source).open("rb") as file:
            yield from _blocks(file)
    elif hasattr(source, "read"):
        while block := source.read(BLOCK_SIZE):
            yield block
    else:
        raise InvalidPgn(f"Give a file's bytes, text or path, or the file, not {quoted(source)}.")


def _parts(head: bytes, blocks: Iterable[bytes]) -> Iterator[tuple[str | None, bytes]]:
    """The bytes, each part with its kind of UTF-16 if it has one."""
    utf_16, held = (found := _UTF_16.match(head)) and found.lastgroup, b""
    for block in blocks:
        data, start = held + block, 0
        may_change = b"\xfe" in data or (utf_16 and _TAG.search(data))  # far quicker to rule out
        for joint in _JOINT.finditer(data) if may_change else ():
            yield utf_16, data[start : joint.start()]
            utf_16, start = (found := _UTF_16.match(joint[0])) and found.lastgroup, joint.start()
        end = max(start, len(data) - _LONGEST_JOINT)
        yield utf_16, data[start:end]
        held = data[end:]
    yield utf_16, held


def _whole_games(blocks: Iterable[bytes]) -> Iterator[bytes]:
    """The same bytes, with any game that two blocks share moved into one."""
    held = bytearray()
    for block in blocks:
        if cut := (_BETWEEN_GAMES if len(held) < _LONGEST_GAME_BYTES else _ASCII).search(block):
            yield bytes(held) + block[: cut.end()]
            held = bytearray(block[cut.end() :])
        else:
            held += block
    yield bytes(held)


def _decoded(games: bytes) -> Iterator[_Piece]:
    """Unless all are UTF-8, each is decoded by itself, from its first byte that is not ASCII."""
    games, start, end_of_game = games.replace(b"\0", b""), 0, 0
    with suppress(UnicodeDecodeError):
        yield games.decode(), False
        return
    marks = games.translate(_ONE_UNLESS_ASCII)
    while (first := marks.find(1, end_of_game)) >= 0:
        yield _decode(games[start:first])
        start, cut = first, _BETWEEN_GAMES.search(games, first)
        end_of_game = cut.end() if cut else len(games)
    yield _decode(games[start:])


def _decode(game: bytes) -> _Piece:
    try:
        return game.decode(), False
    except UnicodeDecodeError:
        return game.decode(GUESSED_ENCODING, "replace"), True
