"""The engine behind the Universal Chess Interface, for chess GUIs and match runners."""

import threading
from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import pairwise, takewhile
from typing import TextIO

from chess_ai.engine import scores
from chess_ai.engine.deepening import MAX_DEPTH, TABLE_MIB, UNLIMITED, Engine, Findings, Limits
from chess_ai.engine.stop import Stop
from chess_ai.opponent.levels import LEVELS, style_of
from chess_ai.opponent.play import think_in_style
from chess_ai.values import LIMITS
from chess_rules import ChessError, Game, InvalidRequest, Variant
from chess_rules.inner import movegen, notation, parse_move, quoted, read_integer, record_of

_LAG_MS = 15  # what a move may lose in pipes and in the GUI
_EXPECTED_MOVES = 24
_LIMIT_NAMES = ("wtime", "btime", "winc", "binc", "movestogo", "depth", "nodes", "movetime", "mate")


@dataclass(frozen=True, slots=True)
class _Spin:
    name: str
    default: int
    lowest: int
    highest: int


_SPINS = {
    spin.name.lower(): spin
    for spin in (
        _Spin("Hash", TABLE_MIB, 1, 4096),
        _Spin("Level", 0, 0, len(LEVELS)),
        _Spin("MultiPV", 1, 1, 64),
        _Spin("Seed", 0, 0, LIMITS.seed),
    )
}


def serve_uci(commands: Iterable[str], output: TextIO) -> None:
    """Obeys commands until `quit`. At the end of the input, a search with a limit is finished."""
    session = _Session(output)
    for line in commands:
        command, *words = line.split() or [""]
        if command == "quit":
            session.stop()
            return
        try:
            session.obey(command, words)
        except ChessError as error:
            session.say(f"info string {error.detail}")
    session.finish()


def allot_time(clock_ms: int, increment_ms: int, moves_to_go: int) -> Limits:
    """A share of the clock to aim for, and a limit that leaves time for the moves to come."""
    usable_ms = max(clock_ms - _LAG_MS, 1)
    moves = min(moves_to_go, _EXPECTED_MOVES) if moves_to_go > 0 else _EXPECTED_MOVES
    share_ms = usable_ms / moves + 0.8 * max(increment_ms, 0)
    most_ms = min(4 * share_ms, usable_ms * (0.8 if moves == 1 else 0.5))
    return Limits(time_ms=most_ms, target_ms=min(0.75 * share_ms, 0.6 * most_ms))


