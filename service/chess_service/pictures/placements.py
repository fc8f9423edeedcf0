"""A FEN's first field alone, which says all that a picture shows."""

import re
from contextlib import suppress

from chess_rules import Game, ImpossiblePosition, InvalidFen, Variant

_PLACEMENT = re.compile(r"\s*[A-Za-z0-9/]+\s*")


def whole_fen(text: str) -> str:
    """White is to move, unless Black is in check. Any other text comes back as it is."""
    if not _PLACEMENT.fullmatch(text):
        return text
    with suppress(InvalidFen):  # whoever reads the text will say so
        try:
            return Game(f"{text} w - -", variant=Variant.FREE).fen
        except ImpossiblePosition:
            return f"{text} b - -"
    return text
