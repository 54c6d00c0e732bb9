"""Runs that differ only in their seed: the only ones that are ever pooled."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import PurePath

from mlflow.entities import Run

from idsbench._runtime.errors import UserError
from idsbench.config.roles import Role, role_of
from idsbench.tracking.findings import each_kind_once, sentences
from idsbench.tracking.identity import RULES_VERSION

LEAKING = "Not leak-free."
OUTDATED = "measured under the evaluation rules of an earlier idsbench. Run it again."


@dataclass(frozen=True, eq=False)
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

    @cached_property
    def names(self) -> tuple[str, str]:
        return self.named("model"), self.named("balancing")

    @property
    def data_name(self) -> str:
        return with_file(self.named("dataset", "dataset.level"), self.params.get("dataset.path"))

    @cached_property
    def overrides(self) -> dict[str, str]:
        """What the command line changed, by key."""
        return {o.lstrip("+~").partition("=")[0]: o for o in json.loads(self.tags["overrides"])}

    def named(self, group: str, *without: str) -> str:
        """The group's choice, and what the command line changed in it, but for some keys."""
        changes = [
            override.replace(f"{group}.", "", 1)
            for key, override in self.overrides.items()
            if _shown_with(override) == group and key not in without
        ]
        return " ".join([self.params[group], *changes])

    @cached_property
    def settings(self) -> dict[str, str]:
        """What makes it this method, on any dataset and with any version of the code."""
        return {
            key: value
            for key, value in self.params.items()
            if value != "null" and (key in ("model", "balancing") or role_of(key) is Role.METHOD)
        }

    @cached_property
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

    @cached_property
    def findings(self) -> list[str]:
        """Of every seed."""
        return [text for run in self.runs.values() for text in sentences(run.data.tags, "findings")]

    @property
    def why_leaking(self) -> str:
        return " ".join(self.sentences("leaks")) or "The run's audit.json says why."

    @property
    def caveats(self) -> tuple[str, ...]:
        """The footnotes that go wherever its scores go."""
        leak = [] if self.leak_free else [f"{LEAKING} {self.why_leaking}"]
        return *self.sentences("warnings"), *leak

    def scores(self, metric: str) -> dict[str, float]:
        """By seed, of the runs that logged it."""
        logged = {seed: run.data.metrics for seed, run in self.runs.items()}
        return {seed: metrics[metric] for seed, metrics in logged.items() if metric in metrics}

    @property
    def metric_keys(self) -> set[str]:
        return {key for run in self.runs.values() for key in run.data.metrics}

    def classes(self, metric: str) -> dict[str, str]:
        """The classes that have this metric, by what stands for them in its keys."""
        ends = (k.partition("/")[2] for k in self.metric_keys if k.startswith(f"{metric}/"))
        return {safe: self.tags.get(f"class/{safe}", safe) for safe in sorted(ends)}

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


def with_file(name: str, path: str | None) -> str:
    return name if path is None or path == "null" else f"{name} ({PurePath(path).name})"


def _shown_with(override: str) -> str | None:
    group, role = override.lstrip("~").partition(".")[0], role_of(override)
    if role is Role.METHOD and group != "balancing":
        return "model"
    return group if role in Role.SCORES else None
