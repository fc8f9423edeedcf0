"""Writes a game in the PGN standard's export format."""

import re
from collections.abc import Iterator, Mapping

from chess_rules.core import bits
from chess_rules.errors import InvalidRequest, quoted
from chess_rules.game import Game, record_of, require_game
from chess_rules.notation.fen import STARTING_FEN
from chess_rules.values import LIMITS, Variant

MAX_TAGS, MAX_TAG_LENGTH = LIMITS.tags, LIMITS.tag_length

_ROSTER = {
    "Event": "?",
    "Site": "?",
    "Date": "????.??.??",
    "Round": "?",
    "White": "?",
    "Black": "?",
}
_FROM_THE_GAME = {"result", "setup", "fen", "variant"}
_TAG_NAME = re.compile(rf"[A-Za-z0-9_]{{1,{LIMITS.tag_length}}}")
_CONTROL_CHARACTERS = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]+")
_LINE_WIDTH = 79


def write_pgn(game: Game, tags: Mapping[str, str] | None = None) -> str:
    """`Result`, `SetUp`, `FEN` and `Variant` come from the game, whatever `tags` says.

    >>> write_pgn(Game(moves="f3 e5 g4 Qh4"), {"Event": "Lesson"}).splitlines()[-2]
    '1. f3 e5 2. g4 Qh4# 0-1'
    """
    require_game(game)
    given = _checked({} if tags is None else tags)
    roster = {name: given.pop(name, unknown) for name, unknown in _ROSTER.items()}
    roster["Result"] = game.status.result
    if game.variant is Variant.CHESS960:
        given["Variant"] = "Chess960"
    if game.variant is Variant.CHESS960 or game.start_fen != STARTING_FEN:
        given |= {"SetUp": "1", "FEN": game.start_fen}
    pairs = [_format_tag(*pair) for pair in (*roster.items(), *sorted(given.items()))]
    return "\n".join([*pairs, "", *_lines(_words(game)), "", ""])


def _checked(tags: object) -> dict[str, str]:
    if not isinstance(tags, Mapping) or len(tags) > LIMITS.tags:
        raise InvalidRequest(f"`tags` must map at most {LIMITS.tags} names to text.", field="tags")
    for name, value in tags.items():
        if not isinstance(name, str) or not _TAG_NAME.fullmatch(name):
            detail = (
                f"A tag's name is made of letters, digits and underscores, unlike {quoted(name)}."
            )
            raise InvalidRequest(detail, field="tags")
        if not isinstance(value, str) or len(value) > LIMITS.tag_length:
            detail = f"The tag {name} must be text of at most {LIMITS.tag_length} characters."
            raise InvalidRequest(detail, field="tags")
    return {name: value for name, value in tags.items() if name.lower() not in _FROM_THE_GAME}


def _format_tag(name: str, value: str) -> str:
    escaped = _CONTROL_CHARACTERS.sub(" ", value).replace("\\", "\\\\").replace('"', '\\"')
    return f'[{name} "{escaped}"]'


def _words(game: Game) -> Iterator[str]:
    start = record_of(game).start
    for ply, san in enumerate(game.history_san, start.turn):
        if ply % 2 == bits.WHITE:
            yield f"{start.fullmove_number + ply // 2}."
        elif ply == start.turn:
            yield f"{start.fullmove_number}..."
        yield san
    yield game.status.result


def _lines(words: Iterator[str]) -> Iterator[str]:
    line = next(words)
    for word in words:
        if len(line) + 1 + len(word) > _LINE_WIDTH:
            yield line
            line = word
        else:
            line = f"{line} {word}"
    yield line
