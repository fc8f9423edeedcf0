"""What one process gives to all its requests."""

from collections.abc import Callable

from chess_service.meter import Meter
from chess_service.pictures import png
from chess_service.rooms.keeper import Keeper
from chess_service.rooms.stores import open_store
from chess_service.settings import Settings
from chess_service.sharing.allowance import Allowance
from chess_service.sharing.callers import Callers
from chess_service.sharing.lanes import lanes

# For the bodies and replies that a worker holds at once. Four of the largest files fit.
_MEMORY_BYTES = 24 << 20


class Host:
    """Processes that share `lock_file` share their slots for heavy work."""

    def __init__(
        self,
        settings: Settings,
        meter: Meter | None = None,
        lock_file: int | None = None,
        rasterise: Callable[[str, int], bytes] = lambda svg, niceness: png.rasterise(svg),
    ) -> None:
        self.meter = meter or Meter()
        self.rasterise = rasterise
        self.callers = Callers(settings.trusted_proxies, settings.api_keys)
        self.lanes = lanes(settings, lock_file)
        self.memory = Allowance(
            _MEMORY_BYTES, "Too many large requests are in hand. Try again in a moment."
        )
        self.streams = Allowance(
            settings.max_streams, "Too many streams are open. Try again in a moment."
        )
        url = settings.rooms
        self.rooms = Keeper(open_store(url), settings.max_rooms, self.meter) if url else None
