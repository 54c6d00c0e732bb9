"""Which method finds each class best: one table for each task, with the rarest class first."""

from statistics import fmean

from idsbench.reports.series import Series
from idsbench.reports.table import Cell, Report, Table, figure
from idsbench.reports.tasks import Task, tasks_of

SCORES = {"f1": "F1", "precision": "Precision", "recall": "Recall"}
HEADER = ["Class", "Test rows", "Model", "Balancing", "Seeds", *SCORES.values()]
ABOUT = (
    "The rarest class comes first, and within a class the highest F1. Figures are means over "
    "seeds, ± half the 95% interval where the seeds differ. With few test rows, the order can be "
    "chance."
)


def class_report(series: list[Series]) -> Report:
    return Report("Scores by class", [ABOUT], list(map(_table, tasks_of(series))))


def _table(task: Task) -> Table:
    classes: dict[str, list[list[Cell]]] = {}
    for series in task.methods:
        logged = {key for run in series.runs.values() for key in run.data.metrics}
        for safe in (key.removeprefix("support/") for key in logged if key.startswith("support/")):
            name, support = series.tags.get(f"class/{safe}", safe), series.scores(f"support/{safe}")
            classes.setdefault(name, []).append(
                [
                    Cell(name),
                    figure(fmean(support.values()), None, 0),
                    *task.name_cells(series),
                    figure(len(support), None, 0),
                    *(series.cell(f"{score}/{safe}") for score in SCORES),
                ]
            )
    rarest_first = sorted(classes, key=lambda name: (_value(classes[name][0], "Test rows"), name))
    rows = [
        row
        for name in rarest_first
        for row in sorted(classes[name], key=lambda row: -_value(row, "F1"))
    ]
    return Table(task.title, HEADER, rows, task.remarks)


def _value(row: list[Cell], column: str) -> float:
    return row[HEADER.index(column)].value or 0