class _Session:
    def __init__(self, output: TextIO) -> None:
        self._output = output
        self._options = {key: spin.default for key, spin in _SPINS.items()}
        self._variant = Variant.STANDARD
        self._engine = Engine()
        self._stop = Stop()
        self._game: Game | None = Game()
        self._thinker: threading.Thread | None = None
        self._may_answer = threading.Event()

    def say(self, line: str) -> None:
        self._output.write(f"{line}\n")
        self._output.flush()

    def obey(self, command: str, words: list[str]) -> None:
        if command in ("setoption", "ucinewgame", "position", "go"):
            self.finish()
        match command:
            case "uci":
                self._introduce()
            case "isready":
                self.say("readyok")
            case "setoption":
                self._set_option(words)
            case "ucinewgame":
                self._engine.forget()
            case "position":
                self._set_position(words)
            case "go":
                self._go(words)
            case "stop" | "ponderhit":
                self.stop()
            case "" | "debug" | "register":
                pass
            case _:
                raise InvalidRequest(f"Unknown command {quoted(command)}.")

    def stop(self) -> None:
        self._stop.request()
        self._may_answer.set()
        self.finish()

    def finish(self) -> None:
        """Waits for the search in hand, or stops it if it would never end."""
        if self._thinker and not self._may_answer.is_set():
            self.stop()
        if self._thinker:
            self._thinker.join()
            self._thinker = None

    def _introduce(self) -> None:
        self.say("id name chess-service")
        self.say("id author the chess-service maintainers")
        for spin in _SPINS.values():
            bounds = f"default {spin.default} min {spin.lowest} max {spin.highest}"
            self.say(f"option name {spin.name} type spin {bounds}")
        self.say("option name UCI_Chess960 type check default false")
        self.say("uciok")

    def _set_option(self, words: list[str]) -> None:
        name, _, value = " ".join(words[1:]).lower().partition(" value ")
        if name == "uci_chess960":
            self._variant = Variant.CHESS960 if value == "true" else Variant.STANDARD
        elif spin := _SPINS.get(name):
            self._options[name] = read_integer(_number(value), spin.lowest, spin.highest, spin.name)
            if name in ("hash", "level"):
                self._engine = Engine(self._options["hash"])
        else:
            raise InvalidRequest(f"Unknown option {quoted(name)}.")

    def _set_position(self, words: list[str]) -> None:
        self._game = None  # a refused position must not be answered with a move for the last one
        start = list(takewhile(lambda word: word != "moves", words))
        if start != ["startpos"] and (start[:1] != ["fen"] or len(start) == 1):
            raise InvalidRequest('Give "position startpos" or "position fen FEN".')
        fen, moves = " ".join(start[1:]), words[len(start) + 1 :]
        self._game = Game(start_fen=fen, history=moves, variant=self._variant)

    def _go(self, words: list[str]) -> None:
        game = self._game
        if game is None or not movegen.count_moves(record_of(game).board):
            self.say("bestmove 0000")
            return
        limits = _read_limits(words, "wb"[record_of(game).board.turn])
        self._stop = Stop()
        self._engine.heed(self._stop)
        self._may_answer.clear()
        is_endless = limits == Limits() and not self._options["level"]
        if not (is_endless or "infinite" in words or "ponder" in words):
            self._may_answer.set()
        self._thinker = threading.Thread(
            target=self._think, args=(game, limits, words), daemon=True
        )
        self._thinker.start()

    def _think(self, game: Game, limits: Limits, words: list[str]) -> None:
        engine, board = self._engine, record_of(game).board
        if self._options["level"]:
            style = style_of(self._options["level"])
            engine.forget(style.nodes)
            findings = think_in_style(engine, game, style, self._options["seed"], limits.time_ms)
            self._report(findings, board.chess960)
        else:
            named = words[words.index("searchmoves") :] if "searchmoves" in words else []
            moves = [pattern.find(board) for pattern in map(parse_move, named) if pattern]
            if limits.target_ms != UNLIMITED and movegen.count_moves(board) == 1:
                limits = replace(limits, target_ms=0)
            findings = engine.think(
                game,
                limits,
                lines=self._options["multipv"],
                candidates=dict.fromkeys(filter(None, moves), 0),
                report=lambda findings: self._report(findings, board.chess960),
            )
        self._may_answer.wait()
        self.say(f"bestmove {notation.format_uci(findings.variations[0].moves[0], board.chess960)}")

    def _report(self, findings: Findings, chess960: bool) -> None:
        rate = round(1000 * findings.nodes / max(findings.time_ms, 1))
        for rank, variation in enumerate(findings.variations, 1):
            score = f"cp {variation.score}" if variation.mate is None else f"mate {variation.mate}"
            moves = " ".join(notation.format_uci(move, chess960) for move in variation.moves)
            self.say(
                f"info depth {variation.depth} multipv {rank} score {score} nodes {findings.nodes} "
                f"nps {rate} time {round(findings.time_ms)} pv {moves}"
            )


def _read_limits(words: list[str], side: str) -> Limits:
    given = {
        name: number
        for name, value in pairwise(words)
        if name in _LIMIT_NAMES and (number := _number(value)) is not None
    }
    limits = Limits()
    if f"{side}time" in given:
        increment_ms = given.get(f"{side}inc", 0)
        limits = allot_time(given[f"{side}time"], increment_ms, given.get("movestogo", 0))
    if "movetime" in given:
        limits = Limits(time_ms=given["movetime"])
    # Pruning can hide a mate from a search of just its own length.
    depth = given.get("depth", 4 * given["mate"] + 4 if "mate" in given else MAX_DEPTH)
    return replace(
        limits, depth=scores.clamp(depth, 1, MAX_DEPTH), nodes=given.get("nodes", UNLIMITED)
    )


def _number(text: str) -> int | None:
    digits = text.removeprefix("-")
    return int(text) if digits.isascii() and digits.isdigit() and len(digits) <= 18 else None
