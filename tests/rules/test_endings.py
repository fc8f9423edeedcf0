import pytest

from chess_rules import Claim, Game, GameOver, IllegalMove, InvalidRequest, NoClaim
from support.games import SHUFFLE

QUIET = "7k/8/5K2/8/8/8/8/6Q1 w - - {} 200"
LOCKED = "2k5/8/8/p2p2p1/P2P2P1/8/8/5K2 w - -"


def outcome(game):
    return game.status.termination, game.status.result


@pytest.mark.parametrize("draw_rules", ["automatic", "fide", "off"])
def test_mate_and_stalemate_come_before_any_count_of_moves(draw_rules):
    clock = 99 if draw_rules == "automatic" else 149
    game = Game(QUIET.format(clock), draw_rules=draw_rules)
    assert outcome(game.play("Qg7")) == ("checkmate", "1-0")
    assert game.play("Qg7").status.winner == "white"
    assert outcome(game.play("Qg6")) == ("stalemate", "1/2-1/2")


@pytest.mark.parametrize(
    ("draw_rules", "clock", "termination"),
    [
        ("automatic", 75, None),
        ("automatic", 99, None),
        ("automatic", 100, "fifty_moves"),
        ("automatic", 150, "fifty_moves"),
        ("fide", 149, None),
        ("fide", 150, "seventy_five_moves"),
        ("off", 150, None),
    ],
)
def test_the_clock_counts_plies(draw_rules, clock, termination):
    assert Game(QUIET.format(clock), draw_rules=draw_rules).status.termination == termination


@pytest.mark.parametrize(
    ("draw_rules", "times", "termination"),
    [
        ("automatic", 2, None),
        ("automatic", 3, "threefold_repetition"),
        ("fide", 4, None),
        ("fide", 5, "fivefold_repetition"),
        ("off", 6, None),
    ],
)
def test_repetition(draw_rules, times, termination):
    game = Game(history=SHUFFLE * (times - 1), draw_rules=draw_rules)
    assert (game.status.repetitions, game.status.termination) == (times, termination)
    assert len(game.legal_moves()) == 20


@pytest.mark.parametrize(
    ("fen", "moves", "repetitions"),
    [
        ("7k/5p2/8/4P3/8/8/8/K7 b - -", "f5" + " Kb1 Kg8 Ka1 Kh8" * 2, 2),
        ("7k/5p2/8/8/4P3/8/8/K7 b - -", "f5" + " Kb1 Kg8 Ka1 Kh8" * 2, 3),
        ("4r2k/5p2/8/4P3/8/8/8/4K3 b - -", "f5" + " Kd1 Kg8 Ke1 Kh8" * 2, 3),
        ("k7/8/8/8/8/8/8/4K2R w K -", "Rh2 Kb8 Rh1 Ka8 " * 2, 2),
    ],
)
def test_positions_differ_by_castling_and_playable_en_passant(fen, moves, repetitions):
    assert Game(start_fen=fen, history=moves).status.repetitions == repetitions


@pytest.mark.parametrize(
    ("back_rank", "drawn"),
    [("K7", True), ("KN6", True), ("KB6", True), ("KB1B1b2", True)]
    + [(rank, False) for rank in ("KBb5", "KBB5", "KNN5", "KN1n4", "KN1b4", "KR6")],
)
def test_insufficient_material(back_rank, drawn):
    fen = f"8/8/8/8/8/7k/8/{back_rank} b - -"
    assert Game(fen).status.termination == ("insufficient_material" if drawn else None)
    assert not Game(fen, draw_rules="off").status.over


@pytest.mark.parametrize(
    "fen",
    [
        LOCKED,
        "2k5/8/1p1p1p1p/pPpPpPpP/P1P1P1P1/8/8/4K3 b - -",
        "3k4/1b6/8/1p1p1p1p/1P1P1P1P/8/8/4K3 w - -",
        "2k5/8/8/p2p2p1/P2P2P1/6P1/8/2K5 w - -",
        "7k/8/8/8/8/8/1q6/K7 w - -",  # the only move takes the last piece
        "2k5/8/6p1/p2p2p1/P2P2P1/8/8/5K2 b - -",
    ],
)
def test_dead_positions(fen):
    assert outcome(Game(fen)) == ("dead_position", "1/2-1/2")
    assert not Game(fen, draw_rules="off").status.over


@pytest.mark.parametrize(
    "fen",
    [
        "2k5/8/8/p2p4/P2P4/8/8/5K2 w - -",  # a gap in the wall
        "2k5/8/8/p2p2p1/P2P2P1/8/7P/5K2 w - -",  # a pawn can break through
        "2k5/8/8/p2p2p1/P2P2P1/8/8/4BK2 w - -",  # the bishop can take a pawn
        "2k5/8/8/p2p2p1/P2P2P1/8/8/1N3K2 w - -",
        "5K2/8/8/p2p2p1/P2P2P1/8/8/2k5 w - -",  # the kings are behind the lines
        "2k5/8/p1p1p3/P1P1P1p1/5pP1/5P2/8/5K2 b - g3",  # en passant opens it
        "7k/8/8/8/8/8/q7/1K5n w - -",
    ],
)
def test_positions_that_only_look_dead(fen):
    assert not Game(fen).status.over


