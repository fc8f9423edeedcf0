"""The coach's searches, and the lines that they give."""

from dataclasses import dataclass

from chess_ai.engine import scores
from chess_ai.engine.deepening import SHORT_MATE, Engine, Limits
from chess_ai.engine.variations import SearchResult, Variation, describe_moves, game_after
from chess_rules import Game, Move, Termination
from chess_rules.inner import Board, board_termination, movegen, record_of

# Node budgets end a search long before this, unless the machine is very slow.
_DEADLINE_MS = 1000
_FIRST_DEPTH_NODES = 100_000  # among many queens, captures explode
_LONGEST_LINE = 24


@dataclass(frozen=True, slots=True)
class PV:
    """A principal variation: best play from `game`, with its score for the side to move there."""

    game: Game
    variation: Variation

    @property
    def board(self) -> Board:
        return record_of(self.game).board

    @property
    def first(self) -> int:
        return self.variation.moves[0]

    @property
    def move(self) -> Move:
        return self.moves(1)[0]

    @property
    def score(self) -> int:
        return self.variation.score

    @property
    def mate(self) -> int:
        """Moves to mate: negative if the first mover is mated, and 0 without a mate."""
        return self.variation.mate or 0

    @property
    def is_taken_at_once(self) -> bool:
        """Whether the second move takes the piece that made the first."""
        first, *answer = self.moves(2)
        return any(move.captured_square == first.to_square for move in answer)

    def moves(self, count: int = _LONGEST_LINE) -> tuple[Move, ...]:
        return describe_moves(self.board, self.variation.moves[:count])

    def preceded_by(self, game: Game, move: int) -> "PV":
        """The same line one ply earlier: `move` leads from `game` to its start."""
        moves = [move, *self.variation.moves][:_LONGEST_LINE]
        return PV(game, Variation(moves, _for_other_side(self.score, -1), self.variation.depth))

    def after_first_move(self) -> "PV":
        moves, score = self.variation.moves[1:], _for_other_side(self.score, 1)
        return PV(game_after(self.game, self.first), Variation(moves, score, self.variation.depth))


@dataclass(frozen=True, slots=True)
class Searcher:
    """Searches within budgets of nodes. Without a deadline, it repeats on any machine."""

    engine: Engine
    deadline_ms: int = _DEADLINE_MS

    def search(self, game: Game, nodes: int, bonuses: dict[int, int] | None = None) -> PV:
        """The best line of the last depth that was searched to its end.

        `bonuses` names the moves to choose among. The position must have a legal move.
        """
        finished: list[Variation] = []

        def keep(result: SearchResult) -> None:
            if not self.engine.search.stopped:
                finished.append(result.variations[0])

        limits = Limits(
            nodes=nodes,
            first_depth_nodes=_FIRST_DEPTH_NODES,
            time_ms=self.deadline_ms,
            proof_moves=SHORT_MATE,
            proof_nodes=nodes,
        )
        result = self.engine.think(game, limits, candidates=bonuses, report=keep)
        return PV(game, (finished or result.variations)[-1])

    def evaluate(self, game: Game, nodes: int) -> PV:
        """Like `search`, but a game that has ended on the board has a score and no moves."""
        if not (end := termination(game)):
            return self.search(game, nodes)
        return PV(game, Variation([], -scores.MATE if end is Termination.CHECKMATE else 0, 0))

    def best_alternative(self, game: Game, move: int, nodes: int) -> PV | None:
        """The best line that does not begin with `move`, unless that move is forced."""
        others = [each for each in movegen.legal_moves(record_of(game).board) if each != move]
        return self.search(game, nodes, dict.fromkeys(others, 0)) if others else None


def termination(game: Game) -> Termination | None:
    return board_termination(record_of(game), game.draw_rules)


def _for_other_side(score: int, plies: int) -> int:
    """A score as the other side sees it, that many plies nearer to any mate."""
    if not scores.is_mate(score):
        return -score
    return -score - plies if score > 0 else -score + plies
