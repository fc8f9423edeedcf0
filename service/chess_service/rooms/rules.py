"""What may happen in a room, as pure functions of its state, a request and the game time.

Each gives the room with a higher version, or the very same object if nothing changes. All but
`settle` expect a room that has been settled at `now_ms`.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from typing import Any

from chess_rules import LIMITS, Action, Colour, Game, GameOver, IllegalMove, InvalidRequest, Result
from chess_rules.inner import require_playable
from chess_service.errors import Aborted, NotStarted, RoomFull, Stale, WrongSeat
from chess_service.rooms.clock import Clock
from chess_service.rooms.room import Offer, OfferKind, Player, Room, hash_of
from chess_service.rooms.timeline import Moment

ID_LENGTH = 32  # in hexadecimal digits
# Bounds what a room costs to store and to replay, and lets every room's game become a link.
MAX_PLIES = LIMITS.link_plies


class RoomAction(StrEnum):
    RESIGN = auto()
    CLAIM_DRAW = auto()
    OFFER_DRAW = auto()
    OFFER_TAKEBACK = auto()
    OFFER_REMATCH = auto()
    DECLINE = auto()
    ABORT = auto()
    ADJUDICATE = auto()
    DELETE = auto()


@dataclass(frozen=True, slots=True)
class SentMove:
    """`ply` and `version` are what its player saw, and `think_ms` is by the player's device."""

    move: Any
    ply: int
    version: int | None = None
    think_ms: int | None = None
    language: str | None = None


def new_room(
    id: str, game: Game, players: Mapping[Colour, Player], clock: Clock | None, **members: Any
) -> Room:
    require_playable(game)
    if game.status.over:
        raise GameOver(game)
    if (plies := len(game.history)) >= MAX_PLIES:
        detail = f"A room's game must start with fewer than {MAX_PLIES:,} plies, not {plies:,}."
        raise InvalidRequest(detail, field="history")
    room = Room(id=id, game=game, given_plies=plies, players=players, clock=clock, **members)
    return replace(room, has_started=room.starts_wall_ms is None)


def settle(room: Room, moment: Moment) -> Room:
    """Starts the game if its time has come, or ends it if a flag has fallen."""
    clock, starts_wall_ms = room.clock, room.starts_wall_ms
    if not room.has_started and not room.has_ended:
        assert starts_wall_ms is not None
        if moment.wall_ms >= starts_wall_ms:
            started_ms = moment.game_time_of(max(starts_wall_ms, room.created_wall_ms or 0))
            return _with_game(replace(room, has_started=True), room.game, started_ms)
    if clock and clock.falls_at_ms is not None and moment.now_ms >= clock.falls_at_ms:
        return _timed_out(room, moment.now_ms)
    return room


def due_in_ms(room: Room, moment: Moment) -> int | None:
    """Until `settle` will change it."""
    if room.starts_wall_ms is not None and not room.has_started and not room.has_ended:
        return room.starts_wall_ms - moment.wall_ms
    falls_at_ms = room.clock.falls_at_ms if room.clock else None
    return None if falls_at_ms is None else falls_at_ms - moment.now_ms


def clock_runs_until_ms(room: Room, moment: Moment) -> int:
    """The latest game time at which a flag can fall without another change, or 0."""
    due_ms = due_in_ms(room, moment)
    if not room.clock or due_ms is None:
        return 0
    return moment.now_ms + due_ms + (0 if room.has_started else 1000 * room.clock.initial_s)


def join(room: Room, player: Player) -> Room:
    if room.colour_of(player.seat_hash):
        return room
    for colour in Colour:
        if colour not in room.players:
            _require_running(room)
            return _changed(room, players={**room.players, colour: player})
    raise RoomFull("Both seats are taken. Anybody may still watch the room.")


