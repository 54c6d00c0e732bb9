"""Figures that set methods against each other: by threshold, cost, setting and rank."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import Any, NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.ticker import FuncFormatter, LogLocator, NullLocator
from numpy.typing import NDArray

from idsbench.evaluation import canvas
from idsbench.evaluation.canvas import BLUE, GREEN, GREY, ORANGE, PLAIN
from idsbench.reports.charts import picture, within
from idsbench.reports.ranks import Friedman
from idsbench.reports.table import Cell, Limits, Picture

COLOURS = BLUE, ORANGE, GREEN, "#CC79A7", "#D55E00", "#56B4E9", "#000000", "#8C6D31"
MARKERS = "osD^vPX*"
"""They tell the methods apart in print without colour."""
MOST_LINES = len(COLOURS)


class Curve(NamedTuple):
    name: str
    points: NDArray[np.void]
    """The rows of attack_curve.csv."""
    own: tuple[float, float] | None
    """False alarms and detection at the model's own threshold."""


class Costs(NamedTuple):
    name: str
    score: float
    fit_seconds: float
    microseconds_per_flow: float


def thresholds(caption: str, curves: Sequence[Curve]) -> Picture:
    title, names = "Attacks against benign flows, at every threshold", [c.name for c in curves]
    left, right = _panels(title, caption, 2, names)
    marks = [curve.own[0] for curve in curves if curve.own]
    rates = np.concatenate([marks, *(curve.points["false_alarm_rate"] for curve in curves)])
    # No false alarm at all has no place on a log axis, and is drawn at its edge.
    edge = 10 ** np.floor(np.log10(rates[rates > 0].min(initial=0.01) * 0.99))
    for curve, style in zip(curves, _styles(names), strict=True):
        points = np.sort(curve.points, order=["false_alarm_rate", "detection_rate"])
        found = points["detection_rate"]
        line: dict[str, Any] = {"color": style["color"], "linewidth": 1.2, "clip_on": False}
        left.step(points["false_alarm_rate"].clip(edge), found, where="post", **line)
        if curve.own:
            left.plot(max(curve.own[0], edge), curve.own[1], **style)
            left.set_title("A mark is the model's own threshold", loc="left", size=9, pad=9)
        precision = points["precision"]
        right.step([0, *found], [precision[0], *precision], where="pre", **line)
    _logarithmic(left)
    left.set(xlim=(edge, 1), xlabel="False-alarm rate", ylabel="Detection")
    right.set(xlim=(0, 1), xlabel="Detection (recall)", ylabel="Precision")
    for axes in (left, right):
        axes.set_ylim(within((min(axes.get_ylim()[0], 0.9), 1), (0, 1)))
    _legend(left, names)
    return picture(f"{title}: {caption}, one seed", left)


def costs(score: str, caption: str, points: Sequence[Costs], limits: Limits) -> Picture:
    title, names = f"{score} against cost", [point.name for point in points]
    panels = _panels(title, caption, 2, names)
    scores, *spent = np.transpose([point[1:] for point in points])
    # Some room at the least, or a gap in the fourth decimal would fill the picture.
    room = max(0.08 * np.ptp(scores), 0.01 * np.abs(scores).max()) or 0.01
    span = scores.min() - room, scores.max() + room
    for axes, cost, unit in zip(panels, spent, ("Fit (s)", "Prediction (µs a flow)"), strict=True):
        axes.plot(cost[MOST_LINES:], scores[MOST_LINES:], ".", color=GREY, clip_on=False)
        for at, style in enumerate(_styles(names)):
            axes.plot(cost[at], scores[at], **style)
        if (timed := cost[cost > 0]).size:
            _logarithmic(axes)
            axes.set_xlim(*10 ** np.floor(np.log10([timed.min(), 10 * timed.max()])))
        axes.set(xlabel=unit, ylim=within(span, limits))
    panels[1].tick_params(labelleft=False)
    panels[0].set_ylabel(score, **PLAIN)
    _legend(panels[0], names)
    return picture(f"{title}: {caption}", panels[0])


def sweep(
    score: str, key: str, caption: str, lines: Sequence[tuple[str, dict[float, Cell]]]
) -> Picture:
    """A line for each method through the values of one key, with its 95% intervals."""
    title, names = f"{score} against {key}", [name for name, _ in lines]
    (axes,) = _panels(title, caption, 1, names)
    for (_, cells), style in zip_longest(lines, _styles(names)):
        means = np.array([cell.value for cell in cells.values()])
        if style is None:
            axes.plot(list(cells), means, color=GREY, linewidth=0.6, zorder=1)
            continue
        style["linestyle"] = "-"
        axes.plot(list(cells), means, **style)
        ends = np.transpose([cell.interval for cell in cells.values()])
        axes.fill_between(list(cells), *ends, color=style["color"], alpha=0.15, linewidth=0)
    steps = sorted({step for _, cells in lines for step in cells})
    if 0 < 20 * steps[0] <= steps[-1]:
        _logarithmic(axes)
    if len(steps) <= 8:
        axes.set_xticks(steps, [f"{step:,.6g}" for step in steps])
    axes.set_ylim(within(axes.get_ylim(), next(iter(lines[0][1].values())).limits))
    axes.set_xlabel(key, **PLAIN)
    axes.set_ylabel(score, **PLAIN)
    _legend(axes, names)
    return picture(f"{title}: {caption}", axes)


