"""Two friends in a room, on the play page."""

from playwright.sync_api import expect


def invite(user, *, name="Ann", side="White", clock="5 min", start=None):
    """Gives the link. A `clock` is a tile's label, or minutes and seconds."""
    page = user.page
    user.act("New game")
    page.get_by_role("radio", name="A friend").check()
    page.get_by_label("Your name").fill(name)
    page.get_by_role("radio", name=side).check()
    if isinstance(clock, str):
        page.get_by_role("radio", name=clock).first.check()
    else:
        page.get_by_role("radio", name="Other").check()
        page.get_by_label("Minutes").fill(str(clock[0]))
        page.get_by_label("Seconds added").fill(str(clock[1]))
    if start:
        page.get_by_text("Start from a FEN or PGN").click()
        page.get_by_label("FEN or PGN").fill(start)
    user.press("Start")
    expect(page.locator("#new-game")).to_be_hidden()  # or the link could be an earlier game's
    return user.link()


def join(user, name="Bo"):
    user.page.get_by_label("Your name").fill(name)
    user.press("Join the game")
    expect(user.title).to_contain_text("move")
    return user


def play(first, second, moves):
    """They move in turn. Each waits for the turn, since a move made sooner is a premove."""
    for index, move in enumerate(moves.split()):
        mover, other = (second, first) if index % 2 else (first, second)
        expect(mover.title).to_have_text("Your move")
        plies = mover.moves.count() + 1
        mover.play(move)
        expect(other.moves).to_have_count(plies)


def clock(user, colour):
    return user.page.get_by_role("timer", name=f"{colour}'s clock")


def banner(user):
    return user.page.locator("#connection")


def seat_url(base_url, table, colour="white"):
    return f"{base_url}/?room={table.id}#seat={table.seats[colour == 'black']}"


def act(table, colour, action):
    """For a player who has no browser."""
    reply = table.post("/act", seat=table.seats[colour == "black"], action=action)
    assert reply.status == 200, reply.body
    return reply.json["room"]
