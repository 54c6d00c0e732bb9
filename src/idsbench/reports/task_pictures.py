"""The pictures under one table of the leaderboard."""

import csv
import io
from collections.abc import Iterator, Sequence
from contextlib import suppress
from math import isfinite

import numpy as np
from mlflow.artifacts import load_text
from mlflow.entities import Run
from mlflow.exceptions import MlflowException

from idsbench.reports import charts, comparison_charts
from idsbench.reports.comparison_charts import MOST_LINES, Costs, Curve
from idsbench.reports.measure import FALSE_ALARMS, Measure
from idsbench.reports.series import Series
from idsbench.reports.table import Cell, Picture
from idsbench.reports.tasks import labels

MOST_ROWS = 25


def draw(title: str, ranked: list[Series], measure: Measure) -> list[Picture]:
    ranked = [series for series in ranked if series.scores(measure.key)]
    top, names = ranked[:MOST_ROWS], labels(ranked)
    caption = title + f", the first {len(top)} rows" * (len(top) < len(ranked))
    shown = [measure]
    if measure.limits == FALSE_ALARMS.limits and top[0].scores(FALSE_ALARMS.key):
        shown.append(FALSE_ALARMS)
    columns = {one.title: [one.cell(series) for series in top] for one in shown}
    pictures = []
    if len(ranked) > 1:
        pictures.append(charts.bars(" and ".join(columns), caption, names[:MOST_ROWS], columns))
    if attacks := left_out(top):
        cells = {attack.title: [attack.cell(series) for series in top] for attack in attacks}
        about = "Detection of each attack, when left out of training"
        pictures.append(charts.matrix(about, caption, names[:MOST_ROWS], cells))
    pictures += _sweeps(title, ranked, measure)
    pictures += cost_pictures(title, names, [[series] for series in ranked], measure)
    if curves := _curves(ranked, names):
        pictures.append(comparison_charts.thresholds(title, curves))
    if text := _artifact(ranked[0].newest, "confusion_matrix.csv"):
        seed = ranked[0].params["seed"]
        pictures.append(_confusion(f"{names[0]}, seed={seed}, {title}", text))
    return pictures


def left_out(methods: Sequence[Series]) -> list[Measure]:
    """The detection of each attack that `eval=unseen` left out."""
    key = "unseen_detection_rate"
    names = {safe: name for series in methods for safe, name in series.classes(key).items()}
    return [Measure(f"{key}/{safe}", names[safe]) for safe in sorted(names)]


def cost_pictures(
    caption: str, names: Sequence[str], methods: Sequence[Sequence[Series]], measure: Measure
) -> list[Picture]:
    """One, if at least two methods were timed. Each has a series for every dataset."""

    def mean(own: Sequence[Series], key: str) -> float:
        return float(np.mean([np.mean([*s.scores(key).values()] or np.nan) for s in own]))

    def each_flow(series: Series) -> float:
        flows = mean([series], "test_rows") * max(1, len(left_out([series])))
        return 1e6 * mean([series], "predict_seconds") / flows

    points = [
        Costs(name, mean(own, measure.key), fit, float(np.mean(list(map(each_flow, own)))))
        for name, own in zip(names, methods, strict=True)
        if (fit := mean(own, "fit_seconds")) > 0
    ]
    if len(points) < 2 or measure.key.endswith("_seconds"):
        return []
    return [comparison_charts.costs(measure.title, caption, points, measure.limits)]


def _sweeps(title: str, ranked: list[Series], measure: Measure) -> Iterator[Picture]:
    """For each numeric key, a line through the methods that differ in nothing else."""
    newest_first = sorted(ranked, key=lambda series: -series.newest.info.start_time)
    for key in sorted({key for series in ranked for key in series.settings}):
        groups: dict[object, dict[float, Series]] = {}
        for series in newest_first:
            if (step := _step(series, key)) is not None:
                rest = frozenset(item for item in series.settings.items() if item[0] != key)
                groups.setdefault((series.tags["task_key"], rest), {}).setdefault(step, series)
        swept = [steps for steps in groups.values() if len(steps) > 1]
        swept.sort(key=lambda steps: min(map(ranked.index, steps.values())))
        names = labels([min(steps.values(), key=lambda s: s.leak_free) for steps in swept], key)
        lines: list[tuple[str, dict[float, Cell]]] = [
            (name, {step: measure.cell(steps[step]) for step in sorted(steps)})
            for name, steps in zip(names, swept, strict=True)
        ]
        if lines:
            yield comparison_charts.sweep(measure.title, key, title, lines)


def _step(series: Series, key: str) -> float | None:
    """Where a key is unset to mean "all", the run is the end of the curve."""
    unset = {"eval.train_share": 1, "model.features": series.newest.data.metrics.get("features")}
    with suppress(TypeError, ValueError):
        if isfinite(step := float(series.settings.get(key) or unset.get(key))):  # type: ignore[arg-type]
            return step
    return None


def _curves(ranked: list[Series], names: list[str]) -> list[Curve]:
    """All of one seed where they can be, so that they are of the same test rows."""
    seed, curves = min(ranked[0].runs), []
    for series, name in zip(ranked, names, strict=True):
        run = series.runs.get(seed, series.newest)
        logged = run.data.metrics
        if "attack_roc_auc" in logged and (text := _artifact(run, "attack_curve.csv")):
            points = np.genfromtxt(io.StringIO(text), delimiter=",", names=True, ndmin=1)
            # Under eval=unseen the curve is of the left-out attacks, and detection_rate of all.
            own = (
                None if left_out([series]) else (logged[FALSE_ALARMS.key], logged["detection_rate"])
            )
            curves.append(Curve(name, points, own))
        if len(curves) == MOST_LINES:
            break
    return curves


def _confusion(caption: str, text: str) -> Picture:
    """Counts, shaded by their share of the true class."""
    (_, *names), *rows = csv.reader(io.StringIO(text, newline=""))
    counts = np.array([row[1:] for row in rows], int)
    shares = counts / counts.sum(axis=1, keepdims=True).clip(min=1)
    columns = {
        name: [Cell(f"{n:,}" * bool(n), s) for n, s in zip(*own, strict=True)]
        for name, *own in zip(names, counts.T, shares.T, strict=True)
    }
    return charts.matrix("Confusion matrix", caption, names, columns, ("True", "Predicted"))


def _artifact(run: Run, name: str) -> str | None:
    """A store can be copied without its artifacts, and its figures are still worth a page."""
    with suppress(MlflowException, OSError):
        return load_text(f"{run.info.artifact_uri}/{name}")
    return None
