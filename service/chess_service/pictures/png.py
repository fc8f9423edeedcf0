"""Turns a drawing into a PNG. As a script it is a filter, so it imports nothing of ours."""

import os
import sys
from pathlib import Path

import resvg_py

RENDERER = f"resvg {resvg_py.__resvg_version__}"
FOUND_IN = str(Path(resvg_py.__path__[0]).parent)


def rasterise(svg: str) -> bytes:
    """resvg holds the GIL until it is done."""
    return resvg_py.svg_to_bytes(svg_string=svg, skip_system_fonts=True)


if __name__ == "__main__":
    os.nice(int(sys.argv[1]))
    sys.stdout.buffer.write(rasterise(sys.stdin.read()))
