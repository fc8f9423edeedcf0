"""A club's backend in FastAPI: a visitor plays the AI, and two members share a room.

uvicorn fastapi_club:app --timeout-graceful-shutdown 1
"""

import json
from contextlib import asynccontextmanager
from typing import Annotated

from anyio.to_thread import current_default_thread_limiter
from fastapi import Body, FastAPI, Request
from fastapi.responses import JSONResponse, StreamingResponse
from pydantic import BaseModel

from chess_ai import choose_move, run_async
from chess_rules import ChessError, Game, Move, Status
from chess_service import Rooms

rooms = Rooms("sqlite:///club.db")
Text = Annotated[str, Body(embed=True)]


@asynccontextmanager
async def lifespan(app: FastAPI):
    # Each stream waits in a thread. `Rooms` allows 3,000, and the other routes need theirs too.
    current_default_thread_limiter().total_tokens += 3000
    with rooms:
        yield


app = FastAPI(lifespan=lifespan)


@app.exception_handler(ChessError)
async def refuse(request: Request, error: ChessError):
    return JSONResponse(error.to_dict(), error.http_status)


class Turn(BaseModel):
    reply: Move | None = None
    game: Game
    status: Status


@app.post("/ai")
async def play_the_ai(game: Annotated[Game, Body()]) -> Turn:
    """Send the last reply's `game`, with the visitor's move as `moves`."""
    if game.status.over:
        return Turn(game=game, status=game.status)
    choice = await run_async(choose_move, game, level=3)
    return Turn(reply=choice.move, game=choice.game, status=choice.game.status)


# `Rooms` waits for its store, so these are plain functions, which FastAPI runs in threads.
@app.post("/rooms")
def create(name: Text):
    return rooms.create(name=name, colour="white", clock={"initial_s": 600})


@app.post("/rooms/{id}/join")
def join(id: str, name: Text):
    return rooms.join(id, name=name)


@app.post("/rooms/{id}/move")
def move(id: str, seat: Text, move: Text, ply: Annotated[int, Body()]):
    return rooms.move(id, seat=seat, move=move, ply=ply)


@app.get("/rooms/{id}/events")
def events(id: str):
    rooms.get(id)  # so that an unknown room is a 404, and not a stream that breaks
    changes = rooms.watch(id, heartbeats=True)
    lines = (f"data: {json.dumps(room)}\n\n" if room else ":\n\n" for room in changes)
    return StreamingResponse(lines, media_type="text/event-stream")
