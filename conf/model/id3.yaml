# ID3: one fully grown tree by information gain, with binary splits.
_target_: idsbench.models.DecisionTreeClassifier
criterion: entropy
max_depth: null
min_samples_split: 2
min_samples_leaf: 1
max_features: null
