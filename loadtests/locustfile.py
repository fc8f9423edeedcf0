"""The kinds of user, who check every reply, and the verdict on a run."""

import logging
import random
import re
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from itertools import cycle
from typing import Any, ClassVar

import chess
import gevent
from locust import FastHttpUser, events, task
from locust.env import Environment
from locust.runners import WorkerRunner

from loadtests import referee
from loadtests.mix import LEVEL_SHARES, SWAMPING, VISITORS
from loadtests.referee import Reply, WrongReply, expect
from loadtests.streams import rooms_at

_AI_MOVE = "/v1/ai/move"
_BUSY = " (busy)"
_GREEDY = "greedy: "
_MAX_PLIES = 300
_ROOM_ID = re.compile("(?<=/v1/rooms/)[^/]+")


class Caller(FastHttpUser):
    abstract = True
    may_be_refused = False
    address: str | None = None  # which a server believes if the test runs on its own machine

    def on_start(self) -> None:
        self.start_game()

    @property
    def headers(self) -> dict[str, str]:
        key = self.environment.parsed_options.api_key
        headers = {"X-Forwarded-For": self.address} if self.address else {}
        return headers | ({"Authorization": f"Bearer {key}"} if key else {})

    def start_game(self) -> None:
        self.board = chess.Board()
        self.game: Reply = {}

    def pause(self, seconds: float) -> None:
        """About that long, so that users do not fall into step."""
        gevent.sleep(seconds * random.uniform(0.5, 1.5))

    def call(self, path: str, check: Callable[[Reply], None], **members: Any) -> Reply | None:
        """The reply, or None if it was wrong or a refusal."""
        name = f"{path} level {members['level']}" if "level" in members else path
        name = _ROOM_ID.sub("{id}", name)
        with self.client.post(
            path, json=members, name=name, headers=self.headers, catch_response=True
        ) as response:
            try:
                if response.status_code == 503 and self.may_be_refused:
                    expect(response.json()["code"] == "busy", "503 without the code busy")
                    retry_s = int(response.headers["Retry-After"])
                    response.request_meta["name"] += _BUSY
                    response.success()
                else:
                    expect(response.status_code in (200, 201), f"status {response.status_code}")
                    reply: Reply = response.json()
                    check(reply)
                    return reply
            except (WrongReply, KeyError, TypeError, ValueError) as fault:
                response.failure(repr(fault))
                retry_s = 1
        self.pause(retry_s)
        return None

    def play(self, path: str, **members: Any) -> bool:
        """Whether the game goes on. If not, a new one has been set up."""

        def check(reply: Reply) -> None:
            expect(members.get("move") in (None, reply["move"]["uci"]), "another move played")
            referee.check_and_play(reply, self.board)

        reply = self.call(path, check, **self.game, **members)
        if reply and not reply["status"]["over"] and self.board.ply() < _MAX_PLIES:
            self.game = reply["game"]
            return True
        self.start_game()
        return False

    def some_legal_move(self) -> chess.Move:
        return random.choice(list(self.board.legal_moves))


class Player(Caller):
    """Plays whole games against the AI, at a level drawn for each game."""

    level_shares: ClassVar[dict[int, int]] = LEVEL_SHARES

    @task
    def play_a_game(self) -> None:
        (level,) = random.choices(list(self.level_shares), list(self.level_shares.values()))
        self.call("/v1/legal-moves", lambda turn: referee.check_turn(turn, self.board))
        while True:
            self.pause(self.environment.parsed_options.think_s)
            moved = self.play("/v1/move", move=self.some_legal_move().uci())
            if not (moved and self.play(_AI_MOVE, level=level)):
                return


class Visitor(Player):
    """Plays level 8 from an address of its own."""

    fixed_count = VISITORS
    level_shares: ClassVar[dict[int, int]] = {8: 100}

    def on_start(self) -> None:
        self.address = f"2001:db8:{random.getrandbits(16):x}:{random.getrandbits(16):x}::1"
        super().on_start()


class Greedy(Caller):
    """All of these are one caller, who keeps every lane full of its longest work."""

    address = "203.0.113.1"
    _lanes = cycle(SWAMPING)

    def on_start(self) -> None:
        self.lane = next(self._lanes)

    @task
    def swamp(self) -> None:
        path, body = SWAMPING[self.lane]
        with self.client.request(
            "POST" if body else "GET",
            path,
            data=body,
            name=f"{_GREEDY}{self.lane}",
            headers=self.headers,
            catch_response=True,
        ) as response:
            if is_refused := response.status_code == 503:
                response.request_meta["name"] += _BUSY
                response.success()
        if is_refused:
            self.pause(1)


