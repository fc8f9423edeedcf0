"""The frontends in docs/examples, served from another origin than the service."""

import re
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from support.examples import ROOT, run_script

# After Rb7+, the black king can go only to the back rank, and a8=Q or a8=R mates.
FEN = "8/P6k/2R5/1R6/8/8/8/4K3 w - - 0 1"
BUSY = {
    "Retry-After": "0.2",
    "Access-Control-Allow-Origin": "*",
    "Access-Control-Expose-Headers": "Retry-After",
}
# An analysis arrives in scraps and never ends, so the page must show each event as it comes.
ENDLESS_ANALYSIS = """
const realFetch = fetch;
window.fetch = async (request) => {
  const reply = await realFetch(request);
  if (!request.url.endsWith("/analysis")) return reply;
  const scraps = new TransformStream({
    transform(bytes, stream) {
      for (let at = 0; at < bytes.length; at += 7) stream.enqueue(bytes.slice(at, at + 7));
    },
  });
  return new Response(reply.body.pipeThrough(scraps, { preventClose: true }), reply);
};
"""


@pytest.fixture(scope="module")
def site():
    run_script("react")
    handler = partial(SimpleHTTPRequestHandler, directory=ROOT)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as files:
        threading.Thread(target=files.serve_forever).start()
        yield f"http://127.0.0.1:{files.server_port}"
        files.shutdown()


def centre(page, square):
    box = page.locator("#board").bounding_box()
    return (
        box["x"] + ("abcdefgh".index(square[0]) + 0.5) * box["width"] / 8,
        box["y"] + (8.5 - int(square[1])) * box["height"] / 8,
    )


def drag(page, example, origin, target):
    expect(page.locator("#status")).to_have_text("white to move")
    page.mouse.move(*centre(page, origin))
    page.mouse.down()
    page.mouse.move(*centre(page, target), steps=4)
    if example == "react":
        # It drops on the square that it has outlined, and outlines it a moment later.
        expect(page.locator(f"[data-square={target}]")).not_to_have_css("box-shadow", "none")
    page.mouse.up()


def click_to_promote(page, *squares):
    expect(page.locator("#status")).to_have_text("white to move")
    for square in squares:
        page.mouse.click(*centre(page, square))
    expect(page.locator("#status")).to_have_text("Choose a piece")


@pytest.mark.parametrize("example", ["chessground", "cm-chessboard", "react"])
def test_a_game_with_a_promotion_and_a_busy_service(browser, server, site, example):
    with browser.new_context() as context:
        page, errors = context.new_page(), []
        page.on("pageerror", lambda error: errors.append(error))
        page.route("**/v1/legal-moves", lambda route: route.abort(), times=1)
        page.route("**/v1/move", lambda route: route.fulfill(status=503, headers=BUSY), times=1)
        page.route("**/v1/ai/move", lambda route: route.fulfill(status=503, headers=BUSY))
        query = urlencode({"service": server.url, "fen": FEN})
        page.goto(f"{site}/docs/examples/{example}.html?{query}")

        drag(page, example, "b5", "b7")
        with page.expect_response("**/v1/ai/move"):
            expect(page.locator("#status")).to_contain_text("busy")
        page.unroute("**/v1/ai/move")

        click_to_promote(page, "a7", "a8")
        page.get_by_role("button", name="Cancel").click()
        click_to_promote(page, "a7", "a8")
        with page.expect_response("**/v1/move") as promoted:
            page.get_by_role("button", name="Rook").click()
        assert promoted.value.json()["move"]["san"] == "a8=R#"
        expect(page.locator("#status")).to_have_text("1-0 by checkmate")
        assert errors == []


def test_the_evaluation_bar_follows_one_stream_for_each_position(browser, server, site):
    with browser.new_context() as context:
        page, errors, asked = context.new_page(), [], []
        page.on("pageerror", lambda error: errors.append(error))
        page.on("request", lambda sent: sent.url.endswith("/analysis") and asked.append(sent))
        page.route("**/v1/ai/move", lambda route: route.fulfill(status=503, headers=BUSY))
        page.add_init_script(ENDLESS_ANALYSIS)
        page.goto(f"{site}/docs/examples/react.html?{urlencode({'service': server.url})}")

        expect(page.locator("#evaluation")).to_have_text(re.compile(r"^[+-]?0\.\d\d at depth \d+$"))
        drag(page, "react", "g2", "g4")
        page.wait_for_function("document.querySelector('meter').value < 45")
        assert [sent.post_data_json["history"] for sent in asked] == [[], ["g2g4"]]
        assert errors == []
