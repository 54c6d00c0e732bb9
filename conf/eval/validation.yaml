# For tuning: scores on rows held out of the training side of `auto`.
split: validation
test_share: 0.3 # set aside unseen, where there is no official split
validation_share: 0.3
