"""The review of a game under the real server, and as a command."""

import http.client
import json
import os
import pty
import subprocess
import sys
import termios
from contextlib import ExitStack, closing

from chess_rules import read_pgn
from support.servers import serving

LONG = json.dumps({"history": "Nf3 Nf6 Ng1 Ng8 " * 150, "draw_rules": "off"})
COMMAND = [sys.executable, "-m", "chess_service", "review"]


def begin_a_long_review(server, links, accept):
    link = links.enter_context(closing(http.client.HTTPConnection("127.0.0.1", server.port)))
    link.request("POST", "/v1/ai/game-review", LONG, {"Accept": accept})
    reply = links.enter_context(link.getresponse())
    assert reply.read(1)
    return reply


def test_reviews_hold_up_nothing_else_and_stop_when_their_callers_go():
    with serving("--heavy-slots", "1", "--heavy-queue", "0") as server:
        for accept in ("text/event-stream", "application/json"):
            # The second round begins only if the first has left the lane, long before its end.
            with ExitStack() as links:
                replies = [begin_a_long_review(server, links, accept) for _ in range(2)]
                assert [reply.status for reply in replies] == [200, 200]
                assert server.post("/v1/legal-moves").status == 200
                for level in (5, 8):
                    assert server.post("/v1/ai/move", level=level, max_time_ms=20).status == 200
        with ExitStack() as links:
            begin_a_long_review(server, links, "text/event-stream")
            assert len(server.post("/v1/ai/game-review", moves="e4").json["plies"]) == 1
        assert {entry["level"] for entry in server.log_entries()} == {"info"}


def test_the_command_keeps_what_a_file_says_and_goes_on_after_damage(tmp_path):
    file = tmp_path / "games.pgn"
    file.write_text(
        '[White "Ann"]\n\n1. e4 Ke7 *\n\n'
        f'[White "Bo"]\n\n{"Nf3 Nf6 Ng1 Ng8 " * 151}*\n\n'
        '[White "Zoë"]\n[Board "3"]\n\n{A lesson.} 1. f3 e5 2. g4 {My plan.} Qh4# 0-1\n',
        encoding="utf-8",
    )
    environment = os.environ | {"PYTHONIOENCODING": "ascii"}
    done = subprocess.run([*COMMAND, file], capture_output=True, env=environment)
    unread, copied, reviewed = read_pgn(done.stdout, annotations=True)
    assert done.stdout.startswith(b'[White "Ann"]\n\n1. e4 Ke7 *\n\n')
    assert (unread.error.line, len(copied.tree)) == (3, 604)
    assert (reviewed.tags["White"], reviewed.tags["Board"]) == ("Zoë", "3")
    assert (reviewed.comment, reviewed.tree[2].nags) == ("A lesson.", (4,))
    assert reviewed.tree[2].comment.startswith("My plan.\n\nBlack can move the queen")
    damaged, too_long = done.stderr.decode().splitlines()
    assert f"{file}:3: game 1 is copied without a review" in damaged
    assert "game 2 is copied without a review" in too_long
    assert done.returncode == 1


def test_the_command_loses_nothing_that_a_tree_cannot_hold():
    forfeit = '[Result "0-0"]\n\n1. d4 0-0\n'
    text = (
        f'Клуб\n\n[Black-Elo "9"]\n[Site "{"a" * 300}"]\n\n'
        f"(1. c4) 1. e4 (1. d4 Ke6 {{why}} 2. c4) *\n{{Afterword}}\n{forfeit}"
    )
    command = [*COMMAND, "--encoding", "cp1251", "-"]
    done = subprocess.run(command, input=text.encode("cp1251"), capture_output=True)
    written = done.stdout.decode()
    entry, _ = read_pgn(written, annotations=True)
    assert (entry.tags["Black-Elo"], entry.tags["Site"], entry.warnings) == ("9", "a" * 300, ())
    assert (entry.comment, entry.tree[0].variations[0][0].comment) == ("1. c4", "Ke6 {why} 2. c4")
    assert entry.tree[0].score_cp is not None
    assert written.startswith("; Клуб\n[Event")
    assert written.endswith(f"; {{Afterword}}\n{forfeit}\n")
    assert (done.returncode, len(done.stderr.splitlines())) == (1, 4)


def test_the_command_shows_its_progress_on_a_terminal():
    screen, terminal = pty.openpty()
    termios.tcsetwinsize(terminal, (24, 100))
    written = subprocess.check_output([*COMMAND, "-"], input=b"1. e4 e5 *", stderr=terminal)
    shown = os.read(screen, 1 << 16)
    os.close(screen)
    os.close(terminal)
    assert b"2/2" in shown
    assert b"white=" in shown
    assert next(read_pgn(written)).game.history_san == ("e4", "e5")
