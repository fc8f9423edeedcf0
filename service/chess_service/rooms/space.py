"""Who may add a room to a store that is filling up."""

from chess_service.rooms.stores.store import Usage

# A store counts as full with this much of its space in use. The rest is for games to grow in.
FULL_SPACE = 0.8
FULL = "The store of rooms is full."

_MODEST_ROOMS, _MODEST_PART = 10, 0.01
# Rematches go on in a full store, so a chain of them needs limits of its own.
_MOST_OF_ONE_CALLER, _MOST_OF_ALL = 0.75, 1.1


def refusal(usage: Usage, max_rooms: int, is_rematch: bool) -> str | None:
    """Why the creator whose `usage` this is cannot have one more room."""
    fullness = max(usage.rooms / max_rooms, usage.space / FULL_SPACE)
    if fullness >= 1 and not is_rematch:
        return FULL
    if usage.own_rooms <= max(_MODEST_ROOMS, _MODEST_PART * max_rooms):
        return None
    if is_rematch:
        own_part = fullness * usage.own_rooms / max(usage.rooms, 1)
        if own_part < _MOST_OF_ONE_CALLER and fullness < _MOST_OF_ALL:
            return None
    elif fullness < 0.5:
        return None
    return "The store of rooms is over half full, and this caller has made more than its share."
