"""The lessons: every task can be solved, a wrong move gets its reason, and progress is kept."""

import re

from playwright.sync_api import expect

from support.layout import expect_fit
from support.play_page import PHONE

# The course as data, from the module that the page has loaded.
LESSONS = """async () => JSON.parse(JSON.stringify(
    (await pageModules["scripts/learn/lessons.js"]).allLessons()))"""
# Taps within the page, since some 200 taps from outside would take long.
PLAY = """async (moves) => {
    const find = async (selector) => {
        while (!document.querySelector(selector)) await new Promise(requestAnimationFrame);
        return document.querySelector(selector);
    };
    for (const [, from, to, piece] of moves.matchAll(/(\\w\\d)(\\w\\d)(\\w?)/g)) {
        (await find(`[data-square=${from}].movable`)).click();
        document.querySelector(`[data-square=${to}]`).click();
        if (piece) document.querySelector(`.promotion [data-piece=w${piece}]`).click();
    }
}"""
WITHOUT_PAUSES = """() => {
    const usual = setTimeout;
    window.setTimeout = (run, ms) => usual(run, ms < 1000 ? 0 : ms);
}"""


def open_lesson(user, title):
    user.act("All lessons")
    user.page.locator("dialog").get_by_role("button", name=re.compile(f"^{title} ")).click()
    expect(user.page.locator("#exercise h2")).to_have_text(title)


def test_every_task_is_solved_and_the_last_leads_to_a_game_at_level_one(visit):
    user = visit(device=PHONE)
    user.page.set_viewport_size({"width": 320, "height": 568})
    user.press("Learn to play")
    expect(user.page.locator("#exercise")).to_be_visible()
    lessons = user.page.evaluate(LESSONS)
    assert len(lessons) == 16
    user.page.evaluate(WITHOUT_PAUSES)
    for task in (task for lesson in lessons for task in lesson["tasks"]):
        expect(user.page.locator("#exercise p")).to_have_text(task["rule"])
        expect(user.title).to_have_text(task["ask"])
        user.page.evaluate(PLAY, task["solution"])
        expect(user.page.locator("#message")).to_have_attribute("data-tone", "good")
        expect_fit(user)
        user.page.locator("#message-actions button").last.dispatch_event("click")
    expect(user.page.locator("#top-player")).to_contain_text("Level 1")
    user.play("e2e4")
    expect(user.moves).to_have_count(2)
    user.act("Learn to play")
    user.act("All lessons")
    expect(user.page.locator("dialog [data-finished]")).to_have_count(len(lessons))


def test_wrong_moves_are_explained_and_progress_is_kept(visit, device, server):
    user = visit(device=device)
    user.expect_pieces(e2="white pawn")
    user.press("Learn to play")
    user.play("d4d1")
    expect(user.text).to_contain_text("That piece does not start on d1.")
    user.play("d4e1")
    expect(user.title).to_have_text("Well done!")

    open_lesson(user, "The rook")
    user.expect_marked("star", {"e7"})
    user.play("e2f3")
    members = {"fen": "8/8/8/8/8/8/4R3/8 w - -", "variant": "free", "move": "e2f3"}
    reason = server.post("/v1/validate", **members).json["reason"]["message"]
    expect(user.text).to_have_text(f"{reason} Go to the star.")
    expect_fit(user)
    user.play("e2e4 e4e7")
    expect(user.text).to_have_text("It can also be done in 1 move.")

    open_lesson(user, "Checkmate")
    user.play("b1b7")
    expect(user.text).to_contain_text("That move does not attack the king.")
    user.wait_to_move("b1")
    user.press("Hint")
    expect(user.page.locator(".arrows polygon")).to_have_count(1)
    user.play("b1b8")
    user.press("Next")
    user.play("a7a8")
    expect(user.text).to_contain_text("That is check, but Black gets out of it")
    user.reload()
    expect(user.page.get_by_role("img", name="2 of 4")).to_be_visible()

    user.act("Leave")
    expect(user.page.locator("#exercise")).to_have_count(0)
    user.act("Learn to play")
    expect(user.title).to_have_text("Put both rooks in their corners.")
    user.act("Language")
    user.press("Deutsch")
    expect(user.title).to_have_text("Stelle beide Türme in ihre Ecken.")
