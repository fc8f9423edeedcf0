"""Turns a PGN file into text, a block at a time."""

import codecs
import io
import json
import os
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import Any, Protocol

from chess_rules.errors import InvalidPgn, quoted

BLOCK_SIZE = 64 * 1024


class OpenFile(Protocol):
    def read(self, size: int, /) -> bytes | str: ...


Source = bytes | str | os.PathLike[str] | OpenFile


def read_text(source: Source) -> Iterator[str]:
    """The text in blocks, with every line ending in a line feed."""
    blocks = _blocks(source)
    head = next(blocks, "")
    blocks = chain([head], blocks)
    line_ends = io.IncrementalNewlineDecoder(None, translate=True)
    for text in blocks if isinstance(head, str) else _decoded(head, blocks):
        yield line_ends.decode(text)
    yield line_ends.decode("", final=True)


def _blocks(source: Source) -> Iterator[Any]:
    if isinstance(source, bytes | str):
        yield from (source[at : at + BLOCK_SIZE] for at in range(0, len(source), BLOCK_SIZE))
    elif isinstance(source, os.PathLike):
        with Path(source).open("rb") as file:
            yield from _blocks(file)
    elif hasattr(source, "read"):
        try:
            while block := source.read(BLOCK_SIZE):
                yield block
        except UnicodeDecodeError as error:
            detail = f'The file is not in {error.encoding}. Open it with "rb", or give its path.'
            raise InvalidPgn(detail) from None
    else:
        raise InvalidPgn(f"Give a file's bytes, text or path, or the file, not {quoted(source)}.")


def _decoded(head: bytes, blocks: Iterator[bytes]) -> Iterator[str]:
    """Each block in the first of three encodings in which all of it is valid.

    The library is given no sample to judge: it finds figurines and dense punctuation chaotic,
    and would then read valid UTF-8 as something else.
    """
    from charset_normalizer import from_bytes  # only those who read files need it

    form = json.detect_encoding(head)  # PGN too starts in ASCII, which shows the form of Unicode
    encodings = [form.removesuffix("-sig"), "cp1252", "latin_1"]  # in the last, any byte is valid
    mark = head[: len("".encode(form))]
    for block in _whole_characters(blocks, form):
        marked = mark + block.removeprefix(mark)  # so that every block shows the byte order
        readings = from_bytes(
            marked, cp_isolation=encodings, steps=1, chunk_size=0, preemptive_behaviour=False
        )
        # Without its zero bytes, a block of damaged UTF-16 still shows its tags and moves.
        yield str(readings[0]).removeprefix(mark.decode("latin_1")).replace("\0", "")


def _whole_characters(blocks: Iterator[bytes], form: str) -> Iterator[bytes]:
    """The same bytes, with any character that two blocks share moved into the second."""
    cutter, held = codecs.getincrementaldecoder(form)("ignore"), b""
    for block in blocks:
        cutter.decode(block)
        data, held = held + block, cutter.getstate()[0]
        yield data[: len(data) - len(held)]
    if held:
        yield held
