"""Plays the AI, handles an error, and joins a room. Its argument is the service's URL."""

import sys
from typing import TypeVar

from chess_service_client import Client
from chess_service_client.api.ai import ai_move
from chess_service_client.api.rooms import create_room, join_room, move_in_room
from chess_service_client.api.rules import legal_moves, move
from chess_service_client.models import (
    AiMoveReply,
    AiMoveRequest,
    ClockRequest,
    Colour,
    ColourChoice,
    CreateRoomRequest,
    JoinRoomRequest,
    LegalMovesRequest,
    MoveReply,
    MoveRequest,
    Problem,
    RoomMoveRequest,
    Turn,
)

Data = TypeVar("Data")


def answer_of(reply: Data | Problem | None) -> Data:
    if reply is None or isinstance(reply, Problem):
        raise RuntimeError(reply)
    return reply


def play_the_ai(client: Client) -> None:
    turn: Turn | MoveReply | AiMoveReply
    turn = answer_of(legal_moves.sync(client=client, body=LegalMovesRequest()))
    while not turn.status.over:
        game = turn.game.to_dict()
        if turn.status.turn is Colour.WHITE:
            chosen = next((each for each in turn.legal_moves if each.captured), turn.legal_moves[0])
            request = MoveRequest.from_dict(game | {"move": chosen.uci})
            turn = answer_of(move.sync(client=client, body=request))
        else:
            search = AiMoveRequest.from_dict(game | {"seed": 1})
            turn = answer_of(ai_move.sync(client=client, body=search))
    print(f"{turn.status.result} by {turn.status.termination}")


def try_an_illegal_move(client: Client) -> None:
    reply = move.sync(client=client, body=MoveRequest(move="Qd4"))
    if isinstance(reply, Problem) and reply.code == "illegal_move" and reply.reason:
        print(reply.reason.message)


def meet_in_a_room(client: Client) -> None:
    wanted = CreateRoomRequest(colour=ColourChoice.BLACK, clock=ClockRequest(initial_s=300))
    room = answer_of(create_room.sync(client=client, body=wanted)).room
    joined = answer_of(join_room.sync(room.id, client=client, body=JoinRoomRequest(name="Bo")))
    request = RoomMoveRequest(seat=joined.seat, move="e4", ply=len(joined.room.game.history))
    room = answer_of(move_in_room.sync(room.id, client=client, body=request)).room
    if room.status.last_move:
        print(f"{joined.colour} played {room.status.last_move.san}")


if __name__ == "__main__":
    with Client(sys.argv[1] if sys.argv[1:] else "http://127.0.0.1:8000") as connected:
        play_the_ai(connected)
        try_an_illegal_move(connected)
        meet_in_a_room(connected)
