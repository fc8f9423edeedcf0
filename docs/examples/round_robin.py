"""Runs a round robin of four players: python round_robin.py URL Ann Bo Cy Di

It prints a link for each player and round, and then the standings. The games go to games.pgn.
"""

import argparse
import json
import time
from collections import Counter
from datetime import UTC, datetime, timedelta
from pathlib import Path
from urllib.request import urlopen

ROUNDS = [[(0, 3), (1, 2)], [(3, 2), (0, 1)], [(1, 3), (2, 0)]]
POINTS = {"1-0": (1, 0), "0-1": (0, 1), "1/2-1/2": (0.5, 0.5), "*": (0, 0)}

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("url")
parser.add_argument("players", nargs=4)
parser.add_argument("--clock-s", type=int, default=300, help="each side's time")
parser.add_argument("--break-s", type=float, default=120, help="the pause before each round")
options = parser.parse_args()


def call(path, **members):
    with urlopen(options.url + path, json.dumps(members).encode() if members else None) as reply:
        return json.load(reply)


def pair(white, black, starts_at):
    board = call(
        "/v1/rooms",
        players={"white": {"name": white}, "black": {"name": black}},
        clock={"initial_s": options.clock_s},
        starts_at=starts_at.isoformat(),
        takebacks=False,
    )
    for name, colour in [(white, "white"), (black, "black")]:
        print(f"{name} plays {colour}: {options.url}{board['urls'][colour]}", flush=True)
    return board["room"]["id"]


def results(ids):
    while True:
        rooms = call(f"/v1/rooms?ids={','.join(ids)}")["rooms"]
        if all(room["state"] in ("finished", "aborted") for room in rooms):
            return rooms
        time.sleep(1)


names, scores = options.players, Counter()
with Path("games.pgn").open("w", encoding="utf-8") as games:
    for pairs in ROUNDS:
        start = datetime.now(UTC) + timedelta(seconds=options.break_s)
        for room in results([pair(names[white], names[black], start) for white, black in pairs]):
            points = POINTS[room["status"]["result"]]
            for colour, earned in zip(("white", "black"), points, strict=True):
                scores[room["players"][colour]["name"]] += earned
            games.write(call(f"/v1/rooms/{room['id']}/pgn")["pgn"])

for name, score in scores.most_common():
    print(f"{score:g} {name}")
