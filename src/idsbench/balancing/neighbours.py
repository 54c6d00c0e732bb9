"""Exact nearest neighbours."""

import numpy as np
from numpy.typing import NDArray
from scipy.spatial import cKDTree

from idsbench.resources import thread_count


def nearest(
    points: NDArray[np.float32], queries: NDArray[np.float32], k: int, n_jobs: int | None
) -> NDArray[np.int64]:
    """Per query, the positions of its `k` nearest points, nearest first."""
    # Flow features are strongly correlated. Turned onto their principal axes the distances stay
    # the same, and a k-d tree can rule out far more.
    spread = points[:: max(1, len(points) // 4096)].astype(np.float64)
    spread -= spread.mean(axis=0)
    axes = np.linalg.eigh(spread.T @ spread)[1][:, ::-1]
    tree = cKDTree(points @ axes, leafsize=32, balanced_tree=False)
    return tree.query(queries @ axes, range(1, k + 1), workers=thread_count(n_jobs))[1]