def critical_difference(
    caption: str, names: Sequence[str], ranks: Sequence[float], test: Friedman
) -> Picture:
    """Demšar's diagram of the first methods that `names` has. `ranks` has all, best first."""
    title, last, shown = "Critical-difference diagram", len(ranks), ranks[: len(names)]
    reach = [sum(not test.separates(a, b) for b in shown[at:]) + at for at, a in enumerate(shown)]
    groups = [(at, end - 1) for at, end in enumerate(reach) if end > max([at + 1, *reach[:at]])]
    half = (len(names) + 1) // 2
    depth = 0.5 * len(groups) + half + 0.5
    texts = [f"{canvas.shorten(n)} ({rank:.2f})" for n, rank in zip(names, shown, strict=True)]
    margin = 0.8 + canvas.label_width(names)
    axes = canvas.frame(title, caption, (3.6 + margin, 0.22 * (depth + 2)), margin, 0.3)
    box = axes.get_position()  # the names at the right and the ruler above need room outside it
    axes.set_position(box.shrunk(3.6 / (3.6 + margin), depth / (depth + 2)))
    axes.set(xlim=(1, last), ylim=(depth, 0), yticks=[], xticks=range(1, last + 1, 1 + last // 13))
    axes.xaxis.tick_top()
    axes.spines[:].set_visible(False)
    axes.spines["top"].set_visible(True)
    line: dict[str, Any] = {"color": "black", "linewidth": 0.8, "clip_on": False}
    for at, (text, rank) in enumerate(zip(texts, shown, strict=True)):
        row = 0.5 * len(groups) + 1 + min(at, len(names) - 1 - at)
        past = 0.03 * (last - 1)
        end, side = (1 - past, "right") if at < half else (last + past, "left")
        axes.plot([rank, rank, end], [0, row, row], **line)
        axes.text(end, row, f" {text} ", ha=side, va="center", size=9, **PLAIN)
    for row, ends in enumerate(groups, start=1):
        axes.plot([shown[at] for at in ends], [row / 2] * 2, color=BLUE, lw=3.5, clip_on=False)
    axes.plot([1, 1 + test.critical_difference], [-1.6] * 2, marker="|", **line)
    axes.text(1, -1.9, f"Critical difference: {test.critical_difference:.2f}", size=9)
    key = "Mean ranks, best at the left. Methods under one bar do not differ significantly."
    axes.set_xlabel(key, size=8)
    return picture(f"{title}: {caption}", axes)


def _panels(title: str, caption: str, count: int, names: Sequence[str]) -> list[Axes]:
    """Side by side, above the room for a legend."""
    rows = -(-min(len(names), MOST_LINES + 1) // _legend_columns(names))
    first = canvas.frame(title, caption, (5.8, 2.5), 0.8, 0.7 + 0.21 * rows)
    panels = [first]
    if count == 2:
        panels.append(canvas.part(first, 0.56, 0, 0.44, 1))
        first.set_position(first.get_position().shrunk(0.44, 1))
    for axes in panels:
        axes.grid(color="#e6e6e6", linewidth=0.6)
    return panels


def _legend_columns(names: Sequence[str]) -> int:
    widths = [0.25 + canvas.label_width([name]) for name in names[: MOST_LINES + 1]]
    return len(widths) if sum(widths) < 6.2 else max(1, int(6.2 / max(widths)))


def _legend(axes: Axes, names: Sequence[str]) -> None:
    texts = [canvas.shorten(name) for name in names[:MOST_LINES]]
    marks = [Line2D([], [], **style) for style in _styles(names)]
    if rest := names[MOST_LINES:]:
        texts.append(f"{len(rest)} more")
        marks.append(Line2D([], [], marker=".", linestyle="", color=GREY))
    legend = axes.legend(
        marks,
        texts,
        loc="upper left",
        bbox_to_anchor=(-0.05, -0.2),
        ncols=_legend_columns(names),
        frameon=False,
        fontsize=9,
        handletextpad=0.2,
        columnspacing=1,
    )
    for text in legend.get_texts():
        text.set(**PLAIN)


def _styles(names: Sequence[str]) -> list[dict[str, Any]]:
    """By the alphabet, so that a method looks the same in all of a study's figures."""
    shared = {"linestyle": "", "markersize": 7, "mec": "white", "mew": 0.5, "clip_on": False}
    places = np.argsort(names[:MOST_LINES], kind="stable").argsort()
    return [
        shared | {"color": COLOURS[place], "marker": MARKERS[place], "zorder": 20 - rank}
        for rank, place in enumerate(places)
    ]


def _logarithmic(axes: Axes) -> None:
    """With plain numbers and no minor ticks, which are most of a log axis's drawing time."""
    axes.set_xscale("log")
    axes.xaxis.set_major_locator(LogLocator(numticks=5))
    axes.xaxis.set_major_formatter(
        FuncFormatter(lambda x, _: np.format_float_positional(x, 9, trim="-"))
    )
    axes.xaxis.set_minor_locator(NullLocator())
