# Adaptive TreeHive (Sobhani, Rodela, Farid, 2025): Gini trees on gain-ratio feature groups.
_target_: idsbench.models.TreeHiveClassifier
feature_share: 0.35
n_estimators: 30  # ours
min_accuracy: 0.5  # ours: the paper's phi
min_error: 1.0e-6  # ours: keeps a faultless tree's weight finite
score_on: holdout  # ours: rows that the tree did not see; the paper scores on `training`
holdout_share: 0.2  # ours
holdout_rows: 200000  # ours: the most rows that the scoring uses
max_depth: null  # ours
min_samples_split: 2  # ours
min_samples_leaf: 1  # ours
