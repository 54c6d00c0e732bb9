# Stratified cross-validation after duplicates are dropped; folds' predictions are pooled.
split: cv
folds: 5
