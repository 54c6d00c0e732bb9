"""The pictures of one run."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import FuncFormatter, MaxNLocator, NullLocator

from idsbench.evaluation import canvas
from idsbench.evaluation.canvas import BLUE, GREY, ORANGE, PLAIN
from idsbench.evaluation.metrics import Confusion
from idsbench.evaluation.result import Result


def draw_run(result: Result, caption: str) -> dict[str, bytes]:
    confusion, fit = result.confusion, result.fits[0]
    drawn = {
        "confusion_matrix": confusion_matrix(confusion, "Confusion matrix", caption),
        "f1_by_class": f1_by_class(result.by_class, caption),
        "f1_against_support": f1_against_support(result.by_class, caption),
        "class_counts": class_counts(fit.sizes_before, fit.sizes_after, caption),
    }
    if confusion.benign is not None and confusion.support[~confusion.is_benign].any():
        drawn["attack_outcomes"] = attack_outcomes(confusion, caption)
    for level, matrix in result.level_confusions.items():
        title = f"Confusion matrix, {level} level"
        drawn[f"confusion_matrix_{level}"] = confusion_matrix(matrix, title, caption)
    panels: dict[str, dict[str, list[float]]] = {}
    for name, values in result.diagnostics.curves.items():
        panels.setdefault(name.replace("/", "_").partition("_")[0], {})[name] = values
    for word, lines in panels.items():
        drawn[f"curve_{word}"] = curves(word, lines, caption)
    return {f"{name}.png": canvas.png(axes) for name, axes in drawn.items()}


def confusion_matrix(confusion: Confusion, title: str, caption: str) -> Axes:
    names, size = confusion.classes, len(confusion.classes)
    side, margin = min(max(0.42 * size, 3.2), 28), canvas.label_width(names) + 0.3
    axes = canvas.frame(title, caption, (side, side), margin, 0.75 * margin + 0.3)
    shares = confusion.counts / confusion.support.clip(min=1)[:, None]
    edges = np.arange(size + 1) - 0.5
    axes.pcolormesh(edges, edges, shares, cmap="Blues", vmin=0, vmax=1)
    for row, column in zip(*np.nonzero(confusion.counts), strict=True):
        axes.text(
            column,
            row,
            _compact(confusion.counts[row, column]),
            ha="center",
            va="center",
            size=9 if size < 8 else 8,
            color="white" if shares[row, column] > 0.55 else "black",
        )
    canvas.name_rows(axes, names)
    slanted = {"rotation": 45, "ha": "right", "va": "top", "rotation_mode": "anchor", **PLAIN}
    for column, name in enumerate(names):
        axes.text(column, size - 0.5 + 0.06 * size / side, canvas.shorten(name), size=9, **slanted)
    axes.set_xticks([])
    axes.set_xlabel("predicted (shade: share of the true class)", labelpad=72 * 0.75 * margin - 6)
    axes.set_ylabel("true", labelpad=72 * (margin - 0.35))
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
    key_width, height = canvas.label_width(names) + 0.9, max(3.2, 0.16 * len(names))
    axes = canvas.frame("F1 against support", caption, (5.2, height), key_width + 0.4, 0.55)
    support, f1 = ([by_class[name][key] for name in names] for key in ("support", "f1"))
    axes.scatter(support, f1, s=150, color=BLUE, edgecolors="white", clip_on=False)
    for index, name in enumerate(names):
        axes.text(
            support[index],
            f1[index],
            str(index + 1),
            ha="center",
            va="center_baseline",
            size=7,
            color="white",
        )
        place = (-(key_width + 0.25) / 5.2, 1 - (index + 0.7) * 0.16 / height)
        axes.text(
            *place,
            f"{index + 1}  {canvas.shorten(name)}",
            transform=axes.transAxes,
            size=9,
            **PLAIN,
        )
    _log_rows(axes, max(support))
    axes.set(xlabel="test rows", ylabel="F1", ylim=(-0.05, 1.05))
    return axes


def attack_outcomes(confusion: Confusion, caption: str) -> Axes:
    attacks = np.flatnonzero(~confusion.is_benign & (confusion.support > 0))
    support = confusion.support[attacks]
    right = confusion.counts.diagonal()[attacks] / support
    missed = confusion.counts[attacks][:, confusion.is_benign].sum(axis=1) / support
    names = [confusion.classes[code] for code in attacks]
    axes = canvas.bar_frame(
        "What each attack was taken for", caption, names, "share of its test rows"
    )
    rows = range(len(names))
    axes.barh(rows, right, color=BLUE, label="correct")
    axes.barh(rows, missed, left=right, color=ORANGE, label="benign")
    axes.barh(rows, 1 - right - missed, left=right + missed, color=GREY, label="another attack")
    axes.set_xlim(0, 1)
    canvas.legend_above(axes)
    return axes


def class_counts(before: Mapping[str, int], after: Mapping[str, int], caption: str) -> Axes:
    names = sorted(before, key=lambda name: -before[name])
    axes = canvas.bar_frame("Training rows by class", caption, names, "rows")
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


def _log_rows(axes: Axes, most: float) -> None:
    axes.set(xscale="log", xlim=(0.7, max(most * 1.6, 11)))
    axes.xaxis.set_major_formatter(FuncFormatter(lambda value, _: _compact(value)))
    axes.xaxis.set_minor_locator(NullLocator())


def _compact(count: float) -> str:
    if count >= 999_500:
        return f"{count / 1e6:.3g}M"
    return f"{count / 1e3:.3g}k" if count >= 10_000 else f"{count:.0f}"
