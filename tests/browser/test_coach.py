"""Levels, hints, the coach and draw offers. Only obvious answers are expected of the AI."""

from playwright.sync_api import expect

from support.play_page import PHONE

MATE_IN_ONE = "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1"
BEFORE_FOOLS_MATE = "1. f3 e5"


def test_levels_show_their_names_and_ratings(user, server):
    levels = server.get("/v1/ai/levels").json["levels"]
    user.press("New game")
    expect(user.page.locator("[name=level] b")).to_have_text([level["name"] for level in levels])
    about = [f"Level {level['level']} · {level['elo']}" for level in levels]
    expect(user.page.locator("[name=level] small")).to_have_text(about)
    user.press("Close")
    user.start("computer", level=3)
    expect(user.page.locator("#top-player")).to_have_text(levels[2]["name"] + about[2])
    with user.page.expect_request("**/v1/ai/move") as asked:
        user.play("e2e4")
    assert asked.value.post_data_json["level"] == 3


def test_a_hint_names_and_draws_the_move(user, server):
    user.start("computer", start=MATE_IN_ONE)
    user.press("Hint")
    expect(user.title).to_have_text("Hint: Ra8#")
    expect(user.text).to_have_text(server.post("/v1/ai/hint", fen=MATE_IN_ONE).json["message"])
    expect(user.page.locator(".arrows polygon")).to_be_visible()
    user.play("a1a8")
    expect(user.title).to_have_text("You win!")
    expect(user.page.locator(".arrows polygon")).to_be_hidden()


def test_the_coach_holds_the_game_at_a_blunder(visit, server):
    user = visit(device=PHONE)
    user.start("computer", start=BEFORE_FOOLS_MATE, options=["A coach"])
    user.play("g2g4")
    expect(user.title).to_have_text("g4 is a blunder")
    notes = server.post("/v1/ai/review", moves=BEFORE_FOOLS_MATE, move="g4").json["notes"]
    expect(user.text).to_contain_text(notes[0]["message"])
    user.reload()
    user.expect_games("Your move")
    user.press("Take it back")
    expect(user.moves).to_have_text(["f3", "e5"])
    user.play("g2g4")
    user.press("Play on")
    expect(user.title).to_have_text("Black wins")


def test_the_coach_comments_only_while_switched_on(user):
    user.act("Coach")
    user.play("e2e4")
    expect(user.moves).to_have_count(2)
    expect(user.title).to_contain_text("e4 was")
    user.act("Coach")
    user.start("computer", start=BEFORE_FOOLS_MATE)
    user.play("g2g4")
    expect(user.title).to_have_text("Black wins")


def test_the_computer_takes_a_draw_when_lost_and_not_when_winning(user):
    user.start("computer", start="3qk3/pppp4/8/8/8/8/PPPP4/4K3 w - - 0 40")
    user.press("Draw")
    expect(user.title).to_have_text("Draw declined")
    user.start("computer", start="4k3/pppp4/8/8/8/8/PPPP4/3QK3 w - - 0 40")
    user.press("Draw")
    expect(user.text).to_have_text("Both sides agreed to a draw.")
