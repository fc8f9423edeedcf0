"""Generates both clients from `openapi.yaml`, checks their users' types, and runs the two bots."""

import os
import re
import shutil
import sys
from pathlib import Path

import pytest

from support.examples import EXAMPLES, ROOT, output_of, run_script
from support.servers import serving

TRANSCRIPT = [
    "0-1 by checkmate",
    "The queen on d1 cannot jump over the pawn on d2.",
    "white played e4",
]
ESCAPES = r"\bas \w|\bany\b|\w!\W|@ts-|\bcast\(|\bAny\b|type: ignore"
# Everything that a game can carry must get from a reply into the next request.
WHOLE_GAME = """
import sys
from chess_service_client import Client, models
from chess_service_client.api.pictures import board_png
from chess_service_client.api.pgn import pgn_export, pgn_import
from chess_service_client.api.rules import end, status

client = Client(sys.argv[1])
moves: list[models.MoveSquares | str] = ["O-O", models.MoveSquares(from_="e8", to="e7")]
sent = models.EndRequest(
    action=models.Action.RESIGN,
    by=models.Colour.BLACK,
    fen="4k3/8/8/8/8/8/8/1K5R w K - 0 1",
    moves=moves,
    variant=models.Variant.CHESS960,
    draw_rules=models.DrawRules.FIDE,
)
turn = end.sync(client=client, body=sent)
assert isinstance(turn, models.Turn) and len(turn.game.to_dict()) == 6
again = status.sync(client=client, body=models.GameRequest.from_dict(turn.game.to_dict()))
assert isinstance(again, models.StatusReply) and again.status == turn.status
assert again.status.winner is models.Colour.WHITE
models.GameRequest(history=turn.game.history, variant=turn.game.variant)
file = models.PgnImportRequest(pgn="1. e4 {Good} (1. d4 d5) e5 *", annotations=True)
read = pgn_import.sync(client=client, body=file)
assert isinstance(read, models.PgnImportReply)
tree = models.PgnExportRequest.from_dict({"tree": read.games[0].to_dict()["tree"]})
written = pgn_export.sync(client=client, body=tree)
assert isinstance(written, models.PgnExportReply) and "d4 d5" in written.pgn
picture = board_png.sync(client=client, size=64)
assert picture and not isinstance(picture, models.Problem)
assert picture.payload.read(4) == b"\\x89PNG"
"""


@pytest.fixture(scope="module")
def server():
    with serving("--rooms", "sqlite:///rooms.db") as running:
        yield running


@pytest.mark.parametrize("name", ["bot.py", "bot.ts", "client.ts", "react.tsx"])
def test_no_example_gets_round_its_types(name):
    code = re.sub(r"(?m)(^\s*(//|/\*\*)|^    with ).*", "", (EXAMPLES / name).read_text("utf-8"))
    assert re.findall(ESCAPES, code) == []


def test_the_typescript_client(server):
    assert not re.search("warn|⚠", run_script("check"), re.IGNORECASE)
    assert run_script("bot", server.url).splitlines() == TRANSCRIPT


def test_the_python_client(server, tmp_path):
    tools = Path(sys.executable).parent  # the generator runs ruff, which it finds on the PATH
    options = {"cwd": tmp_path, "env": os.environ | {"PATH": str(tools)}}
    generate = ["generate", "--path", ROOT / "openapi.yaml", "--meta", "none", "--fail-on-warning"]
    output_of(tools / "openapi-python-client", *generate, **options)
    shutil.copy(EXAMPLES / "bot.py", tmp_path)
    (tmp_path / "whole_game.py").write_text(WHOLE_GAME)
    check = ["-m", "mypy", "--strict", "--follow-imports=silent", "bot.py", "whole_game.py"]
    output_of(sys.executable, *check, **options)
    assert output_of(sys.executable, "bot.py", server.url, **options).splitlines() == TRANSCRIPT
    output_of(sys.executable, "whole_game.py", server.url, **options)
