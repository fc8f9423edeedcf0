"""The first release wrote `released_games.jsonl`. Add lines to it, and change none."""

import base64
import json
import pickle
from pathlib import Path

import pytest

from chess_rules import Game, read_link

SAMPLES = Path(__file__).with_name("released_games.jsonl").read_text().splitlines()


@pytest.mark.parametrize("sample", [json.loads(line) for line in SAMPLES])
def test_what_a_release_stored_opens_whole(sample):
    unpickled = pickle.loads(base64.b64decode(sample["pickle"]))
    for game in (Game(**sample["game"]), read_link(sample["token"]), unpickled):
        assert game.to_dict() == sample["game"]
        assert game.status.result == sample["result"]
