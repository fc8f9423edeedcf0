"""A fixed amount of something, such as memory or streams, that nobody waits for."""

import threading
from collections import Counter
from collections.abc import Hashable
from dataclasses import dataclass
from typing import Protocol

from chess_service.errors import Busy
from chess_service.sharing.callers import Caller


class Holder(Hashable, Protocol):
    @property
    def caller(self) -> Caller: ...

    def give_way(self) -> None:
        """Soon frees what it holds. It must not wait."""


@dataclass(slots=True)
class _Share:
    thing: Hashable
    size: int = 0


class Allowance:
    def __init__(self, size: int, refusal: str) -> None:
        self._left = size
        self._refusal = refusal
        self._shares: dict[Caller, dict[Holder, _Share]] = {}  # each caller's, oldest first
        self._held: Counter[Caller] = Counter()
        self._holders: Counter[Hashable] = Counter()  # of each thing
        self._mutex = threading.Lock()

    def take(self, holder: Holder, size: int, common: Hashable = None) -> None:
        """Adds to what `holder` has, or raises `Busy`.

        What several hold in `common` is counted once. Each of those may hold nothing else.
        """
        caller, ousted = holder.caller, []
        try:
            with self._mutex:
                while (needed := 0 if common in self._holders else size) > self._left:
                    ousted.append(self._oust_for(caller, size))
                shares = self._shares.setdefault(caller, {})
                if holder not in shares:
                    shares[holder] = _Share(holder if common is None else common)
                    self._holders[shares[holder].thing] += 1
                shares[holder].size += size
                self._held[caller] += size
                self._left -= needed
        finally:
            for each in ousted:
                each.give_way()

    def give_back(self, holder: Holder) -> None:
        """All that it has, if it still has anything."""
        with self._mutex:
            if holder in self._shares.get(holder.caller, ()):
                self._remove(holder)

    def _oust_for(self, caller: Caller, size: int) -> Holder:
        rival = max(self._held, key=self._held.__getitem__, default=caller)
        holds = self._held[caller]
        # But for a newcomer, the asker must end up with less, or two would take from each other.
        if rival == caller or (holds and self._held[rival] <= holds + size):
            raise Busy(self._refusal)
        oldest = next(iter(self._shares[rival]))
        self._remove(oldest)
        return oldest

    def _remove(self, holder: Holder) -> None:
        caller = holder.caller
        share = self._shares[caller].pop(holder)
        self._held[caller] -= share.size
        if not self._shares[caller]:
            del self._shares[caller], self._held[caller]
        self._holders[share.thing] -= 1
        if not self._holders[share.thing]:
            del self._holders[share.thing]
            self._left += share.size
