"""The whole store, ranked by one metric: a table for each task."""

from dataclasses import replace
from functools import partial
from statistics import fmean

from idsbench.reports import task_pictures
from idsbench.reports.cross_matrices import network_matrices
from idsbench.reports.measure import ALERTS, FALSE_ALARMS, MACRO_F1, UNSEEN, Measure, measure_for
from idsbench.reports.series import Series
from idsbench.reports.table import Cell, Report, Table, figure, listed
from idsbench.reports.tasks import NAMES, Task, labels, tasks_of
from idsbench.reports.verdicts import lead, verdicts
from idsbench.tracking.location import named_uri

USUAL = [
    MACRO_F1,
    Measure("detection_rate"),
    FALSE_ALARMS,
    ALERTS,
    Measure("attack_roc_auc"),
    Measure("accuracy"),
]
FIT = Measure("fit_seconds")
VERDICT, RUN = "Against the best", "Run"
ABOUT = (
    "Each table is one task: the same data, classes and test rows. Figures are means over seeds, "
    "± half the 95% interval where the seeds differ, or with its ends where the score's range cuts "
    "it. The best leak-free figure of a column is bold. False alerts are for each million benign "
    "flows. Each row is tested against the best by a t-test, paired by seed, with Holm's "
    "correction. The last column is the row's newest run, as idsbench predict takes it. To find "
    "it in MLflow, search for attributes.run_id LIKE '1a2b3c4d%'."
)


def leaderboard(series: list[Series], metric: str | None = None) -> Report:
    tables, passed_over = network_matrices(series, metric), []
    for task in tasks_of(series):
        measure = measure_for(metric, task.methods)
        if any(method.scores(measure.key) for method in task.methods):
            tables.append(_table(task, measure))
        else:
            passed_over.append(f"({task.title})")
    lacking = [f"Left out, since no run has {metric}: {listed(passed_over)}."] * bool(passed_over)
    return Report("Leaderboard", [ABOUT, *lacking], tables)


def _table(task: Task, measure: Measure) -> Table:
    ranked = measure.ranked(task.methods)
    leak_free = [series.leak_free for series in ranked]
    columns = {
        shown.title: shown.with_best([shown.cell(series) for series in ranked], leak_free)
        for shown in dict.fromkeys([measure, *_beside(ranked)])
    }
    columns.setdefault(FIT.title, list(map(_fit_cell, ranked)))
    said = verdicts(ranked, measure)
    rows = [
        [
            *task.name_cells[series],
            figure(len(series.runs), None, 0),
            score,
            Cell(verdict),
            *others,
            _run_cell(series),
        ]
        for series, verdict, score, *others in zip(ranked, said, *columns.values(), strict=True)
    ]
    return Table(
        task.title,
        [*NAMES, "Seeds", measure.title, VERDICT, *list(columns)[1:], RUN],
        rows,
        task.remarks,
        partial(task_pictures.draw, task.title, ranked, measure),
        lead(labels(ranked), said, measure, columns[measure.title][0].parts[0]),
        task.audit,
        screen_only=[VERDICT, RUN, *[FALSE_ALARMS.title] * (measure != FALSE_ALARMS)],
        settings=[NAMES[1], "Seeds"],
    )


def _beside(methods: list[Series]) -> list[Measure]:
    if not (attacks := task_pictures.left_out(methods)):
        return USUAL
    each = [replace(measure, name=f"Unseen {measure.name}") for measure in attacks]
    return [UNSEEN, FALSE_ALARMS, ALERTS, *each]


def _fit_cell(series: Series) -> Cell:
    seconds = series.scores(FIT.key).values()
    return figure(fmean(seconds), None, 2) if seconds else Cell()


def _run_cell(series: Series) -> Cell:
    """The link is to where `idsbench ui` serves a folder's store by default."""
    run = series.newest.info
    link = f"http://127.0.0.1:5000/#/experiments/{run.experiment_id}/runs/{run.run_id}"
    return Cell(run.run_id[:8], link="" if named_uri() else link)
