# Dominant classes keep rows from each of many clusters, then bounded SMOTE. All values are ours.
_target_: idsbench.balancing.CoverageSampler
keep_share: 0.75 # a class is dominant above this share of the largest, and is cut to it
budget: null # in its place, the real rows to keep in all: a count, or up to 1 a share
n_clusters: 64
k_neighbors: 5
max_growth: 100.0 # no class grows to more than this many times its real rows
max_rows_per_class: 1000 # nor past this
