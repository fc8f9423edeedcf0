"""One function for each fuzz target, with the inputs that it starts from. `run.py` starts this."""

import io
import json
import pickle
import sys
from pathlib import Path
from urllib.parse import quote

import atheris
from flask import Flask

with atheris.instrument_imports(include=["chess_rules", "chess_ai", "chess_service"]):
    import chess_ai
    import chess_rules
    from chess_rules import ChessError, Game, perft, read_link, write_link
    from chess_rules.links.tokens import format_digits
    from chess_service import create_blueprint
    from chess_service.api import OPERATIONS

from support import invariants

FENS = [
    "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1",
    "r3k2r/1P4P1/8/2pP4/4n3/2B2N2/p6p/R3K2R w KQkq c6 0 30",
    "1r2k1r1/pp4pp/8/8/8/8/PP4PP/1R2K1R1 b GBgb - 98 999999",
    "4k3/8/8/p1p1p1p1/P1P1P1P1/8/7P/2B1K3 w - - 0 1",
    "R6R/3Q4/1Q4Q1/4Q3/2Q4Q/Q4Q2/pp1Q4/kBNN1KB1 w - - 0 1",
    "8/8/8/4k3/8/8/8/KBN5 w - - 0 1",
]
PGNS = [
    '[A-b "é"]\n1. e4 {[%eval 0.2,9] a\n\n:{ } e5 ; b }\n;\n; c\n2. Nf3 (2. Ke3 {d}) 1-0 ; e',
    '[Event "a \\"b\\""]\n[Result "1-0"]\n\n1. e4 {[%clk 1]} e5 $1 (1... c5 (1... e6)) 2. Nf3 1-0',
    f'[Variant "Chess960"]\n[FEN "{FENS[2]}"]\n\n1... O-O ; note\n%x\n2. 0-0-0 ½-½\n\n1. d4 *',
    "{a} 1. e4!? {[%eval #-2] [%clk 0:01:02.5]} ({c} 1. d4 -- 2. {d} c4 ± ; e }\n) e5 {f {g} h} *",
    'Title 1-0\n[Round 1]\n[Site "a]\n[Result "0-0"]\n[Result "0-0"]\n\n1. e4 ) e5 {\\} i} 0-0',
    f'[FEN "{FENS[5][:-7]}KQ e6"]\n[Termination "Time forfeit"]\n1 .Ka2 (1. Kb2 [%x]) 1/2-1/2',
]
# The searches have a target of their own, and here would only wait for their deadlines.
ROUTES = [operation for operation in OPERATIONS if not operation.path.startswith("/v1/ai/")]
APP = Flask(__name__)
APP.register_blueprint(create_blueprint())
CLIENT = APP.test_client()


def text_of(data):
    return data.decode(errors="surrogateescape")


def fen(data):
    for variant in ("standard", "chess960", "free"):
        if game := invariants.game_or_none(fen=text_of(data), variant=variant, draw_rules="fide"):
            invariants.check_game(game)
            invariants.check_moves_read_back(game)
            assert perft(game, 1) == len(game.legal_moves())
            perft(game, 3)
            if not game.status.over:
                assert game.end("timeout", by="white").status.winner != "white"


def moves(data):
    for start in FENS[:3]:
        variant = "chess960" if start == FENS[2] else "standard"
        invariants.check_move(Game(start, variant=variant), text_of(data))
        for member in ("history", "moves"):
            members = {"start_fen": start, "variant": variant, member: text_of(data)}
            if game := invariants.game_or_none(**members):
                invariants.check_game(game)


