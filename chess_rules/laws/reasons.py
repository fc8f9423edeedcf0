"""Explains why a move is illegal. The checks run in the order in which the API lists the codes."""

from chess_rules.core import attacks, bits, movegen
from chess_rules.core.board import Board
from chess_rules.core.notation import SQUARE_NAMES, format_san, square_names
from chess_rules.core.pattern import Pattern
from chess_rules.errors import quoted
from chess_rules.messages.templates import Message, line, say
from chess_rules.messages.wording import (
    COLOURED_KIND_NAMES,
    KIND_NAMES,
    SIDES,
    name_piece,
    name_pieces,
)
from chess_rules.notation.moves import MoveReader
from chess_rules.values import Reason, ReasonCode


def explain(board: Board, move: object, reader: MoveReader) -> Reason:
    """Why `move`, as the caller wrote it, fits no single legal move."""
    pattern = reader.parse(move)
    if pattern is None:
        return _unreadable(move)
    if pattern.wing:
        return _explain_castling(board, pattern.wing > 0) or _NOTHING_TO_PROMOTE
    if pattern.rival and pattern.rival.fitting_origins(board):
        return _foreign_letter(board, str(move), pattern, pattern.rival)
    target = SQUARE_NAMES[pattern.target]
    # Onto an enemy, "exe5" is a beginner's attempt to capture straight ahead, and is told so.
    if pattern.doubled and not _holds_enemy(board, pattern.target):
        text = say(
            '{move} is not a move; write "{target}" for a pawn, '
            "or begin with the letter of a piece: {letters}.",
            move=_quote(move),
            target=target,
            letters=line("KQRBN"),
        )
        return _reason(ReasonCode.UNREADABLE_MOVE, text)
    if bits.several(origins := pattern.fitting_origins(board)):
        text = say(
            "{Pieces} can each move to {target}, so name the square that the piece starts from.",
            pieces=name_pieces(board, origins),
            target=target,
        )
        return _reason(ReasonCode.AMBIGUOUS_MOVE, text, origins)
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
    return _reason(ReasonCode.NO_SUCH_MOVE, _no_such_move(board, pattern))


def wrong_player(board: Board) -> Reason:
    text = say(
        "It is {side}'s turn, not {other}'s.", side=SIDES[board.turn], other=SIDES[board.turn ^ 1]
    )
    return _reason(ReasonCode.NOT_YOUR_TURN, text)


def _reason(code: ReasonCode, text: Message, squares: int = 0) -> Reason:
    return Reason(code, text, square_names(squares))


def _quote(move: object) -> Message:
    # Translators: what a player typed, in your language's quotation marks.
    return say('"{text}"', text=quoted(str(move))[1:-1])


def _unreadable(move: object) -> Reason:
    san = line(["Nf3"])
    if isinstance(move, str):
        text = say(
            '{move} is not a move; write one like "e4", "{san}" or "g1f3".',
            move=_quote(move),
            san=san,
        )
    else:
        example = '{"from": "g1", "to": "f3"}'
        text = say(
            'A move is text like "{san}", or has two squares like {example}.',
            san=san,
            example=example,
        )
    return _reason(ReasonCode.UNREADABLE_MOVE, text)


def _foreign_letter(board: Board, move: str, as_pawn: Pattern, as_piece: Pattern) -> Reason:
    """Offers a plain way to write each thing that the capital may have meant."""
    pieces = as_piece.fitting_origins(board)
    pawn = 0 if as_pawn.doubled else as_pawn.fitting_origins(board)
    origin, target = bits.lowest(pieces), as_piece.target
    found = Pattern(as_piece.kind, bits.bit(origin), target).find(board)
    parts = {
        "move": _quote(move),
        "piece": name_piece(board, origin),
        "san": line([format_san(board.copy(), found)]),
    }
    if pawn:
        found = Pattern(bits.PAWN, pawn, target, as_pawn.promotion).find(board)
        text = say(
            "The first letter of {move} may mean a pawn, or a piece in another language; "
            'write "{pawn_san}" to move {pawn}, or "{san}" to move {piece}.',
            pawn=name_pieces(board, pawn),
            pawn_san=line([format_san(board.copy(), found)]),
            **parts,
        )
    else:
        text = say(
            "The capital in {move} may be a piece's letter in another language; "
            'write "{san}" to move {piece}.',
            **parts,
        )
    return _reason(ReasonCode.AMBIGUOUS_MOVE, text, pieces | pawn)


