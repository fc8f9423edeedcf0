"""How a worker shows Gunicorn that it is alive.

Gunicorn's own way makes a temporary file for each new worker, and stops the server if it cannot.
"""

import mmap
import os
import time


class Heartbeat:
    """Stands in for `gunicorn.workers.workertmp.WorkerTmp`."""

    def __init__(self, configuration: object) -> None:
        self._time = memoryview(mmap.mmap(-1, 8)).cast("d")
        self._file = open(os.devnull, "rb")  # noqa: PTH123, SIM115  # Gunicorn sets flags on one
        self.notify()

    def notify(self) -> None:
        self._time[0] = time.monotonic()

    def last_update(self) -> float:
        return self._time[0]

    def fileno(self) -> int:
        return self._file.fileno()

    def close(self) -> None:
        self._file.close()
