"""Scores by class with a panel for each method, as in the raw multi-class paper's figures."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from idsbench.evaluation import canvas
from idsbench.evaluation.canvas import BLUE, GREY, ORANGE, PLAIN
from idsbench.reports.charts import picture
from idsbench.reports.table import Picture

Panel = Mapping[str, Sequence[float]]
"""By class: its score, its test rows, its recall, and the share of it that was called benign."""
BESIDE_THE_SCORE = ("support", "recall", "share_called_benign")
ACROSS = 3


def panels(kind: str, title: str, score: str, drawn: Mapping[str, Panel]) -> Picture:
    """`kind` is a value of `table.panels`."""
    classes = sorted({name for panel in drawn.values() for name in panel})
    values = [np.array([p.get(name, [np.nan] * 4) for name in classes]) for p in drawn.values()]
    if kind == "outcomes":  # the benign class has no such share
        attacks = ~np.isnan(values)[:, :, 3].all(axis=0)
        classes, values = np.array(classes)[attacks].tolist(), [own[attacks] for own in values]
    across = min(ACROSS, len(drawn))
    down = -(-len(drawn) // across)
    height = 2.8 if kind == "against_support" else 0.8 + 0.16 * len(classes)
    figure = Figure((2.5 + 2.8 * across, 0.7 + height * down), dpi=100, layout="constrained")
    figure.suptitle(title, x=0.01, ha="left", size=11, wrap=True, **PLAIN)
    grid = figure.subplots(down, across, sharex=True, sharey=True, squeeze=False)
    for axes, name, own in zip(grid.flat, drawn, values, strict=False):
        axes.set_title(canvas.shorten(name), size=10, **PLAIN)
        axes.spines[["top", "right"]].set_visible(False)
        axes.tick_params(labelsize=8, labelbottom=True)
        if kind == "against_support":
            axes.scatter(own[:, 1], own[:, 0], s=18, color=BLUE, clip_on=False)
            axes.set(xscale="log", xlabel="test rows", ylim=(0, 1))
            axes.set_ylabel(score, **PLAIN)
        elif kind == "outcomes":
            right, benign = own[:, 2], own[:, 3]
            parts = {
                "correct": right,
                "called benign": benign,
                "another attack": 1 - right - benign,
            }
            _stack(axes, classes, parts)
        else:
            _stack(axes, classes, {score: own[:, 0]})
    for axes in grid.flat[len(drawn) :]:
        axes.remove()
    if (keyed := grid[0, 0].get_legend_handles_labels())[0]:
        figure.legend(*keyed, loc="outside lower center", ncols=3, frameon=False)
    return picture(title, grid[0, 0])


def _stack(axes: Axes, classes: Sequence[str], parts: Mapping[str, np.ndarray]) -> None:
    places, left = range(len(classes)), np.zeros(len(classes))
    for (label, shares), colour in zip(parts.items(), (BLUE, ORANGE, GREY), strict=False):
        axes.barh(places, shares, left=left, color=colour, label=label)
        left = left + shares
    axes.set_yticks(places, map(canvas.shorten, classes), **PLAIN)
    axes.set(xlim=(0, 1), ylim=(max(len(classes), 1) - 0.5, -0.5))
