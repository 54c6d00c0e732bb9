# HNIDS's protocol: a random split of the training file alone, duplicates kept.
split: holdout
test_share: 0.3 # ours
training_file_only: true # ours: the captions say Train+, the text also names Test-21
stratify: false
drop_duplicates: false
