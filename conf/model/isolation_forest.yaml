# scikit-learn's isolation forest, with its defaults. Learns from benign rows alone.
_target_: sklearn.ensemble.IsolationForest
false_alarm_budget: 0.01
n_estimators: 100
max_samples: auto
