import os
import signal
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest

from chess_service.serving.rasteriser import rasterise_apart
from support.servers import serving, wait_for


def children_of(parent):
    """Those that have become the rasteriser, at the niceness for a caller who is alone."""
    listing = subprocess.check_output(["ps", "-Aww", "-o", "pid=,ppid=,args="], text=True)
    rows = (line.split() for line in listing.splitlines() if line.endswith("png.py 5"))
    return [int(pid) for pid, ppid, *_ in rows if int(ppid) == parent]


def test_a_picture_that_hangs_holds_up_nothing_else_and_its_death_is_survived():
    with serving() as server, ThreadPoolExecutor(1) as pool:
        (worker,) = server.worker_ids()
        drawing, found = pool.submit(server.get, "/v1/board.png?size=2048"), []
        wait_for(lambda: found.extend(children_of(worker)) or found)
        os.kill(found[0], signal.SIGSTOP)
        for path in ("/healthz", "/v1/board.svg"):
            assert server.get(path).status == 200
        assert server.post("/v1/ai/move", level=5).status == 200
        assert not drawing.done()
        os.kill(found[0], signal.SIGKILL)
        assert drawing.result().json["code"] == "busy"
        assert server.get("/v1/board.png?size=1024").body.endswith(b"IEND\xaeB`\x82")


def test_a_failure_is_reported_with_its_cause():
    with pytest.raises(RuntimeError, match="ValueError"):
        rasterise_apart("no drawing", 0)
