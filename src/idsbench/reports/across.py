"""Methods by datasets in one table, with mean ranks and a test of them."""

from collections.abc import Iterator, Sequence
from functools import partial

from idsbench.reports import comparison_charts
from idsbench.reports.measure import Measure, measure_for
from idsbench.reports.ranks import Friedman, datasets_needed, friedman, ranks_of
from idsbench.reports.series import Series, with_file
from idsbench.reports.statistics import ALPHA
from idsbench.reports.table import Cell, Picture, Report, Table, counted, listed
from idsbench.reports.task_pictures import MOST_ROWS, cost_pictures
from idsbench.reports.tasks import (
    NAMES,
    Task,
    audits,
    footnotes,
    labels,
    model_names,
    pooling_remarks,
    tasks_of,
)

ABOUT = (
    "Each table is one protocol. Figures are means over seeds, ± half the 95% interval where the "
    "seeds differ, or with its ends where the score's range cuts it. The best leak-free figure of "
    "a column is bold. On each dataset the best method gets rank 1, and ties share their ranks."
)
Row = dict[str, Series]
"""One method's series, by dataset."""


def across_report(series: list[Series], metric: str | None = None) -> Report:
    tables = []
    for title, tasks in _studies(tasks_of(series, by_protocol=True)):
        measure = measure_for(metric, (method for task in tasks for method in task.methods))
        kept, repeats = _one_for_each_dataset(tasks, measure)
        if kept:
            tables.append(_table(f"{measure.title}, {title}", kept, measure, repeats))
    return Report("Methods across datasets", [ABOUT], tables)


def _studies(tasks: list[Task]) -> Iterator[tuple[str, list[Task]]]:
    """Tasks of one protocol, with each dataset at one level."""
    protocols: dict[tuple[str, bool], list[Task]] = {}
    for task in tasks:
        first = task.methods[0]
        protocols.setdefault((first.named("eval"), first.outdated), []).append(task)
    for (protocol, outdated), own in sorted(protocols.items()):
        for group in _by_level(own):
            level, *others = {_level(task) for task in group}
            title = f"{level} level, " * (not others) + f"eval={protocol}"
            yield title + ", earlier rules" * outdated, group


def _by_level(tasks: list[Task]) -> list[list[Task]]:
    """Datasets differ in their usual level, so those that ran at theirs belong together."""
    if len({(_dataset(task), _level(task)) for task in tasks}) == len(set(map(_dataset, tasks))):
        return [tasks]
    usual = [t for t in tasks if any("dataset.level" not in s.overrides for s in t.methods)]
    levels = sorted({_level(task) for task in tasks if task not in usual})
    return [usual] * bool(usual) + [[t for t in tasks if _level(t) == level] for level in levels]


def _level(task: Task) -> str:
    return task.methods[0].tags["level"]


def _dataset(task: Task) -> str:
    params = task.methods[0].params
    return with_file(params["dataset"], params.get("dataset.path"))


def _one_for_each_dataset(
    tasks: list[Task], measure: Measure
) -> tuple[dict[str, list[Series]], list[str]]:
    """The test takes datasets as independent, so of two tasks on one, the fuller is kept."""
    scored = [(task, [s for s in task.methods if s.scores(measure.key)]) for task in tasks]
    scored = [(task, methods) for task, methods in scored if methods]
    scored.sort(key=lambda item: (-len(item[1]), -item[1][0].newest.info.start_time))
    kept: dict[str, list[Series]] = {}
    taken: set[object] = set()
    repeats = []
    for task, methods in scored:
        name, content = _dataset(task), methods[0].tags["data_fingerprint"]
        # Two files of a user's own can have one name, and are still two datasets.
        if taken & (marks := {content, (name, methods[0].params.get("dataset.path"))}):
            repeats.append(f"({task.title})")
            continue
        taken |= marks
        kept[f"{name} {content[:6]}" if name in kept else name] = methods
    return dict(sorted(kept.items())), repeats


def _rows(datasets: dict[str, list[Series]]) -> list[Row]:
    """A limit on the rows of a large dataset makes no other method, unless it was swept."""

    def method(series: Series, with_limits: bool) -> frozenset[tuple[str, str]]:
        items = series.settings.items()
        return frozenset(i for i in items if with_limits or not i[0].startswith("dataset."))

    swept = any(
        len({method(s, True) for s in own}) > len({method(s, False) for s in own})
        for own in datasets.values()
    )
    rows: dict[object, Row] = {}
    for name, newest_first in datasets.items():
        for series in newest_first:
            rows.setdefault(method(series, swept), {}).setdefault(name, series)
    return list(rows.values())


def _complete_block(rows: list[Row]) -> tuple[list[int], list[str]]:
    """Ranks need every method on every dataset. Of the methods' own sets, this has most cells."""
    has = [frozenset(name for name, series in row.items() if series.leak_free) for row in rows]
    single = {frozenset([name]) for own in has for name in own}
    blocks = [
        ([at for at, own in enumerate(has) if own >= names], sorted(names))
        for names in {*has, *single}
        if names
    ]
    return max(
        (block for block in blocks if len(block[0]) > 1),
        key=lambda block: (len(block[0]) * len(block[1]), len(block[1]), block[1]),
        default=([], []),
    )


