"""Cuts a route's reply down to what a language model needs, and draws its board in text."""

from typing import Any

from chess_ai import Verdict
from chess_rules import Colour, Game
from chess_rules.inner import diagram_of, read_choice
from chess_service.api.pgn import annotated_game_in
from chess_service.http.request_fields import Members

MOST_FAULTS = 10
_BEST_LINE_PLIES = 3

# These serve a board widget, a log or HTTP, or say again what another member does.
_IDLE = frozenset(["dests", "squares", "check_square", "pv", "nodes", "time_ms", "title"])
_FAULTS = (Verdict.INACCURACY, Verdict.MISTAKE, Verdict.BLUNDER)


def short(reply: Any, members: Members) -> Any:
    """A move becomes its SAN, a list of words one text, and what is null is left out."""
    match reply:
        case {"san": san, "from": _}:
            return reply.get("local_san", san)
        case dict():
            kept = (name for name in reply if name not in _IDLE and reply[name] is not None)
            return {name: short(reply[name], members) for name in kept}
        case [_, *_]:
            entries = [short(each, members) for each in reply]
            return " ".join(entries) if all(isinstance(each, str) for each in entries) else entries
    return reply


def short_game_review(reply: dict[str, Any], members: Members) -> Any:
    start = game_of(members).at(0).status
    first = 2 * start.fullmove_number + (start.turn is Colour.BLACK)
    faults = [each for each in enumerate(reply["plies"], first) if each[1]["verdict"] in _FAULTS]
    worst = dict(sorted(faults, key=lambda each: each[1]["accuracy"])[:MOST_FAULTS])
    summary = {"worst_moves": [_fault(half, worst[half], members) for half in sorted(worst)]}
    pgn = reply["pgn"] if members.keys() & {"tags", "tree"} else None
    return short(reply | summary | {"plies": None, "pgn": pgn}, members)


def _fault(half_moves: int, ply: dict[str, Any], members: Members) -> dict[str, Any]:
    number = f"{half_moves // 2}{'...' if half_moves % 2 else '.'}"
    fault: dict[str, Any] = {"move": f"{number} {short(ply['move'], members)}"}
    fault |= {name: ply[name] for name in ("verdict", "score_cp", "mate")}
    fault["best_line"] = ply["best_line"][:_BEST_LINE_PLIES]
    return fault | {"notes": [note["message"] for note in ply["notes"]]}


def game_of(members: Members) -> Game:
    """With a `tree`, the game at the end of its main line."""
    return annotated_game_in(dict(members))[0]


def board(game: Game, members: Members) -> str:
    bottom = read_choice(members.get("orientation", Colour.WHITE), Colour, "orientation")
    return f"{diagram_of(game, bottom)}\nFEN: {game.fen}"
