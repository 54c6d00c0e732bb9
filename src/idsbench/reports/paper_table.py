"""A preset's table: the published figure, ours under the paper's protocol, and ours leak-free."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from idsbench._runtime.errors import UserError
from idsbench.config.job import as_param
from idsbench.reports import charts
from idsbench.reports.charts import NOT_COMPARABLE
from idsbench.reports.matching import Match, Matcher
from idsbench.reports.preset_file import Preset, PresetJob, Shape
from idsbench.reports.series import OUTDATED, Series, code_versions
from idsbench.reports.statistics import mean_and_margin
from idsbench.reports.table import Cell, Picture, Report, Table, figure
from idsbench.tracking.findings import each_kind_once

PUBLISHED, PAPER, LEAK_FREE = SOURCES = "Published", "Paper's protocol", "Leak-free"
ABOUT = (
    "A blank cell is a figure that the paper does not give, or a job that has not run. Ours are "
    "means over seeds, ± half the 95% interval where the seeds differ."
)
DERIVED = "Derived from a difference that the paper states."
COUNTS = ("rows", "features", "classes", "support", "trees", "leaves")
AMOUNTS = ("seconds", "mb")
"""Words in the names of the metrics that are not fractions."""

Labels = tuple[str, ...]


@dataclass(frozen=True)
class Row:
    labels: dict[str, str]
    published: dict[str, Cell]
    """By metric."""
    found: dict[str, Match]
    """By source."""


def paper_table(name: str, preset: Preset, matcher: Matcher) -> Report:
    shape = preset.table
    jobs = _jobs_by_row(name, preset)
    published = _published_by_row(name, preset, list(jobs))
    rows = [
        _row(dict(zip(shape.keys, labels, strict=True)), sides, published[labels], matcher)
        for labels, sides in jobs.items()
    ]
    used = [match.series for row in rows for match in row.found.values()]
    paragraphs = [preset.citation, " ".join([ABOUT, *preset.notes])]
    if not used:
        paragraphs.append(f"None of its jobs is in the store: idsbench run -m experiment={name}")
    if len(versions := code_versions(used)) > 1:
        paragraphs.append(f"The cells come from {len(versions)} versions of the code.")
    groups = [shape.metrics] if "metric" in shape.rows else [[metric] for metric in shape.metrics]
    tables = [_table(preset, rows, metrics) for metrics in groups]
    tables[0].remarks.extend(_audits(used))
    return Report(preset.title, list(filter(None, paragraphs)), tables)


def _audits(used: list[Series]) -> Iterator[str]:
    for dataset in dict.fromkeys(series.params["dataset"] for series in used):
        # The leak-free runs first: theirs is the account that is kept.
        own = sorted(
            (s for s in used if s.params["dataset"] == dataset), key=lambda s: not s.leak_free
        )
        if found := each_kind_once(text for series in own for text in series.sentences("findings")):
            yield f"The audit of {dataset}. {' '.join(found)}"


def _jobs_by_row(name: str, preset: Preset) -> dict[Labels, dict[str, PresetJob]]:
    shape = preset.table
    rows: dict[Labels, dict[str, PresetJob]] = {}
    for job in preset.jobs:
        source = PAPER if str(job["eval"]).endswith("_paper") else LEAK_FREE
        # A job that names no level is a hierarchical model's, and answers at all of them.
        for level in [job["dataset.level"]] if "dataset.level" in job else shape.levels or [""]:
            labels = tuple(as_param((job | {"level": level})[key]) for key in shape.keys)
            if rows.setdefault(labels, {}).setdefault(source, job) != job:
                raise UserError(
                    f"In the experiment {name}, two jobs fall into the row {', '.join(labels)}. "
                    "Add the key that tells them apart to table.rows."
                )
    # Rows stay in the order of the grids, but those with one first label come together.
    firsts = list(dict.fromkeys(labels[:1] for labels in rows))
    return dict(sorted(rows.items(), key=lambda item: firsts.index(item[0][:1])))


def _published_by_row(
    name: str, preset: Preset, rows: Sequence[Labels]
) -> dict[Labels, dict[str, Cell]]:
    cells: dict[Labels, dict[str, Cell]] = {labels: {} for labels in rows}
    for entry in preset.published:
        labels = tuple(map(as_param, entry.row))
        if labels not in cells:
            raise UserError(
                f"In the experiment {name}, no job is behind the published row {', '.join(labels)}."
            )
        for metric, value in (entry.model_extra or {}).items():
            cells[labels][metric] = Cell(f"{value:,.10g}", value, notes=(DERIVED,) * entry.derived)
    return cells


def _row(
    labels: dict[str, str], jobs: dict[str, PresetJob], published: dict[str, Cell], matcher: Matcher
) -> Row:
    found = {}
    for source, job in jobs.items():
        matches = [
            match
            for match in matcher.matches(job, list(labels))
            if _prefix(match.series, labels.get("level")) is not None
        ]
        if source == LEAK_FREE:
            matches.sort(key=lambda match: not match.series.leak_free)
        if matches:
            found[source] = matches[0]
    return Row(labels, published, found)


def _prefix(series: Series, level: str | None) -> str | None:
    """What the names of the series' metrics at `level` start with, if it has any."""
    if level in (None, series.tags["level"]):
        return ""
    return f"level_{level}/" if series.scores(f"level_{level}/accuracy") else None


