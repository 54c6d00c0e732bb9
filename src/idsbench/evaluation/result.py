"""Everything that one job found out."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from idsbench._runtime.errors import UserError
from idsbench.config.job import Job
from idsbench.evaluation.metrics import Confusion, roc_auc
from idsbench.evaluation.predictions import Predictions
from idsbench.features.encoding import Feature
from idsbench.features.training_set import TrainingSet
from idsbench.models.base import Classifier, Diagnostics
from idsbench.splits.audit import SET_ASIDE
from idsbench.splits.split import Split

HEADLINE = {
    "f1_macro": "macro-F1",
    "balanced_accuracy": "balanced accuracy",
    "accuracy": "accuracy",
    "mcc": "MCC",
    "detection_rate": "detection rate",
    "false_alarm_rate": "false alarms",
}
MOST_FILES = 6


@dataclass(frozen=True)
class Fit:
    """One fold's training."""

    sizes_before: dict[str, int]
    sizes_after: dict[str, int]
    """Rows by class, before and after balancing."""
    seconds: float

    @classmethod
    def of(cls, data: TrainingSet, balanced_sizes: NDArray[np.intp], seconds: float) -> "Fit":
        classes = data.levels[data.level or ""].classes
        before, after = (
            dict(zip(classes, sizes.tolist(), strict=True))
            for sizes in (np.bincount(data.y), balanced_sizes)
        )
        return cls(before, after, seconds)


@contextmanager
def sparing_scores(loss: str, missing: list[str]) -> Iterator[None]:
    """For work after a fit, whose failure must not cost the scores. It is noted in `missing`."""
    try:
        yield
    except Exception as error:
        cause = "" if isinstance(error, UserError) else f"{type(error).__name__}: "
        missing.append(f"{loss}: {cause}{' '.join(str(error).split())[:300].rstrip('.')}.")


@dataclass(frozen=True)
class Result:
    job: Job
    split: Split
    predictions: Predictions
    fits: list[Fit]
    trained: tuple[Classifier, tuple[Feature, ...], tuple[str, ...]] | None = None
    """The model, its inputs and its classes, unless it was trained outside."""
    diagnostics: Diagnostics = field(default_factory=Diagnostics)
    missing: list[str] = field(default_factory=list)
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
        table, made = {}, self.predictions
        columns = self.confusion.by_class()
        for row in np.flatnonzero(self.confusion.support):
            name = self.confusion.classes[row]
            code = self.split.classes.index(name)
            scores = made.probabilities[:, code]
            table[name] = {key: float(values[row]) for key, values in columns.items()} | {
                "roc_auc": np.nan if np.isnan(scores[0]) else roc_auc(scores, made.truth == code),
                "support": int(self.confusion.support[row]),
            }
        return table

    @cached_property
    def dropped(self) -> dict[str, int]:
        return self.split.dataset.audit.dropped | self.split.audit.dropped

    @cached_property
    def metrics(self) -> dict[str, float]:
        split, fits = self.split, self.fits
        counts = {
            "rows_read": split.dataset.audit.rows_read,
            "rows_dropped": sum(self.dropped.values()),
            "train_rows": round(np.mean([sum(f.sizes_before.values()) for f in fits])),
            "fit_rows": round(np.mean([sum(f.sizes_after.values()) for f in fits])),
            "test_rows": len(self.predictions.rows),
            "test_rows_in_train": split.audit.test_rows_in_train,
            "features": len(split.audit.features),
            "classes": len({*fits[0].sizes_before, *self.by_class}),
            "fit_seconds": sum(fit.seconds for fit in fits),
            "predict_seconds": self.predictions.seconds,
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
        return [*self.split.dataset.audit.notes, *self.split.audit.notes]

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
        found = [] if self.trained else ["Trained outside idsbench, which checked only the split."]
        ceiling = self.job.config["model"].get("max_false_alarm_rate")
        if ceiling is not None and (rate := self.metrics.get("false_alarm_rate", 0)) > ceiling:
            found.append(
                f"False alarms exceed the ceiling: {rate:.4f} on the test rows, against "
                f"{ceiling:g}, which held on training rows."
            )
        return found + self.missing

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
            "class_rows_before_balancing": self.fits[0].sizes_before,
            "class_rows_after_balancing": self.fits[0].sizes_after,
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
        of_leaf = {level: self.split.dataset.labels.codes(level)[0] for level in levels}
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
