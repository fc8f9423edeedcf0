"""Explains why a move is illegal. The checks run in the order in which the API lists the codes."""

from chess_rules.core import attacks, bits, movegen
from chess_rules.core.board import Board
from chess_rules.core.notation import SQUARE_NAMES, square_names
from chess_rules.core.pattern import Pattern
from chess_rules.errors import quoted
from chess_rules.messages.wording import KIND_NAMES, SIDES, name_piece, name_pieces, sentence
from chess_rules.notation.moves import parse_move
from chess_rules.values import Reason, ReasonCode

_HOW_IT_MOVES = (
    "a pawn moves one square forward, or two from its starting square, and captures diagonally",
    "a knight moves two squares one way and one square to the side",
    "a bishop moves only along diagonals",
    "a rook moves only along ranks and files",
    "a queen moves only along ranks, files and diagonals",
    "a king moves only one square at a time",
)


def explain(board: Board, move: object) -> Reason:
    """Why `move`, as the caller wrote it, fits no single legal move."""
    pattern = parse_move(move)
    if pattern is None:
        return _unreadable(move)
    if pattern.wing:
        return _explain_castling(board, pattern.wing > 0)
    if bits.several(origins := pattern.fitting_origins(board)):
        return _reason(
            ReasonCode.AMBIGUOUS_MOVE,
            f"{name_pieces(board, origins)} can each move to {SQUARE_NAMES[pattern.target]}, "
            "so name the square that the piece starts from",
            origins,
        )
    if pattern.otherwise and not _shaped_origins(board, pattern):
        pattern = pattern.otherwise
    if bits.count(pattern.origins) == 1:
        origin = bits.lowest(pattern.origins)
        piece = board.piece_at(origin)
        ours = board.occupied() & pattern.origins and bits.colour_of(piece) == board.turn
        if not ours or pattern.kind in (bits.NO_KIND, bits.kind_of(piece)):
            return _explain_step(board, origin, pattern)
    if bits.count(origins := _shaped_origins(board, pattern)) == 1:
        return _explain_step(board, bits.lowest(origins), pattern)
    piece_name = f"{SIDES[board.turn].lower()} {KIND_NAMES[pattern.kind]}"
    if pattern.origins != bits.EVERYWHERE:
        piece_name += f" on {_name_origins(pattern.origins)}"
    target = SQUARE_NAMES[pattern.target]
    return _reason(ReasonCode.NO_SUCH_MOVE, f"no {piece_name} can move to {target}")


def wrong_player(board: Board) -> Reason:
    return _reason(
        ReasonCode.NOT_YOUR_TURN, f"it is {SIDES[board.turn]}'s turn, not {SIDES[board.turn ^ 1]}'s"
    )


def _reason(code: ReasonCode, text: str, squares: int = 0) -> Reason:
    return Reason(code, sentence(text), square_names(squares))


def _unreadable(move: object) -> Reason:
    if isinstance(move, str):
        text = f'{quoted(move)} is not a move; write one like "e4", "Nf3" or "g1f3"'
    else:
        text = 'a move is text like "Nf3", or has two squares like {"from": "g1", "to": "f3"}'
    return _reason(ReasonCode.UNREADABLE_MOVE, text)


def _name_origins(origins: int) -> str:
    """The square, file or rank that a move's text gave as its origin."""
    first, second, *_ = (*square_names(origins), "")
    if not second:
        return first
    return f"the {first[0]}-file" if first[0] == second[0] else f"rank {first[1]}"


def _shaped_origins(board: Board, pattern: Pattern) -> int:
    """The pieces that the text may mean and that would make this move on an empty board."""
    candidates = board.pieces(pattern.kind, board.turn) & pattern.origins
    return sum(
        bits.bit(origin)
        for origin in range(64)
        if candidates & bits.bit(origin)
        and (_has_shape(board, origin, pattern.target) or _castles(board, origin, pattern.target))
    )


def _has_shape(board: Board, origin: int, target: int) -> bool:
    piece = board.piece_at(origin)
    reach = attacks.of_piece(piece, origin, 0)
    if bits.kind_of(piece) == bits.PAWN:
        step = bits.forward(bits.bit(origin), board.turn)
        at_home = bits.rank_of(bits.relative(origin, board.turn)) == 1
        reach |= step | (bits.forward(step, board.turn) if at_home else 0)
    return bool(reach & bits.bit(target))


