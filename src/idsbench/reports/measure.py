"""What a metric's name says of it: its title, its range, and which way is better."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from difflib import get_close_matches
from functools import cached_property
from math import inf
from statistics import fmean

from idsbench._runtime.errors import UserError
from idsbench.reports.series import Series
from idsbench.reports.statistics import ROUNDING, mean_and_margin
from idsbench.reports.table import Cell, Limits, figure

TITLES = {
    "f1_macro": "Macro-F1",
    "false_alarm_rate": "False alarms",
    "detection_rate": "Detection",
    "accuracy": "Accuracy",
    "attack_roc_auc": "Attack AUC",
    "unseen_detection_macro": "Mean unseen detection",
    "fit_seconds": "Fit (s)",
    "predict_seconds": "Prediction (s)",
    "peak_memory_mb": "Peak memory (MB)",
}
# Words in the metrics' names.
FRACTIONS = "f1 precision recall accuracy auc rate detection share stability oob"
CORRELATIONS = "mcc kappa"
COUNTS = "rows features classes support trees leaves nodes parameters bytes mb"
COSTS = "seconds microseconds error loss rmse mape"
FAULTS = "alarm conflict share"


@dataclass(frozen=True)
class Measure:
    key: str
    name: str = ""
    """In place of the usual title."""
    per: int = 1
    """A rate is shown as a count for each so many."""

    @property
    def title(self) -> str:
        return self.name or TITLES.get(self.key, self.key)

    @cached_property
    def lower_is_better(self) -> bool:
        return self._has(COUNTS, COSTS, FAULTS) and not self._has("detection")

    @cached_property
    def limits(self) -> Limits:
        if self._has(CORRELATIONS):
            return -1, 1
        if self._has(FRACTIONS):
            return 0, self.per
        return (0, inf) if self._has(COUNTS, COSTS) else (-inf, inf)

    @cached_property
    def decimals(self) -> int:
        if self.limits[1] == 1:
            return 4
        return 0 if self.per > 1 or self._has(COUNTS) else 3 if self._has("seconds") else 4

    def cell(self, series: Series, notes: tuple[str, ...] = ()) -> Cell:
        if not (scores := [self.per * score for score in series.scores(self.key).values()]):
            return Cell()
        return figure(*mean_and_margin(scores), self.decimals, notes, self.limits)

    def merit(self, value: float) -> float:
        """Higher is better."""
        return -value if self.lower_is_better else value

    def ranked(self, methods: Iterable[Series]) -> list[Series]:
        """Best first. Those that leak follow all that do not, and those without a score end it."""

        def place(series: Series) -> tuple[bool, bool, float]:
            scores = series.scores(self.key).values()
            return not scores, not series.leak_free, -self.merit(fmean(scores or [0]))

        return sorted(methods, key=place)

    def with_best(self, cells: Sequence[Cell], competing: Sequence[bool]) -> list[Cell]:
        """Marks the best of the competing cells, if there is a choice."""
        merits = {
            at: self.merit(cell.value)
            for at, cell in enumerate(cells)
            if competing[at] and cell.value is not None
        }
        bar = max(merits.values()) - ROUNDING if len(merits) > 1 else inf
        return [
            replace(cell, best=True) if merits.get(at, -inf) >= bar else cell
            for at, cell in enumerate(cells)
        ]

    def _has(self, *kinds: str) -> bool:
        """A level may come before the metric's own name, and a user's class after it."""
        own = re.sub(r"^(level_\w+|new_rows|explain)/", "", self.key).partition("/")[0]
        return not set(own.split("_")).isdisjoint(" ".join(kinds).split())


MACRO_F1, UNSEEN = Measure("f1_macro"), Measure("unseen_detection_macro")
FALSE_ALARMS = Measure("false_alarm_rate")
ALERTS = Measure(FALSE_ALARMS.key, "False alerts per million", 1_000_000)


def measure_for(metric: str | None, methods: Iterable[Series]) -> Measure:
    """The one that was asked for, or else the one that the protocol is about."""
    if metric is not None:
        return Measure(metric)
    return UNSEEN if any(series.scores(UNSEEN.key) for series in methods) else MACRO_F1


def require_logged(metric: str, everything: Sequence[Series]) -> None:
    logged = {key for series in everything for key in series.metric_keys}
    if logged and metric not in logged:
        close = get_close_matches(metric.lower(), logged, 6, 0.5)
        some = close or sorted(key for key in logged if "/" not in key)
        raise UserError(f"No run has the metric {metric!r}. Among theirs: {', '.join(some)}.")
