# TreeHive's method: dominant classes keep the rows nearest their centroid, then SMOTE.
_target_: idsbench.balancing.InformativeSampler
keep_share: 0.5 # ours: a class is dominant above this share of the largest, and is cut to it
budget: null # in its place, the real rows to keep in all: a count, or up to 1 a share
k_neighbors: 5
max_rows_per_class: null # no class grows past this
