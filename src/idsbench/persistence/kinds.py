"""The name under which each class of ours is saved. A class may move; its kind never changes."""

import inspect
from pkgutil import resolve_name
from typing import Any

from idsbench._runtime.errors import UserError

CLASSES = {
    "adaboost": "idsbench.models.adaboost.AdaBoostClassifier",
    "autoencoder": "idsbench.models.neural.autoencoder.AutoencoderDetector",
    "bilstm": "idsbench.models.neural.recurrent.BiLSTMClassifier",
    "blend": "idsbench.models.blend.BlendClassifier",
    "blend_mixture": "idsbench.models.blend.Mixture",
    "budget": "idsbench.models.wrappers.budget.BudgetedClassifier",
    "c45": "idsbench.models.c45.C45Classifier",
    "cnn": "idsbench.models.neural.cnn.CNNClassifier",
    "cnn_gru": "idsbench.models.neural.recurrent.CNNGRUClassifier",
    "decision_tree": "idsbench.models.decision_tree.DecisionTreeClassifier",
    "decision_weights": "idsbench.models.wrappers.decision_weights.DecisionWeightedClassifier",
    "dense": "idsbench.models.neural.dense.DenseClassifier",
    "external": "idsbench.models.wrappers.external.ExternalClassifier",
    "external_detector": "idsbench.models.wrappers.external_detector.ExternalDetector",
    "hcnn": "idsbench.models.neural.hcnn.HCNNClassifier",
    "hnids": "idsbench.models.hnids.HNIDSClassifier",
    "irf": "idsbench.models.irf.IRFClassifier",
    "knn": "idsbench.models.knn.KNNClassifier",
    "knn_distance": "idsbench.models.knn_distance.KNNDistanceDetector",
    "lightgbm": "idsbench.models.lightgbm.LightGBMClassifier",
    "lstm": "idsbench.models.neural.recurrent.LSTMClassifier",
    "majority": "idsbench.models.majority.MajorityClassifier",
    "mlp": "idsbench.models.mlp.MLPClassifier",
    "naive_bayes_bagging": "idsbench.models.bagging.NaiveBayesBaggingClassifier",
    "random_forest": "idsbench.models.random_forest.RandomForestClassifier",
    "sentinel": "idsbench.models.sentinel.SentinelClassifier",
    "svm": "idsbench.models.svm.SVMClassifier",
    "treehive": "idsbench.models.treehive.TreeHiveClassifier",
    # Steps of a user's pipeline
    "class_weight": "idsbench.balancing.class_weight.ClassWeightSampler",
    "coverage": "idsbench.balancing.coverage.CoverageSampler",
    "ega_pso": "idsbench.models.ega_pso.EGAPSOSelector",
    "informative": "idsbench.balancing.informative.InformativeSampler",
    "smote": "idsbench.balancing.smote.SMOTESampler",
    "undersample": "idsbench.balancing.undersample.UnderSampler",
    # Parts of fitted models
    "alarm": "idsbench.models.alarm.Alarm",
    "bootstrap_gaussian_nb": "idsbench.models.bagging._BootstrapGaussianNB",
    "feature": "idsbench.features.encoding.Feature",
    "mask_search": "idsbench.models.mask_search.SearchResult",
    "neighbourhood": "idsbench.models.neighbourhood.Neighbourhood",
    "network_blueprint": "idsbench.engines.neural.blueprint.Blueprint",
    "network_weights": "idsbench.engines.neural.blueprint.Weights",
    "scaler": "idsbench.features.scaling.FlowScaler",
    "trees": "idsbench.engines.trees.ensemble.Ensemble",
}
KINDS = {path: kind for kind, path in CLASSES.items()}


def build(kind: str, state: dict[str, Any]) -> Any:
    """An object with these attributes. Parameters that its class gained since take defaults."""
    if kind not in CLASSES:
        raise UserError(f"The model holds a {kind}, which is unknown here. Upgrade idsbench.")
    cls = resolve_name(CLASSES[kind])
    parameters = inspect.signature(cls).parameters.values()
    built = cls.__new__(cls)
    vars(built).update({p.name: p.default for p in parameters if p.default is not p.empty} | state)
    return built
