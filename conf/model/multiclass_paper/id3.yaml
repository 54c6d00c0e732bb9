# @package model
# The multi-class paper's ID3.
defaults:
  - /model/id3@_here_
  - _self_

max_depth: 19
min_samples_split: 3