def move(room: Room, seat_hash: str, sent: SentMove, now_ms: int) -> Room:
    """A move that was made too late is not played, and the room ends on time instead."""
    colour, plies, clock = seated(room, seat_hash), len(room.game.history), room.clock
    game = room.game.in_language(sent.language)
    if sent.version is not None and sent.version < room.taken_back_at:
        raise Stale(f"A move was taken back after version {sent.version}. Read the room again.")
    if room.given_plies <= sent.ply < plies and _was_played(game, sent, colour):
        return room
    if room.is_aborted:
        raise Aborted(game)
    if sent.ply != plies:
        raise Stale(
            f"`ply` is {sent.ply}, but the history's length is {plies}. Read the room again."
        )
    _require_started(room)
    try:
        game = game.play(sent.move, by=colour)
    except IllegalMove as error:
        if error.field == "by":  # a room's request has no such member
            error.field = "move"
        raise
    if clock:
        moved_ms = clock.moved_at_ms(now_ms, sent.think_ms)
        if not clock.left_ms(colour, moved_ms):
            return _timed_out(room, now_ms)
        clock = clock.after_move(colour, moved_ms)
    if plies + 1 >= MAX_PLIES and not game.status.over:
        game = game.end(Action.ADJUDICATE, result=Result.DRAW)
    offer = room.offer if room.offer and room.offer.by is colour else None
    return _with_game(replace(room, clock=clock, declined=()), game, now_ms, offer)


def act(room: Room, seat_hash: str, action: RoomAction, now_ms: int) -> Room:
    colour = seated(room, seat_hash)
    if action in (RoomAction.ADJUDICATE, RoomAction.DELETE):
        raise WrongSeat(f"Only a room's `organiser` may {action}.")
    if action is RoomAction.DECLINE:
        return _without_offer(room, colour)
    if action is RoomAction.OFFER_REMATCH:
        return _offer_rematch(room, colour, now_ms)
    _require_running(room)
    if action is RoomAction.ABORT or (action is RoomAction.RESIGN and _has_free_seat(room)):
        return _abort_as_a_player(room, now_ms)
    if action is RoomAction.RESIGN:
        return _with_game(room, room.game.end(Action.RESIGN, by=colour), now_ms)
    _require_started(room)
    if action is RoomAction.CLAIM_DRAW:
        return _with_game(room, room.game.end(Action.CLAIM_DRAW), now_ms)
    kind = OfferKind.DRAW if action is RoomAction.OFFER_DRAW else OfferKind.TAKEBACK
    return _offer(room, Offer(kind, colour), now_ms)


def organise(
    room: Room, organiser_hash: str, action: RoomAction, result: str | None, now_ms: int
) -> Room:
    """For `delete` it only checks the secret."""
    if organiser_hash != room.organiser_hash:
        raise WrongSeat("`organiser` is not the secret that this room gave out.")
    if action is RoomAction.DELETE:
        return room
    if action not in (RoomAction.ABORT, RoomAction.ADJUDICATE):
        raise InvalidRequest('An organiser may "adjudicate", "abort" or "delete".', field="action")
    _require_running(room)
    if action is RoomAction.ABORT:
        return _aborted(room, now_ms)
    return _with_game(room, room.game.end(Action.ADJUDICATE, result=result), now_ms)


def require_version(room: Room, version: int | None) -> None:
    if version not in (None, room.version):
        raise Stale(
            f"`version` is {version}, but the room's is {room.version}. Read the room again."
        )


def rematch_of(room: Room) -> Room:
    """The same start and clock, with the colours changed. It has no organiser."""
    game = room.game.undo(room.played_plies)
    players = {colour.opponent: player for colour, player in room.players.items()}
    clock = room.clock and Clock.unstarted(room.clock.initial_s, room.clock.increment_s)
    id = _rematch_id(room)
    return new_room(id, game, players, clock, takebacks=room.takebacks, creator=room.creator)


def _rematch_id(room: Room) -> str:
    """Derived from the room's secrets, so that racing and repeated requests make the same room."""
    return hash_of(room.id + "".join(room.players[each].seat_hash for each in Colour))[:ID_LENGTH]


def seated(room: Room, seat_hash: str) -> Colour:
    if colour := room.colour_of(seat_hash):
        return colour
    raise WrongSeat("`seat` is not one that this room gave out.")


