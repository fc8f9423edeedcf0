"""No game is lost: to a new game, another tab, a later release or a browser that cannot save."""

import pytest
from playwright.sync_api import expect

from support.servers import wait_for

# Local storage as the pages of releases 1.0 and 1.1 left it in Chromium, copied out unchanged.
DEAF_TO_OTHER_TABS = """for (const kind of ["storage", "visibilitychange"])
    addEventListener(kind, (event) => event.stopImmediatePropagation(), true);"""


def test_every_game_is_listed_and_opens_again(visit, device):
    user = visit(device=device)
    user.start("computer", start="1. e4 e5")
    user.start("local", start='[White "Ann"]\n[Black "Bo"]\n\n1. f3 e5 2. g4 Qh4#')
    user.start("friend")
    user.play("d2d4")
    user.link()
    user.expect_games(
        "Computer (Beginner)Your move",
        "Your friendTheir move",
        "Ann \N{EN DASH} BoBlack wins, 0\N{EN DASH}1",
    )
    user.act("My games")
    expect(user.games.last.locator(".piece")).to_have_count(32)
    user.press("Close")

    user.open_game("Computer")
    user.reload()
    expect(user.moves).to_have_text(["e4", "e5"])
    user.act("My games")
    user.page.go_back()
    expect(user.moves).to_have_text(["d4"])
    expect(user.games).to_have_count(0)


def test_a_game_is_deleted_only_after_a_question(visit, device):
    user = visit(device=device)
    user.start("local", start="1. c4")
    user.start("local", start="1. d4")
    address = user.page.url
    user.act("My games")
    for answer in ["Keep", "Delete"]:
        user.button("Delete this game").first.click()
        user.press(answer)
    expect(user.moves).to_have_text(["c4"])
    user.go_to(address)
    expect(user.text).to_have_text("It is not saved in this browser.")


def test_tabs_follow_each_other_and_keep_their_own_games(visit, device):
    first = visit(device=device)
    first.start("local")
    second = first.another_tab()
    second.play("e2e4 e7e5")
    expect(first.moves).to_have_text(["e4", "e5"])
    second.start("friend")
    first.reload()
    expect(first.moves).to_have_text(["e4", "e5"])


def test_a_tab_that_slept_undoes_nothing(visit, device):
    first = visit(device=device)
    first.start("local")
    first.page.add_init_script(DEAF_TO_OTHER_TABS)
    first.reload()
    second = first.another_tab()
    second.play("e2e4 e7e5")
    expect(second.moves).to_have_count(2)
    # A tab's copy of the storage follows a moment later, even while the tab sleeps.
    saved = "Object.values(localStorage).sort()"
    wait_for(lambda: first.page.evaluate(saved) == second.page.evaluate(saved))
    first.act("Flip the board")
    first.play("d2d4")
    expect(first.title).to_have_text("This game went on in another tab")
    expect(first.moves).to_have_text(["e4", "e5"])
    second.reload()
    expect(second.moves).to_have_text(["e4", "e5"])


def test_two_tabs_get_the_same_answer_from_the_computer(user):
    other = user.another_tab()
    user.play("e2e4")
    expect(user.moves).to_have_count(2)
    expect(other.moves).to_have_text(user.moves.all_text_contents())
    expect(other.title).to_have_text("Your move")


def test_the_released_entry_migrates_once(visit, device, server):
    user = visit(device=device)
    user.page.evaluate("localStorage.clear()")
    for area in ["localStorage", "sessionStorage"]:
        user.store_as_released("held_by_the_coach", area)
    user.go_to(server.url)
    expect(user.title).to_have_text("g4 is a blunder")
    user.press("Take it back")
    expect(user.moves).to_have_text(["f3", "e5"])
    user.go_to(server.url)
    user.expect_games("Computer (Club player)")


def test_a_tabs_own_released_game_migrates_beside_the_latest(user, server):
    user.page.evaluate("localStorage.clear()")
    user.store_as_released("draw_offered_by_link")
    user.store_as_released("unsent_move", "sessionStorage")
    user.go_to(server.url)
    expect(user.moves).to_have_text(["c4", "e5"])
    expect(user.page.locator(".player .name")).to_have_text(["Ann", "Bo"])
    user.open_game("Your friend")
    assert user.link().endswith("&draw=offered")
    user.go_to(server.url + server.post("/v1/links", moves="e4 c5").json["url"])
    user.expect_games("Your friendYour move", "Ann \N{EN DASH} BoWhite to move", "BoStudy")


def test_each_kind_of_game_that_release_1_1_saved_opens(visit, device, server):
    user = visit(device=device, provokes=True)
    user.page.evaluate("localStorage.clear()")
    user.store_as_released("a_game_of_each_kind")
    user.go_to(server.url)
    expect(user.title).to_have_text("This game cannot go on")  # this service never had the room
    expect(user.moves).to_have_text(["d4", "d5"])
    expect(user.page.locator(".player .name")).to_have_text(["Bo", "Ann"])
    user.open_game("Your friend")
    assert "&draw=offered#match=" in user.link()
    user.open_game("Cy")
    expect(user.moves.nth(2)).to_have_attribute("data-verdict", "blunder")
    user.open_game("Computer (Club player)")
    user.press("Take it back")
    expect(user.moves).to_have_text(["f3", "e5"])


@pytest.mark.parametrize("damage", ['"{"', 'text.replace("d2d4", "d2d5")'])
def test_a_damaged_game_says_so_and_another_starts(visit, damage):
    user = visit(provokes=True)
    user.start("local", start="1. d4")
    user.page.evaluate(
        f"for (const [key, text] of Object.entries(localStorage)) localStorage[key] = {damage}"
    )
    user.reload()
    expect(user.title).to_have_text("That game does not open")
    user.play("e2e4")
    expect(user.moves).to_have_count(2)


def test_a_full_browser_says_so_and_catches_up(visit, device):
    user = visit(device=device)
    user.page.evaluate(
        """() => {
            localStorage.clear();
            for (let size = 2 ** 23; size >= 1; size /= 2)
                try { localStorage[`filler ${size}`] = "x".repeat(size); } catch {}
        }"""
    )
    user.start("local", start="1. c4")
    expect(user.page.locator("#unsaved")).to_contain_text("cannot save")
    user.page.evaluate("localStorage.clear()")
    user.play("e7e5")
    expect(user.moves).to_have_count(2)
    expect(user.page.locator("#unsaved")).to_be_empty()
    user.reload()
    expect(user.moves).to_have_text(["c4", "e5"])


def test_games_last_as_long_as_the_tab_where_storage_is_blocked(user, server):
    user.page.add_init_script(
        """for (const area of ["localStorage", "sessionStorage"])
            Object.defineProperty(window, area, { get() { throw new DOMException("Denied"); } });"""
    )
    user.go_to(server.url)
    expect(user.page.locator("#unsaved")).to_contain_text("cannot save")
    user.start("local", start="1. c4")
    user.start("friend")
    user.open_game("White \N{EN DASH} Black")
    expect(user.moves).to_have_text(["c4"])
