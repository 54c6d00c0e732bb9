"""Which files make up the dataset. Downloads hold the same flows several times over."""

import math
import re
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from idsbench._runtime.errors import UserError
from idsbench.datasets.editions.copies import is_excerpt, lacking
from idsbench.datasets.labels import LabelMap
from idsbench.datasets.reading.cache import CachedFile
from idsbench.datasets.reading.recognition import UnrecognisedError
from idsbench.datasets.reading.sources import find_sources
from idsbench.datasets.spec import Spec


@dataclass
class FileChoice:
    """The files at one path: those in use, each with its official part, and the others."""

    path: Path
    spec: Spec
    used: dict[CachedFile, str | None]
    passed_over: dict[str, str]

    def pass_over(self, file: CachedFile, reason: str) -> None:
        del self.used[file]
        self.passed_over[file.source.name] = reason

    def require_files(self) -> None:
        if not self.used:
            reasons = [f"\n  {name}: {why}" for name, why in self.passed_over.items()]
            source = self.spec.label_required and self.spec.source
            raise UserError(
                f"{self.path} holds no rows of {self.spec.name}.{''.join(reasons[:10])}"
                + (f"\nThe files are {source}." if source else "")
            )

    @property
    def complete(self) -> bool:
        """Whether the files are a whole published edition, by their number of rows.

        A user's own data has no edition that it could be a part of.
        """
        if not self.spec.editions:
            return True
        rows = sum(file.summary.rows for file in self.used)
        editions = {self.spec.edition_of(file.layout) for file in self.used}
        return any(rows in self.spec.editions.get(e, {}).get("rows", ()) for e in editions)


def recognised_files(path: Path, spec: Spec, cache_dir: Path, threads: int) -> FileChoice:
    choice = FileChoice(path, spec, {}, {})
    for source in find_sources(path, cache_dir):
        try:
            choice.used[CachedFile(source, spec, cache_dir, threads)] = None
        except UnrecognisedError as reason:
            choice.passed_over[source.name] = str(reason)
    return choice


def drop_empty_files(choice: FileChoice) -> None:
    for file in list(choice.used):
        if not file.summary.rows:
            choice.pass_over(file, "it has a header but no rows")
    choice.require_files()


def choose_files(choice: FileChoice) -> None:
    """Narrow `choice` to one copy of one edition."""
    _keep_one_edition(choice)
    drop_empty_files(choice)
    _drop_copies(choice)
    _assign_parts(choice)


def set_test_apart(train: FileChoice, test: FileChoice) -> None:
    """Make the official parts from the user's two paths. One may lie inside the other."""
    inner, outer = sorted((test, train), key=lambda side: -len(side.path.resolve().parts))
    taken = {file.path for file in inner.used}
    outer.used = {file: None for file in outer.used if file.path not in taken}
    if taken and not outer.used:
        raise UserError("dataset.path and dataset.test_path need files of their own.")
    for part, choice in (("train", train), ("test", test)):
        choose_files(choice)
        choice.used = dict.fromkeys(choice.used, part)


def drop_parts(choices: Sequence[FileChoice], parts: Collection[str]) -> None:
    """Pass over the files of `parts`, unless there are no others."""
    if all(part in parts for choice in choices for part in choice.used.values()):
        return
    for choice in choices:
        for file, part in list(choice.used.items()):
            if part in parts:
                choice.pass_over(file, f"it is the part {part}, which this run does not use")


