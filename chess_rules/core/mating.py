"""Proofs that a side can never mate, whatever both players do (FIDE 5.2.2 and 6.9).

A proof may be missed but is never wrong. `sides` is a set of colours, such as `bits.BOTH_SIDES`.
A `free` board is not played for mate and may lack a king, so nothing is proved of it.
"""

from chess_rules.core import attacks, bits, movegen
from chess_rules.core.board import Board

# The search gives up after this many positions, or at the first that has too many moves to be
# worth following. Where pawns are locked, moves mostly shuffle among few positions.
_MAX_POSITIONS = 400
_MAX_FORCED_MOVES = 3
_MAX_LOCKED_MOVES = 24
_MAX_FREE_PAWNS = 3
_MAX_DEPTH = 64


def lacks_material(board: Board, sides: int) -> bool:
    """Whether none of `sides` has material that could mate, even with the other's help."""
    if board.free:
        return False
    heavy = board.kinds[bits.PAWN] | board.kinds[bits.ROOK] | board.kinds[bits.QUEEN]
    knights, bishops = board.kinds[bits.KNIGHT], board.kinds[bits.BISHOP]
    for colour in range(2):
        ours = board.colours[colour] & ~board.kinds[bits.KING]
        if not sides >> colour & 1 or not ours:
            continue
        if ours & heavy:
            return False
        if ours & knights:
            # A lone knight mates a king hemmed in by its own men, but a queen would take it.
            helpers = board.colours[colour ^ 1] & ~(
                board.kinds[bits.KING] | board.kinds[bits.QUEEN]
            )
            if bits.several(ours) or helpers:
                return False
        # Bishops of one shade need a helper that blocks the other shade and cannot interpose.
        elif knights or board.kinds[bits.PAWN] or _on_both_shades(bishops):
            return False
    return True


def cannot_mate(board: Board, sides: int) -> bool:
    """Whether it can be proved that no series of legal moves lets one of `sides` mate."""
    if board.free:
        return False
    if lacks_material(board, sides):
        return True
    # This gate is all that an ordinary position pays.
    if not _mostly_locked(board) and movegen.count_moves(board) > _MAX_FORCED_MOVES:
        return False
    return _Proof(board, sides).holds(0)


def _on_both_shades(squares: int) -> bool:
    return squares & bits.DARK_SQUARES != 0 and squares & ~bits.DARK_SQUARES != 0


def _free_pawns(board: Board) -> int:
    """The pawns with no pawn straight ahead of them."""
    pawns = board.kinds[bits.PAWN]
    stopped = pawns >> 8 & board.colours[bits.WHITE] | pawns << 8 & board.colours[bits.BLACK]
    return pawns & ~stopped


def _mostly_locked(board: Board) -> bool:
    free = bits.count(_free_pawns(board))
    return free <= _MAX_FREE_PAWNS and bits.count(board.kinds[bits.PAWN]) - free >= 4


def _is_blockade(board: Board, sides: int) -> bool:
    """Whether no pawn can ever move or be taken, and none of `sides` can ever give check.

    Each piece is granted every square it could reach if only the pawns stood in its way.
    """
    if _free_pawns(board) or board.en_passant_takers:
        return False
    for colour in range(2):
        enemy_pawns = board.pieces(bits.PAWN, colour ^ 1)
        guarded = _pawn_attacks(board, colour ^ 1)
        if guarded & board.pieces(bits.PAWN, colour):
            return False
        if _king_range(board, colour) & enemy_pawns:
            return False
        forbidden = enemy_pawns
        if sides >> colour & 1:
            forbidden |= _king_range(board, colour ^ 1)
        pieces = board.colours[colour] & ~(board.kinds[bits.PAWN] | board.kinds[bits.KING])
        while pieces:
            reach = _range(board, bits.lowest(pieces), board.pieces(bits.PAWN, colour))
            pieces &= pieces - 1
            if reach & (forbidden | guarded):
                return False
    return True


def _pawn_attacks(board: Board, colour: int) -> int:
    return bits.sideways(bits.forward(board.pieces(bits.PAWN, colour), colour))


def _king_range(board: Board, colour: int) -> int:
    barred = board.pieces(bits.PAWN, colour) | _pawn_attacks(board, colour ^ 1)
    return _range(board, board.king(colour), barred)


def _range(board: Board, origin: int, barred: int) -> int:
    """Where the piece on `origin` can get in any number of moves, never entering `barred`."""
    piece = board.squares[origin]
    reached = bits.bit(origin)
    frontier = reached
    while frontier:
        square = bits.lowest(frontier)
        fresh = attacks.of_piece(piece, square, board.kinds[bits.PAWN]) & ~(barred | reached)
        reached |= fresh
        frontier = frontier & (frontier - 1) | fresh
    return reached


class _Proof:
    """A search of every line, until each repeats or ends in a position that is safe by itself."""

    def __init__(self, board: Board, sides: int) -> None:
        self._board = board.copy()
        self._sides = sides
        self._seen: set[int] = set()

    def holds(self, depth: int) -> bool:
        board = self._board
        if board.key in self._seen:
            return True
        self._seen.add(board.key)
        moves = movegen.legal_moves(board)
        if not moves:
            return not (board.checkers and self._sides >> (board.turn ^ 1) & 1)
        if lacks_material(board, self._sides) or _is_blockade(board, self._sides):
            return True
        widest = _MAX_LOCKED_MOVES if _mostly_locked(board) else _MAX_FORCED_MOVES
        if len(moves) > widest or len(self._seen) > _MAX_POSITIONS or depth == _MAX_DEPTH:
            return False
        for move in moves:
            board.make(move)
            safe = self.holds(depth + 1)
            board.unmake(move)
            if not safe:
                return False
        return True
