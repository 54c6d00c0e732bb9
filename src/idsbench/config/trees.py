"""Valid settings of the tree models and the feature search, by class name."""

from typing import Annotated, Literal

from pydantic import Field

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

_SIZE: Schema = {
    "max_depth": Count | None,
    "min_samples_split": TwoOrMore,
    "min_samples_leaf": Count,
}
_CRITERION: Schema = {"criterion": Literal["gini", "entropy", "gain_ratio"]}
_TREE = _SIZE | _CRITERION | {"max_features": Literal["sqrt", "log2"] | Count | Share | None}
_HOLDOUT: Schema = {"holdout_share": ProperShare, "holdout_rows": TwoOrMore}
_SEARCH: Schema = {
    **_HOLDOUT,
    "population": TwoOrMore,
    "generations": Count,
    "selected_share": ProperShare,
    "crossover_rate": Probability,
    "mutation_rate": Probability,
    "inertia": NonNegative,
    "attraction": NonNegative,
    "max_velocity": Positive,
    "tpr_weight": NonNegative,
    "fpr_weight": NonNegative,
    "size_weight": NonNegative,
    "fitness_trees": Count,
    "fitness_depth": Count | None,
}

SCHEMAS: dict[str, Schema] = {
    "AdaBoostClassifier": {
        **_SIZE,
        **_CRITERION,
        "n_estimators": Count,
        "learning_rate": Annotated[float, Field(gt=0, le=2)],
        "min_probability": Annotated[float, Field(ge=1e-16, lt=0.5)],
        "confidence": ProperShare | None,
    },
    "C45Classifier": _SIZE | {"confidence": ProperShare},
    "EGAPSOSelector": _SEARCH,
    "HNIDSClassifier": {
        **_SEARCH,
        **_SIZE,
        "drop_share": ProperShare,
        "tolerance": NonNegative,
        "n_estimators": Count,
    },
    "DecisionTreeClassifier": _TREE,
    "RandomForestClassifier": _TREE | {"n_estimators": Count, "bootstrap": bool},
    "TreeHiveClassifier": {
        **_SIZE,
        **_HOLDOUT,
        "n_estimators": Count,
        "feature_share": Share,
        "min_accuracy": Probability,
        "min_error": Annotated[float, Field(gt=0, lt=0.5)],
        "score_on": Literal["training", "holdout"],
    },
}
