"""What the Keras models share: inputs, the validation split and early stopping."""

from collections import defaultdict
from dataclasses import field
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Literal

import numpy as np
from numpy.typing import NDArray
from pydantic import Field

from idsbench._runtime.errors import UserError
from idsbench._runtime.progress import stage
from idsbench.config.schema import Count, Positive, parameters
from idsbench.engines.f1 import confusion_counts, macro_f1
from idsbench.engines.neural.blueprint import Blueprint, Examples, Objective
from idsbench.features.scaling import FlowScaler
from idsbench.features.training_set import Level, TrainingSet
from idsbench.models.base import Classifier, Diagnostics
from idsbench.models.early_stopping import EarlyStopping

if TYPE_CHECKING:
    from idsbench.engines.neural.program import Program
    from idsbench.engines.neural.trainer import Trainer

BatchSize = Annotated[int, Field(ge=1, le=65_536)]

ONLY_LEVEL = "label"
"""The name of `y` where the data names no levels."""


@parameters
class NeuralModel(Classifier):
    """Subclasses name a function of `engines.neural.networks`, and the settings that it takes.

    Parameters
    ----------
    optimizer, learning_rate, batch_size
        As in Keras.
    epochs, patience, validation_share
        The most epochs, and how many may pass with neither a better macro-F1 nor a lower loss on
        that share of the real rows. With a share of 0, all epochs run.
    n_jobs, random_state
        As in scikit-learn. Updates run on one thread.
    """

    optimizer: Literal["sgd", "rmsprop", "adam"] = "adam"
    learning_rate: Positive = 0.001
    batch_size: BatchSize = 32
    epochs: Count = 60
    patience: Count = 10
    validation_share: Annotated[float, Field(ge=0, lt=1)] = 0.1
    n_jobs: int | None = None
    random_state: Any = None
    scaler_: FlowScaler = field(init=False)

    _network: ClassVar[str]
    _network_settings: ClassVar[tuple[str, ...]]

    def diagnostics(self, data: TrainingSet) -> Diagnostics:
        metrics: dict[str, float] = {
            "parameters": self.weights_.count,
            "epochs_run": len(self.curves_["loss_training"]),
            "best_epoch": self.best_epoch_,
        }
        return Diagnostics(metrics, dict(self.curves_))

    def _objective(self, levels: list[Level]) -> Objective:
        return Objective(np.ones(1, np.float32), np.zeros(0, np.float32), ())

    def _sides(self, data: TrainingSet) -> tuple[TrainingSet, TrainingSet | None]:
        fit, held = data.holdout(self.validation_share) if self.validation_share else (data, None)
        return fit, held if held is not None and len(held.y) else None

    def _fit_network(self, levels: list[Level], fit: Examples, held: Examples | None) -> None:
        from idsbench.engines.neural.trainer import Trainer

        self.blueprint_ = Blueprint(
            self._network,
            self.scaler_.transform(fit.X[:1]).shape[1],
            tuple(int(level.y.max()) + 1 for level in levels),
            tuple((key, np.asarray(getattr(self, key)).item()) for key in self._network_settings),
        )
        trainer = Trainer(
            self._program(),
            self.scaler_,
            self._objective(levels),
            optimizer=self.optimizer,
            learning_rate=self.learning_rate,
            batch_size=int(self.batch_size),
            seed=self._seed(),
            n_jobs=self.n_jobs,
        )
        self._run_epochs(trainer, fit, held)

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
                    scores = self._validated(trainer, held)
                    for name, score in scores.items():
                        curves[f"{name}_validation"].append(score)
                if held is None or stopping.is_best(**scores):
                    self.weights_, self.best_epoch_ = trainer.weights, epoch
                if stopping.exhausted:
                    break
        self.curves_ = dict(curves)

    def _validated(self, trainer: "Trainer", held: Examples) -> dict[str, float]:
        return {"loss": trainer.evaluate(held, 0, self.n_jobs)[0]}

    def _program(self) -> "Program":
        from idsbench.engines.neural.program import program_for

        return program_for(self.blueprint_)


class NeuralClassifier(NeuralModel):
    """A `NeuralModel` with a head for each level that it learns."""

    _reads_sequence: ClassVar[bool] = True
    """Whether each feature is one step, in which case a category is its code, not indicators."""

    def _levels(self, data: TrainingSet) -> dict[str, Level]:
        """The levels that get a head, coarse to fine."""
        if data.level in data.levels:
            return {data.level: data.levels[data.level]}
        return {ONLY_LEVEL: Level(data.y, tuple(map(str, self.classes_)))}

    def _train(self, data: TrainingSet) -> None:
        levels = self._levels(data)
        self.levels_ = list(levels)
        self.head_ = self.levels_.index(data.level) if data.level in levels else 0
        fit, held = self._sides(data)
        indicators = fit.categorical & (not self._reads_sequence)
        self.scaler_ = FlowScaler.learn(fit.X, indicators)
        validation = self._examples(held) if held else None
        self._fit_network(list(levels.values()), self._examples(fit), validation)

    def _examples(self, side: TrainingSet) -> Examples:
        """A synthetic row has the other levels' labels of the real row that it was made from."""
        balanced = side.balanced()
        columns = [
            balanced.y if head == self.head_ else side.levels[name].y[balanced.source]
            for head, name in enumerate(self.levels_)
        ]
        return Examples(balanced.X, np.stack(columns, axis=1, dtype=np.int32), balanced.weight)

    def _validated(self, trainer: "Trainer", held: Examples) -> dict[str, float]:
        loss, predicted = trainer.evaluate(held, self.head_, self.n_jobs)
        weight = held.weight if held.weight is not None and held.weight.any() else None
        cells = confusion_counts(held.labels[:, self.head_], predicted, len(self.classes_), weight)
        f1 = macro_f1(cells.diagonal(), cells.sum(axis=0), cells.sum(axis=1))
        return {"loss": loss, "f1_macro": float(f1)}

    def _probabilities(self, X: NDArray[np.float32]) -> NDArray[np.floating]:
        return self._head_probabilities(X)[self.head_]

    def _head_probabilities(self, X: NDArray[np.float32]) -> list[NDArray[np.float32]]:
        return self._program().probabilities(self.weights_, self.scaler_, X, self.n_jobs)
