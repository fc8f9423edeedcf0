"""Made the files beside it. Run it with the Python of an install of release 1.1.0."""

import json
import os
from pathlib import Path

from chess_service import create_app

HERE = Path(__file__).parent
SEATS = ["the secret seat of White", "the secret seat of Black"]

client = create_app(rooms=f"sqlite:///{HERE}/rooms.db", access_log=False).test_client()


def table(moves, *actions, join=True, **members):
    sent = {"colour": "white", "name": "Zoë", "seat": SEATS[0], **members}
    room = client.post("/v1/rooms", json=sent).json["room"]
    path = f"/v1/rooms/{room['id']}"
    if join:
        client.post(f"{path}/join", json={"seat": SEATS[1]})
    for ply, move in enumerate(moves.split(), len(room["game"]["history"])):
        client.post(f"{path}/move", json={"seat": SEATS[ply % 2], "move": move, "ply": ply})
    for side, action in enumerate(actions):
        client.post(f"{path}/act", json={"seat": SEATS[side], "action": action})
    return client.get(path).json["room"]


rooms = {
    "waiting": table("e4", join=False),
    "finished": table("f3 e5 g4 Qh4", "offer_rematch", "offer_rematch"),
    "promoted": table("a8=N Kd7 O-O", fen="4k3/P7/8/8/8/8/8/5K1R w H - 0 1", variant="chess960"),
    "running": table("Nf3 Nc6 Bb5", "offer_draw", history="e4 e5", clock={"initial_s": 60}),
}
(HERE / "rooms.json").write_text(json.dumps(rooms) + "\n")
os._exit(0)  # as its server did, which leaves the games in the write-ahead log
