"""Judges a move against the best one. Every note rests on the two searches."""

import math
from collections.abc import Iterator

from chess_ai import principles
from chess_ai.coach.outlook import Outlook, action, in_moves, look
from chess_ai.coach.values import Note, NoteCode, Review, Verdict
from chess_ai.engine.deepening import Limits
from chess_ai.engine.pool import borrowed_engine
from chess_rules import Game, Termination
from chess_rules.inner import MoveInput, notation, record_of, require_game
from chess_rules.messages.wording import KIND_NAMES, SIDES, name_pieces, sentence

_NODES = 80_000
_REPLY_NODES = 5000

# A move is judged by the share of the expected result that it gives away. The scale is gentler
# than an engine's, since a pawn decides little between beginners.
_EXPECTATION_SCALE_CP = 250
_WORST_LOSS = {Verdict.GOOD: 0.05, Verdict.INACCURACY: 0.11, Verdict.MISTAKE: 0.2}
_LEAST_DROP_CP = {Verdict.INACCURACY: 100, Verdict.MISTAKE: 200}
_HOPELESS_CP = -600  # below this, scores swing by pawns between moves that all lose
# Material given up for less of a drop than this has bought something, and is no loss.
_UNPAID_CP = 90
_NOTICEABLE_CP = 25
_PIECE_CP = 300
_SHORT_MATE = 3  # a beginner is not expected to see a longer one

_LEAST_VERDICT = {
    NoteCode.MISSES_MATE: Verdict.INACCURACY,
    NoteCode.BAD_CAPTURE: Verdict.INACCURACY,
    NoteCode.LOSES_MATERIAL: Verdict.INACCURACY,
    NoteCode.ALLOWS_MATE: Verdict.MISTAKE,
}


def review(game: Game, move: MoveInput) -> Review:
    """How good `move` is in `game`, and why. Raises `IllegalMove` or `GameOver`.

    >>> found = review(Game(moves="e4 e5 Qh5 Nc6"), "Qxe5")
    >>> print(found.verdict, found.notes[0].code, found.reply)
    blunder bad_capture Nxe5
    """
    require_game(game)
    after = game.play(move)
    chosen = record_of(after).moves[-1]
    with borrowed_engine(_NODES) as engine:
        best = played = look(engine, game, Limits(nodes=_NODES))
        if best.first != chosen:
            # The same depth makes the scores comparable; a mate in one is found too soon for that.
            depth = Limits().depth if best.mate else max(best.variation.depth, 1)
            played = look(engine, game, Limits(depth=depth, nodes=_NODES), {chosen: 0})
        if after.status.over:
            reply = None
        elif len(played.moves) > 1:
            reply = played.moves[1]
        else:
            reply = look(engine, after, Limits(nodes=_REPLY_NODES)).moves[0]

    if played.score >= best.score:
        best = played
    faults = () if best is played else tuple(_faults(played, best, after))
    verdict = _verdict(played, best, faults)
    merits = tuple(_merits(played)) if verdict in (Verdict.BEST, Verdict.GOOD) else ()
    return Review(played.moves[0], verdict, best.moves[0], reply, faults + merits)


def _verdict(played: Outlook, best: Outlook, faults: tuple[Note, ...]) -> Verdict:
    if best is played:
        return Verdict.BEST
    loss = _expectation(best.score) - _expectation(played.score)
    verdicts = [next((v for v, most in _WORST_LOSS.items() if loss <= most), Verdict.BLUNDER)]
    # In a game that is already decided the expectation hardly moves, but a fault is still one.
    verdicts += [_LEAST_VERDICT.get(note.code, Verdict.GOOD) for note in faults]
    if _loses_material(played, best) and played.gain_cp <= -_PIECE_CP:
        verdicts.append(Verdict.MISTAKE)
    if played.score < 0 and best.score > _HOPELESS_CP and not played.mate:
        drop_cp = best.score - played.score
        verdicts += [verdict for verdict, cp in _LEAST_DROP_CP.items() if drop_cp >= cp]
    return max(verdicts, key=list(Verdict).index)


def _expectation(score: int) -> float:
    return 1 / (1 + math.exp(-score / _EXPECTATION_SCALE_CP))


def _loses_material(played: Outlook, best: Outlook) -> bool:
    return (
        played.gain_cp < min(best.gain_cp, 0)
        and best.score - played.score >= _UNPAID_CP
        and not played.mate
    )


def _faults(played: Outlook, best: Outlook, after: Game) -> Iterator[Note]:
    board, move = played.board, played.moves[0]
    opponent = SIDES[board.turn ^ 1]
    if after.status.termination is Termination.STALEMATE:
        text = f"{opponent} has no legal move and is not in check: that is stalemate, and a draw"
        king = record_of(after).board.king(board.turn ^ 1)
        yield _note(NoteCode.STALEMATES, text, notation.SQUARE_NAMES[king])
    still_mates_soon = best.mate > 1 and 0 < played.mate <= _SHORT_MATE + 1
    if 0 < best.mate <= _SHORT_MATE and not still_mates_soon:
        mating = best.moves[0]
        text = f"there was checkmate {in_moves(best.mate)}: {action(mating)}"
        yield _note(NoteCode.MISSES_MATE, text, mating.from_square, mating.to_square)
    if len(played.moves) > 1:
        reply = played.moves[1]
        answer = f"{opponent} can {action(reply)}"
        squares = (reply.from_square, reply.to_square)
        if played.mate < 0 <= best.mate:
            text = f"{answer}, with checkmate {in_moves(-played.mate)}"
            yield _note(NoteCode.ALLOWS_MATE, text, *squares)
        elif _loses_material(played, best):
            text = f"{answer}, and you lose {played.spoils()}{played.after(1)}"
            if move.captured and reply.captured_square == move.to_square:
                text = f"before you capture, check your opponent's answer: {text}"
                yield _note(NoteCode.BAD_CAPTURE, text, *squares)
            else:
                yield _note(NoteCode.LOSES_MATERIAL, text, *squares)
    if (
        principles.is_opening(board)
        and principles.is_early_queen(board, played.first)
        and best.score - played.score >= _NOTICEABLE_CP
    ):
        at_home = name_pieces(board, principles.undeveloped(board))
        text = f"the queen is easy to chase on {move.to_square}, so first bring out {at_home}"
        yield _note(NoteCode.EARLY_QUEEN, text, move.to_square)


def _merits(played: Outlook) -> Iterator[Note]:
    board, move = played.board, played.moves[0]
    if move.castling:
        king, rook = move.castling.king_to, move.castling.rook_to
        text = f"after castling, the king is tucked away on {king} and the rook is ready on {rook}"
        yield _note(NoteCode.CASTLES, text, king, rook)
    elif principles.is_opening(board) and principles.takes_centre(board, played.first):
        text = f"the pawn on {move.to_square} takes the centre and gives your pieces room"
        yield _note(NoteCode.TAKES_CENTRE, text, move.to_square)
    elif principles.is_opening(board) and principles.develops(board, played.first):
        piece = KIND_NAMES[principles.moved_kind(board, played.first)]
        text = f"the {piece} on {move.to_square} has come into play"
        yield _note(NoteCode.DEVELOPS, text, move.to_square)


def _note(code: NoteCode, text: str, *squares: str) -> Note:
    return Note(code, sentence(text), tuple(sorted(set(squares))))
