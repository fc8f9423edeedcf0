"""The review of a game. Only obvious verdicts are expected of the AI."""

import pytest
from playwright.sync_api import expect

from chess_rules import read_pgn
from support.layout import expect_fit
from support.live_play import invite, join, play
from support.play_page import PHONE, HeldRequests
from support.servers import serving

ROUTE = "**/v1/ai/game-review"
FOOLS_MATE = "1. f3 e5 2. g4 Qh4# 0-1"
# Black leaves a mate in one, which White misses twice.
UNFINISHED = '[White "Ann"] [Black "Bo"] 1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. d3 d6 5. a3 Nxh5 *'


def review(user):
    user.press("Review the game")
    expect(user.page.locator("#graph")).to_be_visible()


def expect_fit_on_phones(user):
    for width, height in [(568, 320), (390, 844), (320, 568)]:
        user.page.set_viewport_size({"width": width, "height": height})
        expect_fit(user)


def annotated(user):
    with user.page.expect_download() as download:
        user.act("Annotated PGN")
    text = download.value.path().read_text()
    (entry,) = read_pgn(text)
    return entry.tags, text


def test_from_the_end_of_a_game_to_its_worst_move(visit, server):
    user = visit(device=PHONE)
    user.start("computer", level=1, start="1. f3 e5")
    user.play("g2g4")
    expect(user.title).to_have_text("Black wins")
    expect_fit_on_phones(user)
    review(user)
    expected = server.post("/v1/ai/game-review", moves=["f3", "e5", "g4", "Qh4"]).json
    white, black = expected["white"], expected["black"]
    figures = [f"{int(side['accuracy'] + 0.5)}%" for side in (white, black)]
    for count in ("inaccuracies", "mistakes", "blunders"):
        figures += [str(white[count]), str(black[count])]
    expect(user.page.locator("#summary th + td, #summary td + td")).to_have_text(figures)
    expect_fit_on_phones(user)

    user.press("Worst move")
    blunder = expected["plies"][2]
    expect(user.title).to_have_text("2. g4 was a blunder")
    user.reload()
    expect(user.title).to_have_text("2. g4 was a blunder")
    user.tap("e2")
    expect(user.title).to_have_text("You are looking at an earlier position.")
    expect(user.text).to_contain_text(blunder["notes"][0]["message"])
    expect(user.page.locator(".arrows .better")).to_be_visible()
    expect(user.page.locator(".arrows .threat")).to_be_visible()
    expect(user.moves.nth(2)).to_have_attribute("data-verdict", "blunder")
    user.expect_marked("blunder", {"g4"})
    expect_fit_on_phones(user)

    user.press("Try again")
    expect(user.title).to_have_text("Find a better move for White")
    expect(user.page.locator(".arrows .better")).to_have_count(0)
    user.wait_to_move("g2")
    user.tap("d8")
    expect(user.title).to_have_text("It is White's turn.")
    user.play("g2g5")
    expect(user.title).to_have_text("That move is not allowed")
    user.play("g2g4")
    expect(user.title).to_have_text("g4 was the move in the game")
    user.play("e1f2")
    expect(user.title).to_have_text("There is a better move than Kf2")
    user.play(blunder["best"]["uci"])
    expect(user.title).to_have_text(f"{blunder['best']['san']} is the best move")
    expect_fit_on_phones(user)
    user.act("Close the review")
    user.press("Latest move")
    expect(user.title).to_have_text("Black wins")
    expect(user.moves).to_have_text(["f3", "e5", "g4", "Qh4#"])


