"""Pasted games with their annotations, the study, and setting up a position."""

import re

from playwright.sync_api import expect

from chess_rules import read_pgn
from support.layout import expect_fit
from support.live_play import invite, join

ANNOTATED = (
    '[White "Ann"] [Black "Bo"] [ECO "C23"]\n'
    "{My first win.} 1. e4 {[%clk 0:10:00] always} e5 2. Bc4!? (2. Nf3 Nc6) Nc6 *"
)
_CUT_ROWS = """(list) => {
    const { top, bottom } = list.getBoundingClientRect();
    return [...list.querySelectorAll("button")].filter((move) => {
        const box = move.getBoundingClientRect();
        return [top, bottom].some((edge) => box.top + 2 < edge && edge < box.bottom - 2);
    }).map((move) => move.textContent);
}"""


def downloaded(user, button="Download PGN"):
    with user.page.expect_download() as download:
        user.act(button)
    (entry,) = read_pgn(download.value.path().read_bytes(), annotations=True)
    return entry


def movetext(user):
    with user.page.expect_download() as download:
        user.act("Download PGN")
    return " ".join(download.value.path().read_text().split("\n\n", 1)[1].split())


def expect_current(user, move):
    expect(user.page.locator("#moves [aria-current]")).to_have_text(move)


def pick(user, move):
    user.moves.filter(has_text=move).last.click()
    expect_current(user, re.compile(move))


def test_a_pasted_game_is_shown_and_stays_whole(visit, device):
    (pasted,) = read_pgn(ANNOTATED, annotations=True)
    user = visit(device=device)
    user.start("computer", side="Black", start=ANNOTATED.replace("Nc6)", "Nc6))"))
    expect(user.page.locator("#details .warning")).to_contain_text("Line 2")
    expect(user.page.locator("#details dd")).to_have_text(["Ann", "Bo", "C23"])
    user.press("Close")
    expect(user.moves).to_have_text(["e410:00", "e5", "Bc4!?", "Nf3", "Nc6", "Nc6"])
    expect(user.page.locator("#moves .comment")).to_have_text(["My first win.", "always"])
    expect(user.title).to_have_text("White to move")
    expect_fit(user)
    user.press("Review the game")
    reviewed = downloaded(user, "Annotated PGN")
    first, _, third, _ = reviewed.tree
    assert (reviewed.comment, first.comment, first.clock_ms) == ("My first win.", "always", 600_000)
    assert (third.nags, third.variations[0][1].san) == ((5,), "Nc6")
    user.act("Close the review")

    user.press("Play on")
    expect(user.moves).to_have_count(7)
    assert user.download().tags["White"] == "Computer (Beginner)"
    user.open_game("Study")
    kept = downloaded(user)
    assert (kept.tree, kept.comment) == (pasted.tree, pasted.comment)
    assert pasted.tags.items() <= kept.tags.items()


def test_a_finished_game_goes_on_against_the_chosen_opponent(visit, device):
    user = visit(device=device)
    user.start("friend", start="1. f3 e5 2. g4 Qh4#")
    expect(user.text).to_contain_text("no seat in it for a friend")
    user.start("computer", level=4, side="Black", start="1. f3 e5 2. g4 Qh4#")
    expect(user.text).to_contain_text("play on against the computer")
    user.press("Previous move")
    user.press("Play on from here")
    expect(user.page.locator("#top-player .name")).to_have_text("Club player")
    expect(user.title).to_have_text("Your move")


def test_variations_are_played_commented_promoted_and_deleted(visit, device):
    user = visit(device=device)
    user.start("study", start="1. e4 e5 2. Nf3 ({Or} 2. Bc4 -- 3. Qh5 {[%cal Rh5f7]}) 1-0")
    pick(user, "Qh5")
    user.expect_pieces(h5="white queen", c4="white bishop")
    expect(user.page.locator(".arrows .threat")).to_be_visible()
    pick(user, "e4")
    user.play("c7c4")
    expect(user.title).to_have_text("That move is not allowed")
    user.play("c7c5 g1f3")
    expect_current(user, "Nf3")
    user.press("Previous move")
    user.play("b1c3")
    expect_current(user, "Nc3")
    user.act("Edit the move")
    user.page.get_by_label("Comment").fill("<b>Closed</b>")
    user.page.get_by_role("radio", name="!?").check()
    expect_fit(user)
    user.press("Promote")
    user.reload()
    expect_current(user, "Nc3!?")
    expect(user.page.locator("#moves .comment").first).to_have_text("<b>Closed</b>")

    pick(user, "Bc4")
    user.act("Edit the move")
    user.press("Delete from here")
    expect(user.page.locator("#edit-move")).to_contain_text("Delete 3 moves?")
    user.press("Delete")
    user.press("Latest move")
    user.play("b8c6")
    expect_current(user, "Nc6")
    whole = "1. e4 e5 (1... c5 2. Nc3 $5 {<b>Closed</b>} (2. Nf3)) 2. Nf3 (2. Nf3 Nc6) 1-0"
    assert movetext(user) == whole

    pick(user, "c5")
    user.act("Edit the move")
    user.press("Promote")
    expect(user.title).to_have_text("This is now the main line of a copy")
    assert movetext(user).startswith("1. e4 c5 (1... e5 2. Nf3 Nc6) 2. Nc3")
    user.open_game("White wins")
    assert movetext(user) == whole


