"""Drives the play page as a user does."""

import json
import shutil
from pathlib import Path

from playwright.sync_api import expect

from chess_rules import read_pgn
from support.servers import wait_for

DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 375, "height": 667}, "has_touch": True, "is_mobile": True}
# Loopback under another name, where a page lacks all that needs HTTPS, as on a home network.
LAN_HOST = "chess.test"

_RELEASED = Path(__file__).parents[1] / "browser/released_storage.json"
_OPPONENTS = {
    "computer": "Computer",
    "friend": "A friend",
    "local": "Two players",
    "study": "Study",
}


def chromium_path():
    names = ("chromium-headless-shell", "chromium", "chromium-browser")  # the lightest first
    return next(filter(None, map(shutil.which, names)), None)


class HeldRequests:
    """Holds a page's requests back. `held[n]` waits for one, and gives its route."""

    def __init__(self, page, pattern, times=None):
        self._page, self._routes = page, []
        page.route(pattern, lambda route: self._routes.append(route), times=times)

    def __getitem__(self, index):
        # Playwright calls the handler only during one of its own calls.
        wait_for(lambda: self._page.evaluate("true") and index < len(self._routes))
        return self._routes[index]


class PlayPage:
    def __init__(self, page, touch):
        self.page = page
        self.touch = touch
        self.title = page.locator("#message-title")
        self.text = page.locator("#message-text")
        self.moves = page.locator("#moves button")
        self.board = page.locator("#board")
        self.games = page.locator(".game-row")

    def wait_until_loaded(self):
        expect(self.page.locator("#game")).to_have_attribute("aria-busy", "false")

    def reload(self):
        self.page.reload()
        self.wait_until_loaded()

    def go_to(self, url):
        self.page.goto(url)
        self.wait_until_loaded()

    def another_tab(self, url=None):
        tab = PlayPage(self.page.context.new_page(), self.touch)
        tab.go_to(url or self.page.url)
        return tab

    def store_as_released(self, name, area="localStorage"):
        entries = json.loads(_RELEASED.read_text())[name]
        self.page.evaluate(f"entries => void Object.assign({area}, entries)", entries)

    def button(self, name):
        """In the foremost dialog, or else on the page."""
        within = self.page.locator("#game, dialog[open]").last
        return within.get_by_role("button", name=name, exact=True)

    def press(self, name):
        self._hit(self.button(name))

    def act(self, name):
        """Presses a button that is on the screen or in the menu, even one that will refuse."""
        if not self.button(name).is_visible():
            self.press("Menu")
        self._hit(self.button(name), force=self.button(name).is_disabled())

    def enter_key(self, key):
        self.page.get_by_label("API key").fill(key)
        self.press("Use this key")

    def open_game(self, text):
        self.act("My games")
        before = self.page.url
        self._hit(self.games.filter(has_text=text))
        expect(self.page).not_to_have_url(before)

    def expect_games(self, *texts):
        self.act("My games")
        expect(self.games).to_have_count(len(texts))
        expect(self.games).to_contain_text(list(texts))
        self.press("Close")

    def download(self):
        with self.page.expect_download() as download:
            self.act("Download PGN")
        (entry,) = read_pgn(download.value.path().read_bytes())
        return entry

    def fill_setup(self, mode, *, side=None, level=None, start=None, options=()):
        self.act("New game")
        self.page.get_by_role("radio", name=_OPPONENTS[mode]).check()
        for choice in filter(None, (side, level and f"Level {level}")):
            self.page.get_by_role("radio", name=choice).check()
        for option in options:
            self.page.get_by_role("checkbox", name=option).check()
        if start:
            if mode != "study":  # which shows the field by itself
                self.page.get_by_text("Start from a FEN or PGN").click()
            self.page.get_by_label("FEN or PGN").fill(start)
        self.press("Start")

    def start(self, mode, **choices):
        self.fill_setup(mode, **choices)
        expect(self.page.locator("#new-game")).to_be_hidden()

    def square(self, name):
        return self.page.locator(f"[data-square={name}]")

    def centre(self, name):
        box = self.square(name).bounding_box()
        return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}

    def tap(self, name):
        self._hit(self.square(name))

    def play(self, moves):
        """Taps out moves such as "e2e4 e7e5", each once it is the user's turn."""
        for move in moves.split():
            self.wait_to_move(move[:2])
            self.tap(move[:2])
            self.tap(move[2:])

    def wait_to_move(self, name):
        expect(self.page.locator(f"[data-square={name}].movable")).to_be_visible()

    def drag(self, origin, target):
        self.wait_to_move(origin)
        start, end = self.centre(origin), self.centre(target)
        if not self.touch:
            self.page.mouse.move(**start)
            self.page.mouse.down()
            self.page.mouse.move(**end, steps=3)
            self.page.mouse.up()
            return
        finger = self.page.context.new_cdp_session(self.page)
        for kind, points in (("touchStart", [start]), ("touchMove", [end]), ("touchEnd", [])):
            finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    def expect_pieces(self, **pieces):
        """What a screen reader is told, and what is drawn, such as `e4="white pawn"`."""
        for name, piece in pieces.items():
            expect(self.square(name)).to_have_attribute("aria-label", f"{name}, {piece}")
            colour, _, kind = piece.partition(" ")
            expected = [colour[0] + ("n" if kind == "knight" else kind[0])] if kind else []
            assert self._drawn_on(name) == expected

    def expect_marked(self, mark, squares):
        marked = self.page.locator(f".square.{mark}")
        expect(marked).to_have_count(len(squares))
        assert set(marked.evaluate_all("all => all.map(each => each.dataset.square)")) == squares

    def link(self):
        field = self.page.get_by_label("Link for your friend")
        expect(field).to_be_visible()
        return field.input_value()

    def _drawn_on(self, name):
        return self.page.locator(".piece:not(.taken)").evaluate_all(
            """(pieces, {x, y}) => pieces.filter((piece) => {
                const box = piece.getBoundingClientRect();
                return box.left < x && x < box.right && box.top < y && y < box.bottom;
            }).map((piece) => piece.dataset.piece)""",
            self.centre(name),
        )

    def _hit(self, target, **options):
        if self.touch:
            target.tap(**options)
        else:
            target.click(**options)
