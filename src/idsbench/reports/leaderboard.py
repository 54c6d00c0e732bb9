"""The whole store, ranked by macro-F1: one table for each task."""

import tempfile
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from statistics import fmean

from mlflow.exceptions import MlflowException

from idsbench.reports import charts
from idsbench.reports.series import Series
from idsbench.reports.statistics import ALPHA, holm, paired_p_value
from idsbench.reports.table import Cell, Picture, Report, Table, figure
from idsbench.reports.tasks import Task, tasks_of
from idsbench.tracking.store import Store

RANKED_BY = "f1_macro"
SCORES = {
    RANKED_BY: "Macro-F1",
    "false_alarm_rate": "False alarms",
    "detection_rate": "Detection",
    "accuracy": "Accuracy",
}
HEADER = ["Model", "Balancing", "Seeds", *SCORES.values(), "Fit (s)", "Against the best", "Run"]
ABOUT = (
    "Each table is one task: the same data, classes and protocol. Figures are means over seeds, "
    "± half the 95% interval where the seeds differ. Each row is tested against the best by a "
    "t-test on macro-F1, paired by seed, with Holm's correction. The last column is the row's "
    "newest run, as idsbench predict takes it."
)


def leaderboard(series: list[Series], store: Store) -> Report:
    return Report("Leaderboard", [ABOUT], [_table(task, store) for task in tasks_of(series)])


def verdicts(best: Series, others: Sequence[Series]) -> list[str]:
    """What the seeds say of each of `others` against `best`."""
    ahead = best.scores(RANKED_BY)
    gaps = [
        [ahead[seed] - score for seed, score in other.scores(RANKED_BY).items() if seed in ahead]
        for other in others
    ]
    p_values = {
        index: p
        for index, other in enumerate(others)
        if other.has_test_rows_of(best) and (p := paired_p_value(gaps[index])) is not None
    }
    adjusted = dict(zip(p_values, holm(list(p_values.values())), strict=True))

    def verdict(index: int) -> str:
        if not others[index].has_test_rows_of(best):
            return "not comparable (other test rows)"
        if len(gaps[index]) < 2:
            return f"inconclusive ({'one' if gaps[index] else 'no'} shared seed)"
        if index not in adjusted:
            return "inconclusive (seeds do not vary)"
        # With unequal seeds, the best mean can lose on the shared ones.
        side = "worse" if fmean(gaps[index]) > 0 else "better on shared seeds"
        return f"{side if adjusted[index] < ALPHA else 'inconclusive'} (p = {adjusted[index]:.2g})"

    return [verdict(index) for index in range(len(others))]


def _table(task: Task, store: Store) -> Table:
    ranked = sorted(task.methods, key=lambda series: -fmean(series.scores(RANKED_BY).values()))
    best = ranked[0]
    rows = [
        [
            *task.name_cells(series),
            figure(len(series.runs), None, 0),
            *(series.cell(metric) for metric in SCORES),
            figure(fmean(cost.values()), None, 2)
            if (cost := series.scores("fit_seconds"))
            else Cell(),
            Cell(outcome),
            Cell(series.newest.info.run_id[:8]),
        ]
        for series, outcome in zip(ranked, ["best", *verdicts(best, ranked[1:])], strict=True)
    ]
    draw = partial(_pictures, task.title, rows, best, store)
    return Table(task.title, HEADER, rows, task.remarks, draw)


def _pictures(title: str, rows: list[list[Cell]], best: Series, store: Store) -> list[Picture]:
    names = [f"{row[0].text}, {row[1].text}" for row in rows]
    shown = list(SCORES.values())[:2]
    columns = {name: [row[HEADER.index(name)] for row in rows] for name in shown}
    pictures = [charts.bars("Macro-F1 and false alarms", title, names, columns)]
    # A store can be copied without its artifacts, and its figures are still worth a page.
    with tempfile.TemporaryDirectory() as folder, suppress(MlflowException, OSError):
        file = store.client.download_artifacts(
            best.newest.info.run_id, "confusion_matrix.png", folder
        )
        pictures.append(Picture(f"Confusion matrix of {names[0]}", Path(file).read_bytes()))
    return pictures
