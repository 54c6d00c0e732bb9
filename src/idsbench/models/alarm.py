"""An alert threshold that keeps to a budget of false alarms."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from idsbench._runtime.errors import UserError
from idsbench.features.training_set import TrainingSet
from idsbench.models.attack_score import attack_scores

HELD_SHARE = 0.25


@dataclass(frozen=True)
class Alarm:
    """A score above `threshold` is an alert. One that equals it is not, so ties spend nothing."""

    threshold: float
    spread: float

    @classmethod
    def within(cls, budget: float, benign_scores: NDArray[np.floating]) -> "Alarm":
        """A new benign row outranks all but k of n like it with probability (k + 1) / (n + 1)."""
        passed = math.floor(budget * (len(benign_scores) + 1) + 1e-9) - 1
        quiet = np.sort(benign_scores)[: len(benign_scores) - passed]
        return cls(float(quiet[-1]), float(quiet.std(dtype=np.float64)) or 1.0)

    def sides(self, scores: NDArray[np.floating]) -> tuple[NDArray[np.float64], ...]:
        """Benign's and attack's shares, even at the threshold.

        A logistic curve would round to 0 and 1 within a few spreads, and lose the scores' order.
        """
        excess = (scores.astype(np.float64) - self.threshold) / self.spread
        less = 0.5 / (1 + np.abs(excess))
        return np.where(excess > 0, less, 1 - less), np.where(excess > 0, 1 - less, less)


def answers_above(
    limit: float, probabilities: NDArray[np.floating], benign: int
) -> NDArray[np.intp]:
    """The likeliest attack where the attack score is above `limit`, and else benign."""
    attacks = probabilities.copy()
    attacks[:, benign] = -1
    return np.where(attack_scores(probabilities, benign) > limit, attacks.argmax(axis=1), benign)


def benign_code(data: TrainingSet) -> int:
    if data.benign is None:
        raise UserError(
            "A false-alarm budget needs benign training rows. Name their label in dataset.benign, "
            "or in the estimator's own `benign` when you call its `fit`."
        )
    return data.benign


def hold_benign_out(data: TrainingSet, budget: float) -> tuple[TrainingSet, NDArray[np.float32]]:
    """A side to fit, and real benign rows to set the threshold on."""
    is_benign = data.y == benign_code(data)
    fit, held = data.keys.holdout(data.y, HELD_SHARE, [data.seed, 4])
    held = held[is_benign[held]]
    _require_rows(budget, len(held), int(is_benign.sum()))
    if data.keys.groups is None and data.keys.times is None:  # no attack need then be given up
        fit = np.delete(np.arange(len(data.y)), held)
    return data.take(fit, "without the threshold's rows"), data.X[held]


def _require_rows(budget: float, held: int, total: int) -> None:
    needed = math.ceil(1 / budget - 1 - 1e-9)
    if held < needed:
        whole = math.ceil(needed / HELD_SHARE)
        advice = (
            f"That takes {whole:,} benign training rows, and there are {total:,}"
            if total < whole
            else f"The groups or times of the {total:,} benign training rows allow no more"
        )
        raise UserError(
            f"model.false_alarm_budget={budget:g} needs {needed:,} held-out benign rows, and has "
            f"{held:,}. {advice}. Add benign rows, or raise the budget."
        )
