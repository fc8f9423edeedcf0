"""A whole game as a short token for a URL.

People keep links for years, so version 1 must never change. docs/contributing/link-tokens.md
defines it. In short, the fields of a game are the digits of one mixed-radix number, which `tokens`
writes as text.
"""

import re
from collections.abc import Iterator

from chess_rules.core import bits, notation
from chess_rules.core.record import Record
from chess_rules.errors import ChessError, InvalidLink, InvalidRequest, quoted
from chess_rules.game import Game, record_of, require_playable
from chess_rules.laws.history import read_start
from chess_rules.links.tokens import Digit, DigitReader, format_digits
from chess_rules.notation.fen import STARTING_FEN
from chess_rules.values import (
    LIMITS,
    Action,
    Colour,
    DrawRules,
    Ending,
    Result,
    Termination,
    Variant,
)

# These belong to the format, and so are spelt out instead of taken from the enums and the core.
_VARIANTS = (Variant.STANDARD, Variant.CHESS960)
_DRAW_RULES = (DrawRules.AUTOMATIC, DrawRules.FIDE, DrawRules.OFF)
_ENDINGS = (
    None,
    Ending(Action.RESIGN, by=Colour.WHITE),
    Ending(Action.RESIGN, by=Colour.BLACK),
    Ending(Action.TIMEOUT, by=Colour.WHITE),
    Ending(Action.TIMEOUT, by=Colour.BLACK),
    Ending(Action.AGREE_DRAW),
    Ending(Action.CLAIM_DRAW),
    Ending(Action.ADJUDICATE, result=Result.WHITE_WINS),
    Ending(Action.ADJUDICATE, result=Result.BLACK_WINS),
    Ending(Action.ADJUDICATE, result=Result.DRAW),
)
_PIECES = "PNBRQKpnbrqk"
_FEN_CHARACTERS = " -0123456789ABCDEFGHKQabcdefghkqw"
_FEN_LENGTHS = 32  # what follows the pieces is at most "w KQkq e6 999999 999999"
_COUNTERS = 1_000_000
_PLY_COUNTS = 2001


def write_link(game: Game) -> str:
    """A token of letters and digits that holds all of `game`, up to 2,000 plies.

    >>> read_link(write_link(Game(moves="e4 e5"))).history
    ('e2e4', 'e7e5')
    """
    require_playable(game)
    if (plies := record_of(game).length) > LIMITS.link_plies:
        raise InvalidRequest(
            f"A link holds at most {LIMITS.link_plies} plies, and this game has {plies}. "
            "Start it from a later position.",
            field="history",
        )
    return format_digits(_digits_of(game, game.ending))


def read_link(token: str, *, language: str | None = None) -> Game:
    """The game in a token from `write_link`. Raises `InvalidLink` for any other text."""
    if not isinstance(token, str):
        raise InvalidLink(f"A link's token is text, not {quoted(token)}.", field="token")
    token = token.strip()
    digits = DigitReader(token)
    try:
        game, ending = _read_game(digits)
    except ChessError:
        raise _not_ours() from None
    # A later release may prove a position dead that the writer could not, and so drop its ending.
    ending_fits = game.ending == ending or game.status.termination is Termination.DEAD_POSITION
    if not ending_fits or format_digits(_digits_of(game, ending)) != token:
        raise _not_ours()
    return game.in_language(language)


def _not_ours() -> InvalidLink:
    return InvalidLink("This link holds no game. Ask for a new one.", field="token")


def _digits_of(game: Game, ending: Ending | None) -> Iterator[Digit]:
    yield _VARIANTS.index(game.variant), len(_VARIANTS)
    yield _DRAW_RULES.index(game.draw_rules), len(_DRAW_RULES)
    yield _ENDINGS.index(ending), len(_ENDINGS)
    yield game.start_fen != STARTING_FEN, 2
    if game.start_fen != STARTING_FEN:
        yield from _digits_of_fen(game.start_fen)

    record = record_of(game)
    yield record.length, _PLY_COUNTS
    replayed = Record(record.start)
    for move in record.moves:
        choices = _choices(replayed)
        yield choices.index(move), len(choices)
        replayed.push(move)

    has_own_counters = notation.format_fen(replayed.board) != game.fen
    yield has_own_counters, 2
    if has_own_counters:
        for counter in game.fen.split()[4:]:
            yield int(counter), _COUNTERS


def _read_game(digits: DigitReader) -> tuple[Game, Ending | None]:
    """The game, and the ending as it was written."""
    variant = digits.pick(_VARIANTS)
    draw_rules = digits.pick(_DRAW_RULES)
    ending = digits.pick(_ENDINGS)
    start_fen = _read_fen(digits) if digits.take(2) else STARTING_FEN

    record = Record(read_start(start_fen, variant))
    for _ in range(digits.take(_PLY_COUNTS)):
        if not (choices := _choices(record)):
            raise _not_ours()
        record.push(digits.pick(choices))

    fields = notation.format_fen(record.board).split()
    if digits.take(2):
        fields[4:] = str(digits.take(_COUNTERS)), str(digits.take(_COUNTERS))
    game = Game(
        " ".join(fields),
        history=record.ucis(),
        start_fen=start_fen,
        variant=variant,
        draw_rules=draw_rules,
        ending=ending,
    )
    return game, ending


def _choices(record: Record) -> list[int]:
    """The legal moves in the order of their UCI text, whatever order they are generated in."""
    return notation.sorted_moves(record.board, bits.EVERYWHERE)


def _digits_of_fen(fen: str) -> Iterator[Digit]:
    placement, rest = fen.split(" ", 1)
    for square in re.sub("[1-8]", lambda gap: "." * int(gap[0]), placement).replace("/", ""):
        yield square != ".", 2
        if square != ".":
            yield _PIECES.index(square), len(_PIECES)
    yield len(rest), _FEN_LENGTHS
    for character in rest:
        yield _FEN_CHARACTERS.index(character), len(_FEN_CHARACTERS)


def _read_fen(digits: DigitReader) -> str:
    ranks = [
        "".join(digits.pick(_PIECES) if digits.take(2) else "." for _ in range(8)) for _ in range(8)
    ]
    placement = re.sub(r"\.+", lambda gap: str(len(gap[0])), "/".join(ranks))
    rest = "".join(digits.pick(_FEN_CHARACTERS) for _ in range(digits.take(_FEN_LENGTHS)))
    return f"{placement} {rest}"
