"""Explanations as CSV tables and pictures, by file name."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from idsbench._runtime.plain_text import csv_text
from idsbench.evaluation import canvas
from idsbench.evaluation.explanations.checks import RANDOM_COLUMN, strongest_first
from idsbench.evaluation.explanations.explained_rows import Sample
from idsbench.evaluation.explanations.explainers import Effects

PICTURED_ROWS = 6
PICTURED_FEATURES = 15


def of_effects(sample: Sample, effects: Effects, unit: str, caption: str) -> dict[str, bytes]:
    return _global(sample, effects, unit, caption) | _local(sample, effects, unit)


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


def _global(sample: Sample, effects: Effects, unit: str, caption: str) -> dict[str, bytes]:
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


def _local(sample: Sample, effects: Effects, unit: str) -> dict[str, bytes]:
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
