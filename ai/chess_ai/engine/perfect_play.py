"""Chooses among the moves of a position that the tablebase covers."""

from collections.abc import Iterable
from typing import NamedTuple

from chess_ai.engine import exchange, scores
from chess_ai.engine.tablebase import Tablebase
from chess_ai.engine.variations import Variation
from chess_rules import DrawRules, Game
from chess_rules.inner import Board, bits, movegen, record_of

_MEN_WITH_MATES = 3

# A slower win still scores above a draw, in case the fastest would repeat a position.
_SLOWER_WIN_CP, _WORSE_RESULT_CP = 1000, 2000
_PER_MOVE_CP = 10
_TRADE_CP = 20


class Outcome(NamedTuple):
    """Of a move, for the side that makes it.

    `distance` counts the winner's moves from before it: with three men to mate, and with four to a
    mate, a capture or a pawn's move. It is 0 for a draw.
    """

    move: int
    result: int
    distance: int

    @property
    def rank(self) -> tuple[int, int]:
        """The higher, the better."""
        return self.result, -self.result * self.distance


def knows_mates(board: Board) -> bool:
    return bits.count(board.occupied()) <= _MEN_WITH_MATES and not board.castling


def outcomes(board: Board, moves: Iterable[int] | None = None) -> list[Outcome]:
    """Of `moves`, or of all legal ones, best first."""
    found = _outcomes(Tablebase(), board.copy(), moves or movegen.legal_moves(board))
    return sorted(found, key=lambda each: each.rank, reverse=True)


def with_bonuses(board: Board, candidates: dict[int, int]) -> dict[int, int]:
    """Best first. With these a search keeps the result, and makes progress or finds a mate."""
    best, *_ = found = outcomes(board, candidates)
    bonuses = {each.move: candidates[each.move] - _penalty_cp(board, each, best) for each in found}
    return dict(sorted(bonuses.items(), key=lambda pair: -pair[1]))


def exact_lines(game: Game, moves: Iterable[int], lines: int) -> list[Variation]:
    """The best, each to its mate. Empty if that is unknown, or a rule might draw the game first."""
    record = record_of(game)
    board, draws_apply = record.board, game.draw_rules is not DrawRules.OFF
    if not knows_mates(board) or (draws_apply and len(set(record.keys)) < len(record.keys)):
        return []
    found = [_line(board.copy(), each) for each in outcomes(board, moves)[:lines]]
    longest = max(len(each.moves) for each in found)
    return [] if draws_apply and board.halfmove_clock + longest > bits.FIFTY_MOVES_PLIES else found


def _line(board: Board, first: Outcome) -> Variation:
    tables, moves = Tablebase(), [first.move]
    while first.result != scores.DRAW:
        board.make(moves[-1])
        if not (answers := _outcomes(tables, board, movegen.legal_moves(board))):
            break
        moves.append(max(answers, key=lambda each: each.rank).move)
    return Variation(moves, first.result * (scores.MATE - len(moves)), len(moves))


def _outcomes(tables: Tablebase, board: Board, moves: Iterable[int]) -> list[Outcome]:
    found, counts_to_mate = [], knows_mates(board)
    for move in moves:
        board.make(move)
        result = -tables.result(board)
        distance = int(result == scores.WIN)
        if result != scores.DRAW and (counts_to_mate or board.halfmove_clock):
            distance += tables.distance(board) if distance else _moves_to_win(tables, board)
        board.unmake(move)
        found.append(Outcome(move, result, distance))
    return found


def _moves_to_win(tables: Tablebase, board: Board) -> int:
    fewest, counts_to_mate = scores.MAX_PLY, knows_mates(board)
    for move in movegen.legal_moves(board):
        board.make(move)
        if tables.result(board) == scores.LOSS:
            counts_on = counts_to_mate or board.halfmove_clock
            fewest = min(fewest, 1 + tables.distance(board) if counts_on else 1)
        board.unmake(move)
    return fewest


def _penalty_cp(board: Board, outcome: Outcome, best: Outcome) -> int:
    if outcome.result != best.result:
        return _WORSE_RESULT_CP
    if outcome.result == scores.DRAW:  # the opponent may yet go wrong, so nothing is given away
        return _TRADE_CP * sum(not exchange.wins_at_least(board, outcome.move, cp) for cp in (0, 1))
    moves = best.rank[1] - outcome.rank[1]
    return _PER_MOVE_CP * moves + (_SLOWER_WIN_CP if moves and best.result == scores.WIN else 0)
