"""Where rooms are kept: a file for one machine, or Redis for replicas."""

from chess_service.rooms.stores.store import LIFETIME_S, Store

_SQLITE = "sqlite:///"


def open_store(url: str, lifetime_s: float = LIFETIME_S) -> Store:
    """Raises `ValueError` for a URL that can never work. It leaves nothing open across a fork."""
    # Each client is loaded only where it is used. redis-py takes a tenth of a second.
    if url.lower().startswith(_SQLITE):
        from chess_service.rooms.stores.sqlite import SqliteStore

        return SqliteStore(url[len(_SQLITE) :], lifetime_s)
    from chess_service.rooms.stores.redis import RedisStore

    return RedisStore(url, lifetime_s)
