"""Whatever takes both kings for granted refuses the variant `free`."""

import inspect

import pytest

import chess_ai
from chess_rules import Game, InvalidRequest
from chess_service.api import OPERATIONS
from support.contract import send

LESSON = {"fen": "8/8/8/8/3N4/8/8/8 w - - 0 1", "variant": "free"}
OTHER_ARGUMENTS = {"move": "Nf5", "by": "white", "rating": 1500}
AI_FUNCTIONS = [
    each
    for each in map(vars(chess_ai).get, chess_ai.__all__)
    if inspect.isfunction(each) and "game" in inspect.signature(each).parameters
]
ROUTES = [
    each
    for each in OPERATIONS
    if each.path.startswith(("/v1/ai/", "/v1/rooms", "/v1/links"))
    and each.request
    and "variant" in each.request.fields
]


def others(names):
    return {name: value for name, value in OTHER_ARGUMENTS.items() if name in names}


@pytest.mark.parametrize("function", AI_FUNCTIONS, ids=lambda each: each.__name__)
@pytest.mark.parametrize("fen", [LESSON["fen"], "8/8/8/8/8/8/8/8 w - -", None])
def test_every_function_of_the_ai_refuses_it(function, fen):
    with pytest.raises(InvalidRequest, match='"free"'):
        function(Game(fen, variant="free"), **others(inspect.signature(function).parameters))


@pytest.mark.parametrize("operation", ROUTES, ids=lambda each: each.path)
def test_the_ai_rooms_and_links_refuse_it(operation):
    body = LESSON | others(operation.request.fields)
    problem = send(operation.path.removeprefix("/v1/"), InvalidRequest.http_status, json=body)
    assert (problem["code"], problem["field"]) == ("invalid_request", "variant")


def test_the_rules_take_it():
    turn = send("move", 200, json=LESSON | {"move": "Nf5"})
    assert (turn["game"]["variant"], turn["move"]["san"]) == ("free", "Nf5")
    assert send("position", 200, json=LESSON)["material"] == {"white": 3, "black": 0}
