"""SMOTE (Chawla et al., 2002): new rows on the lines between neighbours of one class."""

import numpy as np
from numpy.typing import NDArray

from idsbench.balancing.neighbours import nearest
from idsbench.balancing.plan import Plan
from idsbench.console import stage
from idsbench.protocols.scaling import FlowScaler
from idsbench.protocols.stratify import Rows, rows_by_class


def synthesise(
    X: NDArray[np.floating],
    y: NDArray[np.int32],
    rows: Rows,
    extra: NDArray[np.int64],
    scaler: FlowScaler,
    k_neighbors: int,
    rng: np.random.Generator,
    n_jobs: int | None,
) -> Plan:
    """Keeps `rows`, and adds `extra` synthetic rows to each class."""
    origins, partners = [], []
    with stage("Synthesising rows", int(np.count_nonzero(extra))) as advance:
        for positions, count in zip(rows_by_class(y[rows]), extra, strict=True):
            if count == 0:
                continue
            members = rows[positions]
            # Every real row seeds equally many, and the remainder is drawn without repeats.
            seeds = rng.permutation(len(members))[:count]
            turn = np.arange(count) % len(seeds)
            points = scaler.transform(X.take(members, axis=0))
            k = min(k_neighbors, len(members) - 1)
            neighbours = nearest(points, points[seeds], k + 1, n_jobs)
            # Column 0 is the row itself, which is all that a class of one row has.
            choice = rng.integers(min(k, 1), k + 1, count)
            origins.append(members[seeds][turn])
            partners.append(members[neighbours[turn, choice]])
            advance(1)
    origin, partner = np.concatenate(origins), np.concatenate(partners)
    gap = rng.random(len(origin), np.float32)
    far = gap > 0.5
    return Plan(
        np.concatenate([rows, np.where(far, partner, origin)]),
        np.where(far, origin, partner),
        np.minimum(gap, 1 - gap),
    )
