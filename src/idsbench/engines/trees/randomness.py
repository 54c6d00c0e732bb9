"""Random numbers for kernels: SplitMix64, whose whole state is one integer."""

import numpy as np

from idsbench._runtime.kernels import kernel
from idsbench.engines.trees.arrays import unsigned


@kernel
def draw_below(bound: int, state: np.uint64) -> tuple[np.int64, np.uint64]:
    """A number from 0 to `bound - 1`, and the next state. `bound` is at most 2**32."""
    state += unsigned(0x9E3779B97F4A7C15)
    mixed = (state ^ state >> unsigned(30)) * unsigned(0xBF58476D1CE4E5B9)
    mixed = (mixed ^ mixed >> unsigned(27)) * unsigned(0x94D049BB133111EB)
    return np.int64((mixed >> unsigned(32)) * unsigned(bound) >> unsigned(32)), state
