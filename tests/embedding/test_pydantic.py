"""pydantic and FastAPI take every public value as it is."""

import inspect
import json
import subprocess
import sys
from typing import Annotated, Any

import jsonschema
import pytest
from fastapi import Body, FastAPI
from fastapi.encoders import jsonable_encoder
from pydantic import BaseModel, TypeAdapter, ValidationError

import chess_ai
import chess_rules
from chess_rules import ChessError, Game, Status, read_pgn
from support.contract import client
from support.games import BUSY

GAME = Game(BUSY, moves="O-O-O", draw_rules="fide")
MATED = Game(moves="f3 e5 g4 Qh4")
REVIEW = chess_ai.review_game(MATED.in_language("de"), puzzles=True)  # with every member
ENTRY, BROKEN = read_pgn("1. e4 {Best} (1. d4 (1. c4)) e5 ) *\n\n1. e5 *", annotations=True)
CHOICE = chess_ai.choose_move(GAME, level=2, seed=1)
ENDGAME = chess_ai.endgame(Game("6k1/8/8/8/8/8/5P2/2K5 w - -"))
CLAIMED = Game(history="Nf3 Nf6 Ng1 Ng8 " * 2, draw_rules="fide").status
VALUES = [
    *(GAME, GAME.end("resign", by="black"), Game(variant="chess960", moves="e4")),
    *(GAME.status, MATED.status, CLAIMED, CLAIMED.claims[0], GAME.end("agree_draw").ending),
    *(GAME.status.last_move, GAME.status.last_move.castling, GAME.plies()[0], MATED.opening),
    *(GAME.validate("Nxc3"), GAME.validate("Kd6"), GAME.validate("Kd6").reason),
    *(GAME.position, GAME.position.material, GAME.position.piece_at("e8")),
    *(ENTRY, ENTRY.tree, ENTRY.tree[0], ENTRY.warnings[0], BROKEN, BROKEN.error),
    *(CHOICE, CHOICE.search, chess_ai.LEVELS[0], chess_ai.analyse(GAME, depth=1)[0]),
    *(chess_ai.hint(GAME), chess_ai.review(Game(), "f3"), chess_ai.Progress(1, 2)),
    *(ENDGAME, ENDGAME.moves[0]),
    *(chess_ai.predict(GAME), chess_ai.predict(GAME).moves[0]),
    *(REVIEW, REVIEW.white, REVIEW.plies[2], REVIEW.plies[2].notes[0]),
    *chess_ai.hint(Game(moves="e4 d5 Qg4")).motifs,
    *REVIEW.puzzles,
]
each_value = pytest.mark.parametrize("value", VALUES, ids=lambda value: type(value).__name__)


def test_every_public_value_has_a_sample_here():
    public = (getattr(each, name) for each in (chess_rules, chess_ai) for name in each.__all__)
    kinds = {each for each in public if inspect.isclass(each) and hasattr(each, "to_dict")}
    assert {each for each in kinds if not issubclass(each, ChessError)} == set(map(type, VALUES))


@each_value
def test_a_value_gives_its_to_dict_and_comes_back_from_that(value):
    adapter = TypeAdapter(type(value))
    assert adapter.validate_python(value) is value
    written = adapter.dump_json(value)
    assert json.loads(written) == value.to_dict()
    assert adapter.validate_json(written) == value
    for mode in ("serialization", "validation"):
        jsonschema.validate(json.loads(written), adapter.json_schema(mode=mode))


@each_value
def test_a_value_needs_no_declared_type(value):
    written = TypeAdapter(dict[str, Any]).dump_json({"values": [value]})
    assert json.loads(written) == {"values": [value.to_dict()]}
    assert json.dumps(jsonable_encoder(value))


def test_a_route_without_a_return_type_gives_the_same():
    local = Game(language="de", moves="Sf3").status
    for value in (GAME, GAME.status, GAME.position, local, CHOICE, REVIEW):
        assert jsonable_encoder(value) == value.to_dict()
    assert jsonable_encoder(GAME.validate("Kd6"))["legal"] is False


class Saved(BaseModel):
    game: Game
    status: Status | None = None


def test_a_game_takes_all_the_keywords_of_its_constructor():
    sent = {"fen": BUSY, "start_fen": BUSY, "history": [], "moves": "O-O-O", "language": "de"}
    sent |= {"variant": "standard", "draw_rules": "fide", "ending": None}
    assert sent.keys() == inspect.signature(Game).parameters.keys()
    game = Saved(game=sent).game
    assert (game, game.language) == (GAME, "de")


@pytest.mark.parametrize(
    ("members", "kind", "named"),
    [
        ({"game": {"moves": ["e4", "{code}"]}}, "illegal_move", '"{code}"'),
        ({"game": {"fen": "e4"}}, "invalid_fen", "FEN"),
        ({"game": {"mvoes": "e4"}}, "invalid_request", '"mvoes"'),
        ({"game": {"history": 4}}, "invalid_request", "`history`"),
        ({"game": "e4"}, "invalid_request", "must be an object"),
        ({"game": {}, "status": GAME.status.to_dict() | {"turn": "red"}}, "enum", "'white'"),
        ({"game": {}, "status": GAME}, "dict_type", "dictionary"),
    ],
)
def test_bad_data_is_a_validation_error_that_names_its_cause(members, kind, named):
    with pytest.raises(ValidationError) as caught:
        Saved(**members)
    (error,) = json.loads(caught.value.json(include_input=False))
    assert error["type"] == kind
    assert named in error["msg"]


def test_fastapi_publishes_each_value_under_its_name():
    app = FastAPI()

    @app.post("/")
    def reply(game: Annotated[Game, Body()]) -> chess_ai.Choice: ...

    schemas = app.openapi()["components"]["schemas"]
    assert {"Choice", "Move", "SearchInfo"} <= schemas.keys()
    assert "required" not in schemas["Game-Input"]
    assert schemas["Game-Output"]["required"] == ["fen", "history"]
    assert schemas["Move"]["properties"]["uci"]["description"] == "Such as `e7e8q`."


@pytest.mark.parametrize(
    "members",
    [{"moves": "e4 e4"}, {"moves": "f3 e5 g4 Qh4 a3"}, {"fen": "k7/8/8/8/8/8/8/K7 w K -"}],
)
def test_an_error_gives_the_problem_of_the_http_api(members):
    with pytest.raises(ChessError) as caught:
        Game(**members)
    reply = client().post("/v1/status", json=members)
    assert (caught.value.to_dict(), caught.value.http_status) == (reply.json, reply.status_code)


def test_looking_at_a_value_does_not_import_pydantic(tmp_path):
    script = """
import inspect, sys, chess_rules
game = chess_rules.Game(moves="e4")
for value in (game, game.status, game.status.last_move):
    inspect.getmembers(value)
assert not any("pydantic" in name for name in sys.modules if not name.startswith("chess_"))
"""
    subprocess.run([sys.executable, "-c", script], cwd=tmp_path, check=True)
