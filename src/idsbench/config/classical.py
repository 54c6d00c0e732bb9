"""Valid settings of the scikit-learn and LightGBM models, by class name."""

from typing import Literal

from idsbench.config.kinds import (
    Count,
    NonNegative,
    Positive,
    Probability,
    ProperShare,
    Schema,
    Share,
    TwoOrMore,
)

_DECISION_WEIGHTS: Schema = {"folds": TwoOrMore, "max_false_alarm_rate": Probability | None}

SCHEMAS: dict[str, Schema] = {
    "MajorityClassifier": {},
    "LogisticRegression": {"C": Positive, "max_iter": Count},
    "LinearDiscriminantAnalysis": {
        "solver": Literal["svd", "lsqr", "eigen"],
        "shrinkage": Probability | Literal["auto"] | None,
    },
    "GaussianNB": {"var_smoothing": NonNegative},
    "NaiveBayesBaggingClassifier": {
        "variant": Literal["gaussian", "multinomial"],
        "n_estimators": Count,
        "var_smoothing": Positive,
    },
    "SVMClassifier": {"C": Positive, "max_rows": Count},
    "KNNClassifier": {"n_neighbors": Count, "max_rows": Count},
    "MLPClassifier": {
        "hidden_layer_sizes": list[Count] | tuple[Count, ...],
        "alpha": NonNegative,
        "batch_size": Count,
        "epochs": Count,
        "patience": Count,
        "validation_share": ProperShare,
    },
    "LightGBMClassifier": {
        "n_estimators": Count,
        "learning_rate": Positive,
        "num_leaves": TwoOrMore,
        "min_child_samples": Count,
        "colsample": Share,
        "reg_lambda": NonNegative,
        "max_delta_step": NonNegative,
    },
    "DecisionWeightedClassifier": _DECISION_WEIGHTS,
    "BlendClassifier": _DECISION_WEIGHTS | {"n_estimators": Count, "forest_share": Probability},
}
