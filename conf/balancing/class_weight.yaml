# No resampling: rows are weighted so that every class weighs the same.
_target_: idsbench.balancing.ClassWeightSampler
