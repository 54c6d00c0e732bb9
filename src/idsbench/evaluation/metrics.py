"""Scores, as fractions. Macro averages are over the classes present in the test rows."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from idsbench.engines.f1 import confusion_counts, f1_by_class, macro_f1


@dataclass(frozen=True)
class Confusion:
    counts: NDArray[np.int64]
    """True class by predicted class."""
    classes: tuple[str, ...]
    benign: str | None
    numbers: NDArray[np.intp]
    """Each class's place among all of the dataset's, from 1."""

    @classmethod
    def of(
        cls,
        truth: NDArray[np.integer],
        predicted: NDArray[np.integer],
        classes: tuple[str, ...],
        benign: str | None,
    ) -> "Confusion":
        """Leaves out classes that are neither present nor predicted."""
        counts = confusion_counts(truth, predicted, len(classes))
        used = np.flatnonzero(counts.sum(axis=0) + counts.sum(axis=1))
        names = tuple(classes[code] for code in used)
        return cls(counts[np.ix_(used, used)], names, benign, used + 1)

    @property
    def support(self) -> NDArray[np.int64]:
        return self.counts.sum(axis=1)

    @property
    def is_benign(self) -> NDArray[np.bool_]:
        return np.array([name == self.benign for name in self.classes])

    def by_class(self) -> dict[str, NDArray[np.float64]]:
        right, called = self.counts.diagonal(), self.counts.sum(axis=0)
        return {
            "precision": right / called.clip(min=1),
            "recall": right / self.support.clip(min=1),
            "f1": f1_by_class(right, called, self.support),
        }

    def scores(self) -> dict[str, float]:
        by_class, present = self.by_class(), self.support > 0
        shares = self.counts / self.counts.sum()
        true_share, called_share = shares.sum(axis=1), shares.sum(axis=0)
        accuracy, chance = self.counts.trace() / self.counts.sum(), true_share @ called_share
        spread = np.sqrt(_impurity(self.support) * _impurity(self.counts.sum(axis=0)))
        scores = {
            f"{name}_macro": by_class[name][present].mean() for name in ("precision", "recall")
        }
        scores["f1_macro"] = macro_f1(self.counts.diagonal(), self.counts.sum(axis=0), self.support)
        scores |= {f"{name}_weighted": values @ true_share for name, values in by_class.items()}
        gaps = np.abs(self.numbers[:, None] - self.numbers)
        scores |= {
            "accuracy": accuracy,
            "balanced_accuracy": scores["recall_macro"],
            "mcc": (accuracy - chance) / spread if spread > 0 else 0.0,
            "kappa": (accuracy - chance) / (1 - chance) if chance < 1 else 0.0,
            # The raw multi-class paper's. They depend on the order of the classes.
            "class_number_rmse": np.sqrt((shares * gaps**2).sum()),
            "class_number_mape": (shares * gaps / self.numbers[:, None]).sum(),
        }
        if self.benign is not None:
            flagged = self.counts[:, ~self.is_benign].sum(axis=1)
            for name, rows in (
                ("detection_rate", ~self.is_benign),
                ("false_alarm_rate", self.is_benign),
            ):
                if self.support[rows].any():
                    scores[name] = flagged[rows].sum() / self.support[rows].sum()
        return {name: float(value) for name, value in scores.items()}


def roc_auc(scores: NDArray[np.floating], positive: NDArray[np.bool_]) -> float:
    """The chance that a row of the class outscores another row; ties count half."""
    return sorted_roc_auc(np.sort(scores[positive]), np.sort(scores[~positive]))


def sorted_roc_auc(inside: NDArray[np.floating], outside: NDArray[np.floating]) -> float:
    """The same, from the ascending scores of the class's rows and of the others."""
    if not len(inside) or not len(outside):
        return float("nan")
    beaten = np.searchsorted(outside, inside, "left") + np.searchsorted(outside, inside, "right")
    return float(beaten.sum() / (2 * len(inside) * len(outside)))


def _impurity(sizes: NDArray[np.int64]) -> float:
    """From whole numbers, so that a single class gives exactly zero."""
    return float(1 - np.square(sizes / sizes.sum()).sum())
