"""One 64-bit hash per row, so that duplicates are found without holding the rows."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from idsbench._runtime.kernels import kernel
from idsbench._runtime.progress import stage
from idsbench.datasets.dataset import Dataset

_MIXER = np.uint64(0x9E3779B97F4A7C15)
_MISSING = np.uint32(0xFFFFFFFF)


@kernel
def _scan(
    block: NDArray[np.float32],
    hashes: NDArray[np.uint64],
    incomplete: NDArray[np.bool_],
) -> None:
    bits = block.view(np.uint32)
    for row in range(block.shape[0]):
        state = _MIXER
        gaps = False
        for column in range(block.shape[1]):
            missing = np.isnan(block[row, column])  # NaN has many bit patterns
            gaps |= missing
            state = (state ^ np.uint64(_MISSING if missing else bits[row, column])) * _MIXER
            state ^= state >> np.uint64(29)
        hashes[row] = state
        incomplete[row] = gaps


def scan_rows(
    dataset: Dataset, names: Sequence[str]
) -> tuple[NDArray[np.uint64], NDArray[np.bool_], NDArray[np.int64]]:
    """Per row, the hash of its features and whether it has a gap; gaps per column."""
    hashes, incomplete = np.empty(len(dataset), np.uint64), np.empty(len(dataset), bool)
    gaps = np.zeros(len(names), np.int64)
    start = 0
    with stage("Looking for duplicates", len(dataset)) as advance:
        for block in dataset.blocks(names):
            rows = slice(start, start + len(block))
            _scan(block, hashes[rows], incomplete[rows])
            gaps += np.isnan(block[incomplete[rows]]).sum(axis=0)
            start += len(block)
            advance(len(block))
    return hashes, incomplete, gaps


def first_copies(hashes: NDArray[np.uint64]) -> NDArray[np.bool_]:
    return ~pd.Series(hashes, copy=False).duplicated().to_numpy()


def draw_one_each(
    hashes: NDArray[np.uint64], y: NDArray[np.int32], rng: np.random.Generator
) -> tuple[NDArray[np.bool_], int]:
    """One random row of each hash, and the number of hashes that have several classes."""
    kept = ~pd.Series(hashes, copy=False).duplicated(keep=False).to_numpy()
    shared = rng.permutation(np.flatnonzero(~kept))
    vectors, drawn = pd.factorize(hashes[shared])[0], shared[first_copies(hashes[shared])]
    kept[drawn] = True
    return kept, len(np.unique(vectors[y[shared] != y[drawn][vectors]]))


def occurs_in(values: NDArray[Any], others: NDArray[Any]) -> NDArray[np.bool_]:
    return pd.Series(values, copy=False).isin(others).to_numpy()
