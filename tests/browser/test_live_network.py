"""A live game on a network that falls silent, and in more tabs than there are connections."""

import time

import pytest
from playwright.sync_api import expect

from support.live_play import act, banner, clock, seat_url
from support.play_page import DESKTOP, LAN_HOST, PlayPage
from support.relay import Relay
from support.rooms import Table
from support.servers import wait_for

pytestmark = pytest.mark.rooms

CLOCK = {"initial_s": 600}
MANY_REQUESTS = """Promise.all(Array.from({ length: 12 }, async () =>
    (await fetch("v1/features", { cache: "no-store" })).text()))"""
SET_HIDDEN = """(value) => {
    Object.defineProperty(document, "hidden", { value, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""


@pytest.fixture
def relay(server):
    with Relay(server) as running:
        yield running


class TimedUser(PlayPage):
    """White, in a page whose time passes only when the test says so."""

    def __init__(self, context, server, relay, table):
        super().__init__(context.new_page(), touch=False)
        self._server = server
        self.page.clock.install(time=time.time())
        self.go_to(seat_url(relay.url, table))
        expect(clock(self, "White")).to_have_class("clock running")
        self.page.clock.pause_at(time.time() + 3600)
        self.page.evaluate(SET_HIDDEN, False)  # it wakes from that hour, as a phone would

    def wait(self, seconds):
        """A round trip at each step keeps the page's time slow on a busy machine."""
        for _ in range(10 * seconds):
            self.page.clock.run_for(100)
            self._server.get("/v1/features")


@pytest.fixture
def timed(browser, server, relay):
    table = Table(server, clock=CLOCK)
    table.play("e4 e5")
    with browser.new_context(**DESKTOP, reduced_motion="reduce") as context:
        user = TimedUser(context, server, relay, table)
        table.play("Nf3 Nc6")
        expect(user.moves).to_have_count(4)
        expect(banner(user)).to_be_empty()
        # The worst case: all that the browser may keep are there to go dead.
        wait_for(lambda: user.page.evaluate(MANY_REQUESTS) and relay.connections == 6)
        yield user, table


@pytest.mark.parametrize("longer_s", [0, 7])
def test_a_silent_drop_is_told_within_3_s_and_mended_within_5(timed, relay, longer_s):
    user, table = timed
    relay.swallow()
    user.wait(3)
    expect(banner(user)).to_have_text("Reconnecting…")
    user.wait(longer_s)
    act(table, "black", "offer_draw")
    relay.restore()
    user.wait(5)
    expect(user.title).to_have_text("Your opponent offers a draw")
    expect(banner(user)).to_be_empty()


def test_only_the_tab_in_front_clears_dead_connections(timed, relay):
    behind, _ = timed
    behind.wait(1)
    front = behind.another_tab()
    expect(clock(front, "White")).to_have_class("clock running")
    senders = set()
    front.page.context.on(
        "request", lambda sent: sent.url.endswith("/features") and senders.add(sent.frame.page)
    )
    relay.swallow()
    behind.wait(6)
    assert senders == {front.page}


def test_what_is_unsent_says_so_and_arrives_after_a_silent_drop(timed, relay):
    user, table = timed
    user.wait(1)
    relay.swallow()
    with user.page.expect_request("**/move") as first:
        user.play("f1b5")
    assert first.value.post_data_json.items() >= {"version": 6, "think_ms": 1000}.items()
    user.wait(3)
    expect(user.title).to_have_text("Sending your move…")
    relay.restore()
    user.wait(5)
    expect(user.title).to_have_text("Your opponent's move")
    assert table.room()["game"]["history"][-1] == "f1b5"

    relay.swallow()
    user.act("Resign")
    user.press("Yes, resign")
    user.wait(3)
    expect(user.title).to_have_text("Sending your resignation…")
    relay.restore()
    user.wait(5)
    expect(user.text).to_have_text("White resigned.")


def test_a_clock_at_zero_waits_for_the_service_and_takes_its_word(timed, relay):
    user, _ = timed
    relay.swallow()
    user.page.clock.fast_forward(601_000)
    expect(clock(user, "White")).to_have_text("0:00.0")
    expect(user.title).to_have_text("Your move")
    # The version is the same, as after an outage.
    relay.restore()
    user.wait(5)
    expect(clock(user, "White")).to_contain_text("9:")


def test_eight_tabs_on_plain_http_leave_connections_for_moves(relay, visit, server):
    base_url = f"http://{LAN_HOST}:{relay.port}"
    tables = [Table(server, clock=CLOCK) for _ in range(7)]
    first = visit(seat_url(base_url, tables[0]))
    assert not first.page.evaluate("isSecureContext")
    twin = first.another_tab()
    tables[0].play("d4 d5")
    for tab in (first, twin):
        expect(tab.moves).to_have_count(2)
    wait_for(lambda: relay.streams == 1)

    tabs = [first, *(first.another_tab(seat_url(base_url, table)) for table in tables[1:])]
    wait_for(lambda: relay.streams == 3)
    for table in tables[1:]:
        table.play("d4 d5")
    for tab in tabs:
        expect(tab.moves).to_have_count(2)
    first.play("c2c4")
    expect(twin.moves).to_have_count(3)

    for table in tables:
        act(table, "black", "resign")
    for tab in tabs:
        expect(tab.title).to_have_text("You win!")
    wait_for(lambda: relay.streams == 0)
    act(tables[0], "black", "offer_rematch")
    expect(first.title).to_have_text("Your opponent offers a rematch")


def test_a_hidden_game_without_a_clock_has_no_stream_and_still_calls(relay, visit, server):
    table = Table(server)
    user = visit(seat_url(relay.url, table, "black"))
    wait_for(lambda: relay.streams == 1)
    user.page.evaluate(SET_HIDDEN, True)
    wait_for(lambda: relay.streams == 0)
    table.play("e4")
    expect(user.page).to_have_title("● Your move · Chess")
    user.page.evaluate(SET_HIDDEN, False)
    wait_for(lambda: relay.streams == 1)
