"""A room's game as PGN."""

from datetime import UTC, datetime

from chess_rules import PgnNode, Termination, write_pgn
from chess_service.rooms.room import Room

_TERMINATIONS = {
    None: "Unterminated",
    Termination.TIMEOUT: "Time forfeit",
    Termination.ADJUDICATION: "Adjudication",
}


def pgn_of(room: Room) -> str:
    game, clock = room.game, room.clock
    tags = {colour.title(): player.name for colour, player in room.players.items() if player.name}
    if wall_ms := room.starts_wall_ms or room.created_wall_ms:
        tags["Date"] = f"{datetime.fromtimestamp(wall_ms / 1000, UTC):%Y.%m.%d}"
    tags["TimeControl"] = f"{clock.initial_s}+{clock.increment_s}" if clock else "-"
    termination = _TERMINATIONS.get(game.status.termination, "Normal")
    tags["Termination"] = "Abandoned" if room.is_aborted else termination
    if not clock:
        return write_pgn(game, tags)
    times_ms = (None,) * room.given_plies + clock.times_ms
    moves = zip(game.history, times_ms, strict=True)
    return write_pgn(game, tags, tree=[PgnNode(uci=uci, clock_ms=ms) for uci, ms in moves])
