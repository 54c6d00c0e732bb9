"""Where a dataset's files are expected."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from idsbench._runtime.errors import UserError
from idsbench.datasets.spec import Spec
from idsbench.datasets.spec_file import load_spec


def spec_of(settings: Mapping[str, Any]) -> Spec:
    if settings["name"] == "custom" and not settings.get("spec"):
        return Spec("custom", custom=True)
    named = settings.get("spec") or settings["name"]
    return Spec(**named) if isinstance(named, Mapping) else load_spec(named)


def locations(settings: Mapping[str, Any], data_dir: Path) -> list[tuple[Spec, Path]]:
    """The dataset's spec and path; for a stacked dataset, those of each member."""
    spec = spec_of(settings)
    given = settings.get("path")
    path = Path(given).expanduser() if given else data_dir / settings["name"]
    if not spec.stack:
        return [(spec, path)]
    parent = path if given or path.is_dir() else data_dir
    return [(load_spec(member), parent / member) for member in spec.stack]


def has_files(path: Path) -> bool:
    return path.is_file() or any(not file.name.startswith(".") for file in path.glob("*"))


def existing(path: Path) -> Path:
    if not has_files(path):
        raise UserError(f"There are no files at {path}.")
    return path


def can_download(spec: Spec, settings: Mapping[str, Any]) -> bool:
    """A path that the user typed is never replaced by a download: it may be a typing error."""
    return bool(settings.get("download") and not settings.get("path")) and bool(
        spec.mirror or spec.kaggle
    )


def is_available(settings: Mapping[str, Any], data_dir: Path) -> bool:
    """Whether the dataset has files in place, or would be downloaded. Reads no data."""
    return settings["name"] == "demo" or all(
        has_files(path) or can_download(spec, settings)
        for spec, path in locations(settings, data_dir)
    )
