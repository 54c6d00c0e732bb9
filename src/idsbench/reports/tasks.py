"""Series grouped by what they can be compared on, and named for a reader."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from idsbench._runtime.errors import UserError
from idsbench.config.roles import Role, role_of
from idsbench.reports.series import OUTDATED, Series, code_versions
from idsbench.reports.table import Cell, listed
from idsbench.tracking.findings import each_kind_once

NAMES = ["Model", "Balancing"]


@dataclass(frozen=True, eq=False)
class Task:
    """The same data, classes and test rows."""

    title: str
    methods: list[Series]
    """Newest first."""

    @property
    def remarks(self) -> list[str]:
        splits = {s.tags["task_key"]: f"Split: {s.tags['split']}." for s in reversed(self.methods)}
        return [*dict.fromkeys(splits.values()), *shared_remarks(self.methods)]

    @property
    def audit(self) -> list[str]:
        found = (text for series in self.methods for text in series.findings)
        return each_kind_once(text for text in found if text not in self._of_some_rows)

    @cached_property
    def name_cells(self) -> dict[Series, list[Cell]]:
        cells, taken, usual = {}, set(), footnotes(self.methods)
        for series, model in zip(self.methods, model_names(self.methods), strict=True):
            own = each_kind_once(text for text in series.findings if text in self._of_some_rows)
            notes = (*usual[series], *own)
            if (name := (model, series.names[1])) in taken:
                notes += ("A newer row has this name, and other settings or code.",)
            taken.add(name)
            cells[series] = [Cell(model, notes=notes), Cell(name[1])]
        return cells

    @cached_property
    def _of_some_rows(self) -> set[str]:
        """The findings that not all rows have, where rows train on different parts of the data."""
        if len({(s.tags["task_key"], *sorted(_limits(s).values())) for s in self.methods}) == 1:
            return set()
        found = [set(series.findings) for series in self.methods]
        return set.union(*found) - set.intersection(*found)


def tasks_of(newest_first: list[Series], *, by_protocol: bool = False) -> list[Task]:
    """Protocols that scored the same test rows make one task, unless `by_protocol`."""
    if not newest_first:
        raise UserError("The store has no finished run. `idsbench run` makes one.")
    joined = {} if by_protocol else _joined(newest_first)
    groups: dict[str, list[Series]] = {}
    for series in newest_first:
        key = series.tags["task_key"]
        groups.setdefault(joined.get(key, key), []).append(series)
    titles = list(map(_title, groups.values()))
    tasks = [
        # Two copies of a dataset can go by one name.
        Task(f"{title} (task {key[:6]})" if titles.count(title) > 1 else title, methods)
        for title, (key, methods) in zip(titles, groups.items(), strict=True)
    ]
    return sorted(tasks, key=lambda task: task.title)


def _joined(newest_first: list[Series]) -> dict[str, str]:
    """For each task's key, that of the oldest task with its test rows and their classes."""
    first_with: dict[object, str] = {}
    joined: dict[str, str] = {}
    for series in reversed(newest_first):
        tags, key = series.tags, series.tags["task_key"]
        if series.params.get("eval.split") == "unseen":  # auto's rows, but another question
            continue
        read_as = frozenset(
            (name, value)
            for name, value in series.params.items()
            if name.startswith("dataset.") and role_of(name) is Role.TASK
        )
        data = tags["data_fingerprint"], tags["level"], tags.get("rules_version"), read_as
        tests = [(data, run.data.tags["test_fingerprint"]) for run in series.runs.values()]
        joined.setdefault(key, next((first_with[t] for t in tests if t in first_with), key))
        for test in tests:
            first_with.setdefault(test, joined[key])
    return joined


def model_names(methods: Sequence[Series], *without: str) -> list[str]:
    """With what sets each apart from the others, but for the balancing."""
    without += (*shared_limits(methods),)
    protocols = [series.named("eval") for series in methods]
    differs = len(set(protocols)) > 1
    return [
        series.named("model", *without) + f" eval={protocol}" * differs
        for series, protocol in zip(methods, protocols, strict=True)
    ]


def labels(methods: Sequence[Series], *without: str) -> list[str]:
    """Names for a sentence or a picture, with the balancing only where it differs."""
    balancings = [series.named("balancing", *without) for series in methods]
    differs = len(set(balancings)) > 1
    names = zip(methods, model_names(methods, *without), balancings, strict=True)
    return [
        model + f" balancing={balancing}" * differs + " (leaks)" * (not series.leak_free)
        for series, model, balancing in names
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


def footnotes(methods: Sequence[Series]) -> dict[Series, tuple[str, ...]]:
    """What goes with each one's scores in a table of them all."""
    alike = _on_like_data(methods)
    return {one: one.caveats + (() if alike else _sample_note(one)) for one in methods}


def _on_like_data(methods: Iterable[Series]) -> bool:
    """If so, a sample is the table's remark. Otherwise it is the footnote of its rows."""
    return len({series.partial_data for series in methods}) == 1


def _sample_note(series: Series) -> tuple[str, ...]:
    note = f"Measured on {series.partial_data}: not comparable with published figures."
    return (note,) * bool(series.partial_data)


def shared_remarks(methods: Sequence[Series]) -> list[str]:
    remarks = [f"This was {OUTDATED}"] * methods[0].outdated
    if limits := shared_limits(methods):
        remarks.append(f"All with {', '.join(limits.values())}.")
    if _on_like_data(methods):
        remarks += _sample_note(methods[0])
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


def _title(methods: list[Series]) -> str:
    protocols = listed(sorted({f"eval={series.named('eval')}" for series in methods}))
    return f"{methods[0].data_name}, {methods[0].tags['level']} level, {protocols}"
