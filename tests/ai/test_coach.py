import pytest

from chess_ai import Stop, accepts_draw, choose_move, hint, review, review_game
from chess_ai.coach.material import owed_cp
from chess_ai.coach.searcher import Searcher, _with_queens
from chess_ai.engine.deepening import UNLIMITED, Engine
from chess_ai.engine.pool import borrowed_engine
from chess_ai.engine.variations import describe_moves
from chess_rules import Game, GameOver, IllegalMove, InvalidRequest
from chess_rules.inner import record_of
from support.claims import check_review

MATERIAL_NOTES = {"bad_capture", "loses_material"}


def codes(found):
    return {note.code for note in found.notes}


@pytest.mark.parametrize(
    ("moves", "move", "code", "squares"),
    [
        ("d4", "d5", "takes_centre", ("d5",)),
        ("d4 d5 c4 e6", "Nc3", "develops", ("c3",)),
        ("d4 Nf6 c4 g6 Nc3 Bg7 e4 d6 Nf3", "O-O", "castles", ("f8", "g8")),
    ],
)
def test_good_habits_are_praised(moves, move, code, squares):
    found = review(Game(moves=moves), move)
    assert found.verdict in ("best", "good")
    assert [(note.code, note.squares) for note in found.notes] == [(code, squares)]


@pytest.mark.parametrize(
    ("members", "move", "code", "words"),
    [
        ({"moves": "d4 d5 Nc3 e6"}, "Nxd5", "bad_capture", "take it with the pawn on e6, and"),
        ({"moves": "e4 e5 Nf3"}, "Qh4", "loses_material", "you lose a queen"),
        ({"moves": "f3 e5"}, "g4", "allows_mate", "the queen on d8 to h4, with checkmate at once"),
        ({"moves": "f3 e5 g4"}, "a6", "misses_mate", "the queen on d8 to h4"),
        ({"fen": "k7/8/8/1Q6/8/8/8/7K w - -"}, "Qb6", "stalemates", "Black has no legal move"),
    ],
)
def test_blunders_are_explained(members, move, code, words):
    found = review(Game(**members), move)
    assert found.verdict == "blunder"
    assert words in next(note.message for note in found.notes if note.code == code)
    assert found.best != found.move


@pytest.mark.parametrize(
    "moves", ["e4 e5 d4", "e4 e5 Nf3 d5", "e4 e5 Ne2 d5", "e4 d5", "d4 c5", "e4 c5 Nf3 d6 d4"]
)
def test_an_even_trade_wins_nothing(moves):
    assert hint(Game(moves=moves)).theme != "win_material"


@pytest.mark.parametrize(
    ("moves", "move"),
    [
        ("e3 d5 Ba6 Nxa6", "Qg4"),
        ("e3 d5 Ba6 Nxa6 Nh3 Bxh3 Rg1 Nf6", "Qh5"),
        ("e4 e5 Ba6 Nxa6 Nf3", "Qg5"),
    ],
)
def test_a_lost_queen_is_a_blunder_whoever_is_ahead(moves, move):
    found = review(Game(moves=moves), move)
    assert found.verdict == "blunder"
    assert "you lose a queen" in found.notes[0].message


@pytest.mark.parametrize(
    ("members", "move", "code", "message"),
    [
        (
            {"moves": "e4 e5 Nf3 Qg5"},
            "d3",
            "misses_material",
            "The queen on g5 was hanging: nothing defended it. You could have taken it with the "
            "knight on f3.",
        ),
        (
            {"moves": "e4 e5 Nf3 Nc6 Bb5 a6 Bxc6"},
            "h6",
            "misses_material",
            "You could have recaptured: take the bishop on c6 with the pawn on d7.",
        ),
        (
            {"fen": "r3k3/pp3ppp/8/3N4/8/8/PP3PPP/4K3 b - -"},
            "h6",
            "loses_material",
            "White can move the knight on d5 to c7. This is a fork: the knight on c7 attacks the "
            "king on e8 and the rook on a8 at once. You lose a rook",
        ),
        (
            {"fen": "4k3/8/8/8/8/8/P7/R3K3 b - -", "moves": "Kd8 Rb1 Ke8 Ra1 Kd8 Rb1 Ke8"},
            "Ra1",
            "allows_draw",
            "come up three times, and that is a draw. To play on for a win, move the ",
        ),
        (
            {"fen": "8/3q4/8/1p1p3Q/3k4/7P/6PK/8 w - -"},
            "Qg4",
            "loses_ground",
            "Black can take the queen on g4 with the queen on d7, leaving only kings and pawns",
        ),
        (
            {"moves": "e4 e5"},
            "Ke2",
            "loses_ground",
            "You can no longer castle. It was ",
        ),
    ],
)
def test_a_mistake_is_told_what_it_cost(members, move, code, message):
    game = Game(**members)
    found = review(game, move)
    assert found.verdict in ("mistake", "blunder")
    assert any(note.code == code and message in note.message for note in found.notes)
    check_review(game, found)


