"""One 64-bit hash per row, so that duplicates are found without holding the rows."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from idsbench.console import stage
from idsbench.datasets.dataset import Dataset
from idsbench.jit import kernel

_MIXER = np.uint64(0x9E3779B97F4A7C15)
_MISSING = np.uint32(0xFFFFFFFF)


@kernel
def _scan(
    block: NDArray[np.float32],
    y: NDArray[np.int32],
    hashes: NDArray[np.uint64],
    incomplete: NDArray[np.bool_],
) -> None:
    bits = block.view(np.uint32)
    for row in range(block.shape[0]):
        state = np.uint64(y[row] + 1) * _MIXER
        gaps = False
        for column in range(block.shape[1]):
            missing = np.isnan(block[row, column])  # NaN has many bit patterns
            gaps |= missing
            state = (state ^ np.uint64(_MISSING if missing else bits[row, column])) * _MIXER
            state ^= state >> np.uint64(29)
        hashes[row] = state
        incomplete[row] = gaps


def scan_rows(
    dataset: Dataset, names: Sequence[str], y: NDArray[np.int32]
) -> tuple[NDArray[np.uint64], NDArray[np.bool_], NDArray[np.int64]]:
    """Per row, the hash of its features and class and whether it has a gap; gaps per column."""
    hashes, incomplete = np.empty(len(y), np.uint64), np.empty(len(y), bool)
    gaps = np.zeros(len(names), np.int64)
    start = 0
    with stage("Looking for duplicates", len(y)) as advance:
        for block in dataset.blocks(names):
            rows = slice(start, start + len(block))
            _scan(block, y[rows], hashes[rows], incomplete[rows])
            gaps += np.isnan(block[incomplete[rows]]).sum(axis=0)
            start += len(block)
            advance(len(block))
    return hashes, incomplete, gaps


def first_copies(hashes: NDArray[np.uint64]) -> NDArray[np.bool_]:
    return ~pd.Series(hashes, copy=False).duplicated().to_numpy()


def count_shared(hashes: NDArray[np.uint64], others: NDArray[np.uint64]) -> int:
    """How many of `hashes` occur in `others`."""
    known, wanted = np.sort(others), np.sort(hashes)
    nearest = np.searchsorted(known, wanted).clip(max=len(known) - 1)
    return int((known[nearest] == wanted).sum())