def _keep_one_edition(choice: FileChoice) -> None:
    """The first edition in the spec that has rows. The others are not even read.

    Each excerpt of the columns counts as an edition, and comes after the published ones.
    """
    spec, labels, chosen = choice.spec, LabelMap(choice.spec), None
    order = list(spec.layouts)

    def excerpt(file: CachedFile) -> list[str]:
        counts = not spec.custom and is_excerpt(spec, file.layout, file.columns)
        return sorted(spec.features(file.columns)) if counts else []

    def rank(file: CachedFile) -> tuple[bool, int, int]:
        return bool(excerpt(file)), -len(excerpt(file)), order.index(file.layout)

    for file in sorted(choice.used, key=rank):
        edition = excerpt(file) or spec.edition_of(file.layout)
        if chosen not in (None, edition):
            choice.pass_over(
                file,
                f"it has only {len(edition)} features, and not those of the files in use"
                if excerpt(file)
                else f"it is of the {edition} edition, and {chosen} is in use",
            )
        elif file.summary.rows and (other := labels.other_dataset(file.summary)):
            choice.pass_over(file, f"its labels are those of {other}")
        elif file.summary.rows:
            chosen = edition


def _drop_copies(choice: FileChoice) -> None:
    labels = LabelMap(choice.spec)
    counts = {file: Counter[object]() for file in choice.used}
    originals: dict[object, CachedFile] = {}
    for file, classes in counts.items():
        for label, rows in file.summary.labels.items():
            classes[labels.leaf(label)] += rows
        content, name = frozenset(classes.items()), PurePosixPath(file.source.name).name
        same = originals.setdefault((content, file.summary.row_sum), file)
        # Publishers ship one day in two layouts, under one name.
        namesake = originals.setdefault((content, name), file)
        if same is not file or namesake.layout != file.layout:
            original = namesake if same is file else same
            choice.pass_over(file, f"it holds the same rows as {original.source.name}")

    for file in [f for f in choice.used if lacking(choice.spec, f.layout, f.columns)]:
        start = file.summary.first_row
        for fuller in choice.used:
            if (
                file.columns < fuller.columns
                and counts[file] == counts[fuller]
                and all(str(fuller.summary.first_row[name]) == str(start[name]) for name in start)
            ):
                choice.pass_over(file, f"it holds some columns of {fuller.source.name}")
                break

    whole = max(choice.used, key=lambda file: file.summary.rows)
    rest = [file for file in choice.used if file is not whole]
    if (
        sum(file.summary.rows for file in rest) == whole.summary.rows
        and sum(file.summary.row_sum for file in rest) % 2**64 == whole.summary.row_sum
        and sum((counts[file] for file in rest), Counter[object]()) == counts[whole]
    ):
        choice.pass_over(whole, "it holds the rows of the other files put together")


def _assign_parts(choice: FileChoice) -> None:
    parts, used = choice.spec.parts, choice.used
    for file in used:
        used[file] = _part_of(file, choice.spec)
    for part, about in parts.items():
        files = [file for file in used if used[file] == part]
        files.sort(key=lambda file: (file.summary.rows != about["rows"], -file.summary.rows))
        for file in files[1:]:
            best = files[0]
            if best.summary.rows == about["rows"]:
                choice.pass_over(file, f"{best.source.name} is the whole part {part}")
            elif best.summary.first_row == file.summary.first_row:
                choice.pass_over(file, f"it is the start of {best.source.name}")
    if {"train", "test"} <= set(used.values()):
        for file in [file for file, part in used.items() if part is None]:
            choice.pass_over(file, "it is no part of the official split")


def _part_of(file: CachedFile, spec: Spec) -> str | None:
    """By the number of rows, else by the first row, and only then by the file's name."""
    summary, name = file.summary, PurePosixPath(file.source.name).name
    parts = {
        part: about
        for part, about in spec.parts.items()
        if file.layout in about.get("layouts", spec.layouts)
    }
    by_rows = [part for part, about in parts.items() if about["rows"] == summary.rows]
    by_start = [
        part
        for part, about in parts.items()
        if "starts" in about
        and all(
            math.isclose(summary.first_row.get(column, math.nan), value, rel_tol=1e-6)
            for column, value in about["starts"].items()
        )
    ]
    by_name = [part for part, about in parts.items() if re.search(about["name"], name, re.I)]
    return next(iter(by_rows + by_start + by_name), None)
