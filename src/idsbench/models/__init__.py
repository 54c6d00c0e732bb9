"""scikit-learn classifiers. Each loads on first use, so a tree run never imports TensorFlow."""

from idsbench._runtime.exports import lazy_exports

__all__, __getattr__ = lazy_exports(
    __name__,
    {
        "AdaBoostClassifier": "adaboost",
        "AutoencoderDetector": "neural.autoencoder",
        "BiLSTMClassifier": "neural.recurrent",
        "BlendClassifier": "blend",
        "BudgetedClassifier": "wrappers.budget",
        "C45Classifier": "c45",
        "CNNClassifier": "neural.cnn",
        "CNNGRUClassifier": "neural.recurrent",
        "DecisionTreeClassifier": "decision_tree",
        "DecisionWeightedClassifier": "wrappers.decision_weights",
        "DenseClassifier": "neural.dense",
        "EGAPSOSelector": "ega_pso",
        "ExternalDetector": "wrappers.external_detector",
        "HCNNClassifier": "neural.hcnn",
        "HNIDSClassifier": "hnids",
        "IRFClassifier": "irf",
        "KNNClassifier": "knn",
        "KNNDistanceDetector": "knn_distance",
        "LSTMClassifier": "neural.recurrent",
        "LightGBMClassifier": "lightgbm",
        "MLPClassifier": "mlp",
        "MajorityClassifier": "majority",
        "NaiveBayesBaggingClassifier": "bagging",
        "RandomForestClassifier": "random_forest",
        "SVMClassifier": "svm",
        "SentinelClassifier": "sentinel",
        "TreeHiveClassifier": "treehive",
    },
)