def _no_such_move(board: Board, pattern: Pattern) -> Message:
    """Repeats the square, file or rank that the move's text gave as its origin."""
    kind, target = COLOURED_KIND_NAMES[pattern.kind][board.turn], SQUARE_NAMES[pattern.target]
    parts = {"kind": kind, "target": target}
    if pattern.origins == bits.EVERYWHERE:
        return say("No {kind} can move to {target}.", **parts)
    first, second, *_ = (*square_names(pattern.origins), "")
    if not second:
        return say("No {kind} on {square} can move to {target}.", square=first, **parts)
    if first[0] == second[0]:
        return say("No {kind} on the {file}-file can move to {target}.", file=first[0], **parts)
    return say("No {kind} on rank {rank} can move to {target}.", rank=first[1], **parts)


def _holds_enemy(board: Board, square: int) -> bool:
    piece = board.piece_at(square)
    return piece != bits.EMPTY and bits.colour_of(piece) != board.turn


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
    if board.piece_at(origin) != bits.piece_of(bits.KING, us) or not (
        corner <= min(origin, target) <= max(origin, target) < corner + 8
    ):
        return False
    onto_rook = board.piece_at(target) == bits.piece_of(bits.ROOK, us)
    if board.chess960:
        lands = target in (corner + 2, corner + 6) and abs(target - origin) > 1
        return onto_rook or (lands and corner < origin < corner + 7)
    return origin == corner + 4 and (
        abs(target - origin) == 2 or (onto_rook and target in (corner, corner + 7))
    )


def _explain_step(board: Board, origin: int, pattern: Pattern) -> Reason:
    target, piece = pattern.target, board.piece_at(origin)
    if piece == bits.EMPTY:
        text = say("There is no piece on {square}.", square=SQUARE_NAMES[origin])
        return _reason(ReasonCode.NO_PIECE, text, bits.bit(origin))
    if bits.colour_of(piece) != board.turn:
        text = say(
            "{Piece} is {other}'s, and it is {side}'s turn.",
            piece=name_piece(board, origin),
            other=SIDES[board.turn ^ 1],
            side=SIDES[board.turn],
        )
        return _reason(ReasonCode.NOT_YOUR_TURN, text, bits.bit(origin))
    if _castles(board, origin, target):
        if board.chess960:
            return _explain_chess960_castling(board, origin, target)
        return _explain_castling(board, target > origin) or _NOTHING_TO_PROMOTE
    is_pawn = bits.kind_of(piece) == bits.PAWN
    return (
        _obstacle(board, origin, target)
        or (_pawn_fault(board, origin, target) if is_pawn else None)
        or _danger_to_king(board, origin, target, is_pawn and target == board.passed_square)
        or _promotion_fault(board, origin, pattern)
    )


def _obstacle(board: Board, origin: int, target: int) -> Reason | None:
    mover, there = name_piece(board, origin), SQUARE_NAMES[target]
    occupant = board.piece_at(target)
    if origin == target:
        text = say("{Piece} must move to another square.", piece=mover)
        return _reason(ReasonCode.OWN_PIECE, text, bits.bit(target))
    if occupant != bits.EMPTY and bits.colour_of(occupant) == board.turn:
        friend = KIND_NAMES[bits.kind_of(occupant)]
        text = say(
            "{Piece} cannot move to {target}, where your own {kind} stands.",
            piece=mover,
            target=there,
            kind=friend,
        )
        return _reason(ReasonCode.OWN_PIECE, text, bits.bit(target))
    if not _has_shape(board, origin, target):
        kind = bits.kind_of(board.piece_at(origin))
        return _reason(ReasonCode.WRONG_SHAPE, _how_it_moves(kind, piece=mover, target=there))
    if blockers := attacks.between(origin, target) & board.occupied():
        first = bits.lowest(blockers) if target > origin else blockers.bit_length() - 1
        text = say(
            "{Piece} cannot jump over {blocker}.", piece=mover, blocker=name_piece(board, first)
        )
        return _reason(ReasonCode.PATH_BLOCKED, text, bits.bit(first))
    return None


