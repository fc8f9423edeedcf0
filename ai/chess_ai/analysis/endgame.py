"""The exact result of an ending of up to four men."""

from dataclasses import dataclass
from typing import Annotated

from chess_ai.engine import perfect_play, scores, tablebase
from chess_ai.engine.deepening import SHORT_MATE, Limits
from chess_ai.engine.perfect_play import Outcome
from chess_ai.engine.pool import borrowed_engine
from chess_rules import Game, Move, Result
from chess_rules.inner import (
    RESULTS,
    Value,
    bits,
    language_of,
    movegen,
    notation,
    one_of,
    record_of,
    require_playable,
)

_NODES = 20_000
_BY_WHITES_RESULT = {
    scores.WIN: Result.WHITE_WINS,
    scores.DRAW: Result.DRAW,
    scores.LOSS: Result.BLACK_WINS,
}


@dataclass(frozen=True, slots=True)
class EndgameMove(Value):
    move: Annotated[Move, "A legal move."]
    result: Annotated[Result, "The outcome of best play after it.", one_of(RESULTS)]
    mate: Annotated[int | None, "Moves to mate after it, which is 0 if it is checkmate."]


@dataclass(frozen=True, slots=True)
class Endgame(Value):
    """What best play leads to, with no regard to the fifty-move count or earlier positions."""

    result: Annotated[Result, "The outcome of best play.", one_of(RESULTS)]
    mate: Annotated[
        int | None, "Moves to mate, negative if Black gives it. Null for a draw, or with four men."
    ]
    moves: Annotated[tuple[EndgameMove, ...], "Every legal move, best first."]


def endgame(game: Game) -> Endgame | None:
    """None with more than four men, or with a castling right. The game may be over.

    >>> found = endgame(Game("8/8/8/4k3/8/8/8/KR6 w - -"))
    >>> print(found.result, found.mate)
    1-0 15
    """
    require_playable(game)
    board = record_of(game).board
    if not tablebase.covers(board):
        return None
    sign, knows_mates = 1 if board.turn == bits.WHITE else -1, perfect_play.knows_mates(board)
    if not movegen.count_moves(board):
        result = scores.LOSS if board.checkers else scores.DRAW
        return Endgame(_BY_WHITES_RESULT[sign * result], 0 if result and knows_mates else None, ())

    def mate(outcome: Outcome, moves_made: int) -> int | None:
        if outcome.result == scores.DRAW or not knows_mates:
            return None
        return sign * outcome.result * (outcome.distance - moves_made)

    ranked = perfect_play.outcomes(board)
    if not knows_mates:
        first = _engines_choice(game)
        ranked.sort(key=lambda each: each.move != first)
    moves = tuple(
        EndgameMove(
            language_of(game).move(notation.describe(board, each.move)),
            _BY_WHITES_RESULT[sign * each.result],
            mate(each, moves_made=each.result == scores.WIN),
        )
        for each in ranked
    )
    return Endgame(moves[0].result, mate(ranked[0], moves_made=0), moves)


def _engines_choice(game: Game) -> int:
    """Many moves can be equal by the tables. A search prefers a mate, or keeping its pieces."""
    alone = Game(game.fen, variant=game.variant, draw_rules="off")
    limits = Limits(nodes=_NODES, proof_moves=SHORT_MATE, proof_nodes=_NODES)
    with borrowed_engine(_NODES) as engine:
        return engine.think(alone, limits).variations[0].moves[0]
