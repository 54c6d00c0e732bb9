"""What the six Keras classifiers share: inputs, the validation split and early stopping."""

from collections import defaultdict
from typing import TYPE_CHECKING, ClassVar

import numpy as np
from numpy.typing import NDArray
from sklearn.metrics import f1_score

from idsbench._runtime.errors import UserError
from idsbench._runtime.progress import stage
from idsbench.engines.neural.blueprint import Blueprint, Examples, Objective
from idsbench.features.scaling import FlowScaler
from idsbench.features.training_set import Level, TrainingSet
from idsbench.models.base import Classifier, Diagnostics
from idsbench.models.neural.early_stopping import EarlyStopping

if TYPE_CHECKING:
    from idsbench.engines.neural.program import Program
    from idsbench.engines.neural.trainer import Trainer

ONLY_LEVEL = "label"
"""The name of `y` where the data names no levels."""


class NeuralClassifier(Classifier):
    """Subclasses name a function of `engine.networks`, and the settings that it takes."""

    _network: ClassVar[str]
    _network_settings: ClassVar[tuple[str, ...]]
    _reads_sequence: ClassVar[bool] = True
    """Whether each feature is one step, in which case a category is its code, not indicators."""

    optimizer: str
    learning_rate: float
    batch_size: int
    epochs: int
    patience: int
    validation_share: float
    n_jobs: int | None

    def diagnostics(self, data: TrainingSet) -> Diagnostics:
        metrics: dict[str, float] = {
            "parameters": self.weights_.count,
            "epochs_run": len(self.curves_["loss_training"]),
            "best_epoch": self.best_epoch_,
        }
        return Diagnostics(metrics, dict(self.curves_))

    def _levels(self, data: TrainingSet) -> dict[str, Level]:
        """The levels that get a head, coarse to fine."""
        if data.level in data.levels:
            return {data.level: data.levels[data.level]}
        return {ONLY_LEVEL: Level(data.y, tuple(map(str, self.classes_)))}

    def _objective(self, levels: list[Level]) -> Objective:
        return Objective(np.ones(1, np.float32), np.zeros(0, np.float32), ())

    def _train(self, data: TrainingSet) -> None:
        from idsbench.engines.neural.trainer import Trainer

        levels = self._levels(data)
        self.levels_ = list(levels)
        self.head_ = self.levels_.index(data.level) if data.level in levels else 0
        fit, held = data.holdout(self.validation_share) if self.validation_share else (data, None)

        indicators = fit.categorical & (not self._reads_sequence)
        self.scaler_ = FlowScaler.learn(fit.X, indicators)
        self.blueprint_ = Blueprint(
            self._network,
            self.scaler_.transform(data.X[:1]).shape[1],
            tuple(int(level.y.max()) + 1 for level in levels.values()),
            tuple((key, np.asarray(getattr(self, key)).item()) for key in self._network_settings),
        )
        trainer = Trainer(
            self._program(),
            self.scaler_,
            self._objective(list(levels.values())),
            optimizer=self.optimizer,
            learning_rate=self.learning_rate,
            batch_size=int(self.batch_size),
            seed=self._seed(),
            n_jobs=self.n_jobs,
        )
        validation = self._examples(held) if held is not None and len(held.y) else None
        self._run_epochs(trainer, self._examples(fit), validation)

    def _examples(self, side: TrainingSet) -> Examples:
        """A synthetic row has the other levels' labels of the real row that it was made from."""
        balanced = side.balanced()
        columns = [
            balanced.y if head == self.head_ else side.levels[name].y[balanced.source]
            for head, name in enumerate(self.levels_)
        ]
        return Examples(balanced.X, np.stack(columns, axis=1, dtype=np.int32), balanced.weight)

    def _run_epochs(self, trainer: "Trainer", fit: Examples, held: Examples | None) -> None:
        curves = defaultdict(list)
        stopping = EarlyStopping(self.patience)
        with stage(f"Training {self._network}", total=self.epochs) as advance:
            for epoch in range(1, self.epochs + 1):
                curves["loss_training"].append(trainer.epoch(fit, advance))
                if not np.isfinite(trainer.weights.trainable).all():
                    raise UserError(
                        f"Training diverged in epoch {epoch}. "
                        f"Lower learning_rate, which is {self.learning_rate}."
                    )
                if held is not None:
                    loss, predicted = trainer.evaluate(held, self.head_, self.n_jobs)
                    f1_macro = _f1_macro(held, self.head_, predicted)
                    curves["loss_validation"].append(loss)
                    curves["f1_macro_validation"].append(f1_macro)
                if held is None or stopping.is_best(f1_macro, loss):
                    self.weights_, self.best_epoch_ = trainer.weights, epoch
                if stopping.exhausted:
                    break
        self.curves_ = dict(curves)

    def _probabilities(self, X: NDArray[np.float32]) -> NDArray[np.floating]:
        return self._head_probabilities(X)[self.head_]

    def _head_probabilities(self, X: NDArray[np.float32]) -> list[NDArray[np.float32]]:
        return self._program().probabilities(self.weights_, self.scaler_, X, self.n_jobs)

    def _program(self) -> "Program":
        from idsbench.engines.neural.program import program_for

        return program_for(self.blueprint_)


def _f1_macro(held: Examples, head: int, predicted: NDArray[np.intp]) -> float:
    truth = held.labels[:, head]
    weight = held.weight if held.weight is not None and held.weight.any() else None
    return float(
        f1_score(
            truth,
            predicted,
            labels=np.unique(truth),
            average="macro",
            sample_weight=weight,
            zero_division=0,
        )
    )
