"""Chooses a move at a level or a rating."""

import secrets
from collections.abc import Sequence
from dataclasses import replace

from chess_ai.arguments import read_time_ms, require_running
from chess_ai.engine.deepening import SHORT_MATE, UNLIMITED, Engine, Limits
from chess_ai.engine.pool import borrowed_engine
from chess_ai.engine.stop import Stop
from chess_ai.engine.tablebase_file import shipped_tables
from chess_ai.engine.variations import SearchResult, line_of
from chess_ai.engine.weights import shipped_network
from chess_ai.opponent import preferences
from chess_ai.opponent.levels import Style, nearest_level, read_elo, style_at
from chess_ai.opponent.weights import shipped_policy_weights
from chess_ai.values import LIMITS, Choice
from chess_rules import Game
from chess_rules.inner import read_integer, record_of


def load_engine() -> None:
    """Reads and checks the networks and the tablebase now, and not at the first search.

    Raises `RuntimeError` if one of their files is damaged, and `OSError` if it cannot be read.
    """
    shipped_network()
    shipped_tables()
    shipped_policy_weights()


def choose_move(
    game: Game,
    level: int = LIMITS.default_level,
    *,
    elo: int | None = None,
    seed: int | None = None,
    max_time_ms: int = LIMITS.default_time_ms,
    stop: Stop | None = None,
) -> Choice:
    """The move of a level from 1 to 8, or in its place of a rating, `elo`, from 300 to 3400.

    The same game, strength and seed give the same move, unless `search.truncated` is set: then
    `max_time_ms` or `stop` has ended the search, and the move is the best so far. Raises
    `GameOver` in a finished game.

    >>> choose_move(Game(moves="f3 e5 g4"), level=1).move.san
    'Qh4#'
    """
    elo = read_elo(level, elo)
    seed = secrets.randbits(32) if seed is None else read_integer(seed, 0, LIMITS.seed, "seed")
    time_ms = read_time_ms(max_time_ms)
    require_running(game)
    style = style_at(elo)
    with borrowed_engine(style.nodes, stop) as engine:
        result = think_in_style(engine, game, style, seed, Limits(time_ms=time_ms))
    line = line_of(game, result.variations[0], result)
    return Choice(line.move, game.play(line.move), nearest_level(elo), seed, line.search, elo)


def think_in_style(
    engine: Engine, game: Game, style: Style, seed: int, limits: Limits, moves: Sequence[int] = ()
) -> SearchResult:
    """Chooses among `moves`, if there are any. `engine` must have been cleared."""
    is_exact = style.policy_weight_cp == 0
    style = preferences.adapted(style, record_of(game).board)
    # It spends its nodes whatever the clock suggests, so that it repeats on any machine.
    limits = replace(limits, nodes=min(limits.nodes, style.nodes), target_ms=UNLIMITED)
    # While the policy has any weight, it is in style to overlook a mate or spoil an ending.
    proof_moves = max(limits.mate, SHORT_MATE) if is_exact else 0
    limits = replace(limits, proof_moves=proof_moves, knows_endings=is_exact)
    bonuses = preferences.bonuses_cp(game, style, seed)
    candidates = {move: cp for move, cp in bonuses.items() if move in moves} or bonuses
    return engine.think(game, limits, candidates=candidates)
