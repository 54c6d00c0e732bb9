"""MLflow's way in to a saved model. Stored runs name this module, so it never moves."""

from collections.abc import Mapping
from pathlib import Path

from idsbench.persistence.predictor import Predictor, trusted_by_environment
from idsbench.persistence.saved_model import SavedModel


def _load_pyfunc(description: str, config: Mapping[str, bool] | None = None) -> Predictor:
    """MLflow calls this by name, with the path of model.json."""
    model = SavedModel.load(Path(description).parent, trusted_by_environment())
    return Predictor(model, force=(config or {}).get("force") is True)
