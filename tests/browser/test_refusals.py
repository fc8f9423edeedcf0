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


def test_an_attempt_to_castle_or_take_en_passant_gets_its_true_reason(visit, device):
    user = visit(device=device, provokes=True)  # a FEN is tried as standard chess first
    user.start("local", start="k4r2/8/8/8/8/8/8/4K2R w K - 0 1")
    user.play("e1h1")
    expect(user.text).to_contain_text("the king would cross f1")
    user.tap("h3")  # the rook is in hand, in case that was meant
    expect(user.moves).to_have_text(["Rh3"])
    user.start("local", start="k4r2/8/8/8/8/8/8/1R2K2R w HB - 0 1")
    user.play("e1g1")
    expect(user.text).to_contain_text("the king would cross f1")
    user.start("local", start="7k/8/8/K1Pp3r/8/8/8/8 w - d6 0 9")
    user.play("c5d6")
    expect(user.text).to_contain_text("would expose the king to the rook on h5")


def test_a_repetition_in_a_pasted_game_is_announced(visit, device):
    user = visit(device=device)
    user.start("local", start="1. Nf3 Nf6 2. Ng1 Ng8 3. Nf3 Nf6 4. Ng1 Ng8 *")
    expect(user.text).to_contain_text("The same position has come up three times.")
    user.press("Claim the draw")
    expect(user.title).to_have_text("Drawn game")
