# @package model
# The multi-class paper's CART.
defaults:
  - /model/cart@_here_
  - _self_

max_depth: 27
