"""Serves the installed package, checks that it is whole, and prints what its searches visit."""

import sys
from importlib.metadata import version
from importlib.resources import files
from pathlib import Path

sys.path.append(str(Path(__file__).parent.parent / "tests"))

from support.servers import serving

SEARCHES = [
    ("/v1/ai/move", {"moves": "e4 e5 Nf3 Nc6 Bc4", "level": 2, "seed": 1}),
    ("/v1/ai/move", {"moves": "d4 d5 c4 e6 Nc3 Nf6 Bg5 h6 Bxf6", "elo": 1400, "seed": 3}),
    ("/v1/ai/move", {"fen": "8/8/8/4k3/8/8/8/KBN5 w - - 0 1", "level": 4, "seed": 2}),
    ("/v1/ai/analysis", {"moves": "d4 d5 c4 e6 Nc3 Nf6 cxd5", "depth": 7}),
    ("/v1/ai/analysis", {"fen": "r3k2r/1P6/8/3pP3/8/2n5/1P1B4/R3K2R w KQkq d6", "depth": 4}),
]

for package in ("chess_rules", "chess_ai", "chess_service"):
    assert (files(package) / "py.typed").is_file(), package

with serving() as server:
    readiness = server.get("/readyz").json
    assert (readiness["core"], readiness["version"]) == (sys.argv[1], version("chess-service"))
    assert server.post("/v1/opening", moves="e4 c5").json["opening"]["eco"] == "B20"
    assert server.get("/v1/ai/levels?language=de").json["levels"][5]["name"] == "Meister"
    assert server.get("/play/languages/fr.json").json["forms"]["Chess"] == ["Échecs"]
    for path in ("/docs", "/docs/start.js", "/docs/swagger-ui-bundle.js", "/openapi.yaml"):
        assert server.get(path).status == 200, path
    assert server.get("/v1/board.png").body.startswith(b"\x89PNG")
    for path, members in SEARCHES:
        reply = server.post(path, **members, max_time_ms=10_000).json
        search = reply.get("lines", [reply])[0]["search"]
        assert not search["truncated"]
        print(search["nodes"], search["score_cp"], *search["pv"])