def test_a_pasted_game_is_stepped_through_downloaded_and_kept(user):
    user.start("local", start=UNFINISHED)
    review(user)
    user.press("First mistake")
    expect(user.title).to_have_text("3… Nf6 was a blunder")
    user.press("Next mistake")
    expect(user.title).to_have_text("4. d3 was a blunder")
    user.press("Previous mistake")
    expect(user.title).to_have_text("3… Nf6 was a blunder")
    graph = user.page.get_by_role("slider", name="Evaluation")
    graph.click(position={"x": graph.bounding_box()["width"] * 0.2, "y": 20})
    expect(user.title).to_contain_text("1… e5 was")
    user.page.keyboard.press("ArrowRight")
    expect(graph).to_have_attribute("aria-valuenow", "3")
    tags, text = annotated(user)
    assert (tags["White"], tags["Black"]) == ("Ann", "Bo")
    assert "Nf6 $4" in text

    asked = []
    user.page.on("request", lambda request: "game-review" in request.url and asked.append(request))
    user.reload()
    expect(user.moves.nth(5)).to_have_attribute("data-verdict", "blunder")
    expect(user.title).to_contain_text("2. Bc4 was")  # the place is kept
    assert asked == []
    assert annotated(user) == (tags, text)

    user.press("Close the review")
    user.press("Return")
    user.press("Take back")
    expect(user.moves).to_have_count(9)
    expect(user.page.locator("#moves [data-verdict]")).to_have_count(0)


def test_a_review_gets_past_a_key_a_busy_service_and_a_broken_stream(visit):
    half = 'event: progress\ndata: {"done": 2, "total": 4}\n\nevent: review\ndata: {"pli'
    with serving(CHESS_API_KEYS="the-right-key-0123456789") as keyed:
        user = visit(keyed.url, provokes=True, loads=False)
        user.enter_key("the-right-key-0123456789")
        user.wait_until_loaded()
        user.start("local", start=FOOLS_MATE)
        held = HeldRequests(user.page, ROUTE)
        user.press("Review the game")
        held[0].fulfill(status=500, json={"detail": "Oh."})
        expect(user.text).to_have_text("Oh.")
        user.press("Try again")
        held[1].fulfill(status=503, headers={"Retry-After": "1"})
        expect(user.page.locator("#connection")).to_contain_text("busy")
        held[2].fulfill(body=half, content_type="text/event-stream")
        expect(user.page.get_by_role("progressbar")).to_have_attribute("value", "0.5")
        held[3].continue_()
        user.press("Worst move")
        expect(user.title).to_have_text("2. g4 was a blunder")
        expect(user.page.locator("#connection")).to_be_empty()


@pytest.mark.rooms
def test_a_room_is_reviewed_once_it_has_ended(visit):
    ann = visit(provokes=True)
    bo = join(visit(invite(ann, name="Ann" * 13, start="1. f3 e5"), provokes=True))
    expect(ann.button("Review the game")).to_have_count(0)
    play(ann, bo, "g2g4 d8h4")
    ann.page.set_viewport_size({"width": 320, "height": 568})
    review(ann)
    assert ann.page.get_by_role("rowheader", name="Inaccuracies").evaluate(
        "label => label.scrollWidth <= label.clientWidth"
    )
    ann.press("Worst move")
    ann.press("Try again")
    ann.play("g2g4")
    expect(ann.title).to_have_text("g4 was the move in the game")
    tags, _ = annotated(ann)
    assert (tags["White"], tags["Black"]) == ("Ann" * 13, "Bo")


def test_old_reviews_make_room_and_their_games_stay(user):
    user.start("local", start=FOOLS_MATE)
    open_id = user.page.url.split("=")[1]
    user.page.evaluate(
        """() => {
            const key = Object.keys(localStorage).find((each) => each.includes("game-2:"));
            for (const made of [1, 2]) {
                const review = {made, plies: "x".repeat(200_000)};
                const saved = {...JSON.parse(localStorage[key]), id: `old${made}`, review};
                localStorage[key.replace(/[^:]+$/, saved.id)] = JSON.stringify(saved);
            }
        }"""
    )
    review(user)
    is_reviewed = user.page.evaluate(
        """Object.fromEntries(Object.keys(localStorage).filter((key) => key.includes("game-2:"))
            .map((key) => JSON.parse(localStorage[key])).map((it) => [it.id, "review" in it]))"""
    )
    assert is_reviewed == {"old1": False, "old2": True, open_id: True}