def _how_it_moves(kind: int, **parts: str) -> Message:
    match kind:
        case bits.PAWN:
            return say(
                "{Piece} cannot reach {target}: a pawn moves one square forward, "
                "or two from its starting square, and captures diagonally.",
                **parts,
            )
        case bits.KNIGHT:
            return say(
                "{Piece} cannot reach {target}: "
                "a knight moves two squares one way and one square to the side.",
                **parts,
            )
        case bits.BISHOP:
            return say(
                "{Piece} cannot reach {target}: a bishop moves only along diagonals.", **parts
            )
        case bits.ROOK:
            return say(
                "{Piece} cannot reach {target}: a rook moves only along ranks and files.", **parts
            )
        case bits.QUEEN:
            return say(
                "{Piece} cannot reach {target}: "
                "a queen moves only along ranks, files and diagonals.",
                **parts,
            )
    return say("{Piece} cannot reach {target}: a king moves only one square at a time.", **parts)


def _pawn_fault(board: Board, origin: int, target: int) -> Reason | None:
    mover, occupied = name_piece(board, origin), board.piece_at(target) != bits.EMPTY
    if bits.file_of(origin) == bits.file_of(target):
        if not occupied:
            return None
        text = say(
            "{Pawn} cannot take {victim}: pawns capture only diagonally.",
            pawn=mover,
            victim=name_piece(board, target),
        )
        return _reason(ReasonCode.PAWN_CANNOT_CAPTURE_FORWARD, text, bits.bit(target))
    if occupied or target == board.passed_square:
        return None
    beside = bits.rank_of(origin) * 8 + bits.file_of(target)
    on_fifth_rank = bits.rank_of(bits.relative(origin, board.turn)) == 4
    if on_fifth_rank and board.piece_at(beside) == bits.piece_of(bits.PAWN, board.turn ^ 1):
        text = say(
            "{Pawn} can be taken en passant only straight after it has moved two squares.",
            pawn=name_piece(board, beside),
        )
        # A FEN leaves out an en passant square that cannot be used, so it may not be too late.
        if _may_have_just_passed(board, target) and (
            danger := _danger_to_king(board, origin, target, en_passant=True)
        ):
            return Reason(
                ReasonCode.EN_PASSANT_UNAVAILABLE, danger.message, (SQUARE_NAMES[beside],)
            )
        return _reason(ReasonCode.EN_PASSANT_UNAVAILABLE, text, bits.bit(beside))
    text = say(
        "{Pawn} moves diagonally only to capture, and {target} is empty.",
        pawn=mover,
        target=SQUARE_NAMES[target],
    )
    return _reason(ReasonCode.PAWN_NEEDS_CAPTURE, text)


def _may_have_just_passed(board: Board, square: int) -> bool:
    """Whether the pawn in front of the empty `square` may have crossed it with the last move."""
    home = bits.forward(bits.bit(square), board.turn)
    is_unknown = board.passed_square == bits.NO_SQUARE and board.halfmove_clock == 0
    return is_unknown and not home & board.occupied()


def _danger_to_king(board: Board, origin: int, target: int, en_passant: bool) -> Reason | None:
    us, kind = board.turn, bits.kind_of(board.piece_at(origin))
    after = board.occupied() & ~bits.bit(origin) | bits.bit(target)
    if en_passant:
        after &= ~bits.bit(target ^ 8)
    if kind == bits.KING:
        attackers = board.attackers(target, us ^ 1, after)
    else:
        attackers = board.king_attackers(us, after) & ~bits.bit(target)
    if not attackers:
        return None
    culprits = name_pieces(board, attackers)
    if kind == bits.KING:
        text = say(
            "The king would be in check on {target} from {attackers}.",
            target=SQUARE_NAMES[target],
            attackers=culprits,
        )
        return _reason(ReasonCode.KING_INTO_CHECK, text, attackers)
    if remaining := attackers & board.checkers:
        text = say(
            "Your king would still be in check from {attackers}.",
            attackers=name_pieces(board, remaining),
        )
        return _reason(ReasonCode.CHECK_NOT_ANSWERED, text, remaining)
    if en_passant:
        text = say("Taking en passant would expose the king to {attackers}.", attackers=culprits)
    else:
        text = say(
            "{Piece} is pinned by {attackers}.", piece=name_piece(board, origin), attackers=culprits
        )
    return _reason(ReasonCode.PINNED, text, attackers)


