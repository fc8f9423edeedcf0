"""Retrograde analysis: solves an ending backwards from its mates, captures and promotions.

A position is won if some move leads to a lost one, and lost if every move leads to a won one.
Whatever is neither when nothing changes any more is drawn.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, reduce
from itertools import combinations, count
from typing import NamedTuple

import numpy as np

from chess_rules.inner import bits
from training.tablebase.placements import (
    BLACK_KING_AXIS,
    Men,
    Placements,
    axes_of,
    by_pawns,
    by_pieces,
    nowhere,
    sharing_a_square,
    standing_on,
)

_COLOURS = (bits.WHITE, bits.BLACK)
_PROMOTIONS = (bits.KNIGHT, bits.BISHOP, bits.ROOK, bits.QUEEN)


class Known(NamedTuple):
    """What is known with one colour to move, for that colour."""

    legal: Placements
    won: Placements
    lost: Placements

    @property
    def not_won(self) -> Placements:
        return self.legal & ~self.won


ByTurn = Sequence[Known]


@cache
def solved(men: Men) -> ByTurn:
    order = [0, *sorted(range(1, len(men)), key=men.__getitem__)]
    if (in_order := tuple(men[axis] for axis in order)) != men:
        back = np.argsort(order)
        return [Known(*(each.transpose(back) for each in known)) for known in solved(in_order)]
    exits = exits_of(men)
    for known in _rounds(men, lambda _: exits):
        last = known
    return last


def rounds_to_conversion(men: Men) -> Iterator[ByTurn]:
    """In round n, the winner needs at most n moves until a mate, a capture or a pawn's move."""
    exits = exits_of(men)
    return _rounds(men, lambda _: exits, after_pawn_moves=solved(men))


@cache
def rounds_to_mate(men: Men) -> list[ByTurn]:
    """In round n, the winner mates in at most n moves. The loser must have a bare king."""

    def within(moves: int) -> Callable[[Men], ByTurn]:
        return lambda later: rounds_to_mate(later)[: moves + 1][-1]

    return list(_rounds(men, lambda moves: exits_of(men, within(moves))))


def exits_of(men: Men, solve: Callable[[Men], ByTurn] = solved) -> ByTurn:
    """The placements just after a capture or a promotion, which belong to other endings."""
    return [_union(men, [*_captures(men, t, solve), *_promotions(men, t, solve)]) for t in _COLOURS]


def positions_of(men: Men, turn: int) -> Placements:
    """The legal positions of this ending itself."""
    size = len(men)
    impossible = ~_avoids_check(men, turn ^ 1)
    for first, second in combinations(range(BLACK_KING_AXIS, size), 2):
        impossible |= sharing_a_square(size, first, second)
    for axis, piece in enumerate(men):
        if bits.kind_of(piece) == bits.PAWN:
            impossible |= standing_on(size, axis, bits.BACK_RANKS)
    return ~impossible


def can_reach(men: Men, colour: int, targets: Placements) -> Placements:
    return by_pieces(men, colour, targets) | by_pawns(men, colour, targets, targets)


def _rounds(
    men: Men, exits_within: Callable[[int], ByTurn], after_pawn_moves: ByTurn | None = None
) -> Iterator[ByTurn]:
    """Each round adds the wins that take one move more, and then the losses that lead to those."""
    positions, exits = [positions_of(men, turn) for turn in _COLOURS], exits_within(0)
    known = [exits[turn]._replace(legal=exits[turn].legal | positions[turn]) for turn in _COLOURS]
    # Without a move and without a check, a position is stalemate.
    may_lose = [
        positions[turn] & (can_reach(men, turn, known[turn ^ 1].legal) | ~_avoids_check(men, turn))
        for turn in _COLOURS
    ]

    def leads_to(turn: int, select: Callable[[Known], Placements]) -> Placements:
        by_turn = after_pawn_moves or known
        after_double = select(_with_en_passant(men, turn ^ 1, by_turn))
        by_a_pawn = by_pawns(men, turn, select(by_turn[turn ^ 1]), after_double)
        return by_a_pawn | by_pieces(men, turn, select(known[turn ^ 1]))

    for moves in count():
        before, exits = known, exits_within(moves)
        if moves:
            won = [positions[t] & leads_to(t, lambda each: each.lost) for t in _COLOURS]
            known = [known[t]._replace(won=won[t] | exits[t].won) for t in _COLOURS]
        lost = [may_lose[t] & ~leads_to(t, lambda each: each.not_won) for t in _COLOURS]
        known = [known[t]._replace(lost=lost[t] | exits[t].lost) for t in _COLOURS]
        if moves and all(map(np.array_equal, before, known)):
            return
        yield known


def _avoids_check(men: Men, colour: int) -> Placements:
    king = axes_of(men, colour)[0]
    taken = (sharing_a_square(len(men), king, axis) for axis in axes_of(men, colour ^ 1))
    # Only the man who has moved can share a square, if none did before.
    return ~can_reach(men, colour ^ 1, reduce(np.bitwise_or, taken, nowhere(men)))


def _captures(men: Men, turn: int, solve: Callable[[Men], ByTurn]) -> Iterator[Known]:
    for victim in axes_of(men, turn)[1:]:
        rest = solve(men[:victim] + men[victim + 1 :])[turn]
        for taker in axes_of(men, turn ^ 1):
            where = sharing_a_square(len(men), victim, taker)
            yield Known(*(np.expand_dims(each, victim) & where for each in rest))


def _promotions(men: Men, turn: int, solve: Callable[[Men], ByTurn]) -> Iterator[Known]:
    for axis, piece in enumerate(men):
        if piece == bits.piece_of(bits.PAWN, turn ^ 1):
            pieces = (bits.piece_of(kind, turn ^ 1) for kind in _PROMOTIONS)
            choices = [solve((*men[:axis], each, *men[axis + 1 :]))[turn] for each in pieces]
            where = standing_on(len(men), axis, bits.RANK_1 << bits.relative(0, turn))
            either = _union(men, choices)
            always_won = reduce(np.bitwise_and, (each.won for each in choices))
            yield Known(either.legal & where, always_won & where, either.lost & where)


def _with_en_passant(men: Men, turn: int, known: ByTurn) -> Known:
    """What is known just after the other side's double step.

    With four men the capture is never the only legal move, except against a check.
    """
    pawns = bits.piece_of(bits.PAWN, turn), bits.piece_of(bits.PAWN, turn ^ 1)
    if set(men[1:]) != set(pawns):
        return known[turn]

    def by_pawn(placements: Placements) -> Placements:
        return np.moveaxis(placements, [men.index(pawn) for pawn in pawns], [0, 1])

    legal, won, lost = known[turn].legal, known[turn].won.copy(), known[turn].lost.copy()
    wins, holds = by_pawn(known[turn ^ 1].lost), by_pawn(known[turn ^ 1].not_won)
    for file in range(8):
        victim, passed = (bits.relative(rank * 8 + file, turn ^ 1) for rank in (3, 2))
        for taker in (each for each in (victim - 1, victim + 1) if each >> 3 == victim >> 3):
            by_pawn(won)[taker, victim] |= wins[passed, passed]
            by_pawn(lost)[taker, victim] &= ~holds[passed, passed]
    return Known(legal, won, lost)


def _union(men: Men, parts: Sequence[Known]) -> Known:
    found = Known(nowhere(men), nowhere(men), nowhere(men))
    for part in parts:
        for whole, each in zip(found, part, strict=True):
            whole |= each
    return found
