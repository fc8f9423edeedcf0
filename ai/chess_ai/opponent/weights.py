"""The policy network's file, whose weights are signed bytes in the order that `shape` gives."""

from functools import cache
from pathlib import Path

from chess_ai.engine.weights import WeightsFile
from chess_ai.opponent import shape

POLICY_FILE = WeightsFile(
    Path(__file__).with_name("policy.bin"),
    magic=b"CSPN",
    version=1,
    shape=(shape.POSITION_ROWS, shape.MOVE_ROWS, shape.CONTEXT, shape.FIRST, shape.SECOND),
    length=shape.WEIGHTS,
)
shipped_policy_weights = cache(POLICY_FILE.load)
