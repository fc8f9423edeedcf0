"""A slip of the finger loses nothing, and the page remembers what was chosen."""

import re

from playwright.sync_api import expect

from support.play_page import HeldRequests

MATE_IN_ONE_FOR_BLACK = "r3k3/8/8/8/8/8/5PPP/6K1 b - - 0 1"


def middle_of(button):
    box = button.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_the_second_half_of_a_double_tap_presses_only_the_same_button(visit, device):
    user = visit(device=device)
    user.start("local")
    user.play("e2e4 e7e5 g1f3")
    expect(user.moves).to_have_count(3)
    hit = user.page.touchscreen.tap if user.touch else user.page.mouse.click

    def tap_twice(button, between):
        place = middle_of(button)
        hit(*place)
        between()
        user.page.evaluate("window.msToNextClick = 200")
        hit(*place)

    tap_twice(user.button("Previous move"), lambda: None)
    expect(user.moves.first).to_have_attribute("aria-current", "step")
    user.press("Return")

    user.act("New game")
    user.page.get_by_text("Start from a FEN or PGN").click()
    user.page.get_by_label("FEN or PGN").fill("1. d4 d5")
    clicks = "window.clicks = 0; document.addEventListener('click', () => clicks++)"
    user.page.evaluate(f"() => {{ {clicks} }}")
    tap_twice(user.button("Start"), expect(user.page.locator("#new-game")).to_be_hidden)
    user.press("Previous move")
    expect(user.title).to_have_text("An earlier position")
    assert user.page.evaluate("clicks") == 2
    expect(user.moves).to_have_text(["d4", "d5"])


def test_a_take_back_removes_no_unseen_move_and_no_result_unasked(visit, device):
    user = visit(device=device)
    user.start("local")
    user.play("f2f3 e7e5 g2g4 d8h4")
    expect(user.title).to_have_text("Black wins")
    user.press("Previous move")
    user.act("Take back")
    expect(user.text).to_have_text("You are looking at an earlier position.")
    user.press("Return")
    user.act("Take back")
    user.press("Keep the result")
    expect(user.title).to_have_text("Black wins")
    user.act("Take back")
    user.press("Yes, reopen it")
    expect(user.moves).to_have_text(["f3", "e5", "g4"])


def test_a_question_keeps_its_words_and_closes_on_escape_or_a_hint(visit, device):
    user = visit(device=device)
    held = HeldRequests(user.page, "**/v1/ai/hint", times=1)
    user.act("Hint")
    user.act("Resign")
    with user.page.expect_request_finished():
        held[0].continue_()
    user.tap("e7")
    expect(user.text).to_have_text(re.compile("^This ends the game. That piece"))
    user.page.keyboard.press("Escape")
    expect(user.title).to_have_text("Your move")
    user.act("Resign")
    user.act("Hint")
    expect(user.title).to_contain_text("Hint:")
    expect(user.button("Yes, resign")).to_have_count(0)


def test_the_next_game_starts_with_the_last_ones_side_and_rating(visit, device, server):
    user = visit(device=device)
    elo = server.get("/v1/ai/levels").json["levels"][3]["elo"]
    user.start("computer", side="Black", level=4, start=MATE_IN_ONE_FOR_BLACK)
    user.play("a8a1")
    expect(user.title).to_have_text("You win!")
    user.start("computer", level=1)
    user.page.go_back()
    for label, rating in [(f"Step up to {elo + 100}", elo + 100), ("Play again", elo)]:
        user.press(label)
        expect(user.page.get_by_role("radio", name="Black")).to_be_checked()
        expect(user.page.get_by_role("slider", name="Rating")).to_have_value(str(rating))
        user.press("Close")


def test_a_file_and_pasted_text_replace_each_other_in_plain_sight(visit, device):
    user = visit(device=device)
    user.act("New game")
    user.page.get_by_text("Start from a FEN or PGN").click()
    text, file = (
        user.page.get_by_label("FEN or PGN"),
        user.page.get_by_label("Or choose a PGN file"),
    )
    text.fill("1. c4 c5")
    file.set_input_files({"name": "a.pgn", "mimeType": "text/plain", "buffer": b"1. d4 d5"})
    expect(text).to_be_empty()
    text.fill('[White "Zoë / O\'Neil"]\n[Date "1972.07.??"]\n\n1. e4 e5 1-0')
    expect(file).to_have_value("")
    user.press("Start")
    expect(user.moves).to_have_text(["e4", "e5"])
    with user.page.expect_download() as download:
        user.act("Download PGN")
    assert download.value.suggested_filename == "Zoë_O_Neil-Black-1972-07.pgn"
