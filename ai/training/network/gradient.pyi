import numpy as np
from numpy.typing import NDArray

from training.network.strips import Strips

_Floats = NDArray[np.float32]

class Gradient:
    def __init__(
        self, rows: _Floats, biases: _Floats, row_slopes: _Floats, bias_slopes: _Floats
    ) -> None: ...
    def add(self, batch: Strips) -> float: ...
