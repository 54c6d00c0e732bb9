"""How suspect a flow is, from any model's probabilities."""

import numpy as np
from numpy.typing import NDArray

UNKNOWN_ATTACK = "Unknown attack"
"""The answer of a model whose `classes_` has one more code than its training rows had."""


def attack_scores(probabilities: NDArray[np.floating], benign: int) -> NDArray[np.float64]:
    """The probability of any attack. Where the benign one rounds to 1, the others still tell."""
    scores = 1 - probabilities[:, benign].astype(np.float64)
    faint = np.flatnonzero(scores < 1e-4)
    scores[faint] = np.delete(probabilities[faint], benign, axis=1).sum(axis=1, dtype=np.float64)
    return scores
