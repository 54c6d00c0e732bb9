"""SMOTE (Chawla et al., 2002): new rows on the lines between neighbours of one class."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from idsbench._runtime.progress import stage
from idsbench._runtime.threads import thread_map
from idsbench.balancing.plan import Plan, RealRows
from idsbench.engines.neighbours import nearest
from idsbench.splits.stratify import Rows, rows_by_class

MANY_SEEDS = 8192
"""Classes run side by side. Past this, one class's search is worth dividing too."""


class _Draw(NamedTuple):
    """One class's random choices."""

    members: Rows
    seeds: Rows
    """Positions among the members, which take turns."""
    k: int
    choice: Rows
    """Per synthetic row, which of its seed's neighbours it lies toward."""


def synthesise(
    real: RealRows, rows: Rows, extra: NDArray[np.int64], k_neighbors: int, n_jobs: int | None
) -> Plan:
    """Keeps `rows`, and adds `extra` synthetic rows to each class."""
    draws = [
        _draw(rows[positions], count, k_neighbors, real.rng)
        for positions, count in zip(rows_by_class(real.y[rows]), extra, strict=True)
        if count
    ]
    with stage("Synthesising rows", len(draws)) as advance:

        def pair_up(draw: _Draw) -> tuple[Rows, Rows]:
            members, seeds, k, choice = draw
            points = real.scaled(members)
            threads = n_jobs if len(seeds) > MANY_SEEDS else 1
            neighbours = members[nearest(points, points[seeds], k + 1, threads)]
            turn = np.arange(len(choice)) % len(seeds)
            advance(1)
            return members[seeds][turn], neighbours[turn, choice]

        origin, partner = map(np.concatenate, zip(*thread_map(pair_up, draws, n_jobs), strict=True))
    gap = real.rng.random(len(origin), np.float32)
    far = gap > 0.5
    return Plan(
        np.concatenate([rows, np.where(far, partner, origin)]),
        np.where(far, origin, partner),
        np.minimum(gap, 1 - gap),
    )


def _draw(members: Rows, count: int, k_neighbors: int, rng: np.random.Generator) -> _Draw:
    # Every real row seeds equally many, and the remainder is drawn without repeats.
    seeds = rng.permutation(len(members))[:count]
    k = min(k_neighbors, len(members) - 1)
    # Neighbour 0 is the row itself, which is all that a class of one row has.
    return _Draw(members, seeds, k, rng.integers(min(k, 1), k + 1, count))
