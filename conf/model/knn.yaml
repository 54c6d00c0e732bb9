# Nearest neighbours among a bounded sample. All values are ours.
_target_: idsbench.models.KNNClassifier
n_neighbors: 5
max_rows: 100000
