"""Varied starting points for training games."""

import random
from collections.abc import Callable
from functools import cache

from chess_rules import ChessError, Game, Variant
from chess_rules.inner import STARTING_FEN, Board, Setup, bits, build_board, movegen, parse_fen
from chess_rules.openings.table import read_lines

_ENDING_KINDS = [bits.PAWN] * 11 + [bits.KNIGHT, bits.BISHOP, bits.ROOK] * 2 + [bits.QUEEN]


def random_start(rng: random.Random) -> Board:
    """A playable position. Its castling is written as in Chess960, whatever the array."""
    return _playable({_named_opening: 50, _opening: 22, _chess960: 7, _odds: 8, _ending: 13}, rng)


def unusual_start(rng: random.Random) -> Board:
    """A playable position without castling, of a kind that games seldom reach."""
    return _playable({_odds: 1, _ending: 2}, rng)


def _playable(weights: dict[Callable[[random.Random], Board], int], rng: random.Random) -> Board:
    while True:
        try:
            board = rng.choices(list(weights), list(weights.values()))[0](rng)
        except ChessError:
            continue
        if movegen.count_moves(board):
            return board


def _named_opening(rng: random.Random) -> Board:
    return _wander(parse_fen(rng.choice(_named_fens())), rng.randrange(3) // 2, rng)


@cache
def _named_fens() -> list[str]:
    return [Game(moves=line.moves).fen for line in read_lines()]


def _opening(rng: random.Random) -> Board:
    return _wander(parse_fen(STARTING_FEN), rng.randint(0, 5), rng)


def _chess960(rng: random.Random) -> Board:
    while True:
        rank = "".join(rng.sample("rnbqkbnr", 8))
        shades_differ = (rank.index("b") + rank.rindex("b")) % 2
        if shades_differ and rank.index("r") < rank.index("k") < rank.rindex("r"):
            fen = f"{rank}/pppppppp/8/8/8/8/PPPPPPPP/{rank.upper()} w KQkq -"
            return _wander(parse_fen(fen), rng.randint(1, 4), rng)


def _odds(rng: random.Random) -> Board:
    """The standard array less some men, which gives imbalances that games seldom reach."""
    pieces = parse_fen(STARTING_FEN).pieces
    white_men = [square for square in range(16) if square != 4]
    for square in rng.sample(white_men, rng.randint(0, 7)):
        pieces[square] = pieces[square ^ 56] = bits.EMPTY
    for square in rng.sample(white_men, rng.randint(1, 3)):
        pieces[bits.relative(square, rng.randrange(2))] = bits.EMPTY
    return _wander(Setup(pieces, bits.WHITE, "", bits.NO_SQUARE, 0, 1), rng.randint(2, 6), rng)


def _ending(rng: random.Random) -> Board:
    """Roughly even forces, scattered with each side's pawns mostly in its own half."""
    pieces = [bits.EMPTY] * 64
    shared = rng.choices(_ENDING_KINDS, k=rng.randint(0, 7))
    for colour in (bits.WHITE, bits.BLACK):
        for kind in [*shared, *rng.choices(_ENDING_KINDS, k=rng.randint(0, 2)), bits.KING]:
            rank = int(rng.triangular(1, 7, 1) if kind == bits.PAWN else rng.triangular(0, 8, 1))
            pieces[bits.relative(rank * 8 + rng.randrange(8), colour)] = bits.piece_of(kind, colour)
    return build_board(Setup(pieces, rng.randrange(2), "", bits.NO_SQUARE, 0, 1), Variant.CHESS960)


def _wander(setup: Setup, plies: int, rng: random.Random) -> Board:
    board = build_board(setup, Variant.CHESS960)
    for _ in range(plies):
        if moves := movegen.legal_moves(board):
            board.make(rng.choice(moves))
    return board