def test_a_study_that_was_not_pasted_is_reviewed_by_its_main_line(visit, device):
    user = visit(device=device)
    user.act("Study")
    user.play("f2f3 e7e5 g2g4 d8h4")
    expect_current(user, "Qh4#")
    user.act("Review")
    user.press("Worst move")
    expect(user.title).to_have_text("2. g4 was a blunder")
    user.act("Study")
    user.press("Previous move")
    user.play("e2e4")
    expect_current(user, "e4")
    user.act("Edit the move")
    user.press("Promote")
    expect(user.moves).to_have_text(["f3", "e5", "e4", "g4", "Qh4#"])
    user.act("Edit the move")
    user.press("Delete from here")
    expect(user.moves).to_have_text(["f3", "e5", "g4", "Qh4#"])
    user.reload()
    expect(user.page.locator("#moves [data-verdict=blunder]")).to_have_text("g4")
    assert movetext(user) == "1. f3 e5 2. g4 Qh4# 0-1"
    user.expect_games("Your move", "Black wins")


def test_a_position_without_kings_is_for_study_only(user):
    fen = "8/8/8/3p4/8/8/8/N6R w - - 0 1"
    user.fill_setup("computer", start=f'[FEN "{fen}"] 1. Nb3 d4 *')
    expect(user.page.locator("#new-game .error")).to_contain_text("Without them, choose Study.")
    user.press("Close")
    user.start("study", start=fen)
    user.play("a1b3 d5d4")
    expect_current(user, "d4")
    user.page.get_by_role("switch", name="Engine").check()
    expect(user.page.locator("#study-state")).to_contain_text("needs both kings")
    user.act("Review")
    expect(user.text).to_contain_text("needs both kings")
    assert movetext(user) == "1. Nb3 d4 *"


def test_the_engine_follows_a_position_that_was_set_up(visit, device, server):
    user = visit(device=device)
    user.act("Study")
    user.act("Set up a position")
    user.act("Clear the board")
    for piece, square in [("white king", "g6"), ("white rook", "b1")]:
        user.page.locator("#setup").get_by_role("button", name=piece).click()
        user.tap(square)
    user.press("Play from here")
    expect(user.text).to_contain_text("A game needs both kings.")
    user.press("black king")
    user.tap("h8")
    user.press("Move pieces")
    user.drag("b1", "a1")
    user.reload()
    user.wait_to_move("a1")
    expect_fit(user)
    user.press("Study")

    user.page.get_by_role("switch", name="Engine").check()
    lines = user.page.locator("#lines button")
    expect(lines).to_have_text(["#1 1.Ra8#", re.compile(r"#\d"), re.compile(r"#\d")])
    expect(user.page.get_by_role("meter")).to_have_attribute("aria-valuenow", "100")
    expect(user.page.locator(".arrows .engine")).to_be_visible()
    expect(user.page.locator("#exact")).to_have_text("Exact: White mates in 1.")
    user.page.get_by_label("The rating of the people").select_option("1100")
    fen = "7k/8/6K1/8/8/8/8/R7 w - - 0 1"
    likeliest = server.post("/v1/ai/predict", fen=fen, rating=1100).json["moves"][:3]
    expect(user.page.locator("#people button")).to_have_text(
        [f"{each['move']['san']} {int(100 * each['probability'] + 0.5)}%" for each in likeliest]
    )
    expect_fit(user)
    lines.first.click()
    expect(user.page.locator("#study-state")).to_contain_text("White wins")

    user.press("Previous move")
    user.wait_to_move("a1")
    user.act("Play from here")
    user.press("Start")
    expect(user.page.locator("#study")).to_have_count(0)
    user.play("a1a8")
    expect(user.title).to_have_text("You win!")


def test_no_study_opens_while_a_person_is_being_played(visit, device, server_with_rooms):
    def expect_refusal(user):
        user.go_to(f"{user.page.url}&mode=study")
        user.act("Study")
        expect(user.text).to_have_text("That has to wait until the game is over.")
        expect(user.page.locator("#study")).to_have_count(0)

    user = visit(device=device)
    user.start("local")
    user.play("e2e4")
    expect(user.moves).to_have_count(1)
    expect_refusal(user)
    user.start("friend", start="1. e4 e5")
    expect(user.button("Review the game")).to_have_count(0)
    expect_refusal(user)
    user.press("Previous move")
    expect(user.button("Play on from here")).to_be_disabled()
    ann = visit(server_with_rooms.url, device, provokes=True)
    expect_refusal(join(visit(invite(ann), device, provokes=True)))


def test_the_move_list_has_whole_rows_under_any_message(visit, device):
    user = visit(device=device)
    phones = [(320, 568), (375, 667), (390, 844), (568, 320)]
    moves = user.page.locator("#moves")
    plain = "1. Nf3 Nf6 2. Ng1 Ng8 3. a3 a6 4. b3 b6 5. c3 c6 6. d3 d6 7. h3 h6 8. f3 e5 9. Kf2 Nf6"
    for game in (plain, plain.replace("a3", f"a3 {{{'A long note. ' * 9}}} (3. e4)")):
        user.start("local", start=game)
        for step in ("Latest move", "a3"):
            if step == "a3":
                pick(user, step)
            for width, height in phones if user.touch else [(800, 600), (1280, 800)]:
                user.page.set_viewport_size({"width": width, "height": height})
                expect(user.page.locator("#moves [aria-current]")).to_be_in_viewport(ratio=0.99)
                assert moves.evaluate(_CUT_ROWS) == []
                expect_fit(user)
