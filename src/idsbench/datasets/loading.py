"""The steps from settings to a `Dataset`."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from idsbench._runtime.errors import UserError, listed
from idsbench._runtime.memo import digest
from idsbench.datasets.dataset import Dataset
from idsbench.datasets.demo import generate
from idsbench.datasets.editions.choosing import (
    choose_files,
    drop_parts,
    recognised_files,
    set_test_apart,
)
from idsbench.datasets.editions.download import obtain
from idsbench.datasets.editions.paths import existing, locations, spec_of
from idsbench.datasets.joining import assemble
from idsbench.datasets.labels import respellings


def load_dataset(
    settings: Mapping[str, Any],
    *,
    data_dir: Path,
    cache_dir: Path,
    threads: int,
    without_parts: Collection[str] = (),
) -> Dataset:
    """The labelled rows that the `dataset` group describes.

    Files of the official parts in `without_parts` are passed over, unless there are no others.
    """
    if settings["name"] == "demo":
        return generate(settings)
    spec, notes, group_by = spec_of(settings), list[str](), None
    # Every path is checked before the first, slow, read.
    places = [(s, obtain(s, p, settings, cache_dir)) for s, p in locations(settings, data_dir)]
    if test_path := settings.get("test_path"):
        places.append((spec, existing(Path(test_path).expanduser())))
    if spec.custom:
        from idsbench.datasets.custom.inference import infer_spec

        paths = [path for _, path in places]
        spec, notes, group_by = infer_spec(settings, paths, cache_dir, threads)
        places = [(spec, path) for _, path in places]

    choices = [recognised_files(path, member, cache_dir, threads) for member, path in places]
    if test_path:
        set_test_apart(choices[0], choices[-1])
    else:
        for choice in choices:
            choose_files(choice)
    # Judged first: a protocol that leaves a part unread does not make the rest a sample.
    whole = all(choice.complete for choice in choices)
    drop_parts(choices, without_parts)

    dataset = assemble(settings["name"], spec, choices, threads, whole)
    dataset.audit.notes.extend(notes)
    if any(column.name == group_by for column in dataset.columns):
        dataset = replace(dataset, group_by=group_by)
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
