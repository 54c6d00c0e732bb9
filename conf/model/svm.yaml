# An RBF support vector machine on a bounded sample. All values are ours.
_target_: idsbench.models.SVMClassifier
C: 10.0
max_rows: 20000
