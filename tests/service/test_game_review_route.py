import json

import pytest

from chess_ai import review_game
from chess_rules import Game
from support.contract import answer, client, documented, problem

PATH = "/v1/ai/game-review"


def test_the_route_gives_what_python_gives_with_or_without_events():
    members = {"moves": "f3 e5 g4 Qh4", "tags": {"White": "Ann"}}
    reply = answer("ai/game-review", **members)
    assert reply == review_game(Game(moves=members["moves"]), members["tags"]).to_dict()

    streamed = client().post(PATH, json=members, headers={"Accept": "text/event-stream"})
    events = [each.split("\ndata: ") for each in documented(PATH, streamed).split("\n\n")[:-1]]
    assert [(name, json.loads(data)) for name, data in events] == [
        *(("event: progress", {"done": done, "total": 4}) for done in range(5)),
        ("event: review", reply),
    ]


@pytest.mark.parametrize(
    ("accept", "media_type"),
    [
        ("*/*", "application/json"),
        ("text/html", "application/json"),
        ("application/json, text/event-stream;q=0.5", "application/json"),
        ("text/event-stream, */*", "text/event-stream"),
    ],
)
def test_events_are_sent_only_to_those_who_prefer_them(accept, media_type):
    with client().post(PATH, headers={"Accept": accept}) as reply:
        assert reply.mimetype == media_type


def test_puzzles_come_only_if_asked_for():
    assert "puzzles" not in answer("ai/game-review", moves="e4", puzzles=False)
    assert answer("ai/game-review", moves="e4", puzzles=True)["puzzles"] == []
    (puzzle,) = answer("ai/game-review", moves="f3 e5 g4 a6", puzzles=True)["puzzles"][:1]
    assert (puzzle["ply"], puzzle["solution"], puzzle["missed"]) == (3, ["d8h4"], True)
    assert problem("ai/game-review", puzzles="yes")["field"] == "puzzles"


def test_a_refusal_comes_before_any_event():
    too_long = {"history": "Nf3 Nf6 Ng1 Ng8 " * 151}
    reply = client().post(PATH, json=too_long, headers={"Accept": "text/event-stream"})
    assert documented(PATH, reply)["code"] == "invalid_request"
    assert problem("ai/game-review", tags={"no spaces": "x"})["field"] == "tags"
