"""Owns the engine, and answers each `go`."""

import secrets
import threading
from dataclasses import dataclass, field, replace

from chess_ai.engine.deepening import UNLIMITED, Engine, Findings
from chess_ai.engine.stop import Stop
from chess_ai.opponent.levels import style_at
from chess_ai.opponent.play import think_in_style
from chess_ai.uci.go import Go
from chess_ai.uci.options import Options
from chess_ai.uci.output import Output
from chess_rules import Game
from chess_rules.inner import Board, bits, movegen, notation, parse_move, quoted, record_of

_NO_MOVE = "0000"


@dataclass(slots=True)
class Question:
    """A `go`, with the position and options that stood when it was read.

    `game` is None after a refused position. Any thread may call the methods.
    """

    go: Go
    game: Game | None
    options: Options
    stop: Stop = field(default_factory=Stop)
    may_answer: threading.Event = field(default_factory=threading.Event)

    def __post_init__(self) -> None:
        if self._has_end() and not self.go.ponder:
            self.may_answer.set()

    def answer_now(self) -> None:
        self.stop.request()
        self.may_answer.set()

    def end_if_endless(self) -> None:
        """Ends a search that would wait for `stop`, and leaves any other to finish."""
        if not self.may_answer.is_set():
            self.answer_now()

    def end_pondering(self) -> None:
        if self._has_end():
            self.may_answer.set()
        elif self.go.ponder:
            self.answer_now()

    def _has_end(self) -> bool:
        return (self.go.has_limit or self.options.rating is not None) and not self.go.infinite


class Thinker:
    """One thread may use it at a time."""

    def __init__(self, output: Output) -> None:
        self._output = output
        self._hash_mib = Options().hash_mib
        self._engine = Engine(self._hash_mib)
        self._drawn_seed = secrets.randbits(32)

    def begin_game(self) -> None:
        self._drawn_seed = secrets.randbits(32)
        self.forget()

    def forget(self) -> None:
        self._engine.forget()

    def resize(self, hash_mib: int) -> None:
        try:
            self._engine = Engine(hash_mib)
        except (OSError, MemoryError, OverflowError):
            self._output.complain(
                f"There is no memory for a Hash of {hash_mib} MiB, so it stays {self._hash_mib}."
            )
        else:
            self._hash_mib = hash_mib

    def answer(self, question: Question) -> None:
        for complaint in question.go.complaints:
            self._output.complain(complaint)
        move = _NO_MOVE if question.game is None else self._search(question.game, question)
        question.may_answer.wait()
        self._output.say(f"bestmove {move}")

    def _search(self, game: Game, question: Question) -> str:
        engine, options, board = self._engine, question.options, record_of(game).board
        move_count = movegen.count_moves(board)
        if not move_count:
            self._output.say(f"info depth 0 score {'mate' if board.checkers else 'cp'} 0")
            return _NO_MOVE

        def report(findings: Findings) -> None:
            self._output.report(findings, board.chess960)
            if self._output.closed:
                question.answer_now()

        limits = question.go.limits(board.turn == bits.WHITE, options.overhead_ms)
        moves = self._find_moves(board, question.go.moves)
        engine.heed(question.stop)
        if options.rating:
            style = style_at(options.rating)
            # Someone who sets a rating in a GUI wants a new game each time.
            seed = (
                self._drawn_seed if options.limits_strength and not options.seed else options.seed
            )
            engine.forget(style.nodes)
            findings = think_in_style(engine, game, style, seed, limits, moves)
            report(findings)
        else:
            if move_count == 1 and limits.target_ms != UNLIMITED:
                limits = replace(limits, target_ms=0)
            candidates = dict.fromkeys(moves, 0)
            findings = engine.think(
                game, limits, lines=options.lines, candidates=candidates, report=report
            )
        return notation.format_uci(findings.variations[0].moves[0], board.chess960)

    def _find_moves(self, board: Board, texts: list[str]) -> list[int]:
        moves = []
        for text in texts:
            if (pattern := parse_move(text)) and (move := pattern.find(board)):
                moves.append(move)
            else:
                self._output.complain(f"{quoted(text)} in searchmoves is not a legal move.")
        return moves
