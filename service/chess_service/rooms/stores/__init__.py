"""Where rooms are kept: a file for one machine, or Redis for replicas."""

from chess_service.rooms.stores.store import Store
from chess_service.settings import InvalidSetting

_SQLITE = "sqlite:///"


def open_store(url: str) -> Store:
    """It leaves nothing open across a fork."""
    try:
        return _store_at(url)
    except ValueError as error:
        raise InvalidSetting(f"The setting `rooms` (CHESS_ROOMS) {error}.") from None


def _store_at(url: str) -> Store:
    # Each client is loaded only where it is used. redis-py takes a tenth of a second.
    if url.lower().startswith(_SQLITE):
        from chess_service.rooms.stores.sqlite import SqliteStore

        return SqliteStore(url[len(_SQLITE) :])
    from chess_service.rooms.stores.redis import RedisStore

    return RedisStore(url)
