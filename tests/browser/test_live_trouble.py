"""A live game goes on through lost replies, lost connections and dead servers."""

from contextlib import suppress

from playwright.sync_api import Error, expect

from support.live_play import act, banner, clock, invite, join, play, seat_url
from support.play_page import PHONE, HeldRequests
from support.rooms import Table, cluster, needs_cluster
from support.servers import serving, wait_for

KEY = "the-right-key-0123456789"


def lose_reply(route):
    with suppress(Error):  # a reload may lose the request first
        route.fetch()
        route.abort()


@needs_cluster
def test_a_timed_game_reaches_mate_although_a_replica_is_killed(visit, tmp_path):
    with cluster(tmp_path) as parts:
        ann = visit(parts.proxy.url, provokes=True)
        bo = join(visit(invite(ann), PHONE, provokes=True))
        play(ann, bo, "e2e4 e7e5 f1c4")

        wait_for(lambda: sum(map(open_streams, parts.replicas)) == 2)
        streams = [open_streams(replica) for replica in parts.replicas]
        parts.kill(streams.index(max(streams)))
        play(bo, ann, "b8c6 d1h5")
        expect(clock(ann, "Black")).to_have_class("clock running")
        play(bo, ann, "g8f6 h5f7")

        expect(ann.title).to_have_text("You win!")
        expect(bo.text).to_have_text("Checkmate: Black's king has no way out.")
        for side in ("White", "Black"):
            expect(clock(ann, side)).to_have_text(clock(bo, side).inner_text())
        for user in (ann, bo):
            expect(banner(user)).to_be_empty()


def open_streams(server):
    lines = server.send("GET", "/metrics").body.decode().splitlines()
    return sum(float(line.split()[-1]) for line in lines if line.startswith("chess_room_streams"))


def test_nothing_is_lost_or_done_twice(visit):
    with serving("--rooms", "sqlite:///rooms.db") as server:
        ann = visit(server.url, provokes=True)
        bo = visit(invite(ann), provokes=True)
        bo.page.route("**/join", lose_reply)
        bo.press("Join the game")
        expect(ann.title).to_have_text("Your move")
        bo.reload()
        bo.page.unroute("**/join")
        expect(bo.title).to_have_text("Your opponent's move")
        play(ann, bo, "e2e4 e7e5")

        # The offer arrives and is declined. Its repeat must not make it anew.
        held = HeldRequests(ann.page, "**/act")
        ann.act("Draw")
        held[0].fetch()
        bo.press("Decline")
        expect(ann.text).to_have_text("Your opponent declined the draw.")
        with ann.page.expect_response("**/rooms/*") as reread:
            ann.page.unroute("**/act")
        version = reread.value.json()["room"]["version"]

        ann.page.context.set_offline(True)
        expect(banner(ann)).to_have_text("Reconnecting…")
        ann.play("g1f3")
        ann.expect_pieces(f3="white knight")
        ann.page.context.set_offline(False)
        expect(bo.moves).to_have_count(3)
        expect(banner(ann)).to_be_empty()
        assert ann.page.request.get(reread.value.url).json()["room"]["version"] == version + 1

        # A second tab holds the same seat, and a tab that wakes asks for the clocks again.
        tab = bo.another_tab()
        play(tab, ann, "b8c6")
        expect(bo.moves).to_have_count(4)
        with bo.page.expect_request("**/events?plies=true"):
            bo.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")

        # A resignation that crosses the friend's move still counts.
        bo.page.route("**/act", lambda route: route.abort())
        bo.act("Resign")
        bo.press("Yes, resign")
        play(ann, bo, "f1b5")
        expect(bo.title).to_have_text("Sending your resignation…")
        bo.page.unroute("**/act")
        expect(ann.text).to_have_text("Black resigned.")


def test_a_restart_under_a_prefix_and_a_key(visit, tmp_path):
    settings = {"SCRIPT_NAME": "/games/chess", "CHESS_API_KEYS": KEY}
    store = ("--rooms", f"sqlite:///{tmp_path}/rooms.db")

    def unlock(url):
        user = visit(url, provokes=True, loads=False)
        user.enter_key(KEY)
        user.wait_until_loaded()
        return user

    with serving(*store, **settings) as server:
        ann = unlock(f"{server.url}/games/chess/")
        link = invite(ann)
        assert link.startswith(f"{server.url}/games/chess/?room=")
        bo = join(unlock(link))
        play(ann, bo, "e2e4 e7e5")
    expect(banner(bo)).not_to_be_empty()  # about the stream, or a request that was under way
    ann.play("g1f3")

    with serving(*store, port=server.port, **settings):
        expect(bo.moves).to_have_count(3)
        play(bo, ann, "b8c6")
        expect(banner(bo)).to_be_empty()

    # The room is gone, as after it has expired, but its moves are not.
    with serving("--rooms", "sqlite:///empty.db", port=server.port, **settings):
        expect(bo.title).to_have_text("This game cannot go on")
        ann.reload()
        expect(ann.title).to_have_text("This game cannot go on")
        expect(ann.moves).to_have_count(4)
        ann.expect_games("Unfinished")
        ann.go_to(f"{server.url}/games/chess/?room={'0' * 32}")
        expect(ann.text).to_contain_text("The link is wrong or has expired.")


def test_what_was_unsent_at_a_reload_is_sent_unless_it_was_taken_back(visit):
    with serving("--rooms", "sqlite:///rooms.db") as server:
        table = Table(server)
        table.play("e4 e5")
        ann = visit(seat_url(server.url, table), provokes=True)

        def leave_unsent(route, do, title):
            ann.page.route(route, lambda request: request.abort())
            do()
            expect(ann.title).to_have_text(title)
            ann.page.goto("about:blank")
            ann.page.unroute(route)

        # The move did arrive, and was taken back from another device.
        leave_unsent("**/move", lambda: ann.play("g1f3"), "Sending your move…")
        table.play("Nf3")
        for colour in ("white", "black"):
            act(table, colour, "offer_takeback")
        ann.go_to(seat_url(server.url, table))
        expect(ann.title).to_have_text("Your move")
        assert table.room()["game"]["history"] == ["e2e4", "e7e5"]

        ann.act("Resign")
        leave_unsent("**/act", lambda: ann.press("Yes, resign"), "Sending your resignation…")
        ann.go_to(seat_url(server.url, table))
        expect(ann.text).to_have_text("White resigned.")
