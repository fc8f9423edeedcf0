"""Arrays for the compiled loops."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

_CACHE_LINE = 64


def aligned(values: NDArray[Any]) -> NDArray[Any]:
    """A copy that starts on a cache line. NumPy also asks for huge pages, if it is large."""
    space = np.empty(values.nbytes + _CACHE_LINE, np.uint8)
    start = -space.ctypes.data % _CACHE_LINE
    copy = space[start : start + values.nbytes].view(values.dtype).reshape(values.shape)
    copy[...] = values
    return copy
