"""Scores on parts of the test rows: new attacks, new rows, folds and windows of time."""

import numpy as np

from idsbench.evaluation.predictions import Predictions
from idsbench.splits.split import Split

WINDOWS = 10
OVER_TIME = ("f1_macro", "accuracy", "detection_rate", "false_alarm_rate")


def new_attack_scores(made: Predictions, benign: int | None) -> dict[str, float]:
    rows = made.unseen & (made.truth != benign)
    if not rows.any():
        return {}
    scores = {
        "unseen_attack_rows": float(len(np.unique(made.rows[rows]))),
        "unseen_attack_recall": float((made.predicted == made.truth)[rows].mean()),
    }
    if benign is not None:
        scores["unseen_attack_detection_rate"] = float((made.predicted[rows] != benign).mean())
    return scores


def left_out_rates(made: Predictions, split: Split) -> dict[str, float]:
    """For each attack that a fold left out, the share of its test rows that the fold flagged."""
    own = made.of_left_out(split)
    flagged = np.bincount(made.fold[own] - 1, made.predicted[own] != split.benign)
    rates = flagged / np.bincount(made.fold[own] - 1)
    return dict(sorted(zip(split.audit.left_out, rates.tolist(), strict=True)))


def new_row_scores(made: Predictions) -> dict[str, float]:
    if made.repeated.all() or not made.repeated.any():
        return {}
    scores = made.confusion(~made.repeated).scores()
    return {f"new_rows/{name}": scores[name] for name in ("f1_macro", "accuracy")}


def fold_scores(made: Predictions) -> list[float]:
    return [made.confusion(made.fold == n).scores()["f1_macro"] for n in np.unique(made.fold)]


def window_scores(made: Predictions, split: Split) -> list[dict[str, float]]:
    """Of successive equal shares of the test rows: their scores, and `start` in seconds."""
    if split.keys.times is None:
        return []
    times = split.keys.times[made.rows]
    windows = np.array_split(np.argsort(times, kind="stable"), min(WINDOWS, len(times)))
    scored = ((times[rows[0]] / 1e9, made.confusion(rows).scores()) for rows in windows)
    return [{"start": t} | {key: own.get(key, np.nan) for key in OVER_TIME} for t, own in scored]