def _castles(board: Board, origin: int, target: int) -> bool:
    """Whether moving from `origin` to `target` is a way of asking to castle."""
    us = board.turn
    corner = bits.relative(0, us)
    if origin != board.king(us) or not (
        corner <= min(origin, target) <= max(origin, target) < corner + 8
    ):
        return False
    onto_rook = board.piece_at(target) == bits.piece_of(bits.ROOK, us)
    if board.chess960:
        return onto_rook
    return origin == corner + 4 and (
        abs(target - origin) == 2 or (onto_rook and target in (corner, corner + 7))
    )


def _explain_step(board: Board, origin: int, pattern: Pattern) -> Reason:
    target, piece = pattern.target, board.piece_at(origin)
    if piece == bits.EMPTY:
        text = f"there is no piece on {SQUARE_NAMES[origin]}"
        return _reason(ReasonCode.NO_PIECE, text, bits.bit(origin))
    if bits.colour_of(piece) != board.turn:
        text = (
            f"{name_piece(board, origin)} is {SIDES[board.turn ^ 1]}'s, "
            f"and it is {SIDES[board.turn]}'s turn"
        )
        return _reason(ReasonCode.NOT_YOUR_TURN, text, bits.bit(origin))
    if _castles(board, origin, target):
        return _explain_castling(board, target > origin, target if board.chess960 else None)
    return (
        _obstacle(board, origin, target)
        or (_pawn_fault(board, origin, target) if bits.kind_of(piece) == bits.PAWN else None)
        or _danger_to_king(board, origin, target)
        or _promotion_fault(board, origin, pattern)
    )


def _obstacle(board: Board, origin: int, target: int) -> Reason | None:
    mover, there = name_piece(board, origin), SQUARE_NAMES[target]
    occupant = board.piece_at(target)
    if origin == target:
        return _reason(
            ReasonCode.OWN_PIECE, f"{mover} must move to another square", bits.bit(target)
        )
    if occupant != bits.EMPTY and bits.colour_of(occupant) == board.turn:
        friend = KIND_NAMES[bits.kind_of(occupant)]
        text = f"{mover} cannot move to {there}, where your own {friend} stands"
        return _reason(ReasonCode.OWN_PIECE, text, bits.bit(target))
    if not _has_shape(board, origin, target):
        rule = _HOW_IT_MOVES[bits.kind_of(board.piece_at(origin))]
        return _reason(ReasonCode.WRONG_SHAPE, f"{mover} cannot reach {there}: {rule}")
    if blockers := attacks.between(origin, target) & board.occupied():
        first = bits.lowest(blockers) if target > origin else blockers.bit_length() - 1
        text = f"{mover} cannot jump over {name_piece(board, first)}"
        return _reason(ReasonCode.PATH_BLOCKED, text, bits.bit(first))
    return None


def _pawn_fault(board: Board, origin: int, target: int) -> Reason | None:
    mover, occupied = name_piece(board, origin), board.piece_at(target) != bits.EMPTY
    if bits.file_of(origin) == bits.file_of(target):
        if not occupied:
            return None
        text = f"{mover} cannot take {name_piece(board, target)}: pawns capture only diagonally"
        return _reason(ReasonCode.PAWN_CANNOT_CAPTURE_FORWARD, text, bits.bit(target))
    if occupied or target == board.passed_square:
        return None
    beside = bits.rank_of(origin) * 8 + bits.file_of(target)
    on_fifth_rank = bits.rank_of(bits.relative(origin, board.turn)) == 4
    if on_fifth_rank and board.piece_at(beside) == bits.piece_of(bits.PAWN, board.turn ^ 1):
        text = (
            f"{name_piece(board, beside)} can be taken en passant only "
            "straight after it has moved two squares"
        )
        return _reason(ReasonCode.EN_PASSANT_UNAVAILABLE, text, bits.bit(beside))
    text = f"{mover} moves diagonally only to capture, and {SQUARE_NAMES[target]} is empty"
    return _reason(ReasonCode.PAWN_NEEDS_CAPTURE, text)


