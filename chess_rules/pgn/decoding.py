"""Turns a PGN file into the text that the scanner reads."""

import codecs
import json


def decode(source: bytes | str) -> str:
    """The text of a file, without a byte order mark and with every line ending in a line feed."""
    text = source if isinstance(source, str) else _text_of(source.removeprefix(codecs.BOM_UTF8))
    if "\r" not in text and not text.startswith("\ufeff"):
        return text
    # One emoji makes a whole `str` four bytes a character, so the copies are made in UTF-8.
    narrow = text.encode(errors="surrogatepass")
    del text
    narrow = narrow.removeprefix(codecs.BOM_UTF8).replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    return narrow.decode(errors="surrogatepass")


def _text_of(data: bytes) -> str:
    """The first of these encodings in which all of `data` is valid.

    The library is given no sample to judge: it finds figurines and dense punctuation chaotic,
    and would then read valid UTF-8 as something else.
    """
    from charset_normalizer import from_bytes  # only those who read files need it

    encodings = [
        json.detect_encoding(data),  # PGN too starts in ASCII, which shows the form of Unicode
        "cp1252",
        "latin_1",  # the standard's own, in which any byte is valid
    ]
    readings = from_bytes(
        data,
        cp_isolation=encodings,
        steps=1,
        chunk_size=0,
        preemptive_behaviour=False,
    )
    return str(readings[0])
