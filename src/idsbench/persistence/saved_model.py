"""A fitted model with its preprocessing, on disk without pickle."""

import hashlib
import json
import pydoc
from collections.abc import Collection
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import skops.io
import yaml
from pydantic import TypeAdapter

from idsbench._runtime.errors import UserError
from idsbench.features.encoding import Feature
from idsbench.models.base import Classifier

MODEL_FORMAT = 1
TRUSTED_PACKAGES = ("idsbench", "sklearn", "numpy")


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

    def save(self, folder: Path) -> None:
        folder.mkdir(parents=True)
        try:
            blob = skops.io.dumps(self.estimator)
        except (TypeError, AttributeError, RecursionError) as error:
            raise UserError(f"The fitted model cannot be saved without pickle: {error}") from error
        (folder / "estimator.skops").write_bytes(blob)
        description = {key: value for key, value in vars(self).items() if key != "estimator"}
        description["features"] = [asdict(feature) for feature in self.features]
        checksum = _checksum(description, blob)
        text = json.dumps({"format": MODEL_FORMAT, "sha256": checksum, **description}, indent=1)
        (folder / "model.json").write_text(text, "utf-8")
        # MLflow passes on only those keys of a caller's `model_config` that stand here.
        config = {"force": False}
        flavour = {"loader_module": "idsbench.predict", "data": "model.json", "config": config}
        (folder / "MLmodel").write_text(yaml.safe_dump({"flavors": {"python_function": flavour}}))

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
            blob = (folder / "estimator.skops").read_bytes()
        except (OSError, json.JSONDecodeError, UnicodeError, KeyError, TypeError) as error:
            raise UserError(f"The saved model is missing or damaged: {error}") from error
        if checksum != _checksum(description, blob):
            raise UserError("The saved model is damaged: its checksum is wrong. Train it again.")
        types = skops.io.get_untrusted_types(data=blob)
        for name in types:
            _check_trust(name, trusted)
        features = TypeAdapter(tuple[Feature, ...]).validate_python(description.pop("features"))
        classes = tuple(description.pop("classes"))
        return cls(skops.io.loads(blob, trusted=types), features, classes, **description)


def _checksum(description: dict[str, Any], blob: bytes) -> str:
    checksum = hashlib.sha256(json.dumps(description, sort_keys=True).encode())
    checksum.update(blob)
    return checksum.hexdigest()


def _check_trust(name: str, trusted: Collection[str]) -> None:
    if any(name.startswith(f"{package}.") for package in trusted):
        return
    if name.partition(".")[0] in TRUSTED_PACKAGES:
        # Only classes, and only their own: a module also exposes whatever it imported.
        found = pydoc.locate(name)
        if isinstance(found, type) and found.__module__.partition(".")[0] in TRUSTED_PACKAGES:
            return
    raise UserError(
        f"The model holds {name}, and loading it would run that code. If you trust it, add "
        f"--trust {name.partition('.')[0]}, or list it in the variable IDSBENCH_TRUST."
    )
