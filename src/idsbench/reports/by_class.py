"""Which method finds each class best: one table for each task, with the rarest class first."""

from collections import Counter
from statistics import fmean

from idsbench.reports.measure import Measure
from idsbench.reports.series import Series
from idsbench.reports.table import Cell, Report, Table, figure, listed
from idsbench.reports.tasks import NAMES, Task, labels, tasks_of

SCORES = {"f1": "F1", "precision": "Precision", "recall": "Recall"}
HEADER = ["Class", *NAMES, "Test rows", "Seeds", *SCORES.values()]
ABOUT = (
    "The rarest class comes first, and within a class the highest F1. Figures are means over "
    "seeds, ± half the 95% interval where the seeds differ, or with its ends where the score's "
    "range cuts it. With few test rows, the order can be chance."
)


def class_report(series: list[Series]) -> Report:
    return Report("Scores by class", [ABOUT], list(map(_table, tasks_of(series))))


def _table(task: Task) -> Table:
    classes: dict[tuple[str, str], list[Series]] = {}
    for series in task.methods:
        for safe, name in series.classes("support").items():
            classes.setdefault((name, safe), []).append(series)
    label = dict(zip(task.methods, labels(task.methods), strict=True))
    rows, wins = [], Counter[str]()
    for name, safe in sorted(classes, key=lambda c: (_support(classes[c][0], c[1]), c)):
        measures = [Measure(f"{score}/{safe}") for score in SCORES]
        ranked = measures[0].ranked(classes[name, safe])
        leak_free = [series.leak_free for series in ranked]
        columns = [m.with_best([m.cell(series) for series in ranked], leak_free) for m in measures]
        for series, *scores in zip(ranked, *columns, strict=True):
            counts = _support(series, safe), len(series.scores(f"support/{safe}"))
            sizes = (figure(count, None, 0) for count in counts)
            rows.append([Cell(name), *task.name_cells[series], *sizes, *scores])
            wins[label[series]] += scores[0].best and bool(scores[0].value)
    lead = _lead(+wins, len(classes))
    settings = [NAMES[1], "Seeds"]
    return Table(task.title, HEADER, rows, task.remarks, list, lead, task.audit, settings=settings)


def _support(series: Series, safe: str) -> float:
    return fmean(series.scores(f"support/{safe}").values())


def _lead(wins: Counter[str], classes: int) -> str:
    if not wins:
        return "No two leak-free methods can be compared, so none is called the best."
    most = max(wins.values())
    first = [name for name, count in wins.items() if count == most]
    return (
        f"{listed(first)} {'each have' if first[1:] else 'has'} the best F1 on {most} of "
        f"{classes} classes. These leads are not tested."
    )
