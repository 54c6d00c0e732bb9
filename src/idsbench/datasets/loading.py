"""The steps from settings to a `Dataset`, for training and for prediction."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from idsbench.datasets.assembly import Limits, assemble
from idsbench.datasets.cache import CachedFile
from idsbench.datasets.dataset import Column, Dataset
from idsbench.datasets.download import obtain
from idsbench.datasets.labels import LabelMap, respellings
from idsbench.datasets.location import has_files, locations, spec_of
from idsbench.datasets.recognition import listed
from idsbench.datasets.selection import (
    Selection,
    choose_files,
    drop_empty_files,
    drop_parts,
    recognised_files,
    set_test_apart,
)
from idsbench.datasets.spec import Spec
from idsbench.datasets.spec_file import load_spec
from idsbench.errors import UserError
from idsbench.memo import digest


def read_dataset(
    settings: Mapping[str, Any],
    data_dir: Path,
    cache_dir: Path,
    seed: int,
    threads: int,
    without_parts: Collection[str],
) -> Dataset:
    spec, notes = spec_of(settings), list[str]()
    # Every path is checked before the first, slow, read.
    places = [(s, obtain(s, p, settings, cache_dir)) for s, p in locations(settings, data_dir)]
    if test_path := settings.get("test_path"):
        places.append((spec, _existing(Path(test_path).expanduser())))
    if spec.custom:
        from idsbench.datasets.custom import infer_spec

        spec, notes = infer_spec(settings, [path for _, path in places], cache_dir, threads)
        places = [(spec, path) for _, path in places]

    selections = [recognised_files(path, member, cache_dir, threads) for member, path in places]
    if test_path:
        set_test_apart(selections[0], selections[-1])
    else:
        for selection in selections:
            choose_files(selection)
    # Judged first: a protocol that leaves a part unread does not make the rest a sample.
    whole = all(selection.complete for selection in selections)
    drop_parts(selections, without_parts)

    limits = Limits(settings.get("max_rows"), settings.get("max_rows_per_class"), seed)
    dataset = assemble(settings["name"], spec, selections, limits, threads, whole)
    dataset.audit.notes.extend(notes)
    classes = dataset.labels.names["attack"]
    if spec.custom and spec.benign is not None and spec.benign not in classes:
        raise UserError(f"dataset.benign={spec.benign} is none of the labels: {listed(classes)}.")
    return _one_spelling(dataset, settings.get("merge_spellings")) if spec.custom else dataset


def _one_spelling(dataset: Dataset, merge: bool | None) -> Dataset:
    usual = respellings(dataset.labels)
    if not usual or merge is False:
        return dataset
    pairs = listed([f"{other!r} and {name!r}" for other, name in usual.items()])
    if merge is None:
        raise UserError(
            f"Some labels differ only in case, spacing or a full stop: {pairs}. Set "
            "dataset.merge_spellings=true to make each pair one class, or false to keep them apart."
        )
    dataset.audit.notes.append(f"Each pair of these labels is one class: {pairs}.")
    names = {
        level: tuple(usual.get(name, name) for name in own)
        for level, own in dataset.labels.names.items()
    }
    labels = replace(dataset.labels, names=names)
    return replace(dataset, labels=labels, fingerprint=digest(dataset.fingerprint, names))


def read_flows(
    settings: Mapping[str, Any],
    path: Path,
    columns: Sequence[Column],
    cache_dir: Path,
    threads: int,
) -> Dataset:
    spec = spec_of(settings)
    if spec.custom:
        from idsbench.datasets.custom import settings_spec

        spec = settings_spec(settings)
    spec = _for_flows(spec, columns)
    selection = recognised_files(_existing(path), spec, cache_dir, threads)
    drop_empty_files(selection)
    for file in selection.used:
        if missing := [c.name for c in columns if c.name not in file.summary.columns]:
            problem = f"{file.source.name} lacks what the model needs: {listed(missing)}."
            if spec.custom and not "".join(missing).isascii():
                problem += f" It was read as {spec.encoding}; dataset.encoding names another."
            raise UserError(problem)
    selections = [selection]
    if spec.stack:
        selections = [Selection(path, _member_of(f, spec), {f: None}, {}) for f in selection.used]
        selections[0].passed_over = selection.passed_over
    return assemble(settings["name"], spec, selections, Limits(), threads)


def _existing(path: Path) -> Path:
    if not has_files(path):
        raise UserError(f"There are no files at {path}.")
    return path


def _for_flows(spec: Spec, columns: Sequence[Column]) -> Spec:
    """`spec` with one more layout, the model's own columns, which have the kinds that it knows."""
    text = [column.name for column in columns if column.categories is not None]
    names = [column.name for column in columns]
    return replace(
        spec,
        layouts={"model": names} | ({} if spec.custom else spec.layouts),
        text=[name for name in spec.text if name not in names] + text,
        identifiers=[name for name in spec.identifiers if name not in text]
        + [column.name for column in columns if column.identifier],
        label_required=False,
    )


def _member_of(file: CachedFile, spec: Spec) -> Spec:
    """Which of the stacked datasets a file is from: by its labels, its layout, then its path."""

    def evidence(member: Spec) -> tuple[int, bool, bool]:
        leaves = map(LabelMap(member).leaf, file.summary.labels)
        return (
            sum(leaf.known for leaf in leaves if leaf),
            file.layout in member.layouts,
            spec.stack[member.name] in str(file.source.path),
        )

    return replace(max(map(load_spec, spec.stack), key=evidence), label_required=False)
