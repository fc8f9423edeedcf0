"""Numbers that each process counts for itself, and any process can add up.

Prometheus's client can do that only through files in a folder. A worker then dies when the folder
fills up, and a new one cannot start once it has been cleaned.
"""

import logging
import mmap
import os
import threading
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

Series = tuple[str, ...]  # a name, and the values of its labels
STREAMS = ("streams",)  # the one number that ends with its process

_SUFFIX = ".chess"
_NAMES_BYTES = 256 * 1024
_MOST_SERIES = 4096
_SHEET_BYTES = _NAMES_BYTES + 8 * _MOST_SERIES
_log = logging.getLogger(__name__)


class Sheet:
    """One process's numbers: a line of text for each series, and then their values."""

    def __init__(self, memory: mmap.mmap | bytes | None = None) -> None:
        self._memory = mmap.mmap(-1, _SHEET_BYTES) if memory is None else memory
        self._values = memoryview(self._memory)[_NAMES_BYTES:].cast("d")
        self._places: dict[Series, int] = {}
        self._mutex = threading.Lock()

    def add(self, series: Series, amount: float) -> None:
        with self._mutex:
            if (place := self._places.get(series)) is None:
                place = self._places[series] = self._place_of(series)
            self._values[place] += amount

    def forget_streams(self) -> None:
        self.add(STREAMS, -dict(self.items()).get(STREAMS, 0))

    def items(self) -> Iterator[tuple[Series, float]]:
        return zip(self._series(), self._values, strict=False)

    def _names(self) -> bytes:
        return self._memory[: self._memory.find(b"\0")]

    def _series(self) -> list[Series]:
        """Only a line that has its end is whole."""
        return [tuple(line.decode().split("\t")) for line in self._names().split(b"\n")[:-1]]

    def _place_of(self, series: Series) -> int:
        """A worker goes on with the sheet of the one that it replaces."""
        known = self._series()
        if series in known:
            return known.index(series)
        line, end = "\t".join(series).encode() + b"\n", self._names().rfind(b"\n") + 1
        if len(known) == _MOST_SERIES - 1 or end + len(line) >= _NAMES_BYTES:
            return _MOST_SERIES - 1  # which has no name, and so is never read
        memoryview(self._memory)[end : end + len(line) + 1] = line + b"\0"
        return len(known)


class Tallies:
    """The sheets of a server's workers, in memory that they inherit from their parent."""

    def __init__(self, sheets: int = 1) -> None:
        self.sheets = [Sheet() for _ in range(sheets)]
        self.own = self.sheets[0]

    def add(self, series: Series, amount: float = 1) -> None:
        self.own.add(series, amount)

    def totals(self) -> dict[Series, float]:
        totals: dict[Series, float] = defaultdict(float)
        for series, value in self._items():
            totals[series] += value
        return totals

    def _items(self) -> Iterator[tuple[Series, float]]:
        return (item for sheet in self.sheets for item in sheet.items())


class _TalliesInFolder(Tallies):
    """For workers that may have no parent of ours. Each keeps its sheet in a file."""

    def __init__(self, folder: Path) -> None:
        super().__init__()
        self._folder = folder
        self._pid = 0

    def add(self, series: Series, amount: float = 1) -> None:
        if self._pid != os.getpid():
            self._pid = os.getpid()
            self.own = self._new_sheet()
        self.own.add(series, amount)

    def _new_sheet(self) -> Sheet:
        """The file is written out, since a hole in it would kill the process on a full disk."""
        try:
            with (self._folder / f"{self._pid}{_SUFFIX}").open("w+b") as file:
                file.write(bytes(_SHEET_BYTES))
                file.flush()
                return Sheet(mmap.mmap(file.fileno(), _SHEET_BYTES))
        except OSError as error:
            _log.warning("Other workers cannot report this one's metrics: %s", error)
            return Sheet()

    def _items(self) -> Iterator[tuple[Series, float]]:
        yield from self.own.items()
        for path in self._folder.glob(f"*{_SUFFIX}"):
            with suppress(OSError):
                if (pid := int(path.stem)) != self._pid and len(
                    content := path.read_bytes()
                ) == _SHEET_BYTES:
                    is_alive = _is_alive(pid)
                    yield from (
                        each for each in Sheet(content).items() if is_alive or each[0] != STREAMS
                    )


def tallies_of_another_server() -> Tallies:
    folder = os.environ.get("PROMETHEUS_MULTIPROC_DIR")
    return _TalliesInFolder(Path(folder)) if folder else Tallies()


def _is_alive(pid: int) -> bool:
    with suppress(OSError):
        os.kill(pid, 0)
        return True
    return False
