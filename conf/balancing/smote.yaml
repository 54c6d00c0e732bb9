# SMOTE: every class grows to the size of the largest.
_target_: idsbench.balancing.SMOTESampler
k_neighbors: 5
max_rows_per_class: null # no class grows past this
