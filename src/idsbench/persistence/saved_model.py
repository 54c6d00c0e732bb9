"""A fitted model with its preprocessing, on disk without pickle."""

import hashlib
import json
from collections.abc import Collection
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import pyarrow as pa
from pydantic import TypeAdapter

from idsbench._runtime.errors import UserError
from idsbench.features.encoding import Feature
from idsbench.models.base import Classifier
from idsbench.models.detector import Detector
from idsbench.persistence.mlflow_model import describe_to_mlflow
from idsbench.persistence.packing import ARRAYS, FOREIGN, pack, unpack

MODEL_FORMAT = 2


@dataclass(frozen=True)
class SavedModel:
    estimator: Classifier
    features: tuple[Feature, ...]
    classes: tuple[str, ...]
    """The name of each of the estimator's codes."""
    level: str
    dataset: dict[str, Any]
    """The dataset's settings, by which new files are read."""
    synthetic: bool

    @property
    def answers(self) -> pa.Schema:
        """What it tells of each flow."""
        columns = {"class": pa.string(), "confidence": pa.float64()}
        if self.estimator.benign_ is not None:
            columns |= {"attack_score": pa.float64(), "alert": pa.bool_()}
        if isinstance(self.estimator, Detector):
            columns["unusual_features"] = pa.string()
        return pa.schema(columns)

    def save(self, folder: Path) -> None:
        try:
            tree, files = pack(self.estimator)
        except (TypeError, AttributeError, RecursionError) as error:
            raise UserError(f"The fitted model cannot be saved without pickle: {error}") from error
        folder.mkdir(parents=True)
        for name, content in files.items():
            (folder / name).write_bytes(content)
        description = vars(self) | {"estimator": tree}
        description["features"] = [asdict(feature) for feature in self.features]
        checksum = _checksum(description, files)
        text = json.dumps({"format": MODEL_FORMAT, "sha256": checksum, **description}, indent=1)
        (folder / "model.json").write_text(text, "utf-8")
        describe_to_mlflow(folder, [feature.name for feature in self.features], self.answers)

    @classmethod
    def load(cls, folder: Path, trusted: Collection[str] = ()) -> "SavedModel":
        """`trusted` names the packages or modules of plugged-in classes that may be imported."""
        try:
            description = json.loads((folder / "model.json").read_text("utf-8"))
            version, checksum = description.pop("format"), description.pop("sha256")
            if version > MODEL_FORMAT:
                raise UserError(
                    f"The model has format {version}, and this idsbench "
                    f"reads up to {MODEL_FORMAT}. Upgrade idsbench."
                )
            files = {
                p.name: p.read_bytes() for p in folder.iterdir() if p.name in (ARRAYS, FOREIGN)
            }
        except (OSError, json.JSONDecodeError, UnicodeError, KeyError, TypeError) as error:
            raise UserError(f"The saved model is missing or damaged: {error}") from error
        if checksum != _checksum(description, files):
            raise UserError("The saved model is damaged: its checksum is wrong. Train it again.")
        if version == 1:
            from idsbench.persistence import foreign, format_1

            estimator = foreign.loads(files[FOREIGN], trusted, format_1.OLD_NAMES, format_1.upgrade)
        else:
            estimator = unpack(description.pop("estimator"), files, trusted)
        _use_every_core(estimator)
        features = TypeAdapter(tuple[Feature, ...]).validate_python(description.pop("features"))
        classes = tuple(description.pop("classes"))
        return cls(estimator, features, classes, **description)


def _checksum(description: dict[str, Any], files: dict[str, bytes]) -> str:
    checksum = hashlib.sha256(json.dumps(description, sort_keys=True).encode())
    for name in sorted(files):
        checksum.update(files[name])
    return checksum.hexdigest()


def _use_every_core(estimator: Classifier) -> None:
    """A model, and each of its members, remembers the threads of the machine that trained it."""
    if "n_jobs" in estimator.get_params(deep=False):
        estimator.set_params(n_jobs=-1)
    for value in vars(estimator).values():
        for member in value if isinstance(value, list) else [value]:
            if isinstance(member, Classifier):
                _use_every_core(member)
