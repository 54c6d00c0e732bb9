"""What keeps the kernels fast to compile and to run."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

unsigned = np.uint64
"""Numba tests every signed index for wrapping around, so hot loops index with this."""


def read_only(array: NDArray[Any]) -> NDArray[Any]:
    """Numba compiles anew for read-only input, so kernels only ever get that kind."""
    view = np.ascontiguousarray(array).view()
    view.flags.writeable = False
    return view
