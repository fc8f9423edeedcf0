"""Says what a move is for when it neither wins anything nor meets a threat."""

from chess_ai import principles
from chess_ai.coach.actions import endangered, is_uncovered, targets_of
from chess_ai.coach.motifs import geometry
from chess_ai.coach.searcher import PV, claimable_draw, termination
from chess_ai.coach.threats import threatens_mate
from chess_ai.coach.values import Theme
from chess_ai.engine import exchange
from chess_rules.inner import Board, Message, bits, line, notation, say, wording

_MORE_SQUARES = 2


def plan_of(best: PV) -> tuple[Theme, Message]:
    board, move, onward = best.board, best.first, best.after_first_move()
    if best.mate:
        return Theme.IMPROVE, say(
            "Checkmate cannot be avoided against best play, but this holds out."
        )
    if termination(onward.game):
        return Theme.IMPROVE, say("That draws the game, and no move does better.")
    if claimable_draw(onward.game):
        return Theme.IMPROVE, say("With that you can claim a draw, and no move does better.")
    if principles.is_opening(board) and principles.takes_centre(board, move):
        return Theme.CENTRE, say("A pawn in the centre gives your pieces room.")
    if principles.is_opening(board) and principles.develops(board, move):
        return Theme.DEVELOP, say("Knights and bishops should come out early.")
    if best.move.castling:
        return Theme.CASTLE, say("That shelters the king, and lets the rook join the game.")
    return Theme.IMPROVE, purpose_of(best) or say("It is the most useful move in this position.")


def purpose_of(best: PV) -> Message | None:
    """A plain fact that speaks for a line's first move, which must not be castling."""
    found = (purpose(best) for purpose in (_trade, _safety, attack_of, _placement, _support))
    return next(filter(None, found), None)


def _trade(best: PV) -> Message | None:
    taken = best.board.captured_kind(best.first)
    given = principles.moved_kind(best.board, best.first)
    if best.is_taken_at_once and exchange.value_cp(taken) == exchange.value_cp(given):
        return say("That is an even trade.")
    return None


def _safety(best: PV) -> Message | None:
    board, onward = best.board, geometry.after(best.board, best.first)
    origin, target = bits.origin_of(best.first), bits.target_of(best.first)
    was, still = endangered(board, board.turn), endangered(onward, board.turn)
    if was & bits.bit(origin) and not still & bits.bit(target):
        attackers = board.attackers(origin, onward.turn, board.occupied())
        return say(
            "That escapes the attack from {attackers}.",
            attackers=wording.name_pieces(board, attackers),
        )
    if saved := was & ~still & geometry.reach(onward, target):
        return say("That defends {pieces}.", pieces=wording.name_pieces(board, saved))
    return None


def attack_of(best: PV) -> Message | None:
    """The mate or the pieces that a line's first move threatens."""
    onward = geometry.after(best.board, best.first)
    if not best.is_taken_at_once and (mate := threatens_mate(best)):
        return say("You are then threatening checkmate by {line}.", line=line([mate.san]))
    if (targets := targets_of(best)) & ~onward.pieces(bits.KING, onward.turn):
        attacked = wording.name_pieces(onward, targets)
        if is_uncovered(best, targets):
            return say("That uncovers an attack on {targets}.", targets=attacked)
        return say("That attacks {targets}.", targets=attacked)
    return None


def _placement(best: PV) -> Message | None:
    """What the piece does better on its new square."""
    board, onward = best.board, geometry.after(best.board, best.first)
    origin, target = bits.origin_of(best.first), bits.target_of(best.first)
    kind = principles.moved_kind(board, best.first)
    if best.is_taken_at_once or best.move.promotion:
        return None
    if kind == bits.PAWN:
        return _pawn_move(best)
    if kind == bits.KING:
        is_ending = not board.pieces(bits.QUEEN, onward.turn) and not principles.is_opening(board)
        if is_ending and _from_centre(target) < _from_centre(origin):
            return say("With the enemy queen gone, the king can join in from nearer the centre.")
        return None
    pawns = board.pieces(bits.PAWN, board.turn)
    if kind == bits.ROOK and pawns & _file(origin) and not pawns & _file(target):
        return say("A rook is strong on a file where none of your pawns is in its way.")
    if _scope(onward, target) >= _scope(board, origin) + _MORE_SQUARES:
        piece = wording.name_piece(onward, target)
        return say("{Piece} then reaches more squares than before.", piece=piece)
    if kind == bits.KNIGHT and _from_centre(target) < _from_centre(origin):
        return say("A knight is stronger nearer the centre.")
    return None


def _support(best: PV) -> Message | None:
    """The attacked men that get another defender."""
    board, onward = best.board, geometry.after(best.board, best.first)
    reached = geometry.reach(onward, bits.target_of(best.first))
    own = geometry.men(onward, board.turn) & ~onward.pieces(bits.KING, board.turn)
    own &= ~geometry.reach(board, bits.origin_of(best.first))
    helped = reached & own & board.attacked_by(onward.turn, board.occupied())
    if not helped or best.is_taken_at_once:
        return None
    return say("That defends {pieces}.", pieces=wording.name_pieces(onward, helped))


def _pawn_move(best: PV) -> Message | None:
    board, onward = best.board, geometry.after(best.board, best.first)
    pawn, colour = bits.target_of(best.first), board.turn
    if _is_passed(onward, pawn, colour):
        return say("No enemy pawn can stop this pawn on its way to the last rank.")
    for bishop in geometry.squares_in(principles.undeveloped(board)):
        if _scope(onward, bishop) >= _scope(board, bishop) + _MORE_SQUARES:
            return say("That opens the way for {piece}.", piece=wording.name_piece(board, bishop))
    guarded = bits.sideways(bits.forward(board.pieces(bits.PAWN, colour), colour))
    minors = board.pieces(bits.KNIGHT, onward.turn) | board.pieces(bits.BISHOP, onward.turn)
    for square in geometry.squares_in(geometry.reach(onward, pawn) & ~guarded & ~onward.occupied()):
        if visitors := onward.attackers(square, onward.turn, onward.occupied()) & minors:
            return say(
                "That keeps {piece} away from {square}.",
                piece=wording.name_piece(onward, bits.lowest(visitors)),
                square=notation.SQUARE_NAMES[square],
            )
    return None


def _is_passed(board: Board, pawn: int, colour: int) -> bool:
    ahead = 0
    for _ in range(6):
        ahead = bits.forward(ahead | bits.bit(pawn), colour)
    return not (ahead | bits.sideways(ahead)) & board.pieces(bits.PAWN, colour ^ 1)


def _scope(board: Board, square: int) -> int:
    own = geometry.men(board, bits.colour_of(board.piece_at(square)))
    return bits.count(geometry.reach(board, square) & ~own)


def _from_centre(square: int) -> int:
    return abs(2 * bits.file_of(square) - 7) + abs(2 * bits.rank_of(square) - 7)


def _file(square: int) -> int:
    return bits.FILE_A << bits.file_of(square)
