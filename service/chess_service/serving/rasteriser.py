"""Makes each PNG in a process of its own.

resvg holds the GIL, so in a thread the largest picture would stop a worker for about 0.4 s. It
would also add over 30 MiB to the worker's memory.
"""

import os
import subprocess
import sys
from pathlib import Path

from chess_service.errors import Busy
from chess_service.pictures import png

_TIMEOUT_S = 10
_STARVED = "The machine has no room to draw a picture. Try again in a moment."


def rasterise_apart(svg: str, niceness: int) -> bytes:
    """Under gevent, call it in the event loop's thread: no other can start a process."""
    if not (python := _interpreter()):
        return png.rasterise(svg)
    # -P keeps the script's neighbours from hiding modules of the same names. A server may have
    # found resvg by a setting of its own, which the child knows nothing of.
    command = (python, "-P", png.__file__, str(niceness))
    environment = os.environ | {"PYTHONPATH": png.FOUND_IN}
    try:
        done = subprocess.run(
            command, input=svg.encode(), env=environment, capture_output=True, timeout=_TIMEOUT_S
        )
    except (subprocess.TimeoutExpired, BlockingIOError):
        raise Busy(_STARVED) from None
    if done.returncode < 0:  # killed, for its memory or at a shutdown
        raise Busy(_STARVED)
    if done.returncode:
        raise RuntimeError(f"resvg failed: {done.stderr.decode(errors='replace')}")
    return done.stdout


def _interpreter() -> Path | None:
    """In a server that embeds Python, such as uWSGI, `sys.executable` is that server."""
    if Path(sys.executable).name.startswith("python"):
        return Path(sys.executable)
    installed = Path(sys.exec_prefix, "bin", "python{}.{}".format(*sys.version_info))
    return installed if installed.is_file() else None
