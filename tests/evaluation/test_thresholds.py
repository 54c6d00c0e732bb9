import numpy as np
import pytest
from sklearn.metrics import average_precision_score, roc_auc_score, roc_curve

from idsbench.evaluation.thresholds import Thresholds
from idsbench.models.attack_score import attack_scores


@pytest.mark.parametrize("seed", range(30))
def test_they_agree_with_scikit_learn_ties_included(seed):
    rng = np.random.default_rng(seed)
    attack = np.r_[True, False, rng.random(rng.integers(1, 5000)) < rng.random()]
    scores = (rng.normal(size=len(attack)) + 2 * attack).round(seed % 4)
    made = Thresholds.of(scores, attack)
    alarms, detection, _ = roc_curve(attack, scores, drop_intermediate=False)
    assert made.scores() == pytest.approx(
        {
            "attack_roc_auc": roc_auc_score(attack, scores),
            "attack_average_precision": average_precision_score(attack, scores),
            "detection_at_false_alarms/0.01": detection[alarms <= 0.01].max(),
            "detection_at_false_alarms/0.001": detection[alarms <= 0.001].max(),
        }
    )
    curve = made.curve()
    points = set(zip(curve["false_alarm_rate"], curve["detection_rate"], strict=True))
    assert (1, 1) in points and points <= set(zip(alarms, detection, strict=True))


def test_a_confident_models_faint_suspicions_stay_in_order():
    faint = np.array([1e-12, 1e-9, 1e-3, 0.5], np.float32)
    assert attack_scores(np.c_[faint, 1 - faint], 1) == pytest.approx(faint, rel=1e-3)
