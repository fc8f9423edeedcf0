"""A service that is away, busy, locked or under a prefix."""

import threading

from playwright.sync_api import expect
from werkzeug.exceptions import NotFound
from werkzeug.middleware.dispatcher import DispatcherMiddleware
from werkzeug.serving import make_server

from chess_service import create_app
from support.play_page import HeldRequests
from support.servers import serving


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
    user = visit()
    held = HeldRequests(user.page, "**/v1/ai/move")
    user.play("e2e4")
    late = held[0]
    with user.page.expect_event("requestfailed"):
        user.start("local")
    late.continue_()
    user.play("d2d4")
    expect(user.moves).to_have_text(["d4"])


def test_a_key_is_asked_for_and_remembered(visit):
    with serving(CHESS_API_KEYS="the-right-key-0123456789") as keyed:
        user = visit(keyed.url, provokes=True, loads=False)
        user.enter_key("a-wrong-key")
        expect(user.page.locator("#key-dialog .error")).to_have_text("That key was not accepted.")
        user.enter_key(" the-right-key-0123456789 ")
        user.wait_until_loaded()
        user.reload()
        user.play("e2e4")
        expect(user.moves).to_have_count(2)


def test_a_refusal_from_before_the_key_was_given_does_not_ask_again(visit):
    with serving(CHESS_API_KEYS="the-right-key-0123456789") as keyed:
        user = visit("about:blank", provokes=True, loads=False)
        held = HeldRequests(user.page, "**/v1/features")
        user.page.goto(keyed.url)
        without_key = held[0]
        with user.page.expect_response(lambda reply: "/levels" in reply.url and reply.ok):
            user.enter_key("the-right-key-0123456789")
        without_key.continue_()
        held[1].continue_()
        user.wait_until_loaded()
        expect(user.page.locator("#key-dialog")).to_have_count(0)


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
