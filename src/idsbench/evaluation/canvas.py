"""What every picture shares."""

import io
import warnings
from collections.abc import Sequence
from typing import Any

import matplotlib
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.transforms import offset_copy
from PIL import Image

BLUE, ORANGE, GREEN, GREY = "#0072B2", "#E69F00", "#009E73", "#999999"
"""From the Okabe-Ito palette, which colour-blind readers can tell apart."""
PLAIN: dict[str, Any] = {"parse_math": False}
"""For text from users' files, where a dollar sign is no formula."""
INCHES_PER_LETTER = 0.075
HEADING, RIGHT_MARGIN = 0.85, 0.7


def shorten(name: str) -> str:
    name = " ".join(name.split())
    return name if len(name) <= 44 else f"{name[:26]}…{name[-16:]}"


def label_width(names: Sequence[str]) -> float:
    return 0.25 + INCHES_PER_LETTER * max(len(shorten(name)) for name in names)


def frame(title: str, caption: str, size: tuple[float, float], left: float, bottom: float) -> Axes:
    """Axes of `size` inches. The margins are given: automatic layout would draw it all twice."""
    width = max(left + size[0] + RIGHT_MARGIN, 0.3 + 0.068 * len(caption), 0.3 + 0.1 * len(title))
    height = bottom + size[1] + HEADING
    figure = Figure((width, height), dpi=100)
    figure.text(0.15 / width, 1 - 0.28 / height, title, size=12, weight="bold", **PLAIN)
    figure.text(0.15 / width, 1 - 0.48 / height, caption, size=9, color="#555555", **PLAIN)
    return _add_axes(figure, (left / width, bottom / height, size[0] / width, size[1] / height))


def part(axes: Axes, left: float, bottom: float, width: float, height: float) -> Axes:
    """More axes in the same picture, placed in shares of the given ones."""
    figure, box = axes.get_figure(root=True), axes.get_position()
    assert figure is not None
    corner = box.x0 + left * box.width, box.y0 + bottom * box.height
    return _add_axes(figure, (*corner, width * box.width, height * box.height))


def bar_frame(title: str, caption: str, names: Sequence[str], label: str) -> Axes:
    axes = frame(title, caption, (5.2, max(1.2, 0.27 * len(names))), label_width(names), 0.55)
    name_rows(axes, names)
    axes.set_xlabel(label)
    return axes


def name_rows(axes: Axes, names: Sequence[str]) -> None:
    """Plain text in place of ticks, which cost several times as much to draw."""
    axes.set(yticks=[], ylim=(len(names) - 0.5, -0.5))
    at = axes.get_yaxis_transform()
    for row, name in enumerate(names):
        axes.text(-0.01, row, shorten(name), transform=at, ha="right", va="center", size=9, **PLAIN)


def name_columns(axes: Axes, names: Sequence[str]) -> None:
    """As `name_rows`, slanted. They reach down 0.75 of `label_width`."""
    axes.set(xticks=[], xlim=(-0.5, len(names) - 0.5))
    at = offset_copy(axes.get_xaxis_transform(), axes.get_figure(root=True), y=-0.06)
    slanted = {"rotation": 45, "ha": "right", "va": "top", "rotation_mode": "anchor", **PLAIN}
    for column, name in enumerate(names):
        axes.text(column, 0, shorten(name), transform=at, size=9, **slanted)


def legend_above(axes: Axes, handles: Sequence[Artist] | None = None) -> None:
    axes.legend(
        handles=handles,
        loc="lower left",
        bbox_to_anchor=(0, 1),
        ncols=4,
        frameon=False,
        fontsize=9,
        borderaxespad=0,
    )


def png(axes: Axes) -> bytes:
    figure = axes.get_figure(root=True)
    assert figure is not None
    canvas = FigureCanvasAgg(figure)
    # Hinting every letter is a third of the time that a picture takes.
    with warnings.catch_warnings(), matplotlib.rc_context({"text.hinting": "no_hinting"}):
        warnings.filterwarnings("ignore", "Glyph .* missing")  # the tables keep every script
        canvas.draw()
    image = Image.frombuffer("RGBA", canvas.get_width_height(), canvas.buffer_rgba())
    stream = io.BytesIO()
    image.convert("RGB").save(stream, "png", compress_level=1)
    return stream.getvalue()


def _add_axes(figure: Figure, box: tuple[float, float, float, float]) -> Axes:
    axes = figure.add_axes(box)
    axes.spines[["top", "right"]].set_visible(False)
    axes.tick_params(labelsize=9)
    return axes
