"""No game and no player's time is lost: by an upgrade, an outage, a copy or a backup."""

import json
import shutil
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

import pytest
import redis

from chess_rules import ChessError
from chess_service import Rooms
from chess_service.rooms.stores import open_store
from chess_service.rooms.timekeeper import LIFETIME_MS, Timekeeper
from support.rooms import STORES, Table, store_url
from support.servers import serving, wait_for

RELEASED = Path(__file__).with_name("format_1")
SEATS = ["the secret seat of White", "the secret seat of Black"]


def command(*arguments):
    words = [sys.executable, "-m", "chess_service", *arguments]
    return subprocess.run(words, capture_output=True, text=True)


def move_to_redis(file, url):
    """With the keys of release 1.1. A file of its Redis would not keep, since they expire."""
    with closing(sqlite3.connect(file)) as rows, redis.Redis.from_url(url) as client:
        for written_us, id, version, data in rows.execute("SELECT * FROM rooms"):
            client.hset(f"chess:room:{id}", mapping={"version": version, "data": data})
            client.pexpire(f"chess:room:{id}", LIFETIME_MS)
            client.zadd("chess:rooms", {id: written_us // 1000 + LIFETIME_MS})


@pytest.mark.parametrize("kind", STORES)
def test_the_rooms_of_the_last_release_open_whole_and_go_on(kind, tmp_path):
    shutil.copytree(RELEASED, tmp_path, dirs_exist_ok=True)
    shown = json.loads((RELEASED / "rooms.json").read_text())
    with store_url(kind, tmp_path) as url:
        if kind == "redis":
            move_to_redis(tmp_path / "rooms.db", url)
        with Rooms(url) as rooms:
            for before in shown.values():
                now = rooms.get(before["id"])["room"]
                assert now.items() >= (before | {"clock": now["clock"]}).items()
            assert rooms.join(shown["finished"]["rematch"], seat=SEATS[0])["colour"] == "black"

            assert (now["clock"]["running"], now["times_ms"]) == ("black", [None] * 3)
            assert now["clock"]["white_ms"] == before["clock"]["white_ms"]
            assert 0 < now["clock"]["black_ms"] < 60_000
            moved = rooms.move(now["id"], seat=SEATS[1], move="a6", ply=5)["room"]
            assert moved["times_ms"] == [None] * 3 + [moved["clock"]["black_ms"]]
            for seat in reversed(SEATS):
                clock = rooms.act(now["id"], seat=seat, action="offer_takeback")["room"]["clock"]
            assert clock["black_ms"] > moved["clock"]["black_ms"]
            assert "3. Bb5 *" in rooms.pgn(now["id"])["pgn"]


@pytest.mark.parametrize("kind", STORES)
def test_a_clock_stands_while_no_server_runs(kind, tmp_path):
    with store_url(kind, tmp_path) as url:
        with serving("--rooms", url) as server:
            table, started = Table(server, clock={"initial_s": 600}), time.monotonic()
            table.play("e4 e5")
        served_s = time.monotonic() - started
        time.sleep(4)
        started = time.monotonic()
        with serving("--rooms", url) as table.server:
            left_ms = table.room()["clock"]["white_ms"]
            served_s += time.monotonic() - started
            assert 600_000 - left_ms < 1000 * served_s + 2000
            wait_for(lambda: table.room()["clock"]["white_ms"] < left_ms - 2000)


def test_a_stream_shows_the_clock_again_after_the_store_was_locked(tmp_path):
    with (
        serving("--rooms", f"sqlite:///{tmp_path}/rooms.db") as server,
        closing(sqlite3.connect(tmp_path / "rooms.db")) as other,
    ):
        table = Table(server, clock={"initial_s": 600})
        table.play("e4 e5")
        with table.events() as stream:
            before = next(stream)
            other.execute("BEGIN EXCLUSIVE")
            time.sleep(3)
            other.rollback()
            assert next(stream)["version"] == before["version"]


def test_a_step_of_a_year_neither_deletes_a_room_nor_ends_its_game(tmp_path, monkeypatch):
    url, real_ns = f"sqlite:///{tmp_path}/rooms.db", time.time_ns
    with Rooms(url) as rooms, closing(open_store(url)) as store:
        start = {"clock": {"initial_s": 600}, "starts_at": "2020-01-01T00:00:00Z"}
        id = rooms.create(players={"white": {}, "black": {}}, **start)["room"]["id"]
        monkeypatch.setattr(time, "time_ns", lambda: real_ns() + 365 * 86_400 * 10**9)
        Timekeeper(store).tick()
        assert rooms.get(id)["room"]["state"] == "playing"
        monkeypatch.setattr("chess_service.rooms.timekeeper.LIFETIME_MS", 0)
        Timekeeper(store).tick()
        assert rooms.get_many([id]) == {"rooms": [None]}


def test_the_file_alone_holds_every_answered_move_and_its_loss_is_noticed(tmp_path):
    file, copy = tmp_path / "rooms.db", tmp_path / "copy.db"
    with serving("--rooms", f"sqlite:///{file}") as server:
        table = Table(server)
        room = table.play("e4")
        shutil.copy(file, copy)
        file.unlink()
        assert (server.get(table.path).status, table.move("e5", 1).status) == (503, 503)
        copy.rename(file)
        assert table.room() == room
        assert table.move("e5", 1).status == 200


def test_a_commit_waits_for_the_disk(tmp_path):
    with closing(open_store(f"sqlite:///{tmp_path}/rooms.db")) as store:
        assert store._rows("PRAGMA synchronous") + store._rows("PRAGMA journal_mode") == [
            (2,),
            ("truncate",),
        ]


@pytest.mark.parametrize("kind", STORES)
def test_a_running_store_is_backed_up_and_restored(kind, tmp_path):
    backup = tmp_path / "rooms.jsonl"
    with store_url(kind, tmp_path) as url, serving("--rooms", url) as server:
        assert "holds no room" in command("backup", backup, "--rooms", url).stderr
        lost, kept = (Table(server, clock={"initial_s": 600}) for _ in range(2))
        lost.play("e4 e5")
        assert command("backup", backup, "--rooms", url).stdout == "Rooms copied: 2\n"
        kept.play("d4")
        with closing(open_store(url)) as store:
            store.delete(lost.id)
        lines = [json.loads(line) for line in backup.read_text().splitlines()]
        for line in lines:  # as if the copy were a day old
            line["now_ms"] -= 86_400_000
            line["room"]["clock"]["since_ms"] -= 86_400_000
        backup.write_text("".join(f"{json.dumps(line)}\r\n" for line in lines), "utf-8-sig")
        assert command("restore", backup, "--rooms", url).stdout == "Rooms copied: 1\n"
        assert (lost.play("Nf3")["state"], kept.room()["game"]["history"]) == ("playing", ["d2d4"])
        assert "Line 1 of" in command("restore", __file__, "--rooms", url).stderr


def test_python_watches_and_plays_beside_a_server(tmp_path):
    url = f"sqlite:///{tmp_path}/rooms.db"
    with serving("--rooms", url) as server, Rooms(url) as rooms:
        table = Table(server, history=("Nf3 Nf6 Ng1 Ng8 " * 20), draw_rules="off")
        with closing(rooms.watch(table.id, plies=True)) as seen:
            assert len(next(seen)["plies"]) == 80
            table.play("e4")
            assert len(next(seen)["plies"]) == 81
        reply = rooms.move(table.id, seat=table.seats[1], move="e5", ply=81)
        assert reply == server.get(table.path).json
        for members, code in [({"seat": "s"}, "wrong_seat"), ({"seat": {1}}, "invalid_request")]:
            with pytest.raises(ChessError) as caught:
                rooms.act(table.id, action="resign", **members)
            assert caught.value.code == code


def test_the_round_robin_example(tmp_path):
    example = Path(__file__).parents[2] / "docs/examples/round_robin.py"
    names = ["Ann", "Bo", "Cy", "Di"]
    with serving("--rooms", "sqlite:///rooms.db") as server:
        words = [sys.executable, example, server.url, *names, "--break-s", "0", "--clock-s", "600"]
        with subprocess.Popen(words, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as organiser:
            for _ in range(6):  # whoever is later in the alphabet resigns
                loser = max(organiser.stdout.readline() for _ in range(2))
                id, seat = loser.strip().partition("?room=")[2].split("#seat=")
                assert server.post(f"/v1/rooms/{id}/act", seat=seat, action="resign").status == 200
            assert organiser.stdout.read().splitlines() == ["3 Ann", "2 Bo", "1 Cy", "0 Di"]
    assert (tmp_path / "games.pgn").read_text().count('[TimeControl "600+0"]') == 6
