"""Owns the engine, and answers each `go`."""

import secrets
from dataclasses import replace

from chess_ai.engine.deepening import UNLIMITED, Limits
from chess_ai.engine.smp import LazySmp
from chess_ai.engine.variations import SearchResult, game_after
from chess_ai.opponent.levels import style_at
from chess_ai.opponent.play import think_in_style
from chess_ai.uci.options import Options
from chess_ai.uci.output import Output
from chess_ai.uci.request import SearchRequest
from chess_rules import Game
from chess_rules.inner import Board, movegen, notation, parse_move, quoted, record_of

_NO_MOVE = "0000"
_GUESS = Limits(depth=4, nodes=1000, first_depth_nodes=1000)


class Worker:
    """One thread may use it at a time."""

    def __init__(self, output: Output) -> None:
        self._output = output
        self._hash_mib = Options().hash_mib
        self._threads = Options().threads
        self._smp = LazySmp(self._hash_mib, self._threads)
        self._drawn_seed = secrets.randbits(32)

    def begin_game(self) -> None:
        self._drawn_seed = secrets.randbits(32)
        self.clear()

    def clear(self) -> None:
        self._smp.clear()

    def resize(self, hash_mib: int | None = None, threads: int | None = None) -> None:
        hash_mib, threads = hash_mib or self._hash_mib, threads or self._threads
        try:
            self._smp = LazySmp(hash_mib, threads)
            self._hash_mib, self._threads = hash_mib, threads
        except (OSError, MemoryError, OverflowError):
            kept = f"Hash stays {self._hash_mib} and Threads {self._threads}"
            self._output.warn(f"There is not enough memory, so {kept}.")

    def answer(self, request: SearchRequest) -> None:
        for warning in request.go.warnings:
            self._output.warn(warning)
        answer = _NO_MOVE if request.game is None else self._search(request.game, request)
        request.wait_to_answer()
        self._output.send(f"bestmove {answer}")

    def _search(self, game: Game, request: SearchRequest) -> str:
        """The words that follow `bestmove`."""
        engine, options, board = self._smp.main, request.options, record_of(game).board
        move_count = movegen.count_moves(board)
        if not move_count:
            self._output.send(f"info depth 0 score {'mate' if board.checkers else 'cp'} 0")
            return _NO_MOVE

        def report(result: SearchResult) -> None:
            self._output.report(result, board.chess960)
            if self._output.closed:
                request.answer_now()

        limits = request.limits
        moves = self._find_moves(board, request.go.moves)
        engine.set_stop(request.stop)
        if options.rating:
            style = style_at(options.rating)
            # Someone who sets a rating in a GUI wants a new game each time.
            seed = (
                self._drawn_seed if options.limits_strength and not options.seed else options.seed
            )
            engine.clear(style.nodes)
            result = think_in_style(engine, game, style, seed, limits, moves)
            report(result)
        else:
            if move_count == 1 and limits.target_ms != UNLIMITED:
                limits = replace(limits, target_ms=0)
            result = self._smp.think(
                game,
                limits,
                lines=options.lines,
                candidates=dict.fromkeys(moves, 0),
                report=report,
                may_end=request.may_end,
            )
        best, *expected = result.variations[0].moves[:2]
        if not (options.ponder or request.go.ponder):
            expected = []
        elif not expected:
            expected = self._guess_reply(game, best)
        return " ponder ".join(
            notation.format_uci(move, board.chess960) for move in (best, *expected)
        )

    def _guess_reply(self, game: Game, move: int) -> list[int]:
        """A move to ponder on after a line of one move, unless there is no legal one."""
        after = game_after(game, move)
        if not movegen.count_moves(record_of(after).board):
            return []
        return [self._smp.main.think(after, _GUESS).variations[0].moves[0]]

    def _find_moves(self, board: Board, texts: list[str]) -> list[int]:
        moves = []
        for text in texts:
            if (pattern := parse_move(text)) and (move := pattern.find(board)):
                moves.append(move)
            else:
                self._output.warn(f"{quoted(text)} in searchmoves is not a legal move.")
        return moves
