"""Figures drawn from a table's cells."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.figure import Figure

from idsbench.evaluation import canvas
from idsbench.evaluation.canvas import BLUE, GREY, ORANGE, PLAIN
from idsbench.reports.table import Cell, Picture

Columns = Mapping[str, Sequence[Cell]]

NOT_COMPARABLE = "Not comparable"
"""How the note of a cell starts that must not be read against the published one."""


def bars(title: str, caption: str, names: Sequence[str], columns: Columns) -> Picture:
    """For each row, one bar of each column, with its interval."""
    height = max(1.2, 0.16 * (len(columns) + 0.8) * len(names))
    axes = canvas.frame(title, caption, (5.2, height), canvas.label_width(names), 0.4)
    thickness = 0.8 / len(columns)
    colours = (GREY, BLUE, ORANGE) if len(columns) > 2 else (BLUE, ORANGE)
    for index, ((label, cells), colour) in enumerate(zip(columns.items(), colours, strict=True)):
        places = np.arange(len(names)) + (index + 0.5) * thickness - 0.4
        axes.barh(places, _values(cells), thickness, color=colour, label=label)
        for place, cell in zip(places, cells, strict=True):
            if cell.value is None:
                continue
            if cell.margin:
                axes.errorbar(cell.value, place, xerr=cell.margin, color="black", linewidth=1)
            end = max(cell.value + (cell.margin or 0), 0)
            text = cell.text.partition(" ")[0] + "*" * _doubtful(cell)
            axes.annotate(
                text, (end, place), (3, 0), textcoords="offset points", va="center", size=8
            )
    canvas.name_rows(axes, names)
    canvas.legend_above(axes)
    return Picture(f"{title}: {caption}", canvas.png(axes))


def lines(
    title: str, caption: str, names: Sequence[str], steps: Sequence[str], columns: Columns
) -> Picture:
    """A panel for each column. The rows of one name make a line through their steps."""
    figure = Figure((10.5, 3.9), dpi=100, layout="constrained")
    figure.suptitle(f"{title}. {caption}", x=0.01, ha="left", size=11, **PLAIN)
    order = list(dict.fromkeys(steps))
    panels = figure.subplots(1, len(columns), sharey=True)
    for axes, (label, cells) in zip(panels, columns.items(), strict=True):
        for name in dict.fromkeys(names):
            rows = [row for row, its in enumerate(names) if its == name]
            own = [cells[row] for row in rows]
            style = "o--" if any(map(_doubtful, own)) else "o-"
            axes.plot([order.index(steps[row]) for row in rows], _values(own), style)
        axes.set(title=label, xlim=(-0.3, len(order) - 0.7))
        axes.set_xticks(range(len(order)), map(canvas.shorten, order), size=9, **PLAIN)
        axes.spines[["top", "right"]].set_visible(False)
    labels = [canvas.shorten(name) for name in dict.fromkeys(names)]
    legend = figure.legend(
        panels[0].lines, labels, loc="outside lower center", ncols=5, frameon=False
    )
    for text in legend.get_texts():
        text.set(**PLAIN)
    return Picture(f"{title}: {caption}", canvas.png(panels[0]))


def _values(cells: Sequence[Cell]) -> list[float]:
    return [np.nan if cell.value is None else cell.value for cell in cells]


def _doubtful(cell: Cell) -> bool:
    return any(note.startswith(NOT_COMPARABLE) for note in cell.notes)
