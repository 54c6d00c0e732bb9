# AdaBoost (SAMME.R) on C4.5 trees.
_target_: idsbench.models.AdaBoostClassifier
criterion: gain_ratio
min_samples_leaf: 2
n_estimators: 50  # ours
learning_rate: 0.5  # ours
min_probability: 0.01  # ours: the floor under a leaf's probabilities, before their logarithm
max_depth: 20  # ours
confidence: null  # ours: unpruned; 0.25 prunes as C4.5 does
