import pickle
import threading
from concurrent.futures import ThreadPoolExecutor
from functools import reduce

import pytest

from chess_rules import ChessError, Game, GameOver, HistoryMismatch, IllegalMove, InvalidRequest
from support.games import BUSY, SHUFFLE, START

MOVES = ["d4", "Nf6", "Nf3", "Ng8", "Ng1"]
GAME = Game(moves=MOVES)
FENS = [START, *(ply.fen for ply in GAME.plies())]
FEWER_RIGHTS = GAME.fen.replace("KQkq", "Kkq")


def without_counters(fen):
    return fen.rsplit(" ", 2)[0]


@pytest.mark.parametrize(
    "members",
    [
        {"history": MOVES},
        {"history": MOVES, "fen": GAME.fen},
        {"history": MOVES, "fen": without_counters(GAME.fen)},
        {"history": MOVES[:2], "fen": FENS[2], "moves": MOVES[2:]},
        {"history": [{"from": uci[:2], "to": uci[2:]} for uci in GAME.history]},
        {"history": FENS},
        {"history": FENS, "fen": GAME.fen},
        {"history": FENS[:-1], "fen": GAME.fen},
        {"history": [without_counters(fen) for fen in FENS]},
        {"history": ",".join(FENS)},
        {
            "moves": MOVES,
            "history": [],
            "fen": "",
            "start_fen": None,
            "variant": "",
            "ending": None,
        },
    ],
)
def test_every_form_gives_the_same_game(members):
    assert Game(**members) == GAME


def test_the_latest_fens_come_back_as_moves_from_the_first():
    game = Game(GAME.fen, history=FENS[3:-1])
    assert game.to_dict() == {"fen": GAME.fen, "history": ["f6g8", "f3g1"], "start_fen": FENS[3]}


@pytest.mark.parametrize(
    ("members", "code", "field", "index"),
    [
        ({"history": MOVES, "fen": FENS[2]}, "history_mismatch", "history", None),
        ({"history": MOVES, "fen": FEWER_RIGHTS}, "history_mismatch", "history", None),
        ({"start_fen": BUSY, "fen": START}, "history_mismatch", "history", None),
        ({"history": FENS[::2]}, "history_mismatch", "history", 1),
        ({"history": FENS[:2], "fen": FENS[3]}, "history_mismatch", "history", 1),
        ({"history": [START, "8/8/8/8 w - -"]}, "invalid_fen", "history", 1),
        ({"history": ["d4", "d4"]}, "illegal_move", "history", 1),
        ({"moves": "d4 d5 d5"}, "illegal_move", "moves", 2),
        ({"moves": "d4 -- c4"}, "illegal_move", "moves", 1),
        ({"moves": "d4 N f6"}, "illegal_move", "moves", 1),
        ({"moves": ["d4", None]}, "invalid_request", "moves", 1),
        ({"moves": 4}, "invalid_request", "moves", None),
        ({"start_fen": "start"}, "invalid_fen", "start_fen", None),
        ({"variant": "atomic"}, "invalid_request", "variant", None),
        ({"draw_rules": False}, "invalid_request", "draw_rules", None),
    ],
)
def test_errors_say_where(members, code, field, index):
    with pytest.raises(ChessError) as caught:
        Game(**members)
    assert (caught.value.code, caught.value.field, caught.value.index) == (code, field, index)


@pytest.mark.parametrize(
    ("members", "error", "other"),
    [
        ({"fen": GAME.fen, "moves": MOVES}, IllegalMove, "`history`"),
        ({"moves": FENS}, IllegalMove, "`history`"),
        ({"moves": SHUFFLE * 3}, GameOver, "`history`"),
        ({"fen": Game(moves="g4 e5 f3 Qh4").fen, "moves": "g4 e5 f3 Qh4"}, GameOver, "`history`"),
        ({"fen": GAME.fen, "history": ["e5"]}, IllegalMove, "`moves`"),
        ({"fen": FENS[2], "history": ["c4"]}, HistoryMismatch, "`moves`"),
    ],
)
def test_a_list_in_the_wrong_member_is_told_the_right_one(members, error, other):
    with pytest.raises(error, match=f"as {other}"):
        Game(**members)


def test_history_runs_past_a_draw_but_moves_do_not():
    assert not Game(history=[*SHUFFLE * 3, "e4"]).status.over
    with pytest.raises(GameOver) as caught:
        Game(moves=[*SHUFFLE * 3, "e4"])
    assert (caught.value.index, len(caught.value.game.history)) == (8, 8)


