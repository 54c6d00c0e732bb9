"""Everything that one job found out."""

from dataclasses import asdict, dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from idsbench.evaluation.metrics import Confusion, roc_auc
from idsbench.evaluation.predictions import Predictions
from idsbench.models.base import Diagnostics
from idsbench.splits.audit import SET_ASIDE
from idsbench.splits.split import Split

MOST_FILES = 6


@dataclass(frozen=True)
class Effort:
    """One fold's training."""

    sizes_before: dict[str, int]
    sizes_after: dict[str, int]
    """Rows by class, before and after balancing."""
    fit_seconds: float
    predict_seconds: float


@dataclass(frozen=True)
class Result:
    split: Split
    predictions: Predictions
    efforts: list[Effort]
    diagnostics: Diagnostics
    shortcut_notes: list[str]
    max_false_alarm_rate: float | None
    missing: list[str]
    """A sentence for each part of the run that failed after the scores were in."""

    @cached_property
    def confusion(self) -> Confusion:
        return self._confusion(
            self.predictions.truth, self.predictions.predicted, self.split.classes
        )

    @cached_property
    def level_confusions(self) -> dict[str, Confusion]:
        confusions = {}
        for level, predicted in self.predictions.levels.items():
            truth, classes = self.split.dataset.labels.at(level)
            confusions[level] = self._confusion(truth[self.predictions.rows], predicted, classes)
        return confusions

    @cached_property
    def by_class(self) -> dict[str, dict[str, float]]:
        """Precision, recall, F1, ROC AUC and support of each class in the test rows."""
        table = {}
        columns = self.confusion.by_class()
        for row in np.flatnonzero(self.confusion.support):
            name = self.confusion.classes[row]
            code = self.split.classes.index(name)
            table[name] = {key: float(values[row]) for key, values in columns.items()} | {
                "roc_auc": roc_auc(
                    self.predictions.probabilities[:, code], self.predictions.truth == code
                ),
                "support": int(self.confusion.support[row]),
            }
        return table

    @cached_property
    def dropped(self) -> dict[str, int]:
        return self.split.dataset.audit.dropped | self.split.audit.dropped

    @cached_property
    def metrics(self) -> dict[str, float]:
        split, efforts = self.split, self.efforts
        counts = {
            "rows_read": split.dataset.audit.rows_read,
            "rows_dropped": sum(self.dropped.values()),
            "train_rows": round(np.mean([sum(e.sizes_before.values()) for e in efforts])),
            "fit_rows": round(np.mean([sum(e.sizes_after.values()) for e in efforts])),
            "test_rows": len(self.predictions.rows),
            "test_rows_in_train": split.audit.test_rows_in_train,
            "features": len(split.audit.features),
            "classes": len({*efforts[0].sizes_before, *self.by_class}),
            "fit_seconds": sum(effort.fit_seconds for effort in efforts),
            "predict_seconds": sum(effort.predict_seconds for effort in efforts),
        }
        extras = self._unseen_scores() | self._new_row_scores() | self._level_scores()
        return self.confusion.scores() | counts | extras | self.diagnostics.metrics

    @property
    def curves(self) -> dict[str, list[float]]:
        if self.split.fold_count == 1:
            return self.diagnostics.curves
        made = self.predictions
        folds = (made.fold == number for number in np.unique(made.fold))
        scores = [
            self._confusion(made.truth[rows], made.predicted[rows], self.split.classes).scores()
            for rows in folds
        ]
        return self.diagnostics.curves | {"fold_f1_macro": [s["f1_macro"] for s in scores]}

    @property
    def notes(self) -> list[str]:
        return [*self.split.dataset.audit.notes, *self.split.audit.notes, *self.shortcut_notes]

    @property
    def complete(self) -> bool:
        return self.split.dataset.complete and not self.split.audit.sampled

    @property
    def findings(self) -> list[str]:
        """What the audit found in the data, whatever the method. Each starts with its kind."""
        read, found = self.split.dataset.audit, []
        if files := [f"{name} ({why})" for name, why in read.files_passed_over.items()]:
            more = f" and {len(files) - MOST_FILES} more" if files[MOST_FILES:] else ""
            found.append(f"Files not used: {'; '.join(files[:MOST_FILES])}{more}.")
        lost = {why: count for why, count in self.dropped.items() if why not in SET_ASIDE}
        if reasons := ", ".join(f"{count:,} {why}" for why, count in lost.items()):
            share = sum(lost.values()) / read.rows_read
            found.append(f"Rows dropped: {share:.0%} of {read.rows_read:,} ({reasons}).")
        return found + self.notes

    @property
    def warnings(self) -> list[str]:
        """What is wrong with this run alone."""
        ceiling, rate = self.max_false_alarm_rate, self.metrics.get("false_alarm_rate", 0)
        if ceiling is None or rate <= ceiling:
            return self.missing
        return [
            f"False alarms exceed the ceiling: {rate:.4f} on the test rows, against {ceiling:g}, "
            "which held on training rows.",
            *self.missing,
        ]

    def audit(self) -> dict[str, Any]:
        dataset = self.split.dataset
        return {
            "dataset": dataset.name,
            "synthetic": dataset.synthetic,
            "complete_edition": self.complete,
            "leak_free": self.split.audit.leak_free,
            **asdict(dataset.audit),
            **asdict(self.split.audit),
            "rows_kept": dataset.audit.rows_read - sum(self.dropped.values()),
            "dropped": self.dropped,
            "notes": self.notes,
            "warnings": self.warnings,
            "class_rows_before_balancing": self.efforts[0].sizes_before,
            "class_rows_after_balancing": self.efforts[0].sizes_after,
        }

    def _confusion(
        self, truth: NDArray[np.int32], predicted: NDArray[np.int32], classes: tuple[str, ...]
    ) -> Confusion:
        return Confusion.of(truth, predicted, classes, self.split.dataset.labels.benign)

    def _unseen_scores(self) -> dict[str, float]:
        made = self.predictions
        rows = made.unseen & (made.truth != self.split.benign)
        if not rows.any():
            return {}
        scores = {
            "unseen_attack_rows": float(rows.sum()),
            "unseen_attack_recall": float((made.predicted == made.truth)[rows].mean()),
        }
        if self.split.benign is not None:
            flagged = made.predicted[rows] != self.split.benign
            scores["unseen_attack_detection_rate"] = float(flagged.mean())
        return scores

    def _new_row_scores(self) -> dict[str, float]:
        made = self.predictions
        if made.repeated.all() or not made.repeated.any():
            return {}
        new = ~made.repeated
        scores = self._confusion(made.truth[new], made.predicted[new], self.split.classes).scores()
        return {f"new_rows/{name}": scores[name] for name in ("f1_macro", "accuracy")}

    def _level_scores(self) -> dict[str, float]:
        levels = self.predictions.levels
        if not levels:
            return {}
        labels = self.split.dataset.labels
        of_leaf = {
            k: np.unique(np.array(labels.names[k], object), return_inverse=True)[1] for k in levels
        }
        conflict = np.zeros(len(self.predictions.rows), bool)
        for parent, child in zip(list(levels), list(levels)[1:], strict=False):
            allowed = np.zeros((of_leaf[parent].max() + 1, of_leaf[child].max() + 1), bool)
            allowed[of_leaf[parent], of_leaf[child]] = True
            conflict |= ~allowed[levels[parent], levels[child]]
        return {"hierarchy_conflict_rate": float(conflict.mean())} | {
            f"level_{level}/{name}": value
            for level, confusion in self.level_confusions.items()
            for name, value in confusion.scores().items()
        }
