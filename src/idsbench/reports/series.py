"""Runs that differ only in their seed: the only ones that are ever pooled."""

from collections.abc import Iterable
from dataclasses import dataclass

from mlflow.entities import Run

from idsbench._runtime.errors import UserError
from idsbench.reports.statistics import mean_and_margin
from idsbench.reports.table import Cell, figure
from idsbench.tracking.findings import each_kind_once, sentences
from idsbench.tracking.identity import RULES_VERSION

OUTDATED = "measured under the evaluation rules of an earlier idsbench. Run it again."


@dataclass(frozen=True)
class Series:
    runs: dict[str, Run]
    """By seed, newest first."""

    @property
    def newest(self) -> Run:
        return next(iter(self.runs.values()))

    @property
    def params(self) -> dict[str, str]:
        return self.newest.data.params

    @property
    def tags(self) -> dict[str, str]:
        return self.newest.data.tags

    @property
    def leak_free(self) -> bool:
        return all(run.data.tags.get("leak_free") == "true" for run in self.runs.values())

    @property
    def partial_data(self) -> str | None:
        """What it was measured on, if not on a whole published dataset."""
        if self.tags["synthetic"] == "true":
            return "synthetic data"
        return None if self.tags["complete_edition"] == "true" else "a sample of the dataset"

    @property
    def outdated(self) -> bool:
        return self.tags.get("rules_version") != RULES_VERSION

    def sentences(self, name: str) -> list[str]:
        """The audit's `findings`, `leaks` or `warnings`."""
        return each_kind_once(
            s for run in self.runs.values() for s in sentences(run.data.tags, name)
        )

    @property
    def why_leaking(self) -> str:
        return " ".join(self.sentences("leaks")) or "The run's audit.json says why."

    def scores(self, metric: str) -> dict[str, float]:
        """By seed, of the runs that logged it."""
        logged = {seed: run.data.metrics for seed, run in self.runs.items()}
        return {seed: metrics[metric] for seed, metrics in logged.items() if metric in metrics}

    def cell(self, metric: str) -> Cell:
        scores = list(self.scores(metric).values())
        return figure(*mean_and_margin(scores), 4) if scores else Cell()

    def has_test_rows_of(self, other: "Series") -> bool:
        """False if a seed that both ran was scored on different rows."""
        return all(
            self.runs[seed].data.tags["test_fingerprint"]
            == other.runs[seed].data.tags["test_fingerprint"]
            for seed in self.runs.keys() & other.runs.keys()
        )


def pooled(newest_first: Iterable[Run]) -> list[Series]:
    groups: dict[tuple[str, str], dict[str, Run]] = {}
    for run in newest_first:
        key = run.data.tags["task_key"], run.data.tags["method_key"]
        # A seed can be there twice, as with and without explanations. It counts once.
        groups.setdefault(key, {}).setdefault(run.data.params["seed"], run)
    return [Series(runs) for runs in groups.values()]


def filtered(runs: list[Run], conditions: Iterable[str]) -> list[Run]:
    """The runs that meet every `key=value,value` among their params."""
    for condition in conditions:
        key, _, text = condition.partition("=")
        wanted = {text, *text.split(",")}
        present = sorted({run.data.params[key] for run in runs if key in run.data.params})
        if runs and wanted.isdisjoint(present):
            have = f"{key} is one of: {', '.join(present)}" if present else f"none has {key}"
            raise UserError(f"No run meets --where {condition}. Among the runs, {have}.")
        runs = [run for run in runs if run.data.params.get(key) in wanted]
    return runs


def code_versions(series: Iterable[Series]) -> set[str]:
    return {one.tags["code_version"] for one in series}
