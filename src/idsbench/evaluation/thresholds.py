"""Attack against benign at every threshold, whichever one the model chose."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from idsbench.evaluation.metrics import sorted_roc_auc

BUDGETS = (0.01, 0.001)
POINTS = 150


@dataclass(frozen=True)
class Thresholds:
    benign: NDArray[np.float64]
    attack: NDArray[np.float64]
    """The attack scores of either kind of row, ascending."""

    @classmethod
    def of(cls, scores: NDArray[np.float64], is_attack: NDArray[np.bool_]) -> "Thresholds":
        return cls(np.sort(scores[~is_attack]), np.sort(scores[is_attack]))

    def scores(self) -> dict[str, float]:
        scores = {
            "attack_roc_auc": sorted_roc_auc(self.attack, self.benign),
            "attack_average_precision": self._at(self.attack)["precision"].mean(),
        }
        for budget in BUDGETS:
            # An alert needs more than the first benign row past the budget, so ties spend nothing.
            limit = self.benign[-1 - int(budget * len(self.benign) + 1e-9)]
            scores[f"detection_at_false_alarms/{budget}"] = (self.attack > limit).mean()
        return {name: float(value) for name, value in scores.items()}

    def curve(self) -> dict[str, NDArray[np.float64]]:
        """From the strictest threshold down, dense enough for a log axis of false alarms."""
        alarms = np.geomspace(1, len(self.benign), POINTS).round().astype(int)
        found = np.linspace(0, len(self.attack) - 1, POINTS).astype(int)
        return self._at(np.union1d(self.benign[-alarms], self.attack[found])[::-1])

    def _at(self, thresholds: NDArray[np.float64]) -> dict[str, NDArray[np.float64]]:
        false, true = (len(x) - np.searchsorted(x, thresholds) for x in (self.benign, self.attack))
        return {
            "false_alarm_rate": false / len(self.benign),
            "detection_rate": true / len(self.attack),
            "precision": true / (true + false),
        }
