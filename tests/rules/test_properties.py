"""Any input gives a result or a `ChessError`, and whatever we write we read back."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from chess_rules import Game, Variant, read_pgn, write_pgn
from chess_rules.core.record import Record
from chess_rules.inner import record_of
from support import invariants
from support.games import BUSY, STARTS, examples, games, json_values, mangled

FENS = [fen for fen, _ in STARTS]
MOVES = ["Nd4", "dxc6 e.p.", "bxa8=Q+", "O-O-O", "e1g1", "B3d4", "1. O-O-O Nxc3 2. d6"]
PGNS = [
    '[Event "a"]\n[Result "1-0"]\n\n1. c4 {b} e5 (1... c5 $2) 2. g3 ; c\n1-0\n\n1. d4 *',
    f'[FEN "{BUSY}"]\n\n30. O-O-O a1=Q+ *',
]
SQUARES = st.builds(str.__add__, st.sampled_from("abcdefgh"), st.sampled_from("12345678"))


@examples(100)
@given(games())
def test_a_game_reads_back(game):
    invariants.check_game(game)
    invariants.check_moves_read_back(game)


@examples(50)
@given(games())
def test_a_history_of_fens_gives_the_game_that_its_moves_give(game):
    fens = [game.start_fen, *(ply.fen for ply in game.plies())]
    assert Game(history=fens, variant=game.variant, draw_rules=game.draw_rules) == game


@examples(50)
@given(games())
def test_undo_takes_back_what_was_played(game):
    for move in [] if game.status.over else game.legal_moves()[::8]:
        earlier = game.play(move).undo()
        assert (earlier, earlier.status) == (game, game.status)


@examples(400)
@given(mangled(FENS, "pnbrqkPNBRQK1238/ -wah") | st.text(), st.sampled_from(["", *Variant]))
def test_any_fen(text, variant):
    if game := invariants.game_or_none(fen=text, variant=variant):
        invariants.check_game(game)


@examples(400)
@given(mangled(MOVES, "abh18NBKOx=-+ .\ud800") | st.text() | json_values(SQUARES))
def test_any_move(move):
    invariants.check_move(Game(BUSY), move)
    if game := invariants.game_or_none(fen=BUSY, moves=move):
        invariants.check_game(game)


@examples(30)
@given(games(), SQUARES)
def test_two_squares_are_legal_exactly_when_listed(game, target):
    game = Game(game.fen, variant=game.variant, draw_rules="off")
    for origin in (file + rank for file in "abcdefgh" for rank in "12345678"):
        verdict = game.validate({"from": origin, "to": target, "promotion": "q"})
        listed = any(move.to_square == target for move in game.legal_moves(origin))
        assert verdict.legal == listed or verdict.move.castling.rook_from == target


@examples(60)
@given(games())
def test_a_history_takes_two_squares_exactly_when_play_does(game):
    """It has a quicker way than the move generator."""
    members = {"start_fen": game.fen, "variant": game.variant, "draw_rules": "off"}
    game, names = Game(**members), [file + rank for file in "abcdefgh" for rank in "12345678"]
    for uci in (origin + target for origin in game.position.pieces for target in names):
        record = Record(record_of(game).board)
        record.replay([uci], lambda text: None)
        assert record.ucis() == [move.uci for move in game.legal_moves(uci[:2]) if move.uci == uci]


@examples(100)
@given(games(70), st.sampled_from([None, "en", "de"]), st.none() | SQUARES, st.booleans())
def test_a_turn_is_the_plain_data_of_its_values(game, language, square, is_ended):
    game = game.end("resign", by="white") if is_ended and not game.status.over else game
    invariants.check_turn(game.in_language(language), square)


@pytest.mark.parametrize(
    "game",
    [
        Game("4rkr1/4p1p1/8/8/8/8/8/4K2R w K - 0 1"),  # the longest move: castling with mate
        Game("R6R/3Q4/1Q4Q1/4Q3/2Q4Q/Q4Q2/pp1Q4/kBNN1KB1 w - - 0 1"),  # the most moves
        Game(history="Nf3 Nf6 Ng1 Ng8 " * 16, draw_rules="off"),
        Game(history="Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1", draw_rules="fide"),
        Game(moves="f3 e5 g4 Qh4"),
    ],
)
def test_so_is_that_of_an_extreme_game(game):
    for square in (None, "e1"):
        invariants.check_turn(game, square)


@examples(400)
@given(mangled(PGNS, [*'{}()[]";%$*\\\n.1', "1-0", "\n1."]) | st.text() | st.binary())
def test_any_pgn(source):
    invariants.check_pgn(source)


@examples(100)
@given(st.text(st.sampled_from('"\\[]{};% “”') | st.characters(categories=["L", "P", "S"])))
def test_a_tag_reads_back(value):
    (entry,) = read_pgn(write_pgn(Game(), {"White": value[:255]}).encode())
    assert entry.tags["White"] == value[:255]


@examples(300)
@given(
    st.dictionaries(
        st.sampled_from(
            ["fen", "history", "start_fen", "moves", "variant", "draw_rules", "ending"]
        ),
        json_values(st.sampled_from([*FENS[:2], "c4", "chess960", "fide", "resign", "white"])),
        max_size=3,
    )
)
def test_any_members(members):
    if game := invariants.game_or_none(**members):
        invariants.check_game(game)