class Backend(Caller):
    """Referees games between people: a move that may be illegal, then one that is played."""

    @task
    def referee_a_move(self) -> None:
        legal = self.some_legal_move()
        # The king is left out: onto its own rook is castling to us, and only sometimes to the peer.
        pieces = self.board.occupied_co[self.board.turn] & ~self.board.kings
        tried = legal
        if pieces and random.random() < 0.5:
            origin = random.choice(list(chess.SquareSet(pieces)))
            tried = chess.Move(origin, random.choice([s for s in chess.SQUARES if s != origin]))
        self.call(
            "/v1/validate",
            lambda reply: referee.check_validation(reply, self.board, tried),
            move=tried.uci(),
            **self.game,
        )
        self.play("/v1/move", move=legal.uci())
        self.pause(self.environment.parsed_options.think_s / 10)


class Swamper(Caller):
    """Wants full-strength moves without a pause, and comes back after `Retry-After`."""

    may_be_refused = True
    weight = 9

    @task
    def ask_for_a_move(self) -> None:
        self.play(_AI_MOVE, level=8)


class Friends(Caller):
    """Two people in a room, with a clock. Each move must reach both their streams."""

    @task
    def play_a_game(self) -> None:
        self.start_game()
        clock = {"initial_s": 10_800}
        if not (white := self.call("/v1/rooms", self.check_room, colour="white", clock=clock)):
            return
        path = f"/v1/rooms/{white['room']['id']}"
        if not (black := self.call(f"{path}/join", self.check_room)):
            return
        seats = {chess.WHITE: white["seat"], chess.BLACK: black["seat"]}
        with ExitStack() as stack:
            url = f"{self.host}{path}/events"
            streams = [stack.enter_context(rooms_at(url, self.headers)) for _ in seats]
            while self.board.ply() < _MAX_PLIES:
                self.pause(self.environment.parsed_options.think_s)
                sent = {"seat": seats[self.board.turn], "ply": self.board.ply()}
                self.board.push(move := self.some_legal_move())
                started = time.perf_counter()
                reply = self.call(f"{path}/move", self.check_room, move=move.uci(), **sent)
                if not reply:
                    return
                self.await_delivery(reply["room"], streams, started)
                if reply["room"]["status"]["over"]:
                    return

    def check_room(self, reply: Reply) -> None:
        referee.check_turn(reply["room"], self.board)

    def await_delivery(self, room: Reply, streams: list[Iterator[Reply]], started: float) -> None:
        for stream in streams:
            heard = next(each for each in stream if each["version"] >= room["version"])
            expect(heard["game"] == room["game"], "another game on the stream")
        waited_ms = 1000 * (time.perf_counter() - started)
        self.environment.events.request.fire(
            request_type="SSE", name="a move, delivered", response_time=waited_ms, response_length=0
        )


@events.init_command_line_parser.add_listener
def _add_options(parser: Any) -> None:
    parser.add_argument("--think-s", type=float, default=2, help="a player's time for a move")
    parser.add_argument("--p99-ms", type=int, default=50, help="limit for rules routes; 0 for none")
    parser.add_argument("--api-key", default="", is_secret=True, help="if the service needs one")


@events.quitting.add_listener
def _judge(environment: Environment) -> None:
    if isinstance(environment.runner, WorkerRunner):
        return
    for fault in _faults(environment):
        logging.error("Failed: %s.", fault)
        environment.process_exit_code = 1


def _faults(environment: Environment) -> list[str]:
    assert environment.parsed_options
    assert environment.runner
    stats, limit_ms = environment.stats, environment.parsed_options.p99_ms
    entries = [entry for entry in stats.entries.values() if entry.num_requests]
    faults = []
    if not entries:
        faults.append("no request was made")
    if stats.total.num_failures or environment.runner.exceptions:
        faults.append("some requests failed")
    for entry in entries:
        p99_ms = entry.get_response_time_percentile(0.99)
        if limit_ms and p99_ms > limit_ms and not entry.name.startswith((_AI_MOVE, _GREEDY)):
            faults.append(f"the p99 of {entry.name} is {p99_ms} ms, over {limit_ms}")
    names = {entry.name for entry in entries}
    if Greedy in environment.user_classes and f"{_GREEDY}heavy{_BUSY}" not in names:
        faults.append("the greedy caller was never refused: add users")
    if Swamper in environment.user_classes:
        if f"{_AI_MOVE} level 8" not in names:
            faults.append("no search was completed")
        if f"{_AI_MOVE} level 8{_BUSY}" not in names:
            faults.append("nothing was refused, so this was no overload: add users")
    return faults
