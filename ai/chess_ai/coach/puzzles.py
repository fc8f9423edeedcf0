"""Finds the positions after a mistake in which one line alone punishes it."""

from collections import deque
from collections.abc import Sequence

from chess_ai.coach import scale
from chess_ai.coach.actions import order
from chess_ai.coach.hints import point_of
from chess_ai.coach.material import Gain, gain_in, owed_cp, recaptures
from chess_ai.coach.reviews import Comparison
from chess_ai.coach.searcher import PV, Searcher, termination
from chess_ai.coach.stories import sentences
from chess_ai.coach.values import Motif, Puzzle
from chess_ai.engine.deepening import mating_move
from chess_ai.engine.variations import describe_moves, game_after
from chess_rules import Game
from chess_rules.inner import Message, language_of, movegen, record_of, say

# In points of winning chances: how far a move must be ahead of every other to be the only good
# one, and how far ahead the review must have seen it for that to be worth checking.
_LEAD, _PROMISING_LEAD = 20, 10
# An advantage grows with a deeper search, and a second move that then wins too spoils a puzzle.
_GROWTH = 1.5
_NOT_LOSING_CP, _BETTER_CP = -50, 120
_LONGEST_SOLUTION, _QUIET_SOLUTION = 9, 5  # plies; the second is for a line that wins nothing yet
_MOVE_NODES, _RIVAL_NODES = 50_000, 80_000
# For all of a game's puzzles. That is under half of what its review takes, unless it is short.
_NODES_PER_PLY, _FEWEST_NODES = 14_000, 650_000


class PuzzleFinder:
    """It is shown the answers to a game's mistakes, from the last back, and keeps to a budget."""

    def __init__(self, searcher: Searcher, game: Game) -> None:
        self._searcher, self._game = searcher, game
        self._nodes_left = max(_NODES_PER_PLY * record_of(game).length, _FEWEST_NODES)
        self._found: deque[Puzzle] = deque()

    @property
    def puzzles(self) -> tuple[Puzzle, ...]:
        return tuple(self._found)

    def consider(self, answer: Comparison) -> None:
        """`answer` holds the review's lines from a position that a mistake has just led to."""
        game = answer.best.game
        # A solver sees the position alone, so no earlier one may count towards a repetition.
        start = Game(game.fen, variant=game.variant)
        if termination(start) or not _is_promising(answer):
            return
        if not (line := self._only_good_line(start, answer.best.first)):
            return
        owed = owed_cp(game)
        gain = None if line.mate else gain_in(self._searcher, line, line.board.turn, owed)
        if line.score < (_NOT_LOSING_CP if gain else _BETTER_CP):  # holding on punishes nothing
            return
        solution = self._solution(start, _up_to_the_point(line, gain))
        wins_anything = line.mate or (gain and gain.cp > owed)
        if len(solution) == 1 and recaptures(game, line.move) and not wins_anything:
            return
        message, motifs = self._explanation(line, gain)
        ply, played = record_of(game).length, record_of(self._game).moves
        ucis = tuple(move.uci for move in describe_moves(line.board, solution))
        missed = ply < len(played) and played[ply] != line.first
        words = language_of(self._game).words(message)
        self._found.appendleft(Puzzle(ply, start.fen, ucis, motifs, words, missed))

    def _only_good_line(self, game: Game, move: int) -> PV | None:
        """The line that begins with `move`, if longer searches show that no other comes close."""
        if mating_move(record_of(game).board, [move]):
            return self._searcher.search(game, _MOVE_NODES, {move: 0})  # which ends at once
        if self._nodes_left < _MOVE_NODES + _RIVAL_NODES:
            return None
        self._nodes_left -= _MOVE_NODES + _RIVAL_NODES
        line = self._searcher.search(game, _MOVE_NODES, {move: 0})
        rival = self._searcher.best_alternative(game, move, _RIVAL_NODES)
        return line if _stands_out(line, rival, _LEAD) else None

    def _solution(self, game: Game, moves: Sequence[int]) -> Sequence[int]:
        """As many of `moves` as leave the solver no choice. The first is known to."""
        length = 1
        while length + 2 <= min(len(moves), _LONGEST_SOLUTION):
            game = game_after(game_after(game, moves[length - 1]), moves[length])
            if termination(game) or not self._only_good_line(game, moves[length + 1]):
                break
            length += 2
        return moves[:length]

    def _explanation(self, line: PV, gain: Gain | None) -> tuple[Message, tuple[Motif, ...]]:
        if point := point_of(self._searcher, line, gain):
            return point
        return sentences(order(line.move), say("No other move does nearly as well.")), ()


def _is_promising(answer: Comparison) -> bool:
    """The review has searched one rival of the best move already, so this costs nothing."""
    best = answer.best
    rival = answer.other if best is answer.played else answer.played
    has_a_choice = bool(best.variation.moves) and movegen.count_moves(best.board) > 1
    return (
        has_a_choice and best.score >= _NOT_LOSING_CP and _stands_out(best, rival, _PROMISING_LEAD)
    )


def _stands_out(line: PV, rival: PV | None, lead: float) -> bool:
    if line.mate == 1 or not rival:
        return True
    ours, theirs = (scale.win_chance(round(_GROWTH * each.score)) for each in (line, rival))
    return ours - theirs >= lead


def _up_to_the_point(line: PV, gain: Gain | None) -> Sequence[int]:
    """The moves up to the mate or the gain. Without either, the first few."""
    if gain:
        return gain.pv.variation.moves
    return line.variation.moves if line.mate else line.variation.moves[:_QUIET_SOLUTION]
