# Breiman's random forest, with scikit-learn's defaults.
_target_: idsbench.models.RandomForestClassifier
n_estimators: 100
criterion: gini  # or entropy, gain_ratio
max_depth: null
min_samples_split: 2
min_samples_leaf: 1
max_features: sqrt  # or log2, a count, a share, null for all
bootstrap: true
