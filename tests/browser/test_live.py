"""Two friends play in a room, and others watch."""

import re

import pytest
from playwright.sync_api import expect

from support.layout import expect_fit
from support.live_play import clock, invite, join, play
from support.play_page import PHONE

pytestmark = pytest.mark.rooms

MARKUP = "<img src=x onerror=alert(1)> {name} &lt;"
MANY_CAPTURES = """1. e4 a6 2. Qh5 a5 3. Qxh7 a4 4. Qxh8 a3 5. Qxg8 axb2 6. Qxg7 bxa1=Q 7. Qxa1 Ra7
8. Qg7 Ra8 9. Ba6 Ra7 10. Bxb7 Ra8 11. Bxc8 Nc6 12. Bb7 Qb8 13. Bxc6 Qb7 14. Bxb7 c6 15. Bxa8 Kd8
16. Bxc6 Kc7 17. Qxf8 Kb6 18. Qxe7"""
RECORD_CLOCK = """(clock) => {
    window.shown = [];
    const record = () => shown.push(`${clock.className} ${clock.textContent}`);
    new MutationObserver(record).observe(clock, { attributes: true, childList: true });
}"""


def test_one_link_seats_a_friend_and_later_visitors_watch(visit):
    ann = visit(device=PHONE)
    link = invite(ann, name=MARKUP, side="Black")
    assert link == ann.page.url

    late, bo = visit(link, provokes=True), visit(f"{link}).")
    expect(bo.page.locator("#invitation h2")).to_have_text(f"{MARKUP} invites you to play")
    expect(bo.page.locator("#invitation")).to_contain_text(
        "You play White. Time for each player: 5 minutes, plus 3 seconds a move."
    )
    join(bo)
    expect(ann.text).to_contain_text("Your friend has joined.")
    late.press("Join the game")
    expect(late.title).to_have_text("The seat is taken")
    expect(late.page.locator(".player .name")).to_have_text([MARKUP, "Bo"])

    expect(bo.page).to_have_title("● Your move · Chess")
    play(bo, ann, "e2e4")
    expect(bo.page).to_have_title("Chess")
    expect(ann.page).to_have_title("● Your move · Chess")
    expect(clock(ann, "Black")).to_have_text("5:00")
    play(ann, bo, "e7e5")
    for user in (ann, bo, late):
        expect(clock(user, "White")).to_have_text(re.compile(r"^[0-4]:\d\d$"))

    expect(late.moves).to_have_text(["e4", "e5"])
    late.tap("d2")
    expect(late.title).to_have_text("That is not possible")
    expect(late.text).to_contain_text("You are watching.")
    expect(late.button("Resign")).to_be_disabled()
    for user in (bo, late):
        expect(user.button("Hint")).to_be_disabled()
        expect(user.button("Coach")).to_have_count(0)
        user.press("Previous move")
        expect(user.button("Play on from here")).to_be_disabled()
    tags = bo.download().tags
    assert (tags["White"], tags["Black"], tags["TimeControl"]) == ("Bo", MARKUP, "300+3")

    ann.start("local")
    bo.press("Return")
    bo.play("g1f3")
    for user in (bo, late):
        expect(user.moves).to_have_count(3)
    assert clock(late, "White").inner_text() == clock(bo, "White").inner_text()
    ann.act("My games")
    expect(ann.games.filter(has_text="Bo")).to_contain_text("Your move")
    ann.press("Close")
    ann.open_game("Bo")
    play(ann, bo, "b8c6")


def test_offers_resigning_and_a_rematch_on_the_smallest_screens(visit):
    ann = visit(device=PHONE)
    ann.page.set_viewport_size({"width": 320, "height": 568})
    invite(ann, clock="30 min", start=MANY_CAPTURES)
    expect_fit(ann)
    link = invite(ann, name="W" * 40)
    expect_fit(ann)
    bo = visit(link, PHONE)
    bo.page.set_viewport_size({"width": 568, "height": 320})
    expect_fit(bo)
    play(ann, join(bo), "e2e4 e7e5")

    ann.act("Take back")
    expect(bo.page).to_have_title("● Your opponent asks for a take-back · Chess")
    bo.press("Accept")
    expect(ann.moves).to_have_count(0)
    play(ann, bo, "d2d4")
    ann.act("My games")
    ann.button("Delete this game").first.tap()
    expect(ann.page.locator(".question")).to_contain_text("lose your seat?")
    expect_fit(ann)
    ann.press("Close")

    bo.act("Draw")
    expect(ann.title).to_have_text("Your opponent offers a draw")
    for user in (ann, bo):
        expect_fit(user)
    assert ann.board.bounding_box()["width"] == 320
    ann.press("Decline")
    expect(bo.text).to_contain_text("Your opponent declined the draw.")
    ann.act("Draw")
    expect(bo.title).to_have_text("Your opponent offers a draw")
    ann.press("Withdraw")
    expect(bo.title).to_have_text("Your move")
    expect(ann.text).to_have_text("The clocks start once you have both moved.")

    play(bo, ann, "d7d5")
    bo.act("Resign")
    bo.press("Yes, resign")
    expect(ann.title).to_have_text("You win!")
    ann.press("Rematch")
    ann.press("Menu")
    bo.press("Accept")
    expect(ann.page).not_to_have_url(link)
    play(bo, ann, "c2c4 c7c5")
    expect(ann.board).to_have_attribute("data-orientation", "black")
    bo.act("Draw")
    ann.press("Accept")
    expect(bo.title).to_have_text("Drawn game")
    ann.go_to(link)
    ann.press("Go to the rematch")
    expect(ann.moves).to_have_text(["c4", "c5"])


def test_premoves_and_a_fallen_flag(visit):
    ann = visit(device=PHONE)
    link = invite(ann, clock="No clock", start="r3k3/1P1p4/8/4p3/3P4/5N2/8/4K2R b K - 0 1")
    bo = join(visit(link))
    expect(ann.title).to_have_text("Your opponent's move")
    expect(ann.page.get_by_role("timer")).to_have_count(0)

    ann.play("h1g5")
    expect(ann.text).to_have_text("It is your opponent's turn.")
    ann.drag("h1", "h5")
    ann.expect_marked("premove", {"h1", "h5"})
    ann.tap("a4")
    ann.expect_marked("premove", set())
    for premove, move, last in [
        ("f3d4", "e5d4", "Nxd4"),  # onto a piece of one's own
        ("e1g1", "d7d6", "O-O"),
        ("b7a8", "d6d5", "bxa8=N"),
        ("d4e6", "e8e7", "Ne6"),
        ("e6g5", "e7e6", "Kxe6"),  # no longer legal, and so dropped
    ]:
        expect(ann.title).to_have_text("Your opponent's move")
        ann.play(premove)
        if premove == "b7a8":
            ann.press("Promote to a knight")
        expect(bo.title).to_have_text("Your move")
        bo.play(move)
        expect(bo.moves.last).to_have_text(last)
    expect(ann.text).to_contain_text("Your premove is no longer legal.")
    ann.expect_marked("premove", set())

    bo.go_to(invite(ann, clock=(0.25, 0)))
    clock(bo, "White").evaluate(RECORD_CLOCK)
    play(ann, join(bo), "e2e4 e7e5")
    expect(bo.text).to_have_text("White ran out of time.", timeout=60_000)
    expect(clock(ann, "White")).to_have_text("0:00.0")
    assert re.search(r"clock running low 0:0\d\.\d", bo.page.evaluate("shown.join()"))
