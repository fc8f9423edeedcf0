"""Each way to play, from its start to an end."""

import re

from playwright.sync_api import expect

# After Rb7+, the black king can go only to the back rank, where Ra8 mates wherever it stands.
LADDER = "8/7k/R7/1R6/8/8/8/4K3 w - - 0 1"


def test_two_players_castle_take_en_passant_and_underpromote(visit, device):
    user = visit(device=device)
    user.start("local")
    user.play("e2e4 g8f6 e4e5 d7d5")
    user.drag("e5", "d6")
    user.expect_pieces(d6="white pawn", d5="empty", e5="empty")
    user.play("e7e6 d6c7 f8e7 c7b8")
    user.press("Promote to a knight")
    user.expect_pieces(b8="white knight", c7="empty")
    user.play("e8g8")
    user.expect_pieces(g8="black king", f8="black rook", h8="empty")
    user.play("e1e2 d8d5 e2e3 d5e4")
    expect(user.title).to_have_text("Black wins")
    user.expect_marked("check", {"e3"})
    user.expect_marked("last", {"d5", "e4"})
    expect(user.moves).to_contain_text(["exd6", "cxb8=N", "O-O", "Qe4#"])


def test_two_players_with_a_flipping_board_reach_mate(user):
    user.start("local", options=["Flip the board"])
    for move, facing in [("f2f3", "black"), ("e7e5", "white"), ("g2g4", "black")]:
        user.play(move)
        expect(user.board).to_have_attribute("data-orientation", facing)
    user.play("d8h4")
    expect(user.title).to_have_text("Black wins")
    expect(user.text).to_contain_text("Checkmate")
    expect(user.page.locator(".score")).to_have_text(["0", "1"])
    user.expect_marked("movable", set())


def test_two_players_decline_and_then_agree_a_draw(user):
    user.start("local")
    user.press("Draw")
    user.press("Decline")
    expect(user.title).to_have_text("White to move")
    user.press("Draw")
    user.press("Accept the draw")
    expect(user.text).to_have_text("Both sides agreed to a draw.")
    user.press("Take back")
    user.press("Yes, reopen it")
    expect(user.title).to_have_text("White to move")


def test_the_user_mates_the_computer(visit, device):
    user = visit(device=device)
    user.start("computer", start=LADDER)
    user.play("b5b7 a6a8")
    expect(user.title).to_have_text("You win!")
    expect(user.moves).to_have_text(["Rb7+", re.compile("K[gh]8"), "Ra8#"])


def test_the_computer_moves_first_and_mates(visit, device):
    user = visit(device=device)
    user.start("computer", side="Black", level=1, start="1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6")
    user.press("Play on")
    expect(user.board).to_have_attribute("data-orientation", "black")
    expect(user.title).to_have_text("White wins")
    expect(user.moves.last).to_have_text("Qxf7#")


def test_a_first_visit_is_a_game_and_a_take_back_undoes_both_moves(user):
    user.play("e2e4")
    expect(user.moves).to_have_count(2)
    user.press("Take back")
    expect(user.moves).to_have_count(0)
    user.expect_pieces(e2="white pawn", e4="empty")
    expect(user.button("Take back")).to_be_disabled()


def test_a_random_side_can_be_either(user):
    for chance, side in [(0.9, "black"), (0.1, "white")]:
        user.page.evaluate("chance => { Math.random = () => chance; }", chance)
        user.start("computer", side="Random")
        expect(user.board).to_have_attribute("data-orientation", side)


def test_friends_play_to_mate_by_link(visit, device):
    white = visit(device=device)
    white.start("friend")
    white.play("f2f3")
    black = visit(white.link(), device)
    expect(black.board).to_have_attribute("data-orientation", "black")
    expect(black.text).to_contain_text("Your friend played f3.")
    black.expect_marked("last", {"f2", "f3"})
    white.expect_marked("movable", set())
    expect(black.button("Take back")).to_be_disabled()

    black.play("e7e5")
    link = black.link()
    black.reload()
    assert black.link() == link
    white.page.goto(link)
    white.play("g2g4")
    black.page.goto(white.link())
    black.play("d8h4")
    expect(black.title).to_have_text("You win!")
    white.page.goto(black.link())
    expect(white.title).to_have_text("Black wins")
    expect(white.board).to_have_attribute("data-orientation", "white")
    expect(white.page.locator("#link")).to_be_hidden()


def test_a_draw_is_offered_and_accepted_by_link(visit):
    white = visit()
    white.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    white.start("friend")
    white.play("e2e4")
    white.press("Draw")
    white.press("Copy link")
    expect(white.title).to_have_text("Link copied")
    black = visit(white.page.evaluate("navigator.clipboard.readText()"))
    expect(black.title).to_have_text("Your opponent offers a draw")
    black.press("Accept the draw")
    white.page.goto(black.link())
    expect(white.text).to_have_text("Both sides agreed to a draw.")
    expect(white.board).to_have_attribute("data-orientation", "white")


def test_black_invites_and_white_resigns_by_link(visit):
    black = visit()
    black.start("friend", side="Black")
    white = visit(black.link() + ").")  # as a chat may take it from a sentence
    white.press("Resign")
    white.press("Yes, resign")
    black.page.goto(white.link())
    expect(black.title).to_have_text("You win!")


def test_a_damaged_link_says_so_and_keeps_the_saved_game(visit):
    user = visit(provokes=True)
    user.start("friend")
    user.play("d2d4")
    user.page.goto(user.link().split("#")[0][:-1])
    expect(user.text).to_contain_text("damaged or incomplete")
    expect(user.moves).to_have_text(["d4"])