def _table(
    title: str, datasets: dict[str, list[Series]], measure: Measure, repeats: list[str]
) -> Table:
    rows = _rows(datasets)
    members, common = _complete_block(rows)
    ranks, test = {}, None
    if members:
        means = [[measure.cell(rows[at][name]).value for name in common] for at in members]
        by_dataset = ranks_of([[measure.merit(mean or 0) for mean in own] for own in means])
        ranks = dict(zip(members, by_dataset.mean(axis=1).tolist(), strict=True))
        test = friedman(by_dataset) if len(common) >= datasets_needed(len(members)) else None
    order = sorted(range(len(rows)), key=lambda at: ranks.get(at, len(rows) + 1))
    rows, mean_ranks = [rows[at] for at in order], sorted(ranks.values())
    # The shortest name of a method is the one without a limit that only some datasets have.
    named = [
        min(row.values(), key=lambda series: (not series.leak_free, len(series.names[0])))
        for row in rows
    ]
    names = labels(named)
    used = [series for row in rows for series in row.values()]
    usual = footnotes(used)
    columns = [_column(name, rows, named, measure, usual) for name in datasets]
    rank_cells = [Cell(f"{rank:.2f}", rank, best=rank == mean_ranks[0]) for rank in mean_ranks] + [
        Cell("not ranked")
    ] * (len(rows) - len(ranks))
    remarks = []
    if ranks and (len(ranks) < len(rows) or len(common) < len(datasets)):
        remarks.append(
            f"The ranks are of the {len(ranks)} methods with a leak-free score on each of "
            f"{listed(common, len(common))}."
        )
    at_level: dict[str, list[str]] = {}
    for name, methods in datasets.items():
        at_level.setdefault(methods[0].tags["level"], []).append(name)
    if len(at_level) > 1:
        remarks += [f"At the {level} level: {', '.join(own)}." for level, own in at_level.items()]
    if repeats:
        remarks.append(f"Left out, since a dataset counts once: {listed(repeats)}.")
    block = [[row[name] for name in common] for row in rows[: len(ranks)]]
    return Table(
        title,
        [*NAMES, "Mean rank", *datasets],
        [
            [Cell(model), Cell(series.names[1]), *cells]
            for model, series, *cells in zip(
                model_names(named), named, rank_cells, *columns, strict=True
            )
        ],
        remarks + pooling_remarks(used),
        partial(_draw, title, names[: len(ranks)], mean_ranks, test, block, measure),
        _lead(names, mean_ranks, test, len(common)),
        audits(used),
        settings=NAMES[1:],
    )


def _column(
    dataset: str,
    rows: list[Row],
    named: list[Series],
    measure: Measure,
    usual: dict[Series, tuple[str, ...]],
) -> list[Cell]:
    present = [row[dataset] for row in rows if dataset in row]
    first = measure.ranked(present)[0]

    def cell(series: Series | None, names: tuple[str, str]) -> Cell:
        if series is None:
            return Cell(absent="not run")
        notes = usual[series]
        if series.names != names:
            more = [word for word in series.names[0].split() if word not in names[0].split()]
            notes += (f"Run with {' '.join(more)}.",) * bool(more)
        if not series.has_test_rows_of(first):
            notes += ("Scored on other test rows than the best of its column.",)
        return measure.cell(series, notes)

    cells = [cell(row.get(dataset), its.names) for row, its in zip(rows, named, strict=True)]
    return measure.with_best(cells, [dataset in row and row[dataset].leak_free for row in rows])


def _lead(names: Sequence[str], ranks: list[float], test: Friedman | None, datasets: int) -> str:
    if not ranks:
        return "There are no ranks: they need two methods with leak-free scores on one dataset."
    tied = ranks.count(ranks[0])
    claim = (
        f"{listed(names[:tied])} {'share' if tied > 1 else 'has'} the best mean rank, "
        f"{ranks[0]:.2f} of {len(ranks)}, over {counted(datasets, 'dataset')}."
    )
    if test is None:
        return (
            f"{claim} That is too few datasets to test: {len(ranks)} methods need at least "
            f"{datasets_needed(len(ranks))}."
        )
    outcome = f"(χ² = {test.statistic:.2f}, p = {test.p_value:.2g} by permutation)"
    if test.p_value >= ALPHA:
        return (
            f"{claim} The lead is not significant: Friedman's test finds no difference {outcome}."
        )
    beaten = [names[at] for at, rank in enumerate(ranks) if test.separates(ranks[0], rank)]
    return (
        f"{claim} Friedman's test finds that the methods differ {outcome}. By Nemenyi's critical "
        f"difference, {test.critical_difference:.2f}, the lead is significant over "
        f"{listed(beaten) or 'no single method'}{' only' * (0 < len(beaten) < len(ranks) - tied)}."
    )


def _draw(
    title: str,
    names: list[str],
    ranks: list[float],
    test: Friedman | None,
    block: list[list[Series]],
    measure: Measure,
) -> list[Picture]:
    pictures = cost_pictures(f"{title}, means over the ranked datasets", names, block, measure)
    if test is not None:
        top = slice(MOST_ROWS)
        caption = title + f", the first {MOST_ROWS} methods" * (len(names) > MOST_ROWS)
        diagram = comparison_charts.critical_difference(caption, names[top], ranks, test)
        pictures.insert(0, diagram)
    return pictures
