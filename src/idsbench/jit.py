"""The one way that kernels are compiled, and a clock that leaves that out."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from typing import Any

import numba
from numba.core.event import install_timer

# Numba caches beside the source, or in the user's cache folder where that is read-only.
kernel: Any = partial(numba.njit, nogil=True, cache=True, error_model="numpy")


@dataclass
class Lap:
    seconds: float = 0.0


@contextmanager
def stopwatch() -> Iterator[Lap]:
    """Times a block, without the compiling and loading of kernels that only a first job has."""
    lap, compiling, start = Lap(), list[float](), time.perf_counter()
    with install_timer("numba:compiler_lock", compiling.append):
        yield lap
    lap.seconds = time.perf_counter() - start - sum(compiling)
