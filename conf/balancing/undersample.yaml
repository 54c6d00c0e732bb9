# Random undersampling: every class shrinks to the size of the smallest.
_target_: idsbench.balancing.UnderSampler
min_rows_per_class: 20 # ours: a class of one row must not reduce all others to one
