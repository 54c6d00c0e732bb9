"""The one way that kernels are compiled."""

from functools import partial
from typing import Any

import numba

# Numba caches beside the source, or in the user's cache folder where that is read-only.
kernel: Any = partial(numba.njit, nogil=True, cache=True, error_model="numpy")
