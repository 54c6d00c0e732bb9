# @package model
# The TreeHive paper's forest of C4.5 trees. Ours: 100 unpruned trees, sqrt features a node.
defaults:
  - /model/random_forest@_here_
  - _self_

criterion: gain_ratio
count_votes: true
