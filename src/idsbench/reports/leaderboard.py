"""The whole store, ranked by macro-F1: one table for each task."""

import json
import tempfile
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from statistics import fmean

from mlflow.exceptions import MlflowException

from idsbench.errors import UserError
from idsbench.reports import charts
from idsbench.reports.series import Series, code_versions, decides_scores, pooled
from idsbench.reports.statistics import ALPHA, holm, mean_and_margin, paired_p_value
from idsbench.reports.table import Cell, Picture, Report, Table, figure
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


def leaderboard(store: Store) -> Report:
    tasks: dict[str, list[Series]] = {}
    for series in pooled(store.finished_runs()):
        tasks.setdefault(series.tags["task_key"], []).append(series)
    if not tasks:
        raise UserError("The store has no finished run. `idsbench run` makes one.")
    titles = [_title(methods[0]) for methods in tasks.values()]
    tables = [
        # Two copies of a dataset can go by one name.
        _table(f"{title} (task {key[:6]})" if titles.count(title) > 1 else title, methods, store)
        for title, (key, methods) in zip(titles, tasks.items(), strict=True)
    ]
    return Report("Leaderboard", [ABOUT], sorted(tables, key=lambda table: table.title))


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


def _title(series: Series) -> str:
    dataset, protocol = _named(series, "dataset"), _named(series, "eval")
    return f"{dataset}, {series.tags['level']} level, eval={protocol}"


def _names(series: Series) -> tuple[str, str]:
    return _named(series, "model"), _named(series, "balancing")


def _named(series: Series, group: str) -> str:
    """The group's choice, and what the command line changed in it."""
    changes = [
        override.replace(f"{group}.", "", 1)
        for override in json.loads(series.tags["overrides"])
        if (key := override.lstrip("~").partition("=")[0]).startswith(f"{group}.")
        and decides_scores(key)
    ]
    return " ".join([series.params[group], *changes])


def _table(title: str, methods: list[Series], store: Store) -> Table:
    ranked = sorted(methods, key=lambda series: -fmean(series.scores(RANKED_BY).values()))
    best = ranked[0]
    outcomes = ["best", *verdicts(best, ranked[1:])]
    rows = []
    for series, outcome in zip(ranked, outcomes, strict=True):
        name, notes = _names(series), []
        if not series.leak_free:
            notes.append("Not leak-free: the run's audit.json says why.")
        if series is not next(newer for newer in methods if _names(newer) == name):
            notes.append("A newer row has this name, and other settings or code.")
        rows.append(
            [
                Cell(name[0], notes=tuple(notes)),
                Cell(name[1]),
                figure(len(series.runs), None, 0),
                *(_score(series, metric) for metric in SCORES),
                figure(fmean(series.scores("fit_seconds").values()), None, 2),
                Cell(outcome),
                Cell(series.newest.info.run_id[:8]),
            ]
        )
    remarks = [f"Split: {best.tags['split']}."]
    if best.partial_data:
        remarks.append(f"Measured on {best.partial_data}: not comparable with published figures.")
    if len(versions := code_versions(methods)) > 1:
        remarks.append(f"The rows come from {len(versions)} versions of the code.")
    return Table(title, HEADER, rows, remarks, partial(_pictures, title, rows, best, store))


def _score(series: Series, metric: str) -> Cell:
    scores = list(series.scores(metric).values())
    return figure(*mean_and_margin(scores), 4) if scores else Cell()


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
