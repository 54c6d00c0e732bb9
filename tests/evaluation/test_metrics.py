import numpy as np
import pytest
from sklearn import metrics

from idsbench.evaluation.metrics import Confusion, roc_auc


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("seed", range(25))
def test_every_metric_is_scikit_learns(seed):
    rng = np.random.default_rng(seed)
    size = rng.integers(3, 8)
    truth = np.r_[0, 1, rng.choice(size, 60, p=rng.dirichlet(np.full(size, 0.4)))]
    predicted = np.where(rng.random(62) < 0.5, truth, rng.integers(0, size, 62)) * (seed > 0)
    confusion = Confusion.of(truth, predicted, tuple("abcdefg"[:size]), "a")
    present = np.unique(truth)
    expected = {
        "accuracy": metrics.accuracy_score(truth, predicted),
        "balanced_accuracy": metrics.balanced_accuracy_score(truth, predicted),
        "mcc": metrics.matthews_corrcoef(truth, predicted),
        "kappa": metrics.cohen_kappa_score(truth, predicted),
        "class_number_rmse": metrics.root_mean_squared_error(truth, predicted),
        "class_number_mape": metrics.mean_absolute_percentage_error(truth + 1, predicted + 1),
        "detection_rate": metrics.recall_score(truth > 0, predicted > 0),
        "false_alarm_rate": 1 - metrics.recall_score(truth == 0, predicted == 0),
    }
    for name in ("precision", "recall", "f1"):
        oracle = getattr(metrics, f"{name}_score")
        for average in ("macro", "weighted"):
            expected[f"{name}_{average}"] = oracle(
                truth, predicted, labels=present, average=average
            )
        by_class = oracle(truth, predicted, labels=present, average=None)
        assert confusion.by_class()[name][confusion.support > 0] == pytest.approx(by_class)
    assert confusion.scores() == pytest.approx(expected)
    tied = rng.random(62).round(1)
    assert roc_auc(tied, truth == 1) == pytest.approx(metrics.roc_auc_score(truth == 1, tied))
