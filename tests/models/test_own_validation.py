import numpy as np
import pytest
from imblearn.over_sampling import SMOTE
from imblearn.pipeline import make_pipeline
from lightgbm import LGBMClassifier
from sklearn.calibration import CalibratedClassifierCV
from sklearn.ensemble import (
    GradientBoostingClassifier,
    HistGradientBoostingClassifier,
    VotingClassifier,
)
from sklearn.linear_model import LogisticRegression, LogisticRegressionCV, SGDClassifier
from sklearn.model_selection import GridSearchCV
from sklearn.neural_network import MLPClassifier
from sklearn.preprocessing import StandardScaler
from tables import blobs, training_set

from idsbench import balancing
from idsbench._runtime.errors import UserError
from idsbench.balancing.balancer import Balancer
from idsbench.models import BlendClassifier, TreeHiveClassifier
from idsbench.models.wrappers.decision_weights import DecisionWeightedClassifier
from idsbench.models.wrappers.external import ExternalClassifier
from idsbench.models.wrappers.own_validation import refuse_validation_on_added_rows


class KerasLike(LogisticRegression):
    def __init__(self, fit_kwargs=None):
        self.fit_kwargs = fit_kwargs


@pytest.mark.parametrize(
    "estimator",
    [
        MLPClassifier(early_stopping=True),
        GradientBoostingClassifier(n_iter_no_change=3),
        LogisticRegressionCV(),
        KerasLike({"validation_split": 0.2}),
        CalibratedClassifierCV(LogisticRegression()),
        GridSearchCV(HistGradientBoostingClassifier(), {}),
        make_pipeline(StandardScaler(), HistGradientBoostingClassifier()),
        make_pipeline(StandardScaler(), TreeHiveClassifier()),
        VotingClassifier([("a", make_pipeline(SGDClassifier(early_stopping=True)))]),
    ],
    ids=lambda estimator: type(estimator).__name__,
)
def test_a_model_that_would_validate_on_added_rows_is_refused(estimator):
    for model in (ExternalClassifier(estimator), DecisionWeightedClassifier(estimator)):
        for sampler in (SMOTE(), balancing.CoverageSampler()):
            with pytest.raises(UserError, match="balancing=none"):
                refuse_validation_on_added_rows(model, sampler)
        for sampler in (None, balancing.ClassWeightSampler(), balancing.UnderSampler()):
            refuse_validation_on_added_rows(model, sampler)


def test_models_that_do_not_split_or_that_take_real_rows_pass():
    for estimator in (
        MLPClassifier(),
        GradientBoostingClassifier(),
        SGDClassifier(),
        KerasLike({"epochs": 2}),
        HistGradientBoostingClassifier(),
        make_pipeline(HistGradientBoostingClassifier(early_stopping=False)),
    ):
        refuse_validation_on_added_rows(ExternalClassifier(estimator), SMOTE())
    refuse_validation_on_added_rows(BlendClassifier(), SMOTE())


def test_a_pipelines_own_sampler_counts_for_the_steps_after_it():
    search = GridSearchCV(make_pipeline(SMOTE(), MLPClassifier()), {})
    refuse_validation_on_added_rows(ExternalClassifier(search), None)
    search.set_params(estimator__mlpclassifier__early_stopping=True)
    with pytest.raises(UserError, match="turn early_stopping off"):
        refuse_validation_on_added_rows(ExternalClassifier(search), None)


def trained(estimator, sizes):
    data = training_set(*blobs(sizes, spread=3), balancer=Balancer(SMOTE(random_state=0)))
    return data, ExternalClassifier(estimator, scale=False).train(data).estimator_


class Watched(HistGradientBoostingClassifier):
    def fit(self, X, y, X_val=None, y_val=None):
        self.given_ = X, y, X_val, y_val
        return super().fit(X, y, X_val=X_val, y_val=y_val)


@pytest.mark.parametrize(("setting", "sizes"), [(True, [400, 40]), ("auto", [10_000, 40])])
def test_validation_rows_are_real_and_unseen(setting, sizes):
    data, fitted = trained(
        Watched(early_stopping=setting, validation_fraction=0.25, max_iter=2), sizes
    )
    X, y, X_val, y_val = fitted.given_
    assert fitted.do_early_stopping_ and np.ptp(np.bincount(y)) == 0
    assert np.bincount(y_val).tolist() == [size // 4 for size in sizes]
    assert {*map(bytes, X_val)} <= {*map(bytes, data.X)} - {*map(bytes, X)}


def test_added_rows_do_not_turn_automatic_stopping_on():
    _, fitted = trained(Watched(max_iter=2), [6000, 40])
    assert len(fitted.given_[1]) == 12_000 and not fitted.do_early_stopping_


def test_lightgbm_gets_rows_to_stop_on():
    model = LGBMClassifier(n_estimators=500, early_stopping_rounds=3, verbose=-1, n_jobs=1)
    assert 0 < trained(model, [400, 40])[1].best_iteration_ < 500


def test_the_command_refuses_before_it_reads_data(bench, tmp_path):
    model = "model=lda", "model._target_=sklearn.linear_model.LogisticRegressionCV"
    data = "dataset=custom", f"dataset.path={tmp_path}/absent.csv", "dataset.label=x"
    bench("run", *model, "~model.solver", "~model.shrinkage", *data).fails_with("inside fit (cv)")
