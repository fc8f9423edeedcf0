"""The page says why it will not do a thing, and a question stays until it is answered."""

from playwright.sync_api import expect

from support.play_page import HeldRequests

PROMOTION = "7k/P6p/8/8/8/8/8/4K2R w K - 0 1"


def hold_the_computers_move(user):
    held = HeldRequests(user.page, "**/v1/ai/move")
    user.play("e2e4")
    return held[0]


def test_each_refusal_has_its_reason(visit, device):
    user = visit(device=device)
    user.tap("e7")
    expect(user.text).to_have_text("That piece is your opponent's. You play White.")
    user.act("Take back")
    expect(user.text).to_have_text("There is no move of yours to take back.")
    hold_the_computers_move(user)
    user.tap("d2")
    expect(user.title).to_have_text("That is not possible")
    expect(user.text).to_have_text("It is the computer's move.")
    user.press("Previous move")
    user.tap("d2")
    expect(user.text).to_have_text("You are looking at an earlier position.")
    user.press("Return")
    user.act("Resign")
    user.press("Yes, resign")
    expect(user.title).to_have_text("Black wins")
    user.tap("d2")
    expect(user.text).to_have_text("The game is over.")
    expect(user.button("Play again")).to_be_visible()


def test_a_refusal_leaves_the_link_to_send(visit, device):
    user = visit(device=device)
    user.start("friend", side="Black")
    link = user.link()
    user.tap("e7")
    expect(user.text).to_contain_text("It is your friend's turn.")
    user.act("Hint")
    expect(user.text).to_contain_text("no hints")
    assert user.link() == link


def test_a_question_outlasts_the_computers_move(visit, device):
    user = visit(device=device)
    request = hold_the_computers_move(user)
    user.act("Resign")
    request.continue_()
    expect(user.moves).to_have_count(2)
    expect(user.title).to_have_text("Resign?")
    user.tap("e8")
    expect(user.text).to_contain_text("your opponent's")
    user.press("Yes, resign")
    expect(user.text).to_have_text("White resigned.")


def test_an_open_promotion_outlasts_a_hint_and_a_flip(visit, device):
    user = visit(device=device)
    user.start("local", start=PROMOTION)
    user.play("a7a8")
    user.act("Hint")
    expect(user.title).to_contain_text("Hint:")
    user.act("Flip the board")
    user.press("Promote to a rook")
    expect(user.moves).to_have_text(["a8=R+"])


def test_playing_on_from_an_earlier_position_keeps_the_game(visit, device):
    user = visit(device=device)
    user.start("computer", level=1, start="1. e4 e5 2. Nf3 Nc6")
    user.press("Previous move")
    user.press("Previous move")
    user.press("Play on from here")
    user.play("f1c4")
    expect(user.moves).to_have_count(4)
    expect(user.moves.nth(2)).to_have_text("Bc4")
    user.expect_games("First steps", "First steps")
    user.page.go_back()
    expect(user.moves).to_have_text(["e4", "e5", "Nf3", "Nc6"])
