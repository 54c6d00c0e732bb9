# The official split where both its files are present, else a stratified holdout.
split: auto
test: test_plus # NSL-KDD also has test_21
test_share: 0.3
