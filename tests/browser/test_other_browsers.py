"""A whole game in Firefox and in WebKit, which Playwright cannot drive in Debian's builds."""

import contextlib
import os
import shutil
import subprocess
from pathlib import Path

import pytest

from support.servers import wait_for

webdriver = pytest.importorskip("selenium.webdriver")

_IS_DIALOG_MOVING = "return document.querySelector('dialog[open]')?.getAnimations().length"
# A row of the move list holds two lines of a comment. These have three lines and four.
_COMMENTED = f"1. e4 {{{'WWWWWWWWWWWWWWW ' * 3}}} e5 {{{'WWWWWWWWWWWWWWW ' * 4}}} *"


def program(*names):
    return next(filter(None, map(shutil.which, names)), None) or pytest.skip(
        f"{names[0]} is not on the PATH"
    )


@contextlib.contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    options.add_argument("-headless")
    with webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver"))) as driver:
        yield driver


@contextlib.contextmanager
def webkit():
    driver_path = program("WebKitWebDriver")
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
    options.add_argument("--automation")
    # It has no headless mode, so it gets a screen in memory.
    command = [program("Xvfb"), "-displayfd", "1", "-screen", "0", "1280x900x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            display = {"DISPLAY": f":{screen.stdout.readline().strip()}"}
            service = webdriver.WebKitGTKService(driver_path, env=os.environ | display)
            with webdriver.WebKitGTK(options, service) as driver:
                yield driver
        finally:
            screen.terminate()


class Visitor:
    def __init__(self, driver):
        self.driver = driver
        driver.implicitly_wait(30)

    def find(self, selector):
        return self.driver.find_element("css selector", selector)

    def click(self, selector):
        """WebDriver would aim at a dialog that is still rising, and miss."""
        target = self.find(selector)
        wait_for(lambda: not self.driver.execute_script(_IS_DIALOG_MOVING))
        target.click()

    def play(self, moves):
        for move in moves.split():
            self.click(f"[data-square={move[:2]}].movable")
            self.click(f"[data-square={move[2:]}]")

    def drag(self, origin, target):
        ends = self.find(f"[data-square={origin}].movable"), self.find(f"[data-square={target}]")
        webdriver.ActionChains(self.driver).drag_and_drop(*ends).perform()

    def expect_title(self, title):
        wait_for(lambda: self.find("#message-title").text == title)


# Selenium's own WebKit driver calls something that Selenium deprecates.
@pytest.mark.filterwarnings("ignore:setting remote_server_addr:DeprecationWarning")
@pytest.mark.parametrize("launch", [firefox, webkit])
def test_a_whole_game(server, launch):
    with launch() as driver:
        driver.set_window_size(1200, 850)
        driver.get(server.url)
        user = Visitor(driver)
        user.play("e2e4")
        user.find("#moves .black")

        user.click("[title='New game']")
        user.click("[value=same-device]")
        user.click("#new-game .primary")
        user.expect_title("White to move")
        user.play("e2e4 g8f6 e4e5 d7d5")
        user.drag("e5", "d6")
        user.play("e7e6 d6c7 f8e7 c7b8")
        user.click("[aria-label='Promote to a knight']")
        user.play("e8g8")
        driver.refresh()
        user.play("e1e2 d8d5 e2e3 d5e4")
        user.expect_title("Black wins")

        user.click("[title='My games']")
        user.click(".game-row")
        user.expect_title("Your move")

        user.click("[title='New game']")
        user.click("[value=study]")
        user.find("[name=pasted]").send_keys(_COMMENTED)
        user.click("#new-game .primary")
        user.find("#study")
        row = user.find("#moves button").size["height"]
        heights = [each.size["height"] for each in driver.find_elements("css selector", ".comment")]
        assert heights == [2 * row, 2 * row]
