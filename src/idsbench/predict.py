"""MLflow's way in to a saved model. Stored runs name this module, so it never moves."""

from collections.abc import Mapping
from pathlib import Path

import pandas as pd
from mlflow.exceptions import MlflowException
from mlflow.protos.databricks_pb2 import BAD_REQUEST

from idsbench._runtime.errors import UserError
from idsbench.persistence.predictor import Predictor, trusted_by_environment
from idsbench.persistence.saved_model import SavedModel


class Refusal(MlflowException, UserError):
    """MLflow's server keeps the message of any other exception from its client."""


class ServedPredictor(Predictor):
    def predict(self, model_input: pd.DataFrame) -> pd.DataFrame:
        try:
            return super().predict(model_input)
        except UserError as error:
            raise Refusal(str(error), BAD_REQUEST) from error


def _load_pyfunc(description: str, config: Mapping[str, bool] | None = None) -> Predictor:
    """MLflow calls this by name, with the path of model.json."""
    model = SavedModel.load(Path(description).parent, trusted_by_environment())
    return ServedPredictor(model, force=(config or {}).get("force") is True)
