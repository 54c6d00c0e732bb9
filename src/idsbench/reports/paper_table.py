"""A preset's table: the published figure, ours under the paper's protocol, and ours leak-free."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from math import nan
from statistics import fmean

from idsbench.reports import charts
from idsbench.reports.matching import Matcher
from idsbench.reports.panels import BESIDE_THE_SCORE, panels
from idsbench.reports.paper_best import contests, lead
from idsbench.reports.paper_cells import in_percent, measured
from idsbench.reports.paper_rows import LEAK_FREE, PAPER, PUBLISHED, Row, rows_of
from idsbench.reports.preset_file import Preset, TableShape
from idsbench.reports.series import Series, code_versions
from idsbench.reports.table import Cell, Picture, Report, Table
from idsbench.tracking.findings import each_kind_once

ABOUT = "Measured figures are means over seeds, ± half the 95% interval where the seeds differ."

Columns = dict[str, list[Cell]]


def paper_table(name: str, preset: Preset, matcher: Matcher) -> Report:
    shape = preset.table
    rows = rows_of(name, preset, matcher)
    used = [match.series for row in rows for match in row.found.values() if match]
    paragraphs = [preset.citation, " ".join([ABOUT, *preset.notes])]
    if not used:
        paragraphs.append(f"None of its jobs is in the store: idsbench run -m experiment={name}")
    if len(versions := code_versions(used)) > 1:
        paragraphs.append(f"The cells come from {len(versions)} versions of the code.")
    groups = [shape.metrics] if "metric" in shape.rows else [[metric] for metric in shape.metrics]
    tables = [_table(preset, rows, metrics) for metrics in groups]
    tables[0] = replace(tables[0], audit=list(_audits(used)))
    return Report(preset.title, list(filter(None, paragraphs)), tables)


def _audits(used: list[Series]) -> Iterator[str]:
    for dataset in dict.fromkeys(series.params["dataset"] for series in used):
        # The leak-free runs first: theirs is the account that is kept.
        own = sorted(
            (s for s in used if s.params["dataset"] == dataset), key=lambda s: not s.leak_free
        )
        if found := each_kind_once(text for series in own for text in series.sentences("findings")):
            yield f"The audit of {dataset}. {' '.join(found)}"


def _table(preset: Preset, rows: list[Row], metrics: list[str]) -> Table:
    shape = preset.table
    by_metric = {metric: _columns(preset, rows, metric) for metric in metrics}
    sources, body = list(by_metric[metrics[0]]), []
    for at, row in enumerate(rows):
        for metric, columns in by_metric.items():
            labels = row.labels | {"metric": _metric_name(metric, shape)}
            names = [Cell(labels[key]) for key in shape.rows]
            body.append([*names, *(cells[at] for cells in columns.values())])
    title = "Scores" if "metric" in shape.rows else _metric_name(metrics[0], shape)
    if shape.panels is None:
        draw = partial(_chart, title, shape, sources, body)
    else:  # once in a report, of its first metric
        draw = partial(_panels, shape, rows if metrics[0] == shape.metrics[0] else [])
    finding = lead(rows, list(contests(rows, LEAK_FREE, metrics[0])), metrics[0])
    return Table(title, [*shape.rows, *sources], body, draw=draw, lead=finding)


def _columns(preset: Preset, rows: list[Row], metric: str) -> Columns:
    """Those that the preset has figures or jobs for."""
    columns: Columns = {}
    if preset.published:
        columns[PUBLISHED] = [r.published.get(metric, Cell(absent="not published")) for r in rows]
    for source in (PAPER, LEAK_FREE):
        if any(source in row.found for row in rows):
            cells = columns[source] = [measured(row, source, metric, preset) for row in rows]
            for at in (at for one in contests(rows, source, metric) for at in one.winners):
                cells[at] = replace(cells[at], best=True)
    return columns


def _metric_name(metric: str, shape: TableShape) -> str:
    return f"{metric} (%)" if in_percent(metric, shape) else metric


def _chart(
    title: str, shape: TableShape, sources: list[str], body: list[list[Cell]]
) -> list[Picture]:
    keys, along = shape.rows, shape.lines_along
    body = [row for row in body if any(cell.value is not None for cell in row)]
    if not body:
        return []
    columns = {source: [row[len(keys) + at] for row in body] for at, source in enumerate(sources)}
    names = [", ".join(row[at].text for at, k in enumerate(keys) if k != along) for row in body]
    if along is None:
        return [charts.bars(title, "A star marks a figure that is not comparable.", names, columns)]
    steps = [row[keys.index(along)].text for row in body]
    return [charts.lines(title, "A dashed line is not comparable.", names, steps, columns)]


def _panels(shape: TableShape, rows: list[Row]) -> list[Picture]:
    pictures, score = [], shape.metrics[0]
    for source in (PAPER, LEAK_FREE):
        drawn: dict[str, dict[str, list[float]]] = {}
        for row in rows:
            match = row.found.get(source)
            if match and row.scores(source, score) and (source == PAPER or match.series.leak_free):
                name = ", ".join(row.labels[key] for key in shape.job_keys)
                name += " (sample)" * bool(match.series.partial_data)
                drawn.setdefault(name, {})[row.labels["class"]] = [
                    fmean(row.scores(source, metric).values() or [nan])
                    for metric in (score, *BESIDE_THE_SCORE)
                ]
        if drawn and shape.panels:
            pictures.append(panels(shape.panels, source, score, drawn))
    return pictures
