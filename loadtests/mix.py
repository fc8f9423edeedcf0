"""Who calls: assumptions that the load tests and the benchmarks share."""

import json

# The percentage of games at each level.
LEVEL_SHARES = {1: 10, 2: 15, 3: 20, 4: 25, 5: 15, 6: 9, 7: 4, 8: 2}

VISITORS = 4  # who play beside the greedy caller

_SHUFFLE = "Nf3 Nf6 Ng1 Ng8 "
_LONG_GAME = {"history": _SHUFFLE * 150, "draw_rules": "off"}
# For each lane, the path and body with which the greedy caller fills it.
SWAMPING = {
    "bulky": ("/v1/legal-moves", json.dumps(_LONG_GAME | {"plies": True})),
    "brief": ("/v1/ai/hint", json.dumps({"moves": "e4 e5"})),
    "picture": ("/v1/board.png?size=2048", None),
    "review": ("/v1/ai/game-review", json.dumps(_LONG_GAME)),
    "heavy": ("/v1/ai/analysis", json.dumps({"max_time_ms": 10_000})),
}
