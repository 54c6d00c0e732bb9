# @package model
# The multi-class paper's forest.
defaults:
  - /model/random_forest@_here_
  - _self_

criterion: entropy
count_votes: true
oob_score: true
