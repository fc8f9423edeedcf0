"""A link finds the saved game that it belongs to."""

from playwright.sync_api import expect


def test_a_link_is_told_to_be_the_next_an_old_one_or_ones_own(visit, device):
    white = visit(device=device)
    white.start("friend")
    white.play("e2e4")
    first = white.link()
    white.go_to(first)
    expect(white.title).to_have_text("This is your own link")
    expect(white.board).to_have_attribute("data-orientation", "white")
    white.press("OK")
    assert white.link() == first

    black = visit(first, device)
    black.play("e7e5")
    white.go_to(black.link())
    expect(white.text).to_contain_text("Your friend played e5.")
    black.go_to(first)
    expect(black.title).to_have_text("This link is an old one")
    expect(black.moves).to_have_text(["e4", "e5"])
    black.press("Open as a new game")
    expect(black.moves).to_have_text(["e4"])
    white.expect_games("Your move")


def test_games_with_the_same_moves_stay_apart(visit):
    white, links = visit(), []
    for _ in range(2):
        white.start("friend")
        white.play("e2e4")
        links.append(white.link())
    ann = visit(links[0])
    ann.act("Players' names")
    ann.page.get_by_label("Your name").fill("Ann & co")
    ann.press("Save")
    ann.play("c7c5")
    white.go_to(ann.link() + ").")
    white.expect_games("Ann & coYour move", "Your friendTheir move")
    white.go_to(links[1])
    expect(white.title).to_have_text("This is your own link")


def test_a_changed_move_replaces_nothing(visit):
    white = visit()
    white.start("friend")
    white.play("e2e4")
    black = visit(white.link())
    white.act("Take back")
    white.play("d2d4")
    black.go_to(white.link())
    expect(black.title).to_have_text("This link takes another course")
    black.expect_games("Your move", "Your move")


def test_a_link_from_the_api_is_matched_by_its_moves(user, server):
    def open_link(moves):
        user.go_to(server.url + server.post("/v1/links", moves=moves).json["url"])

    open_link("e4")
    user.play("e7e5")
    user.go_to(user.link())
    expect(user.title).to_have_text("This is your own link")
    open_link("e4 e5 Nf3")
    open_link("e4")
    expect(user.title).to_have_text("This link is an old one")
    open_link("d4")
    user.expect_games("1 move", "2 moves")


def test_a_resignation_that_crosses_a_reply_ends_the_one_game_for_both(visit, device):
    white = visit(device=device)
    white.start("friend")
    white.play("e2e4")
    black = visit(white.link(), device)
    black.play("e7e5")
    white.act("Resign")
    white.press("Yes, resign")
    expect(white.title).to_have_text("Black wins")
    resignation = white.link()
    white.act("Take back")
    expect(white.text).to_contain_text("your friend may know it already")

    white.go_to(black.link())
    expect(white.title).to_have_text("The game had already ended")
    white.press("OK")
    assert white.link() == resignation
    black.go_to(resignation)
    expect(black.text).to_have_text("White resigned. Your links crossed on their way.")
    for user in (white, black):
        expect(user.moves).to_have_text(["e4"])
        user.expect_games("0\N{EN DASH}1")


def test_a_link_without_a_match_enters_no_other_friends_game_unasked(visit, device, server):
    def open_link(moves):
        user.go_to(server.url + server.post("/v1/links", moves=moves).json["url"])

    user = visit(device=device)
    user.page.evaluate("localStorage.clear()")
    user.store_as_released("draw_offered_by_link")  # after 1. e4, and without a match
    user.go_to(server.url)
    released = user.page.url
    user.start("friend")
    user.play("e2e4")
    user.link()
    later = user.page.url

    open_link("e4 c5")
    expect(user.text).to_contain_text("Your friend played c5.")
    assert user.page.url == released
    open_link("e4 e6")
    expect(user.title).to_have_text("Is the link for this game?")
    expect(user.moves).to_have_text(["e4"])
    user.press("Open as a new game")
    expect(user.moves).to_have_text(["e4", "e6"])
    open_link("e4 d5")
    user.press("Yes, this game")
    expect(user.moves).to_have_text(["e4", "d5"])
    assert user.page.url == later
