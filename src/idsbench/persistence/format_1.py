"""Opens format 1: one skops file, which named our classes by their modules at the time."""

from typing import Any

from idsbench.persistence.kinds import build

OLD_NAMES = {
    "idsbench.balancing.class_weight.ClassWeightSampler": "class_weight",
    "idsbench.balancing.coverage.CoverageSampler": "coverage",
    "idsbench.balancing.informative.InformativeSampler": "informative",
    "idsbench.balancing.smote.SMOTESampler": "smote",
    "idsbench.balancing.undersample.UnderSampler": "undersample",
    "idsbench.models.adaboost.AdaBoostClassifier": "adaboost",
    "idsbench.models.bagging.NaiveBayesBaggingClassifier": "naive_bayes_bagging",
    "idsbench.models.bagging._BootstrapGaussianNB": "bootstrap_gaussian_nb",
    "idsbench.models.blend.BlendClassifier": "blend",
    "idsbench.models.blend.Mixture": "blend_mixture",
    "idsbench.models.c45.C45Classifier": "c45",
    "idsbench.models.decision_tree.DecisionTreeClassifier": "decision_tree",
    "idsbench.models.decision_weights.DecisionWeightedClassifier": "decision_weights",
    "idsbench.models.ega_pso.EGAPSOSelector": "ega_pso",
    "idsbench.models.hnids.HNIDSClassifier": "hnids",
    "idsbench.models.knn.KNNClassifier": "knn",
    "idsbench.models.lightgbm.LightGBMClassifier": "lightgbm",
    "idsbench.models.majority.MajorityClassifier": "majority",
    "idsbench.models.mask_search.SearchResult": "mask_search",
    "idsbench.models.mlp.MLPClassifier": "mlp",
    "idsbench.models.neural.blueprint.Blueprint": "network_blueprint",
    "idsbench.models.neural.blueprint.Weights": "network_weights",
    "idsbench.models.neural.cnn.CNNClassifier": "cnn",
    "idsbench.models.neural.dense.DenseClassifier": "dense",
    "idsbench.models.neural.hcnn.HCNNClassifier": "hcnn",
    "idsbench.models.neural.recurrent.BiLSTMClassifier": "bilstm",
    "idsbench.models.neural.recurrent.CNNGRUClassifier": "cnn_gru",
    "idsbench.models.neural.recurrent.LSTMClassifier": "lstm",
    "idsbench.models.random_forest.RandomForestClassifier": "random_forest",
    "idsbench.models.scaled.ExternalClassifier": "external",
    "idsbench.models.svm.SVMClassifier": "svm",
    "idsbench.models.treehive.TreeHiveClassifier": "treehive",
    "idsbench.protocols.encoding.Feature": "feature",
    "idsbench.protocols.scaling.FlowScaler": "scaler",
    "idsbench.trees.ensemble.Ensemble": "trees",
}


def upgrade(kind: str, state: dict[str, Any]) -> Any:
    """Today's object for the attributes that format 1 stored. Parts come before their whole."""
    return build(kind, state)
