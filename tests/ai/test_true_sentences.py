"""Whatever a hint or a note says is won, lost, threatened or mated, is."""

import random
from collections import Counter
from dataclasses import replace

import pytest

from chess_ai import Motif, choose_move, hint, review
from chess_ai.coach import hints, reviews
from chess_rules import Game
from support.claims import check_hint, check_review


def turns(seed):
    """The positions of a game between weak players, each with the move that was played."""
    chance, game = random.Random(seed), Game()
    while not game.status.over and len(game.history) < 110:
        choice = choose_move(game, chance.choice([1, 2, 3, 4]), seed=seed)
        yield game, choice.move
        game = choice.game


def test_every_claim_survives_a_replay(monkeypatch):
    # A sentence must be true of a short search too, and that lets many more be checked.
    monkeypatch.setattr(hints, "_NODES", 8000)
    monkeypatch.setattr(hints, "_THREAT_NODES", 4000)
    monkeypatch.setattr(reviews, "_NODES", 5000)
    claims = Counter()
    for seed in range(5):
        for game, move in turns(seed):
            suggested, judged = hint(game), review(game, move)
            try:
                claims.update(check_hint(game, suggested))
                claims.update(f"noted {claim}" for claim in check_review(game, judged))
            except AssertionError as error:
                error.add_note(f"{game.fen}: {suggested.message} {judged}")
                raise
            assert judged.notes or judged.verdict not in ("mistake", "blunder")
    for kind in ["material", "threatened material", "noted material", "noted attack"]:
        assert claims[kind] >= 10, claims
    assert claims.keys() >= {"mate", "threatened mate", "noted mate", "recapture", "check"}
    assert claims.keys() >= {
        "fork",
        "pin",
        "hanging_piece",
        "noted fork",
        "noted hanging_piece",
        "plan",
    }


@pytest.mark.parametrize(
    ("moves", "message"),
    [
        ("e4 e5 d4", "Take the pawn on d4 with the pawn on e5. You win a pawn."),
        (
            "e4 e5 d4",
            "Take the pawn on d4 with the pawn on e5. You win a pawn after exd4 Nf3 a6 Nxd4.",
        ),
        ("e4 d5 Qg4", "Take the queen on g4 with the bishop on c8. You win a rook."),
        ("e4 d5 Qg4", "Take the queen on g4 with the bishop on c8. That is checkmate."),
        ("e4 d5 Qg4", "Take the queen on g4 with the bishop on c8. It is a fine move."),
    ],
)
def test_the_replay_catches_a_false_claim(moves, message):
    game = Game(moves=moves)
    move = game.validate("exd4" if "d4" in moves else "Bxg4").move
    with pytest.raises(AssertionError):
        check_hint(
            game, replace(hint(game), move=move, theme="win_material", message=message, motifs=())
        )


@pytest.mark.parametrize(
    ("name", "sentence"),
    [
        (
            "fork",
            "This is a fork: the knight on c7 attacks the king on e8 and the pawn on h7 at once.",
        ),
        (
            "pin",
            "This is a fork: the knight on c7 attacks the king on e8 and the rook on a8 at once.",
        ),
        (
            "trapped_piece",
            "The pawn on h7 is then trapped: it is attacked, and has no safe square.",
        ),
        ("hanging_piece", "The rook on a8 is hanging: nothing defends it."),
        (
            "smothered_mate",
            "This is a smothered mate: the king on e8 is boxed in by its own pieces.",
        ),
    ],
)
def test_the_replay_catches_a_false_motif(name, sentence):
    game = Game("r3k3/7p/8/3N4/8/8/7P/4K3 w - -")
    found = hint(game)
    assert "fork" in check_hint(game, found)
    motifs = (Motif(name, ("a8", "c7", "e8", "h7")),)
    message = f"Move the knight on d5 to c7. {sentence}"
    with pytest.raises(AssertionError):
        check_hint(game, replace(found, message=message, motifs=motifs))