def record(data):
    """Each byte plays on from, or goes back in, one of many games that share their records."""
    games = [Game(FENS[sum(data[:1]) % len(FENS)], variant="chess960", draw_rules="off")]
    for choice in data[1:300]:
        game = games[-1]
        if choice >= 250:
            game = games[choice * len(data) % len(games)]
        elif choice >= 244 or game.status.over:
            game = game.at(choice * len(data) % (len(game.history) + 1))
        else:
            legal = game.legal_moves()
            game = game.play(legal[choice % len(legal)].uci)
        games.append(game)
    for game in games[:: -len(games) // 4]:
        again = Game(**game.to_dict())
        assert (again.fen, again.status) == (game.fen, game.status)
        assert again.history_san == game.history_san
        assert pickle.loads(pickle.dumps((game, game.status))) == (game, game.status)


def pgn(data):
    invariants.check_pgn(data)


def link(data):
    """As typed, and as digits behind a right checksum, which mutation alone would never find."""
    for token in (text_of(data), format_digits((byte, 256) for byte in data)):
        try:
            game = read_link(token)
        except ChessError as error:
            invariants.check_message(error.detail)
        else:
            assert write_link(game) == token.strip()
            invariants.check_game(game)


def request(data):
    """The first byte picks the route. The rest is its body, or its query."""
    operation, sent = ROUTES[sum(data[:1]) % len(ROUTES)], data[1:]
    if "POST" in operation.methods:
        invariants.check_reply(CLIENT.post(operation.path, data=sent))
    if "GET" in operation.methods:
        invariants.check_reply(CLIENT.get(operation.path, query_string=quote(sent, safe="=&%+")))


def search(data):
    """A FEN on the first line. The bytes after it pick the moves that are played from there."""
    start, _, choices = data.partition(b"\n")
    draw_rules = ("automatic", "fide", "off")[len(choices) % 3]
    game = invariants.game_or_none(fen=text_of(start), variant="chess960", draw_rules=draw_rules)
    if not game or game.status.over:
        return
    for choice in choices[:200]:
        legal = game.legal_moves()
        if (after := game.play(legal[choice % len(legal)])).status.over:
            break
        game = after
    legal, seed = game.legal_moves(), sum(choices)
    assert chess_ai.choose_move(game, seed % 8 + 1, seed=seed, max_time_ms=10).move in legal
    assert chess_ai.choose_move(game, elo=300 + seed % 1500, max_time_ms=10).move in legal
    for line in chess_ai.analyse(game, lines=seed % 5 + 1, max_time_ms=10):
        end = Game(game.fen, moves=line.search.pv, variant="chess960", draw_rules="off")
        if 0 < abs(line.search.mate or 0) <= 3 and not line.search.truncated:
            assert end.status.termination == "checkmate"
    if seed % 8 == 2:
        commands = ["setoption name UCI_Chess960 value true", "setoption name Threads value 3"]
        commands += [f"position fen {game.fen}", "go ponder mate 5 movetime 10", "ponderhit"]
        chess_ai.serve_uci(commands, output := io.StringIO())
        assert game.validate(output.getvalue().split("bestmove ")[1].split()[0])
    if seed % 64 == 1:  # the coach has no deadline that a caller can shorten
        assert chess_ai.hint(game).move in legal
        assert chess_ai.review(game, legal[seed % len(legal)]).best in legal
    assert read_link(write_link(game)) == game


def request_seeds():
    game = {
        "history": FENS[:1],
        "draw_rules": "fide",
        "ending": {"action": "timeout", "by": "white"},
    }
    for number, operation in enumerate(ROUTES):
        yield chr(number) + json.dumps(operation.example)
        yield chr(number) + json.dumps(operation.example | game)
        yield chr(number) + "moves=e4,e5&variant=chess960&plies=true"


SEEDS = {
    fen: FENS,
    moves: [
        "1. e4 e5 2. ♘f3!? *",
        "dxc6 e.p.",
        "b7a8Q",
        "O-O-O",
        "B3d4",
        ",".join(FENS[:2]),
        "e2e4 e7e5 g1f3",
        "b7a8q",
    ],
    record: [chr(number) + "a quick brown fox" * 12 for number in range(len(FENS))],
    pgn: PGNS,
    link: [write_link(Game(each, variant="chess960")) for each in FENS] + ["\0", "\x01\x02\x03"],
    request: request_seeds(),
    search: [f"{each}\nabcdef" for each in FENS],
}

if __name__ == "__main__":
    name, corpus, *flags = sys.argv[1:]
    assert Path(chess_rules.__file__).is_relative_to(Path.cwd()), "not the sanitized build"
    (target,) = (each for each in SEEDS if each.__name__ == name)
    for number, seed in enumerate(SEEDS[target]):
        Path(corpus, f"seed-{number}").write_bytes(seed.encode())
    atheris.Setup([name, *flags], target)
    atheris.Fuzz()
