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
    user.expect_games("Your move", "Study")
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


def answer_with(user, server, moves):
    """Makes the computer's next move the last of `moves`."""
    *history, move = moves.split()
    turn = server.post("/v1/move", history=history, move=move, plies=True).json
    user.page.route("**/v1/ai/move", lambda route: route.fulfill(json=turn), times=1)


def test_a_note_is_shown_with_the_position_that_it_speaks_of(visit, device, server):
    user = visit(device=device)
    user.start("computer", start="1. e4 e6", options=["A coach"])
    answer_with(user, server, "e4 e6 b4 Bxb4")
    user.play("b2b4")
    review = server.post("/v1/ai/review", moves="e4 e6", move="b4").json
    better = f"{review['best']['san']} was better."
    expect(user.text).to_have_text(f"{better} Black played Bxb4. It is your turn.")
    user.press("Show me why")
    expect(user.text).to_contain_text("with the bishop on f8")
    expect(user.text).to_contain_text(better)
    user.expect_pieces(f8="black bishop", b4="white pawn")
    expect(user.page.locator(".arrows polygon")).to_have_count(2)
    user.press("Return")
    user.wait_to_move("c2")


def test_the_better_move_is_given_once(visit, device):
    user = visit(device=device)
    for moves, said, unsaid in [
        # The note names the better move's squares, but for the opposite capture.
        ("Nf3 Nc6 Ne5 a6 a3", "was better.", "You could"),
        ("e4 e5 Nf3 Qg5 a3", "You could have taken it", "was better."),
    ]:
        user.start("local", start=moves)
        user.press("Review the game")
        expect(user.title).to_have_text("The review is ready")
        user.moves.last.click()
        expect(user.text).to_contain_text(said)
        expect(user.text).not_to_contain_text(unsaid)
