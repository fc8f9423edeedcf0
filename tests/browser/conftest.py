from functools import cache

import pytest
from playwright.sync_api import expect, sync_playwright

from support.play_page import DESKTOP, LAN_HOST, PHONE, PlayPage, chromium_path
from support.servers import serving

# Only a failing test waits this long. A busy machine needs more than the default.
expect.set_options(timeout=20_000)

# The page ignores the second half of a double tap. So that the machine's speed decides nothing,
# clicks seem a second apart, unless a test sets `msToNextClick`.
_UNHURRIED_CLICKS = """let clickMs = 0;
addEventListener("click", (click) => {
    Object.defineProperty(click, "timeStamp", {value: clickMs += window.msToNextClick ?? 1000});
    delete window.msToNextClick;
}, true);"""


@pytest.fixture(scope="module")
def browser():
    if not (path := chromium_path()):
        pytest.skip("Chromium is not on the PATH")
    with sync_playwright() as playwright:
        flags = [
            "--disable-gpu",
            "--no-proxy-server",
            f"--host-resolver-rules=MAP {LAN_HOST} 127.0.0.1",
        ]
        yield playwright.chromium.launch(executable_path=path, args=flags)


@pytest.fixture(scope="session")
def server_without_rooms():
    with serving() as running:
        yield running


@pytest.fixture(scope="session")
def server_with_rooms():
    with serving("--rooms", "sqlite:///rooms.db") as running:
        yield running


@pytest.fixture
def server(request):
    has_rooms = request.node.get_closest_marker("rooms")
    return request.getfixturevalue("server_with_rooms" if has_rooms else "server_without_rooms")


@pytest.fixture(scope="module")
def context_of(browser):
    """Each person on each device has a browser context, which is too dear to make for each test."""

    @cache
    def make(person, is_phone):
        context = browser.new_context(**PHONE if is_phone else DESKTOP, reduced_motion="reduce")
        context.add_init_script(_UNHURRIED_CLICKS)
        context.new_page()  # keeps the window open between tests
        return context

    return make


@pytest.fixture
def visit(context_of, server):
    """Opens the play page as one more person, who shares no storage with the others.

    The test then fails on any console error, which includes any breach of the page's policy, such
    as a request to another host. `provokes` allows the browser's reports of failed requests.
    """
    users, faults = [], []

    def open_page(url=server.url, device=DESKTOP, *, provokes=False, loads=True):
        def note_message(message):
            is_expected = provokes and message.text.startswith("Failed to load resource")
            if message.type in ("error", "warning") and not is_expected:
                faults.append(message.text)

        page = context_of(len(users), device is PHONE).new_page()
        page.on("console", note_message)
        page.on("pageerror", lambda error: faults.append(str(error)))
        users.append(user := PlayPage(page, touch=device is PHONE))
        page.goto(url)
        if loads:
            user.wait_until_loaded()
        return user

    yield open_page
    for user in users:
        context = user.page.context
        blank, *tabs = context.pages
        # A later test's server may get the same port, and so the same storage.
        origins = {"/".join(tab.url.split("/")[:3]) for tab in tabs}
        for tab in tabs:
            tab.close()
        context.set_offline(False)
        devtools = context.new_cdp_session(blank)
        for origin in origins:
            everything = {"origin": origin, "storageTypes": "local_storage"}
            devtools.send("Storage.clearDataForOrigin", everything)
        devtools.detach()
    assert faults == []


@pytest.fixture(params=[DESKTOP, PHONE], ids=["desktop", "phone"])
def device(request):
    return request.param


@pytest.fixture
def user(visit):
    return visit()
