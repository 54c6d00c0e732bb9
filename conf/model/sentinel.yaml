# Names known attacks and flags new ones: our choice where attacks may be new.
_target_: idsbench.models.SentinelClassifier
false_alarm_budget: 0.01
n_estimators: 100 # trees of the forest that names attacks; the other two have 40% as many
max_rows: 50000 # benign rows, and attacks, for those two