def _has_free_seat(room: Room) -> bool:
    return len(room.players) < len(Colour)


def _require_running(room: Room) -> None:
    if room.has_ended:
        raise Aborted(room.game) if room.is_aborted else GameOver(room.game)


def _require_started(room: Room) -> None:
    if not room.has_started and not room.has_ended:
        raise NotStarted("The game has not started. Wait for the room's `starts_at`.")


def _was_played(game: Game, sent: SentMove, by: Colour) -> bool:
    repeated = game.at(sent.ply).validate(sent.move, by=by).move
    return repeated is not None and repeated.uci == game.history[sent.ply]


def _abort_as_a_player(room: Room, now_ms: int) -> Room:
    if room.organiser_hash:
        raise InvalidRequest("Only its organiser can abort this game.", field="action")
    if room.played_plies >= len(Colour):
        raise InvalidRequest("Both sides have moved, so it is too late to abort.", field="action")
    return _aborted(room, now_ms)


def _aborted(room: Room, now_ms: int) -> Room:
    return _with_game(replace(room, is_aborted=True), room.game, now_ms)


def _timed_out(room: Room, now_ms: int) -> Room:
    return _with_game(room, room.game.end(Action.TIMEOUT, by=room.game.status.turn), now_ms)


def _without_offer(room: Room, by: Colour) -> Room:
    if not room.offer:
        return room
    is_withdrawn = room.offer.by is by
    return _changed(
        room, offer=None, declined=room.declined + (() if is_withdrawn else (room.offer,))
    )


def _offer_rematch(room: Room, by: Colour, now_ms: int) -> Room:
    if not room.has_ended or _has_free_seat(room):
        detail = "A rematch can be offered once a game between two players is over."
        raise InvalidRequest(detail, field="action")
    return room if room.rematch else _offer(room, Offer(OfferKind.REMATCH, by), now_ms)


def _offer(room: Room, offer: Offer, now_ms: int) -> Room:
    if room.offer == offer:
        return room
    if room.offer == Offer(offer.kind, offer.by.opponent):
        return _accept(room, room.offer, now_ms)
    if fault := _fault_of(offer, room):
        raise InvalidRequest(fault, field="action")
    return _changed(room, offer=offer)


def _fault_of(offer: Offer, room: Room) -> str | None:
    if offer in room.declined:
        return f"That offer was declined, so {offer.by.title()} cannot repeat it before a move."
    if offer.kind is not OfferKind.TAKEBACK:
        return None
    if not room.takebacks:
        return "This room allows no take-backs."
    if _plies_to_take_back(room.game, offer.by) > room.played_plies:
        return f"{offer.by.title()} has made no move in this room that could be taken back."
    return None


def _accept(room: Room, offer: Offer, now_ms: int) -> Room:
    match offer.kind:
        case OfferKind.DRAW:
            return _with_game(room, room.game.end(Action.AGREE_DRAW), now_ms)
        case OfferKind.TAKEBACK:
            plies = _plies_to_take_back(room.game, offer.by)
            clock = room.clock and room.clock.taken_back(plies, offer.by)
            earlier = replace(room, clock=clock, taken_back_at=room.version + 1)
            return _with_game(earlier, room.game.undo(plies), now_ms)
        case OfferKind.REMATCH:
            return _changed(room, offer=None, rematch=_rematch_id(room))


def _plies_to_take_back(game: Game, asker: Colour) -> int:
    return 2 if game.status.turn is asker else 1


def _with_game(room: Room, game: Game, now_ms: int, offer: Offer | None = None) -> Room:
    """The clock of the side to move runs from the set start, or once both sides have moved."""
    room = _changed(room, game=game)
    is_timed = room.starts_wall_ms is not None or room.played_plies >= len(Colour)
    running = game.status.turn if is_timed and not room.has_ended else None
    clock = room.clock and room.clock.switched(running, now_ms)
    return replace(room, clock=clock, offer=None if room.has_ended else offer)


def _changed(room: Room, **members: Any) -> Room:
    return replace(room, version=room.version + 1, **members)
