"""What may happen in a room, as pure functions of its state, a request and the time.

Each gives the room with a higher version, or the very same object if nothing changes. All but
`settle` expect a room that has been settled at `now_ms`.
"""

from collections.abc import Mapping
from dataclasses import replace
from enum import StrEnum, auto
from typing import Any

from chess_rules import LIMITS, Action, Colour, Game, GameOver, IllegalMove, InvalidRequest, Result
from chess_service.errors import RoomFull, Stale, WrongSeat
from chess_service.rooms.clock import Clock
from chess_service.rooms.room import Offer, OfferKind, Player, Room, hash_of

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


def new_room(
    id: str,
    game: Game,
    players: Mapping[Colour, Player],
    clock: Clock | None,
    creator: str | None = None,
) -> Room:
    if game.status.over:
        raise GameOver(game)
    if (plies := len(game.history)) >= MAX_PLIES:
        detail = f"A room's game must start with fewer than {MAX_PLIES:,} plies, not {plies:,}."
        raise InvalidRequest(detail, field="history")
    return Room(id=id, game=game, given_plies=plies, players=players, clock=clock, creator=creator)


def settle(room: Room, now_ms: int) -> Room:
    """Ends the game if a flag has fallen by now."""
    clock = room.clock
    if clock and clock.running and not clock.left_ms(clock.running, now_ms):
        return _with_game(room, room.game.end(Action.TIMEOUT, by=clock.running), now_ms)
    return room


def join(room: Room, player: Player) -> Room:
    if room.colour_of(player.seat_hash):
        return room
    for colour in Colour:
        if colour not in room.players:
            return _changed(room, players={**room.players, colour: player})
    raise RoomFull("Both seats are taken. Anybody may still watch the room.")


def move(
    room: Room, seat_hash: str, move: Any, ply: int, now_ms: int, language: str | None = None
) -> Room:
    colour, plies = _seated(room, seat_hash), len(room.game.history)
    game = room.game.in_language(language)
    if ply != plies:
        if room.given_plies <= ply < plies and _was_played(game, move, ply, colour):
            return room
        detail = f"`ply` is {ply}, but the history's length is {plies}. Read the room again."
        raise Stale(detail)
    try:
        game = game.play(move, by=colour)
    except IllegalMove as error:
        if error.field == "by":  # a room's request has no such member
            error.field = "move"
        raise
    if plies + 1 >= MAX_PLIES and not game.status.over:
        game = game.end(Action.ADJUDICATE, result=Result.DRAW)
    offer = room.offer if room.offer and room.offer.by is colour else None
    clock = room.clock and room.clock.with_increment()
    return _with_game(replace(room, clock=clock), game, now_ms, offer)


def act(room: Room, seat_hash: str, action: RoomAction, version: int | None, now_ms: int) -> Room:
    colour = _seated(room, seat_hash)
    if version not in (None, room.version):
        detail = f"`version` is {version}, but the room's is {room.version}. Read the room again."
        raise Stale(detail)
    match action:
        case RoomAction.RESIGN:
            return _with_game(room, room.game.end(Action.RESIGN, by=colour), now_ms)
        case RoomAction.CLAIM_DRAW:
            return _with_game(room, room.game.end(Action.CLAIM_DRAW), now_ms)
        case RoomAction.DECLINE:
            return _changed(room, offer=None) if room.offer else room
        case RoomAction.OFFER_DRAW:
            return _offer(room, Offer(OfferKind.DRAW, colour), now_ms)
        case RoomAction.OFFER_TAKEBACK:
            return _offer(room, Offer(OfferKind.TAKEBACK, colour), now_ms)
        case RoomAction.OFFER_REMATCH:
            return room if room.rematch else _offer(room, Offer(OfferKind.REMATCH, colour), now_ms)


def rematch_of(room: Room) -> Room:
    """The same start and clock, with the colours changed."""
    game = room.game.undo(len(room.game.history) - room.given_plies)
    players = {colour.opponent: player for colour, player in room.players.items()}
    clock = room.clock and Clock.unstarted(room.clock.initial_s, room.clock.increment_s)
    return new_room(_rematch_id(room), game, players, clock, room.creator)


def _rematch_id(room: Room) -> str:
    """Derived from the room's secrets, so that racing and repeated requests make the same room."""
    return hash_of(room.id + "".join(room.players[each].seat_hash for each in Colour))[:ID_LENGTH]


def _seated(room: Room, seat_hash: str) -> Colour:
    if colour := room.colour_of(seat_hash):
        return colour
    raise WrongSeat("`seat` is not one that this room gave out.")


def _was_played(game: Game, move: Any, ply: int, by: Colour) -> bool:
    history = game.history
    repeated = game.undo(len(history) - ply).validate(move, by=by).move
    return repeated is not None and repeated.uci == history[ply]


def _offer(room: Room, offer: Offer, now_ms: int) -> Room:
    game = room.game
    if offer.kind is OfferKind.REMATCH and not game.status.over:
        raise InvalidRequest("A rematch can be offered once the game is over.", field="action")
    if offer.kind is not OfferKind.REMATCH and game.status.over:
        raise GameOver(game)
    if room.offer == offer:
        return room
    if room.offer == Offer(offer.kind, offer.by.opponent):
        return _accept(room, room.offer, now_ms)
    played = len(game.history) - room.given_plies
    if offer.kind is OfferKind.TAKEBACK and _plies_to_take_back(game, offer.by) > played:
        detail = f"{offer.by.title()} has made no move in this room that could be taken back."
        raise InvalidRequest(detail, field="action")
    return _changed(room, offer=offer)


def _accept(room: Room, offer: Offer, now_ms: int) -> Room:
    game = room.game
    match offer.kind:
        case OfferKind.DRAW:
            return _with_game(room, game.end(Action.AGREE_DRAW), now_ms)
        case OfferKind.TAKEBACK:
            return _with_game(room, game.undo(_plies_to_take_back(game, offer.by)), now_ms)
        case OfferKind.REMATCH:
            return _changed(room, offer=None, rematch=_rematch_id(room))


def _plies_to_take_back(game: Game, asker: Colour) -> int:
    return 2 if game.status.turn is asker else 1


def _with_game(room: Room, game: Game, now_ms: int, offer: Offer | None = None) -> Room:
    """The clock runs for the side to move, from when both sides have moved until the end."""
    status, clock = game.status, room.clock
    if clock:
        runs = not status.over and len(game.history) - room.given_plies >= 2
        clock = clock.switched(status.turn if runs else None, now_ms)
    return _changed(room, game=game, clock=clock, offer=None if status.over else offer)


def _changed(room: Room, **members: Any) -> Room:
    return replace(room, version=room.version + 1, **members)