def test_counters_come_from_the_fen_and_are_worked_back_by_undo():
    game = Game(f"{without_counters(GAME.fen)} 14 33", history=MOVES)
    assert (game.status.halfmove_clock, game.status.fullmove_number) == (14, 33)
    assert game.undo(2).fen.endswith(" 12 32")
    assert game.undo(2).play("Ng8").play("Ng1") == game
    assert game.plies()[-1].fen == game.fen
    assert game.undo(5).fen == START


def test_undo_gives_each_earlier_game():
    assert [GAME.undo(count) for count in range(6)] == [
        Game(moves=MOVES[: 5 - count]) for count in range(6)
    ]
    with pytest.raises(InvalidRequest, match="only 5 plies"):
        GAME.undo(6)


def test_at_counts_from_the_start():
    ended = GAME.end("agree_draw")
    assert [ended.at(ply) for ply in range(6)] == [Game(moves=MOVES[:ply]) for ply in range(6)]
    for ply in (-1, 6, "1"):
        with pytest.raises(InvalidRequest, match="`ply` must be a whole number from 0 to 5"):
            GAME.at(ply)


@pytest.mark.parametrize("variant", ["standard", "chess960"])
def test_undo_and_play_cross_the_chunks_of_a_long_game(variant):
    """The first chunk ends with an en passant capture on offer, and repetitions span the next."""
    moves = [*SHUFFLE * 7, "e4", "a6", "e5", "d5", "exd6", "h6", *SHUFFLE * 9, "Ke2"]
    games = [Game(variant=variant, draw_rules="off")]
    for move in moves:
        games.append(games[-1].play(move))
    assert (games[32].position.en_passant_square, games[70].status.repetitions) == ("d6", 10)
    for count, expected in enumerate(reversed(games)):
        earlier = games[-1].undo(count)
        assert (earlier, hash(earlier), earlier.status) == (
            expected,
            hash(expected),
            expected.status,
        )


def test_branches_from_one_game_leave_each_other_alone():
    trunk = Game(history=SHUFFLE * 8, draw_rules="off")
    branches = [trunk.play(move).play("e5") for move in ("d4", "c4")]
    assert [branch.history[31:] for branch in branches] == [
        (trunk.history[31], move, "e7e5") for move in ("d2d4", "c2c4")
    ]
    assert [branch.undo(2) for branch in branches] == [trunk, trunk]


def test_counters_that_cannot_be_worked_back_are_counted_from_the_start():
    game = Game(f"{without_counters(START)} 2 3", history=SHUFFLE * 10, draw_rules="off")
    assert [game.undo(count).fen.split(" - ")[1] for count in (2, 4, 6)] == ["0 2", "36 1", "34 18"]


@pytest.mark.parametrize("move", ["e2e5", "i2i4", "e9e4", "e2\U0001f600e", "e7e5", "\0\0\0\0"])
def test_four_letters_that_are_no_legal_uci(move):
    with pytest.raises(IllegalMove):
        Game(history=[move])


def test_a_promotion_in_the_history_names_its_piece():
    with pytest.raises(IllegalMove) as caught:
        Game(start_fen="8/P7/8/8/8/8/k7/7K w - -", history=["a7a8"])
    assert caught.value.reason.code == "promotion_required"


def test_plies_mark_checks():
    plies = Game(moves="c4 d6 Qa4 c6").plies()
    assert [(ply.move.san, ply.check_square) for ply in plies[2:]] == [("Qa4+", "e8"), ("c6", None)]


@pytest.mark.compiled_only
def test_the_longest_game():
    game = Game(history=SHUFFLE * 5000, draw_rules="off")
    assert (game.status.repetitions, len(game.plies())) == (5001, 20_000)
    assert game.undo(19_999).history == ("b1c3",)
    assert Game(history=[START, *(ply.fen for ply in game.plies())], draw_rules="off") == game
    for longer in (lambda: game.play("e4"), lambda: Game(**game.to_dict(), moves="e4")):
        with pytest.raises(InvalidRequest, match="20000 plies"):
            longer()


@pytest.mark.compiled_only
def test_the_longest_game_is_played_pickled_and_freed_on_a_small_stack():
    def play():
        game = reduce(Game.play, SHUFFLE * 5000, Game(draw_rules="off"))
        return pickle.loads(pickle.dumps(game)) == game

    usual = threading.stack_size(256 * 1024)
    try:
        with ThreadPoolExecutor(1) as pool:
            assert pool.submit(play).result()
    finally:
        threading.stack_size(usual)


def test_a_list_over_the_limit_is_refused_unread():
    with pytest.raises(InvalidRequest, match="20000 plies"):
        Game(history=["?"] * 20_001)
