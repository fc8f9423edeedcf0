"""What each request may cost, which decides its lane and the memory that it must hold."""

from chess_ai import LEVELS
from chess_service.http.request_fields import Members
from chess_service.sharing.lanes import Effort

MIB = 1 << 20

# Up to this size a request takes a few milliseconds at most. It holds 1,000 plies.
INSTANT_BYTES = 8 * 1024
_BULKY_BYTES = 256 * 1024  # a few tenths of a second
_BRIEF_PGN_BYTES = 64 * 1024

# Writing out each ply costs several times as much as replaying it, and the three bytes of "e4 "
# become some 200 of the reply.
_PLIES_WEIGHT, _PLIES_GROWTH = 4, 70
_SHORTEST_PIECE, _LONGEST_PIECE = 64 * 1024, 5 * MIB

# Where each ply is written out, or packed into a link.
_INSTANT_PLIES = 300
_INSTANT_TOKEN_LENGTH = 256
_INSTANT_ROOMS = 4

# A search visits one or two thousand nodes in a millisecond.
_INSTANT_NODES, _BRIEF_NODES = 1000, 10_000


def effort_of(path: str, members: Members, size: int) -> Effort:
    """Of answering, and of making each piece of a reply whose length is not yet known."""
    if path.startswith("/v1/rooms"):
        return Effort.INSTANT  # each of its steps takes its own lane
    if path == "/v1/ai/game-review":
        return Effort.REVIEW
    weight = size * _PLIES_WEIGHT if _asks_for_plies(members) else size
    for_size = Effort.BULKY if weight > INSTANT_BYTES else Effort.INSTANT
    if path == "/v1/batch":
        return for_size  # however large, since it is answered entry by entry
    if size > _BULKY_BYTES:
        return Effort.HEAVY
    own = _own_effort(path, members, size)
    return for_size if own is Effort.INSTANT else own


def effort_of_replaying(size: int) -> Effort:
    """A game that takes that many bytes."""
    return effort_of("/v1/status", {}, size)


def effort_of_writing(plies: int) -> Effort:
    return Effort.BULKY if plies > _INSTANT_PLIES else Effort.INSTANT


def effort_of_showing(rooms: int) -> Effort:
    return Effort.BULKY if rooms > _INSTANT_ROOMS else Effort.INSTANT


def effort_of_opening(token: str) -> Effort:
    return Effort.BRIEF if len(token) > _INSTANT_TOKEN_LENGTH else Effort.INSTANT


def piece_of_a_batch_bytes(members: Members, size: int) -> int:
    """The most that one piece of its reply can take."""
    growth = _PLIES_GROWTH if _asks_for_plies(members) else 0
    return min(max(size * growth, _SHORTEST_PIECE), _LONGEST_PIECE)


def _own_effort(path: str, members: Members, size: int) -> Effort:
    match path:
        case "/v1/ai/move":
            return _effort_of_strength(members)
        case "/v1/ai/analysis":
            return Effort.HEAVY
        case "/v1/ai/hint" | "/v1/ai/review" | "/v1/ai/draw-offer" | "/v1/ai/endgame":
            return Effort.BRIEF
        case "/v1/pgn/import":
            return Effort.HEAVY if size > _BRIEF_PGN_BYTES else Effort.BRIEF
        case "/v1/links":
            entries = len(members.get("history", ())) + len(members.get("moves", ()))
            return Effort.BRIEF if entries > _INSTANT_PLIES else Effort.INSTANT
        case "/v1/links/{token}":
            return effort_of_opening(members["token"])
    return Effort.INSTANT


def _effort_of_strength(members: Members) -> Effort:
    """A rating between two levels counts as the stronger."""
    elo = members.get("elo", LEVELS[members["level"] - 1].elo)
    nodes = next((each for each in LEVELS if each.elo >= elo), LEVELS[-1]).nodes
    if nodes <= _INSTANT_NODES:
        return Effort.INSTANT
    return Effort.BRIEF if nodes <= _BRIEF_NODES else Effort.HEAVY


def _asks_for_plies(members: Members) -> bool:
    if "requests" not in members:
        return members.get("plies") is True
    bodies = (entry.get("body") for entry in members["requests"] if isinstance(entry, dict))
    return any(isinstance(body, dict) and body.get("plies") is True for body in bodies)