@pytest.mark.parametrize(
    ("moves", "move", "mate"), [("f3 e5", "g4", -1), ("f3 e5 g4", "Qh4", 0), ("e4 f6 d4", "g5", 1)]
)
def test_a_mate_is_counted_after_the_move_and_from_whites_side(moves, move, mate):
    found = review(Game(moves=moves), move)
    assert (found.mate, found.score_cp) == (mate, None)


def test_a_score_is_after_the_move_and_from_whites_side():
    assert review(Game(moves="e4 d5"), "Qg4").score_cp < -400
    assert review(Game(moves="e4 d5 Qg4"), "Bxg4").score_cp < -400
    assert review(Game("k7/8/8/1Q6/8/8/8/7K w - -"), "Qb6").score_cp == 0


def test_a_blunder_is_not_praised_for_developing():
    assert codes(review(Game(moves="e4 e5 Bc4 Nc6 Qh5"), "Nf6")) == {"allows_mate"}


@pytest.mark.parametrize("move", ["Qg4", "Qh5", "Qf3"])
def test_an_early_queen_is_reproached_only_if_the_move_is_not_good(move):
    found = review(Game(moves="e4 e5"), move)
    assert (found.verdict == "good") == (move != "Qg4")
    assert codes(found) == (set() if found.verdict == "good" else {"early_queen"})


@pytest.mark.parametrize(
    ("moves", "move"),
    [
        ("e4 e5 Nf3 Nc6 Bb5 a6", "Bxc6"),
        ("d4 d5 c4 e6", "cxd5"),
        ("d4 d5", "c4"),
        ("e4 e5 Nf3 Nc6 Bc4 Bc5", "b4"),
        ("e4 e5 Nf3 Nc6 Bc4 d6 Nc3 Bg4 h3 Bh5", "Nxe5"),
        ("e4 e6 d4 d5 Nc3 Bb4 e5 c5 a3", "Bxc3"),
    ],
)
def test_trades_and_sound_sacrifices_are_no_loss(moves, move):
    found = review(Game(moves=moves), move)
    assert found.verdict in ("best", "good", "inaccuracy")
    assert not codes(found) & MATERIAL_NOTES


@pytest.mark.parametrize(
    ("fen", "move"),
    [("1b5k/7p/8/8/8/5Q1K/8/8 b - -", "Bd6"), ("8/6k1/8/1R6/2p4P/2P5/1P3K1P/8 b - -", "Kh6")],
)
def test_in_a_hopeless_position_a_quiet_move_is_no_mistake(fen, move):
    assert review(Game(fen), move).verdict in ("best", "good")


@pytest.mark.parametrize(
    ("fen", "move"),
    [
        ("r1bqkb1r/1pp3pp/p4p2/3np3/1PPn4/P7/B2PQPPP/RNB1K1NR w KQkq - 1 11", "c5"),
        ("1nb1kbn1/ppp2ppp/3p4/4p3/4P3/8/PPPP1PPP/RNBQKBNR w KQ - 0 1", "Qg4"),
        ("8/p7/4rk1p/3Q2p1/4P3/2N2P2/P1P3PP/R4RK1 w - - 3 33", "Qxe6"),
    ],
)
def test_a_queen_lost_for_little_is_a_blunder_whatever_else_was_at_stake(fen, move):
    found = review(Game(fen), move)
    assert found.verdict == "blunder"
    assert any("you lose a queen" in note.message.lower() for note in found.notes)


def test_a_side_that_is_pawns_ahead_is_not_told_that_the_game_is_level():
    found = review(Game("r2q1rk1/p2n1ppp/1pp5/2b2p1Q/5P2/1P4NP/PBP3PK/R4N2 b - -"), "g6")
    assert not any("level" in note.message for note in found.notes)


