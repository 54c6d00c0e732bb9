# @package model
# The TreeHive paper's SAMME.R on C4.5 trees. It gives no sizes, so the rest is ours.
defaults:
  - /model/adaboost@_here_
  - _self_

criterion: gain_ratio
