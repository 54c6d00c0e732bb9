"""The pictures of one run."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.ticker import FuncFormatter, MaxNLocator, NullLocator
from numpy.typing import NDArray
from scipy.optimize import linear_sum_assignment

from idsbench.evaluation import canvas, detection_pictures
from idsbench.evaluation.canvas import BLUE, GREEN, GREY, ORANGE, PLAIN
from idsbench.evaluation.metrics import Confusion
from idsbench.evaluation.result import Result
from idsbench.models.attack_score import UNKNOWN_ATTACK

PANE_WIDTH, PANE_HEIGHT = 8.8, 5.6
"""MLflow's pane at 1440 by 900, in inches. It shrinks a wider picture, and cuts a taller one."""


def draw_run(result: Result, caption: str) -> dict[str, bytes]:
    confusion, fit, fits = result.confusion, result.fits[0], len(result.fits)
    summed = f": each test row {result.repeats} times, once a fit" if result.repeats > 1 else ""
    trained = "Training rows by class" + (f", in the first of {fits} fits" if fits > 1 else "")
    drawn = {
        "confusion_matrix": confusion_matrix(confusion, f"Confusion matrix{summed}", caption),
        "f1_by_class": f1_by_class(result.by_class, caption),
        "f1_against_support": f1_against_support(result.by_class, caption),
        "class_counts": class_counts(fit.sizes_before, fit.sizes_after, trained, caption),
    }
    if confusion.benign is not None and confusion.support[~confusion.is_benign].any():
        drawn["attack_outcomes"] = attack_outcomes(confusion, caption)
    if result.thresholds:
        drawn["attack_curve"] = detection_pictures.attack_curve(result, caption)
    if result.left_out_rates:
        drawn["unseen_attacks"] = detection_pictures.unseen_attacks(result, caption)
    if result.windows:
        drawn["scores_over_time"] = detection_pictures.scores_over_time(result.windows, caption)
    for level, matrix in result.level_confusions.items():
        title = f"Confusion matrix, {level} level{summed}"
        drawn[f"confusion_matrix_{level}"] = confusion_matrix(matrix, title, caption)
    panels: dict[str, dict[str, list[float]]] = {}
    for name, values in result.diagnostics.curves.items():
        panels.setdefault(name.replace("/", "_").partition("_")[0], {})[name] = values
    for word, lines in panels.items():
        drawn[f"curve_{word}"] = curves(word, lines, caption)
    return {f"{name}.png": canvas.png(axes) for name, axes in drawn.items()}


def confusion_matrix(confusion: Confusion, title: str, caption: str) -> Axes:
    """A class that is only ever predicted has no row, and its column comes last."""
    order = np.argsort(confusion.support == 0, kind="stable")
    rows = np.count_nonzero(confusion.support)
    names, counts = [confusion.classes[c] for c in order], confusion.counts[order[:rows]][:, order]
    left, bottom = canvas.label_width(names[:rows]) + 0.3, 0.75 * canvas.label_width(names) + 0.4
    around = bottom + canvas.HEADING
    width = max(3.2, min(0.42 * len(names), 6.8), 0.31 * len(names))
    height = max(min(3.2, PANE_HEIGHT - around), 0.16 * rows)
    if 0.16 * rows + around > PANE_HEIGHT:
        fitting = (height + around) * PANE_WIDTH / PANE_HEIGHT
        width = max(width, fitting - left - canvas.RIGHT_MARGIN)
    axes = canvas.frame(title, caption, (width, height), left, bottom)
    shares = counts / counts.sum(axis=1, keepdims=True)
    edges = np.arange(len(names) + 1) - 0.5
    axes.pcolormesh(edges, edges[: rows + 1], shares, cmap="Blues", vmin=0, vmax=1)
    for row, column in zip(*np.nonzero(counts), strict=True):
        axes.text(
            column,
            row,
            _compact(counts[row, column]),
            ha="center",
            va="center_baseline",
            size=min(9, 22 * width / len(names)),
            color="white" if shares[row, column] > 0.55 else "black",
        )
    canvas.name_rows(axes, names[:rows])
    canvas.name_columns(axes, names)
    axes.set_xlabel("predicted (shade: share of the true class)", labelpad=72 * (bottom - 0.35))
    axes.set_ylabel("true", labelpad=72 * (left - 0.35))
    return axes


def f1_by_class(by_class: Mapping[str, Mapping[str, float]], caption: str) -> Axes:
    names = sorted(by_class, key=lambda name: -by_class[name]["f1"])
    axes = canvas.bar_frame("F1 by class", caption, names, "F1")
    scores = [by_class[name]["f1"] for name in names]
    axes.barh(range(len(names)), scores, color=BLUE)
    for row, score in enumerate(scores):
        axes.text(score + 0.01, row, f"{score:.3f}", va="center", size=8)
    axes.set_xlim(0, 1)
    return axes


