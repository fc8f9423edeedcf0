"""Chooses a move at a level, and analyses a position."""

import secrets

from chess_ai.engine.deepening import (
    MAX_DEPTH,
    Engine,
    Findings,
    Limits,
    Variation,
    borrowed_engine,
)
from chess_ai.opponent.levels import DEFAULT_LEVEL, STYLES, Style
from chess_ai.opponent.openings import opening_bonuses
from chess_ai.values import Choice, Line, SearchInfo
from chess_rules import Game, GameOver, Move
from chess_rules.inner import bits, notation, read_integer, record_of, require_game

MAX_SEED = 2**32 - 1
MAX_LINES = 5
MIN_TIME_MS, DEFAULT_TIME_MS, MAX_TIME_MS = 10, 3000, 10_000


def choose_move(
    game: Game,
    level: int = DEFAULT_LEVEL,
    *,
    seed: int | None = None,
    max_time_ms: int = DEFAULT_TIME_MS,
) -> Choice:
    """The move of a level from 1 to 8. Raises `GameOver` in a finished game.

    The same game, level and seed give the same move, unless `search.truncated` is set.

    >>> choose_move(Game(moves="f3 e5 g4"), level=1).move.san
    'Qh4#'
    """
    style = style_of(level)
    seed = secrets.randbits(32) if seed is None else read_integer(seed, 0, MAX_SEED, "seed")
    time_ms = read_integer(max_time_ms, MIN_TIME_MS, MAX_TIME_MS, "max_time_ms")
    require_running(game)
    with borrowed_engine(style.nodes) as engine:
        findings = think_in_style(engine, game, style, seed, time_ms)
    line = describe(game, findings.variations[0], findings)
    return Choice(line.move, game.play(line.move), level, seed, line.search)


def analyse(
    game: Game, *, lines: int = 1, depth: int | None = None, max_time_ms: int = DEFAULT_TIME_MS
) -> list[Line]:
    """The best `lines` (1 to 5) at full strength, to `depth` (1 to 64) or until time is up."""
    read_integer(lines, 1, MAX_LINES, "lines")
    limits = Limits(
        depth=MAX_DEPTH if depth is None else read_integer(depth, 1, MAX_DEPTH, "depth"),
        time_ms=read_integer(max_time_ms, MIN_TIME_MS, MAX_TIME_MS, "max_time_ms"),
    )
    require_running(game)
    with borrowed_engine() as engine:
        findings = engine.think(game, limits, lines=lines)
    return [describe(game, variation, findings) for variation in findings.variations]


def style_of(level: int) -> Style:
    return STYLES[read_integer(level, 1, len(STYLES), "level") - 1]


def require_running(game: Game) -> None:
    require_game(game)
    if game.status.over:
        raise GameOver(game)


def think_in_style(engine: Engine, game: Game, style: Style, seed: int, time_ms: float) -> Findings:
    """`engine` must have forgotten earlier searches."""
    board = record_of(game).board
    style = style.in_position(board)
    handicap = engine.search.position.handicap
    handicap.set(seed, style.noise_cp, style.oversights, style.miscalculations)
    limits = Limits(depth=style.depth, nodes=style.nodes, time_ms=time_ms)
    return engine.think(game, limits, candidates=opening_bonuses(board, style, seed))


def describe(game: Game, variation: Variation, findings: Findings) -> Line:
    board = record_of(game).board.copy()
    sign = 1 if board.turn == bits.WHITE else -1
    moves = []
    for move in variation.moves:
        moves.append(Move(notation.describe(board, move)))
        board.make(move)
    search = SearchInfo(
        score_cp=sign * variation.score if variation.mate is None else None,
        mate=None if variation.mate is None else sign * variation.mate,
        depth=variation.depth,
        nodes=findings.nodes,
        time_ms=round(findings.time_ms),
        pv=tuple(move.uci for move in moves),
        pv_san=tuple(move.san for move in moves),
        truncated=findings.truncated,
    )
    return Line(moves[0], search)
