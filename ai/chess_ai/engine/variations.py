"""What a search finds, and how its encoded moves become the values that callers see."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from chess_ai.engine import scores
from chess_ai.values import Line, SearchInfo, win_chance
from chess_rules import Game, Move
from chess_rules.inner import Board, bits, game_of, language_of, notation, record_of


@dataclass(frozen=True, slots=True)
class Variation:
    """Moves in the core's encoding, and their score for the side to move."""

    moves: Sequence[int]
    score: int
    depth: int

    @property
    def mate(self) -> int | None:
        """Moves to mate, negative if the side to move is the one mated."""
        if not scores.is_mate(self.score):
            return None
        moves = (scores.MATE - abs(self.score) + 1) // 2
        return moves if self.score > 0 else -moves


@dataclass(slots=True)
class SearchResult:
    """The best variations so far, best first."""

    variations: list[Variation] = field(default_factory=list)
    nodes: int = 0
    time_ms: float = 0
    truncated: bool = False


def line_of(game: Game, variation: Variation, result: SearchResult) -> Line:
    board = record_of(game).board
    sign = 1 if board.turn == bits.WHITE else -1
    moves = describe_moves(board, variation.moves)
    search = SearchInfo(
        score_cp=sign * variation.score if variation.mate is None else None,
        mate=None if variation.mate is None else sign * variation.mate,
        depth=variation.depth,
        nodes=result.nodes,
        time_ms=round(result.time_ms),
        pv=tuple(move.uci for move in moves),
        pv_san=tuple(move.san for move in moves),
        truncated=result.truncated,
        win_chance=round(win_chance(sign * variation.score), 1),
    )
    return Line(language_of(game).move(moves[0]), search)


def describe_moves(board: Board, moves: Iterable[int]) -> tuple[Move, ...]:
    board, described = board.copy(), []
    for move in moves:
        described.append(notation.describe(board, move))
        board.make(move)
    return tuple(described)


def game_after(game: Game, move: int) -> Game:
    """Unlike `Game.play`, this goes on past a draw, as a history may."""
    record = record_of(game).copy()
    record.push(move)
    return game_of(record, game.draw_rules)
