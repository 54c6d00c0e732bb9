# One stratified split of all rows, after duplicates are dropped.
split: holdout
test_share: 0.3
