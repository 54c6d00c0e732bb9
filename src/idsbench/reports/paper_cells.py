"""One measured cell of a preset's table, with all that stands against comparing it."""

import json
from collections.abc import Iterator

from idsbench.reports.charts import NOT_COMPARABLE
from idsbench.reports.matching import Match
from idsbench.reports.measure import Measure
from idsbench.reports.paper_rows import LEAK_FREE, PAPER, Row
from idsbench.reports.preset_file import PapersData, Preset, TableShape
from idsbench.reports.series import OUTDATED, Series
from idsbench.reports.statistics import mean_and_margin
from idsbench.reports.table import Cell, figure, listed


def measured(row: Row, source: str, metric: str, preset: Preset) -> Cell:
    if (match := row.found.get(source)) is None:
        return Cell(absent="not run")
    series, shape = match.series, preset.table
    if source == LEAK_FREE and not series.leak_free:
        return Cell(notes=(f"Left blank: the run was not leak-free. {series.why_leaking}",))
    if not (scores := row.scores(source, metric)):
        if "class" in row.labels and not row.scores(source, "support"):
            return Cell(notes=("The test rows lack this class.",))
        return Cell(notes=(f"The run has no metric {metric}.",))
    notes = list(series.caveats)
    notes += [f"{NOT_COMPARABLE}: {why}" for why in _obstacles(match, source, preset)]
    if len(scores) > 1:
        notes.append(f"Mean of {len(scores)} seeds.")
    if source == LEAK_FREE and (paper := row.found.get(PAPER)):
        notes += _other_test_rows(paper.series, series)
    scale = 100 if in_percent(metric, shape) else 1
    mean, margin = mean_and_margin([scale * score for score in scores.values()])
    low, high = Measure(metric).limits
    decimals = 0 if is_count(metric) else shape.decimals
    return figure(mean, margin, decimals, (*notes,), (scale * low, scale * high))


def in_percent(metric: str, shape: TableShape) -> bool:
    return shape.percent and Measure(metric).limits[1] == 1


def is_count(metric: str) -> bool:
    return Measure(metric).decimals == 0


def _obstacles(match: Match, source: str, preset: Preset) -> Iterator[str]:
    series = match.series
    if series.outdated:
        yield OUTDATED
    if series.partial_data:
        yield f"measured on {series.partial_data}."
    papers = preset.data.get(series.params["dataset"])
    if papers and (others := list(_other_data(series, papers, source))):
        yield f"this copy of {series.params['dataset']} {'; it '.join(others)}."
    if match.differences:
        yield f"run with {listed([text[:60] for text in match.differences])}."


def _other_data(series: Series, papers: PapersData, source: str) -> Iterator[str]:
    """Runs of an earlier idsbench name no edition, and are told by their counts alone."""
    edition, counts = series.tags.get("edition"), series.newest.data.metrics
    if edition and papers.edition not in (None, edition):
        yield f"is the {edition} edition, and the paper's is the {papers.edition} one"
    if papers.rows and (rows := counts.get("rows_read")) not in (None, *papers.rows):
        yield f"has {rows:,.0f} rows, and the paper's has {papers.rows[0]:,}"
    if lacking := json.loads(series.tags.get("columns_lacking", "[]")):
        yield f"lacks the columns {listed(lacking)}"
    features = counts.get("features")
    if source == PAPER and papers.features and features not in (None, papers.features):
        yield f"gives {features:,.0f} features, and the paper's gives {papers.features}"


def _other_test_rows(paper: Series, leak_free: Series) -> list[str]:
    tested = [
        {run.data.tags["test_fingerprint"] for run in s.runs.values()} for s in (paper, leak_free)
    ]
    if tested[0] == tested[1]:
        return []
    return [
        f"The protocols score different test rows. The paper's: {paper.tags['split']}. "
        f"Leak-free: {leak_free.tags['split']}."
    ]