def f1_against_support(by_class: Mapping[str, Mapping[str, float]], caption: str) -> Axes:
    """Points carry numbers, and a key beside them the names, which would overlap."""
    names = sorted(by_class, key=lambda name: by_class[name]["support"])
    key_rows = math.ceil(len(names) / min(3, math.ceil(len(names) / 24)))
    key_width = canvas.label_width(names) + 0.2
    left = math.ceil(len(names) / key_rows) * key_width + 0.8
    size = 5.2, max(3.8, 0.16 * key_rows)
    axes = canvas.frame("F1 against support", caption, size, left, 0.55)
    points = np.array([[by_class[name][key] for key in ("support", "f1")] for name in names])
    _log_rows(axes, points[:, 0].max())
    axes.set(xlabel="test rows", ylabel="F1", ylim=(-0.1, 1.1), yticks=np.linspace(0, 1, 6))
    axes.spines["left"].set_bounds(0, 1)
    spots = (axes.transScale + axes.transLimits).transform(points)
    places = _free_places(spots * size, size) / size
    inside: dict[str, Any] = {"transform": axes.transAxes}
    leads = np.stack([spots, places], axis=1)
    axes.add_collection(LineCollection(list(leads), colors=GREY, lw=0.6, **inside), autolim=False)
    axes.plot(*spots.T, "o", color=BLUE, markersize=5, zorder=4, **inside)
    axes.plot(*places.T, "o", color="white", markersize=10, **inside)
    for index, (name, (x, y)) in enumerate(zip(names, places, strict=True)):
        axes.text(x, y, str(index + 1), ha="center", va="center", size=8, **inside)
        column, row = divmod(index, key_rows)
        x, y = (0.15 + column * key_width - left) / size[0], 1 - (row + 0.7) * 0.16 / size[1]
        axes.text(x, y, f"{index + 1}  {canvas.shorten(name)}", size=9, **inside, **PLAIN)
    return axes


def attack_outcomes(confusion: Confusion, caption: str) -> Axes:
    attacks = np.flatnonzero(~confusion.is_benign & (confusion.support > 0))
    support = confusion.support[attacks]
    right = confusion.counts.diagonal()[attacks] / support
    missed = confusion.counts[attacks][:, confusion.is_benign].sum(axis=1) / support
    is_unknown = np.array([name == UNKNOWN_ATTACK for name in confusion.classes])
    is_unknown &= confusion.support == 0
    unknown = confusion.counts[attacks][:, is_unknown].sum(axis=1) / support
    names = [confusion.classes[code] for code in attacks]
    axes = canvas.bar_frame(
        "What each attack was taken for", caption, names, "share of its test rows"
    )
    rows = range(len(names))
    axes.barh(rows, right, color=BLUE, label="correct")
    axes.barh(rows, missed, left=right, color=ORANGE, label="benign")
    other = 1 - right - missed - unknown
    axes.barh(rows, other, left=right + missed, color=GREY, label="another attack")
    if is_unknown.any():
        axes.barh(rows, unknown, left=1 - unknown, color=GREEN, label="unknown attack")
    axes.set_xlim(0, 1)
    canvas.legend_above(axes)
    return axes


def class_counts(
    before: Mapping[str, int], after: Mapping[str, int], title: str, caption: str
) -> Axes:
    names = sorted(before, key=lambda name: -before[name])
    axes = canvas.bar_frame(title, caption, names, "rows")
    rows = np.arange(len(names))
    axes.barh(
        rows - 0.2, [before[name] for name in names], 0.4, color=GREY, label="before balancing"
    )
    axes.barh(rows + 0.2, [after[name] for name in names], 0.4, color=BLUE, label="after")
    _log_rows(axes, max(*before.values(), *after.values()))
    canvas.legend_above(axes)
    return axes


def curves(word: str, lines: Mapping[str, Sequence[float]], caption: str) -> Axes:
    axes = canvas.frame(f"{word.capitalize()} during training", caption, (6, 3.2), 0.8, 0.55)
    for name, values in lines.items():
        axes.plot(range(1, len(values) + 1), values, marker=".", label=name)
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.set_xlabel("epoch, generation or round")
    axes.legend(fontsize=9, frameon=False)
    return axes


def _free_places(spots: NDArray[np.float64], size: tuple[float, float]) -> NDArray[np.float64]:
    """For each spot a cell of its own nearby, clear of all spots, that holds a number. Inches."""
    cell = np.array([0.23, 0.16])
    centres = (
        np.arange(step / 2, end - step / 2, step) for step, end in zip(cell, size, strict=True)
    )
    cells = np.stack(np.meshgrid(*centres), axis=-1).reshape(-1, 2)
    offsets = np.abs(cells - spots[:, None])
    covering = (offsets < cell / 2 + 0.03).all(axis=2).any(axis=0)
    return cells[linear_sum_assignment(np.square(offsets).sum(axis=2) + 100 * covering)[1]]


def _log_rows(axes: Axes, most: float) -> None:
    axes.set(xscale="log", xlim=(0.7, max(most * 1.6, 11)))
    axes.xaxis.set_major_formatter(FuncFormatter(lambda value, _: _compact(value)))
    axes.xaxis.set_minor_locator(NullLocator())


def _compact(count: float) -> str:
    if count >= 999_500:
        return f"{count / 1e6:.3g}M"
    return f"{count / 1e3:.3g}k" if count >= 10_000 else f"{count:.0f}"