@pytest.mark.parametrize(
    ("fen", "moves"),
    [
        ("8/p7/2k5/2p5/K7/P7/2P5/8 w - - 1 46", "c4 a6 Ka5 Kb7 a4"),
        ("4rBk1/p1p2ppp/2pp4/8/4PQb1/2P5/P1P2PPP/R3KB1R b KQ - 0 13", "Rxf8 Qxg4 d5"),
    ],
)
def test_a_move_is_not_blamed_where_no_other_does_better(fen, moves):
    alone = review(Game(fen), moves.split()[0])
    for found in (alone, review_game(Game(fen, moves=moves)).plies[0]):
        assert found.verdict in ("best", "good")


@pytest.mark.parametrize(
    ("fen", "history", "words"),
    [
        ("6k1/5pp1/8/8/8/8/5PPP/3R2K1 b - - 0 1", "Kh7 Rd2 Kg8 Rd1 " * 2, "three times, so Black"),
        ("6k1/5pp1/8/8/8/8/5PPP/3R2K1 b - - 98 80", "Kh7 Rd2", "Fifty moves"),
    ],
)
def test_a_draw_that_must_be_claimed_is_named(fen, history, words):
    game = Game(start_fen=fen, history=history, draw_rules="fide")
    passed_over = review_game(game.play("g6")).plies[-2]
    for found in (review(game.undo(), game.history[-1]), passed_over):
        assert (found.verdict, found.score_cp) == ("blunder", 0)
        assert (found.notes[0].code, words in found.notes[0].message) == ("allows_draw", True)
        assert "draw" in check_review(game.undo(), found)


def test_a_hint_says_that_a_draw_can_be_claimed():
    game = Game(
        "6k1/5pp1/8/8/8/8/5PPP/3R2K1 w - -", moves="Rd2 Kh7 Rd1 Kg8 Rd2 Kh7 Rd1", draw_rules="fide"
    )
    assert "you can claim a draw" in hint(game).message


def test_two_notes_do_not_tell_the_same_move():
    game = Game("8/1k6/p7/K1p5/P1P5/8/8/8 b - -")
    found = review(game, "Kc6")
    assert [note.code for note in found.notes] == ["loses_material", "loses_ground"]
    assert " ".join(note.message for note in found.notes).count("take the pawn on a6") == 1


@pytest.mark.parametrize("moves", ["e4 e5 Nf3 Nf6 Nxe5", "e4 e5 Nf3 Nf6 Nxe5 d6 Nf3"])
def test_a_pawn_that_was_just_lost_is_won_back(moves):
    assert "You win a pawn" not in hint(Game(moves=moves)).message
    assert owed_cp(Game(moves=moves)) == 100


@pytest.mark.parametrize("moves", ["e4 e5", "e4 d5 exd5 Qxd5", "e4 d5 exd5 Qxd5 Nc3"])
def test_nothing_is_owed_after_a_trade(moves):
    assert owed_cp(Game(moves=moves)) == 0


def test_a_pawn_that_is_taken_as_it_promotes_becomes_a_queen():
    game = Game("r6k/4P3/8/8/8/8/8/K3R3 w - -", moves="Kb2 Kh7")
    line = record_of(Game(game.fen, moves="e8=B Rxe8 Rxe8")).moves
    board = record_of(game).board
    assert describe_moves(board, _with_queens(board, line, None))[0].san == "e8=Q"
    assert _with_queens(board, line, {line[0]}) == line


def test_a_second_piece_under_attack_is_mentioned():
    game = Game("4k3/pp6/2q1b3/3P4/8/8/PP6/3RK3 b - -")
    found = review(game, "a6")
    assert "The bishop on e6 is attacked too." in found.notes[0].message
    assert "second attack" in check_review(game, found)


def test_a_missed_mate_in_one_is_pointed_out_even_if_mate_will_follow():
    found = review(Game("7k/8/6K1/8/8/8/8/R7 w - -"), "Kf7")
    assert (found.verdict, codes(found)) == ("inaccuracy", {"misses_mate"})


def test_a_mating_move_has_no_reply():
    found = review(Game(moves="f3 e5 g4"), "Qh4")
    assert (found.verdict, found.best, found.reply) == ("best", found.move, None)