def _danger_to_king(board: Board, origin: int, target: int) -> Reason | None:
    us, kind = board.turn, bits.kind_of(board.piece_at(origin))
    en_passant = kind == bits.PAWN and target == board.passed_square
    after = board.occupied() & ~bits.bit(origin) | bits.bit(target)
    if en_passant:
        after &= ~bits.bit(target ^ 8)
    king = target if kind == bits.KING else board.king(us)
    attackers = board.attackers(king, us ^ 1, after) & ~bits.bit(target)
    if not attackers:
        return None
    culprits = name_pieces(board, attackers)
    if kind == bits.KING:
        text = f"the king would be in check on {SQUARE_NAMES[target]} from {culprits}"
        return _reason(ReasonCode.KING_INTO_CHECK, text, attackers)
    if remaining := attackers & board.checkers:
        text = f"your king would still be in check from {name_pieces(board, remaining)}"
        return _reason(ReasonCode.CHECK_NOT_ANSWERED, text, remaining)
    if en_passant:
        text = f"taking en passant would expose the king to {culprits}"
    else:
        text = f"{name_piece(board, origin)} is pinned by {culprits}"
    return _reason(ReasonCode.PINNED, text, attackers)


def _promotion_fault(board: Board, origin: int, pattern: Pattern) -> Reason:
    """What is wrong with a move whose squares are in order."""
    is_pawn = bits.kind_of(board.piece_at(origin)) == bits.PAWN
    if not (is_pawn and bits.bit(pattern.target) & bits.BACK_RANKS):
        return _NOTHING_TO_PROMOTE
    missing = pattern.promotion == bits.NO_KIND
    return _reason(
        ReasonCode.PROMOTION_REQUIRED if missing else ReasonCode.PROMOTION_NOT_ALLOWED,
        f"the pawn that reaches {SQUARE_NAMES[pattern.target]} must become a queen, rook, bishop "
        "or knight, so name one of those",
    )


def _explain_castling(board: Board, kingside: bool, named_rook: int | None = None) -> Reason:
    us = board.turn
    king = board.king(us)
    cannot = f"{SIDES[us]} cannot castle {'kingside' if kingside else 'queenside'}"
    rights = board.castling & board.pieces(bits.ROOK, us)
    rights &= ~(bits.bit(king) - 1) if kingside else bits.bit(king) - 1
    if not rights or named_rook not in (None, bits.lowest(rights)):
        text = f"{cannot}, because the king or that rook has already moved"
        return _reason(ReasonCode.CASTLING_RIGHTS_LOST, text)
    rook = bits.lowest(rights)
    if blockers := movegen.castling_path(king, rook) & board.occupied():
        text = f"{cannot} with {name_pieces(board, blockers)} in the way"
        return _reason(ReasonCode.CASTLING_BLOCKED, text, blockers)
    if board.checkers:
        text = f"{cannot} while in check from {name_pieces(board, board.checkers)}"
        return _reason(ReasonCode.CASTLING_OUT_OF_CHECK, text, board.checkers)

    king_to = bits.castled_king(king, rook)
    step = 1 if king_to > king else -1
    for square in range(king + step, king_to, step):
        if attackers := board.attackers(square, us ^ 1, board.occupied()):
            text = (
                f"{cannot}: the king would cross {SQUARE_NAMES[square]}, "
                f"which is attacked by {name_pieces(board, attackers)}"
            )
            return _reason(ReasonCode.CASTLING_THROUGH_CHECK, text, attackers)
    if attackers := board.attackers(king_to, us ^ 1, board.occupied() ^ bits.bit(rook)):
        text = (
            f"{cannot}: the king would be in check on {SQUARE_NAMES[king_to]} "
            f"from {name_pieces(board, attackers)}"
        )
        return _reason(ReasonCode.CASTLING_INTO_CHECK, text, attackers)
    return _NOTHING_TO_PROMOTE


_NOTHING_TO_PROMOTE = _reason(
    ReasonCode.PROMOTION_NOT_ALLOWED, "only a pawn that reaches the last rank is promoted"
)
