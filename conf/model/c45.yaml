# C4.5: gain ratio and error-based pruning, with Quinlan's defaults. Ours: binary splits.
_target_: idsbench.models.C45Classifier
confidence: 0.25  # lower prunes more
max_depth: null
min_samples_leaf: 2
