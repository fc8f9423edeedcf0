"""Puts a move into words, as an order of its own or as a phrase within a sentence."""

from chess_ai.coach.motifs import geometry
from chess_ai.coach.searcher import PV
from chess_ai.engine import exchange
from chess_rules import Move
from chess_rules.inner import Board, Message, attacks, bits, notation, say, wording


def order(move: Move) -> Message:
    if move.castling:
        return say("Castle kingside.") if _is_kingside(move) else say("Castle queenside.")
    parts = _parts(move)
    if move.captured and move.promotion:
        return say("Take {victim} with {piece}, making {promotion}.", **parts)
    if move.captured:
        return say("Take {victim} with {piece}.", **parts)
    if move.promotion:
        return say("Move {piece} to {target}, making {promotion}.", **parts)
    return say("Move {piece} to {target}.", **parts)


def action(move: Move) -> Message:
    """An infinitive, as in "Black can take the pawn on e5 with the knight on c6"."""
    if move.castling:
        return say("castle kingside") if _is_kingside(move) else say("castle queenside")
    parts = _parts(move)
    if move.captured and move.promotion:
        return say("take {victim} with {piece}, making {promotion}", **parts)
    if move.captured:
        return say("take {victim} with {piece}", **parts)
    if move.promotion:
        return say("move {piece} to {target}, making {promotion}", **parts)
    return say("move {piece} to {target}", **parts)


def taker_of(move: Move) -> str:
    return _parts(move)["piece"]


def victim_of(capture: Move) -> str:
    return _parts(capture)["victim"]


def action_with_targets(pv: PV) -> Message:
    """The action of a line's first move, with what it attacks."""
    if not (targets := targets_of(pv)):
        return action(pv.move)
    board = pv.after_first_move().board
    if targets == board.pieces(bits.KING, board.turn):
        return say("{action}, with check", action=action(pv.move))
    parts = {"action": action(pv.move), "targets": wording.name_pieces(board, targets)}
    if is_uncovered(pv, targets):
        return say("{action}, uncovering an attack on {targets}", **parts)
    return say("{action}, attacking {targets}", **parts)


def is_uncovered(pv: PV, targets: int) -> bool:
    """Whether the line's first move only clears the way for another piece to attack `targets`."""
    board, origin = geometry.after(pv.board, pv.first), bits.bit(bits.origin_of(pv.first))
    uncovered = {
        target
        for slider in geometry.sliders(board, pv.board.turn)
        for target in geometry.squares_in(geometry.victims(board, slider) & targets)
        if slider != bits.target_of(pv.first) and attacks.between(slider, target) & origin
    }
    return len(uncovered) == bits.count(targets)


def targets_of(pv: PV) -> int:
    """The squares of the pieces that a line's first move puts in danger.

    A piece that is taken at once endangers nothing, and a pawn counts only where it is the point.
    """
    before, board = pv.board, pv.after_first_move().board
    gone = bits.bit(bits.target_of(pv.first)) if pv.is_taken_at_once else 0
    hit = 0 if gone or pv.move.castling else geometry.victims(board, bits.target_of(pv.first))
    targets = sum(
        bits.bit(square)
        for square in geometry.squares_in(geometry.men(board, board.turn))
        if _is_in_danger(board, square, gone)
        and (hit & bits.bit(square) or not _is_in_danger(before, square, 0))
    )
    pieces = targets & ~board.pieces(bits.PAWN, board.turn)
    return pieces if pieces or pv.move.captured else targets


def endangered(board: Board, colour: int) -> int:
    """The squares of the knights, bishops, rooks and queens of `colour` that are in danger."""
    pieces = sum(board.pieces(kind, colour) for kind in range(bits.KNIGHT, bits.KING))
    return sum(
        bits.bit(square)
        for square in geometry.squares_in(pieces)
        if _is_in_danger(board, square, 0)
    )


def _is_in_danger(board: Board, square: int, harmless: int) -> bool:
    """It is a king in check, or is attacked by something cheaper or more often than defended."""
    piece, occupied = board.piece_at(square), board.occupied()
    kind, colour = bits.kind_of(piece), bits.colour_of(piece)
    if not (attackers := board.attackers(square, colour ^ 1, occupied) & ~harmless):
        return False
    defenders = board.attackers(square, colour, occupied)
    if kind == bits.KING or not defenders:
        return True
    kinds = [each for each in range(bits.KING) if attackers & board.pieces(each, colour ^ 1)]
    margin = exchange.value_cp(kind) - exchange.value_cp(min(kinds, default=bits.QUEEN))
    return margin > 0 or (margin == 0 and bits.count(attackers) > bits.count(defenders))


def _is_kingside(move: Move) -> bool:
    return not move.san.startswith("O-O-O")


def _parts(move: Move) -> dict[str, str]:
    kind_of = notation.KIND_LETTERS.index
    piece = wording.name_kind_on(kind_of(move.piece), move.from_square)
    parts = {"piece": piece, "target": move.to_square}
    if move.captured and move.captured_square:
        parts["victim"] = wording.name_kind_on(kind_of(move.captured), move.captured_square)
    if move.promotion:
        parts["promotion"] = wording.count_kind(kind_of(move.promotion), 1)
    return parts
