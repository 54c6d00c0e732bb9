# The distance to the nearest benign flow. Learns from benign rows alone.
_target_: idsbench.models.KNNDistanceDetector
false_alarm_budget: 0.01
n_neighbors: 1
max_rows: 100000
