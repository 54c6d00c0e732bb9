"""Raw files to a `Dataset`. The reader is imported late, so that importing this is quick."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from idsbench.datasets.dataset import Column, Dataset

__all__ = ["is_available", "load_dataset", "load_flows"]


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
        from idsbench.datasets.demo import generate

        return generate(settings)
    from idsbench.datasets.loading import read_dataset

    return read_dataset(settings, data_dir, cache_dir, threads, without_parts)


def load_flows(
    settings: Mapping[str, Any],
    path: Path,
    columns: Sequence[Column],
    *,
    cache_dir: Path,
    threads: int,
) -> Dataset:
    """Every flow at `path`, in order and with or without labels, for a model that needs `columns`.

    A text column's categories are those of these files, not those in `columns`.
    """
    from idsbench.datasets.flows import read_flows

    return read_flows(settings, Path(path), columns, cache_dir, threads)


def is_available(settings: Mapping[str, Any], data_dir: Path) -> bool:
    """Whether the dataset has files in place, or would be downloaded. Reads no data."""
    from idsbench.datasets.editions.paths import can_download, has_files, locations

    return settings["name"] == "demo" or all(
        has_files(path) or can_download(spec, settings)
        for spec, path in locations(settings, data_dir)
    )
