"""The board and the move list."""

import pytest
from playwright.sync_api import expect

PROMOTION = "7k/P6p/8/8/8/8/8/4K2R w K - 0 1"


def test_the_bottom_right_square_is_light_from_both_sides(user):
    corner = user.page.get_by_role("gridcell").last
    for square, file in [("h1", "h"), ("a8", "a")]:
        expect(corner).to_have_attribute("data-square", square)
        expect(corner).to_have_attribute("data-file", file)
        expect(corner).to_have_css("background-color", "rgb(236, 231, 213)")
        user.expect_pieces(e1="white king", d8="black queen")
        user.press("Flip the board")


def test_selecting_shows_the_targets(user):
    user.tap("g1")
    user.expect_marked("target", {"f3", "h3"})
    user.tap("e2")
    user.expect_marked("target", {"e3", "e4"})
    user.tap("e2")
    user.expect_marked("target", set())


def test_an_illegal_attempt_shows_the_services_reason(visit, device, server):
    fen = "4r1k1/8/8/8/8/8/4N3/4K3 w - - 0 1"
    reason = server.post("/v1/validate", fen=fen, move="e2c3").json["reason"]
    user = visit(device=device)
    user.start("local", start=fen)
    user.drag("e2", "c3")
    expect(user.text).to_have_text(reason["message"])
    user.expect_marked("flagged", {"e8"})
    user.expect_pieces(e2="white knight", c3="empty")


def test_a_piece_dropped_off_the_board_goes_back(user):
    user.page.mouse.move(**user.centre("e2"))
    user.page.mouse.down()
    user.page.mouse.move(5, 5)
    user.page.mouse.up()
    user.expect_pieces(e2="white pawn")
    user.expect_marked("selected", set())


def test_the_keyboard_plays_and_moves_are_announced(user):
    user.start("local", start=PROMOTION)
    announcer, keys = user.page.locator("#announcer"), user.page.keyboard
    user.button("New game").focus()
    for key in ["Tab", *["ArrowLeft"] * 5, *["ArrowUp"] * 5, "Enter"]:
        keys.press(key)
    expect(announcer).to_have_text("White pawn on a7 can move to a8.")
    for key in ["ArrowUp", "Enter", "Escape"]:
        keys.press(key)
    user.expect_pieces(a7="white pawn", a8="empty")
    for key in ["ArrowDown", "Space", "ArrowUp", "Space", "ArrowDown", "ArrowDown", "Enter"]:
        keys.press(key)
    expect(announcer).to_have_text("White pawn from a7 to a8. Promotion: white rook. Check.")
    expect(user.square("a8")).to_be_focused()


def test_promotion_offers_four_pieces_and_can_be_cancelled(visit, device):
    user = visit(device=device)
    user.start("local", start=PROMOTION)
    user.play("a7a8")
    expect(user.page.locator(".promotion button")).to_have_count(4)
    user.page.locator(".promotion").click()
    user.expect_pieces(a7="white pawn", a8="empty")
    user.drag("a7", "a8")
    user.press("Promote to a bishop")
    expect(user.moves).to_have_text(["a8=B"])


def test_chess960_shuffles_and_castles(user):
    user.start("local", options=["Chess960"], start="rk5r/3p4/8/8/8/8/8/RK5R w KQkq - 0 1")
    user.play("b1a1 b8g8")
    expect(user.moves).to_have_text(["O-O-O", "O-O"])
    user.expect_pieces(c1="white king", d1="white rook", a1="empty", g8="black king")
    user.page.evaluate("() => { Math.random = () => 0; }")
    user.start("local", options=["Chess960"])
    user.expect_pieces(a1="white bishop", b1="white bishop", c1="white queen", g8="black king")


def test_stepping_through_the_moves_shows_earlier_positions_and_captures(user):
    user.start("local", start="1. e4 d5 2. exd5 Qxd5 3. Nc3")
    captured = user.page.locator("#bottom-player .captured")
    user.moves.nth(2).click()
    user.expect_pieces(d5="white pawn", d8="black queen")
    expect(captured).to_have_accessible_name("Captured: black pawn")
    expect(user.page.locator("#bottom-player .lead")).to_have_text("+1")
    user.expect_marked("movable", set())
    user.page.keyboard.press("ArrowLeft")
    expect(captured).to_have_count(0)
    user.press("Start of the game")
    user.expect_pieces(e2="white pawn", e4="empty")
    user.press("Next move")
    user.expect_pieces(e4="white pawn")
    user.press("Return")
    user.expect_pieces(c3="white knight")
    expect(user.title).to_have_text("Black to move")


def test_moves_are_numbered_from_the_fen(user):
    user.start("local", start="4k3/8/8/8/8/8/8/R3K3 b - - 0 41")
    user.play("e8d7 a1a2")
    expect(user.page.locator("#moves li")).to_have_text(["41Kd7", "42Ra2"])


@pytest.mark.parametrize(("motion", "glides"), [("no-preference", ["wk", "wr"]), ("reduce", [])])
def test_king_and_rook_glide_unless_motion_is_reduced(user, motion, glides):
    user.page.emulate_media(reduced_motion=motion)
    user.start("local", start=PROMOTION)
    user.reload()
    user.page.evaluate(
        """() => {
            window.glided = [];
            addEventListener("transitionrun", ({ target }) => glided.push(target.dataset.piece));
        }"""
    )
    user.play("e1g1")
    expect(user.moves).to_have_text(["O-O"])
    # The first call starts any transition that is due, and the next frame reports it.
    user.page.evaluate("document.getAnimations(); new Promise(requestAnimationFrame)")
    assert sorted(user.page.evaluate("glided")) == glides


def test_colours_follow_the_system(user):
    for scheme, colour in [("dark", "rgb(22, 24, 22)"), ("light", "rgb(242, 240, 234)")]:
        user.page.emulate_media(color_scheme=scheme)
        expect(user.page.locator("body")).to_have_css("background-color", colour)
