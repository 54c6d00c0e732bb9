"""The rows of a preset's table, each with its published figures and its runs."""

from dataclasses import dataclass

from idsbench._runtime.errors import UserError
from idsbench.config.job import as_param
from idsbench.reports.matching import Match, Matcher
from idsbench.reports.preset_file import Preset, PresetJob
from idsbench.reports.series import Series
from idsbench.reports.stored_scores import STORED, stored_scores
from idsbench.reports.table import Cell

PUBLISHED, PAPER, LEAK_FREE = "Published", "Paper's protocol", "Leak-free"
DERIVED = "Derived from other figures that the paper states."

Labels = tuple[str, ...]


@dataclass(frozen=True)
class Row:
    labels: dict[str, str]
    published: dict[str, Cell]
    """By metric."""
    found: dict[str, Match | None]
    """By source, of those that have a job for this row."""

    def scores(self, source: str, metric: str) -> dict[str, float]:
        """By seed, at the row's level or of its class."""
        if (match := self.found.get(source)) is None:
            return {}
        if "class" in self.labels:
            if metric in STORED:
                return stored_scores(match.series, metric, self.labels["class"])
            metric += f"/{_classes(match.series).get(self.labels['class'])}"
        return match.series.scores(f"{_prefix(match.series, self.labels.get('level'))}{metric}")


def rows_of(name: str, preset: Preset, matcher: Matcher) -> list[Row]:
    shape, rows = preset.table, []
    published = _published(preset)
    for labels, jobs in _jobs_by_row(name, preset).items():
        own = dict(zip(shape.job_keys, labels, strict=True))
        found = {source: _closest(job, source, own, matcher) for source, job in jobs.items()}
        figures = published.pop(labels, {})
        if "class" not in shape.rows:
            rows.append(Row(own, figures.get("", {}), found))
            continue
        tested = [label for match in found.values() if match for label in _classes(match.series)]
        for label in sorted({*figures, *tested}) or [""]:
            rows.append(Row(own | {"class": label}, figures.get(label, {}), found))
    for labels in published:
        raise UserError(
            f"In the experiment {name}, no job is behind the published row {', '.join(labels)}."
        )
    return rows


def _jobs_by_row(name: str, preset: Preset) -> dict[Labels, dict[str, PresetJob]]:
    shape = preset.table
    rows: dict[Labels, dict[str, PresetJob]] = {}
    for job in preset.jobs:
        source = PAPER if str(job["eval"]).endswith("_paper") else LEAK_FREE
        # A job that names no level is a hierarchical model's, and answers at all of them.
        for level in [job["dataset.level"]] if "dataset.level" in job else shape.levels or [""]:
            labels = tuple(as_param((job | {"level": level})[key]) for key in shape.job_keys)
            if rows.setdefault(labels, {}).setdefault(source, job) != job:
                raise UserError(
                    f"In the experiment {name}, two jobs fall into the row {', '.join(labels)}. "
                    "Add the key that tells them apart to table.rows."
                )
    # Rows stay in the order of the grids, but those with one first label come together.
    firsts = list(dict.fromkeys(labels[:1] for labels in rows))
    return dict(sorted(rows.items(), key=lambda item: firsts.index(item[0][:1])))


def _published(preset: Preset) -> dict[Labels, dict[str, dict[str, Cell]]]:
    """By the job's labels, the class and the metric."""
    cells: dict[Labels, dict[str, dict[str, Cell]]] = {}
    for entry in preset.published:
        labels = dict(zip(preset.table.keys, map(as_param, entry.row), strict=True))
        label = labels.pop("class", "")
        own = cells.setdefault(tuple(labels.values()), {}).setdefault(label, {})
        for metric, value in (entry.model_extra or {}).items():
            own[metric] = Cell(f"{value:,.10g}", value, notes=(DERIVED,) * entry.derived)
    return cells


def _closest(job: PresetJob, source: str, labels: dict[str, str], matcher: Matcher) -> Match | None:
    matches = [
        match
        for match in matcher.matches(job, list(labels))
        if _prefix(match.series, labels.get("level")) is not None
    ]
    return min(matches, key=lambda m: source == LEAK_FREE and not m.series.leak_free, default=None)


def _prefix(series: Series, level: str | None) -> str | None:
    """What the names of the series' metrics at `level` start with, if it has any."""
    if level in (None, series.tags["level"]):
        return ""
    return f"level_{level}/" if series.scores(f"level_{level}/accuracy") else None


def _classes(series: Series) -> dict[str, str]:
    """Those in the test rows, each with its name in metrics."""
    return {name: safe for safe, name in series.classes("support").items()}
