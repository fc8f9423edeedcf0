"""Offers in a live game say all that matters, and a double tap counts once."""

import pytest
from playwright.sync_api import expect

from support.live_play import act, seat_url
from support.rooms import Table

pytestmark = pytest.mark.rooms

# In the page, so that the second tap follows the first one's effect however slow the machine is.
DOUBLE_TAP = """async (button) => {
    const message = document.querySelector("#message-title");
    const before = message.textContent;
    const hasLanded = () => message.textContent !== before && !message.textContent.endsWith("…");
    await new Promise((resolve) => {
        new MutationObserver(() => hasLanded() && resolve()).observe(message, { childList: true });
        button.click();
    });
    button.click();
}"""


@pytest.fixture
def table(server):
    return Table(server)


@pytest.fixture
def ann(visit, server, table):
    return visit(seat_url(server.url, table))


def double_tap(user, label):
    expect(user.button(label)).to_be_enabled()
    user.button(label).evaluate(DOUBLE_TAP)


def test_a_double_tap_counts_once(ann, table):
    actions = []
    ann.page.on("request", lambda sent: sent.url.endswith("/act") and actions.append(sent))
    double_tap(ann, "Draw")
    expect(ann.button("Withdraw")).to_be_enabled()
    act(table, "black", "decline")
    act(table, "black", "offer_draw")
    double_tap(ann, "Accept")
    expect(ann.title).to_have_text("Drawn game")
    double_tap(ann, "Rematch")
    expect(ann.button("Withdraw")).to_be_enabled()
    assert table.room()["offer"] == {"kind": "rematch", "by": "white"}
    assert {sent.post_data_json["action"] for sent in actions} == {"offer_draw", "offer_rematch"}


def test_only_a_declined_offer_reads_so_and_it_is_not_offered_again(ann, table):
    table.play("e4 e5")
    tab = ann.another_tab()
    ann.act("Draw")
    expect(tab.title).to_have_text("You offered a draw")
    ann.press("Withdraw")
    expect(tab.title).to_have_text("Your move")
    expect(tab.text).to_have_text("Black played e5.")

    tab.act("Draw")
    expect(ann.title).to_have_text("You offered a draw")
    act(table, "black", "decline")
    expect(ann.text).to_have_text("Your opponent declined the draw.")
    expect(ann.button("Draw")).to_be_disabled()
    expect(ann.button("Take back")).to_be_enabled()
    table.play("Nf3")
    expect(ann.button("Draw")).to_be_enabled()

    act(table, "black", "resign")
    ann.press("Rematch")
    expect(ann.title).to_have_text("You offered a rematch")
    act(table, "black", "decline")
    expect(ann.text).to_have_text("Your opponent declined the rematch.")
    expect(ann.button("Rematch")).to_have_count(0)


def test_an_offer_tells_the_turn_a_check_and_the_moves_to_take_back(ann, table):
    table.play("d4 e6 c4")
    act(table, "black", "offer_draw")
    expect(ann.title).to_have_text("Your opponent offers a draw")
    table.play("Bb4+")
    expect(ann.text).to_have_text("It is your move. Check: the king is under attack.")
    act(table, "black", "offer_takeback")
    expect(ann.text).to_contain_text("It would undo 2… Bb4+. It is your move. Check")
    ann.press("Decline")
    expect(ann.title).to_have_text("Your move")
    ann.act("Take back")
    expect(ann.text).to_contain_text("It would undo 2. c4 Bb4+.")
