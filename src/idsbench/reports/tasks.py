"""Series grouped by what they can be compared on, and named for a reader."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from idsbench._runtime.errors import UserError
from idsbench.config.roles import Role, role_of
from idsbench.reports.series import OUTDATED, Series, code_versions
from idsbench.reports.table import Cell
from idsbench.tracking.findings import each_kind_once

NAMES = ["Model", "Balancing"]


@dataclass(frozen=True, eq=False)
class Task:
    """The same data, classes and protocol."""

    title: str
    methods: list[Series]
    """Newest first."""

    @property
    def remarks(self) -> list[str]:
        split = f"Split: {self.methods[0].tags['split']}."
        return [split, *shared_remarks(self.methods)]

    @property
    def audit(self) -> list[str]:
        found = (text for series in self.methods for text in series.findings)
        return each_kind_once(text for text in found if text not in self._of_some_rows)

    def name_cells(self, series: Series) -> list[Cell]:
        notes = series.caveats + (() if self._alike else sample_note(series))
        notes += (*each_kind_once(t for t in series.findings if t in self._of_some_rows),)
        if series is not self._newest_by_name[series.names]:
            notes += ("A newer row has this name, and other settings or code.",)
        return [
            Cell(series.named("model", *self._shared_limits), notes=notes),
            Cell(series.names[1]),
        ]

    @cached_property
    def _of_some_rows(self) -> set[str]:
        """The findings that not all rows have, where rows train on different parts of the data."""
        if len({frozenset(_limits(series).items()) for series in self.methods}) == 1:
            return set()
        found = [set(series.findings) for series in self.methods]
        return set.union(*found) - set.intersection(*found)

    @cached_property
    def _shared_limits(self) -> dict[str, str]:
        return shared_limits(self.methods)

    @cached_property
    def _alike(self) -> bool:
        return on_like_data(self.methods)

    @cached_property
    def _newest_by_name(self) -> dict[tuple[str, str], Series]:
        return {series.names: series for series in reversed(self.methods)}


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


def labels(methods: Sequence[Series], *without: str) -> list[str]:
    """Names for a sentence or a picture, with the balancing only where it differs."""
    without += (*shared_limits(methods),)
    names = [(s.named("model", *without), s.named("balancing", *without)) for s in methods]
    differs = len({balancing for _, balancing in names}) > 1
    return [
        model + f" balancing={balancing}" * differs + " (leaks)" * (not series.leak_free)
        for series, (model, balancing) in zip(methods, names, strict=True)
    ]


def shared_limits(methods: Sequence[Series]) -> dict[str, str]:
    """Overrides such as `dataset.max_rows` that all have: one remark, and no part of a name."""
    return {
        key: override
        for key, override in (_limits(methods[0]).items() if methods else ())
        if all(series.overrides.get(key) == override for series in methods)
    }


def _limits(series: Series) -> dict[str, str]:
    return {
        key: override
        for key, override in series.overrides.items()
        if role_of(key) is Role.METHOD and key.startswith(("dataset.", "eval."))
    }


def on_like_data(methods: Iterable[Series]) -> bool:
    """If so, a sample is the table's remark. Otherwise it is the footnote of its rows."""
    return len({series.partial_data for series in methods}) == 1


def sample_note(series: Series) -> tuple[str, ...]:
    note = f"Measured on {series.partial_data}: not comparable with published figures."
    return (note,) * bool(series.partial_data)


def shared_remarks(methods: Sequence[Series]) -> list[str]:
    remarks = [f"This was {OUTDATED}"] * methods[0].outdated
    if limits := shared_limits(methods):
        remarks.append(f"All with {', '.join(limits.values())}.")
    if on_like_data(methods):
        remarks += sample_note(methods[0])
    if len(versions := code_versions(methods)) > 1:
        remarks.append(f"The rows come from {len(versions)} versions of the code.")
    return remarks


def pooling_remarks(methods: Sequence[Series]) -> list[str]:
    """For a table whose cells come from several tasks, and that has no column of seeds."""
    seeds = sorted({len(series.runs) for series in methods})
    span = " to ".join(map(str, sorted({seeds[0], seeds[-1]})))
    return [f"Seeds in each cell: {span}.", *shared_remarks(methods)]


def audits(methods: Sequence[Series]) -> list[str]:
    by_data: dict[str, list[str]] = {}
    for series in methods:
        by_data.setdefault(series.data_name, []).extend(series.sentences("findings"))
    return [
        f"The audit of {name}. {' '.join(each_kind_once(found))}"
        for name, found in sorted(by_data.items())
        if found
    ]


def _title(series: Series) -> str:
    return f"{series.data_name}, {series.tags['level']} level, eval={series.named('eval')}"