def _table(preset: Preset, rows: list[Row], metrics: list[str]) -> Table:
    shape = preset.table
    body = []
    for row in rows:
        for metric in metrics:
            labels = row.labels | {"metric": _metric_name(metric, shape)}
            ours = [_measured(row, source, metric, shape) for source in (PAPER, LEAK_FREE)]
            if all(cell.text for cell in ours):
                ours[1] = replace(ours[1], notes=ours[1].notes + _other_test_rows(row))
            published = row.published.get(metric, Cell())
            body.append([*(Cell(labels[key]) for key in shape.rows), published, *ours])
    title = "Scores" if "metric" in shape.rows else _metric_name(metrics[0], shape)
    return Table(title, [*shape.rows, *SOURCES], body, draw=partial(_draw, title, preset, body))


def _measured(row: Row, source: str, metric: str, shape: Shape) -> Cell:
    if (match := row.found.get(source)) is None:
        return Cell()
    series = match.series
    if source == LEAK_FREE and not series.leak_free:
        return Cell(notes=(f"Left blank: the run was not leak-free. {series.why_leaking}",))
    scores = series.scores(f"{_prefix(series, row.labels.get('level'))}{metric}")
    if not scores:
        return Cell(notes=(f"The run has no metric {metric}.",))
    notes = series.sentences("warnings")
    if series.outdated:
        notes.append(f"{NOT_COMPARABLE}: {OUTDATED}")
    if series.partial_data:
        notes.append(f"{NOT_COMPARABLE}: measured on {series.partial_data}.")
    if differences := [text[:60] for text in match.differences]:
        more = f" and {len(differences) - 4} more" if len(differences) > 4 else ""
        notes.append(f"{NOT_COMPARABLE}: run with {', '.join(differences[:4])}{more}.")
    if len(scores) > 1:
        notes.append(f"Mean of {len(scores)} seeds.")
    scale = 100 if _in_percent(metric, shape) else 1
    mean, margin = mean_and_margin([scale * score for score in scores.values()])
    return figure(mean, margin, 0 if _names_one_of(metric, COUNTS) else shape.decimals, (*notes,))


def _other_test_rows(row: Row) -> tuple[str, ...]:
    paper, leak_free = (row.found[source].series for source in (PAPER, LEAK_FREE))
    tested = [
        {run.data.tags["test_fingerprint"] for run in s.runs.values()} for s in (paper, leak_free)
    ]
    if tested[0] == tested[1]:
        return ()
    return (
        f"The protocols score different test rows. The paper's: {paper.tags['split']}. "
        f"Leak-free: {leak_free.tags['split']}.",
    )


def _names_one_of(metric: str, words: Sequence[str]) -> bool:
    return any(word in words for word in metric.partition("/")[0].split("_"))


def _in_percent(metric: str, shape: Shape) -> bool:
    return shape.percent and not _names_one_of(metric, COUNTS + AMOUNTS)


def _metric_name(metric: str, shape: Shape) -> str:
    return f"{metric} (%)" if _in_percent(metric, shape) else metric


def _draw(title: str, preset: Preset, body: list[list[Cell]]) -> list[Picture]:
    keys, along = preset.table.rows, preset.table.lines_along
    body = [row for row in body if any(cell.value is not None for cell in row)]
    if not body:
        return []
    columns = {source: [row[len(keys) + at] for row in body] for at, source in enumerate(SOURCES)}
    names = [", ".join(row[at].text for at, k in enumerate(keys) if k != along) for row in body]
    if along is None:
        return [charts.bars(title, "A star marks a figure that is not comparable.", names, columns)]
    steps = [row[keys.index(along)].text for row in body]
    return [charts.lines(title, "A dashed line is not comparable.", names, steps, columns)]
