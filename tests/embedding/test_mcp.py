"""The official client uses `chess-service mcp`."""

import base64
import json
import subprocess
import sys

import jsonschema
import pytest
from anyio.from_thread import start_blocking_portal
from mcp import Client, MCPError, StdioServerParameters

from chess_rules import Game
from chess_service import board_png
from chess_service.mcp.tools import TOOLS
from support.manual import PAGES, blocks

# Each side leaves its queen to be taken, move after move.
CARELESS = "e4 e5 Qg4 Qg5 a3 a6 b3 b6 h3 h6 c3 c6 a4 a5 d3 d6 Ra2 Ra7 Rh2 Rh7 Bxg5 Bxg4"


@pytest.fixture(scope="module")
def session():
    (text,) = (text for _, text in blocks(PAGES["docs/embedding.md"]) if "mcpServers" in text)
    arguments = json.loads(text)["mcpServers"]["chess"]["args"]
    server = StdioServerParameters(command=sys.executable, args=["-m", "chess_service", *arguments])
    with (
        start_blocking_portal() as portal,
        portal.wrap_async_context_manager(Client(server)) as client,
    ):
        yield portal, client


@pytest.fixture
def call(session):
    portal, client = session

    def call(name, is_error=False, **members):
        result = portal.call(client.call_tool, name, members)
        assert result.is_error == is_error, result
        return [each.text if each.type == "text" else each for each in result.content]

    return call


def test_each_tool_has_its_routes_members_and_all_leave_room(session, call):
    portal, client = session
    tools = portal.call(client.list_tools).tools
    assert len(json.dumps([each.model_dump(exclude_none=True) for each in tools])) < 20_000
    assert [each.name for each in tools] == list(TOOLS)
    for tool in tools:
        operation = TOOLS[tool.name].operation
        assert tool.input_schema["properties"].keys() == operation.request.fields.keys()
        assert "$ref" not in json.dumps(tool.input_schema)
        sent = {
            name: " ".join(value) if isinstance(value, list) else value
            for name, value in operation.example.items()
        }
        jsonschema.validate(sent, tool.input_schema)
        reply = "".join(each for each in call(tool.name, **sent) if isinstance(each, str))
        assert " to move\n" in reply or " by checkmate\n" in reply
        assert len(reply) < 1500


def test_a_game_goes_on_from_the_last_reply(call):
    game = json.loads(call("move", move="Nf3")[0])["game"]
    reply, board = call("ai_move", **game, level=2, seed=1)
    reply = json.loads(reply)
    expected = Game(moves=["Nf3", reply["move"]])
    assert Game(**reply["game"]) == expected
    assert reply["legal_moves"].split() == [move.san for move in expected.legal_moves()]
    assert board == f"{expected}\nFEN: {expected.fen}"


def test_moves_are_written_as_they_are_read(call):
    assert (
        json.loads(call("legal_moves", square="g1", language="de")[0])["legal_moves"] == "Sf3 Sh3"
    )
    assert json.loads(call("legal_moves", square="a1")[0])["legal_moves"] == []


def test_an_illegal_move_gets_its_reason_and_the_true_board(call):
    problem, board = call("move", is_error=True, moves=["e4", "e5"], move="Qd4")
    assert json.loads(problem)["code"] == "illegal_move"
    assert "cannot jump over the pawn on d2" in json.loads(problem)["detail"]
    assert board.startswith(str(Game(moves="e4 e5")))


@pytest.mark.parametrize(
    ("name", "members", "code"),
    [
        ("hint", {"mvoes": "e4"}, "invalid_request"),
        ("validate", {}, "invalid_request"),
        ("ai_move", {"level": 10**30}, "invalid_request"),
        ("board", {"orientation": "up"}, "invalid_request"),
        ("board", {"arrows": "e9e4"}, "invalid_request"),
        ("analysis", {"fen": "nonsense"}, "invalid_fen"),
        ("game_review", {"history": "e5"}, "illegal_move"),
        ("hint", {"moves": "f3 e5 g4 Qh4"}, "game_over"),
    ],
)
def test_a_refusal_is_a_tool_error(call, name, members, code):
    problem = json.loads(call(name, is_error=True, **members)[0])
    assert (problem["code"], bool(problem["detail"])) == (code, True)


def test_an_unknown_tool_is_an_error_of_the_protocol(call):
    with pytest.raises(MCPError, match="They are legal_moves, "):
        call("castle")


def test_a_review_keeps_to_the_worst_moves(call):
    text = call("game_review", moves=CARELESS)[0]
    review, sans = json.loads(text), CARELESS.split()
    assert review["white"]["blunders"] + review["black"]["blunders"] > 10
    assert (len(review["worst_moves"]), "pgn" in review) == (10, False)
    numbered = [f"{ply // 2 + 1}{'...' if ply % 2 else '.'} {san}" for ply, san in enumerate(sans)]
    shown = [each["move"] for each in review["worst_moves"]]
    assert shown == [each for each in numbered if each in shown]
    assert len(text) < 4000


def test_a_review_counts_from_the_games_own_start_and_has_pgn_with_tags(call):
    fen = Game(moves="e4 e5 Bc4 Nc6 Qh5").fen
    review = json.loads(call("game_review", fen=fen, moves="Nf6", tags={"White": "Ann"})[0])
    assert review["worst_moves"][0]["move"] == "3... Nf6"
    assert '[White "Ann"]' in review["pgn"]


def test_a_review_of_a_tree_keeps_its_comments_and_shows_its_end(call):
    text, board = call("game_review", tree=[{"san": "e4", "comment": "My own"}, {"san": "f5"}])
    assert "My own" in json.loads(text)["pgn"]
    assert board.startswith(str(Game(moves="e4 f5")))


def test_the_board_is_text_and_on_request_a_picture(call):
    (text,) = call("board", moves="e4", orientation="black")
    assert text.splitlines()[:2] == ["1 R N B K Q B N R", "2 P P P . P P P P"]
    assert "  h g f e d c b a\nblack to move" in text
    _, picture = call("board", size=64)
    assert base64.b64decode(picture.data) == board_png(Game(), size=64)


def test_without_its_extra_the_command_says_what_to_install():
    script = "import sys, chess_service.cli as c; sys.modules['mcp'] = None; c.main(['mcp'])"
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (1, "")
    assert "needs the extra `mcp`" in done.stderr
