"""Series grouped by what they can be compared on, and named for a reader."""

import json
from dataclasses import dataclass
from pathlib import PurePath

from idsbench._runtime.errors import UserError
from idsbench.config.roles import Role, role_of
from idsbench.reports.series import OUTDATED, Series, code_versions
from idsbench.reports.table import Cell
from idsbench.tracking.findings import each_kind_once


@dataclass(frozen=True)
class Task:
    """The same data, classes and protocol."""

    title: str
    methods: list[Series]
    """Newest first."""

    @property
    def remarks(self) -> list[str]:
        newest = self.methods[0]
        remarks = [f"Split: {newest.tags['split']}."]
        if newest.outdated:
            remarks.append(f"This was {OUTDATED}")
        if newest.partial_data:
            remarks.append(
                f"Measured on {newest.partial_data}: not comparable with published figures."
            )
        if len(versions := code_versions(self.methods)) > 1:
            remarks.append(f"The rows come from {len(versions)} versions of the code.")
        return remarks + each_kind_once(s for m in self.methods for s in m.sentences("findings"))

    def name_cells(self, series: Series) -> list[Cell]:
        """The model and the balancing."""
        name, notes = _names(series), series.sentences("warnings")
        if not series.leak_free:
            notes.append(f"Not leak-free. {series.why_leaking}")
        if series is not next(newer for newer in self.methods if _names(newer) == name):
            notes.append("A newer row has this name, and other settings or code.")
        return [Cell(name[0], notes=tuple(notes)), Cell(name[1])]


def tasks_of(newest_first: list[Series]) -> list[Task]:
    groups: dict[str, list[Series]] = {}
    for series in newest_first:
        groups.setdefault(series.tags["task_key"], []).append(series)
    if not groups:
        raise UserError("The store has no finished run. `idsbench run` makes one.")
    titles = [_title(methods[0]) for methods in groups.values()]
    tasks = [
        # Two copies of a dataset can go by one name.
        Task(f"{title} (task {key[:6]})" if titles.count(title) > 1 else title, methods)
        for title, (key, methods) in zip(titles, groups.items(), strict=True)
    ]
    return sorted(tasks, key=lambda task: task.title)


def _title(series: Series) -> str:
    dataset, protocol = _named(series, "dataset"), _named(series, "eval")
    if (path := series.params.get("dataset.path", "null")) != "null":
        dataset += f" ({PurePath(path).name})"
    return f"{dataset}, {series.tags['level']} level, eval={protocol}"


def _names(series: Series) -> tuple[str, str]:
    return _named(series, "model"), _named(series, "balancing")


def _named(series: Series, group: str) -> str:
    """The group's choice, and what the command line changed in it."""
    changes = [
        override.replace(f"{group}.", "", 1)
        for override in json.loads(series.tags["overrides"])
        if _shown_with(override) == group
    ]
    return " ".join([series.params[group], *changes])


def _shown_with(override: str) -> str | None:
    group, role = override.lstrip("~").partition(".")[0], role_of(override)
    if role is Role.METHOD and group != "balancing":
        return "model"
    return group if role in Role.SCORES else None