@pytest.mark.parametrize(
    ("members", "theme", "words"),
    [
        ({"fen": "5r1k/6pp/7N/3Q4/8/8/8/6K1 w - -"}, "mate", "checkmate in 2 moves"),
        ({"moves": "e4 e5 Nf3 d6 Bc4 Bg4 Nc3 g6 Nxe5 Bxd1"}, "mate", "on c4. It leads to"),
        ({"moves": "e4 d5 Qg4"}, "win_material", "nothing defends it. Take it with the bishop"),
        ({"fen": "r3k3/pp3ppp/8/3N4/8/8/PP3PPP/4K3 w - -"}, "win_material", "a rook"),
        ({"moves": "e4 e5 Bc4 Bc5 Qf3"}, "defend", "take the pawn on f7 with the queen on f3"),
        ({"moves": "e4 d5 exd5 Qxd5 Nc3"}, "defend", "take the queen on d5"),
        ({"moves": "d4 Nf6 c4 e6 Nf3 Bb4"}, "defend", "the check from the bishop on b4"),
        ({}, "centre", "pawn"),
        ({"moves": "e4 e5"}, "develop", "knight"),
        ({"moves": "d4 Nf6 c4 g6 g3 Bg7 Bg2 O-O Nc3 d6 Nf3 Nc6"}, "castle", "Castle kingside"),
        ({"fen": "8/5pk1/6p1/7p/R6P/6P1/1r3PK1/8 w - -"}, "improve", "position"),
        ({"fen": "7k/8/8/8/8/8/R7/1R4K1 w - - 99 80"}, "improve", "draws the game"),
    ],
)
def test_hints(members, theme, words):
    found = hint(Game(**members))
    assert found.theme == theme
    assert words in found.message


def test_the_coach_is_consistent_through_a_weak_game():
    game = Game()
    while not game.status.over and len(game.history) < 50:
        choice = choose_move(game, 1, seed=3)
        found = review(game, choice.move)
        assert found.move == choice.move
        assert found.best in game.legal_moves()
        assert (found.verdict == "best") == (found.best == found.move)
        assert found.reply in (choice.game.legal_moves() or [None])
        if codes(found) & {*MATERIAL_NOTES, "allows_mate"}:
            assert found.verdict not in ("best", "good")
        game = choice.game


@pytest.mark.parametrize(
    ("fen", "white_offers", "black_offers"),
    [
        (None, False, False),
        ("4k3/pppp4/8/8/8/8/PPPP4/3RK3 b - -", True, False),
        ("8/5pk1/6p1/7p/R6P/6P1/1r3PK1/8 w - -", True, True),
    ],
)
def test_draw_offers(fen, white_offers, black_offers):
    assert accepts_draw(Game(fen), "white", 6) is white_offers
    assert accepts_draw(Game(fen), "black", 6) is black_offers


def test_a_stop_cuts_every_search_short_and_still_gives_an_answer(monkeypatch):
    searches, think = [], Engine.think

    def watched(*arguments, **keywords):
        searches.append(think(*arguments, **keywords))
        return searches[-1]

    monkeypatch.setattr(Engine, "think", watched)
    game, stop = Game(moves="e4 e5 Nf3 Nc6 Bc4 Nf6"), Stop()
    stop.request()
    suggested, judged = hint(game, stop=stop), review(game, "a3", stop=stop)
    assert (suggested.move in game.legal_moves(), suggested.truncated) == (True, True)
    assert (judged.move.san, judged.truncated) == ("a3", True)
    assert accepts_draw(game, "white", 8, stop=stop) is False
    assert len(searches) >= 3
    assert all(result.truncated for result in searches)


def test_a_search_that_ends_by_itself_is_not_truncated():
    with borrowed_engine() as engine:
        searcher = Searcher(engine, deadline_ms=UNLIMITED)
        searcher.search(Game(), 5000)
    assert not searcher.truncated


def test_bad_input():
    with pytest.raises(IllegalMove):
        review(Game(), "e5")
    with pytest.raises(InvalidRequest):
        accepts_draw(Game(), "green")
    over = Game(moves="f3 e5 g4 Qh4")
    for call in (
        lambda: hint(over),
        lambda: review(over, "a3"),
        lambda: accepts_draw(over, "white"),
    ):
        with pytest.raises(GameOver):
            call()


@pytest.mark.parametrize("moves", ["e4 e6", "d4 e6"])
def test_a_pawn_that_is_given_away_is_named_despite_some_play_for_it(moves):
    assert [note.code for note in review(Game(moves=moves), "b4").notes] == ["loses_material"]
