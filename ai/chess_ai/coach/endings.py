"""What the tables of exact endings say about a move, where the search's scores would mislead."""

from chess_ai.coach.searcher import PV
from chess_ai.engine import fortresses, perfect_play, scores, tablebase
from chess_ai.engine.deepening import SHORT_MATE
from chess_ai.engine.tablebase import Tablebase
from chess_rules.inner import Board


def is_better(line: PV, than: PV) -> bool:
    """Of two wins whose mates are out of sight, the one that makes more progress is better."""
    is_won = min(line.score, than.score) > 0 and not (line.mate or than.mate)
    if is_won and tablebase.covers(line.board):
        first, second = perfect_play.outcomes(line.board, [line.first, than.first])
        if first.rank != second.rank:
            return first.move == line.first
    return line.score > than.score


def keeps_result(played: PV, best: PV) -> bool:
    """Whether a decided ending stays as it was, with no short mate missed or allowed."""
    is_short = any(0 < abs(each.mate) <= SHORT_MATE for each in (played, best))
    return tablebase.covers(played.board) and played.score * best.score > 0 and not is_short


def is_known_draw(board: Board) -> bool:
    if tablebase.covers(board):
        return Tablebase().result(board) == scores.DRAW
    return fortresses.is_proved_draw(board)
