"""Explanations as CSV tables and pictures, by file name."""

from collections.abc import Sequence

import numpy as np
from matplotlib.colors import LinearSegmentedColormap
from numpy.typing import NDArray

from idsbench._runtime.plain_text import csv_text
from idsbench.evaluation import canvas
from idsbench.evaluation.explanations.checks import RANDOM_COLUMN, strongest_first
from idsbench.evaluation.explanations.explained_rows import Sample
from idsbench.evaluation.explanations.explainers import Effects

PICTURED_ROWS = 6
PICTURED_FEATURES = 15


def of_every_class(
    sample: Sample, classes: Sequence[str], effects: Effects, unit: str
) -> dict[str, bytes]:
    """`effects` is by row, feature and class."""
    views = {
        "by_class": (f"Mean absolute effects on {len(effects)} test rows", np.abs(effects).mean(0)),
        f"row_{sample.rows[0]}_by_class": (f"Effects on row {sample.rows[0]}", effects[0]),
    }
    made = {}
    for name, (title, values) in views.items():
        order = strongest_first(np.abs(values).sum(axis=1))
        table = [[sample.features[feature], *values[feature].tolist()] for feature in order]
        made[f"{name}.csv"] = csv_text([["feature", *classes], *table]).encode()
        shown = order[:PICTURED_FEATURES]
        names = [sample.features[feature] for feature in shown]
        made[f"{name}.png"] = _squares(title, unit, names, classes, values[shown])
    return made


def of_random_column(
    features: Sequence[str], importance: NDArray[np.float64], unit: str, caption: str
) -> dict[str, bytes]:
    names = [*features, RANDOM_COLUMN]
    order = strongest_first(importance).tolist()
    ranks = {feature: rank for rank, feature in enumerate(order, start=1)}
    table = [[ranks[feature], names[feature], importance[feature]] for feature in order]
    noise = len(features)
    shown = list(dict.fromkeys([*order[:PICTURED_FEATURES], noise]))
    return {
        "random_column.csv": csv_text([["rank", "feature", "importance"], *table]).encode(),
        "random_column.png": _bars(
            f"A column of random numbers ranks {ranks[noise]} of {len(names)}",
            caption,
            [f"{names[feature]}, rank {ranks[feature]}" for feature in shown],
            importance[shown],
            f"mean absolute effect on the {unit}",
            orange=np.array(shown) == noise,
        ),
    }


def of_all_rows(sample: Sample, effects: Effects, unit: str, caption: str) -> dict[str, bytes]:
    sizes, predicted = np.abs(effects), np.array(sample.predicted)
    classes = sorted(set(sample.predicted))
    means = np.array([sizes.mean(axis=0), *(sizes[predicted == c].mean(axis=0) for c in classes)])
    order = strongest_first(means[0])
    header = ["feature", "importance", *(f"importance({name})" for name in classes)]
    table = [[sample.features[feature], *means[:, feature].tolist()] for feature in order]
    shown = order[:PICTURED_FEATURES]
    return {
        "global.csv": csv_text([header, *table]).encode(),
        "global.png": _bars(
            f"What decided {len(effects)} test rows",
            caption,
            [sample.features[feature] for feature in shown],
            means[0, shown],
            f"mean absolute effect on the {unit}",
            orange=np.zeros(len(shown), bool),
        ),
    }


def of_each_row(sample: Sample, effects: Effects, unit: str) -> dict[str, bytes]:
    made = {}
    table: list[list[object]] = [["row", "true", "predicted", "feature", "value", "effect"]]
    for at, order in enumerate(strongest_first(effects)):
        row, true, predicted = int(sample.rows[at]), sample.true[at], sample.predicted[at]
        facts = [(sample.features[f], sample.values[at][f], effects[at, f]) for f in order]
        table += [[row, true, predicted, *fact] for fact in facts]
        if at < PICTURED_ROWS:
            shown = effects[at, order[:PICTURED_FEATURES]]
            made[f"row_{row}.png"] = _bars(
                f"Row {row}: {'correct' if true == predicted else 'misclassified'}",
                f"True: {canvas.shorten(true)}. Predicted: {canvas.shorten(predicted)}.",
                [f"{name} = {value}" for name, value, _ in facts[: len(shown)]],
                shown,
                f"effect on the predicted class's {unit}",
                orange=shown < 0,
            )
    return made | {"local.csv": csv_text(table).encode()}


def _squares(
    title: str, unit: str, names: Sequence[str], classes: Sequence[str], values: Effects
) -> bytes:
    most, margin = np.abs(values).max(), canvas.label_width(classes)
    caption = f"On each class's {unit}, up to {most:.3g}."
    caption += " Blue is for the class, and orange against it." * bool(values.min() < 0)
    size = max(2.4, 0.27 * len(classes)), max(1.2, 0.27 * len(names))
    left = max(canvas.label_width(names), 0.75 * margin)
    axes = canvas.frame(title, caption, size, left, 0.75 * margin + 0.1)
    shades = LinearSegmentedColormap.from_list("", [canvas.ORANGE, "white", canvas.BLUE])
    edges = (np.arange(count + 1) - 0.5 for count in values.shape[::-1])
    axes.pcolormesh(*edges, values / (most or 1), cmap=shades, vmin=-1, vmax=1)
    canvas.name_rows(axes, names)
    canvas.name_columns(axes, classes)
    return canvas.png(axes)


def _bars(
    title: str,
    caption: str,
    names: Sequence[str],
    values: NDArray[np.float64],
    label: str,
    orange: NDArray[np.bool_],
) -> bytes:
    axes = canvas.bar_frame(title, caption, names, label)
    axes.barh(range(len(names)), values, color=np.where(orange, canvas.ORANGE, canvas.BLUE))
    axes.axvline(0, color="black", linewidth=0.8)
    return canvas.png(axes)
