"""Fetching a dataset that is not in place."""

import os
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any
from urllib.parse import quote

from idsbench._runtime.errors import UserError
from idsbench._runtime.progress import stage
from idsbench.datasets.editions.paths import can_download, has_files
from idsbench.datasets.spec import Spec

TIMEOUT_SECONDS = 10
_VERSION = re.compile(r"/versions/\d+$")


def obtain(spec: Spec, path: Path, settings: Mapping[str, Any], cache_dir: Path) -> Path:
    """`path` if it holds files, else the folder of a finished download."""
    if has_files(path):
        return path
    if not can_download(spec, settings):
        raise UserError(f"There are no files at {path}. {_advice(spec, path)}")
    try:
        with stage(f"Downloading {spec.name}"):
            if spec.mirror:
                return _from_mirror(spec, path, cache_dir)
            return _from_kaggle(spec.kaggle or "")
    except Exception as error:  # The two libraries raise many unrelated types.
        cause = "no connection" if "Connection" in type(error).__name__ else str(error)
        raise UserError(
            f"There are no files at {path}, and the download failed ({cause}). "
            f"{_advice(spec, path, offer_download=False)}"
        ) from None


def _from_kaggle(handle: str) -> Path:
    """kagglehub takes no lock, and asks Kaggle for the newest version even when it has one.

    A handle without a version keeps the one that it first fetched, even if the files go.
    """
    from filelock import FileLock

    # Beside its downloads, which all output folders share.
    home = Path(os.environ.get("KAGGLEHUB_CACHE") or Path.home() / ".cache" / "kagglehub")
    record = home / "idsbench" / quote(handle, safe="")
    record.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{record}.lock"):
        fetched = record.read_text("utf-8") if record.exists() else ""
        if not (fetched and has_files(Path(fetched))):
            import kagglehub

            pin = record.with_name(f"{record.name}.version")
            pinned = pin.read_text("utf-8") if pin.exists() else handle
            record.unlink(missing_ok=True)  # It must not vouch for a download that breaks off.
            folder = Path(kagglehub.dataset_download(pinned))
            if "/versions/" not in pinned and (version := _VERSION.search(folder.as_posix())):
                pin.write_text(handle + version[0], "utf-8")
            fetched = str(folder.resolve())
            record.write_text(fetched, "utf-8")
    return Path(fetched)


def _from_mirror(spec: Spec, path: Path, cache_dir: Path) -> Path:
    import pooch
    from filelock import FileLock

    pooch.get_logger().setLevel("WARNING")
    # The files gather here, so that `path` never holds a part of the dataset.
    folder = cache_dir / "downloads" / spec.name
    folder.mkdir(parents=True, exist_ok=True)
    with FileLock(folder.with_suffix(".lock")):
        if has_files(path):
            return path
        for name, checksum in spec.mirror["sha256"].items():
            pooch.retrieve(
                spec.mirror["url"] + name,
                f"sha256:{checksum}",
                fname=name,
                path=folder,
                downloader=pooch.HTTPDownloader(timeout=TIMEOUT_SECONDS),
            )
        try:
            os.renames(folder, path)
        except OSError:  # The data folder is read-only, or on another disk.
            return folder
    return path


def _advice(spec: Spec, path: Path, offer_download: bool = True) -> str:
    if not spec.source:
        return "Set dataset.path to a file, an archive or a folder."
    advice = f"Get {spec.source}, and put them in {path} as they are, or set dataset.path."
    if spec.kaggle and offer_download:
        advice += f" With no dataset.path, dataset.download=true gets {spec.kaggle} from Kaggle."
    return advice
