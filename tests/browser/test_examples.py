"""The frontends in docs/examples, served from another origin than the service."""

import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

ROOT = Path(__file__).parents[2]
# After Rb7+, the black king can go only to the back rank, and a8=Q mates.
FEN = "8/P6k/2R5/1R6/8/8/8/4K3 w - - 0 1"


@pytest.fixture
def site():
    if not (ROOT / "node_modules").is_dir():
        pytest.skip("the board widgets are not installed: run `npm ci`")
    handler = partial(SimpleHTTPRequestHandler, directory=ROOT)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as files:
        threading.Thread(target=files.serve_forever).start()
        yield f"http://127.0.0.1:{files.server_port}"
        files.shutdown()


def play(page, move):
    expect(page.locator("#status")).to_have_text("white to move")
    box = page.locator("#board").bounding_box()
    for file, rank in (move[:2], move[2:]):
        page.mouse.click(
            box["x"] + ("abcdefgh".index(file) + 0.5) * box["width"] / 8,
            box["y"] + (8.5 - int(rank)) * box["height"] / 8,
        )


@pytest.mark.parametrize("widget", ["chessground", "cm-chessboard"])
def test_a_game_against_the_ai(browser, server, site, widget):
    with browser.new_context() as context:
        page, errors = context.new_page(), []
        page.on("pageerror", lambda error: errors.append(error))
        query = urlencode({"service": server.url, "fen": FEN})
        page.goto(f"{site}/docs/examples/{widget}.html?{query}")
        with page.expect_response("**/v1/ai/move"):
            play(page, "b5b7")
        play(page, "a7a8")
        expect(page.locator("#status")).to_have_text("1-0 by checkmate")
        assert errors == []
