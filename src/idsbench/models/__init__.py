"""scikit-learn classifiers. Each loads on first use, so a tree run never imports TensorFlow."""

from importlib import import_module
from typing import Any

_MODULES = {
    "AdaBoostClassifier": "adaboost",
    "BiLSTMClassifier": "neural.recurrent",
    "BlendClassifier": "blend",
    "C45Classifier": "c45",
    "CNNClassifier": "neural.cnn",
    "CNNGRUClassifier": "neural.recurrent",
    "DecisionTreeClassifier": "decision_tree",
    "DecisionWeightedClassifier": "decision_weights",
    "DenseClassifier": "neural.dense",
    "EGAPSOSelector": "ega_pso",
    "HCNNClassifier": "neural.hcnn",
    "HNIDSClassifier": "hnids",
    "KNNClassifier": "knn",
    "LSTMClassifier": "neural.recurrent",
    "LightGBMClassifier": "lightgbm",
    "MLPClassifier": "mlp",
    "MajorityClassifier": "majority",
    "NaiveBayesBaggingClassifier": "bagging",
    "RandomForestClassifier": "random_forest",
    "SVMClassifier": "svm",
    "TreeHiveClassifier": "treehive",
}
__all__ = list(_MODULES)


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)
