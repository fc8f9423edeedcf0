"""Judges a move against the best one."""

import math

from chess_ai.coach.notes import faults_of, loses_material, merits_of
from chess_ai.coach.outlook import Outlook, look
from chess_ai.coach.values import Note, NoteCode, Review, Verdict
from chess_ai.engine.deepening import Limits
from chess_ai.engine.pool import borrowed_engine
from chess_ai.engine.stop import Stop
from chess_rules import Game
from chess_rules.inner import MoveInput, record_of, require_game

_NODES = 80_000
_REPLY_NODES = 5000

# A move is judged by the share of the expected result that it gives away. The scale is gentler
# than an engine's, since a pawn decides little between beginners.
_EXPECTATION_SCALE_CP = 250
_WORST_LOSS = {Verdict.GOOD: 0.05, Verdict.INACCURACY: 0.11, Verdict.MISTAKE: 0.2}
_LEAST_DROP_CP = {Verdict.INACCURACY: 100, Verdict.MISTAKE: 200}
_HOPELESS_CP = -600  # below this, scores swing by pawns between moves that all lose
_PIECE_CP = 300

_LEAST_VERDICT = {
    NoteCode.MISSES_MATE: Verdict.INACCURACY,
    NoteCode.BAD_CAPTURE: Verdict.INACCURACY,
    NoteCode.LOSES_MATERIAL: Verdict.INACCURACY,
    NoteCode.ALLOWS_MATE: Verdict.MISTAKE,
}


def review(game: Game, move: MoveInput, *, stop: Stop | None = None) -> Review:
    """How good `move` is in `game`, and why. Raises `IllegalMove` or `GameOver`.

    A requested `stop` cuts the searches short, and the verdict may then be wrong.

    >>> found = review(Game(moves="e4 e5 Qh5 Nc6"), "Qxe5")
    >>> print(found.verdict, found.notes[0].code, found.reply)
    blunder bad_capture Nxe5
    """
    require_game(game)
    after = game.play(move)
    chosen = record_of(after).moves[-1]
    with borrowed_engine(_NODES, stop) as engine:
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
    faults = () if best is played else tuple(faults_of(played, best, after))
    verdict = _verdict(played, best, faults)
    merits = tuple(merits_of(played)) if verdict in (Verdict.BEST, Verdict.GOOD) else ()
    return Review(played.moves[0], verdict, best.moves[0], reply, faults + merits)


def _verdict(played: Outlook, best: Outlook, faults: tuple[Note, ...]) -> Verdict:
    if best is played:
        return Verdict.BEST
    loss = _expectation(best.score) - _expectation(played.score)
    verdicts = [next((v for v, most in _WORST_LOSS.items() if loss <= most), Verdict.BLUNDER)]
    # In a game that is already decided the expectation hardly moves, but a fault is still one.
    verdicts += [_LEAST_VERDICT.get(note.code, Verdict.GOOD) for note in faults]
    if loses_material(played, best) and played.gain_cp <= -_PIECE_CP:
        verdicts.append(Verdict.MISTAKE)
    if played.score < 0 and best.score > _HOPELESS_CP and not played.mate:
        drop_cp = best.score - played.score
        verdicts += [verdict for verdict, cp in _LEAST_DROP_CP.items() if drop_cp >= cp]
    return max(verdicts, key=list(Verdict).index)


def _expectation(score: int) -> float:
    return 1 / (1 + math.exp(-score / _EXPECTATION_SCALE_CP))
