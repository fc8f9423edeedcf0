"""A seat on another device, an organiser's game, and a game that is called off."""

import io
import json
import re
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest
import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from support.layout import expect_fit
from support.live_play import act, clock, invite, join, play, seat_url
from support.play_page import LAN_HOST, PHONE
from support.rooms import Table

pytestmark = pytest.mark.rooms

OTHER_DEVICE = "Continue on another device"


def organise(server, starts_in, **members):
    players = {"white": {"name": "Ann"}, "black": {"name": "Bo"}}
    starts_at = (datetime.now(UTC) + starts_in).isoformat()
    members |= {"players": players, "starts_at": starts_at, "clock": {"initial_s": 600}}
    return server.post("/v1/rooms", **members).json


def test_a_seat_goes_to_another_device_by_its_qr_code(visit, server):
    laptop = visit(f"http://{LAN_HOST}:{server.port}", provokes=True)
    urls = []
    laptop.page.on("request", lambda request: urls.append(request.url))
    invitation = invite(laptop, start="bbqnnrkr/pppppppp/8/8/8/8/PPPPPPPP/BBQNNRKR w HFhf - 0 1")
    phone = visit(invitation, PHONE, provokes=True)
    expect(phone.page.locator("#invitation")).to_contain_text(
        re.compile(f"It is Chess960.*would take your friend's seat.*{OTHER_DEVICE}")
    )

    laptop.act(OTHER_DEVICE)
    picture = laptop.page.get_by_role("img", name="QR code").screenshot()
    link = zxingcpp.read_barcode(Image.open(io.BytesIO(picture))).text
    expect(laptop.page.get_by_label("Link to your seat")).to_have_value(link)
    laptop.press("Copy link")
    expect(laptop.button("Link copied")).to_be_visible()
    laptop.press("Close")
    address, _, secret = link.partition("#seat=")
    assert address == invitation
    assert not [url for url in urls if secret in url]

    phone.go_to(link[:-1])
    expect(phone.title).to_have_text("That link opens no seat")
    phone.go_to(f"{link}).")
    expect(phone.title).to_have_text("Send this link to your friend")
    expect(phone.page).to_have_url(invitation)
    assert secret not in server.log_path.read_text()

    bo = join(visit(invitation))
    play(phone, bo, "e2e4 e7e5")
    play(laptop, bo, "d2d4")
    expect(phone.moves).to_have_count(3)


def test_a_watcher_hears_of_it_and_a_seat_is_not_given_up_unasked(visit, server):
    table = Table(server)
    user = visit(f"{server.url}/?room={table.id}", PHONE)
    expect(user.text).to_contain_text(OTHER_DEVICE)
    user.go_to(seat_url(server.url, table))
    expect(user.title).to_have_text("Your move")
    user.go_to(seat_url(server.url, table, "black"))
    user.press("Keep my seat")
    expect(user.title).to_have_text("Your move")
    user.go_to(seat_url(server.url, table, "black"))
    user.press("Change seats")
    expect(user.title).to_have_text("Your opponent's move")


def test_an_organisers_link_waits_for_the_start_and_keeps_to_the_terms(visit, server):
    later = organise(server, timedelta(minutes=50))
    user = visit(server.url + later["urls"]["white"], PHONE)
    expect(user.page).to_have_url(server.url + later["room"]["url"])
    expect(user.title).to_contain_text("The game starts at")
    countdown = user.page.get_by_role("timer", name="Time until the start")
    expect(countdown).to_have_text(re.compile(r"^4\d:\d\d$"))
    expect_fit(user)
    user.tap("e2")
    expect(user.text).to_have_text("The game has not started.")
    user.expect_games("Not started")
    path = f"/v1/rooms/{later['room']['id']}/act"
    server.post(path, organiser=later["organiser"], action="abort")
    expect(user.title).to_have_text("The game was called off")

    soon = organise(server, timedelta(seconds=2), takebacks=False)
    user.go_to(server.url + soon["urls"]["white"])
    expect(clock(user, "White")).to_have_class("clock running")
    user.play("e2e4")
    expect(user.title).to_have_text("Your opponent's move")
    user.act("Hint")
    expect(user.text).to_have_text("There are no hints in a game against a person.")
    user.act("Take back")
    expect(user.text).to_have_text("This game allows no take-backs.")
    user.press("Menu")
    expect(user.button("Resign")).to_be_enabled()
    expect(user.button("Call off")).to_have_count(0)


def test_a_game_can_be_called_off_until_both_have_moved(visit, server):
    ann = visit(provokes=True)
    link = invite(ann)
    bo = visit(link, provokes=True)
    expect(ann.button("Resign")).to_have_count(0)
    ann.act("Call off")
    ann.press("Yes, call it off")
    bo.press("Join the game")
    for user in (ann, bo):
        expect(user.title).to_have_text("The game was called off")
        expect(user.page.locator(".score")).to_have_count(0)
    ann.reload()
    expect(ann.button("Play again")).to_be_visible()
    ann.expect_games("Called off")

    table = Table(server, history="d4 d5")
    table.play("c4")
    ann.go_to(seat_url(server.url, table))
    ann.act("Call off")
    table.play("e6")
    expect(ann.button("Resign")).to_be_visible()
    ann.press("Yes, call it off")
    expect(ann.text).to_contain_text("too late to call the game off")
    assert table.room()["state"] == "playing"


def test_a_rematch_accepted_meanwhile_is_in_my_games(visit, server):
    table = Table(server)
    act(table, "black", "resign")
    user = visit(seat_url(server.url, table))
    user.press("Rematch")
    expect(user.title).to_have_text("You offered a rematch")
    user.start("local")
    rematch = act(table, "black", "offer_rematch")["rematch"]
    server.post(f"/v1/rooms/{rematch}/move", seat=table.seats[1], move="e4", ply=0)
    user.open_game("Your move")
    user.play("e7e5")
    expect(user.moves).to_have_text(["e4", "e5"])


def test_a_seat_that_release_1_1_saved_plays_on(user, server):
    entries = json.loads(Path(__file__).with_name("released_storage.json").read_text("utf-8"))
    (saved,) = (each for each in entries["a_game_of_each_kind"].values() if '"seat"' in each)
    table = Table(server, clock={"initial_s": 300, "increment_s": 3})
    table.play("d4 d5")
    entry = json.loads(saved) | {"id": table.id, "seat": table.seats[0], "unsent": "c2c4"}
    key = f"chess-service:/:game-2:{table.id}"
    user.page.evaluate("([key, text]) => localStorage.setItem(key, text)", [key, json.dumps(entry)])
    user.go_to(f"{server.url}/?room={table.id}")
    expect(user.moves).to_have_text(["d4", "d5", "c4"])
    expect(user.button("Take back")).to_be_enabled()
