"""`chess-service review` with `--player` and `--puzzles`."""

import re

import pytest

from chess_ai import MotifName, review_game
from chess_rules import Game, read_pgn
from chess_service.cli import main, patterns

FEN = "r4k2/6pp/8/3N4/8/8/6PP/4K3 b - -"
# Zoë misses a fork, allows one, takes no part, and opens a game.
GAMES = f"""
[White "Zoë"]\n[Black "Bo"]\n[Round "1"]\n[FEN "{FEN}"]\n\n1... Ke8 2. h3 *

[White "Bo"]\n[Black "ZOE\u0308"]\n[FEN "{FEN}"]\n\n1... Ke8 2. Nc7+ *

[White "Bo"]\n[Black "Cy"]\n\n1. f3 e5 2. g4 Qh4# 0-1

[White "Bo"]\n[Black "Zoë"]\n\n1. e4 c5 *
"""


@pytest.fixture
def review(tmp_path, monkeypatch, capfd):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "games.pgn").write_text(GAMES, "utf-8")

    def run(*arguments):
        with pytest.raises(SystemExit) as exit:
            main(["review", *arguments])
        return exit.value.code, *capfd.readouterr()

    return run


def test_it_ends_with_the_players_patterns_and_writes_their_puzzles(review, tmp_path):
    status, pgn, summary = review("games.pgn", "--player", "zoë", "--puzzles", "puzzles.pgn")
    assert (status, len(list(read_pgn(pgn)))) == (0, 4)
    accuracy = f"{review_game(Game(moves='e4 c5')).black.accuracy:.0f}%"
    assert re.fullmatch(
        r"zoë: accuracy \d+% in 3 games "
        rf"Accuracy by phase Opening {accuracy} in 1 game Endgame \d+% in 2 games "
        rf"Accuracy by opening Sicilian Defense, as Black {accuracy} in 1 game "
        "Motifs missed most often Fork 1 time Motifs allowed most often Fork 1 time",
        " ".join(summary.split()),
    )
    (puzzle,) = read_pgn(tmp_path / "puzzles.pgn", annotations=True)
    assert puzzle.game.start_fen == "r3k3/6pp/8/3N4/8/8/6PP/4K3 w - - 1 2"
    assert puzzle.san[::2] == ("Nc7+", "Nxa8")
    assert [puzzle.tags[name] for name in ("Round", "Missed", "Motifs")] == ["1", "yes", "fork"]
    assert "fork" in puzzle.tree[0].comment


def test_without_a_player_it_writes_everybodys_puzzles(review, tmp_path):
    status, _, summary = review("games.pgn", "--puzzles", "puzzles.pgn")
    missed = [each.tags["Missed"] for each in read_pgn(tmp_path / "puzzles.pgn")]
    assert (status, summary, missed) == (0, "", ["yes", "no", "no"])


def test_the_patterns_are_in_the_language(review):
    _, _, summary = review("games.pgn", "--player", "Zoë", "--language", "de")
    assert "Sizilianische Verteidigung, mit Schwarz" in summary
    assert "Gabel  1-mal" in summary


def test_every_motif_has_a_name():
    assert set(patterns._MOTIFS) == set(MotifName)


def test_an_unknown_player_is_told_the_nearest_name(review):
    status, _, summary = review("games.pgn", "--player", "Zoe")
    assert status == 1
    assert 'Did you mean "Zoë"?' in summary


@pytest.mark.parametrize(
    ("games", "puzzles", "words"),
    [
        ("games.pgn", "./games.pgn", "a file of its own"),
        ("absent.pgn", "games.pgn", "absent.pgn: No such file"),
        ("games.pgn", "absent/puzzles.pgn", "puzzles.pgn: No such file"),
    ],
)
def test_a_wrong_file_is_refused_before_any_harm(review, tmp_path, games, puzzles, words):
    status, pgn, complaint = review(games, "--puzzles", puzzles)
    assert (status, pgn, (tmp_path / "games.pgn").read_text("utf-8")) == (2, "", GAMES)
    assert words in complaint
