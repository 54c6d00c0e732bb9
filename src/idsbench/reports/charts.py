"""Figures drawn from a table's cells."""

import io
import warnings
from collections.abc import Iterable, Mapping, Sequence
from functools import partial

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from idsbench.evaluation import canvas
from idsbench.evaluation.canvas import BLUE, GREY, ORANGE, PLAIN
from idsbench.reports.series import LEAKING
from idsbench.reports.table import Cell, Limits, Picture

Columns = Mapping[str, Sequence[Cell]]

NOT_COMPARABLE = "Not comparable"
"""How the note of a cell starts that must not be read against the published one."""


def bars(title: str, caption: str, names: Sequence[str], columns: Columns) -> Picture:
    """For each row, one bar of each column, with its interval."""
    height = max(1.2, 0.16 * (len(columns) + 0.8) * len(names))
    axes = canvas.frame(title, caption, (5.2, height), canvas.label_width(names), 0.4)
    thickness = 0.8 / len(columns)
    colours = (GREY, BLUE, ORANGE) if len(columns) > 2 else (BLUE, ORANGE)
    for index, ((label, cells), colour) in enumerate(zip(columns.items(), colours, strict=False)):
        places = np.arange(len(names)) + (index + 0.5) * thickness - 0.4
        axes.barh(places, _values(cells), thickness, color=colour, label=label)
        for place, cell in zip(places, cells, strict=True):
            if cell.value is None:
                continue
            end = max(cell.interval[1], 0)
            axes.text(end, place, f" {_short(cell)}", va="center", size=8)
        spread = [(at, *c.interval) for at, c in zip(places, cells, strict=True) if c.margin]
        if spread:
            axes.hlines(*np.transpose(spread), color="black", linewidth=1)
    axes.set_xlim(within(axes.get_xlim(), _limits(columns.values())))
    canvas.name_rows(axes, names)
    canvas.legend_above(axes)
    for text in axes.get_legend().get_texts():  # type: ignore[union-attr]
        text.set(**PLAIN)
    return picture(f"{title}: {caption}", axes)


def lines(
    title: str, caption: str, names: Sequence[str], steps: Sequence[str], columns: Columns
) -> Picture:
    """A panel for each column. The rows of one name make a line through their steps."""
    figure = Figure((10.5, 3.9), dpi=100, layout="constrained")
    figure.suptitle(f"{title}. {caption}", x=0.01, ha="left", size=11, **PLAIN)
    order = list(dict.fromkeys(steps))
    panels = figure.subplots(1, len(columns), sharey=True, squeeze=False)[0]
    for axes, (label, cells) in zip(panels, columns.items(), strict=True):
        for name in dict.fromkeys(names):
            rows = [row for row, its in enumerate(names) if its == name]
            own = [cells[row] for row in rows]
            style = "o--" if any(map(_doubtful, own)) else "o-"
            axes.plot([order.index(steps[row]) for row in rows], _values(own), style, clip_on=False)
        axes.set_title(label, **PLAIN)
        axes.set_xlim(-0.3, len(order) - 0.7)
        axes.set_xticks(range(len(order)), map(canvas.shorten, order), size=9, **PLAIN)
        axes.spines[["top", "right"]].set_visible(False)
    panels[0].set_ylim(within(panels[0].get_ylim(), _limits(columns.values())))
    labels = [canvas.shorten(name) for name in dict.fromkeys(names)]
    legend = figure.legend(
        panels[0].lines, labels, loc="outside lower center", ncols=5, frameon=False
    )
    for text in legend.get_texts():
        text.set(**PLAIN)
    return picture(f"{title}: {caption}", panels[0])


def matrix(
    title: str,
    caption: str,
    names: Sequence[str],
    columns: Columns,
    sides: tuple[str, str] = ("", ""),
) -> Picture:
    """The cells as shaded squares. `sides` says what the rows and the columns are."""
    values = np.transpose([_values(cells) for cells in columns.values()])
    low, high = _limits(columns.values())
    texts = [list(map(_square, cells)) for cells in columns.values()]
    width = 0.16 + 0.08 * max(len(text) for own in texts for text in own)
    size = max(2.4, width * len(columns)), max(1, 0.35 * len(names))
    below = 0.3 + 0.6 * canvas.label_width(list(columns))
    left = max(canvas.label_width(names) + 0.3 * bool(sides[0]), below)
    axes = canvas.frame(title, caption, size, left, below + 0.15)
    scale = (low, high) if high == 1 else (None, None)
    mesh = axes.pcolormesh(*(np.arange(n + 1) - 0.5 for n in values.shape[::-1]), values)
    mesh.set(cmap="Blues", clim=scale, edgecolor="white")
    for (row, column), shade in np.ndenumerate(np.ma.filled(mesh.norm(values), 0)):
        colour = "white" if shade > 0.6 else "black"
        axes.text(column, row, texts[column][row], ha="center", va="center", size=9, color=colour)
    canvas.name_rows(axes, names)
    axes.set_xticks(
        range(len(columns)),
        map(canvas.shorten, columns),
        rotation=35,
        ha="right",
        rotation_mode="anchor",
        **PLAIN,
    )
    axes.set_ylabel(sides[0], labelpad=72 * canvas.label_width(names) - 8)
    axes.set_xlabel(sides[1])
    axes.spines[:].set_visible(False)
    if any(text.endswith("*") for own in texts for text in own):
        axes.set_title("* Not leak-free", loc="left", size=9)
    return picture(f"{title}: {caption}", axes)


def picture(description: str, axes: Axes) -> Picture:
    return Picture(description, canvas.png(axes), partial(_pdf, axes))


def within(span: Limits, limits: Limits) -> Limits:
    return max(span[0], limits[0]), min(span[1], limits[1])


def _pdf(axes: Axes) -> bytes:
    figure, stream = axes.get_figure(root=True), io.BytesIO()
    assert figure is not None
    for heading in figure.texts:
        heading.set_visible(False)
    # Publishers refuse Matplotlib's default, Type 3 fonts.
    with warnings.catch_warnings(), matplotlib.rc_context({"pdf.fonttype": 42}):
        warnings.filterwarnings("ignore", "Glyph .* missing")
        figure.savefig(stream, format="pdf", bbox_inches="tight", metadata={"CreationDate": None})
    return stream.getvalue()


def _limits(columns: Iterable[Sequence[Cell]]) -> Limits:
    """The widest of those that the cells state."""
    stated = {cell.limits for cells in columns for cell in cells} - {Cell.limits} or {Cell.limits}
    return min(low for low, _ in stated), max(high for _, high in stated)


def _square(cell: Cell) -> str:
    if cell.value is None:
        return "\N{EN DASH}"
    text = f"{cell.value:.2f}" if cell.limits[1] == 1 else cell.parts[0]
    return text + "*" * any(note.startswith(LEAKING) for note in cell.notes)


def _short(cell: Cell) -> str:
    return cell.parts[0] + "*" * _doubtful(cell)


def _values(cells: Sequence[Cell]) -> list[float]:
    return [np.nan if cell.value is None else cell.value for cell in cells]


def _doubtful(cell: Cell) -> bool:
    return any(note.startswith(NOT_COMPARABLE) for note in cell.notes)
