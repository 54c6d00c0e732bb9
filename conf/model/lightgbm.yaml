# Gradient-boosted trees: the modern baseline. All values are ours.
_target_: idsbench.models.LightGBMClassifier
n_estimators: 100
learning_rate: 0.1
num_leaves: 31
min_child_samples: 20
colsample: 1.0
# Without these two, a tiny class's near-zero Hessian makes the leaf values diverge.
reg_lambda: 1.0
max_delta_step: 5.0
