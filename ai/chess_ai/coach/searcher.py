"""The coach's searches, and the lines that they give."""

from collections.abc import Container, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from chess_ai.engine import scores
from chess_ai.engine.deepening import SHORT_MATE, Engine, Limits
from chess_ai.engine.variations import SearchResult, Variation, describe_moves, game_after
from chess_rules import DrawRules, Game, Move, Termination
from chess_rules.inner import Board, bits, board_termination, movegen, record_of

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
        score = 0 if claimable_draw(self.game) else _for_other_side(self.score, -1)
        return PV(game, Variation(moves, score, self.variation.depth))

    def after_first_move(self) -> "PV":
        moves, score = self.variation.moves[1:], _for_other_side(self.score, 1)
        return PV(game_after(self.game, self.first), Variation(moves, score, self.variation.depth))


@dataclass(slots=True)
class Searcher:
    """Searches within budgets of nodes. Without a deadline, it repeats on any machine."""

    engine: Engine
    deadline_ms: int = _DEADLINE_MS
    truncated: bool = False  # a deadline or a stop has cut one of its searches short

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
        self.truncated |= result.truncated
        found = (finished or result.variations)[-1]
        moves = _with_queens(record_of(game).board, found.moves, bonuses)
        return PV(game, replace(found, moves=moves))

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


def claimable_draw(game: Game) -> Termination | None:
    """The draw that the last move has given either side the right to claim.

    A claim under the fifty-move rule that was passed over counts no longer, as in the search.
    """
    record = record_of(game)
    if game.draw_rules is not DrawRules.FIDE:
        return None
    if record.occurrences(record.board.key) >= 3:
        return Termination.THREEFOLD_REPETITION
    is_fiftieth = record.board.halfmove_clock == bits.FIFTY_MOVES_PLIES
    return Termination.FIFTY_MOVES if is_fiftieth and not termination(game) else None


def as_queen(move: int) -> int:
    """A promotion, but to a queen."""
    return bits.move_of(bits.origin_of(move), bits.target_of(move), bits.QUEEN)


def _with_queens(board: Board, moves: Sequence[int], first: Container[int] | None) -> Sequence[int]:
    """To a search, any new piece is as good as a queen if it is taken at once, but not to a reader.

    `first` has the moves with which the line may begin.
    """
    if not any(map(bits.promotes, moves)):
        return moves
    board, line = board.copy(), list(moves)
    for ply, (move, answer) in enumerate(pairwise(moves)):
        is_free = ply or not first or as_queen(move) in first
        if bits.promotes(move) and bits.target_of(answer) == bits.target_of(move) and is_free:
            queened = board.copy()
            queened.make(as_queen(move))
            if answer in movegen.legal_moves(queened):
                line[ply] = as_queen(move)
        board.make(move)
    return line


def _for_other_side(score: int, plies: int) -> int:
    """A score as the other side sees it, that many plies nearer to any mate."""
    if not scores.is_mate(score):
        return -score
    return -score - plies if score > 0 else -score + plies
