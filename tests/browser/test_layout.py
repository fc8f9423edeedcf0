"""The page on every screen from 320 by 568 up, upright and on its side."""

import re

import pytest
from playwright.sync_api import expect

from support.layout import expect_fit
from support.play_page import PHONE

SCREENS = [(320, 568), (390, 664), (360, 740), (390, 844), (820, 1180)]
SCREENS += [(height, width) for width, height in SCREENS]
LONG_TAGS = f'[White "{"W" * 200}"] [Event "{"E" * 200}"]'


def on_each_screen(user):
    for width, height in SCREENS if user.touch else [(800, 600), (1280, 800)]:
        user.page.set_viewport_size({"width": width, "height": height})
        yield min(width, height)


def expect_fit_everywhere(user):
    for _ in on_each_screen(user):
        expect_fit(user)


def test_every_kind_of_message_fits(visit, device):
    user = visit(device=device)
    expect_fit_everywhere(user)
    user.start("computer", start=f"{LONG_TAGS} 1. f3 e5", options=["A coach"])
    user.play("g2g4")
    expect(user.title).to_have_text("g4 is a blunder")
    expect_fit_everywhere(user)
    user.press("Previous move")
    expect_fit_everywhere(user)
    user.start("friend", side="Black")
    user.link()
    user.tap("e7")
    expect_fit_everywhere(user)


def test_the_board_fills_a_phone_and_stays_put(visit):
    def boards():
        return [(user.board.bounding_box(), least) for least in on_each_screen(user)]

    user = visit(device=PHONE)
    before = boards()
    assert all(box["width"] == box["height"] == least for box, least in before if least < 400)
    user.start("friend", start=f"{LONG_TAGS} 1. e4 d5")
    user.play("e4d5")
    user.link()
    assert boards() == before


@pytest.mark.parametrize("longer", [0, 0.4], ids=["english", "longer_words"])
def test_the_page_and_its_dialogs_fit_the_smallest_screens(visit, longer):
    def lengthen(route):
        stretch = f"word + word.slice(0, Math.round(word.length * {longer}))"
        script, count = re.subn(
            r"return template\.",
            lambda _: rf"return template.replace(/(?<![\w{{])\w+/g, (word) => {stretch}).",
            route.fetch().text(),
        )
        assert count == 1
        route.fulfill(body=script, content_type="text/javascript")

    user = visit(device=PHONE)
    user.page.route("**/say.js", lengthen)
    user.reload()
    expect_fit_everywhere(user)
    for width, height in [(320, 568), (568, 320)]:
        user.page.set_viewport_size({"width": width, "height": height})
        for item in ["My", "New"]:
            user.page.locator("#shortcuts button").first.tap()
            expect_fit(user)
            user.page.locator("#menu").get_by_role("button", name=re.compile(f"^{item}")).tap()
            expect_fit(user)
            user.page.keyboard.press("Escape")