def _promotion_fault(board: Board, origin: int, pattern: Pattern) -> Reason:
    """What is wrong with a move whose squares are in order."""
    is_pawn = bits.kind_of(board.piece_at(origin)) == bits.PAWN
    if not (is_pawn and bits.bit(pattern.target) & bits.BACK_RANKS):
        return _NOTHING_TO_PROMOTE
    missing = pattern.promotion == bits.NO_KIND
    return _reason(
        ReasonCode.PROMOTION_REQUIRED if missing else ReasonCode.PROMOTION_NOT_ALLOWED,
        say(
            "The pawn that reaches {target} must become a queen, rook, bishop or knight, "
            "so name one of those.",
            target=SQUARE_NAMES[pattern.target],
        ),
    )


def _explain_chess960_castling(board: Board, king: int, target: int) -> Reason:
    """The king was sent onto a rook, which is the way to castle, or to where it would land."""
    if board.piece_at(target) == bits.piece_of(bits.ROOK, board.turn):
        return _explain_castling(board, target > king, target) or _NOTHING_TO_PROMOTE
    if fault := _explain_castling(board, target > king):
        return fault
    text = say(
        "To castle in Chess960, move the king onto {rook}.",
        rook=name_pieces(board, _castling_rook(board, target > king)),
    )
    return _reason(ReasonCode.WRONG_SHAPE, text)


def _castling_rook(board: Board, kingside: bool) -> int:
    """As a bitboard, which is empty if the side to move has lost that right."""
    below_king = bits.bit(board.king(board.turn)) - 1
    wing = ~below_king if kingside else below_king
    return board.castling & board.pieces(bits.ROOK, board.turn) & wing


def _explain_castling(board: Board, kingside: bool, named_rook: int | None = None) -> Reason | None:
    us = board.turn
    if not board.pieces(bits.KING, us):
        text = say("{Side} cannot castle without a king.", side=SIDES[us])
        return _reason(ReasonCode.CASTLING_RIGHTS_LOST, text)
    king = board.king(us)
    # Translators: the wing in "White cannot castle kingside".
    wing = say("kingside") if kingside else say("queenside")
    parts = {"side": SIDES[us], "wing": wing}
    rights = _castling_rook(board, kingside)
    if not rights or named_rook not in (None, bits.lowest(rights)):
        text = say(
            "{Side} cannot castle {wing}, because the king or that rook has already moved.", **parts
        )
        return _reason(ReasonCode.CASTLING_RIGHTS_LOST, text)
    rook = bits.lowest(rights)
    if blockers := movegen.castling_path(king, rook) & board.occupied():
        text = say(
            "{Side} cannot castle {wing} with {blockers} in the way.",
            blockers=name_pieces(board, blockers),
            **parts,
        )
        return _reason(ReasonCode.CASTLING_BLOCKED, text, blockers)
    if board.checkers:
        text = say(
            "{Side} cannot castle {wing} while in check from {attackers}.",
            attackers=name_pieces(board, board.checkers),
            **parts,
        )
        return _reason(ReasonCode.CASTLING_OUT_OF_CHECK, text, board.checkers)

    king_to = bits.castled_king(king, rook)
    step = 1 if king_to > king else -1
    for square in range(king + step, king_to, step):
        if attackers := board.attackers(square, us ^ 1, board.occupied()):
            text = say(
                "{Side} cannot castle {wing}: the king would cross {square}, "
                "which is attacked by {attackers}.",
                square=SQUARE_NAMES[square],
                attackers=name_pieces(board, attackers),
                **parts,
            )
            return _reason(ReasonCode.CASTLING_THROUGH_CHECK, text, attackers)
    if attackers := board.attackers(king_to, us ^ 1, board.occupied() ^ bits.bit(rook)):
        text = say(
            "{Side} cannot castle {wing}: the king would be in check on {square} from {attackers}.",
            square=SQUARE_NAMES[king_to],
            attackers=name_pieces(board, attackers),
            **parts,
        )
        return _reason(ReasonCode.CASTLING_INTO_CHECK, text, attackers)
    return None


_NOTHING_TO_PROMOTE = _reason(
    ReasonCode.PROMOTION_NOT_ALLOWED, say("Only a pawn that reaches the last rank is promoted.")
)
