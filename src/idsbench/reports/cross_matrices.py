"""A sweep of `eval=cross` as a matrix for each method: training network by test network."""

from functools import partial
from statistics import fmean

from idsbench.reports import charts
from idsbench.reports.measure import Measure, measure_for
from idsbench.reports.series import Series, with_file
from idsbench.reports.table import Cell, Picture, Table
from idsbench.reports.tasks import audits, footnotes, pooling_remarks, shared_limits

Pairs = dict[tuple[str, str], Series]
AT_HOME = "Tested on held-out rows of the training network, with all of its features."


def network_matrices(newest_first: list[Series], metric: str | None) -> list[Table]:
    measure = measure_for(metric, [])
    sweeps: dict[tuple[object, str], Pairs] = {}
    at_home: dict[tuple[object, str], Series] = {}
    for series in newest_first:
        if not series.scores(measure.key):
            continue
        params = series.params
        method = frozenset(series.settings.items()), series.tags["level"], series.outdated
        trained = series.data_name
        if params.get("eval.split") == "cross":
            tested = with_file(params["eval.test_dataset"], params.get("eval.test_path"))
            protocol = series.named("eval", "eval.test_dataset")
            sweeps.setdefault((method, protocol), {}).setdefault((trained, tested), series)
        elif series.named("eval") in ("auto", "holdout"):
            at_home.setdefault((method, trained), series)
    tables = []
    for (its_method, protocol), pairs in sweeps.items():
        if len(pairs) > 1:
            both = {trained for trained, _ in pairs} & {tested for _, tested in pairs}
            own = {(n, n): at_home[its_method, n] for n in both if (its_method, n) in at_home}
            tables.append(_table(protocol, own | pairs, measure))
    return sorted(tables, key=lambda table: table.title)


def _table(protocol: str, pairs: Pairs, measure: Measure) -> Table:
    trained, tested = (sorted(set(side)) for side in zip(*pairs, strict=True))
    used = list(pairs.values())
    notes = footnotes(used)
    away = {pair for pair, series in pairs.items() if pair[0] != pair[1] and series.leak_free}

    def cell(pair: tuple[str, str]) -> Cell:
        if (series := pairs.get(pair)) is None:
            return Cell(absent="not run")
        at_home = series.params["eval.split"] != "cross"
        return measure.cell(series, notes[series] + (AT_HOME,) * at_home)

    columns = {
        test: measure.with_best(
            [cell((train, test)) for train in trained], [(t, test) in away for t in trained]
        )
        for test in tested
    }
    first = used[0]
    method = f"{first.named('model', *shared_limits(used))}, balancing={first.names[1]}"
    task = f"{first.tags['level']} level, eval={protocol}"
    title = f"{measure.title} across networks: {method}, {task}"
    return Table(
        title,
        ["Trained on", *(f"Tested on {name}" for name in tested)],
        [[Cell(name), *cells] for name, *cells in zip(trained, *columns.values(), strict=True)],
        pooling_remarks(used),
        partial(_draw, title, trained, columns),
        _lead(pairs, away, measure),
        audits(used),
    )


def _lead(pairs: Pairs, away: set[tuple[str, str]], measure: Measure) -> str:
    if not away:
        return "No pair of networks is leak-free, so none is called the best."
    means = {pair: fmean(series.scores(measure.key).values()) for pair, series in pairs.items()}
    best = max(sorted(away), key=lambda pair: measure.merit(means[pair]))
    home = [means[a, b] for (a, b), series in pairs.items() if a == b and series.leak_free]

    def mean(values: list[float]) -> str:
        return f"{fmean(values):,.{measure.decimals}f}"

    against = f", against {mean(home)} on the training network" if home else ""
    return (
        f"{measure.title} averages {mean([means[pair] for pair in away])} on another network"
        f"{against}. It is best from {best[0]} to {best[1]}, at {mean([means[best]])}. "
        "The pairs are not tested against each other."
    )


def _draw(title: str, trained: list[str], columns: charts.Columns) -> list[Picture]:
    heading, _, caption = title.partition(": ")
    return [charts.matrix(heading, caption, trained, columns, ("Trained on", "Tested on"))]
