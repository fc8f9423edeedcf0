"""Reads commands without ever waiting for a search, so that `stop` is always heard."""

from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from itertools import takewhile
from typing import TYPE_CHECKING, TextIO

from chess_ai.uci.go import parse_go
from chess_ai.uci.options import Options, declarations, parse_setting
from chess_ai.uci.output import Output
from chess_ai.uci.request import SearchRequest
from chess_ai.uci.worker import Worker
from chess_rules import ChessError, Game, InvalidRequest, Variant
from chess_rules.inner import quoted

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

_IN_TURN = ("setoption", "ucinewgame", "position", "go")  # these wait for earlier searches
_COMMANDS = (*_IN_TURN, "uci", "isready", "stop", "ponderhit", "debug", "register", "quit")


def serve_uci(commands: Iterable[str], output: TextIO) -> None:
    """Obeys UCI commands, one to a line, until `quit` or until `output` is closed.

    At the end of the commands, each search that has a limit is finished.
    """
    from concurrent.futures import ThreadPoolExecutor  # it would slow `import chess_ai`

    with ThreadPoolExecutor(max_workers=1) as executor:
        _Session(Output(output), executor).serve(commands)


class _Session:
    """The options and the position change as each command is read. The executor keeps the order."""

    def __init__(self, output: Output, executor: "Executor") -> None:
        self._output = output
        self._executor = executor
        self._worker = Worker(output)
        self._options = Options()
        self._game: Game | None = Game()
        self._backlog: deque[tuple[Future[None], SearchRequest | None]] = deque()
        self._last_request: SearchRequest | None = None  # only this one can be waiting for `stop`

    def serve(self, lines: Iterable[str]) -> None:
        try:
            for line in lines:
                command, words = _split_command(line)
                if command == "quit" or self._output.closed:
                    break
                self._wait_for_backlog()
                self._obey(command, words)
            else:
                self._end_endless_search()
                self._finish()
        finally:
            self._stop()

    def _obey(self, command: str, words: list[str]) -> None:
        if command in _IN_TURN:
            self._end_endless_search()
        try:
            match command:
                case "uci":
                    self._introduce()
                case "isready":
                    self._output.send("readyok")
                case "setoption":
                    self._set_option(words)
                case "ucinewgame":
                    self._queue(self._worker.begin_game)
                case "position":
                    self._game = None  # a refusal must not leave the last position to be searched
                    self._game = _read_position(words, self._options.chess960)
                case "go":
                    request = SearchRequest(parse_go(words), self._game, self._options)
                    self._last_request = request
                    self._queue(partial(self._worker.answer, request), request)
                case "stop":
                    self._stop()
                case "ponderhit" if self._last_request:
                    self._last_request.end_pondering()
                case "" if words:
                    self._output.warn(f"Unknown command {quoted(words[0])}.")
        except ChessError as error:
            self._queue(partial(self._output.warn, error.detail))

    def _introduce(self) -> None:
        self._output.send("id name chess-service")
        self._output.send("id author the chess-service maintainers")
        for line in declarations():
            self._output.send(line)
        self._output.send("uciok")

    def _set_option(self, words: list[str]) -> None:
        setting = parse_setting(words)
        self._options = replace(self._options, **setting)
        if setting.keys() & {"hash_mib", "threads"}:
            self._queue(partial(self._worker.resize, **setting))
        if setting.keys() & {"level", "limits_strength"}:  # a small search shrinks the table
            self._queue(self._worker.clear)

    def _queue(self, task: Callable[[], None], request: SearchRequest | None = None) -> None:
        self._backlog.append((self._executor.submit(task), request))

    def _wait_for_backlog(self) -> None:
        """Waits for the backlog, up to the first search that is not about to end."""
        while self._backlog:
            future, request = self._backlog[0]
            if request and not request.stop.requested and not future.done():
                return
            future.result()  # raises what the task raised
            self._backlog.popleft()

    def _end_endless_search(self) -> None:
        if self._last_request:
            self._last_request.end_if_endless()

    def _finish(self) -> None:
        for future, _ in self._backlog:
            future.result()

    def _stop(self) -> None:
        for _, request in self._backlog:
            if request:
                request.answer_now()
        self._wait_for_backlog()


def _split_command(line: str) -> tuple[str, list[str]]:
    """The command, or "", and its words. The protocol says to skip unknown words before it."""
    words = line.removeprefix("\N{BYTE ORDER MARK}").split()
    for place, word in enumerate(words):
        if word.lower() in _COMMANDS:
            return word.lower(), words[place + 1 :]
    return "", words


def _read_position(words: list[str], chess960: bool) -> Game:
    start = list(takewhile(lambda word: word.lower() != "moves", words))
    kind, fen = " ".join(start[:1]).lower(), " ".join(start[1:])
    if kind != ("fen" if fen else "startpos"):
        raise InvalidRequest('Give "position startpos" or "position fen FEN", then "moves".')
    variant = Variant.CHESS960 if chess960 else Variant.STANDARD
    return Game(start_fen=fen, history=words[len(start) + 1 :], variant=variant)
