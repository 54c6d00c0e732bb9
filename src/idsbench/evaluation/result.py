"""Everything that one job found out."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from functools import cached_property
from statistics import fmean
from typing import Any

import numpy as np
from numpy.typing import NDArray

from idsbench._runtime.errors import UserError
from idsbench.config.job import Job
from idsbench.evaluation import breakdowns
from idsbench.evaluation.metrics import Confusion, roc_auc
from idsbench.evaluation.predictions import Predictions
from idsbench.evaluation.thresholds import Thresholds
from idsbench.features.encoding import Feature
from idsbench.features.training_set import TrainingSet
from idsbench.models.attack_score import attack_scores
from idsbench.models.base import Classifier, Diagnostics
from idsbench.splits.audit import SET_ASIDE
from idsbench.splits.split import Split

HEADLINE = {
    "unseen_detection_macro": "unseen detection",
    "f1_macro": "macro-F1",
    "balanced_accuracy": "balanced accuracy",
    "accuracy": "accuracy",
    "mcc": "MCC",
    "detection_rate": "detection rate",
    "false_alarm_rate": "false alarms",
    "attack_roc_auc": "attack AUC",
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
        return self.predictions.confusion()

    @cached_property
    def level_confusions(self) -> dict[str, Confusion]:
        made, confusions = self.predictions, {}
        for level, predicted in made.levels.items():
            truth, classes = self.split.dataset.labels.at(level)
            classes = made.classes if level == self.split.level else classes
            confusions[level] = Confusion.of(truth[made.rows], predicted, classes, made.benign)
        return confusions

    @cached_property
    def thresholds(self) -> Thresholds | None:
        """Where there are probabilities, and both benign rows and attacks to test."""
        made, benign = self.predictions, self.split.benign
        if benign is None or np.isnan(made.probabilities[0, 0]):
            return None
        scores, is_attack = attack_scores(made.probabilities, benign), made.truth != benign
        if self.split.audit.left_out:
            rows = ~is_attack | made.of_left_out(self.split)
            scores, is_attack = scores[rows], is_attack[rows]
        return Thresholds.of(scores, is_attack) if 0 < is_attack.sum() < len(scores) else None

    @cached_property
    def left_out_rates(self) -> dict[str, float]:
        """Under `eval=unseen`, each attack's detection rate."""
        left_out = self.split.audit.left_out
        return breakdowns.left_out_rates(self.predictions, self.split) if left_out else {}

    @cached_property
    def windows(self) -> list[dict[str, float]]:
        """Under `eval=temporal`, the scores over time."""
        return breakdowns.window_scores(self.predictions, self.split)

    @property
    def repeats(self) -> int:
        """How often each test row was predicted."""
        return len(self.split.audit.left_out) or 1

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
                "support": int(self.confusion.support[row]) // self.repeats,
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
            "test_rows": len(self.predictions.rows) // self.repeats,
            "test_rows_in_train": split.audit.test_rows_in_train,
            "features": len(split.audit.features),
            "classes": len({*fits[0].sizes_before, *self.by_class}),
            "fit_seconds": sum(fit.seconds for fit in fits),
            "predict_seconds": self.predictions.seconds,
        }
        scores = self.confusion.scores() | (self.thresholds.scores() if self.thresholds else {})
        scores |= breakdowns.new_attack_scores(self.predictions, split.benign)
        scores |= breakdowns.new_row_scores(self.predictions) | self._level_scores()
        if self.left_out_rates:
            scores["unseen_detection_macro"] = fmean(self.left_out_rates.values())
        return scores | counts | self.diagnostics.metrics

    @property
    def curves(self) -> dict[str, list[float]]:
        curves = dict(self.diagnostics.curves)
        if self.split.fold_count > 1:
            curves["fold_f1_macro"] = breakdowns.fold_scores(self.predictions)
        if self.windows:
            curves |= {f"window_{k}": [w[k] for w in self.windows] for k in breakdowns.OVER_TIME}
        return curves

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
        budget = self.trained and getattr(self.trained[0], "false_alarm_budget", None)
        if budget and (rate := self.metrics.get("false_alarm_rate", 0)) > 2 * budget:
            found.append(
                f"False alarms are over twice the budget: {rate:.4f} on the test rows, against "
                f"{budget:g}. Their benign traffic may be unlike training's."
            )
        if budget and (self.predictions.predicted == self.split.benign).all():
            found.append(
                "No test row is an alert under the budget. A model whose scores tie, as a single "
                "tree's do, may have no threshold within it."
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
