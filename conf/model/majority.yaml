# Always the commonest class of the real training rows: the floor for every other model.
_target_: idsbench.models.MajorityClassifier
