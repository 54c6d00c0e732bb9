"""The steps from settings to a `Dataset`, for training and for prediction."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from idsbench.datasets.assembly import Limits, assemble
from idsbench.datasets.dataset import Column, Dataset
from idsbench.datasets.download import obtain
from idsbench.datasets.location import has_files, locations, spec_of
from idsbench.datasets.recognition import listed
from idsbench.datasets.selection import choose_files, drop_empty_files, recognised_files
from idsbench.datasets.spec import Spec
from idsbench.errors import UserError


def read_dataset(
    settings: Mapping[str, Any],
    data_dir: Path,
    cache_dir: Path,
    seed: int,
    threads: int,
    without_parts: Collection[str],
) -> Dataset:
    spec = spec_of(settings)
    limits = Limits(settings.get("max_rows"), settings.get("max_rows_per_class"), seed)
    # Every path is checked before the first, slow, read.
    places = [
        (s, obtain(s, path, settings, cache_dir)) for s, path in locations(settings, data_dir)
    ]
    selections = [recognised_files(path, member, cache_dir, threads) for member, path in places]
    for selection in selections:
        choose_files(selection, without_parts)
    return assemble(settings["name"], spec, selections, limits, threads)
