"""Takes the picture of the play page that the manual shows."""

from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from support.play_page import PlayPage, chromium_path
from support.servers import serving

_PICTURE = Path(__file__).parents[2] / "docs/play.png"
_NAJDORF = "1. e4 c5 2. Nf3 d6 3. d4 cxd4 4. Nxd4 Nf6 5. Nc3 a6"


def main():
    with serving() as server, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium_path())
        page = browser.new_page(viewport={"width": 1160, "height": 720}, reduced_motion="reduce")
        user = PlayPage(page, touch=False)
        user.go_to(server.url)
        user.start("computer", side="White", level=4, start=_NAJDORF)
        page.wait_for_timeout(1000)  # or the page would take the next click for a double one
        user.play("f1e2")
        user.wait_to_move("e1")
        page.wait_for_timeout(1000)
        user.act("Hint")
        expect(user.title).to_contain_text("Hint:")
        page.mouse.move(0, 0)
        page.screenshot(path=_PICTURE, animations="disabled")


if __name__ == "__main__":
    main()
