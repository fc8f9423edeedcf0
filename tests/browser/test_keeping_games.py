"""Games in and out, and games kept through reloads and trouble."""

import threading

import pytest
from playwright.sync_api import expect
from werkzeug.exceptions import NotFound
from werkzeug.middleware.dispatcher import DispatcherMiddleware
from werkzeug.serving import make_server

from chess_rules import read_pgn
from chess_service import create_app
from support.play_page import PlayPage
from support.servers import serving

MARKUP = "<img src=x onerror=alert(1)><b>Ann</b>"


def test_markup_in_a_tag_is_shown_as_text_and_saved_again(visit, device):
    user = visit(device=device)
    user.start("local", start=f'[Event "{MARKUP}"]\n[White "{MARKUP}"]\n[Black "?"]\n\n1. e4 e5 *')
    expect(user.page.locator(".player .name")).to_have_text(["Black", MARKUP])
    expect(user.page.locator("#event")).to_have_text(MARKUP)
    expect(user.page.locator("#game img, #game b")).to_have_count(0)
    user.play("g1f3")
    expect(user.moves).to_have_count(3)
    with user.page.expect_download() as download:
        user.press("Download PGN")
    (saved,) = read_pgn(download.value.path().read_bytes())
    assert saved.tags["White"] == MARKUP
    assert saved.game.history_san == ("e4", "e5", "Nf3")


def test_a_bad_fen_or_pgn_is_explained_and_the_game_is_kept(visit):
    user = visit(provokes=True)
    user.start("local", start="1. d4")
    for text, error in [("8/8/8/8/8/8/8/K6k", "side to move"), ("1. e4 e5\n2. Ke3", "Line 2")]:
        user.fill_setup("local", start=text)
        expect(user.page.locator("#setup-error")).to_contain_text(error)
        user.press("Cancel")
    expect(user.moves).to_have_text(["d4"])


def test_a_repetition_in_an_imported_game_can_be_claimed(user):
    user.start("local", start="1. Nf3 Nf6 2. Ng1 Ng8 3. Nf3 Nf6 4. Ng1 Ng8")
    user.press("Draw")
    expect(user.text).to_have_text("The same position has come up three times.")


def test_each_tab_keeps_its_game_through_a_reload(user, server):
    user.start("local", start="1. c4")
    user.press("Flip the board")
    other = PlayPage(user.page.context.new_page(), touch=False)
    other.page.goto(server.url)
    expect(other.moves).to_have_text(["c4"])
    other.start("friend")
    user.reload()
    expect(user.moves).to_have_text(["c4"])
    expect(user.title).to_have_text("Black to move")
    expect(user.board).to_have_attribute("data-orientation", "black")


@pytest.mark.parametrize("saved", ["{", '{"game": {"history": ["e2e5"]}}'])
def test_damaged_storage_gives_a_new_game(visit, saved):
    user = visit(provokes=True)
    user.page.evaluate(
        """(text) => {
            for (const area of [localStorage, sessionStorage])
                for (const key of Object.keys(area)) area.setItem(key, text);
        }""",
        saved,
    )
    user.reload()
    user.play("e2e4")
    expect(user.moves).to_have_count(2)


def test_a_move_made_offline_is_sent_when_the_network_is_back(visit):
    user = visit(provokes=True)
    user.page.context.set_offline(True)
    user.play("e2e4")
    expect(user.page.locator("#connection")).to_contain_text("cannot be reached")
    user.expect_pieces(e4="white pawn")
    user.page.context.set_offline(False)
    expect(user.moves).to_have_count(2)
    expect(user.page.locator("#connection")).to_be_empty()


def test_an_unsent_move_survives_a_reload(visit):
    user = visit(provokes=True)
    user.page.route("**/v1/move", lambda route: route.abort())
    user.play("e2e4")
    expect(user.page.locator("#connection")).to_contain_text("cannot be reached")
    user.reload()
    user.page.unroute("**/v1/move")
    expect(user.moves).to_have_count(2)
    expect(user.moves.first).to_have_text("e4")


def test_a_busy_service_is_asked_again(visit):
    user = visit(provokes=True)
    user.page.route(
        "**/v1/ai/move", lambda route: route.fulfill(status=503, headers={"Retry-After": "1"})
    )
    user.play("e2e4")
    expect(user.page.locator("#connection")).to_contain_text("busy")
    user.page.unroute("**/v1/ai/move")
    expect(user.moves).to_have_count(2)


def test_a_failed_request_can_be_tried_again(visit):
    user = visit(provokes=True)
    user.page.route(
        "**/v1/ai/move", lambda route: route.fulfill(status=500, json={"detail": "Oh."}), times=1
    )
    user.play("e2e4")
    expect(user.text).to_have_text("Oh.")
    user.press("Try again")
    expect(user.moves).to_have_count(2)


def test_a_late_answer_does_not_land_in_the_next_game(visit):
    user, held = visit(), []
    user.page.route("**/v1/ai/move", lambda route: held.append(route))
    with user.page.expect_request("**/v1/ai/move"):
        user.play("e2e4")
    with user.page.expect_event("requestfailed"):
        user.start("local")
    held[0].continue_()
    user.play("d2d4")
    expect(user.moves).to_have_text(["d4"])


def test_a_key_is_asked_for_and_remembered(visit):
    with serving(CHESS_API_KEYS="the-right-key-0123456789") as keyed:
        user = visit(keyed.url, provokes=True, loads=False)
        user.page.get_by_label("API key").fill("a-wrong-key")
        user.press("Use this key")
        expect(user.page.locator("#key-error")).to_have_text("That key was not accepted.")
        user.page.get_by_label("API key").fill(" the-right-key-0123456789 ")
        user.press("Use this key")
        user.wait_until_loaded()
        user.reload()
        user.play("e2e4")
        expect(user.moves).to_have_count(2)


def test_the_page_and_its_links_work_under_a_path_prefix(visit):
    mounted = DispatcherMiddleware(NotFound(), {"/games/chess": create_app()})
    host = make_server("127.0.0.1", 0, mounted, threaded=True)
    threading.Thread(target=host.serve_forever).start()
    try:
        root = f"http://127.0.0.1:{host.port}/games/chess"
        white = visit(root)
        white.start("friend")
        white.play("e2e4")
        assert white.link().startswith(f"{root}/?game=")
        visit(white.link()).expect_pieces(e4="white pawn")
    finally:
        host.shutdown()
        host.server_close()
