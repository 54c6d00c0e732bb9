"""Valid settings of the neural models, by class name."""

from typing import Annotated, Literal

from pydantic import Field

from idsbench.config.kinds import Count, Positive, Probability, Schema, TwoOrMore

_PER_LEVEL = Probability | list[Probability] | tuple[Probability, ...]

_TRAINING: Schema = {
    "optimizer": Literal["sgd", "rmsprop", "adam"],
    "learning_rate": Positive,
    "batch_size": Annotated[int, Field(ge=1, le=65_536)],
    "epochs": Count,
    "patience": Count,
    "validation_share": Annotated[float, Field(ge=0, lt=1)],
}
_CNN: Schema = _TRAINING | {"filters": Count, "activation": Literal["relu", "leaky_relu", "tanh"]}
_RECURRENT: Schema = _TRAINING | {"units": Count}

SCHEMAS: dict[str, Schema] = {
    "CNNClassifier": _CNN,
    "HCNNClassifier": _CNN | {"width": Count, "alpha": _PER_LEVEL, "beta": _PER_LEVEL},
    "DenseClassifier": _TRAINING
    | {
        "units": Count,
        "blocks": Annotated[int, Field(ge=0)],
        # Batch normalisation turns a batch of one row into zeros.
        "batch_size": Annotated[TwoOrMore, Field(le=65_536)],
    },
    "LSTMClassifier": _RECURRENT,
    "BiLSTMClassifier": _RECURRENT,
    "CNNGRUClassifier": _RECURRENT | {"filters": Count},
}
