"""Plays the moves of a line, null moves included, and says why one cannot be played."""

from chess_rules.core import bits
from chess_rules.core.board import Board
from chess_rules.core.notation import format_san, format_uci
from chess_rules.errors import quoted
from chess_rules.languages import Language
from chess_rules.laws.reasons import explain
from chess_rules.pgn.comments import NO_REMARKS, parse_comment, tidy
from chess_rules.pgn.drafts import MAX_WARNINGS, Draft
from chess_rules.pgn.outline import Step, text_of
from chess_rules.pgn.values import NULL_SAN, NULL_UCI, PgnNode, PgnWarningCode, make_node
from chess_rules.pgn.words import NULL_MOVES

NO_NULL_MOVE = "A null move may stand only in a variation, and never answers a check."


def build_line(steps: list[Step], start: Board, draft: Draft) -> tuple[PgnNode, ...]:
    """The line up to any move that cannot be played, of which the draft gets a warning."""
    board, chess960, nodes = start.copy(), start.chess960, []
    read_move = draft.language.reader.parse_short_text
    for step in steps:
        pattern = read_move(step.move)
        move = pattern.find(board) if pattern else bits.NO_MOVE
        if move == bits.NO_MOVE and (step.move not in NULL_MOVES or board.checkers):
            if len(draft.warnings) <= MAX_WARNINGS:  # to explain a move is slow
                detail = f"{why_not(board, step.move, draft.language)} The variation was cut there."
                draft.warn(
                    PgnWarningCode.ILLEGAL_MOVE,
                    detail,
                    draft.offset_in_run(step.offset, step.index),
                )
            break
        variations: tuple[tuple[PgnNode, ...], ...] = ()
        if step.variations:
            lines = (build_line(line, board, draft) for line in step.variations)
            variations = tuple(filter(None, lines))
        if move == bits.NO_MOVE:
            san, uci, board = NULL_SAN, NULL_UCI, after_null_move(board)
        else:
            san, uci = format_san(board, move), format_uci(move, chess960)
            board.make(move)
        before = tidy(text_of(step.before)) or None if step.before else None
        remarks = parse_comment(text_of(step.comment)) if step.comment else NO_REMARKS
        nodes.append(make_node(san, uci, before, remarks, step.nags, variations))
    return tuple(nodes)


def after_null_move(board: Board) -> Board:
    """The side to move must not be in check."""
    after = Board()
    after.chess960 = board.chess960
    pieces = list(map(board.piece_at, range(64)))
    after.set_up(pieces, board.turn ^ 1, board.castling, bits.NO_SQUARE)
    after.fullmove_number = board.fullmove_number + board.turn
    return after


def move_number(board: Board) -> str:
    return f"{board.fullmove_number}{'...' if board.turn else '.'}"


def why_not(board: Board, move: str, language: Language) -> str:
    why = NO_NULL_MOVE
    if move not in NULL_MOVES:
        why = language.detail(explain(board, move, language.reader))
    return f"Move {move_number(board)} {quoted(move)} cannot be played. {why}"