def test_a_move_that_locks_the_position_ends_the_game():
    with pytest.raises(GameOver, match="dead position") as caught:
        Game("2k5/8/8/p2p2p1/P2P2P1/8/8/4nK2 w - -", moves="Kxe1 Kc7")
    assert caught.value.index == 1


def test_claims_by_repetition():
    def claims(history):
        return Game(history=history, draw_rules="fide").status.claims

    assert claims(SHUFFLE) == ()
    assert claims((SHUFFLE * 2)[:-1]) == (Claim("threefold_repetition", "c6b8"),)
    assert claims(SHUFFLE * 2) == (Claim("threefold_repetition"),)


def test_claims_by_fifty_moves_leave_out_mates_and_stalemates():
    game = Game(QUIET.format(99), draw_rules="fide")
    claiming = [claim.move for claim in game.status.claims]
    ending = ["g1g6", "g1g7"]
    assert claiming == [move.uci for move in game.legal_moves() if move.uci not in ending]


def test_repetition_is_claimed_first():
    game = Game(QUIET.format(100), moves="Qg2 Kh7 Qg1 Kh8 " * 2, draw_rules="fide")
    assert [claim.reason for claim in game.status.claims] == ["threefold_repetition", "fifty_moves"]
    assert outcome(game.end("claim_draw")) == ("threefold_repetition", "1/2-1/2")


def test_a_claim_is_announced_by_the_side_that_makes_the_move():
    game = Game(moves="Nc3 Nc6 Nb1 Nb8 " * 2, draw_rules="fide").undo()
    for by in ("black", " Black", None):
        claimed = game.end("claim_draw", by=by, move="Nb8")
        assert outcome(claimed) == ("threefold_repetition", "1/2-1/2")
    with pytest.raises(IllegalMove, match="Black's turn") as caught:
        game.end("claim_draw", by="white", move="Nb8")
    assert (caught.value.reason.code, caught.value.field) == ("not_your_turn", "by")
    with pytest.raises(InvalidRequest, match="takes a `move`"):
        game.end("resign", by="black", move="Nb8")


def test_without_an_announced_move_either_side_claims():
    announced = Game(moves="Nc3 Nc6 Nb1 Nb8 " * 2, draw_rules="fide")
    played = Game(**announced.to_dict())
    assert (played, hash(played)) == (announced, hash(announced))
    for game in (played, announced, announced.undo().play("Nb8")):
        assert game.end("claim_draw", by="white") == game.end("claim_draw", by="black")


def test_a_claim_needs_its_ground_now():
    for game in (Game(), Game(QUIET.format(99), draw_rules="fide")):
        with pytest.raises(NoClaim):
            game.end("claim_draw")


@pytest.mark.parametrize(
    ("ending", "expected"),
    [
        ({"action": "resign", "by": "black"}, ("resignation", "1-0")),
        ({"action": "timeout", "by": "white"}, ("timeout", "0-1")),
        ({"action": "agree_draw"}, ("agreement", "1/2-1/2")),
        ({"action": "adjudicate", "result": "0-1"}, ("adjudication", "0-1")),
    ],
)
def test_an_ending_is_kept_and_is_final(ending, expected):
    running = Game(moves="c4")
    game = running.end(**ending)
    assert outcome(game) == outcome(Game(**game.to_dict())) == expected
    assert game.to_dict()["ending"] == ending
    assert game.undo(0) == running
    assert game.validate("e5").reason.code == "game_over"
    for more in (lambda: game.end("agree_draw"), lambda: Game(**game.to_dict(), moves="e5")):
        with pytest.raises(GameOver):
            more()


@pytest.mark.parametrize(
    ("black", "white", "drawn"),
    [
        ("kr6", "7K", True),
        ("kq6", "6NK", True),
        ("kr6", "6BK", True),
        ("kr6", "6NK", False),  # the rook can hem its king in
        ("kn6", "6BK", False),
        ("kq6", "6RK", False),
    ],
)
def test_nobody_loses_on_time_to_a_side_that_cannot_mate(black, white, drawn):
    fen, result = f"{black}/8/8/8/8/8/8/{white} b - -", "1/2-1/2" if drawn else "1-0"
    assert outcome(Game(fen).end("timeout", by="black")) == ("timeout", result)
    assert Game(fen, draw_rules="fide").end("resign", by="black").status.result == result
    assert Game(fen).end("resign", by="black").status.result == "1-0"


def test_an_ending_gives_way_to_the_board():
    game = Game(LOCKED, ending={"action": "resign", "by": "white"})
    assert game == Game(LOCKED)


@pytest.mark.parametrize(
    "ending",
    [
        "resign",
        {},
        {"action": "resign"},
        {"action": "abort"},
        {"action": "adjudicate", "result": "*"},
        {"action": "agree_draw", "result": "1-0"},
        {"action": "agree_draw", "why": "late"},
    ],
)
def test_a_bad_ending(ending):
    with pytest.raises(InvalidRequest) as caught:
        Game(ending=ending)
    assert caught.value.field == "ending"
