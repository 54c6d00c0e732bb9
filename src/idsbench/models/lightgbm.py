"""The modern baseline."""

from typing import Any

import lightgbm
import numpy as np
from numpy.typing import NDArray
from scipy.special import softmax

from idsbench._runtime.progress import stage
from idsbench._runtime.threads import thread_count
from idsbench.config.schema import Count, NonNegative, Positive, Share, TwoOrMore, parameters
from idsbench.engines.trees.from_lightgbm import read_booster
from idsbench.engines.trees.voting import sum_votes
from idsbench.features.training_set import TrainingSet
from idsbench.models.base import Classifier


@parameters
class LightGBMClassifier(Classifier):
    """LightGBM, regularised so that tiny classes cannot make it diverge.

    Parameters
    ----------
    n_estimators, learning_rate, num_leaves, min_child_samples, random_state, n_jobs
        As in `lightgbm.LGBMClassifier`.
    colsample, reg_lambda, max_delta_step
        The share of the features for each tree, the L2 penalty, and the limit of a leaf's step.

    References
    ----------
    docs/methods.md, "Baselines".
    """

    n_estimators: Count = 100
    learning_rate: Positive = 0.1
    num_leaves: TwoOrMore = 31
    min_child_samples: Count = 20
    colsample: Share = 1.0
    reg_lambda: NonNegative = 1.0
    max_delta_step: NonNegative = 5.0
    random_state: Any = None
    n_jobs: int | None = None

    def booster(self) -> lightgbm.Booster:
        return lightgbm.Booster(model_str=self.model_text_.tobytes().decode())

    def _train(self, data: TrainingSet) -> None:
        rows = data.balanced()
        params = {
            "objective": "multiclass",
            "num_class": max(2, data.n_classes),
            "learning_rate": self.learning_rate,
            "num_leaves": self.num_leaves,
            "min_data_in_leaf": self.min_child_samples,
            "feature_fraction": self.colsample,
            "lambda_l2": self.reg_lambda,
            "max_delta_step": self.max_delta_step,
            "seed": self._seed(),
            "num_threads": thread_count(self.n_jobs),
            # Together these make the result independent of the thread count.
            "deterministic": True,
            "force_col_wise": True,
            "verbosity": -1,
        }
        with stage("Boosting", self.n_estimators) as advance:
            booster = lightgbm.train(
                params,
                lightgbm.Dataset(rows.X, rows.y, weight=rows.weight),
                self.n_estimators,
                callbacks=[lambda _: advance(1)],
            )
        # As an array it is stored beside the model's description, and not escaped inside it.
        self.model_text_ = np.frombuffer(booster.model_to_string().encode(), np.uint8)

    def _probabilities(self, X: NDArray[np.float32]) -> NDArray[np.floating]:
        scores = sum_votes(read_booster(self.model_text_.tobytes()), X, self.n_jobs)
        return softmax(scores[:, : len(self.classes_)].astype(np.float64), axis=1)
