"""Judges a move against the best of the others."""

from dataclasses import dataclass, replace
from functools import cached_property

from chess_ai.coach import endings, scale
from chess_ai.coach.drawing_moves import WINNING_CHANCES_CP, was_drawn_already
from chess_ai.coach.faults import Fault, faults_of
from chess_ai.coach.habits import bad_habits_of, good_habits_of
from chess_ai.coach.positional import positional_note
from chess_ai.coach.searcher import PV, Searcher
from chess_ai.coach.values import Note, Review, Verdict
from chess_ai.engine.pool import borrowed_engine
from chess_ai.engine.stop import Stop
from chess_rules import Game
from chess_rules.inner import Language, MoveInput, bits, language_of, record_of, require_playable

_NODES = 80_000
_DRAW_NODES, _BEYOND_DOUBT_CP = 200_000, 300
_MOST_NOTES = 2
# A pawn does not explain a drop of more than this many.
_DROP_PER_MATERIAL = 4


@dataclass(frozen=True)
class Comparison:
    """Two lines from one position: with the move that was played, and with the best other one."""

    played: PV
    other: PV | None

    @cached_property
    def best(self) -> PV:
        return (
            self.other if self.other and endings.is_better(self.other, self.played) else self.played
        )

    @property
    def loss(self) -> float:
        return max(scale.win_chance(self.best.score) - scale.win_chance(self.played.score), 0)


def review(game: Game, move: MoveInput, *, stop: Stop | None = None) -> Review:
    """How good `move` is in `game`, and why. Raises `IllegalMove` or `GameOver`.

    A requested `stop` cuts the searches short, and the review is then `truncated`.

    >>> found = review(Game(moves="e4 e5 Qh5 Nc6"), "Qxe5")
    >>> print(found.verdict, found.notes[0].code, found.reply)
    blunder bad_capture Nxe5
    """
    require_playable(game)
    after = game.play(move)
    chosen = record_of(after).moves[-1]
    with borrowed_engine(2 * _NODES, stop) as engine:
        searcher = Searcher(engine)
        played = searcher.evaluate(after, _NODES).preceded_by(game, chosen)
        comparison = Comparison(played, searcher.best_alternative(game, chosen, _NODES))
        return judge(searcher, confirmed(searcher, comparison), language_of(game))


def confirmed(searcher: Searcher, comparison: Comparison) -> Comparison:
    """Searches longer before a move is blamed for a draw, since the others may well draw too.

    A draw is proved by one line, but a small advantage only fades as the search goes deeper.
    """
    played, best = comparison.played, comparison.best
    if played.score or not WINNING_CHANCES_CP <= best.score < _BEYOND_DOUBT_CP:
        return comparison
    return Comparison(played, searcher.best_alternative(played.game, played.first, _DRAW_NODES))


def judge(searcher: Searcher, comparison: Comparison, language: Language) -> Review:
    played, best = comparison.played, comparison.best
    verdict, notes = Verdict.BEST, list[Note]()
    if best is not played and (
        was_drawn_already(played, best) or endings.keeps_result(played, best)
    ):
        verdict = Verdict.GOOD
    elif best is not played:
        verdict, notes = _criticise(searcher, comparison)
    if verdict in (Verdict.BEST, Verdict.GOOD):
        notes += good_habits_of(played)

    move, *answer = map(language.move, played.moves(2))
    sign = 1 if played.board.turn == bits.WHITE else -1
    mate = played.mate - 1 if played.mate > 0 else played.mate  # the move itself is behind us
    return Review(
        move,
        verdict,
        language.move(best.move),
        answer[0] if answer else None,
        tuple(replace(note, message=language.words(note.message)) for note in notes),
        score_cp=None if played.mate else sign * played.score,
        mate=sign * mate if played.mate else None,
        truncated=searcher.truncated,
    )


def _criticise(searcher: Searcher, comparison: Comparison) -> tuple[Verdict, list[Note]]:
    played, best = comparison.played, comparison.best
    faults = faults_of(searcher, played, best)
    by_win_chance = scale.verdict_of(comparison.loss)
    verdict = scale.worst(by_win_chance, *(fault.verdict for fault in faults))
    if by_win_chance is Verdict.GOOD:
        faults = [fault for fault in faults if fault.verdict is not Verdict.GOOD]
    notes = [fault.note for fault in faults[:_MOST_NOTES]]
    is_grave = by_win_chance in (Verdict.MISTAKE, Verdict.BLUNDER)
    if is_grave and not _explain(faults, best.score - played.score):
        notes[1:] = [positional_note(searcher, played, best, faults[0] if faults else None)]
    if not faults and verdict is not Verdict.GOOD:
        notes += bad_habits_of(played, best)
    return verdict, notes


def _explain(faults: list[Fault], drop_cp: int) -> bool:
    return len(faults) >= _MOST_NOTES or any(
        not fault.material_cp or _DROP_PER_MATERIAL * fault.material_cp >= drop_cp
        for fault in faults
    )
