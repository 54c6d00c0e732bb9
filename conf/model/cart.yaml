# CART: one fully grown Gini tree.
_target_: idsbench.models.DecisionTreeClassifier
criterion: gini
max_depth: null
min_samples_split: 2
min_samples_leaf: 1
max_features: null
