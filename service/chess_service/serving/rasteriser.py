"""Makes each PNG in a process of its own.

resvg holds the GIL, so in a thread the largest picture would stop a worker for about 0.4 s. It
would also add over 30 MiB to the worker's memory.
"""

import subprocess
import sys

from chess_service.errors import Busy
from chess_service.pictures import png

# -P keeps the script's neighbours from hiding modules of the same names.
_COMMAND = (sys.executable, "-P", png.__file__)
_TIMEOUT_S = 10
_STARVED = "The machine has no room to draw a picture. Try again in a moment."


def rasterise_apart(svg: str) -> bytes:
    """Under gevent, call it in the event loop's thread: no other can start a process."""
    try:
        done = subprocess.run(_COMMAND, input=svg.encode(), capture_output=True, timeout=_TIMEOUT_S)
    except (subprocess.TimeoutExpired, BlockingIOError):
        raise Busy(_STARVED) from None
    if done.returncode < 0:  # killed, for its memory or at a shutdown
        raise Busy(_STARVED)
    if done.returncode:
        raise RuntimeError(f"resvg failed: {done.stderr.decode(errors='replace')}")
    return done.stdout
