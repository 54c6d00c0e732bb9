"""Valid settings of the tree models and the feature search, by class name."""

from typing import Annotated, Literal

from pydantic import Field

from idsbench.settings.kinds import Count, Probability, ProperShare, Schema, Share, TwoOrMore

_SIZE: Schema = {
    "max_depth": Count | None,
    "min_samples_split": TwoOrMore,
    "min_samples_leaf": Count,
}
_CRITERION: Schema = {"criterion": Literal["gini", "entropy", "gain_ratio"]}
_TREE = _SIZE | _CRITERION | {"max_features": Literal["sqrt", "log2"] | Count | Share | None}
_HOLDOUT: Schema = {"holdout_share": ProperShare, "holdout_rows": TwoOrMore}

SCHEMAS: dict[str, Schema] = {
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
